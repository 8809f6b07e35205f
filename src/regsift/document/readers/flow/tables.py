"""A grid of data as a table: signs rejoined to their figures, spacer rows and columns gone, headers found."""

import re
from bisect import bisect_left
from dataclasses import replace
from itertools import groupby

from regsift.document.breaks import ends_sentence
from regsift.document.draft import DraftCell, DraftTable, Fragment
from regsift.document.markers import find_marker
from regsift.document.readers.flow.columns import fewest_columns
from regsift.document.readers.flow.figures import CURRENCY_SIGNS, is_figure
from regsift.document.readers.flow.headers import Rows, count_header_rows
from regsift.document.readers.flow.items import marker_of
from regsift.document.readers.flow.model import Grid, GridCell, Paragraph
from regsift.document.readers.flow.passages import Passage, passage_of

_CLOSING = re.compile(r"[)\]%] ?[)%]?(?: ?\([a-z\d]{1,2}\)){0,4}")
_SIGN_MARKS = re.compile(r"[*†‡^#]{1,4}(?:, ?[*†‡^#]{1,4}){0,3}")
_RULE = re.compile(r"[-=_ ]{4,400}")
_LOOSE_SIGN = re.compile(r"(?<=[$£¥(]) | (?=\))")
_SHORTEST_WRAPPED_LINE = 45
_LEADING_SIGNS = re.compile(r"[*†‡^]{1,4}(?:,[*†‡^]{1,4}){0,3}(?= \w)")


def table_of(grid: Grid) -> DraftTable:
    rows = [
        cells
        for _, group in groupby(grid.cells, key=lambda cell: cell.row)
        if (cells := _rejoined([_draft_cell(cell) for cell in group]))
    ]
    rows = _unwrapped(rows)
    numbers = [row[0].row for row in rows]
    columns = fewest_columns((cell.column, cell.column + cell.columns) for row in rows for cell in row)
    for number, row in enumerate(rows):
        for cell in row:
            start, end = columns[cell.column, cell.column + cell.columns]
            cell.rows = bisect_left(numbers, cell.row + cell.rows) - number
            cell.row, cell.column, cell.columns = number, start, end - start
    declared = None if grid.header_rows is None else bisect_left(numbers, grid.header_rows)
    header_rows = count_header_rows(rows) if declared is None or declared == len(rows) else declared
    return DraftTable([cell for row in rows for cell in row], header_rows)


def extend_table(table: DraftTable, rest: DraftTable, *, after_break: bool) -> bool:
    """Adds rows that go on over a page break, or that were each given a table of their own."""
    recent, width = table.cells[-200:], _width(rest.cells)
    if rest.header_rows or width != _width(recent) or not (after_break or width > 2):
        return False
    offset = recent[-1].row + 1
    table.cells += [replace(cell, row=cell.row + offset) for cell in rest.cells]
    return True


def _width(cells: list[DraftCell]) -> int:
    return max(cell.column + cell.columns for cell in cells)


def _draft_cell(cell: GridCell) -> DraftCell:
    passages = [passage_of(item) for item in cell.content if isinstance(item, Paragraph)]
    fragments = list[Fragment]()
    for above, passage in zip([None, *passages], passages, strict=False):
        if fragments:
            fragments[-1].text = fragments[-1].text.rstrip() + "\n"
        if len(passages) > 1 and _opens_item(passage, above):
            fragments.append(Fragment("• "))
        fragments += passage.fragments
    fragments += [Fragment("", mark=passage.note_mark) for passage in passages if passage.note_mark]
    if fragments and (signs := _LEADING_SIGNS.match(fragments[0].text.lstrip())):
        fragments[0].text = fragments[0].text.lstrip()[signs.end() :]
        fragments.append(Fragment("", mark=signs[0]))
    worded = [passage for passage in passages if passage.text]
    bold = bool(worded) and worded[0].look.bold
    indent = round(worded[0].paragraph.indent, 1) if worded else 0.0
    return DraftCell(fragments, cell.row, cell.column, cell.rows, cell.columns, bold, indent)


def _opens_item(passage: Passage, above: Passage | None) -> bool:
    """A cell is one run of text, in which only "•" parts the items of a list."""
    marker = marker_of(passage)
    if marker is None or marker.ticked is not None or passage.text.startswith("•"):
        return False
    return not marker.end or (above is not None and bool(above.text.endswith(":") or marker_of(above)))


def _rejoined(cells: list[DraftCell]) -> list[DraftCell]:
    """Filings give "$", "(250" and ")" a cell each, so that the digits line up."""
    row, marks = list[DraftCell](), list[Fragment]()
    for cell in cells:
        text = cell.text
        before = row[-1].text if row else ""
        if not text or (_SIGN_MARKS.fullmatch(text) and not (row and text == "#")):
            found = [
                Fragment("", mark=mark) for part in cell.fragments if (mark := part.mark or part.text.strip())
            ]
            (row[-1].fragments if row else marks).extend(found)
        elif (before in CURRENCY_SIGNS or before in ("(", "$(", "($")) and is_figure(text):
            _merge(row[-1], cell)
            row[-1].bold = cell.bold
        elif (before[-1:].isdigit() or is_figure(before)) and _CLOSING.fullmatch(text):
            _merge(row[-1], cell)
        elif not _RULE.fullmatch(text):
            row.append(cell)
    for cell in row:
        if " " in (text := cell.text) and is_figure(text := " ".join(text.split())):
            _set_text(cell, text)
    if row:
        row[0].fragments += marks
    return row


def _unwrapped(rows: Rows) -> Rows:
    """Some tables give each printed line of a cell its own row."""
    joined: Rows = []
    last_line = ""
    for row in rows:
        first, text = row[0], row[0].text
        above = joined[-1] if joined else []
        wrapped = next((cell for cell in above if cell.column == first.column), None)
        fits = wrapped and (len(row) == 1 or wrapped is above[-1]) and wrapped.rows == first.rows == 1
        if wrapped and fits and _wraps(last_line if len(wrapped.fragments) > 9 else wrapped.text, text):
            wrapped.fragments += [Fragment("\n"), *first.fragments]
            wrapped.columns = min(wrapped.columns, first.columns)
            above += [replace(cell, row=wrapped.row) for cell in row[1:]]
        else:
            joined.append(row)
        last_line = text
    return joined


def _wraps(line: str, following: str) -> bool:
    if len(line) < _SHORTEST_WRAPPED_LINE or ends_sentence(line) or line.endswith("%"):
        return False
    return following[0].islower() and not following[1:2].isupper() and not find_marker(following)


def _merge(cell: DraftCell, following: DraftCell) -> None:
    text = cell.text + following.text
    cell.fragments += following.fragments
    cell.columns = following.column + following.columns - cell.column
    _set_text(cell, text)


def _set_text(cell: DraftCell, text: str) -> None:
    marks = ",".join([fragment.mark for fragment in cell.fragments if fragment.mark])
    cell.fragments = [Fragment(_LOOSE_SIGN.sub("", text), mark=marks)]
