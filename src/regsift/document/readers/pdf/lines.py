"""Pieces of text joined into lines, and lines gathered into rows."""

import re
from itertools import pairwise, zip_longest
from operator import attrgetter

from regsift.document.breaks import is_unfinished
from regsift.document.markers import is_lone_marker
from regsift.document.readers.pdf.page import Line, Rows
from regsift.document.readers.pdf.pieces import WIDE_GAP

# Distances are in units of the font size.
_SAME_ROW, _SPACE_WIDTH, _WIDEST_TAB, _RAISED = 0.5, 0.14, 7.0, 0.15
_SAME_LEVEL = 0.2  # in points
_MARK = re.compile(r"(?:\(?(?:\d{1,2}|[a-z]|[*†‡§#]{1,3})\)?,? ?){1,4}")
_ORDINAL_ENDINGS = {"e", "er", "re", "ere", "th", "st", "nd", "rd", "eme", "es", "ers", "o"}
_STAR_MARK = re.compile(r"(?<=[\w%)])(\*{1,3}|[†‡])(?![\w*(])")
_by_left, _by_baseline = attrgetter("left"), attrgetter("baseline")


def build_rows(pieces: list[Line]) -> Rows:
    """Pieces are joined first in the order in which they were drawn, and then by place alone."""
    rows = [
        _join_markers(_join_adjacent(row)) if len(row) > 1 else row
        for row in group_rows(_join_adjacent(pieces))
    ]
    for index, row in enumerate(rows):
        if len(row) > 1:
            rows[index] = row = _join_stretched(
                row, rows[max(0, index - 2) : index], rows[index + 1 : index + 3]
            )
        for line in row:
            if ("*" in line.text or "†" in line.text) and (star := _STAR_MARK.search(line.text)):
                line.fragments[-1].mark = line.fragments[-1].mark or star[1]
    return rows


def group_rows(lines: list[Line]) -> Rows:
    """Lines on about the same baseline. Short signs, such as bullets, may be a little off it."""
    levels, level = Rows(), -1e9
    for line in sorted(lines, key=_by_baseline):
        if line.baseline - level > _SAME_LEVEL:
            levels.append([])
        levels[-1].append(line)
        level = line.baseline
    rows = levels[:1]
    for below in levels[1:]:
        above = rows[-1]
        step = (below[0].baseline - above[0].baseline) / max(above[0].size, below[0].size)
        if step <= _SAME_ROW / 2 or (step <= _SAME_ROW and (_are_signs(above) or _are_signs(below))):
            above += below
        else:
            rows.append(below)
    for row in rows:
        row.sort(key=_by_left)
    return rows


def _are_signs(lines: list[Line]) -> bool:
    return all(len(line.text) < 4 for line in lines)


def _join_adjacent(row: list[Line]) -> list[Line]:
    joined = row[:1]
    for piece, following in zip_longest(row[1:], row[2:]):
        line = joined[-1]
        gap, size = piece.left - line.right, max(line.size, piece.size)
        if gap > WIDE_GAP * size or abs(piece.baseline - line.baseline) > _SAME_ROW * min(
            size, 2 * min(line.size, piece.size)
        ):
            joined.append(piece)
        elif piece.text == line.text and abs(piece.left - line.left) < 0.2 * line.size:
            continue  # Printed twice, to look bold.
        elif gap < -2 * line.size or piece.left < line.left:
            joined.append(piece)
        elif _is_raised(piece, line) and _is_mark(piece.text, line.text, following):
            line.fragments[-1].mark += piece.text
            line.right = piece.right
        elif _is_raised(line, piece) and _MARK.fullmatch(line.text) and not piece.text.startswith(("/", "⁄")):
            piece.note_mark, piece.left = line.text, line.left
            joined[-1] = piece
        else:
            starts_fraction = _is_raised(piece, line) and piece.text[0].isdigit() and line.text[-1].isdigit()
            has_space = piece.fragments[0].text[0] == " " and gap > 0
            _append(
                line,
                piece,
                spaced=starts_fraction or has_space or gap > _SPACE_WIDTH * min(line.size, piece.size),
            )
    return joined


def _is_raised(piece: Line, beside: Line) -> bool:
    return piece.size < 0.9 * beside.size and beside.baseline - piece.baseline > _RAISED * beside.size


def _is_mark(text: str, before: str, following: Line | None) -> bool:
    """Not the top of a fraction, and not the ending of "1er" or "2nd"."""
    if "/" in text or (following is not None and following.text.startswith(("/", "⁄"))):
        return False
    return (
        _MARK.fullmatch(text) is not None
        and not (text in _ORDINAL_ENDINGS and before[-1].isdigit())
        and not (text.isalpha() and len(text) > 1)
    )


