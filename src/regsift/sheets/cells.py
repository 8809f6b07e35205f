"""Cells, rows and sheets, and the limits on their size."""

import html
import re
import unicodedata
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from datetime import date
from decimal import Decimal
from functools import lru_cache
from typing import NamedTuple

from regsift.errors import TooLargeError
from regsift.lexicon import unaccented

MAX_ROWS = 1_000_000
# As many as a spreadsheet has.
MAX_COLUMNS = 16_384
MAX_CELLS = 20_000_000

# A workbook knows which cells are numbers and dates. In a CSV file all are text.
Cell = str | Decimal | date

_MISSING = re.compile(
    r"[<>] ?-?0[.,]0{0,4}[15] ?%?|[-–—−_.?*\s]*|nil|#?n[/.]? ?[acd]\.?|k\.? ?a\.?|#[\w/]{2,12}[!?]"
    r"|nan|null|none|unknown|unclassified|unassigned",
    re.IGNORECASE,
)
_UNPRINTED = re.compile(r"\x1b\[[0-9;]{0,20}m|[\x00-\x08\x0e-\x1f\x7f\xad\u200b\ufeff]|</?[a-z]{1,6}>")
_ENTITY = re.compile(r"&(?:[a-zA-Z]{2,8}|#\d{1,6});")
_CAMEL_HUMP = re.compile(r"[A-Z](?<=[a-z].)(?=[a-z])")
_WORD = re.compile(r"[^\W_]+|%")


class Row(NamedTuple):
    """A row that holds something. `number` is its line in a CSV file, or its row in a sheet, from 1."""

    number: int
    cells: Sequence[Cell]

    def cell(self, column: int) -> Cell:
        return self.cells[column] if column < len(self.cells) else ""


@dataclass(frozen=True, slots=True)
class Grid:
    """One sheet, without its empty rows. `sheet` is None for a CSV file."""

    source: str
    sheet: str | None
    rows: Sequence[Row]


def tidy(cell: Cell) -> str:
    """A cell as one line of text, with single spaces and one spelling for each character."""
    if not isinstance(cell, str):
        return cell.isoformat() if isinstance(cell, date) else format(cell, "f")
    # Exports write ="007" to keep a spreadsheet from dropping the zeros.
    if cell[:2] == '="' and cell[-1] == '"':
        cell = cell[2:-1]
    if "&" in cell:
        cell = _ENTITY.sub(lambda entity: html.unescape(entity[0]), cell)
    if not (cell.isascii() and cell.isprintable()) or "<" in cell:
        cell = unicodedata.normalize("NFKC", _UNPRINTED.sub("", cell))
    return " ".join(cell.split())


def is_missing(cell: Cell) -> bool:
    """Whether a cell is empty, a dash, "n/a", "<0.01%" or a spreadsheet's error."""
    return isinstance(cell, str) and len(text := cell.strip()) < 16 and bool(_MISSING.fullmatch(text))


@lru_cache(maxsize=200_000)
def label_key(label: str) -> str:
    """A label's words, blind to case, accents and punctuation: "Market_Value (€)" gives "market value"."""
    text = unaccented(_CAMEL_HUMP.sub(lambda hump: f" {hump[0]}", tidy(label)))
    return " ".join(_WORD.findall(text.casefold()))


def check_size(source: str, rows: int, cells: int) -> None:
    if rows > MAX_ROWS:
        raise TooLargeError(source, f"it has more than {MAX_ROWS:,} rows. Split it into parts.")
    if cells > MAX_CELLS:
        raise TooLargeError(
            source,
            f"it spans more than {MAX_CELLS:,} cells. Delete the rows and columns that are not needed.",
        )


def _holds_something(cell: Cell) -> bool:
    return not isinstance(cell, str) or bool(cell.strip())


def make_grid(source: str, sheet: str | None, rows: Iterable[Row]) -> Grid:
    """Gathers the rows that hold something, and stops as soon as they pass the limits."""
    kept, cells = list[Row](), 0
    for row in rows:
        if len(row.cells) > MAX_COLUMNS:
            raise TooLargeError(
                source, f"row {row.number} has more than {MAX_COLUMNS:,} columns. Check its line ends."
            )
        cells += len(row.cells)
        if any(map(_holds_something, row.cells)):
            kept.append(row)
        check_size(source, len(kept), cells)
    return Grid(source, sheet, kept)


def gather(grids: Iterable[Grid]) -> list[Grid]:
    """A workbook's sheets, which must be within the limit on cells together."""
    kept, cells = [], 0
    for grid in grids:
        cells += sum(len(row.cells) for row in grid.rows)
        check_size(grid.source, 0, cells)
        kept.append(grid)
    return kept
