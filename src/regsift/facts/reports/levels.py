"""Tables of fair values by level."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from regsift.document import Document
from regsift.facts.patterns import load_patterns
from regsift.facts.reports.model import TOLERANCE, FairValueLevels
from regsift.facts.reports.printed.figures import Figure, cells_of
from regsift.facts.reports.printed.model import Line, Piece, cite_lines

_PATTERNS = load_patterns("reports", "levels")
_LONGEST_TABLE, _LONGEST_GAP = 150, 8
_LONGEST_CELL = 120

_Levels = tuple[float, float, float]


@dataclass(frozen=True, slots=True)
class Reading:
    """One way to take a table's totals: a line of totals, or the sum of its lines so far."""

    levels: _Levels
    lines: Sequence[Line]
    at: int


def find_readings(lines: Sequence[Line]) -> list[Reading]:
    found: list[Reading] = []
    for number, line in enumerate(lines):
        titles = [
            (int(m[1]), piece)
            for piece in line.pieces
            if len(piece.text) < _LONGEST_CELL
            for m in _PATTERNS["level"].finditer(piece.text)
        ]
        if not titles or titles[0][0] != 1:
            continue
        if any(isinstance(cell, Figure) for cell in cells_of(line)):
            found += _by_rows(lines, number)
        elif len(titles) > 1 or len(line.pieces) > 1:
            found += _by_columns(lines, number, titles)
    return found


def _by_rows(lines: Sequence[Line], start: int) -> Iterator[Reading]:
    levels, level = [0.0, 0.0, 0.0], None
    for number in range(start, min(len(lines), start + _LONGEST_GAP)):
        named = _PATTERNS["level"].search(lines[number].text[:_LONGEST_CELL])
        level = int(named[1]) if named else level
        figures = [cell for cell in cells_of(lines[number]) if isinstance(cell, Figure)]
        if level and figures:
            levels[level - 1], level = figures[0].number, None
            yield Reading((levels[0], levels[1], levels[2]), lines[start : number + 1], start)


def _by_columns(lines: Sequence[Line], start: int, titles: Sequence[tuple[int, Piece]]) -> Iterator[Reading]:
    sums, gap = (0.0, 0.0, 0.0), 0
    for number in range(start + 1, min(len(lines), start + _LONGEST_TABLE)):
        line = lines[number]
        cells = cells_of(line)
        figures = [cell for cell in cells if isinstance(cell, Figure)]
        gap = 0 if figures else gap + 1
        if gap > _LONGEST_GAP or _PATTERNS["level"].match(line.text):
            return
        if levels := _levels(figures, titles, line.frame == lines[start].frame):
            label = " ".join(cell.text for cell in cells if isinstance(cell, Piece))
            if not label or _PATTERNS["total"].match(label):
                yield Reading(levels, [line], start)
            else:
                sums = (sums[0] + levels[0], sums[1] + levels[1], sums[2] + levels[2])
                yield Reading(sums, lines[start : number + 1], start)


def _levels(
    figures: Sequence[Figure], titles: Sequence[tuple[int, Piece]], same_frame: bool
) -> _Levels | None:
    numbers = [figure.number for figure in figures]
    if len(numbers) == len(titles) + 1:
        # The total stands last, or else first.
        last_is_total = abs(sum(numbers[:-1]) - numbers[-1]) <= abs(sum(numbers[1:]) - numbers[0])
        first_is_total = same_frame and figures[0].piece.right <= titles[0][1].left
        numbers = numbers[:-1] if last_is_total and not first_is_total else numbers[1:]
    elif len(numbers) != len(titles) or same_frame:
        under = [
            [f.number for f in figures if f.piece.overlaps(title.left, title.right)] for _, title in titles
        ]
        if same_frame and any(under):
            numbers = [sum(found[:1]) for found in under]
        elif len(numbers) < len(titles):
            return None
    by_level = dict(zip((level for level, _ in titles), numbers, strict=False))
    return by_level.get(1, 0.0), by_level.get(2, 0.0), by_level.get(3, 0.0)


def levels_of(
    document: Document, readings: Sequence[Reading], total: float | None, after: int
) -> FairValueLevels | None:
    """A table belongs to the fund whose investments it adds up to."""
    if not total:
        return None
    fits = [
        (
            abs(sum(reading.levels) * scale - total) // scale,
            reading.at < after,
            len(reading.lines),
            scale,
            reading,
        )
        for reading in readings
        for scale in (1, 1000)
        if abs(sum(reading.levels) * scale - total) <= TOLERANCE * abs(total)
    ]
    if not fits:
        return None
    *_, scale, reading = min(fits, key=lambda fit: fit[:3])
    first, second, third = (level * scale for level in reading.levels)
    return FairValueLevels(first, second, third, cite_lines(document, reading.lines))
