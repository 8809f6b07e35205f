"""From a reader's draft to the finished `Document`. All formats pass through here."""

from bisect import bisect_right
from collections.abc import Iterator
from dataclasses import dataclass

from regsift.document.breaks import ends_sentence, rejoin
from regsift.document.draft import Draft, DraftBlock, DraftTable
from regsift.document.footnotes import tie_footnotes
from regsift.document.language import supported_language
from regsift.document.lists import LeadIns, ListTracker
from regsift.document.model import Block, Document, Footnote, Row, Sentence
from regsift.document.outline import is_only_a_title, mark_contents, may_state_something
from regsift.document.sections import RUN_IN_LEVEL, SectionTracker
from regsift.document.sentences import split_sentences
from regsift.document.spans import Body, Span
from regsift.document.tables import WrittenCell, build_table, row_units, write_cells
from regsift.document.ticks import separate_tick_boxes
from regsift.document.wording import wording
from regsift.document.writing import BodyWriter


@dataclass(slots=True)
class _WrittenBlock:
    draft: DraftBlock
    start: int
    end: int


@dataclass(slots=True)
class _WrittenTable:
    draft: DraftTable
    cells: list[WrittenCell]


def assemble(draft: Draft, source: str) -> Document:
    draft.blocks = separate_tick_boxes(rejoin(mark_contents(draft.blocks)))
    writer = BodyWriter(draft)
    written = list[_WrittenBlock | _WrittenTable]()
    for block in draft.blocks:
        if isinstance(block, DraftTable):
            if cells := write_cells(block, writer):
                written.append(_WrittenTable(block, cells))
        else:
            start, end = writer.write(block.fragments, "\n")
            if end > start:
                written.append(_WrittenBlock(block, start, end))
    body = writer.body()
    language = supported_language(body.text, source)
    notes = [
        (entry.draft.marker, Span(body, entry.start, entry.end))
        for entry in written
        if isinstance(entry, _WrittenBlock) and entry.draft.kind == "footnote"
    ]
    footnotes = tie_footnotes(notes, body.marks)
    structure = _Structure(body, footnotes)
    for entry in written:
        if isinstance(entry, _WrittenBlock):
            structure.add_block(entry.draft, Span(body, entry.start, entry.end))
        else:
            structure.add_table(entry.draft, entry.cells)
    return Document(
        source=source,
        format=draft.format,
        language=language,
        body=body,
        page_count=draft.page_count,
        blocks=tuple(structure.blocks),
        sections=structure.sections.finish(),
        sentences=tuple(structure.sentences),
        footnotes=footnotes,
        furniture={page: tuple(lines) for page, lines in draft.furniture.items()},
        unread_pages=tuple(draft.unread_pages),
        ocr_pages=tuple(draft.ocr_pages),
        attachments=tuple(draft.attachments),
        metadata=draft.metadata,
    )


class _Structure:
    """Gathers blocks, sections and sentences in reading order."""

    def __init__(self, body: Body, footnotes: tuple[Footnote, ...]) -> None:
        self.blocks = list[Block]()
        self.sentences = list[Sentence]()
        self.sections = SectionTracker(body)
        self._body = body
        self._lists = ListTracker()
        cited = sorted(((at, note) for note in footnotes for at in note.references), key=lambda pair: pair[0])
        self._mark_offsets = [offset for offset, _ in cited]
        self._marked_notes = [note for _, note in cited]

    def add_block(self, draft: DraftBlock, span: Span) -> None:
        prose = span
        if draft.kind != "contents":
            self._leave_contents(span)
        if draft.kind == "item" and draft.level:
            # An item's run-in heading does not head the next item.
            self.sections.leave_level(RUN_IN_LEVEL + draft.level, span.start - 1)
        if draft.kind == "heading":
            self.sections.open(span, draft.level)
        elif draft.kind in ("paragraph", "item") and 0 < draft.run_in < span.end - span.start:
            prose = self._open_run_in(span, draft.run_in, RUN_IN_LEVEL + draft.level)
        block = Block(draft.kind, span, self.sections.path, draft.level, draft.marker, draft.ticked)
        self.blocks.append(block)
        if draft.kind == "heading":
            self._lists.heading(block)
            # A rule set in bold looks like a heading, and must not be lost for that.
            if may_state_something(block.text):
                self._add_sentence(span, block, ())
        elif draft.kind != "contents":
            spans = [prose.part(*bounds) for bounds in split_sentences(prose.text)]
            for sentence, lead_ins in self._with_lead_ins(block, spans, titled=prose is not span):
                self._add_sentence(sentence, block, lead_ins)

    def add_table(self, draft: DraftTable, cells: list[WrittenCell]) -> None:
        table = build_table(cells, draft.header_rows, self._body)
        block = Block("table", table.span, self.sections.path, table=table)
        self.blocks.append(block)
        lead_ins = self._lists.table()
        for row in table.rows:
            if not row.is_header or any(may_state_something(cell.text) for cell in row.cells):
                for span, label in row_units(row):
                    self._add_sentence(span, block, lead_ins + label, row)

    def _leave_contents(self, span: Span) -> None:
        """A contents title heads only its entries. A lone "Index" without any may be a real heading."""
        for title in self.sections.path:
            if title.lower() in wording().contents_titles and (
                self.blocks[-1].kind == "contents" or (" " in title and ends_sentence(span.text))
            ):
                self.sections.leave(title, span.start - 1)

    def _open_run_in(self, span: Span, length: int, level: int) -> Span:
        """Opens the heading's section, and gives the part of the paragraph that holds sentences."""
        label = span.text[:length].rstrip()
        if title := label.rstrip(" .:–—-"):
            self.sections.open(span.part(0, len(title)), level)
        rest = span.text[length:].lstrip()
        first = next((rest[start:end] for start, end in split_sentences(rest)), "")
        return Span(self._body, span.end - len(rest), span.end) if is_only_a_title(label, first) else span

    def _with_lead_ins(
        self, block: Block, spans: list[Span], *, titled: bool
    ) -> Iterator[tuple[Span, LeadIns]]:
        if not spans or block.kind == "footnote":
            return ((span, ()) for span in spans)
        if block.kind == "item":
            lead_ins = self._lists.item(block, spans[-1])
        else:
            lead_ins = self._lists.paragraph(block, spans[-1])
        # A paragraph with its own title may be a list's entry, but what it goes on to explain is not.
        explains = titled and block.kind == "paragraph"
        starters = wording().sentence_starters
        return (
            (span, () if explains and index and span.text.partition(" ")[0] in starters else lead_ins)
            for index, span in enumerate(spans)
        )

    def _add_sentence(self, span: Span, block: Block, lead_ins: LeadIns, row: Row | None = None) -> None:
        if span.end - span.start < 4 and not any(map(str.isalnum, span.text)):
            return
        first, last = bisect_right(self._mark_offsets, span.start), bisect_right(self._mark_offsets, span.end)
        notes = tuple(dict.fromkeys(self._marked_notes[first:last])) if last > first else ()
        self.sentences.append(Sentence(span, block, lead_ins, row, notes))
