"""Which fund and which date a schedule or statement is of."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from datetime import date

from rapidfuzz.fuzz import partial_ratio

from regsift.document import Document
from regsift.facts.evidence import Evidence
from regsift.facts.patterns import load_patterns
from regsift.facts.reports.model import Fund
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
_LINES_OF_A_PART = 300
_COVER_LENGTH = 6000
# A period ends on the last day of a month, or on its last working day.
_MONTH_END = 26


def _near(lines: Sequence[Line], at: int) -> list[int]:
    """The lines around a title that hold no amounts, from the nearest."""
    found = [(0.0, at)]
    for step, reach in ((-1, _LINES_ABOVE), (1, _LINES_BELOW)):
        for distance in range(1, reach + 1):
            number = at + step * distance
            if not 0 <= number < len(lines) or _PATTERNS["amount"].search(lines[number].text):
                break
            if step == 1 and _HEADING.fullmatch(lines[number].text):
                break
            found.append((distance + step / 4, number))
    return [number for _, number in sorted(found)]


def _key(text: str) -> str:
    return "".join(filter(str.isalnum, text.casefold()))


def _running(document: Document, page: int | None) -> list[tuple[str, Evidence]]:
    """The page's running headers and footers, which are not in the text."""
    return [(text, Evidence(text, page=page)) for text in document.furniture.get(page or 0, ())]


def titled_fund(document: Document, lines: Sequence[Line], at: int) -> Fund:
    """The fund whose schedule or statement starts at a line, as yet with only its name and date."""
    (name, naming), (as_of, dating) = _fund_name(document, lines, at), _report_date(document, lines, at)
    evidence = {"name": naming, "as_of": dating}
    return Fund(name, as_of, evidence={field: found for field, found in evidence.items() if found})


def _fund_name(document: Document, lines: Sequence[Line], at: int) -> tuple[str | None, Evidence | None]:
    series = [name for name in document.metadata.get("series", "").split("\n") if name]
    printed = [named for number in _near(lines, at) for named in _printed_names(document, lines, number)]
    page = lines[at].page
    running = [(name, evidence) for text, evidence in _running(document, page) for name in _names([text])]
    for name, evidence in (*printed, *running):
        if filed := _as_filed(name, series):
            return filed, evidence
    # A trust of several funds prints its own name beside each fund's.
    trust = _key(registrant(document) or "")
    for kind in ("fund", "company"):
        for name, evidence in sorted((*printed, *running), key=lambda pair: _key(pair[0]) == trust):
            if _PATTERNS[kind].search(name) and not name.split()[0].islower():
                return _as_spelt(name, document), evidence
    if len(series) == 1:
        return series[0], None
    return _named_earlier(document, lines, at, series) or (None if series else registrant(document), None)


def _printed_names(document: Document, lines: Sequence[Line], at: int) -> Iterator[tuple[str, Evidence]]:
    """A name that is wrapped over two lines is known by the text, which has it elsewhere in one piece."""
    pair = lines[max(0, at - 1) : at + 1]
    if len(pair) == 2 and not _PATTERNS["company"].search(pair[0].text):
        for name in _names([f"{pair[0].pieces[0].text} {pair[1].pieces[0].text}"]):
            is_wrapped = name.startswith(f"{pair[0].pieces[0].text} ") and _PATTERNS["fund"].search(name)
            if is_wrapped and re.search(
                rf"{re.escape(name)}(?: [a-z(]|[,.’'])", document.text, re.IGNORECASE
            ):
                yield name, cite_lines(document, pair)
    for name in _names([piece.text for piece in lines[at].pieces]):
        yield name, cite_lines(document, [lines[at]])


def _named_earlier(
    document: Document, lines: Sequence[Line], at: int, series: Sequence[str]
) -> tuple[str, Evidence] | None:
    """A report may name a fund once, at the start of its part."""
    for line in reversed(lines[max(0, at - _LINES_OF_A_PART) : at]):
        for name in _names([line.text]) if len(line.pieces) == 1 else ():
            filed = _as_filed(name, series)
            if filed or (not series and line.pieces[0].bold and _PATTERNS["whole_name"].fullmatch(name)):
                return filed or _as_spelt(name, document), cite_lines(document, [line])
    return None


def registrant(document: Document) -> str | None:
    """As the form's cover gives it, or else as EDGAR does."""
    cover = _PATTERNS["registrant"].search(document.text, 0, _COVER_LENGTH)
    name = (cover[1] or cover[2]).strip(" -_=") if cover else ""
    name = name or document.metadata.get("filer", "")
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


def whole_date(text: str) -> date | None:
    dates = find_dates(_PATTERNS["dotted_date"].sub(r"\1/\2/\3", text[: 2 * _LONGEST_NAME]))
    return next(
        (date(found.year, found.month, found.day) for found in dates if found.month and found.day), None
    )


def _report_date(document: Document, lines: Sequence[Line], at: int) -> tuple[date | None, Evidence | None]:
    page = lines[at].page
    near = [lines[number] for number in _near(lines, at)]
    printed = [(piece.text, cite_lines(document, [line])) for line in near for piece in line.pieces]
    dates = [
        (found, evidence)
        for text, evidence in (*printed, *_running(document, page))
        if (found := whole_date(text)) and not _PATTERNS["sentence"].search(text)
    ]
    # A letter or the auditor's report may end with its own date just above the title.
    filed = whole_date(document.metadata.get("period", ""))
    return min(dates, key=lambda pair: pair[0].day < _MONTH_END, default=(filed, None))
