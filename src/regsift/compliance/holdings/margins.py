"""What a holdings file says around its table: the date, the fund's name and its assets."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from datetime import date
from decimal import Decimal

from regsift.compliance.holdings.columns import FIGURES, multiple
from regsift.compliance.holdings.layout import Part
from regsift.compliance.holdings.model import HoldingsOptions
from regsift.compliance.holdings.words import pattern, word_set
from regsift.errors import InputError
from regsift.sheets import Cell, Row, label_key, tidy
from regsift.sheets.dates import date_order, parse_date
from regsift.sheets.numbers import AmbiguousValueError, decimal_mark, parse_number

_LONGEST_LINE = 200
_MOST_ROWS = 200


def _lines(part: Part) -> Iterator[list[Cell]]:
    rows: Sequence[Row] = part.margins
    for row in rows if len(rows) <= _MOST_ROWS else [*rows[: _MOST_ROWS // 2], *rows[-_MOST_ROWS // 2 :]]:
        cells = [cell for cell in row.cells if tidy(cell)]
        if cells and sum(len(tidy(cell)) for cell in cells) <= _LONGEST_LINE:
            yield cells


def _stated(part: Part, key: str) -> list[Cell]:
    """The cells after a label such as "Net assets", or the words after its colon."""
    for first, *rest in _lines(part):
        label, _, after = tidy(first).partition(":")
        words = " ".join(word for word in label_key(label).split() if word not in word_set("units"))
        if pattern("patterns", key).fullmatch(words):
            return [after.strip(), *rest] if after.strip() else rest
    return []


def fund_name(part: Part) -> str:
    """From a column of names, from a title, or else from a column of codes."""
    table = part.table
    names = [
        *table.texts("fund_name")[:1],
        *map(tidy, _stated(part, "fund_name")[:1]),
        *table.texts("fund")[:1],
    ]
    return next(filter(None, names), "")


def stated_amount(part: Part, key: str, options: HoldingsOptions) -> Decimal | None:
    """The net assets or total assets that the file states, in a column or beside a label."""
    table = part.table
    cells = [*table.cells(key)[:1], *_stated(part, key)]
    if not any(cells):
        return None
    mark = options.decimal or decimal_mark([*cells, *table.cells("value"), *table.cells("weight")])
    try:
        amounts = [parse_number(cell, mark) for cell in cells if "%" not in tidy(cell)]
    except AmbiguousValueError as error:
        # Beside weights, the fund's size only adds detail.
        if "weight" in table.columns:
            return None
        raise InputError(
            table.source,
            f"its {key.replace('_', ' ')}, {error}, may have a decimal point or a decimal comma. "
            "Say which with --decimal.",
        ) from None
    # A row of totals also holds the sum of the weights.
    amount = max(filter(None, amounts), default=Decimal(0))
    if amount <= 0 or (amount == 100 and "weight" in table.columns):
        return None
    return amount * _multiple(part, key)


def _multiple(part: Part, key: str) -> int:
    """A line under the table is in the units of its values."""
    table = part.table
    if key in table.columns:
        return multiple(table.label(key))
    is_above = bool(_stated(replace(part, margins=table.above), key))
    return 1 if is_above or "value" not in table.columns else multiple(table.label("value"))


def holdings_date(part: Part, options: HoldingsOptions, notes: list[str]) -> date | None:
    table = part.table
    column = set(table.cells("date")) - {""}
    above = len(table.above)
    labelled, bare = list[Cell](), list[Cell]()
    for index, cells in enumerate(_lines(part)):
        key = label_key(" ".join(map(tidy, cells)))
        if pattern("patterns", "other_date").search(key):
            continue
        if pattern("patterns", "as_of").search(key) and not pattern("patterns", "net_assets").search(key):
            labelled += cells
        elif index < above:
            bare += [cell for cell in cells if parse_number(cell, ".") is None]
    headers = [table.label(field) for field in FIGURES if field in table.columns]
    candidates = [*(column if len(column) == 1 else ()), *labelled, *headers, *bare]
    order = options.dates or date_order(
        [*candidates, *(c for row in part.margins for c in row.cells), *table.cells("maturity")]
    )
    if order is None and decimal_mark(table.cells("weight")) == ",":
        # Where the comma is the decimal mark, the day comes first.
        order = "dmy"
    for cell in candidates:
        try:
            if found := parse_date(cell, order):
                return found
        except AmbiguousValueError:
            notes.append(
                f"The date {tidy(cell)!r} may have the day or the month first. Say which with --dates."
            )
            return None
    return None
