"""The printed lines of a document."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterator
from itertools import pairwise

from regsift.document import Block, Document, Span
from regsift.facts.reports.printed.model import Line, Piece
from regsift.facts.reports.printed.pages import page_lines


def printed_lines(document: Document) -> list[Line]:
    if document.body.geometry is not None:
        return list(page_lines(document, document.body.geometry))
    return [line for number, block in enumerate(document.blocks) for line in _block_lines(block, number)]


def split_lines(span: Span) -> list[Span]:
    """A block or a cell, cut where its printed lines break."""
    starts = span.body.line_starts
    inner = starts[bisect_right(starts, span.start) : bisect_left(starts, span.end)]
    bounds = pairwise((span.start, *inner, span.end))
    return [
        Span(span.body, start, end - (span.body.text[end - 1] == " ")) for start, end in bounds if end > start
    ]


def _block_lines(block: Block, number: int) -> Iterator[Line]:
    if block.table is None:
        spans = [block.span] if block.marker else split_lines(block.span)
        for span in spans:
            piece = Piece(span.text, 0, 1, bold=block.kind == "heading")
            yield Line((piece,), None, span.page, (span.start, span.end), _marks(span), block.marker)
        return
    for row in block.table.rows:
        span = row.span
        pieces = tuple(
            Piece(cell.text, cell.column, cell.column + cell.columns, cell.indent, cell.bold)
            for cell in row.cells
            if cell.span.start >= span.start and cell.text
        )
        if pieces:
            yield Line(pieces, number, span.page, (span.start, span.end), _marks(span))


def _marks(span: Span) -> tuple[str, ...]:
    marks = span.body.marks
    first = bisect_left(marks, (span.start + 1, ""))
    return tuple(mark for _, mark in marks[first : bisect_left(marks, (span.end + 1, ""), first)])
