"""EDGAR's submissions: a header, then documents in HTML, text, XML or an encoding of binary files."""

import re
from collections.abc import Iterator

from regsift.document.cleaning import clean
from regsift.document.draft import Attachment, Draft, DraftBlock, Fragment
from regsift.document.readers.html import read_html
from regsift.document.readers.sniffing import is_html
from regsift.document.readers.text import read_text
from regsift.errors import InputError

# Each field as the public header spells it, and as the dissemination feed tags it.
_HEADER_FIELDS = {
    "form": ("CONFORMED SUBMISSION TYPE:", "<TYPE>"),
    "filer": ("COMPANY CONFORMED NAME:", "<CONFORMED-NAME>"),
    "cik": ("CENTRAL INDEX KEY:", "<CIK>"),
    "period": ("CONFORMED PERIOD OF REPORT:", "<PERIOD>"),
    "filed": ("FILED AS OF DATE:", "<FILING-DATE>"),
    "accession": ("ACCESSION NUMBER:", "<ACCESSION-NUMBER>"),
}
_WRAPPER = re.compile(r"<(XBRL|XML|PDF|JSON)>")
_UUENCODED = re.compile(r"begin [0-7]{3,4} ")
# What EDGAR itself makes of a filing's XBRL: copies of its statements, with their scripts and styles.
_DERIVED = re.compile(r"XML|EX-10[01]\..*|GRAPHIC|ZIP|EXCEL|JSON|PDF")
_BINARY_SUFFIXES = (".pdf", ".jpg", ".jpeg", ".gif", ".png", ".zip", ".xls", ".xlsx", ".js", ".css", ".json")
_HEAD_LENGTH = 4096


def read_sgml(text: str, source: str) -> Draft:
    draft = Draft("sgml", metadata=_header(text.partition("<DOCUMENT>")[0]))
    for head, content in _documents(text, source):
        kind, filename = _field(head, "<TYPE>") or "", _field(head, "<FILENAME>")
        description = _field(head, "<DESCRIPTION>")
        wrapper, content = _unwrapped(content)
        is_xml = _is_xml(wrapper, content)
        is_read = not (is_xml or _DERIVED.fullmatch(kind) or _is_binary(wrapper, filename or "", content))
        if is_read:
            _add(draft, kind, content, source)
        draft.attachments.append(
            Attachment(kind, filename, description, is_read, content.strip() if is_xml else None)
        )
    if not draft.attachments:
        raise InputError(source, "it is an EDGAR header without any document. Download the full submission.")
    if draft.attachments[0].type:
        draft.metadata.setdefault("form", draft.attachments[0].type)
    return draft


def _documents(text: str, source: str) -> Iterator[tuple[str, str]]:
    """The tags and the content of each document."""
    start = text.find("<DOCUMENT>")
    while start >= 0:
        opening = text.find("<TEXT>", start)
        end = text.find("</DOCUMENT>", start)
        if opening < 0 or end < opening:
            raise InputError(source, "the submission is cut off or damaged. Download it again.")
        yield text[start:opening], text[opening + len("<TEXT>") : end].rstrip().removesuffix("</TEXT>")
        start = text.find("<DOCUMENT>", end)


def _field(tags: str, *labels: str) -> str | None:
    return next(_fields(tags, *labels), None)


def _fields(tags: str, *labels: str) -> Iterator[str]:
    pattern = rf"(?:{'|'.join(labels)})([^\r\n<]{{1,300}})"
    return (value for found in re.finditer(pattern, tags) if (value := clean(found[1])))


def _header(header: str) -> dict[str, str]:
    metadata = {name: value for name, labels in _HEADER_FIELDS.items() if (value := _field(header, *labels))}
    for name in ("period", "filed"):
        if re.fullmatch(r"\d{8}", date := metadata.get(name, "")):
            metadata[name] = f"{date[:4]}-{date[4:6]}-{date[6:]}"
    if series := "\n".join(dict.fromkeys(_fields(header, "<SERIES-NAME>"))):
        metadata["series"] = series
    return metadata


def _unwrapped(content: str) -> tuple[str, str]:
    wrapper = _WRAPPER.match(stripped := content.strip())
    if wrapper is None:
        return "", content
    return wrapper[1], stripped[wrapper.end() :].removesuffix(f"</{wrapper[1]}>").lstrip()


def _is_xml(wrapper: str, content: str) -> bool:
    """Inline XBRL is wrapped and declared as XML too, but is a page."""
    head = content[:_HEAD_LENGTH].lstrip()
    return (wrapper in ("XML", "XBRL") or head.startswith("<?xml")) and "<html" not in head.lower()


def _is_binary(wrapper: str, filename: str, content: str) -> bool:
    encoded = _UUENCODED.match(content[:_HEAD_LENGTH].lstrip()) is not None
    return encoded or wrapper in ("PDF", "JSON") or filename.lower().endswith(_BINARY_SUFFIXES)


def _add(draft: Draft, kind: str, content: str, source: str) -> None:
    part = read_html(content, source) if is_html(content) else read_text(content, source, number_pages=False)
    if draft.attachments:
        # An exhibit stands beside the main document's sections, not under the last of them.
        draft.blocks.append(DraftBlock("heading", [Fragment(kind or "Attachment")], level=0))
    else:
        draft.metadata = part.metadata | draft.metadata
        draft.furniture = part.furniture
    draft.blocks += part.blocks
