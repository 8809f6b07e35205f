"""Tables that only lay out a page, a list, footnotes or a heading, taken apart into their paragraphs."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import groupby, pairwise

from regsift.document.cleaning import clean
from regsift.document.furniture import is_page_number
from regsift.document.markers import is_lone_marker
from regsift.document.outline import reads_as_heading
from regsift.document.readers.flow.figures import is_figure
from regsift.document.readers.flow.headings import form_label
from regsift.document.readers.flow.lines import join_lines
from regsift.document.readers.flow.model import Flow, Grid, GridCell, Paragraph, Run

# Bare capitals are left out: "AA" beside a limit is a rating.
_NOTE_LABEL = re.compile(
    r"[*†‡§#+^]{1,4}|\((?:\d{1,3}|[a-zA-Z]{1,2}|[*†‡]{1,3})\)\.?|\d{1,3}[.)]|\d{1,2}|[a-z]|\[\d{1,2}\]|[-–—]"
)
_PAGE_REFERENCE = re.compile(r"(?:[A-Z]{1,3} ?- ?)?(\d{1,3})(?:(?: ?[-–] ?|, )\d{1,3}){0,4}|[ivx]{1,5}")
# Points of indent for each empty cell before a bullet.
_CELL_INDENT = 18.0
_PROSE, _LONG_PROSE, _COLUMN_OF_PROSE = 120, 250, 900
_FEWEST_ENTRIES = 3


@dataclass(slots=True)
class _Row:
    cells: list[GridCell]
    texts: list[str]

    @property
    def is_labelled(self) -> bool:
        """Whether it is a bullet, number or note's mark with its text."""
        *labels, text = self.texts
        if not 1 <= len(labels) <= 2 or is_figure(text) or _is_label(text):
            return False
        return all(map(_is_label, labels))

    @property
    def is_prose(self) -> bool:
        text = self.texts[0]
        is_sentence = text.endswith(".") and sum(word.islower() for word in text[:_PROSE].split()) > 3
        return self.is_labelled or (len(self.cells) == 1 and (len(text) > _PROSE or is_sentence))


def unfold(flow: Flow) -> Flow:
    """The same flow, in which every grid that is left holds data and has only paragraphs in its cells."""
    unfolded: Flow = []
    for item in flow:
        if isinstance(item, Grid):
            unfolded += _unfold_grid(item)
        else:
            unfolded.append(item)
    return unfolded


def _is_label(text: str) -> bool:
    if len(text) > 14:
        return False
    return is_lone_marker(text) or _NOTE_LABEL.fullmatch(text) is not None or form_label(text) == text


def _unfold_grid(grid: Grid) -> Flow:
    rows = list(_rows(grid))
    if _is_contents(rows):
        return [_as_line(row, is_contents=True) for row in rows]
    if _is_layout(rows):
        return [item for row in rows for item in _unfold_row(row, grid.indent)]
    flow: Flow = []
    for is_data, group in groupby(zip(_data_rows(rows), rows, strict=True), key=lambda pair: pair[0]):
        part = [row for _, row in group]
        if is_data:
            flow.append(Grid([cell for row in part for cell in row.cells], grid.header_rows))
        else:
            flow += [item for row in part for item in _unfold_row(row, grid.indent)]
    return flow


def _rows(grid: Grid) -> Iterator[_Row]:
    for _, cells in groupby(grid.cells, key=lambda cell: cell.row):
        row = _Row([], [])
        for cell in cells:
            if any(isinstance(item, Grid) for item in cell.content):
                cell.content = unfold(cell.content)
            text = clean(" ".join([item.text for item in cell.content if isinstance(item, Paragraph)]))
            if text or any(isinstance(item, Grid) for item in cell.content):
                row.cells.append(cell)
                row.texts.append(text)
        if row.cells:
            yield row


