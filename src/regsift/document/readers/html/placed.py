"""Absolutely positioned text, as converters from PDF write it, put back into lines, paragraphs and tables."""

from collections.abc import Iterator
from itertools import groupby
from typing import NamedTuple

from regsift.document.cleaning import clean
from regsift.document.markers import is_lone_marker
from regsift.document.readers.flow.columns import column_spans, snap
from regsift.document.readers.flow.model import Flow, Grid, GridCell, PageBreak, Paragraph, Run

# In ems. The page gives no widths, so those of characters are guessed.
_CHARACTER_WIDTH, _CELL_GAP, _SAME_LINE, _NEXT_LINE = 0.48, 1.5, 0.6, 1.6
_PROSE_LENGTH = 35


class Placed(NamedTuple):
    left: float
    top: float
    paragraph: Paragraph

    @property
    def size(self) -> float:
        return max(run.look.size for run in self.paragraph.runs)

    @property
    def right(self) -> float:
        return self.left + len(self.paragraph.text.strip()) * self.size * _CHARACTER_WIDTH


def arrange(pieces: list[Placed]) -> Flow:
    """The order of the source is taken for the reading order."""
    flow: Flow = []
    for number, column in enumerate(_columns(pieces)):
        if number:
            flow.append(PageBreak())
        for tabular, group in groupby(column, key=lambda line: len(line) > 1):
            lines = list(group)
            if not tabular:
                flow += _paragraphs([line[0] for line in lines])
            elif _is_two_columns_of_prose(lines):
                flow += [*_paragraphs([line[0] for line in lines]), *_paragraphs([line[1] for line in lines])]
            else:
                flow.append(_grid(lines))
    return flow


def _columns(pieces: list[Placed]) -> Iterator[list[list[Placed]]]:
    """The lines of each page or column. A jump back up starts the next."""
    lines = list[list[Placed]]()
    for piece in pieces:
        drop = piece.top - lines[-1][-1].top if lines else 0.0
        if lines and abs(drop) <= _SAME_LINE * piece.size and piece.left > lines[-1][-1].left:
            lines[-1].append(piece)
            continue
        if drop < -5 * piece.size:
            yield [_cells(line) for line in lines]
            lines = []
        lines.append([piece])
    yield [_cells(line) for line in lines]


def _cells(line: list[Placed]) -> list[Placed]:
    """Joins the pieces of a line that no wide gap parts."""
    cells, right = [line[0]], line[0].right
    is_marker = is_lone_marker(clean(line[0].paragraph.text))
    for piece in line[1:]:
        gap, right = piece.left - right, piece.right
        runs = piece.paragraph.runs
        if gap > _CELL_GAP * piece.size and not (is_marker and piece is line[1]):
            cells.append(piece)
        elif piece.top < line[0].top and piece.size < 0.8 * line[0].size:
            cells[-1].paragraph.runs += [Run(text, look._replace(raised=True)) for text, look in runs]
        else:
            cells[-1].paragraph.runs += [Run(" ", runs[0].look), *runs]
    return cells


def _paragraphs(lines: list[Placed]) -> Iterator[Paragraph]:
    above: Placed | None = None
    for line in lines:
        line.paragraph.indent += line.left
        if above and line.top != above.top:
            line.paragraph.after_break = line.top - above.top <= _NEXT_LINE * line.size
        above = line
        yield line.paragraph


def _is_two_columns_of_prose(lines: list[list[Placed]]) -> bool:
    if len(lines) < 2 or any(len(line) != 2 for line in lines):
        return False
    sides = [[line[side].paragraph.text.strip() for line in lines] for side in (0, 1)]
    return all(
        sum(map(len, texts)) >= _PROSE_LENGTH * len(texts) and any(text[:1].islower() for text in texts)
        for texts in sides
    )


def _grid(lines: list[list[Placed]]) -> Grid:
    extents = [[(int(cell.left), int(cell.right) + 1) for cell in line] for line in lines]
    spans, grid = column_spans(extents), Grid()
    for row, (line, line_extents) in enumerate(zip(lines, extents, strict=True)):
        for cell, (start, end) in zip(line, snap(line_extents, spans), strict=True):
            grid.cells.append(GridCell([cell.paragraph], row, start, 1, end - start))
    return grid
