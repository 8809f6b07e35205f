"""Placing the cells of an HTML table on its grid."""

from collections.abc import Mapping

from regsift.document.readers.flow.model import Flow, Grid, GridCell

# The bounds that the HTML standard sets on spans.
_MOST_COLUMNS, _MOST_ROWS = 1000, 65534


def whole_number(attribute: str | None, default: int) -> int:
    digits = attribute.strip()[:6] if attribute else ""
    return int(digits) if digits.isdecimal() else default


class TableBuilder:
    def __init__(self, outside: Flow, indent: float) -> None:
        # The content of the open cell, or None between cells.
        self.content: Flow | None = None
        self._outside = outside
        self._grid = Grid(indent=indent)
        self._row, self._column = -1, 0
        self._cell: GridCell | None = None
        # Cells that reach down from rows above, by their first column.
        self._reaching: dict[int, GridCell] = {}
        self._in_head = False
        self._head_rows = 0

    def open_content(self) -> Flow:
        """Like a browser, puts a caption and any text that strays between cells before the table."""
        return self._outside if self.content is None else self.content

    def start(self, tag: str, attributes: Mapping[str, str]) -> None:
        self.end_cell()
        if tag == "tr":
            self._row, self._column = self._row + 1, 0
            self._head_rows += self._in_head and self._head_rows == self._row
        elif tag in ("td", "th"):
            self._start_cell(attributes)
        else:
            self._in_head = tag == "thead"
            self._reaching.clear()

    def end_cell(self) -> None:
        if self._cell and self._cell.content:
            self._grid.cells.append(self._cell)
        self._cell = self.content = None

    def finish(self) -> None:
        self.end_cell()
        if self._grid.cells:
            self._grid.header_rows = self._head_rows or None
            self._outside.append(self._grid)

    def _start_cell(self, attributes: Mapping[str, str]) -> None:
        self._row = max(self._row, 0)
        while (above := self._reaching.get(self._column)) and above.row + above.rows > self._row:
            self._column += above.columns
        columns = min(whole_number(attributes.get("colspan"), 1) or 1, _MOST_COLUMNS)
        rows = min(whole_number(attributes.get("rowspan"), 1) or _MOST_ROWS, _MOST_ROWS)
        self.content = []
        self._cell = GridCell(self.content, self._row, self._column, rows, columns)
        if rows > 1 and len(self._reaching) < _MOST_COLUMNS:
            self._reaching[self._column] = self._cell
        self._column += columns
