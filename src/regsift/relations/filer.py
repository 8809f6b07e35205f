"""Whose filing a document is."""

import re

from regsift.document import Document
from regsift.mentions.names.organisations import find_organisations, is_public_body, organisation_at
from regsift.relations.wording import pattern

_COVER_LENGTH = 12_000
_LONGEST_NAME = 200
# A remark such as "(a Delaware corporation)" may stand between the name and its caption.
_REMARK = re.compile(r"\s{1,3}\((?=[Aa][Nn]? |[^()]*\b[a-z])[^()]*\)$")
_VEHICLE = re.compile(r"\b(?:trust|fund)\b", re.IGNORECASE)
# EDGAR tells namesakes apart by a tag: "ACME CORP /DE/".
_STATE_TAG = re.compile(r" ?[/\\] ?[A-Za-z]{2,3} ?[/\\]?$")


def has_filing_cover(document: Document) -> bool:
    """Whether EDGAR's header or the first pages say what a filing says of itself."""
    marks = (
        pattern("cover", name).search(document.text, 0, _COVER_LENGTH) for name in ("exact_name", "form")
    )
    return "form" in document.metadata or any(marks)


def find_filer(document: Document) -> str | None:
    """The name over "(Exact name of registrant…)", else the header's, else the first on the cover."""
    cover = document.text[:_COVER_LENGTH]
    if caption := pattern("cover", "exact_name").search(cover):
        before = cover[max(0, caption.start() - _LONGEST_NAME) : caption.start()].rstrip(" \t\n_-")
        line = _last_line(_REMARK.sub("", before), document.text)
        names = find_organisations(line, bare=True)
        if names and names[-1].end >= len(line) - 1:
            # A line of its own is the name, even where a part of it would be one too.
            return names[-1].text if re.search(r"\d{3}|:", line[: names[-1].start]) else line.strip()
    if stated := document.metadata.get("filer"):
        return _STATE_TAG.sub("", stated)
    names = [name for name in find_organisations(cover) if not is_public_body(name.text)]
    return (
        min(names, key=lambda name: name.sign != "legal_form" and not _VEHICLE.search(name.text)).text
        if names
        else None
    )


def _last_line(cover: str, text: str) -> str:
    """The last two, if they make one name that the filing also writes on one line."""
    lines = re.split("[\t\n]", cover)
    both = " ".join(lines[-2:])
    name = organisation_at(both, 0)
    return both if name and name.text == both and both.lower() in text.lower() else lines[-1]
