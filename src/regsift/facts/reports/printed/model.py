"""A printed line and its pieces."""

from collections.abc import Sequence
from dataclasses import dataclass

from regsift.document import Box, Document
from regsift.facts.evidence import Evidence, cite


@dataclass(frozen=True, slots=True)
class Piece:
    """A table's cell, or words that stand together. Edges are columns of a table or points on a page."""

    text: str
    left: float
    right: float
    indent: float = 0.0
    bold: bool = False

    def overlaps(self, left: float, right: float) -> bool:
        return self.left < right and left < self.right


@dataclass(frozen=True, slots=True)
class Line:
    pieces: tuple[Piece, ...]
    # Edges compare only within one frame: a table, or a column of a page. Running text has none.
    frame: int | None
    page: int | None
    # Offsets in the document's text, or else its box on the page.
    place: tuple[int, int] | Box
    # The footnote marks that the reader took out of its text, and the mark of the note that it opens.
    marks: tuple[str, ...] = ()
    note_mark: str = ""
    is_furniture: bool = False
    # The printed lines of its first cell, where a table's cells may have several.
    first_cell: tuple[str, ...] = ()

    @property
    def text(self) -> str:
        return " ".join([piece.text for piece in self.pieces])

    @property
    def is_cells(self) -> bool:
        """Whether its pieces are a table's cells, so that a figure inside one is part of its words."""
        return self.frame is not None and not isinstance(self.place, Box)


def cite_lines(document: Document, lines: Sequence[Line]) -> Evidence:
    first, last = lines[0].place, lines[-1].place
    if not isinstance(first, Box) and not isinstance(last, Box):
        return cite(document, min(first[0], last[0]), max(first[1], last[1]))
    boxes = [line.place for line in lines if isinstance(line.place, Box) and line.frame == lines[0].frame]
    _, lefts, tops, rights, bottoms = zip(*boxes, strict=True)
    box = Box(boxes[0].page, *(round(edge, 1) for edge in (min(lefts), min(tops), max(rights), max(bottoms))))
    return Evidence(
        "\n".join("\t".join(p.text for p in line.pieces) for line in lines), page=box.page, box=box
    )
