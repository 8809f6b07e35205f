"""Pieces of text joined into lines, and lines gathered into rows."""

import re
from itertools import pairwise
from operator import attrgetter

from regsift.document.markers import find_marker
from regsift.document.readers.pdf.page import Line
from regsift.document.readers.pdf.pieces import WIDE_GAP

# Distances are in units of the font size.
_SAME_ROW, _SPACE_WIDTH, _WIDEST_TAB, _RAISED = 0.5, 0.14, 7.0, 0.15
_MARK = re.compile(r"(?:\(?(?:\d{1,2}|[a-z]|[*†‡§#]{1,3})\)?,? ?){1,4}")
_ORDINAL_ENDINGS = {"e", "er", "re", "ere", "th", "st", "nd", "rd", "eme", "es", "ers", "o"}
_STAR_MARK = re.compile(r"(?<=[\w%)])(\*{1,3}|[†‡])(?![\w*(])")
_by_left, _by_baseline = attrgetter("left"), attrgetter("baseline")


def build_rows(pieces: list[Line]) -> list[list[Line]]:
    rows = list[list[Line]]()
    for row in group_rows(pieces):
        if len(row) > 1:
            row = _join_adjacent(row)
        if len(row) > 1:
            row = _join_markers(_join_justified(row, [line for above in rows[-2:] for line in above]))
        rows.append(row)
        for line in row:
            if ("*" in line.text or "†" in line.text) and (star := _STAR_MARK.search(line.text)):
                line.fragments[-1].mark = line.fragments[-1].mark or star[1]
    return rows


def group_rows(lines: list[Line]) -> list[list[Line]]:
    """Lines on about the same baseline. Raised and lowered signs go with the text beside them."""
    rows = list[list[Line]]()
    anchor: Line | None = None
    for line in sorted(lines, key=_by_baseline):
        if anchor is not None and line.baseline - anchor.baseline <= _reach(anchor, line):
            rows[-1].append(line)
            if line.size > anchor.size * 1.2 and len(anchor.text) < 8:
                anchor = line
        else:
            rows.append([line])
            anchor = line
    for row in rows:
        row.sort(key=_by_left)
    return rows


def _reach(anchor: Line, line: Line) -> float:
    if len(anchor.text) < 8 and anchor.size < line.size:
        return _SAME_ROW * min(line.size, 2 * anchor.size)
    return (_SAME_ROW if len(line.text) < 4 else _SAME_ROW / 2) * min(anchor.size, line.size)


def _join_adjacent(row: list[Line]) -> list[Line]:
    joined = [row[0]]
    for piece, following in zip(row[1:], [*row[2:], None], strict=True):
        line = joined[-1]
        gap = piece.left - line.right
        if gap > WIDE_GAP * max(line.size, piece.size):
            joined.append(piece)
        elif piece.text == line.text and piece.left - line.left < 0.2 * line.size:
            continue  # Printed twice, to look bold.
        elif gap < -2 * line.size:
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
            _append(line, piece, spaced=starts_fraction or has_space or gap > _SPACE_WIDTH * line.size)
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
    is_marker = len(line.text) < 12 and _is_lone_marker(line.text)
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


def _is_lone_marker(text: str) -> bool:
    marker = find_marker(f"{text} Word")
    return marker is not None and marker.end >= len(text)


def _join_justified(row: list[Line], above: list[Line]) -> list[Line]:
    """Justified text in a narrow column has wide gaps too, but all alike, or under an unbroken line."""
    gaps = [after.left - before.right for before, after in pairwise(row)]
    joined = [row[0]]
    for index, (before, piece) in enumerate(pairwise(row)):
        gap, line = gaps[index], joined[-1]
        stretched = False
        if gap > 0 and abs(piece.baseline - before.baseline) < 0.1 and abs(piece.size - before.size) < 0.1:
            alike = any(
                abs(other - gap) < 0.06 * piece.size
                for other in gaps[max(0, index - 1) : index] + gaps[index + 1 : index + 2]
            )
            single_words = " " not in before.text or " " not in piece.text
            worded = any(
                len(part.text) > 1 and part.text[-2:].strip(",.;:)").islower() for part in (before, piece)
            )
            has_lower_start = any(part.text[0].islower() for part in row[max(0, index - 1) : index + 3])
            after_stop = before.text.endswith((".", ":", ";")) and gap < 1.8 * piece.size
            stretched = (
                (alike and single_words and has_lower_start and (worded or gap < 2 * piece.size))
                or (
                    (worded or after_stop or gap < 1.5 * piece.size)
                    and any(_bridges(over, line, piece, row) for over in above)
                )
                or (
                    after_stop
                    and gap < 1.1 * piece.size
                    and piece.text[0].isupper()
                    and before.style == piece.style
                )
            )
        if stretched:
            _append(line, piece, spaced=True)
        else:
            joined.append(piece)
    return joined


def _bridges(over: Line, before: Line, after: Line, row: list[Line]) -> bool:
    """Whether the line above belongs to the same justified paragraph as two pieces."""
    if (
        over.left > before.right
        or over.right < after.right - 1
        or after.baseline - over.baseline > 1.7 * after.size
    ):
        return False
    if abs(over.size - after.size) > 0.1 or over.text.count(" ") < 2:
        return False
    return after.left - before.right < 1.3 * after.size or (
        not over.text.endswith((".", ":"))
        and any(abs(piece.right - over.right) < 1.5 for piece in row)
        and not over.bold
    )


def _join_markers(row: list[Line]) -> list[Line]:
    """A bullet, number or tick box belongs to the words on its right, unless it is a table's cell."""
    joined = [row[0]]
    for piece in row[1:]:
        line = joined[-1]
        gap = piece.left - line.right
        opens_item = (
            len(line.text) < 12
            and gap < (_WIDEST_TAB if len(joined) == 1 else _WIDEST_TAB / 2) * piece.size
            and _is_lone_marker(line.text)
            and (
                piece.text[0] in "☐☒"
                or sum(map(str.isalpha, piece.text[:24])) > 1
                or (piece.text[-1] == ")" and _is_lone_marker(piece.text))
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
