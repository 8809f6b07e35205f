"""A document as plain text, with its structure marked in the manner of Markdown."""

from collections.abc import Iterator, Sequence

from regsift.document import Block, Document, Section
from regsift.output.terminal import Cell, Styled, TableColumn, print_line, print_table
from regsift.output.wording import counted, reading_notices

_FORMATS = {"pdf": "PDF", "html": "HTML", "sgml": "EDGAR submission", "docx": "DOCX", "text": "text"}
_TICKS = {True: "[x]", False: "[ ]", None: ""}


def document_text(document: Document) -> str:
    return "".join(line.text for line in [*_summary(document), Styled("\n", "plain"), *_lines(document)])


def show_document(document: Document) -> None:
    print_line(*_lines(document))
    summarise_document(document)


def show_outline(document: Document) -> None:
    print_table(
        [TableColumn("Page", right=True), TableColumn("Section", wrap=True)], _outline(document.sections)
    )
    print_line()
    summarise_document(document)


def summarise_document(document: Document) -> None:
    for line in _summary(document):
        print_line(Styled(line.text.rstrip("\n"), line.style))


def _summary(document: Document) -> Iterator[Styled]:
    headings = sum(block.kind == "heading" for block in document.blocks)
    parts = [_FORMATS[document.format], f"language {document.language}"]
    parts += [counted(document.page_count, "page")] if document.page_count else []
    parts += [counted(headings, "section"), counted(len(document.sentences), "sentence")]
    yield Styled(
        f"{document.source}: {', '.join(parts)}, {counted(len(document.tables), 'table')}.\n", "bold"
    )
    for one in document.attachments:
        name = " ".join(filter(None, [one.type, one.filename, one.description]))
        yield Styled(f"Attachment: {name}{'' if one.read else ' (not read)'}\n", "dim")
    for notice in reading_notices(document.unread_pages, document.ocr_pages):
        yield Styled(notice + "\n", "warn")


def _outline(sections: Sequence[Section]) -> Iterator[Sequence[Cell]]:
    for section in sections:
        yield section.heading.page, "  " * (len(section.path) - 1) + section.title
        yield from _outline(section.children)


def _lines(document: Document) -> Iterator[Styled]:
    page, previous = None, None
    for block in document.blocks:
        if previous and not (block.kind == previous and previous in ("item", "contents")):
            yield Styled("\n", "plain")
        if block.span.page not in (page, None):
            page = block.span.page
            yield Styled(f"[page {page}]\n", "dim")
        yield _block_line(block)
        previous = block.kind


def _block_line(block: Block) -> Styled:
    if block.table:
        rows = ("| " + " | ".join(cell.text for cell in row.cells) + " |\n" for row in block.table.rows)
        return Styled("".join(rows), "plain")
    if block.kind == "heading":
        return Styled(f"{'#' * max(1, len(block.section))} {block.text}\n", "accent")
    if block.kind == "footnote":
        return Styled(f"[^{block.marker}] {block.text}\n", "dim")
    if block.kind == "item":
        marker = _TICKS[block.ticked] or block.marker or "-"
        return Styled(f"{'  ' * (block.level - 1)}{marker} {block.text}\n", "plain")
    return Styled(block.text + "\n", "dim" if block.kind == "contents" else "plain")
