"""Plain text: hard-wrapped or a paragraph to a line, with page marks and fixed-width tables."""

from regsift.document.draft import Draft
from regsift.document.readers.flow.model import PageBreak
from regsift.document.readers.flow.structure import draft_of
from regsift.document.readers.text.flow import text_flow


def read_text(text: str, source: str, *, number_pages: bool = True) -> Draft:
    flow = text_flow(text)
    paged = number_pages and any(isinstance(item, PageBreak) for item in flow)
    return draft_of(flow, "text", paged=paged)
