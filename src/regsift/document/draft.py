"""What a reader hands over: blocks in reading order, before they are joined into one text."""

from dataclasses import dataclass, field
from itertools import groupby
from operator import attrgetter
from typing import Literal

from regsift.document.spans import Geometry

Format = Literal["pdf", "html", "sgml", "docx", "text"]
# "contents" is an entry of a table of contents: it stays in the text, but makes no sentence or section.
BlockKind = Literal["heading", "paragraph", "item", "footnote", "contents", "table"]


@dataclass(slots=True)
class Fragment:
    """Clean text from one place. Fragments are joined as they are, so they carry their own spaces.

    A final "\\n" says that a printed line ended there: it becomes a space, or mends a hyphenated word.
    """

    text: str
    page: int | None = None
    origin: int | None = None
    # A footnote mark that follows this text. It is kept out of the text: "10%" with mark "1" is not "10%1".
    mark: str = ""

    def __reduce__(self) -> tuple[type, tuple[object, ...]]:
        # Workers send tens of thousands of these, and the default way is three times as slow.
        return Fragment, (self.text, self.page, self.origin, self.mark)


def text_of(fragments: list[Fragment]) -> str:
    return "".join([fragment.text for fragment in fragments]).replace("\n", " ").strip()


@dataclass(slots=True)
class DraftBlock:
    kind: BlockKind
    fragments: list[Fragment]
    # A heading's rank (smaller is higher; gaps are fine), or an item's depth from 1.
    level: int = 0
    # An item's bullet or number, or a footnote's mark. It is not part of the fragments.
    marker: str = ""
    ticked: bool | None = None
    # How many characters at the start are a run-in heading ("Leverage. The Fund may…").
    run_in: int = 0
    # Whether it opens a page or column, and so may be the rest of the block before it.
    after_break: bool = False

    @property
    def text(self) -> str:
        return text_of(self.fragments)


@dataclass(slots=True)
class DraftCell:
    """A cell at its top left place in the table's grid."""

    fragments: list[Fragment]
    row: int
    column: int
    rows: int = 1
    columns: int = 1
    bold: bool = False
    # How far the text is set in, in any unit that is the same throughout the table.
    indent: float = 0.0

    @property
    def text(self) -> str:
        return text_of(self.fragments)


@dataclass(slots=True)
class DraftTable:
    """A table of data. A table that only lays out a page or a list is given as ordinary blocks."""

    cells: list[DraftCell]
    header_rows: int = 0
    # Whether it opens a page or column, and so may hold the rest of the row before it.
    after_break: bool = False

    def rows(self) -> list[list[DraftCell]]:
        """The cells that start in each row, from the left."""
        cells = sorted(self.cells, key=attrgetter("row", "column"))
        return [list(row) for _, row in groupby(cells, key=attrgetter("row"))]


@dataclass(frozen=True, slots=True)
class Attachment:
    """One document of an EDGAR submission."""

    type: str
    filename: str | None
    description: str | None
    # Whether its text is part of the document. Binary attachments are only listed.
    read: bool
    # An XML attachment's content, as filed, for the forms that are data (N-CEN, N-PORT).
    xml: str | None = field(default=None, repr=False)


@dataclass(slots=True)
class Draft:
    format: Format
    blocks: list[DraftBlock | DraftTable] = field(default_factory=list)
    page_count: int | None = None
    # Running headers, footers and page numbers, by page.
    furniture: dict[int, list[str]] = field(default_factory=dict)
    unread_pages: list[int] = field(default_factory=list)
    ocr_pages: list[int] = field(default_factory=list)
    attachments: list[Attachment] = field(default_factory=list)
    # What the file says of itself: title, form, filer, cik, period, filed.
    metadata: dict[str, str] = field(default_factory=dict)
    geometry: Geometry | None = None
