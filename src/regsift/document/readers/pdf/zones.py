"""Finding the stretches of a flow whose rows are laid out side by side, and so may be a table."""

from collections.abc import Iterator

from regsift.document.readers.pdf.page import Line, Rule

Rows = list[list[Line]]
Gap = tuple[float, float]
_NARROWEST_GUTTER = 3.0
# In units of the font size.
_CLOSE, _FAR = 1.5, 3.6


def find_zones(rows: Rows, horizontals: list[Rule], verticals: list[Rule]) -> Iterator[tuple[int, int]]:
    """The start and end of each stretch."""
    index = floor = 0
    while index < len(rows):
        if len(rows[index]) == 1 and not _is_beside(rows, index):
            index += 1
            continue
        end, gutters = _grow_down(rows, index, horizontals, verticals)
        start = _grow_up(rows, index, floor, gutters, horizontals, verticals)
        if end - start > 1:
            yield start, end
            floor = end
        index = end


def _is_beside(rows: Rows, index: int) -> bool:
    """Whether the next row stands beside this one, less than a line lower, as centred cells do."""
    if index + 1 == len(rows):
        return False
    line, following = rows[index][0], rows[index + 1]
    return following[0].baseline - line.baseline < 0.9 * line.size and not _overlaps(following, line)


def _overlaps(row: list[Line], line: Line) -> bool:
    return any(other.left < line.right and line.left < other.right for other in row)


def _narrowed(gutters: list[Gap], row: list[Line]) -> list[Gap]:
    for line in row:
        gutters = [
            part
            for start, end in gutters
            for part in ((start, min(end, line.left)), (max(start, line.right), end))
            if part[1] - part[0] >= _NARROWEST_GUTTER
        ]
    return gutters


def _grow_down(
    rows: Rows, start: int, horizontals: list[Rule], verticals: list[Rule]
) -> tuple[int, list[Gap]]:
    first = (
        rows[start]
        if len(rows[start]) > 1
        else sorted(rows[start] + rows[start + 1], key=lambda line: line.left)
    )
    gutters = _narrowed([(first[0].left, first[-1].right)], first)
    end = start + 1
    for index in range(start + 1, len(rows)):
        above, row = rows[index - 1], rows[index]
        step = (row[0].baseline - above[0].baseline) / row[0].size
        boxed = _walled(above, row, verticals)
        if (
            step > _FAR
            and not boxed
            and not (step < 2 * _FAR and len(row) > 1 and _rule_between(above, row, horizontals))
        ):
            break
        narrowed = _narrowed(gutters, row)
        if not narrowed and not boxed and not (len(row) > 1 and index - start < 3):
            break
        if not narrowed and len(row) > 1:  # The rows so far were headings that span columns.
            narrowed = _narrowed([(row[0].left, row[-1].right)], row)
        gutters = narrowed or gutters
        is_first_column_only = len(row) == 1 and (not gutters or row[0].left < gutters[0][0])
        if (
            boxed
            or not is_first_column_only
            or (end == index and step < _CLOSE and _wraps(above, row[0], horizontals))
        ):
            end = index + 1
        elif index - end >= 3:
            break
    return end, gutters


def _wraps(above: list[Line], line: Line, horizontals: list[Rule]) -> bool:
    if _rule_between(above, [line], horizontals):
        return False
    return line.text[0].islower() or line.text[0] == "(" or len(above) == 1 or _rule_under(line, horizontals)


def _grow_up(
    rows: Rows, start: int, floor: int, gutters: list[Gap], horizontals: list[Rule], verticals: list[Rule]
) -> int:
    """Takes in the first lines of cells that wrap."""
    while start > floor and gutters:
        row, below = rows[start - 1], rows[start]
        step = (below[0].baseline - row[0].baseline) / row[0].size
        fits = len(_narrowed(gutters, row)) >= len(gutters)
        is_cell = (
            step < _CLOSE
            and fits
            and (row[0].left > gutters[0][0] or step < 0.9 or below[0].text[0].islower())
        )
        is_spanning_heading = (
            step < _FAR and row[0].left > gutters[0][0] and _rule_between(row, below, horizontals)
        )
        if not (is_cell or is_spanning_heading or (fits and _walled(row, below, verticals))):
            break
        start -= 1
    return start


def _rule_between(above: list[Line], below: list[Line], horizontals: list[Rule]) -> bool:
    top, bottom, line = above[0].baseline, below[0].baseline, below[0]
    return any(top < at < bottom and start < line.right and line.left < end for at, start, end in horizontals)


def _rule_under(line: Line, horizontals: list[Rule]) -> bool:
    return any(
        0 < at - line.baseline < 1.2 * line.size and start <= line.left and end > line.right + 30
        for at, start, end in horizontals
    )


def _walled(above: list[Line], below: list[Line], verticals: list[Rule]) -> bool:
    """Whether both rows are within a table that has at least three vertical rules."""
    top, bottom = above[0].baseline, below[0].baseline
    left, right = min(above[0].left, below[0].left), max(above[-1].right, below[-1].right)
    walls = [at for at, start, end in verticals if start < top and bottom < end]
    return (
        len(walls) >= 3
        and any(left < at < right for at in walls)
        or (
            len(walls) >= 3
            and sum(at > right for at in walls) >= 2
            and walls[0] < left
            and _same_frame(walls, left, verticals, top)
        )
    )


def _same_frame(walls: list[float], left: float, verticals: list[Rule], top: float) -> bool:
    return any(0 < left - at < 40 for at in walls)
