"""Prose that is typed in two columns, put one column after the other."""

from collections import Counter
from itertools import groupby

from regsift.document.readers.text.cells import Line, line_of

_SHORTEST_PROSE, _FEWEST_LINES = 25, 3
# Text that was extracted from a PDF does not line up exactly.
_PLAY = 4


def one_column(lines: list[Line]) -> list[Line]:
    starts = Counter(
        cell.start
        for line in lines
        if "   " in line.raw.lstrip()
        for cell in line.cells[1:]
        if len(cell.text) >= _SHORTEST_PROSE and cell.start - line.indent >= _SHORTEST_PROSE
    )
    if starts.total() < _FEWEST_LINES:
        return lines
    gutter = starts.most_common(1)[0][0] - _PLAY
    ordered = list[Line]()
    for parted, group in groupby(lines, key=lambda line: _cut(line, gutter) is not None):
        stretch = list(group)
        ordered += _unstacked(stretch, gutter) if parted else stretch
    return ordered


def _cut(line: Line, gutter: int) -> int | None:
    """Where the right column starts, or None if the line runs across both."""
    right = next((cell for cell in line.cells if cell.start >= gutter), None)
    if right:
        return right.start if right.start <= gutter + 4 * _PLAY or right is line.cells[0] else None
    return len(line.raw) if len(line.raw) <= gutter + _PLAY else None


def _unstacked(lines: list[Line], gutter: int) -> list[Line]:
    cuts = [_cut(line, gutter) or 0 for line in lines]
    left = [line_of(line.raw[:cut]) for line, cut in zip(lines, cuts, strict=True)]
    right = [
        line_of(" " * max(0, cut - gutter) + line.raw[cut:]) for line, cut in zip(lines, cuts, strict=True)
    ]
    return [*left, Line("", ""), *right] if _is_prose(left) and _is_prose(right) else lines


def _is_prose(column: list[Line]) -> bool:
    """Wrapped sentences fill most lines, and many lines start in the middle of one."""
    texts = [line.text for line in column if line.text]
    filled = sum(len(text) >= _SHORTEST_PROSE for text in texts)
    wrapped = sum(text[0].islower() for text in texts)
    tabular = sum(line.is_tabular for line in column)
    return (
        len(texts) >= _FEWEST_LINES
        and 3 * filled >= 2 * len(texts)
        and 3 * wrapped >= len(texts) > 4 * tabular
    )
