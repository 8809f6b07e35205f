"""A line's cells, told apart as words and figures."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from regsift.facts.patterns import load_patterns
from regsift.facts.reports.printed.model import Line, Piece

_PATTERNS = load_patterns("reports", "figures")
_SCALES = load_patterns("reports", "scales")
_FACTORS = {"thousands": 1_000, "millions": 1_000_000}
_MOST_FIGURES = 24
_LONGEST_CELL = 600


@dataclass(frozen=True, slots=True)
class Figure:
    """A number in a column of its own. A dash is 0."""

    number: float
    piece: Piece
    marks: str = ""

    @property
    def is_dash(self) -> bool:
        return not any(map(str.isdigit, self.piece.text))

    @property
    def is_grouped(self) -> bool:
        """Whether a thousands separator or a currency sign shows that it is an amount."""
        return "," in self.piece.text or "$" in self.piece.text


def scale_of(text: str) -> int | None:
    """The factor that words such as "(000)" or "in thousands" call for."""
    return next((_FACTORS[name] for name, pattern in _SCALES.items() if pattern.search(text)), None)


def cells_of(line: Line) -> list[Piece | Figure]:
    """From the left. Signs that stand in a cell of their own are joined to their figure, or dropped."""
    cells: list[Piece | Figure] = []
    for piece in line.pieces[: 4 * _MOST_FIGURES]:
        if piece.text == "%" and cells and isinstance(last := cells[-1], Figure):
            cells[-1] = Piece(last.piece.text + "%", last.piece.left, piece.right)
        elif len(piece.text) > _LONGEST_CELL:
            cells.append(piece)
        elif not _PATTERNS["sign"].fullmatch(piece.text):
            cells += _split(piece, peel=not line.is_cells)
    return cells


def _split(piece: Piece, *, peel: bool) -> Iterator[Piece | Figure]:
    """A PDF or running text may set figures so close to the words before them that they come as one piece."""
    text = piece.text
    if whole := _PATTERNS["figure"].fullmatch(text):
        yield _figure(whole, piece)
        return
    start = 0 if _PATTERNS["figures"].fullmatch(text) else len(text)
    if start and peel and (tail := _PATTERNS["figures_after_words"].search(text)):
        is_bracketed = text.count("(", 0, tail.start()) > text.count(")", 0, tail.start())
        start = start if is_bracketed else tail.start() + 1
    if start:
        yield piece if start == len(text) else part_of(piece, 0, start - 1)
    for match in _PATTERNS["figure"].finditer(text, start):
        yield _figure(match, part_of(piece, *match.span()))


def part_of(piece: Piece, start: int, end: int) -> Piece:
    """Some of a piece's text, with its edges estimated."""
    step = (piece.right - piece.left) / len(piece.text)
    return Piece(
        piece.text[start:end].strip(),
        piece.left + start * step,
        piece.left + end * step,
        piece.indent,
        piece.bold,
    )


def leading_figure(piece: Piece) -> tuple[Figure, Piece] | None:
    """ "11,000 Acme Corp." as a figure and a name."""
    match = _PATTERNS["figure_before_words"].match(piece.text)
    if match is None:
        return None
    return _figure(match, part_of(piece, *match.span())), part_of(piece, match.end() + 1, len(piece.text))


def _figure(match: re.Match[str], piece: Piece) -> Figure:
    number = float((match["digits"] or "0").replace(",", ""))
    return Figure(-number if match["minus"] and number else number, piece, match["marks"] or "")
