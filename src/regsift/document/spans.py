"""A document's one text, and views of it that know their place on the page."""

from bisect import bisect_right
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import NamedTuple, Protocol


class Box(NamedTuple):
    """A rectangle in points, from the top left corner of the page as it is shown (cropped and rotated)."""

    page: int
    left: float
    top: float
    right: float
    bottom: float


class TextRun(NamedTuple):
    """Words that stand side by side on one line of a page, with no wide gap between them."""

    text: str
    box: Box
    size: float
    bold: bool
    # Raised marks, which are not in the text: those that follow its words, and one that opens a footnote.
    mark: str = ""
    note_mark: str = ""


class Geometry(Protocol):
    """Where text stands on its pages. Only PDF has it."""

    def boxes(self, origin: int, text: str, ranges: Sequence[tuple[int, int]]) -> list[list[Box]]:
        """The boxes of each range of a fragment's text. `origin` is the reader's handle on the fragment."""

    def runs(self, page: int) -> list[TextRun]:
        """All that is printed on a page, running headers included."""

    def size(self, page: int) -> tuple[float, float]:
        """A page's width and height in points."""


@dataclass(frozen=True, slots=True, eq=False)
class Body:
    """The text, cut into fragments from one place each. `starts`, `pages` and `origins` run in step."""

    text: str
    starts: Sequence[int] = field(repr=False)
    pages: Sequence[int | None] = field(repr=False)
    origins: Sequence[int | None] = field(repr=False)
    geometry: Geometry | None = None
    # The offsets within blocks and cells at which a new printed line starts.
    line_starts: Sequence[int] = field(default=(), repr=False)
    # Each footnote mark, with the offset at which it stood.
    marks: Sequence[tuple[int, str]] = field(default=(), repr=False)

    def fragment_at(self, offset: int) -> int:
        return bisect_right(self.starts, offset) - 1

    def fragment_bounds(self, index: int) -> tuple[int, int]:
        following = index + 1
        return self.starts[index], self.starts[following] if following < len(self.starts) else len(self.text)


@dataclass(frozen=True, slots=True)
class Span:
    """A stretch of a document's text. Offsets count code points."""

    body: Body = field(repr=False)
    start: int
    end: int

    def __post_init__(self) -> None:
        if not 0 <= self.start <= self.end <= len(self.body.text):
            raise ValueError(f"{self.start}:{self.end} is outside a text of length {len(self.body.text)}")

    @property
    def text(self) -> str:
        return self.body.text[self.start : self.end]

    @property
    def page(self) -> int | None:
        """The page on which the span starts, from 1, or None in a format without pages."""
        return self.body.pages[self.body.fragment_at(self.start)]

    def part(self, start: int, end: int) -> "Span":
        """The span of `self.text[start:end]`."""
        if not 0 <= start <= end <= self.end - self.start:
            raise ValueError(f"{start}:{end} is outside a span of length {self.end - self.start}")
        return Span(self.body, self.start + start, self.start + end)

    def boxes(self) -> list[Box]:
        """One box for each printed line of the span. Empty in a format without geometry."""
        body, found = self.body, list[Box]()
        if body.geometry is None or self.start == self.end:
            return found
        for index in range(body.fragment_at(self.start), body.fragment_at(self.end - 1) + 1):
            origin = body.origins[index]
            if origin is not None:
                first, last = body.fragment_bounds(index)
                wanted = max(self.start, first) - first, min(self.end, last) - first
                found += body.geometry.boxes(origin, body.text[first:last], [wanted])[0]
        return found
