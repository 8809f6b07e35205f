"""Dates as typed in any country."""

import re
from collections.abc import Iterable
from datetime import date, timedelta
from decimal import Decimal
from functools import cache, lru_cache
from typing import Literal

from regsift.lexicon import lexicon_languages, load_lexicon
from regsift.sheets.cells import Cell, label_key, tidy
from regsift.sheets.numbers import AmbiguousValueError

DateOrder = Literal["dmy", "mdy"]

_MONTH = r"(?P<month>[^\W\d_]{3,10})\.?"
_YEAR = r"(?P<year>\d{4}|\d{2})(?![\d:])"
_DAY = r"(?P<day>\d{1,2})(?:st|nd|rd|th|er)?"
_NUMERIC = re.compile(rf"(?<![\d.,])(?P<first>\d{{1,2}})(?P<mark>[-/.])(?P<second>\d{{1,2}})(?P=mark){_YEAR}")
_CERTAIN = [
    re.compile(pattern, re.IGNORECASE)
    for pattern in (
        r"(?<!\d)(?P<year>\d{4})[-/.](?P<month>\d{1,2})[-/.](?P<day>\d{1,2})(?!\d)",
        r"(?<![\w.,])(?P<year>(?:19|2[01])\d\d)(?P<month>[01]\d)(?P<day>[0-3]\d)(?![\w,])",
        rf"(?<!\d){_DAY}[-/. ]{{0,2}}(?:de )?{_MONTH}[-/, ]{{0,2}}(?:de )?{_YEAR}",
        rf"\b{_MONTH}[-/ ]{_DAY}[-/, ]{{1,2}}{_YEAR}",
    )
]
# A spreadsheet counts days from here. Serial numbers are taken for dates from 1954 to 2173.
_SERIAL_ZERO = date(1899, 12, 30)
_SERIAL = re.compile(r"[2-9]\d{4}(?:\.\d{1,12})?")
_LAST_SHORT_YEAR = 79


@cache
def _months() -> dict[str, int]:
    return {
        label_key(name): number
        for language in lexicon_languages("sheets")
        for number, names in enumerate(load_lexicon("sheets", language)["months"], 1)
        for name in names.split()
    }


def _make(year: str, month: str, day: str) -> date | None:
    number = int(year)
    if len(year) == 2:
        number += 2000 if number <= _LAST_SHORT_YEAR else 1900
    try:
        return date(
            number, int(month) if month.isdecimal() else _months()[label_key(month.lower())], int(day)
        )
    except (KeyError, ValueError):
        return None


def date_order(cells: Iterable[Cell]) -> DateOrder | None:
    """The order of day and month that the first cell which can be read in only one way shows."""
    for cell in cells:
        if isinstance(cell, str) and (match := _NUMERIC.search(cell[:200])):
            if int(match["second"]) > 12 >= int(match["first"]):
                return "mdy"
            if int(match["first"]) > 12 >= int(match["second"]):
                return "dmy"
    return None


def without_dates(text: str) -> str:
    for pattern in _CERTAIN:
        text = pattern.sub(lambda m: " " if _make(m["year"], m["month"], m["day"]) else m[0], text)
    return _NUMERIC.sub(" ", text)


def parse_date(cell: Cell, order: DateOrder | None = None) -> date | None:
    """The date that a cell is or mentions, or None. `order` settles 03/04/2025."""
    if isinstance(cell, date):
        return cell
    return _parse(tidy(cell if isinstance(cell, Decimal) else cell[:200]), order)


@lru_cache(maxsize=20_000)
def _parse(text: str, order: DateOrder | None) -> date | None:
    if _SERIAL.fullmatch(text):
        return _SERIAL_ZERO + timedelta(days=int(text[:5]))
    for pattern in _CERTAIN:
        for match in pattern.finditer(text):
            if found := _make(match["year"], match["month"], match["day"]):
                return found
    if not (numeric := _NUMERIC.search(text)):
        return None
    day_first = _make(numeric["year"], numeric["second"], numeric["first"])
    month_first = _make(numeric["year"], numeric["first"], numeric["second"])
    if not day_first or not month_first or day_first == month_first:
        return day_first or month_first
    # No country that puts the month first writes dates with points.
    if order is None and numeric["mark"] != ".":
        raise AmbiguousValueError(text)
    return month_first if order == "mdy" else day_first