def _is_contents(rows: list[_Row]) -> bool:
    entries = [row for row in rows if len(row.cells) > 1 and _PAGE_REFERENCE.fullmatch(row.texts[-1])]
    if len(entries) < _FEWEST_ENTRIES or 2 * len(entries) < len(rows):
        return False
    if any(len(row.cells) > 4 or any("%" in text for text in row.texts) for row in rows):
        return False
    paragraphs = [
        [item for cell in row.cells for item in cell.content if isinstance(item, Paragraph)]
        for row in entries
    ]
    linked = sum(any(item.linked for item in row) for row in paragraphs)
    items = sum(form_label(row.texts[0]) is not None for row in entries)
    if 2 * max(linked, items) >= len(entries):
        return True
    pages = [int(row.texts[-1]) for row in entries if row.texts[-1].isdecimal()]
    titled = any(row.texts[-1].lower() in ("page", "pages", "page no.") for row in rows[:2])
    return titled and sum(a > b for a, b in pairwise(pages)) <= len(pages) // 5


def _is_layout(rows: list[_Row]) -> bool:
    plain = [row for row in rows if len(row.cells) > 1 and not row.is_labelled]
    if not plain:
        return True
    if any(is_figure(text) and not is_page_number(text) for row in plain for text in row.texts):
        return False
    if len(rows) > 1 or len(rows[0].cells) > 2:
        return False
    # A title beside a logo or a date, or two blocks of text side by side.
    parts = [item for cell in rows[0].cells for item in cell.content]
    return len(parts) > 2 or max(map(len, rows[0].texts)) > _PROSE


def _data_rows(rows: list[_Row]) -> list[bool]:
    """Which rows are data. Text above and notes below a table often share its grid."""
    data = [not _holds_layout(row) for row in rows]
    for order in (range(len(rows)), range(len(rows) - 1, -1, -1)):
        outer = list[int]()
        for index in order:
            if len(rows[index].cells) > 1 and not rows[index].is_labelled and data[index]:
                break
            outer.append(index)
            if rows[index].is_prose or not data[index]:
                for peeled in outer:
                    data[peeled] = False
                outer = []
    return data


def _holds_layout(row: _Row) -> bool:
    """Whether a row holds tables, columns of running text, or a side heading with its text."""
    if any(isinstance(item, Grid) for cell in row.cells for item in cell.content):
        return True
    if len(row.cells) > 2:
        return all(len(text) > _LONG_PROSE for text in row.texts)
    longest = max(map(len, row.texts))
    has_paragraphs = any(
        sum(isinstance(item, Paragraph) and not item.after_break for item in cell.content) > 1
        for cell in row.cells
    )
    if len(row.cells) == 1:
        return longest > _LONG_PROSE
    return longest > _COLUMN_OF_PROSE or (
        has_paragraphs and len(row.texts[1]) > _LONG_PROSE and not is_figure(row.texts[0])
    )


def _unfold_row(row: _Row, indent: float) -> Flow:
    first = row.cells[0]
    if row.is_labelled and isinstance(opening := row.cells[-1].content[0], Paragraph):
        line = _as_line(_Row([*row.cells[:-1], GridCell([opening], 0, 0)], []))
        line.indent += indent + _CELL_INDENT * first.column
        line.is_labelled = True
        return [line, *row.cells[-1].content[1:]]
    flow: Flow = []
    for cell in row.cells:
        flow += cell.content
    if len(row.cells) == 2 and len(row.texts[1]) > _PROSE and reads_as_heading(row.texts[0]):
        side = join_lines(first.content)
        if len(side) == 1 and isinstance(side[0], Paragraph):
            side[0].runs = [Run(text, look._replace(bold=True)) for text, look in side[0].runs]
            return [side[0], *row.cells[1].content]
    return flow


def _as_line(row: _Row, *, is_contents: bool = False) -> Paragraph:
    parts = [item for cell in row.cells for item in cell.content if isinstance(item, Paragraph)]
    runs = [run for part in parts for run in (*part.runs, Run(" "))]
    return Paragraph(runs, indent=parts[0].indent if parts else 0.0, is_contents=is_contents)
