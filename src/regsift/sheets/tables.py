"""A table within a sheet: its header found under any titles, and its columns read as a whole."""

import os
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass
from datetime import date
from decimal import Decimal
from itertools import zip_longest
from typing import TypeVar

from regsift.errors import InputError
from regsift.sheets.cells import Cell, Grid, Row, is_missing, label_key, tidy
from regsift.sheets.dates import DateOrder, date_order, parse_date
from regsift.sheets.grids import read_grids
from regsift.sheets.numbers import AmbiguousValueError, DecimalMark, decimal_mark, parse_number

_HEADER_WITHIN = 100
_MOST_HEADER_ROWS = 3
_Value = TypeVar("_Value")

# Takes a row's labels, and gives the column of each field that it knows; nothing if they are no header.
Recogniser = Callable[[Sequence[str]], Mapping[str, int]]


class AmbiguousColumnError(InputError):
    """A column's numbers or dates can be read in two ways."""


@dataclass(frozen=True, slots=True)
class Table:
    source: str
    sheet: str | None
    header: tuple[str, ...]
    # The column of each field that was recognised.
    columns: Mapping[str, int]
    rows: Sequence[Row]
    above: Sequence[Row]

    def place(self, row: Row) -> str:
        if self.sheet is None:
            return f"line {row.number}"
        return f"row {row.number} of sheet {self.sheet!r}" if self.sheet else f"row {row.number}"

    def label(self, field: str) -> str:
        return self.header[self.columns[field]]

    def cells(self, field: str) -> list[Cell]:
        """A field's cell in every row; empty ones if the table has no such column."""
        column = self.columns.get(field)
        if column is None:
            return [""] * len(self.rows)
        return [cells[column] if column < len(cells) else "" for _, cells in self.rows]

    def texts(self, field: str) -> list[str]:
        """A field as tidy text, with "" for a dash, "n/a" and the like."""
        if field not in self.columns:
            return [""] * len(self.rows)
        cells = self.cells(field)
        texts = {cell: "" if is_missing(cell) else tidy(cell) for cell in dict.fromkeys(cells)}
        return [texts[cell] for cell in cells]

    def numbers(
        self, field: str, mark: DecimalMark | None = None, *, small: bool = False
    ) -> list[Decimal | None]:
        """A field as numbers. The decimal mark is `mark`, else the column's, else the table's."""
        advice = "may have a decimal point or a decimal comma. Say which with --decimal."

        def read(mark: DecimalMark | None) -> list[Decimal | None]:
            return self._read(field, lambda cell: parse_number(cell, mark, small=small), "a number", advice)

        try:
            return read(mark or decimal_mark(self.cells(field)))
        except AmbiguousColumnError:
            return read(decimal_mark(self._all_cells()))

    def dates(self, field: str, order: DateOrder | None = None) -> list[date | None]:
        """A field as dates. The order of day and month is `order`, else the column's, else the table's."""

        def read(order: DateOrder | None) -> list[date | None]:
            advice = "may have the day or the month first. Say which with --dates."
            return self._read(field, lambda cell: parse_date(cell, order), None, advice)

        try:
            return read(order or date_order(dict.fromkeys(self.cells(field))))
        except AmbiguousColumnError:
            return read(date_order(self._all_cells()))

    def check_widths(self) -> None:
        """Refuses a line with more cells than the header, as its cells have slipped to the wrong columns."""
        if self.sheet is not None:
            return
        width = len(self.header)
        for row in self.rows:
            if len(row.cells) > width and any(map(tidy, row.cells[width:])):
                raise InputError(
                    self.source,
                    f"{self.place(row)} has {len(row.cells)} cells, but the header has {width}. "
                    "Put quotation marks around any value that holds the separator.",
                )

    def _all_cells(self) -> Iterator[Cell]:
        return (cell for rows in (self.rows, self.above) for row in rows for cell in row.cells)

    def _read(
        self, field: str, parse: Callable[[Cell], _Value | None], needed: str | None, advice: str
    ) -> list[_Value | None]:
        if field not in self.columns:
            return [None] * len(self.rows)
        values: dict[Cell, _Value | None] = {"": None}
        cells = self.cells(field)
        for row, cell in zip(self.rows, cells, strict=True):
            if cell in values:
                continue
            try:
                value = values[cell] = parse(cell)
            except AmbiguousValueError:
                raise AmbiguousColumnError(self.source, f"{self._quote(field, row)} {advice}") from None
            if value is None and needed and not is_missing(cell):
                raise InputError(
                    self.source, f"{self._quote(field, row)} is not {needed}. Correct or empty it."
                )
        return [values[cell] for cell in cells]

    def _quote(self, field: str, row: Row) -> str:
        return (
            f"{tidy(row.cell(self.columns[field]))[:60]!r} ({self.place(row)}, column {self.label(field)!r})"
        )


def find_table(grid: Grid, recognise: Recogniser) -> Table | None:
    """The table under the row, or few rows, in which `recognise` knows the most columns."""
    best: Table | None = None
    top = [tuple(tidy(cell)[:200] for cell in row.cells) for row in grid.rows[:_HEADER_WITHIN]]
    for index in range(len(top)):
        for header, first in _readings(top, index):
            columns = recognise(header)
            found = best.columns if best else {}
            # "% of" above "Net Assets" changes what a column is, although no more columns are known.
            is_wider = best is not None and first < index and len(best.above) <= first + 1
            is_recast = is_wider and len(columns) == len(found) and columns != found
            if len(columns) > len(found) or (is_recast and not _is_title(top[first])):
                best = Table(
                    grid.source, grid.sheet, header, columns, grid.rows[index + 1 :], grid.rows[:first]
                )
    return best


def _readings(top: Sequence[tuple[str, ...]], index: int) -> Iterator[tuple[tuple[str, ...], int]]:
    """A row's labels, alone and under those of the rows above, each with the index of its first row."""
    yield top[index], index
    for first in reversed(range(max(index + 1 - _MOST_HEADER_ROWS, 0), index)):
        if all(map(_may_be_header, rows := top[first : index + 1])):
            yield tuple(" ".join(filter(None, parts)) for parts in zip_longest(*rows)), first


def _is_title(labels: Sequence[str]) -> bool:
    return not any(labels[1:]) or labels[0].endswith(":")


def _may_be_header(labels: Sequence[str]) -> bool:
    return not any(parse_number(label, ".") is not None for label in labels)


def read_table(
    path: str | os.PathLike[str], required: Collection[str], optional: Collection[str] = ()
) -> Table:
    """The first table of a file with the required columns, whose names may differ in case and punctuation."""
    fields = {label_key(name).replace(" ", ""): name for name in (*required, *optional)}
    nearest: dict[str, int] = {}

    def recognise(labels: Sequence[str]) -> dict[str, int]:
        nonlocal nearest
        keys = [label_key(label).replace(" ", "") for label in labels]
        columns = {name: keys.index(key) for key, name in fields.items() if key in keys}
        nearest = max(nearest, columns, key=len)
        return columns if all(name in columns for name in required) else {}

    for grid in read_grids(path):
        if table := find_table(grid, recognise):
            table.check_widths()
            return table
    missing = ", ".join(name for name in required if name not in nearest)
    raise InputError(path, f"no row of column names has {missing}. Add or rename those columns.")
