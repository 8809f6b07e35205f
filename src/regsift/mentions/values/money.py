"""Amounts of money in English text."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from decimal import Decimal

from regsift.lexicon import load_lexicon
from regsift.mentions.mention import Mention

_LEXICON = load_lexicon("mentions/values", "en")["money"]


def _any_of(words: Iterable[str]) -> str:
    return "|".join(re.escape(word) for word in sorted(words, key=len, reverse=True))


_CODES = _any_of(filter(str.isalpha, _LEXICON["signs"]))
_AMOUNT = re.compile(
    rf"(?<![A-Za-z])(?:(?P<sign>{_any_of(_LEXICON['signs'])})\s{{0,3}}|(?<![\d.,]))"
    r"(?P<number>(?:\d{1,3}(?:,\d{3}){1,5}|\d{1,15})(?:\.\d{1,6})?|\.\d{1,6})(?!\d)"
    rf"(?:(?:[\s-]{{1,2}}(?=\w\w)|)(?P<scale>(?ai:{_any_of(_LEXICON['scales'])}))\b)?"
    rf"(?(sign)|\s(?P<word>(?ai:{_any_of(_LEXICON['words'])})|{_CODES})\b)"
)


@dataclass(frozen=True, slots=True)
class Amount(Mention):
    # In whole units of the currency: "$1.5 million" is 1500000.
    value: Decimal
    # The ISO code. A plain "$" is taken for USD.
    currency: str


def find_amounts(text: str) -> list[Amount]:
    """The amounts that have a currency sign, code or word, in order."""
    return [_amount(match) for match in _AMOUNT.finditer(text)]


def _amount(match: re.Match[str]) -> Amount:
    scale = _LEXICON["scales"].get((match["scale"] or "").lower(), 0)
    currency = (
        _LEXICON["signs"].get(match["sign"] or match["word"]) or _LEXICON["words"][match["word"].lower()]
    )
    return Amount(*match.span(), match[0], Decimal(match["number"].replace(",", "")) * 10**scale, currency)
