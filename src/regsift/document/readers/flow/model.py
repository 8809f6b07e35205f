"""A flow: text as its format styles it, before anyone has asked what is a heading or a list."""

from dataclasses import dataclass, field
from typing import NamedTuple


class Look(NamedTuple):
    """How a stretch of text is set."""

    size: float = 12.0
    bold: bool = False
    italic: bool = False
    underlined: bool = False
    capitals: bool = False
    raised: bool = False


PLAIN = Look()


class Run(NamedTuple):
    text: str
    look: Look = PLAIN


@dataclass(slots=True)
class Paragraph:
    runs: list[Run]
    # In points from the left margin, to where its first line starts.
    indent: float = 0.0
    centred: bool = False
    # What the format itself declares: a heading's level, a list item's marker and depth, a note, an entry
    # of the contents. Most files declare nothing.
    heading: int = 0
    marker: str = ""
    depth: int = 0
    is_note: bool = False
    is_contents: bool = False
    # Whether its first word stood in a cell of its own, as a bullet or a note's mark does.
    is_labelled: bool = False
    # Whether all of it is a link to a place in the same file.
    linked: bool = False
    # Whether only a line break parts it from the paragraph before.
    after_break: bool = False

    @property
    def text(self) -> str:
        return "".join([run.text for run in self.runs])


@dataclass(slots=True)
class GridCell:
    content: "Flow"
    row: int
    column: int
    rows: int = 1
    columns: int = 1


@dataclass(slots=True)
class Grid:
    """Cells that hold something, row by row from the left. It may be data, or only a way to lay out text."""

    cells: list[GridCell] = field(default_factory=list)
    # None where the format does not say.
    header_rows: int | None = None
    indent: float = 0.0


@dataclass(frozen=True, slots=True)
class PageBreak:
    # A rule across the page is a page break only if a page number stands beside it.
    certain: bool = True
    # Markup often says one break twice, but two form feeds enclose a blank page.
    counts_if_empty: bool = False


Flow = list[Paragraph | Grid | PageBreak]
