"""Runs of capitalised words, with the small words and commas that may stand inside a name."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from regsift.mentions.names.vocabulary import vocabulary

_CAPITAL = "[A-ZÀ-ÖØ-Þ]"
_SHORTENED = (
    "inc|corp|cos?|ltd|pvt|pte|pty|bros|jr|sr|st|mrs?|ms|dr|prof|hon|messrs|esq|assn|intl|natl|mfg|wm"
)
_WORD = (
    r"(?:"
    r"(?:S\.p\.A|S\.à ?r\.l|S\.a\.r\.l|Ph\.D|p\.l\.c)\b\.?"
    rf"|{_CAPITAL}\.(?:{_CAPITAL}\.){{0,4}}(?:{_CAPITAL}(?![\w&]))?"
    rf"|(?={_CAPITAL})(?i:{_SHORTENED})\."
    rf"|(?:[a-z]{{1,2}}|\d{{1,3}})?{_CAPITAL}\w{{0,40}}+(?:[-&/'’*]\w{{1,30}}+){{0,4}}(?:\.com\b)?"
    r"|\d{1,2}(?:st|nd|rd|th)\b"
    r")"
)
_BRACKETED = rf"\({_CAPITAL}[A-Za-z.]{{1,15}}(?: {_CAPITAL}[A-Za-z.]{{1,15}}){{0,2}}\)"
_NUMBER = r"\d{1,4}(?:-[A-Z0-9]{1,6}){0,2}\b(?![,.]\d|%)"
_LATER = rf"(?:{_WORD}|{_BRACKETED}|{_NUMBER}|plc\b|llc\b|(?:inc|ltd)\b\.?)"
_SMALL = "&|and|of the|of|" + "|".join(sorted(vocabulary().particles))
_GAP = r"[®™]?[ \u00a0]{1,2}"
# Tabs and line ends, which part cells and blocks, end a run.
RUN = re.compile(
    rf"(?<![\w&'’]){_WORD}(?:(?:,{_GAP}|{_GAP}(?:(?:{_SMALL}){_GAP}){{0,2}}|(?<=\.)){_LATER}){{0,60}}+"
)
_TOKEN = re.compile(rf"{_LATER}|,|&|[^\W\d]+")


class Token(NamedTuple):
    start: int
    end: int
    text: str
    # In lower case, without full stops.
    key: str


def capitalised_runs(text: str) -> Iterator[list[Token]]:
    return (tokens_in(text, *run.span()) for run in RUN.finditer(text))


def tokens_in(text: str, start: int, end: int) -> list[Token]:
    return [
        Token(*token.span(), token[0], token[0].lower().replace(".", "").replace(" ", ""))
        for token in _TOKEN.finditer(text, start, end)
    ]
