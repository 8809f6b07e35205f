"""A document's sentences as a table, to filter or to label."""

from collections.abc import Sequence

from regsift.document import Document
from regsift.output.sheets import Column, Sheet, Value
from regsift.output.wording import reading_notices, section_text

_COLUMNS = (
    Column("Document", 24),
    Column("Page"),
    Column("Kind"),
    Column("Section", 36),
    Column("Lead-in", 36),
    Column("Text", 100),
)


def sentences_sheet(documents: Sequence[Document]) -> Sheet:
    rows: list[Sequence[Value]] = []
    for document in documents:
        for notice in reading_notices(document.unread_pages, document.ocr_pages):
            rows.append([document.source, None, "notice", None, None, notice])
        for one in document.sentences:
            kind = "row" if one.row else one.block.kind
            rows.append([document.source, one.page, kind, section_text(one.section), one.lead_in, one.text])
    return Sheet("Sentences", _COLUMNS, rows)
