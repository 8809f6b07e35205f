"""A report as short lines, one under another, as on a back cover or in a signature block."""

from collections.abc import Callable, Iterator, Sequence
from itertools import groupby

from regsift.document import Block, Cell, Document, Span, Table
from regsift.facts.patterns import load_patterns
from regsift.facts.reports.printed.lines import split_lines

_PATTERNS = load_patterns("reports", "stacks")
_MOST_ROWS = 120


def own_blocks(document: Document) -> list[Block]:
    """Those in which the fund speaks of itself. Part C and contracts among the exhibits name other firms' people."""
    found, in_part_c = [], False
    for block in document.blocks:
        if block.table is None and block.kind != "contents" and len(block.text) < 80:
            in_part_c = (
                bool(_PATTERNS["part_c"].match(block.text))
                and 2 * block.span.start > _main_length(document)
                or (in_part_c and not _PATTERNS["signatures"].match(block.text))
            )
        exhibit = block.section[0] if block.section and block.section[0].startswith("EX-") else None
        if (
            not in_part_c
            and block.kind != "contents"
            and (exhibit is None or _PATTERNS["own_exhibit"].match(exhibit))
        ):
            found.append(block)
    return found


def _main_length(document: Document) -> int:
    exhibits = (section.span.start for section in document.sections if section.title.startswith("EX-"))
    return next(exhibits, len(document.text))


def stacked_lines(block: Block, starts_item: Callable[[str], bool]) -> Iterator[Span]:
    """A block's printed lines. A table in which two items start side by side is read column by column."""
    if block.table is None:
        yield from split_lines(block.span)
    elif len(block.table.rows) <= _MOST_ROWS:
        for cell in _in_reading_order(block.table, starts_item):
            yield from split_lines(cell.span)


def _in_reading_order(table: Table, starts_item: Callable[[str], bool]) -> Sequence[Cell]:
    cells = [cell for row in table.rows for cell in row.cells if cell.span.start >= row.span.start]
    starts = [cell for cell in cells if starts_item(split_lines(cell.span)[0].text if cell.text else "")]
    side_by_side = [[cell.column for cell in row] for _, row in groupby(starts, key=lambda cell: cell.row)]
    edges = max(side_by_side, key=len, default=[])[1:]
    return sorted(cells, key=lambda cell: sum(cell.column >= edge for edge in edges))
