"""Sentence bounds in English and French legal prose.

The splitting libraries either load a model or take seconds on a long prospectus, and both kinds
cut at "art. L. 214-20".
"""

import re

from regsift.document.wording import wording

_BREAK = re.compile(
    r"""[.!?…•] (?: (?<=\ •)\x20
                  | (?<!•) (?:\ ?»|["”’)\]]{1,2})? \x20 (?=[A-ZÀ-ÝŒ0-9«"“‘(\[])
                  | (?<=[a-z)’”]\.) (?=[A-Z][a-z])  # The space was lost.
                )""",
    re.VERBOSE,
)
_NEXT_WORD = re.compile(r"""[«"“‘(\[ ]{0,3}([^\W_]{1,30})(\.?)""")
_DOTTED = re.compile(r"(?:[^\W\d_]{1,2}\.)+[^\W\d_]{1,2}|[^\W\d_]")
_LIST_NUMBER = re.compile(r"\(?(?:\d{1,2}(?:\.\d{1,2})*|[a-zA-Z]|[ivxIVX]{1,5})\)?")
_LONGEST_WORD = 30


def split_sentences(text: str) -> list[tuple[int, int]]:
    """The start and end of each sentence of a clean paragraph. A bullet within it starts a new one."""
    bounds: list[tuple[int, int]] = []
    start = 2 if text.startswith("• ") else 0
    for match in _BREAK.finditer(text, start):
        stop, following = match.span()
        if text[stop] == "•":
            end = stop - 1
        elif _ends_sentence(text, start, stop, following):
            end = following - (text[following - 1] == " ")
        else:
            continue
        if end > start:
            bounds.append((start, end))
        start = following
    if start < len(text):
        bounds.append((start, len(text)))
    return bounds


def _ends_sentence(text: str, start: int, stop: int, following: int) -> bool:
    upcoming = _NEXT_WORD.match(text, following)
    if upcoming is None:
        return False
    words, next_word = wording(), upcoming[1]
    is_starter = next_word in words.sentence_starters and not upcoming[2]
    if text[following - 1] != " ":
        return is_starter
    if text[stop] != ".":
        return not next_word[0].islower()
    word_start = max(start, stop - _LONGEST_WORD, text.rfind(" ", max(start, stop - _LONGEST_WORD), stop) + 1)
    if _LIST_NUMBER.fullmatch(text, word_start, stop) and text[max(start, word_start - 2) : word_start] in (
        "",
        ": ",
        "; ",
    ):
        return False
    word = text[word_start:stop].lstrip('([«"“‘').lower().replace("’", "'").rpartition("'")[2]
    if word in words.abbreviations:
        return False
    if word in words.numbering_abbreviations and not (next_word.isalpha() and len(next_word) > 3):
        return is_starter and len(next_word) > 1
    if word in words.closing_abbreviations or _DOTTED.fullmatch(
        word.rpartition("-")[2] if "." in word else word
    ):
        return is_starter and text[following] != "("
    # What follows in brackets in lower case still belongs to the sentence, unless it is a list number.
    return not next_word[0].islower() or text[upcoming.end(1) : upcoming.end(1) + 1] == ")"
