"""Where tables may be: between a stack of rules, or wherever rows of lines stand side by side."""

from bisect import bisect_left
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise

from regsift.document.readers.pdf.page import Page, Rows, Rule

Gap = tuple[float, float]
_NARROWEST_GUTTER, _SHORTEST_RULE, _TOLERANCE = 3.0, 50.0, 4.0
_NARROWEST_TEXT_COLUMN = 130.0
# In units of the font size.
_CLOSE, _FAR = 1.5, 3.0


@dataclass(slots=True)
class _Band:
    """What stands between two rules."""

    top: float
    bottom: float
    rows: Rows
    # The widths that are free of text, margins included.
    gaps: list[Gap]


def ruled_zones(page: Page) -> Iterator[Rows]:
    """Takes the page's rows as they are at each step, so that the caller can remove what it uses."""
    stacks = list[list[Rule]]()
    for rule in sorted(
        (rule for rule in page.horizontals if rule.end - rule.start > _SHORTEST_RULE),
        key=lambda rule: rule.start,
    ):
        if stacks and rule.start - stacks[-1][0].start <= _TOLERANCE:
            stacks[-1].append(rule)
        else:
            stacks.append([rule])
    for stack in stacks:
        rules = sorted(rule for rule in stack if not underlines(rule, page.rows))
        index = 0
        while index + 2 < len(rules):
            left, right = rules[index].start - _TOLERANCE, _right_edge(page, rules, index) + _TOLERANCE
            bands, gaps = _table_bands(page, rules[index:], left, right)
            index += max(1, len(bands))
            if sum(_is_split(band.gaps) for band in bands) >= 2:
                above = _within(page.rows, bands[0].top - 80, bands[0].top, left, right)[::-1]
                below = _within(page.rows, bands[-1].bottom, bands[-1].bottom + 80, left, right)
                middle = [row for band in bands for row in band.rows]
                yield (
                    _outer_rows(above, bands[0].top, gaps)[::-1]
                    + middle
                    + _outer_rows(below, bands[-1].bottom, gaps)
                )


def _right_edge(page: Page, stack: list[Rule], index: int) -> float:
    """Where the table under a rule ends. Its rules may be in pieces, if another one spans them all."""
    first, second = stack[index : index + 2]
    widest = max(rule.end for rule in stack[max(0, index - 1) : index + 8])
    start, end = (bisect_left(page.horizontals, (at,)) for at in (first.at, first.at + 0.1))
    is_in_pieces = any(abs(rule.end - widest) < _TOLERANCE for rule in page.horizontals[start:end])
    return widest if is_in_pieces else max(first.end, second.end)


def underlines(rule: Rule, rows: Rows) -> bool:
    """Whether a rule only underlines words."""
    index = bisect_left(rows, rule.at + 2, key=lambda row: row[0].baseline)
    return any(
        line.left - 1.5 <= rule.start
        and rule.end <= line.right + 1.5
        and line.top < rule.at < line.bottom + 1
        for row in rows[max(0, index - 1) : index + 1]
        for line in row
    )


def _within(rows: Rows, top: float, bottom: float, left: float, right: float) -> Rows:
    first, last = (bisect_left(rows, y + 1, key=lambda row: row[0].baseline) for y in (top, bottom))
    return [
        part
        for row in rows[first:last]
        if (part := [line for line in row if line.left < right and left < line.right])
    ]


def _table_bands(page: Page, rules: list[Rule], left: float, right: float) -> tuple[list[_Band], list[Gap]]:
    """The bands under the first rule that share a gutter, and the gutters of the last of them."""
    bands, count, gutters = list[_Band](), 0, [(left, right)]
    for upper, lower in pairwise(rules):
        rows = _within(page.rows, upper.at, lower.at, left, right)
        if any(
            row[0].left < left or row[-1].right > right or any(line.table for line in row) for row in rows
        ):
            break
        band = _Band(upper.at, lower.at, rows, _free([(left - 9, right + 9)], rows))
        walls = [
            at
            for at, start, end in page.verticals
            if left <= at <= right and start < upper.at + 5 and lower.at - 5 < end
        ]
        shared = _free(gutters, rows)
        if _is_split(band.gaps):
            if _is_text_in_columns(band, walls) or not (_inner(shared, band.gaps) or len(walls) > 2):
                break
            gutters = _inner(shared, band.gaps) or band.gaps[1:-1]
            count = len(bands) + 1
        elif not bands or not _may_be_a_row(band, walls, bool(shared)):
            break
        bands.append(band)
    return bands[:count], gutters


