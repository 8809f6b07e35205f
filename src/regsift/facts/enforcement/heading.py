"""The head of a release: its numbers, its date, and the captions of its cases."""

import re
from dataclasses import dataclass
from datetime import date

from regsift.facts.enforcement.model import Case, ReleaseNumber
from regsift.facts.enforcement.text import Passage, ReleaseText
from regsift.facts.patterns import load_patterns
from regsift.mentions.values.dates import find_dates

_PATTERNS = load_patterns("enforcement", "heading")
_SERIES = load_patterns("enforcement", "release_series")
_HEAD_WITHOUT_A_LEAD = 1500


@dataclass(frozen=True, slots=True)
class Caption:
    parties: Passage
    # Whether it ends in "et al.", so that the text may name more defendants.
    is_open: bool


def _head(release: ReleaseText) -> str:
    return release.head.text or release.text[:_HEAD_WITHOUT_A_LEAD]


def release_numbers(release: ReleaseText) -> tuple[ReleaseNumber, ...]:
    found = [
        ReleaseNumber(series, match["number"], release.cite(*match.span()))
        for series, pattern in _SERIES.items()
        if (match := pattern.search(_head(release)))
    ]
    return tuple(sorted(found, key=lambda number: number.evidence.start or 0))


def issue_date(release: ReleaseText) -> date | None:
    """The date that follows the release number."""
    for match in _PATTERNS["dated"].finditer(_head(release)):
        for found in find_dates(match[1].replace(" ,", ",")):
            if found.month and found.day:
                return date(found.year, found.month, found.day)
    return None


def cases(release: ReleaseText) -> tuple[Case, ...]:
    found = []
    for caption in _PATTERNS["civil_caption"].finditer(release.head.text):
        docket, court = (_PATTERNS[name].search(caption[0]) for name in ("docket", "court"))
        found.append(Case("civil_action", _text(docket), _text(court), release.cite(*caption.span())))
    files = {number[1]: number for number in _PATTERNS["file_number"].finditer(_head(release))}
    found += [Case("administrative_proceeding", n, None, release.cite(*m.span())) for n, m in files.items()]
    return tuple(found)


def _text(match: re.Match[str] | None) -> str | None:
    return match[1].strip(" ,") if match else None


def captions(release: ReleaseText) -> list[Caption]:
    """Those against whom the Commission acts. A criminal case's caption does not count."""
    found = []
    for name in ("versus", "versus_commission", "in_the_matter", "further_case"):
        for match in _PATTERNS[name].finditer(release.head.text):
            end = _PATTERNS["end_of_parties"].search(match[1])
            parties = match[1][: end.start()] if end else match[1]
            is_open = bool(_PATTERNS["et_al"].search(match[1]))
            found.append(Caption(Passage(match.start(1), parties), is_open))
    return sorted(found, key=lambda caption: caption.parties.start)