def _append(line: Line, piece: Line, *, spaced: bool) -> None:
    space = " " if spaced else ""
    is_marker = len(line.text) < 12 and is_lone_marker(line.text)
    if is_marker:
        line.hanging = piece.left
    if piece.bold_length and (is_marker or line.bold_length >= len(line.text) - 1):
        line.bold_length = len(line.text) + len(space) + piece.bold_length
    elif is_marker:
        line.bold_length = 0
    if len(piece.text) > len(line.text) or is_marker:
        line.baseline, line.size, line.style = piece.baseline, piece.size, piece.style
    piece.fragments[0].text = space + piece.fragments[0].text.lstrip()
    line.fragments += piece.fragments
    line.text += space + piece.text
    line.right = max(line.right, piece.right)


def _join_stretched(row: list[Line], above: Rows, below: Rows) -> list[Line]:
    """Closes the wide gaps of justified text, and the one after a run-in heading."""
    gaps = [after.left - before.right for before, after in pairwise(row)]
    joined = [row[0]]
    for index, piece in enumerate(row[1:]):
        before, gap = row[index], gaps[index]
        is_level = (
            gap > 0 and abs(piece.baseline - before.baseline) < 0.1 and abs(piece.size - before.size) < 0.6
        )
        if is_level and (
            _is_evenly_spaced(row, gaps, index) or _is_within_paragraph(joined[-1], piece, above, below)
        ):
            _append(joined[-1], piece, spaced=True)
        else:
            joined.append(piece)
    return joined


def _is_evenly_spaced(row: list[Line], gaps: list[float], index: int) -> bool:
    """In a justified line the gaps between single words are all alike."""
    before, after, gap = row[index], row[index + 1], gaps[index]
    if before.text.endswith((".", ":")) and gap < 1.1 * after.size and after.text[0].isalpha():
        return before.style == after.style or " " in after.text[25:]
    neighbours = gaps[max(0, index - 1) : index] + gaps[index + 1 : index + 2]
    return (
        any(abs(other - gap) < 0.06 * after.size for other in neighbours)
        and (" " not in before.text or " " not in after.text)
        and any(
            piece.text[0].islower() and len(piece.text) > 1 for piece in row[max(0, index - 1) : index + 3]
        )
    )


def _is_within_paragraph(before: Line, after: Line, above: Rows, below: Rows) -> bool:
    """Whether a line of prose next to two pieces runs across their gap, and no line keeps the gap open."""
    middle, gap = (before.right + after.left) / 2, (after.left - before.right) / after.size
    if len(before.text) + len(after.text) < 12:
        return False
    bridged = False
    for rows in (above, below):
        near = [
            line
            for row in rows
            for line in row
            if 0.5 < abs(line.baseline - after.baseline) / after.size < 1.7
        ]
        bridge = next((line for line in near if line.left < before.right and after.left < line.right), None)
        if bridge is None:
            if any(middle < line.left < after.right for line in near) and any(
                before.left < line.right < middle for line in near
            ):
                return False
        elif abs(bridge.size - after.size) < 0.6 and bridge.text.count(" ") >= 2:
            runs_on = (
                bridge.text[0].islower()
                if rows is below
                else before.text[0].islower() or is_unfinished(bridge.text)
            )
            bridged = (
                bridged or gap < 1.5 or (runs_on and (gap < 3.5 or abs(bridge.right - after.right) < 1.5))
            )
    return bridged


def _join_markers(row: list[Line]) -> list[Line]:
    """A bullet, number or tick box belongs to the words on its right, unless it is a table's cell."""
    joined = [row[0]]
    for piece in row[1:]:
        line = joined[-1]
        gap = piece.left - line.right
        opens_item = (
            len(line.text) < 12
            and gap < (_WIDEST_TAB if len(joined) == 1 else _WIDEST_TAB / 2) * piece.size
            and is_lone_marker(line.text)
            and (
                piece.text[0] in "☐☒"
                or sum(map(str.isalpha, piece.text[:24])) > 1
                or (piece.text[-1] == ")" and is_lone_marker(piece.text))
            )
        )
        if opens_item or (
            len(line.text) < 4
            and gap < 2 * piece.size
            and piece.text[0].isalpha()
            and len(joined) == 1
            and line.text.isdigit()
            and len(row) == 2
        ):
            _append(line, piece, spaced=True)
        else:
            joined.append(piece)
    return joined
