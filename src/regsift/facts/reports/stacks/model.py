"""A line of a list, and where it stands among its neighbours."""

from collections.abc import Callable, Sequence
from typing import Literal, NamedTuple

from regsift.document import Block, Span

# What a line opens.
Start = Literal["heading", "name"]
StartOf = Callable[[str], Start | None]


class StackedLine(NamedTuple):
    span: Span
    block: Block
    # Whether the next line stands to its right, as a name does beside its label.
    leads_row: bool = False

    @property
    def text(self) -> str:
        return self.span.text

    @property
    def opens_block(self) -> bool:
        return self.span.start == self.block.span.start


class Place(NamedTuple):
    """A table's cell, or a line on a PDF's page. Edges are columns or points."""

    lines: Sequence[Span]
    block: Block
    left: float
    right: float

    def overlaps(self, other: "Place") -> bool:
        return self.left < other.right and other.left < self.right


PlaceRow = list[Place]
