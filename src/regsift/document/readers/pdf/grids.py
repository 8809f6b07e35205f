"""A stretch of side-by-side lines becomes a table's cells, by its rules where it has them."""

from bisect import bisect_left, bisect_right
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import pairwise
from statistics import median_low

from regsift.document.breaks import ends_sentence, is_unfinished
from regsift.document.draft import DraftCell, DraftTable, Fragment
from regsift.document.markers import BULLETS, TICKED, UNTICKED, find_marker
from regsift.document.readers.pdf.page import Line, Page, Rows, Rule
from regsift.document.readers.pdf.paragraphs import USUAL_LEADING, WIDEST_LEADING
from regsift.document.readers.pdf.zones import underlines
from regsift.document.wording import wording

Interval = tuple[float, float]
# The first and the last column of each line, in the order of the rows.
_Places = dict[Line, tuple[int, int]]
# Space beyond the usual leading, in units of the font size.
_NEXT_LINE, _NEXT_PARAGRAPH, _BLANK_LINE = 0.25, 0.4, 0.8
_LONGEST_VALUE, _LONGEST_UNRULED_CELL = 24, 260
_MOST_LINES = 5000
_OTHER_BULLETS = ("- ", "– ", "▪ ", "● ", "■ ")
_ITEM_SIGNS = BULLETS + TICKED + UNTICKED
_SHORTEST_BRACKET = 40.0


@dataclass(slots=True, eq=False)
class _Cell:
    lines: list[Line]
    first_column: int
    last_column: int
    top: float
    bottom: float

    @property
    def length(self) -> int:
        return sum([len(line.text) for line in self.lines])


@dataclass(frozen=True, slots=True)
class _Bands:
    """A table's columns or its rows, in order."""

    starts: list[float]
    ends: list[float]

    def __len__(self) -> int:
        return len(self.starts)

    def covered(self, start: float, end: float) -> tuple[int, int]:
        """The first and the last band that an extent reaches into."""
        first = bisect_right(self.ends, start, 0, len(self.ends) - 1)
        return first, bisect_left(self.starts, end, first + 1) - 1


def build_grid(rows: Rows, page: Page) -> DraftTable | None:
    """None where the layout only sets labels or notes beside running text."""
    lines = [line for row in rows for line in row]
    if len(lines) > _MOST_LINES:
        return None
    top, bottom = rows[0][0].top, rows[-1][0].bottom
    walls = [at for at, start, end in page.verticals if start < bottom and top < end]
    columns = _columns(rows, walls)
    if len(columns) < 2:
        return None
    rules = [
        rule for rule in page.horizontals if top - 60 < rule.at < bottom + 60 and not underlines(rule, rows)
    ]
    places = {line: columns.covered(line.left, line.right) for line in lines}
    leading = _leading(places)
    cells = _cells(places, columns, rules, leading)
    _follow_brackets(cells, page.verticals, rules)
    bands = _bands([(cell.top, cell.bottom) for cell in cells])
    inner_rules = {
        rule.at
        for rule in rules
        if top < rule.at < bottom and rule.end - rule.start > 0.4 * (columns.ends[-1] - columns.starts[0])
    }
    is_ruled = len(inner_rules) > 1 or (len(inner_rules) == 1 and len(walls) > len(columns))
    holds_prose = any(cell.length > _LONGEST_UNRULED_CELL for cell in cells)
    if len(bands) < 2 or (holds_prose and (len(columns) == 2 or not is_ruled)):
        return None
    if _are_lists(cells) or (not is_ruled and _is_beside_a_note(cells)):
        return None
    drafts = _drafts(cells, bands, columns, leading)
    return DraftTable(drafts, _header_rows(drafts))


def _are_lists(cells: list[_Cell]) -> bool:
    """Whether lists stand side by side, as the choices of a form do. Their items make no rows."""
    items = [cell for cell in cells if cell.lines[0].text[0] in _ITEM_SIGNS and cell.length > _LONGEST_VALUE]
    return 2 * len(items) > len(cells) and any(cell.first_column == 0 for cell in items)


def _is_beside_a_note(cells: list[_Cell]) -> bool:
    """Whether sentences run down side by side with no rows in common, as text and a margin note do."""
    if sum(_is_value(cell.lines[0].text) and cell.length > 1 for cell in cells) * 4 > len(cells):
        return False
    starts = Counter(round(cell.lines[0].baseline) for cell in cells if not cell.lines[0].text[0].islower())
    return sum(count for count in starts.values() if count > 1) * 2 < len(cells)


def _bands(extents: Sequence[Interval]) -> _Bands:
    """The columns or rows that extents fall into. One that reaches over several does not join them."""
    starts, ends = list[float](), list[float]()
    for start, end in sorted(set(extents), key=lambda extent: (extent[1] - extent[0], extent)):
        first, last = bisect_right(ends, start), bisect_left(starts, end)
        if last <= first:
            starts.insert(first, start)
            ends.insert(first, end)
        elif last == first + 1:
            starts[first], ends[first] = min(starts[first], start), max(ends[first], end)
    return _Bands(starts, ends)


