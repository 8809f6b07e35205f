"""The printed lines of a document."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Sequence
from itertools import count, pairwise

from regsift.document import Block, Cell, Document, Span, Table
from regsift.facts.patterns import load_patterns
from regsift.facts.reports.printed.model import Line, Piece
from regsift.facts.reports.printed.pages import figure_lines

_VALUE_TITLE = load_patterns("reports", "pages")["value_title"]
_FIGURES_AT_END = load_patterns("reports", "figures")["figures_after_words"]
_LONGEST_FIGURES = 80


def printed_lines(document: Document) -> list[Line]:
    """For reading figures. Of a PDF, only the pages that hold some."""
    if document.body.geometry is not None:
        return list(figure_lines(document, document.body.geometry))
    return block_lines(document.blocks)


def block_lines(blocks: Sequence[Block]) -> list[Line]:
    frames = count()
    return [
        line
        for block in blocks
        for line in (_table_lines(block.table, frames) if block.table else _text_lines(block))
    ]


def split_lines(span: Span) -> list[Span]:
    """A block or a cell, cut where its printed lines break."""
    starts = span.body.line_starts
    inner = starts[bisect_right(starts, span.start) : bisect_left(starts, span.end)]
    bounds = pairwise((span.start, *inner, span.end))
    return [
        Span(span.body, start, end - (span.body.text[end - 1] == " ")) for start, end in bounds if end > start
    ]


def _text_lines(block: Block) -> Iterator[Line]:
    for span in [block.span] if block.marker else split_lines(block.span):
        yield _running_line(span, block.marker, bold=block.kind == "heading")


def _running_line(span: Span, note_mark: str = "", *, bold: bool = False) -> Line:
    piece = Piece(span.text.replace("\t", " "), 0, 1, bold=bold)
    return Line((piece,), None, span.page, (span.start, span.end), _marks(span), note_mark)


def _is_unaligned(table: Table) -> bool:
    """Some old reports set figures a space or two after each name, so that most rows come as one cell."""
    uncut = [row for row in table.rows if len(row.cells) == 1]
    with_figures = sum(bool(_FIGURES_AT_END.search(row.span.text[-_LONGEST_FIGURES:])) for row in uncut)
    return with_figures > len(table.rows) - len(uncut)


def _table_lines(table: Table, frames: Iterator[int]) -> Iterator[Line]:
    """A table that holds both columns of a page is read down the left and then down the right."""
    if _is_unaligned(table):
        yield from (_running_line(span) for row in table.rows for span in split_lines(row.span))
        return
    frame, edge, right_side = next(frames), None, list[Line]()
    for row in table.rows:
        cells = [cell for cell in row.cells if cell.span.start >= row.span.start and cell.text]
        if gutter := _gutter(cells):
            yield from right_side
            frame, edge, right_side = next(frames), gutter, []
            other_frame = next(frames)
        left = [cell for cell in cells if edge is None or cell.column < edge]
        if left:
            yield _line(left, frame)
        if len(left) < len(cells):
            right_side.append(_line(cells[len(left) :], other_frame))
    yield from right_side


def _gutter(cells: Sequence[Cell]) -> int | None:
    """The column at which a header starts to repeat itself."""
    half = len(cells) // 2
    texts = [cell.text for cell in cells]
    repeats = half > 1 and texts[:half] == texts[half:] and _VALUE_TITLE.fullmatch(texts[-1])
    return cells[half - 1].column + cells[half - 1].columns if repeats else None


def _line(cells: Sequence[Cell], frame: int) -> Line:
    span = Span(cells[0].span.body, cells[0].span.start, cells[-1].span.end)
    pieces = tuple(Piece(c.text, c.column, c.column + c.columns, c.indent, c.bold) for c in cells)
    first_cell = tuple(line.text for line in split_lines(cells[0].span))
    return Line(pieces, frame, span.page, (span.start, span.end), _marks(span), first_cell=first_cell)


def _marks(span: Span) -> tuple[str, ...]:
    marks = span.body.marks
    first = bisect_left(marks, (span.start + 1, ""))
    return tuple(mark for _, mark in marks[first : bisect_left(marks, (span.end + 1, ""), first)])
