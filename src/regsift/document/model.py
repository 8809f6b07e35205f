"""A document: one text, with its sections, blocks, tables, footnotes and sentences as spans of it."""

import re
from bisect import bisect_right
from collections.abc import Mapping
from dataclasses import dataclass, field

from regsift.document.draft import Attachment, BlockKind, Format
from regsift.document.spans import Body, Box, Span


@dataclass(frozen=True, slots=True, eq=False)
class Section:
    """A heading and all that stands under it, subsections included."""

    heading: Span
    span: Span
    # The titles from the outermost section down to this one.
    path: tuple[str, ...]
    children: tuple["Section", ...] = field(repr=False)

    @property
    def title(self) -> str:
        return self.heading.text


@dataclass(frozen=True, slots=True, eq=False)
class Cell:
    span: Span
    row: int
    column: int
    rows: int
    columns: int
    bold: bool
    indent: float
    # The header cells above it, from the top down.
    headings: tuple["Cell", ...] = field(repr=False)

    @property
    def text(self) -> str:
        return self.span.text


@dataclass(frozen=True, slots=True, eq=False)
class Row:
    """The cells that hold text, from the left. A cell that spans rows belongs to each of them.

    `span` covers the cells that start in this row, with tabs between them.
    """

    span: Span
    cells: tuple[Cell, ...]
    is_header: bool


@dataclass(frozen=True, slots=True, eq=False)
class Table:
    span: Span
    rows: tuple[Row, ...] = field(repr=False)


@dataclass(frozen=True, slots=True, eq=False)
class Footnote:
    mark: str
    span: Span
    # The offsets in the text at which its mark stood.
    references: tuple[int, ...]


@dataclass(frozen=True, slots=True, eq=False)
class Block:
    """A heading, paragraph, list item, footnote, contents entry or table. Blocks are lines of the text."""

    kind: BlockKind
    span: Span
    section: tuple[str, ...]
    level: int = 0
    marker: str = ""
    ticked: bool | None = None
    table: Table | None = None

    @property
    def text(self) -> str:
        return self.span.text


@dataclass(frozen=True, slots=True, eq=False)
class Sentence:
    """The unit that is judged and quoted: a sentence, a list item or a table row."""

    span: Span
    block: Block = field(repr=False)
    # What introduces its list or table, from the outermost to the nearest.
    lead_ins: tuple[Span, ...] = ()
    row: Row | None = field(default=None, repr=False)
    footnotes: tuple[Footnote, ...] = field(default=(), repr=False)

    @property
    def text(self) -> str:
        return self.span.text

    @property
    def page(self) -> int | None:
        return self.span.page

    @property
    def section(self) -> tuple[str, ...]:
        return self.block.section

    @property
    def lead_in(self) -> str | None:
        return " ".join(span.text for span in self.lead_ins) or None

    @property
    def cells(self) -> tuple[Cell, ...]:
        """The table cells that it covers or lies in. Each knows its column headings."""
        if self.row is None:
            return ()
        start, end = self.span.start, self.span.end
        return tuple(cell for cell in self.row.cells if cell.span.start < end and start < cell.span.end)


@dataclass(frozen=True, slots=True, eq=False, repr=False)
class Document:
    source: str
    format: Format
    language: str
    body: Body
    page_count: int | None
    blocks: tuple[Block, ...]
    sections: tuple[Section, ...]
    sentences: tuple[Sentence, ...]
    footnotes: tuple[Footnote, ...]
    # Running headers, footers and page numbers, by page. They are not in the text.
    furniture: Mapping[int, tuple[str, ...]]
    unread_pages: tuple[int, ...]
    ocr_pages: tuple[int, ...]
    attachments: tuple[Attachment, ...]
    metadata: Mapping[str, str]

    def __repr__(self) -> str:
        return f"<Document {self.source!r}: {self.format}, {self.language}, {len(self.sentences)} sentences>"

    @property
    def text(self) -> str:
        return self.body.text

    @property
    def tables(self) -> tuple[Table, ...]:
        return tuple(block.table for block in self.blocks if block.table)

    def span(self, start: int, end: int) -> Span:
        return Span(self.body, start, end)

    def block_at(self, offset: int) -> Block:
        """The block that holds an offset of the text."""
        return self.blocks[max(0, bisect_right(self.blocks, offset, key=lambda block: block.span.start) - 1)]

    def words(self, page: int) -> list[tuple[Span, Box]]:
        """The words of the text that stand on a page, each with its box. Empty without geometry."""
        body, found = self.body, list[tuple[Span, Box]]()
        if body.geometry is None:
            return found
        for index, origin in enumerate(body.origins):
            if origin is None or body.pages[index] != page:
                continue
            first, last = body.fragment_bounds(index)
            text = body.text[first:last]
            ranges = [word.span() for word in re.finditer(r"\S+", text)]
            for (start, end), boxes in zip(ranges, body.geometry.boxes(origin, text, ranges), strict=True):
                found += [(Span(body, first + start, first + end), box) for box in boxes]
        return found