def _columns(rows: Rows, walls: list[float]) -> _Bands:
    """Neighbouring bands are one column where lines reach over both and none stand side by side in them.

    In a table with vertical rules, those decide: justified words stand side by side within a cell.
    Percentages do not, and so stay apart.
    """
    bands = _bands([(line.left, line.right) for row in rows for line in row])
    between, bridged, between_figures = set[range](), set[int](), set[int]()
    for row in rows:
        places = [bands.covered(line.left, line.right) for line in row]
        for first, last in places:
            bridged.update(range(first, last))
        for (left, right), (before, after) in zip(pairwise(row), pairwise(places), strict=True):
            between.add(range(before[1], after[0]))
            if left.text[-1] == right.text[-1] == "%":
                between_figures.add(before[1])
    parted = {index for gaps in between if bridged.issuperset(gaps) for index in gaps}
    gutters = enumerate(zip(bands.ends, bands.starts[1:], strict=False))
    walled = {index for index, (left, right) in gutters if any(left - 2 < at < right + 2 for at in walls)}
    if len(walled) * 2 >= len(bands) - 1 and len(walled) > 1:
        parted = walled | between_figures
    kept = [index for index in range(len(bands) - 1) if index in parted or index not in bridged]
    return _Bands(
        [bands.starts[0], *(bands.starts[index + 1] for index in kept)],
        [*(bands.ends[index] for index in kept), bands.ends[-1]],
    )


def _leading(places: _Places) -> float:
    """The distance between the lines of a cell, in units of the font size. Word's may be wide."""
    steps, last_lines = list[float](), dict[int, Line]()
    for line, (column, _) in places.items():
        above = last_lines.get(column)
        if above and line.text[0].islower() and " " in above.text and not ends_sentence(above.text):
            steps.append((line.baseline - above.baseline) / line.size)
        last_lines[column] = line
    usual = median_low(steps) if len(steps) > 2 else 0.0
    return usual if USUAL_LEADING < usual < WIDEST_LEADING else USUAL_LEADING


def _cells(places: _Places, columns: _Bands, rules: list[Rule], leading: float) -> list[_Cell]:
    lines = list(places)
    levels = [
        [rule.at for rule in rules if rule.start < (start + end) / 2 < rule.end]
        for start, end in zip(columns.starts, columns.ends, strict=True)
    ]
    boxes = {
        line: (places[line][0], bisect_left(levels[places[line][0]], line.baseline - 0.3 * line.size))
        for line in lines
    }
    ruled = _is_ruled_by_row(lines, boxes, levels)
    cells, open_cells = list[_Cell](), dict[int, _Cell]()
    values = {round(line.baseline) for line in lines if _is_value(line.text) and places[line][0] > 0}
    labels = {round(line.baseline) for line in lines if places[line][0] == 0 and not line.text[0].islower()}
    for line in lines:
        first, last = places[line]
        cell = open_cells.get(first) or next(
            (open_cells[c] for c in range(first, last + 1) if c in open_cells), None
        )
        if (
            cell is not None
            and _same_box(cell.lines[-1], line, levels[first], leading)
            and (ruled or _wraps(cell.lines[-1], line, values, labels if first else None, leading))
        ):
            cell.lines.append(line)
            cell.first_column, cell.last_column = min(first, cell.first_column), max(last, cell.last_column)
            cell.bottom = max(cell.bottom, line.baseline)
        else:
            cell = _Cell([line], first, last, line.baseline - 0.6 * line.size, line.baseline)
            cells.append(cell)
        open_cells.update(dict.fromkeys(range(first, last + 1), cell))
    if ruled:
        for cell in cells:
            own = levels[cell.first_column]
            box = boxes[cell.lines[0]][1]
            if len(own) > 1:
                cell.top = own[box - 1] + 1 if box else cell.top
                cell.bottom = max(cell.top + 1, own[box] - 1) if box < len(own) else cell.bottom
    return cells


def _follow_brackets(cells: list[_Cell], verticals: list[Rule], rules: list[Rule]) -> None:
    """A cell at the middle of a tall bracket belongs to all the rows that the bracket embraces."""
    for at, start, end in verticals:
        if end - start < _SHORTEST_BRACKET or any(
            r.start < at + 12 < r.end and start + 5 < r.at < end - 5 for r in rules
        ):
            continue
        beside = [
            c
            for c in cells
            if c.lines[0].left - 22 < at < c.lines[0].right and start < c.lines[0].baseline < end
        ]
        if len(beside) == 1:
            lines = beside[0].lines
            if abs(lines[0].top + lines[-1].bottom - start - end) < 4 * lines[0].size:
                beside[0].top, beside[0].bottom = start + 4, end - 4


