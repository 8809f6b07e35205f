"""HTML, with or without inline XBRL."""

import re
from datetime import datetime

from lxml import etree

from regsift.document.cleaning import clean
from regsift.document.draft import Draft
from regsift.document.readers.flow.structure import draft_of
from regsift.document.readers.html.walker import Walker

_METADATA = {
    "title": "title",
    "dei:entityregistrantname": "filer",
    "dei:documenttype": "form",
    "dei:entitycentralindexkey": "cik",
    "dei:documentperiodenddate": "period",
}
_DATE_FORMATS = ("%B %d %Y", "%b %d %Y", "%d %B %Y", "%d %b %Y", "%m/%d/%Y")


def read_html(text: str, source: str) -> Draft:
    walker = Walker(source)
    # The text is decoded already, so the encoding that the page declares must not count.
    parser = etree.HTMLParser(target=walker, encoding="utf-8", huge_tree=True, no_network=True)  # type: ignore[arg-type]
    etree.fromstring(text.encode("utf-8", "replace") or b" ", parser)
    draft = draft_of(walker.flow, "html")
    for fact, name in _METADATA.items():
        if value := clean(walker.facts.get(fact, "")):
            draft.metadata[name] = _iso_date(value) if name == "period" else value
    return draft


def _iso_date(printed: str) -> str:
    """An inline fact shows its date as the cover page prints it."""
    words = " ".join(re.split(r"[ ,.]+", printed))
    for spelling in _DATE_FORMATS:
        try:
            return datetime.strptime(words, spelling).date().isoformat()
        except ValueError:
            continue
    return printed
