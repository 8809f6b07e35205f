"""Fixed-width tables: where they are, and their rows, columns and headers."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from regsift.document.furniture import is_page_number
from regsift.document.readers.flow.columns import Extent, column_spans, snap
from regsift.document.readers.flow.figures import CURRENCY_SIGNS, is_figure, is_value
from regsift.document.readers.flow.headings import is_title
from regsift.document.readers.flow.model import Grid, GridCell, Paragraph
from regsift.document.readers.text.cells import Cell, Line, runs_of

# Of lines that are blank or have one cell, between two rows of a table that no tag encloses.
_LONGEST_PAUSE, _LONGEST_LABEL = 4, 55
_MOST_HEADER_LINES, _SECOND_COLUMN = 14, 12
# A name such as "eBuy" or "du Marr" only looks like the rest of the line above it.
_SMALL_INITIAL = re.compile(r"(?:[a-z]{1,2}|d[aeu] |van )[A-Z]")


@dataclass(slots=True)
class _Row:
    # The lines of each cell.
    cells: dict[Extent, list[Cell]] = field(default_factory=dict)

    def accepts(self, extents: list[Extent]) -> bool:
        return all(
            new == old or new[1] <= old[0] or old[1] <= new[0] for new in extents for old in self.cells
        )

    def add(self, extents: list[Extent], cells: list[Cell]) -> None:
        for extent, cell in zip(extents, cells, strict=True):
            self.cells.setdefault(extent, []).append(cell)


def table_stretches(lines: list[Line], *, tagged: bool) -> Iterator[tuple[bool, list[Line]]]:
    """All the lines, in stretches, each with whether it is a table."""
    done = 0
    for start, end in _tagged_table(lines) if tagged else _untagged_tables(lines):
        yield False, lines[done:start]
        yield True, lines[start:end]
        done = end
    yield False, lines[done:]


def _tagged_table(lines: list[Line]) -> Iterator[tuple[int, int]]:
    """Titles and notes often stand inside the tags, and some tagged tables are only prose."""
    rows = [index for index, line in enumerate(lines) if line.is_tabular]
    if rows:
        start, end = rows[0], rows[-1] + 1
        body = next((index for index, line in enumerate(lines) if line.starts_body), start)
        start = min(start, body)
        while start and lines[start - 1].text:
            start -= 1
        while end < len(lines) and lines[end].text and not lines[end].is_rule:
            end += 1
        yield start, end


def _untagged_tables(lines: list[Line]) -> Iterator[tuple[int, int]]:
    start = end = count = last_row = done = 0
    for index, line in enumerate([*lines, Line("x" * 100, "x" * 100)]):
        if line.is_tabular or (count and _lines_up(line, lines[last_row])):
            last_row = index
            start, end, count = start if count else index, index + 1, count + 1
        elif count and index == end and (line.is_rule or _wraps_a_cell(line, lines[start])):
            end += 1
        elif count and (
            index - end >= _LONGEST_PAUSE or (len(line.text) > _LONGEST_LABEL and not line.is_rule)
        ):
            if count > 1:
                end = _with_longer_column(lines, start, end)
                yield _with_headings(lines, start, done), end
                done = end
            count = 0


def _with_headings(lines: list[Line], start: int, floor: int) -> int:
    """A heading over several columns is one cell, far to the right, just above the first row."""
    while start > floor and lines[start - 1].text and lines[start - 1].indent >= _SECOND_COLUMN:
        start -= 1
    return start


def _with_longer_column(lines: list[Line], start: int, end: int) -> int:
    """Of lists side by side, one may go on alone. Prose that follows takes the lines just above it."""
    rows = [line for line in lines[start:end] if line.is_tabular]
    has_figures = any(is_figure(cell.text) for row in rows for cell in row.cells)
    if has_figures or not all(is_title(cell.text) for cell in rows[0].cells):
        return end
    gutter = min(row.cells[-1].start for row in rows)
    pauses = [end]
    for index in range(end, len(lines)):
        line = lines[index]
        if is_page_number(line.text):
            return pauses[-1]
        if line.text and not _is_listed(line, gutter):
            return pauses[max(0, len(pauses) - 2)]
        if not line.text and not lines[index - 1].text:
            return pauses[-1]
        if not line.text:
            pauses.append(index)
    return len(lines)


def _is_listed(line: Line, gutter: int) -> bool:
    """Whether a line keeps to one column, and is no sentence."""
    crosses = line.indent < gutter - 1 <= len(line.raw)
    return not (line.is_rule or line.is_tabular or crosses or line.text.endswith(":")) and is_title(line.text)


def _lines_up(line: Line, row: Line) -> bool:
    return len(line.cells) > 1 and [cell.start for cell in line.cells] == [cell.start for cell in row.cells]


def _wraps_a_cell(line: Line, first: Line) -> bool:
    if not line.text:
        return False
    return line.indent >= first.indent + _SECOND_COLUMN or (
        line.text[0].islower() and len(line.text) < _LONGEST_LABEL
    )


def grid_of(lines: list[Line]) -> Grid:
    if tabbed := _tabbed_grid(lines):
        return tabbed
    split = _header_length(lines)
    head, body = lines[:split], lines[split:]
    measured = [line for line in body if line.is_tabular] or [line for line in lines if line.is_tabular]
    spans = column_spans([[cell[:2] for cell in line.cells] for line in measured])
    header = _header_rows(head, spans)
    rows = header + _body_rows(body, spans)
    grid = Grid(header_rows=len(header) or None)
    for number, row in enumerate(rows):
        for (start, end), cells in sorted(row.cells.items()):
            content = Paragraph(runs_of("\n".join([cell.text for cell in cells])), indent=cells[0].start)
            grid.cells.append(GridCell([content], number, start, 1, end - start))
    return grid


def _tabbed_grid(lines: list[Line]) -> Grid | None:
    """A table pasted from a word processor has one tab between cells, whatever their width."""
    rows = [line for line in lines if line.text and not line.is_rule]
    if len({len(line.tabbed) for line in rows if line.is_tabular}) != 1 or not any(
        line.tabbed for line in rows
    ):
        return None
    return Grid(
        [
            GridCell([Paragraph(runs_of(text))], number, column)
            for number, line in enumerate(rows)
            for column, text in enumerate(line.tabbed or (line.text,))
            if text.strip()
        ]
    )


def _header_length(lines: list[Line]) -> int:
    """The lines above the <S> tag, or else those above the first rule that no further headings follow."""
    length, worded = 0, False
    for index, line in enumerate(lines[: 2 * _MOST_HEADER_LINES]):
        if _has_figures([line]) or line.has_leader:
            break
        if line.starts_body and worded:
            return index
        if line.is_rule and worded and not length and not _spans_headings(lines, index):
            length = index
        worded = worded or (bool(line.text) and not line.is_rule)
    return length


def _spans_headings(lines: list[Line], rule: int) -> bool:
    below = lines[rule + 1 : rule + 2]
    return any(len(line.cells) > len(lines[rule - 1].cells) for line in below) and not _has_figures(below)


def _has_figures(lines: list[Line]) -> bool:
    cells = [cell.text for line in lines if not line.is_rule for cell in line.cells[1:]]
    return any(is_value(text) and not text.startswith("-") for text in cells)


def _header_rows(lines: list[Line], spans: list[Extent]) -> list[_Row]:
    rows = list[_Row]()
    for index, line in enumerate(lines):
        if line.text and not line.is_rule:
            below = lines[index + 1] if index + 1 < len(lines) else None
            cells = _cut_at_columns(line.cells, spans) if len(line.cells) > 2 else line.cells
            extents = snap(_underlined(cells, below.cells if below and below.is_rule else []), spans)
            if not rows or not rows[-1].accepts(extents):
                rows.append(_Row())
            rows[-1].add(extents, cells)
    return rows


def _underlined(cells: list[Cell], rules: list[Cell]) -> list[Extent]:
    """A header is as wide as the rule that is drawn under it alone."""
    extents = [(cell.start, cell.end) for cell in cells]
    for rule in rules:
        over = [index for index, cell in enumerate(cells) if cell.start < rule.end and rule.start < cell.end]
        if len(over) == 1:
            start, end = extents[over[0]]
            extents[over[0]] = min(start, rule.start), max(end, rule.end)
    return extents


def _body_rows(lines: list[Line], spans: list[Extent]) -> list[_Row]:
    """In a table of figures each line is a row. In one of prose, cells wrap over many lines."""
    values = [cell.text for line in lines if not line.is_rule for cell in line.cells[1:]]
    of_figures = 3 * sum(map(is_figure, values)) >= len(values)
    pauses = sum(not line.text or line.is_rule for line in lines[1:-1])
    rows, is_open = list[_Row](), False
    for line in lines:
        if not line.text or line.is_rule:
            is_open = False
            continue
        cells = _cut_at_columns(line.cells, spans) if line.is_tabular or not of_figures else line.cells
        cells = _joined_within_columns(cells, spans)
        extents = snap([cell[:2] for cell in cells], spans)
        if not (
            cells
            and is_open
            and rows[-1].accepts(extents)
            and _wraps(rows[-1], extents, cells, of_figures, pauses > 1)
        ):
            rows.append(_Row())
        rows[-1].add(extents, cells)
        is_open = True
    return rows


def _wraps(row: _Row, extents: list[Extent], cells: list[Cell], of_figures: bool, has_pauses: bool) -> bool:
    """Whether a line goes on with the cells of the row above."""
    if not row.cells:
        return True
    if any(
        is_figure(cell.text) and is_figure(row.cells[extent][0].text)
        for extent, cell in zip(extents, cells, strict=True)
        if extent in row.cells
    ):
        return False
    if _goes_on(cells[0].text) and extents[0] in row.cells:
        return True
    if of_figures:
        return False
    starts_left = extents[0][0] <= min(row.cells)[0]
    if has_pauses:
        return len(row.cells) > 1 or not starts_left or len(cells) == 1
    return not starts_left or (len(row.cells) > len(cells) and len(row.cells) > 1)


def _goes_on(text: str) -> bool:
    return text[0].islower() and not _SMALL_INITIAL.match(text)


def _joined_within_columns(cells: list[Cell], spans: list[Extent]) -> list[Cell]:
    """Two spaces in a name do not make two cells of it."""
    joined = cells[:1]
    for cell in cells[1:]:
        before = joined[-1]
        shared = any(start < before.end and cell.start < end for start, end in spans)
        if shared and cell.start - before.end <= 3 and not is_figure(before.text):
            joined[-1] = Cell(before.start, cell.end, f"{before.text} {cell.text}")
        else:
            joined.append(cell)
    return joined


def _cut_at_columns(cells: list[Cell], spans: list[Extent]) -> list[Cell]:
    """A cell that fills its column leaves only one space before the next."""
    starts, cut = {start for start, _ in spans[1:]}, list[Cell]()
    for cell in cells:
        places = {start - cell.start for start in starts if cell.start < start < cell.end}
        # A line with one cell is a title, unless its words start just where several columns do.
        if len(cells) == 1 and (len(places) < 2 or any(cell.text[place - 1] != " " for place in places)):
            places = set()
        label, _, last = cell.text.rpartition(" ")
        reaches_last_column = len(spans) > 1 and cell.start < spans[-1][0] < cell.end
        if reaches_last_column and is_value(last) and label[-1:].isalpha():
            places.add(len(label) + 1)
        done = 0
        for place in sorted(place for place in places if cell.text[place - 1 : place] == " "):
            if cell.text[done : place - 1] not in CURRENCY_SIGNS:
                cut.append(Cell(cell.start + done, cell.start + place - 1, cell.text[done : place - 1]))
                done = place
        cut.append(Cell(cell.start + done, cell.end, cell.text[done:]))
    return cut