def _is_split(gaps: list[Gap]) -> bool:
    return len(gaps) > 2


def _inner(gutters: list[Gap], gaps: list[Gap]) -> list[Gap]:
    """The gutters that have some of a band's text on both sides."""
    return [gutter for gutter in gutters if gaps[0][1] < gutter[0] and gutter[1] < gaps[-1][0]]


def _is_text_in_columns(band: _Band, walls: list[float]) -> bool:
    widths = [after[0] - before[1] for before, after in pairwise(band.gaps)]
    is_walled = any(start <= wall <= end for wall in walls for start, end in band.gaps[1:-1])
    is_even = min(widths) > max(_NARROWEST_TEXT_COLUMN, 0.85 * max(widths))
    return len(band.rows) > (24 if is_walled else 4) and is_even


def _may_be_a_row(band: _Band, walls: list[float], keeps_gutter: bool) -> bool:
    """Whether a band with no gutter is a table's subheading, and not the text between two tables."""
    if len(walls) >= 2:
        return len(band.rows) <= 2 or keeps_gutter
    size = band.rows[0][0].size if band.rows else 4.0
    return (
        len(band.rows) <= 2
        and band.bottom - band.top < (2 + len(band.rows)) * size
        and (keeps_gutter or len(band.rows) < 2)
    )


def _outer_rows(rows: Rows, edge: float, gutters: list[Gap]) -> Rows:
    """A header above the first rule, or a row below the last. `rows` lead away from the table."""
    taken = Rows()
    for row in rows:
        narrowed = _free(gutters, [row])
        is_of_table = not taken or (len(row) > 1 and len(narrowed) >= len(gutters))
        if (
            abs(row[0].baseline - edge) > (2 if is_of_table else _CLOSE) * row[0].size
            or len(narrowed) < len(gutters) - 1
            or not narrowed
        ):
            break
        taken.append(row)
        edge = row[0].baseline
    return taken if any(len(row) > 1 or row[0].left > gutters[0][0] for row in taken[:2]) else []


def _free(gaps: list[Gap], rows: Rows) -> list[Gap]:
    """What is left of some widths beside the lines of some rows."""
    covered = sorted([(line.left, line.right) for row in rows for line in row])
    free = list[Gap]()
    for start, end in gaps:
        for left, right in covered:
            if left >= end:
                break
            if left - start >= _NARROWEST_GUTTER:
                free.append((start, left))
            start = max(start, right)
        if end - start >= _NARROWEST_GUTTER:
            free.append((start, end))
    return free


def aligned_zones(rows: Rows) -> Iterator[tuple[int, int]]:
    """The start and end of each stretch of rows that share a gutter."""
    index = floor = 0
    while index < len(rows):
        if len(rows[index]) == 1:
            index += 1
            continue
        end, gutters = _grow_down(rows, index)
        start = _grow_up(rows, index, floor, gutters)
        if end - start > 1:
            yield start, end
            floor = end
        index = end


def _grow_down(rows: Rows, start: int) -> tuple[int, list[Gap]]:
    gutters = _free([(rows[start][0].left, rows[start][-1].right)], [rows[start]])
    end = start + 1
    for index in range(start + 1, len(rows)):
        above, row = rows[index - 1], rows[index]
        step = (row[0].baseline - above[0].baseline) / row[0].size
        narrowed = _free(gutters, [row])
        if step > _FAR or not narrowed:
            break
        is_first_column_only = len(row) == 1 and row[0].left < gutters[0][0]
        wraps = step < 0.9 or (
            step < _CLOSE and (row[0].text[0].islower() or row[0].left > above[0].left + 2)
        )
        if not is_first_column_only or (end == index and wraps):
            end = index + 1
        elif index - end >= 2:
            break
        gutters = narrowed
    return end, gutters


def _grow_up(rows: Rows, start: int, floor: int, gutters: list[Gap]) -> int:
    """Takes in the first lines of cells that wrap."""
    while start > floor and gutters:
        row, below = rows[start - 1], rows[start]
        step = (below[0].baseline - row[0].baseline) / row[0].size
        fits = step < _CLOSE and len(_free(gutters, [row])) >= len(gutters)
        if not (fits and (row[0].left > gutters[0][0] or step < 0.9 or below[0].text[0].islower())):
            break
        start -= 1
    return start
