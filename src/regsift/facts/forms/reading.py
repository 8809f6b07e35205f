"""Finding an N-PORT or N-CEN form in a file, bare or inside an EDGAR submission."""

import re
from xml.etree.ElementTree import Element, ParseError, fromstring

from regsift.errors import InputError
from regsift.facts.forms.elements import Node
from regsift.facts.forms.ncen import read_ncen
from regsift.facts.forms.nport import read_nport
from regsift.facts.reports.model import FundReport
from regsift.files import decode_text

_READERS = {"nport": read_nport, "ncen": read_ncen}
_MARKS = tuple("edgarSubmission".encode(encoding) for encoding in ("ascii", "utf-16-le", "utf-16-be"))
_ROOT = re.compile(r"<((?:\w{1,20}:)?edgarSubmission)\b[^<>]{0,2000}?sec\.gov/edgar/(nport|ncen)[\"']")


def read_form(data: bytes, source: str) -> FundReport | None:
    """The records of the N-PORT or N-CEN form in a file, or None if it holds neither."""
    if not any(mark in data for mark in _MARKS):
        return None
    text = decode_text(data, source)
    root = _ROOT.search(text)
    if root is None:
        return None
    closing = f"</{root[1]}>"
    end = text.find(closing, root.end())
    if end < 0:
        raise InputError(source, "its XML form is cut short. Download the filing again.")
    # Only the root element is parsed. A DOCTYPE stands before it, so no entity can be declared or expanded.
    form = _parse(text[root.start() : end + len(closing)], source)
    return _READERS[root[2]](Node(form, "edgarSubmission", source))


def _parse(xml: str, source: str) -> Element:
    try:
        root = fromstring(xml)
    except ParseError as error:
        raise InputError(
            source, f"its XML form is not valid ({error}). Download the filing again."
        ) from error
    for element in root.iter():
        element.tag = element.tag.rpartition("}")[2]
    return root
