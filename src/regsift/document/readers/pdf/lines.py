"""Pieces of text joined into lines, and lines gathered into rows."""

import re
from bisect import bisect_left
from collections import Counter
from itertools import pairwise, zip_longest
from operator import attrgetter

from regsift.document.breaks import ends_item, ends_sentence, is_unfinished
from regsift.document.markers import is_lone_marker
from regsift.document.readers.pdf.page import Line, Rows
from regsift.document.readers.pdf.pieces import WIDE_GAP

# Distances are in units of the font size.
_SAME_ROW, _SPACE_WIDTH, _WIDEST_TAB, _RAISED = 0.5, 0.14, 7.0, 0.15
_NARROWEST_TAB, _DOUBLE_SPACE, _WIDEST_STRETCH = 0.5, 1.1, 10.0
_SAME_LEVEL, _FLUSH = 0.2, 1.0  # in points
_SHORTEST_NOTE = 20
_MARK = re.compile(r"(?:\(?(?:\d{1,2}|[a-z]|[*†‡§#]{1,3})\)?,? ?){1,4}")
_ORDINAL_ENDINGS = {"e", "er", "re", "ere", "th", "st", "nd", "rd", "eme", "es", "ers", "o"}
_STAR_MARK = re.compile(r"(?<=[\w%)])(\*{1,3}|[†‡])(?![\w*(])")
_by_left, _by_baseline = attrgetter("left"), attrgetter("baseline")


def build_rows(pieces: list[Line]) -> Rows:
    """Pieces are joined first in the order in which they were drawn, and then by place alone."""
    rows = [_join_adjacent(row) if len(row) > 1 else row for row in group_rows(_join_adjacent(pieces))]
    loose = [row for row in rows if len(row) > 1 and _has_loose_words(row)]
    measures = _measures(rows) if loose else []
    for row in loose:
        _join_justified(row, measures)
    for index, row in enumerate(rows):
        if len(row) > 1:
            rows[index] = _join_markers(row, rows[max(0, index - 2) : index])
    for index, row in enumerate(rows):
        if len(row) > 1:
            above = rows[max(0, index - 2) : index]
            joined = _join_stretched(row, above, rows[index + 1 : index + 3])
            # "10%" may be a table's cell, but "10% of its assets" is an item.
            rows[index] = joined if len(joined) == len(row) else _join_markers(joined, above)
        for line in rows[index]:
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
        elif _opens_note(line, piece):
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


def _opens_note(mark: Line, text: Line) -> bool:
    return (
        _is_raised(mark, text) and bool(_MARK.fullmatch(mark.text)) and not text.text.startswith(("/", "⁄"))
    )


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
    # An amount that is only in another font than its unit is not set off by a tab.
    if is_marker and (not line.text[-1].isdigit() or piece.left - line.right > _NARROWEST_TAB * piece.size):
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


def _has_loose_words(row: list[Line]) -> bool:
    """Whether a word stands alone beside another piece of one word. A row of figures has none."""
    return any(
        " " not in before.text
        and " " not in after.text
        and (before.text[0].isalpha() or after.text[0].isalpha())
        for before, after in pairwise(row)
    )


def _measures(rows: Rows) -> list[tuple[float, float]]:
    """The left and right edges that several lines of justified text share."""
    extents = Counter(
        (round(line.left), round(line.right)) for row in rows for line in row if line.text.count(" ") > 1
    )
    return [extent for extent, count in extents.items() if count > 1]


def _join_justified(row: list[Line], measures: list[tuple[float, float]]) -> None:
    """Joins single words that are spread from edge to edge of a narrow column."""
    for left, right in measures:
        start = bisect_left(row, left - _FLUSH, key=_by_left)
        words = row[start : bisect_left(row, right, key=_by_left)]
        if len(words) < 2 or words[0].left > left + _FLUSH or abs(words[-1].right - right) > _FLUSH:
            continue
        gaps = [after.left - before.right for before, after in pairwise(words)]
        is_even = max(gaps) < min(min(gaps) + _FLUSH, _WIDEST_STRETCH * words[0].size)
        if is_even and not any(" " in word.text for word in words):
            for word in words[1:]:
                _append(words[0], word, spaced=True)
            row[start : start + len(words)] = words[:1]


