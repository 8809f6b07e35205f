"""A report as short lines, one under another, as on a back cover or in a signature block."""

from collections.abc import Callable, Iterator, Sequence
from itertools import groupby

from regsift.document import Block, Cell, Document, Span, Table
from regsift.facts.patterns import load_patterns
from regsift.facts.reports.printed.lines import split_lines

_PATTERNS = load_patterns("reports", "stacks")
_MOST_ROWS = 120
_LONGEST_TITLE = 80


def own_blocks(document: Document) -> list[Block]:
    """Those in which the fund speaks of itself. Part C and the contracts filed name other firms' people."""
    # The cover lists Part C too, so only one in the second half of the main document opens it.
    exhibits = (section.span.start for section in document.sections if section.title.startswith("EX-"))
    middle = next(exhibits, len(document.text)) / 2
    found, in_part_c = [], False
    for block in document.blocks:
        if block.kind == "contents":
            continue
        if block.table is None and len(block.text) < _LONGEST_TITLE:
            in_part_c |= block.span.start > middle and bool(_PATTERNS["part_c"].match(block.text))
            in_part_c &= not _PATTERNS["signatures"].match(block.text)
        part = "".join(block.section[:1])
        if not in_part_c and (not part.startswith("EX-") or _PATTERNS["own_exhibit"].match(part)):
            found.append(block)
    return found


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
