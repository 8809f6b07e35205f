"""The lines of paragraphs, tables and a PDF's pages, in the order in which lists are read."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby

from regsift.document import Block, Box, Span
from regsift.facts.patterns import load_patterns
from regsift.facts.reports.printed.lines import split_lines
from regsift.facts.reports.stacks.columns import by_columns, heads_in
from regsift.facts.reports.stacks.model import Place, PlaceRow, StackedLine, StartOf

_BULLET = load_patterns("reports", "stacks")["bullet"]
_MOST_ROWS, _MOST_COLUMNS = 120, 40


def areas(blocks: Iterable[Block]) -> Iterator[list[Block]]:
    """The blocks that may stand side by side: those of one page of a PDF. Elsewhere each is alone."""
    for _, area in groupby(blocks, key=lambda block: block.span.page if block.span.body.geometry else block):
        yield list(area)


def stacked_lines(area: Sequence[Block], start_of: StartOf) -> Iterator[StackedLine]:
    """An area's printed lines. Where headings or names stand abreast, it is read by columns."""
    if page := _page_in_columns(area, start_of):
        yield from by_columns(page, start_of)
        return
    for block in area:
        if block.table is None:
            yield from (StackedLine(line, block) for line in _listed_lines(block.span))
        else:
            rows = [part for row in _table_rows(block) for part in _line_by_line(row, start_of)]
            yield from by_columns(rows, start_of)


def _listed_lines(span: Span) -> list[Span]:
    """Bullets part the items of a list as line breaks do. A break within an item leaves one word alone."""
    lines = split_lines(span)
    if not _BULLET.search(span.text):
        return lines
    items: list[Span] = []
    for line in lines:
        edges = [0, *(edge for bullet in _BULLET.finditer(f"{line.text} ") for edge in bullet.span())]
        ends = [*edges[1::2], len(line.text)]
        parts = [line.part(start, end) for start, end in zip(edges[::2], ends, strict=True) if start < end]
        is_wrapped = bool(items and parts) and line.start == items[-1].end + 1
        if is_wrapped and (" " not in items[-1].text or " " not in parts[0].text):
            parts[0] = Span(span.body, items.pop().start, parts[0].end)
        items += parts
    return items


def _table_rows(block: Block) -> list[PlaceRow]:
    rows = block.table.rows if block.table and len(block.table.rows) <= _MOST_ROWS else ()
    return [
        [
            Place(_listed_lines(cell.span), block, cell.column, cell.column + cell.columns)
            for cell in row.cells[:_MOST_COLUMNS]
            if cell.text and cell.span.start >= row.span.start
        ]
        for row in rows
    ]


def _line_by_line(row: PlaceRow, start_of: StartOf) -> list[PlaceRow]:
    """One cell may list the names, and the next their posts, line for line."""
    if len({len(place.lines) for place in row}) != 1 or len(row) < 2 or len(row[0].lines) < 2:
        return [row]
    if not any(all(start_of(line.text) for line in place.lines) for place in row):
        return [row]
    return [[place._replace(lines=[place.lines[at]]) for place in row] for at in range(len(row[0].lines))]


def _page_in_columns(area: Sequence[Block], start_of: StartOf) -> list[PlaceRow]:
    """The rows of a PDF's page that has lists side by side, whose columns the reader may have missed."""
    if area[0].span.body.geometry is None:
        return []
    lines = [(line, block) for block in area for line in _printed_lines(block)]
    if sum(start_of(line.text) is not None for line, _ in lines) < 2:
        return []
    rows = _page_rows([(box, line, block) for line, block in lines for box in line.boxes()[:1]])
    return rows if any(heads_in(row, start_of)[0] for row in rows) else []


def _printed_lines(block: Block) -> list[Span]:
    if block.table is None:
        return _listed_lines(block.span)
    return [line for row in _table_rows(block) for cell in row for line in cell.lines]


def _page_rows(lines: Sequence[tuple[Box, Span, Block]]) -> list[PlaceRow]:
    rows: list[PlaceRow] = []
    first: Box | None = None
    for box, line, block in sorted(lines, key=lambda line: (line[0].page, line[0].top)):
        if first is None or box.page != first.page or box.top > (first.top + first.bottom) / 2:
            first = box
            rows.append([])
        rows[-1].append(Place([line], block, box.left, box.right))
    return [sorted(row, key=lambda place: place.left) for row in rows]
