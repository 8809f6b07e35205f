"""Which fund and which date a schedule or statement is of."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from datetime import date

from rapidfuzz.fuzz import partial_ratio

from regsift.document import Document
from regsift.facts.evidence import Evidence
from regsift.facts.patterns import load_patterns
from regsift.facts.reports.printed.model import Line, cite_lines
from regsift.mentions.names.matching import display_name
from regsift.mentions.values.dates import find_dates

_PATTERNS = load_patterns("reports", "titles")
_TITLE = load_patterns("reports", "stretches")["title"]
_HEADING = load_patterns("reports", "labels")["heading"]
_HEADER = load_patterns("reports", "columns")["header_cell"]
_LINES_ABOVE, _LINES_BELOW = 7, 5
_LONGEST_NAME = 130
_ALIKE = 97
_COVER_LENGTH = 6000


def _near(lines: Sequence[Line], at: int) -> list[Line]:
    """The lines around a title that hold no amounts, from the nearest."""
    found = [(0.0, lines[at])]
    for step, reach in ((-1, _LINES_ABOVE), (1, _LINES_BELOW)):
        for distance in range(1, reach + 1):
            if not 0 <= (number := at + step * distance) < len(lines) or _PATTERNS["amount"].search(
                lines[number].text
            ):
                break
            if step == 1 and _HEADING.fullmatch(lines[number].text):
                break
            found.append((distance + step / 4, lines[number]))
    return [line for _, line in sorted(found, key=lambda pair: pair[0])]


def _key(text: str) -> str:
    return "".join(filter(str.isalnum, text.casefold()))


def fund_name(document: Document, lines: Sequence[Line], at: int) -> tuple[str | None, Evidence | None]:
    near = _near(lines, at)
    series = [name for name in document.metadata.get("series", "").split("\n") if name]
    printed = [
        (name, cite_lines(document, [line]))
        for line in near
        for name in _names([p.text for p in line.pieces])
    ]
    page = lines[at].page
    running = [
        (name, Evidence(text, page=page))
        for text in document.furniture.get(page or 0, ())
        for name in _names([text])
    ]
    for name, evidence in (*printed, *running):
        if filed := _as_filed(name, series):
            return filed, evidence
    for kind in ("fund", "company"):
        for name, evidence in (*printed, *running):
            if _PATTERNS[kind].search(name):
                return _as_spelt(name, document), evidence
    if series:
        return (series[0] if len(series) == 1 else None), None
    return registrant(document), None


def registrant(document: Document) -> str | None:
    """As the form's cover gives it, or else as EDGAR does."""
    cover = _PATTERNS["registrant"].search(document.text, 0, _COVER_LENGTH)
    name = (cover[1] or cover[2]).strip() if cover else document.metadata.get("filer")
    return display_name(name) if name else None


def _names(texts: Sequence[str]) -> Iterator[str]:
    for text in texts:
        if len(text) <= 2 * _LONGEST_NAME and not _PATTERNS["sentence"].search(text):
            for part in _PATTERNS["beside_name"].split(_TITLE.sub("|", text)):
                if (
                    3 < len(name := part.strip(" ,:-–—/")) <= _LONGEST_NAME
                    and not _PATTERNS["no_name"].fullmatch(name)
                    and not _HEADER.fullmatch(name)
                ):
                    yield name


def _as_filed(name: str, series: Sequence[str]) -> str | None:
    """The name under which EDGAR lists the fund. A heading may leave out the family's name, or add to it."""
    key = _key(name)
    exact = [filed for filed in series if _key(filed) == key]
    inside = [
        filed
        for filed in series
        if partial_ratio(_key(filed), key) >= _ALIKE and len(key) >= len(_key(filed))
    ]
    around = [filed for filed in series if _key(filed).endswith(key) and len(key) > len("portfolio")]
    return next(iter(exact), None) or max(inside, key=len, default=None) or min(around, key=len, default=None)


def _as_spelt(name: str, document: Document) -> str:
    """A running header is often in spaced capitals. The text spells the name in the ordinary way."""
    if not name.isupper():
        return name
    letters = " ?".join(map(re.escape, name.replace(" ", "")))
    spellings = Counter(
        text for text in re.findall(letters, document.text, re.IGNORECASE) if not text.isupper()
    )
    return max(spellings, key=lambda text: (text.count(" "), spellings[text]), default=display_name(name))


def report_date(document: Document, lines: Sequence[Line], at: int) -> tuple[date | None, Evidence | None]:
    page = lines[at].page
    texts = [(piece.text, line) for line in _near(lines, at) for piece in line.pieces]
    for text, line in [*texts, *((text, None) for text in document.furniture.get(page or 0, ()))]:
        for found in find_dates(_PATTERNS["dotted_date"].sub(r"\1/\2/\3", text[: 2 * _LONGEST_NAME])):
            if found.month and found.day and not _PATTERNS["sentence"].search(text):
                evidence = cite_lines(document, [line]) if line else Evidence(text, page=page)
                return date(found.year, found.month, found.day), evidence
    period = next((found for found in find_dates(document.metadata.get("period", ""))), None)
    return (
        date(period.year, period.month, period.day) if period and period.month and period.day else None
    ), None
