"""What layout works on: the lines and drawings of one page, upright, in points from the top left."""

from dataclasses import dataclass, field
from typing import NamedTuple

from regsift.document.draft import DraftTable, Fragment
from regsift.document.readers.pdf.fonts import Style

ASCENT, DESCENT = 0.75, 0.2
_INDEX_BITS = 24


def pack_origin(page: int, start: int, end: int) -> int:
    """A fragment's handle: its page, and its range of characters (or, after OCR, of words) there."""
    return (page << _INDEX_BITS | start) << _INDEX_BITS | end


def unpack_origin(origin: int) -> tuple[int, int, int]:
    mask = (1 << _INDEX_BITS) - 1
    return origin >> 2 * _INDEX_BITS, origin >> _INDEX_BITS & mask, origin & mask


@dataclass(slots=True, eq=False)
class Line:
    """Text on one baseline with no wide gap in it. A row of a table is several lines."""

    text: str
    left: float
    right: float
    baseline: float
    size: float
    style: Style
    fragments: list[Fragment]
    # How many characters at its start are bold.
    bold_length: int = 0
    # The raised number or sign that opens a footnote.
    note_mark: str = ""
    # Where the words start after a bullet or number that stands apart from them.
    hanging: float | None = None
    # Set on a line that only holds the place of a ruled table, along its top edge.
    table: DraftTable | None = None

    @property
    def words_left(self) -> float:
        return self.hanging or self.left

    @property
    def top(self) -> float:
        return self.baseline - ASCENT * self.size

    @property
    def bottom(self) -> float:
        return self.baseline + DESCENT * self.size

    @property
    def bold(self) -> bool:
        return self.bold_length > 0 and self.bold_length >= len(self.text) - 2


# Lines that share a baseline, from the top, each row from the left.
Rows = list[list[Line]]


class Rule(NamedTuple):
    """A drawn straight line or the edge of a shaded area: at a place on one axis, along the other."""

    at: float
    start: float
    end: float


@dataclass(slots=True)
class Page:
    number: int
    width: float = 0.0
    height: float = 0.0
    rows: Rows = field(default_factory=list)
    # Watermarks, and text that runs up a margin.
    stray: list[str] = field(default_factory=list)
    horizontals: list[Rule] = field(default_factory=list)
    verticals: list[Rule] = field(default_factory=list)
    # The share of the page that may hold text as a picture or as outlines.
    pictured: float = 0.0
    garbled: bool = False
