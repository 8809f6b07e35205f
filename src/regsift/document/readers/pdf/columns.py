"""Reading order: a page cut into flows of text, each of which is read from top to bottom."""

from bisect import bisect_left, bisect_right
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise

from regsift.document.readers.pdf.page import Rows, Rule

_SHORTEST_PROSE = 22
# A column is at least this share of the width that it shares with its neighbours.
_NARROWEST_SHARE = 0.28
_DEEPEST = 3


@dataclass(slots=True)
class Flow:
    rows: Rows
    # Whether text may run on into it from the flow before.
    continues: bool = False
    # How far its column lies to the right of the first.
    offset: float = 0.0


def find_flows(rows: Rows, horizontals: list[Rule], depth: int = 0) -> list[Flow]:
    if depth < _DEEPEST and len(rows) > 1:
        # A gutter that rules cross may be that of a table within a column.
        for gutter in sorted(_gutters(rows), key=lambda gutter: len(_rules_across(gutter, horizontals))):
            slabs = list(_slabs(rows, gutter, horizontals))
            halves = [None if crossed else _halves(slab, gutter) for slab, crossed in slabs]
            verdicts = [sides is not None and _are_columns(*sides) for sides in halves]
            if any(verdicts):
                return _flows(
                    slabs,
                    [sides if yes else None for sides, yes in zip(halves, verdicts, strict=True)],
                    horizontals,
                    depth,
                )
    return [Flow(rows)] if rows else []


def _flows(
    slabs: list[tuple[Rows, bool]],
    halves: list[tuple[Rows, Rows] | None],
    horizontals: list[Rule],
    depth: int,
) -> list[Flow]:
    flows, whole = list[Flow](), Rows()
    for (slab, _), sides in zip(slabs, halves, strict=True):
        if sides is None:
            whole += slab
            continue
        left, right = (find_flows(side, horizontals, depth + 1) for side in sides)
        # The short last line of a paragraph above the columns falls into the left one.
        left[0].continues, right[0].continues = left[0].rows[0][0].text[0].islower(), True
        for flow in right:
            flow.offset += min(row[0].left for row in sides[1]) - min(row[0].left for row in sides[0])
        flows += [*find_flows(whole, horizontals, depth + 1), *left, *right]
        whole = []
    return flows + find_flows(whole, horizontals, depth + 1)


def _gutters(rows: Rows) -> list[float]:
    """Places just left of where many lines start, in the middle of the text, the likeliest first."""
    left, right = min(row[0].left for row in rows), max(row[-1].right for row in rows)
    lowest, highest = left + _NARROWEST_SHARE * (right - left), right - _NARROWEST_SHARE * (right - left)
    starts = Counter(round(line.left) for row in rows for line in row if lowest < line.left < highest)
    if not starts:
        return []
    gutters = list[float]()
    lefts = sorted([line.left for row in rows for line in row])
    rights = sorted([line.right for row in rows for line in row])
    for start, _ in starts.most_common(3):
        # Bullets and headings may hang left of the column's usual edge.
        near = [edge - 1.5 for edge in starts if start - 45 <= edge <= start]
        # The lines that cross a place are those that start before it, less those that end before it.
        gutter = min(near, key=lambda x: (bisect_left(lefts, x) - bisect_right(rights, x), x))
        if gutter not in gutters:
            gutters.append(gutter)
    return gutters


def _rules_across(gutter: float, horizontals: list[Rule]) -> list[float]:
    return [rule.at for rule in horizontals if rule.start < gutter - 30 and rule.end > gutter + 30]


def _slabs(rows: Rows, gutter: float, horizontals: list[Rule]) -> Iterator[tuple[Rows, bool]]:
    """The rows, cut wherever text or a rule crosses the gutter. Each part says whether text crosses it."""
    rules = _rules_across(gutter, horizontals)
    slab, state = Rows(), (False, 0)
    for row in rows:
        now = any(line.left < gutter < line.right - 2 for line in row), bisect_left(rules, row[0].baseline)
        if slab and now != state:
            yield slab, state[0]
            slab = []
        slab.append(row)
        state = now
    yield slab, state[0]


def _halves(rows: Rows, gutter: float) -> tuple[Rows, Rows] | None:
    left = [part for row in rows if (part := [line for line in row if line.left < gutter])]
    right = [part for row in rows if (part := [line for line in row if line.left >= gutter])]
    return (left, right) if left and right else None


def _are_columns(left: Rows, right: Rows) -> bool:
    """Whether two sides are read one after the other, and not row by row like a table or a glossary."""
    (left_prose, left_width), (right_prose, right_width) = _prose(left), _prose(right)
    span = max(row[-1].right for row in right) - min(row[0].left for row in left)
    if min(left_prose, right_prose) >= 2 and min(left_width, right_width) >= _NARROWEST_SHARE * span:
        return left_prose * 4 >= len(left) or right_prose * 4 >= len(right)
    if _is_listing(left) and _is_listing(right):
        return True
    # One side holds tables or a list, or just ends early. Then the two must be equally wide, or out of step.
    if max(left_prose, right_prose) < 2:
        return False
    baselines = {round(row[0].baseline) for row in left}
    in_step = sum(round(row[0].baseline) in baselines for row in right) >= 0.8 * min(len(left), len(right))
    alike = abs(left_width - right_width) < 0.08 * span
    if left_prose >= 2:
        return (
            alike
            or not in_step
            or right_prose > 0
            or (
                left_prose >= 6
                and len(right) * 3 < len(left)
                and right[0][0].baseline <= left[0][0].baseline + 1
            )
        )
    return alike and (len(left) * 2 > len(right) or not in_step)


def _is_listing(rows: Rows) -> bool:
    """Whether a side is a list of names with figures by itself, like half of a table of contents."""
    named = sum(
        len(row[0].text) > 12 and row[0].text[1:4].isalpha() and row[-1].text[-1].isdigit() for row in rows
    )
    return len(rows) >= 10 and named * 2 >= len(rows)


def _prose(rows: Rows) -> tuple[int, float]:
    """How many rows are full lines that run on into the next, and the width of the side."""
    left, right = min(row[0].left for row in rows), max(row[-1].right for row in rows)
    count = sum(
        len(row[0].text) >= _SHORTEST_PROSE
        and row[0].right - row[0].left >= 0.35 * (right - left)
        and below[0].text[0].islower()
        for row, below in pairwise(rows)
    )
    return count, right - left
