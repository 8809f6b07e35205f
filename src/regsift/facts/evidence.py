"""The quote and the place that every fact carries."""

from dataclasses import dataclass

from regsift.document import Box, Document


@dataclass(frozen=True, slots=True)
class Evidence:
    quote: str
    # Offsets in the document's text, of which the quote is the slice. None where `box` or `element` is given.
    start: int | None = None
    end: int | None = None
    page: int | None = None
    section: tuple[str, ...] = ()
    # The place on its page, for a row that is read from a PDF's printed lines.
    box: Box | None = None
    # The path of the element, in an XML form.
    element: str | None = None


def cite(document: Document, start: int, end: int) -> Evidence:
    span = document.span(start, end)
    return Evidence(span.text, start, end, span.page, document.block_at(start).section)