def _join_stretched(row: list[Line], above: Rows, below: Rows) -> list[Line]:
    """Closes the wide gaps of justified text, and the one after a run-in heading."""
    gaps = [after.left - before.right for before, after in pairwise(row)]
    joined = [row[0]]
    for index, piece in enumerate(row[1:]):
        before, gap = row[index], gaps[index]
        is_level = abs(piece.baseline - before.baseline) < _SAME_LEVEL and abs(piece.size - before.size) < 0.6
        is_stretched = (gap > 0 and is_level) and (
            _is_evenly_spaced(row, gaps, index)
            or _is_double_space(joined[-1], piece)
            or _is_within_paragraph(joined[-1], piece, above, below)
        )
        if is_stretched and not _starts_a_column(piece, above + below):
            _append(joined[-1], piece, spaced=True)
        else:
            joined.append(piece)
    return joined


def _starts_a_column(piece: Line, nearby: Rows) -> bool:
    """Whether a line above or below starts at the same place, as in a table's narrowly parted cells."""
    return any(
        abs(line.left - piece.left) < _SAME_LEVEL
        and abs(line.baseline - piece.baseline) < 3 * piece.size
        and " " in line.text
        for row in nearby
        for line in row
    )


def _is_double_space(before: Line, after: Line) -> bool:
    """Typists put one after a full stop, and by mistake within a sentence."""
    if after.left - before.right >= _DOUBLE_SPACE * after.size or not after.text[0].isalpha():
        return False
    if before.text.endswith((".", ":")):
        return before.style == after.style or " " in after.text[25:]
    return after.text[0].islower() and len(before.text) > 40 > len(after.text) and before.style == after.style


def _is_evenly_spaced(row: list[Line], gaps: list[float], index: int) -> bool:
    """In a justified line the gaps between single words are all alike."""
    before, after, gap = row[index], row[index + 1], gaps[index]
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


def _is_mid_sentence(line: Line, above: Rows) -> bool:
    """Whether a line goes on from the full one above it. Numbers typed in a cell of their own drift there."""
    return any(
        abs(other.words_left - line.left) < _FLUSH
        and line.baseline - other.baseline < 2 * line.size
        and len(other.text) > 50
        and other.right > line.right - 8 * line.size
        and not (ends_sentence(other.text) or ends_item(other.text))
        and (line.text[0].islower() or is_unfinished(other.text))
        for row in above
        for other in row
    )


def _join_markers(row: list[Line], above: Rows) -> list[Line]:
    """A bullet, number or tick box belongs to the words on its right, unless it is a table's cell."""
    joined = [row[0]]
    for piece in row[1:]:
        line = joined[-1]
        gap = piece.left - line.right
        opens_item = (
            len(line.text) < 12
            and gap < (_WIDEST_TAB if len(joined) == 1 else _WIDEST_TAB / 2) * piece.size
            and is_lone_marker(line.text)
            and not (line.text[0].isdigit() and _is_mid_sentence(piece, above))
            and (
                piece.text[0] in "☐☒"
                or sum(map(str.isalpha, piece.text[:24])) > 1
                or (piece.text[-1] == ")" and is_lone_marker(piece.text))
            )
        )
        is_prose = len(piece.text) > _SHORTEST_NOTE and not piece.bold
        if gap < _WIDEST_TAB * piece.size and is_prose and _opens_note(line, piece):
            piece.note_mark, piece.hanging, piece.left = line.text, piece.left, line.left
            joined[-1] = piece
        elif opens_item or (len(row) == 2 and _is_bare_number(line, piece)):
            _append(line, piece, spaced=True)
        else:
            joined.append(piece)
    return joined


def _is_bare_number(number: Line, words: Line) -> bool:
    """A number with no stop or bracket belongs to words that are close, or that make a heading with it."""
    widest_gap = _WIDEST_TAB if words.bold else 2
    return (
        len(number.text) < 4
        and number.text.isdigit()
        and words.text[0].isalpha()
        and words.left - number.right < widest_gap * words.size
    )
