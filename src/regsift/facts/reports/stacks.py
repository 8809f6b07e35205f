"""A report as short lines, one under another, as on a back cover or in a signature block."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from typing import Literal

from regsift.document import Block, Cell, Document, Span, Table
from regsift.facts.patterns import load_patterns
from regsift.facts.reports.printed.lines import split_lines

_PATTERNS = load_patterns("reports", "stacks")
_MOST_ROWS = 120
_LONGEST_TITLE = 80

# What a line opens.
Start = Literal["heading", "name"]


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


def stacked_lines(block: Block, start_of: Callable[[str], Start | None]) -> Iterator[Span]:
    """A block's printed lines. A table with two headings or two names abreast is read by columns."""
    if block.table is None:
        yield from split_lines(block.span)
    elif len(block.table.rows) <= _MOST_ROWS:
        for cell in _in_reading_order(block.table, start_of):
            yield from split_lines(cell.span)


def _in_reading_order(table: Table, start_of: Callable[[str], Start | None]) -> Sequence[Cell]:
    cells = [cell for row in table.rows for cell in row.cells if cell.span.start >= row.span.start]
    side_by_side: dict[tuple[int, Start], list[int]] = defaultdict(list)
    for cell in cells:
        if cell.text and (start := start_of(split_lines(cell.span)[0].text)):
            side_by_side[cell.row, start].append(cell.column)
    edges = max(side_by_side.values(), key=len, default=[])[1:]
    return sorted(cells, key=lambda cell: sum(cell.column >= edge for edge in edges))
