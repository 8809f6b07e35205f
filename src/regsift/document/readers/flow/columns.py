"""The columns of a table, from where its cells start and end."""

from bisect import bisect_left, bisect_right
from collections import Counter
from collections.abc import Iterable, Sequence

# From a start to just past an end, in characters, points or grid columns.
Extent = tuple[int, int]
# One line in so many may run across a gutter without closing it.
_LINES_PER_STRAY = 8


def column_spans(lines: Sequence[Sequence[Extent]]) -> list[Extent]:
    """The stretches between the gutters that run down a table's lines."""
    changes = Counter[int]()
    for line in lines:
        for start, end in line:
            changes[start] += 1
            changes[end] -= 1
    spans, cover, opened = list[Extent](), 0, None
    strays = len(lines) // _LINES_PER_STRAY
    for place in sorted(changes):
        cover += changes[place]
        if cover > strays and opened is None:
            opened = place
        elif cover <= strays and opened is not None:
            spans.append((opened, place))
            opened = None
    return spans


def snap(line: Sequence[Extent], spans: Sequence[Extent]) -> list[Extent]:
    """Widens each cell of a line to the columns that it touches, but not over its neighbour."""
    snapped = list[Extent]()
    for index, (start, end) in enumerate(line):
        first = bisect_right(spans, start, key=lambda span: span[1])
        last = bisect_left(spans, end, key=lambda span: span[0]) - 1
        if first <= last:
            start, end = spans[first][0], spans[last][1]
        if snapped:
            start = max(start, snapped[-1][1])
        if index + 1 < len(line):
            end = min(end, line[index + 1][0])
        snapped.append((start, max(end, start + 1)))
    return snapped


def fewest_columns(extents: Iterable[Extent]) -> dict[Extent, Extent]:
    """Renumbers a grid without its spacer columns. Cells that do not overlap still do not."""
    distinct, stops = set(extents), list[int]()
    for start, end in sorted(distinct, key=lambda extent: extent[1]):
        if not stops or stops[-1] < start:
            stops.append(end - 1)
    return {extent: (bisect_left(stops, extent[0]), bisect_left(stops, extent[1])) for extent in distinct}
