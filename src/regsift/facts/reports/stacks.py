"""A report as short lines, one under another, as on a back cover or in a signature block."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import groupby, pairwise
from typing import Literal, NamedTuple

from regsift.document import Block, Box, Span
from regsift.facts.patterns import load_patterns
from regsift.facts.reports.printed.lines import split_lines

_BULLET = load_patterns("reports", "stacks")["bullet"]
_MOST_ROWS = 120

# What a line opens.
Start = Literal["heading", "name"]
StartOf = Callable[[str], Start | None]


class StackedLine(NamedTuple):
    span: Span
    block: Block
    # Whether the next line stands to its right, as a name does beside its label.
    leads_row: bool = False

    @property
    def text(self) -> str:
        return self.span.text

    @property
    def opens_block(self) -> bool:
        return self.span.start == self.block.span.start


class _Place(NamedTuple):
    """A table's cell, or a line on a PDF's page. Edges are columns or points."""

    lines: Sequence[Span]
    block: Block
    left: float
    right: float

    def overlaps(self, other: "_Place") -> bool:
        return self.left < other.right and other.left < self.right


_Row = list[_Place]


def areas(blocks: Iterable[Block]) -> Iterator[list[Block]]:
    """The blocks that may stand side by side: those of one page of a PDF. Elsewhere each is alone."""
    for _, area in groupby(blocks, key=lambda block: block.span.page if block.span.body.geometry else block):
        yield list(area)


def stacked_lines(area: Sequence[Block], start_of: StartOf) -> Iterator[StackedLine]:
    """An area's printed lines. Where headings or names stand abreast, it is read by columns."""
    if page := _page_in_columns(area, start_of):
        yield from _by_columns(page, start_of)
        return
    for block in area:
        if block.table is None:
            yield from (StackedLine(line, block) for line in _listed_lines(block.span))
        else:
            rows = [part for row in _table_rows(block) for part in _line_by_line(row, start_of)]
            yield from _by_columns(rows, start_of)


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


def _table_rows(block: Block) -> list[_Row]:
    rows = block.table.rows if block.table and len(block.table.rows) <= _MOST_ROWS else ()
    return [
        [
            _Place(_listed_lines(cell.span), block, cell.column, cell.column + cell.columns)
            for cell in row.cells
            if cell.text and cell.span.start >= row.span.start
        ]
        for row in rows
    ]


def _line_by_line(row: _Row, start_of: StartOf) -> list[_Row]:
    """One cell may list the names, and the next their posts, line for line."""
    if len({len(place.lines) for place in row}) != 1 or len(row) < 2 or len(row[0].lines) < 2:
        return [row]
    if not any(all(start_of(line.text) for line in place.lines) for place in row):
        return [row]
    return [[place._replace(lines=[place.lines[at]]) for place in row] for at in range(len(row[0].lines))]


def _page_in_columns(area: Sequence[Block], start_of: StartOf) -> list[_Row]:
    """The rows of a PDF's page that has lists side by side, whose columns the reader may have missed."""
    if area[0].span.body.geometry is None:
        return []
    lines = [(line, block) for block in area for line in _printed_lines(block)]
    if sum(start_of(line.text) is not None for line, _ in lines) < 2:
        return []
    rows = _page_rows([(box, line, block) for line, block in lines for box in line.boxes()[:1]])
    return rows if any(_abreast(row, start_of)[0] for row in rows) else []


def _printed_lines(block: Block) -> list[Span]:
    if block.table is None:
        return _listed_lines(block.span)
    return [line for row in _table_rows(block) for cell in row for line in cell.lines]


def _page_rows(lines: Sequence[tuple[Box, Span, Block]]) -> list[_Row]:
    rows: list[_Row] = []
    first: Box | None = None
    for box, line, block in sorted(lines, key=lambda line: (line[0].page, line[0].top)):
        if first is None or box.page != first.page or box.top > (first.top + first.bottom) / 2:
            first = box
            rows.append([])
        rows[-1].append(_Place([line], block, box.left, box.right))
    return [sorted(row, key=lambda place: place.left) for row in rows]


def _start(place: _Place, start_of: StartOf) -> Start | None:
    return start_of(place.lines[0].text)


def _by_columns(rows: Sequence[_Row], start_of: StartOf) -> Iterator[StackedLine]:
    for heads, band in _bands(rows, start_of):
        for column in range(len(heads) or 1):
            for row in band:
                places = [place for place in row if _column(place, heads) == column]
                for place in places:
                    *lines, last = place.lines
                    yield from (StackedLine(line, place.block) for line in lines)
                    yield StackedLine(last, place.block, leads_row=place is not places[-1])


def _bands(rows: Sequence[_Row], start_of: StartOf) -> Iterator[tuple[_Row, list[_Row]]]:
    """Rows that share their columns, with the places that head those. A line across them ends a band,
    and so does a heading under names abreast.
    """
    kind: Start | None = None
    heads: _Row = []
    band: list[_Row] = []
    for row in rows:
        new_kind, new_heads = _abreast(row, start_of)
        crosses = any(sum(map(place.overlaps, heads)) > 1 for place in row)
        is_heading = new_kind == "heading" or (len(row) == 1 and _start(row[0], start_of) == "heading")
        if crosses or (kind == "name" and is_heading) or (kind, new_kind) == (None, "name"):
            yield heads, band
            kind, heads, band = new_kind, new_heads, []
        elif len(new_heads) > len(heads):
            kind, heads = kind or new_kind, new_heads
        elif kind == "heading":
            # A column may start lower down than its neighbours.
            lower = [p for p in row if not any(map(p.overlaps, heads)) and _start(p, start_of) == "heading"]
            heads = sorted([*heads, *lower], key=lambda place: place.left)
        band.append(row)
    yield heads, band


def _abreast(row: _Row, start_of: StartOf) -> tuple[Start | None, _Row]:
    """Those of a row's places that head columns. If two are next to each other, so do all the rest."""
    starts = [_start(place, start_of) for place in row] if len(row) > 1 else []
    kinds: tuple[Start, ...] = ("heading", "name")
    for kind in kinds:
        if starts.count(kind) > 1:
            is_grid = (kind, kind) in pairwise(starts) and starts[0] == kind
            return kind, [place for place, start in zip(row, starts, strict=True) if is_grid or start == kind]
    # A heading at the right of several cells cannot be their label.
    return ("heading", row) if len(row) > 2 and starts[-1] == "heading" else (None, [])


def _column(place: _Place, heads: _Row) -> int:
    """The one whose head it stands under, which suits centred lines too, or else the nearest to its left."""
    under = (at for at, head in enumerate(heads) if head.overlaps(place))
    return next(under, sum(head.left <= place.left for head in heads[1:]))
