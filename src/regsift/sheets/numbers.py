"""Numbers as typed in any country. A column is read in one way, never cell by cell."""

import re
from collections.abc import Iterable
from decimal import Decimal
from typing import Literal

from regsift.sheets.cells import Cell, tidy

DecimalMark = Literal[".", ","]

_PLAIN = re.compile(r"-?(?:\d{1,20}|[1-9]\d{0,2}(?:,\d{3}){1,6})(?:\.\d{1,30})?", re.ASCII)
_UNIT = r"(?:[A-Z]{0,3}[$€£¥₹]|[$£] ?[A-Z]{2}|[A-Z]{3}|%)"
_NUMBER = re.compile(
    rf"(?P<before>[-+(]? ?(?:{_UNIT} ?)?[-+(]? ?)"
    r"(?P<digits>[.,]?\d(?:[\d.,' ]{0,50}\d)?)[.,]?(?P<exponent>[eE][-+]?\d{1,2})?"
    rf"(?P<after> ?[-)]? ?{_UNIT}? ?\)?)(?:[*†‡]| ?\([a-j]\)){{0,3}}",
    re.ASCII,
)
_SIGNS = str.maketrans("−–’", "--'")
_SHAPES: dict[DecimalMark, re.Pattern[str]] = {
    # Groups of two digits are India's lakhs and crores.
    ".": re.compile(r"(?:\d*|[1-9]\d{0,2}(?:,\d{2})*(?:[,' ]\d{3})+)(?:\.\d+)?"),
    ",": re.compile(r"(?:\d*|[1-9]\d{0,2}(?:[.' ]\d{3})+)(?:,\d+)?"),
}
_TO_PLAIN: dict[DecimalMark, dict[int, int | None]] = {
    ".": str.maketrans("", "", ",' "),
    ",": str.maketrans(",", ".", ".' "),
}


class AmbiguousValueError(ValueError):
    """A cell can be read in two ways, and nothing in its table says which is meant."""


def _match(text: str) -> re.Match[str] | None:
    return _NUMBER.fullmatch(tidy(text).translate(_SIGNS)) if len(text) < 80 else None


def _marks(digits: str) -> list[DecimalMark]:
    return [mark for mark, shape in _SHAPES.items() if shape.fullmatch(digits)]


def decimal_mark(cells: Iterable[Cell]) -> DecimalMark | None:
    """The decimal mark that the first cell which can be read in only one way shows."""
    for cell in cells:
        if isinstance(cell, str) and ("," in cell or "." in cell) and (match := _match(cell)):
            marks = _marks(match["digits"])
            if len(marks) == 1:
                return marks[0]
    return None


def parse_number(cell: Cell, mark: DecimalMark | None = None, *, small: bool = False) -> Decimal | None:
    """The number in a cell, or None. Units and footnote marks are dropped; brackets mean minus.

    `mark` settles "1,250" and "1.250". `small` settles them too: it says that the number is below 1,000.
    """
    if not isinstance(cell, str):
        return cell if isinstance(cell, Decimal) else None
    if mark == "." and _PLAIN.fullmatch(cell):
        return Decimal(cell.replace(",", ""))
    if not (match := _match(cell)):
        return None
    digits = match["digits"]
    marks = _marks(digits)
    if len(marks) == 2 and ("." in digits or "," in digits):
        if small or match["exponent"]:
            mark = "." if "." in digits else ","
        if mark is None:
            raise AmbiguousValueError(cell)
        marks = [mark]
    if not marks:
        return None
    number = Decimal(digits.translate(_TO_PLAIN[marks[0]]) + (match["exponent"] or ""))
    around = match["before"] + match["after"]
    return -number if "-" in around or "(" in around else number


def typed_amount(text: str) -> Decimal | None:
    """An amount that a user typed, or None unless it is positive and can be read in only one way."""
    try:
        amount = parse_number(text)
    except AmbiguousValueError:
        return None
    return amount if amount and amount > 0 else None
