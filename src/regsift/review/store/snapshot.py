"""A document as it was reviewed.

A later release may read the same file into another text. Decisions hang on offsets, so they refer to
this copy, and the file is never read again.
"""

from typing import Any

from regsift.document import Block, Cell, Document, Footnote, Row, Section, Sentence, Span, Table
from regsift.document.spans import Body
from regsift.review.store.database import packed, unpacked


def snapshot_bytes(document: Document) -> bytes:
    body = document.body
    turns = [i for i, page in enumerate(body.pages) if i == 0 or page != body.pages[i - 1]]
    blocks = {block: index for index, block in enumerate(document.blocks)}
    notes = {note: index for index, note in enumerate(document.footnotes)}
    rows = {row: index for table in document.tables for index, row in enumerate(table.rows)}
    return packed(
        {
            "source": document.source,
            "format": document.format,
            "language": document.language,
            "text": body.text,
            "page_turns": [[body.starts[i], body.pages[i]] for i in turns],
            "line_starts": list(body.line_starts),
            "marks": list(body.marks),
            "page_count": document.page_count,
            "blocks": [
                [_ends(b.span), b.kind, b.section, b.level, b.marker, b.ticked, b.table and _table(b.table)]
                for b in document.blocks
            ],
            "sections": [_section(section) for section in document.sections],
            "footnotes": [[note.mark, _ends(note.span), note.references] for note in document.footnotes],
            "sentences": [
                [
                    _ends(sentence.span),
                    blocks[sentence.block],
                    [_ends(span) for span in sentence.lead_ins],
                    sentence.row and rows[sentence.row],
                    [notes[note] for note in sentence.footnotes],
                ]
                for sentence in document.sentences
            ],
            "furniture": list(document.furniture.items()),
            "unread_pages": document.unread_pages,
            "ocr_pages": document.ocr_pages,
            "metadata": dict(document.metadata),
        }
    )


def _ends(span: Span) -> list[int]:
    return [span.start, span.end]


def _section(section: Section) -> list[Any]:
    return [
        _ends(section.heading),
        _ends(section.span),
        section.path,
        [_section(s) for s in section.children],
    ]


def _table(table: Table) -> list[Any]:
    numbers: dict[Cell, int] = {}
    cells: list[Any] = []

    def number(cell: Cell) -> int:
        """A cell is stored once, after its headings, however many rows share it."""
        if cell not in numbers:
            headings = [number(heading) for heading in cell.headings]
            numbers[cell] = len(cells)
            place = [cell.row, cell.column, cell.rows, cell.columns]
            cells.append([_ends(cell.span), *place, cell.bold, cell.indent, headings])
        return numbers[cell]

    rows = [[_ends(row.span), [number(cell) for cell in row.cells], row.is_header] for row in table.rows]
    return [_ends(table.span), cells, rows]


def snapshot_document(data: bytes) -> Document:
    stored = unpacked(data)
    starts, pages = zip(*stored["page_turns"], strict=True)
    marks = [(offset, mark) for offset, mark in stored["marks"]]
    body = Body(stored["text"], starts, pages, [None] * len(starts), None, stored["line_starts"], marks)
    blocks = tuple(
        Block(kind, Span(body, *ends), tuple(path), level, marker, ticked, table and _read_table(body, table))
        for ends, kind, path, level, marker, ticked, table in stored["blocks"]
    )
    notes = tuple(Footnote(mark, Span(body, *ends), tuple(at)) for mark, ends, at in stored["footnotes"])
    return Document(
        source=stored["source"],
        format=stored["format"],
        language=stored["language"],
        body=body,
        page_count=stored["page_count"],
        blocks=blocks,
        sections=tuple(_read_section(body, section) for section in stored["sections"]),
        sentences=tuple(_read_sentence(body, sentence, blocks, notes) for sentence in stored["sentences"]),
        footnotes=notes,
        furniture={page: tuple(lines) for page, lines in stored["furniture"]},
        unread_pages=tuple(stored["unread_pages"]),
        ocr_pages=tuple(stored["ocr_pages"]),
        attachments=(),
        metadata=stored["metadata"],
    )


def _read_section(body: Body, stored: list[Any]) -> Section:
    heading, ends, path, children = stored
    inner = tuple(_read_section(body, child) for child in children)
    return Section(Span(body, *heading), Span(body, *ends), tuple(path), inner)


def _read_table(body: Body, stored: list[Any]) -> Table:
    whole, stored_cells, stored_rows = stored
    cells: list[Cell] = []
    for ends, row, column, height, width, bold, indent, headings in stored_cells:
        above = tuple(cells[index] for index in headings)
        cells.append(Cell(Span(body, *ends), row, column, height, width, bold, indent, above))
    rows = (Row(Span(body, *ends), tuple(cells[i] for i in own), header) for ends, own, header in stored_rows)
    return Table(Span(body, *whole), tuple(rows))


def _read_sentence(
    body: Body, stored: list[Any], blocks: tuple[Block, ...], notes: tuple[Footnote, ...]
) -> Sentence:
    ends, block_number, lead_ins, row, note_numbers = stored
    block = blocks[block_number]
    return Sentence(
        Span(body, *ends),
        block,
        tuple(Span(body, *lead_in) for lead_in in lead_ins),
        block.table.rows[row] if block.table and row is not None else None,
        tuple(notes[number] for number in note_numbers),
    )