def _same_box(above: Line, line: Line, levels: list[float], leading: float) -> bool:
    if len(levels) < 2 and line.baseline - above.baseline > (leading + _BLANK_LINE) * line.size:
        return False
    return bisect_left(levels, above.baseline - 0.3 * above.size) == bisect_left(
        levels, line.baseline - 0.3 * line.size
    )


def _is_ruled_by_row(
    lines: list[Line], boxes: dict[Line, tuple[int, int]], levels: list[list[float]]
) -> bool:
    """Whether rules part every row, and not only the header and the totals."""
    if max(map(len, levels)) < 3 or len(set(boxes.values())) <= len(levels):
        return False
    labelled = {boxes[line] for line in lines if line.text.endswith(":")}
    values = [boxes[line] for line in lines if _is_value(line.text) and boxes[line] not in labelled]
    return len(values) - len(set(values)) <= max(1, 0.3 * len(values))


@lru_cache(maxsize=4096)
def _is_value(text: str) -> bool:
    return len(text) <= _LONGEST_VALUE and (
        sum(map(str.isalpha, text)) <= len(text) // 3 or text in wording().table_values
    )


def _wraps(above: Line, line: Line, values: set[int], labels: set[int] | None, leading: float) -> bool:
    """Whether a line goes on with the cell above it, in a table with no rule between its rows.

    `values` and `labels` are the baselines on which figures and first cells stand. `labels` is None for a
    line of the first column itself.
    """
    baseline, baseline_above = round(line.baseline), round(above.baseline)
    is_close = line.baseline - above.baseline <= (leading + _NEXT_LINE) * line.size
    if not is_close or (_is_value(line.text) and _is_value(above.text)):
        return False
    if baseline in values and baseline_above in values:
        return False
    if line.text[0].islower() or line.text[0] == "(" or is_unfinished(above.text):
        return True
    if find_marker(line.text) or above.bold != line.bold:
        return False
    if labels is None:
        return baseline not in values and line.left > above.left + 2 and baseline_above in values
    return baseline not in labels


def _drafts(cells: list[_Cell], bands: _Bands, columns: _Bands, leading: float) -> list[DraftCell]:
    drafts: dict[tuple[int, int], DraftCell] = {}
    for cell in cells:
        row, last_row = bands.covered(cell.top, cell.bottom)
        fragments = _fragments(cell.lines, leading)
        if (row, cell.first_column) in drafts:
            drafts[row, cell.first_column].fragments += fragments
            continue
        drafts[row, cell.first_column] = DraftCell(
            fragments,
            row,
            cell.first_column,
            last_row - row + 1,
            cell.last_column - cell.first_column + 1,
            cell.lines[0].bold,
            round(cell.lines[0].left - columns.starts[cell.first_column]),
        )
    return list(drafts.values())


def _fragments(lines: list[Line], leading: float) -> list[Fragment]:
    """A cell is one run of text, in which "•" starts each item, whatever set it off on the page."""
    fragments: list[Fragment] = []
    for above, line in zip([lines[0], *lines], lines, strict=False):
        if len(lines) > 1 and line.text.startswith(_OTHER_BULLETS):
            line.fragments[0].text = "•" + line.fragments[0].text.lstrip()[1:]
        elif line is not above and _opens_item(above, line, leading):
            fragments.append(Fragment("• ", line.fragments[0].page))
        line.fragments[-1].text += "\n"
        fragments += line.fragments
    return fragments


def _opens_item(above: Line, line: Line, leading: float) -> bool:
    """Whether a line has a number of its own, or opens a paragraph under one that has no full stop."""
    if line.hanging is not None and line.text[0] not in BULLETS and above.text.endswith((":", ";")):
        return True
    return (
        line.baseline - above.baseline > (leading + _NEXT_PARAGRAPH) * line.size
        and line.text[0].isupper()
        and not ends_sentence(above.text)
    )


def _header_rows(cells: list[DraftCell]) -> int:
    """The leading rows that are bold, or that hold words above columns of figures."""
    rows: dict[int, list[DraftCell]] = {}
    for cell in sorted(cells, key=lambda cell: cell.row):
        rows.setdefault(cell.row, []).append(cell)
    has_values = any(cell.column and _is_value(cell.text) for cell in cells)
    count = 0
    for number, row in list(rows.items())[:-1][:4]:
        texts = [cell.text for cell in row if cell.column]
        if (
            not texts
            or max(map(len, texts)) > 120
            or any("%" in text and any(map(str.isdigit, text)) for text in texts)
        ):
            break
        if all(cell.bold for cell in row) or (
            has_values and not any(map(_is_value, texts)) and (not count or _has_spanning(rows, number))
        ):
            count = number + 1
        else:
            break
    return count


def _has_spanning(rows: dict[int, list[DraftCell]], number: int) -> bool:
    """Whether the row above is a heading over several columns, which this row then tells apart."""
    above = rows.get(number - 1, [])
    return any(cell.columns > 1 or cell.rows > 1 for cell in above) or len(above) < len(rows[number]) - 1
