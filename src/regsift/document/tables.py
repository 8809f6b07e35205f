"""A drafted grid becomes a `Table`, and its rows become units that can be judged."""

from collections import defaultdict
from collections.abc import Iterator

from regsift.document.draft import DraftCell, DraftTable
from regsift.document.model import Cell, Row, Table
from regsift.document.sentences import split_sentences
from regsift.document.spans import Body, Span
from regsift.document.writing import BodyWriter

WrittenCell = tuple[DraftCell, int, int]
# A row stays one unit up to this length. Past it, cells are prose and are judged sentence by sentence.
_LONGEST_ROW, _LONGEST_VALUE = 400, 80
# A first cell of more sentences than this is a column like the others, not the label of its row.
_LONGEST_LABEL = 3


def write_cells(table: DraftTable, writer: BodyWriter) -> list[WrittenCell]:
    """Writes the cells that hold text, with tabs between them and a line for each row."""
    written = list[WrittenCell]()
    for cell in sorted(table.cells, key=lambda cell: (cell.row, cell.column)):
        start, end = writer.write(
            cell.fragments, "\t" if written and written[-1][0].row == cell.row else "\n"
        )
        if end > start:
            written.append((cell, start, end))
    return written


def build_table(written: list[WrittenCell], header_rows: int, body: Body) -> Table:
    own = defaultdict[int, list[Cell]](list)
    headers = list[Cell]()
    headings_of: dict[tuple[int, int], tuple[Cell, ...]] = {}
    for draft, start, end in written:
        place = draft.column, draft.columns
        if place not in headings_of or draft.row < header_rows:
            headings_of[place] = tuple(
                header
                for header in headers
                if header.column < draft.column + draft.columns
                and draft.column < header.column + header.columns
            )
        span = Span(body, start, end)
        cell = Cell(
            span,
            draft.row,
            draft.column,
            draft.rows,
            draft.columns,
            draft.bold,
            draft.indent,
            headings_of[place],
        )
        own[draft.row].append(cell)
        if draft.row < header_rows:
            headers.append(cell)
            headings_of.clear()
    rows, reaching = list[Row](), list[Cell]()
    for number, cells in own.items():
        reaching = [cell for cell in reaching if cell.row + cell.rows > number] + cells
        span = Span(body, cells[0].span.start, cells[-1].span.end)
        rows.append(Row(span, tuple(sorted(reaching, key=lambda cell: cell.column)), number < header_rows))
    return Table(Span(body, written[0][1], written[-1][2]), tuple(rows))


def row_units(row: Row) -> Iterator[tuple[Span, tuple[Span, ...]]]:
    """The units of a row, each with the row's label where that is not part of the unit."""
    own = [cell for cell in row.cells if cell.span.start >= row.span.start]
    label = () if row.cells[0] is own[0] else (row.cells[0].span,)
    pieces = [
        split_sentences(cell.text)
        if len(cell.text) > _LONGEST_VALUE or cell.text.startswith("• ")
        else [(0, len(cell.text))]
        for cell in own
    ]
    if len(row.span.text) <= _LONGEST_ROW and all(len(bounds) == 1 for bounds in pieces):
        yield row.span, label
        return
    # The values that follow the first cell stay with its last sentence.
    values = next((i for i, cell in enumerate(own[1:]) if len(cell.text) > _LONGEST_VALUE), len(own) - 1)
    first = [own[0].span.part(*bounds) for bounds in pieces[0]] or [own[0].span]
    yield from ((span, label) for span in first[:-1])
    yield Span(row.span.body, first[-1].start, own[values].span.end), label
    row_label: tuple[Span, ...] = label or tuple(first[:1] if len(first) <= _LONGEST_LABEL else ())
    for cell, cell_bounds in zip(own[values + 1 :], pieces[values + 1 :], strict=True):
        lead_ins = row_label
        for bounds in cell_bounds:
            span = cell.span.part(*bounds)
            yield span, lead_ins
            if span.text.endswith(":"):
                lead_ins = (*row_label, span)
