"""When the misconduct took place, as apart from the dates of the proceeding."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from regsift.facts.enforcement.model import Period
from regsift.facts.enforcement.text import Passage, ReleaseText
from regsift.facts.patterns import load_patterns
from regsift.mentions.values.dates import Date, find_dates

_PATTERNS = load_patterns("enforcement", "period")
_REACH = 70
# How surely each form of words gives the period, from the surest.
_RANGE, _START, _YEARS, _MOMENT = range(4)


class _Candidate(NamedTuple):
    form: int
    start: str | None
    end: str | None
    sentence: Passage


def find_period(release: ReleaseText) -> Period | None:
    candidates = [
        candidate
        for sentence in release.civil
        if not _PATTERNS["background"].search(sentence.text)
        for candidate in _candidates(sentence)
    ]
    if not candidates:
        return None
    best = min(candidates, key=lambda candidate: candidate.form)
    rivals = [candidate for candidate in candidates if candidate.form == best.form]
    if best.form == _RANGE:
        # The same years may be given again, to the month.
        best = max(
            rivals, key=lambda rival: (_years(rival) == _years(best), len(f"{rival.start}{rival.end}"))
        )
    elif best.form == _MOMENT:
        moments = sorted(rival.start for rival in rivals if rival.start and _years(rival) == _years(best))
        best = best._replace(start=moments[0], end=moments[-1])
    return Period(best.start, best.end, release.quote(best.sentence))


def _years(candidate: _Candidate) -> tuple[str, str]:
    return (candidate.start or "")[:4], (candidate.end or "")[:4]


def _candidates(sentence: Passage) -> Iterator[_Candidate]:
    text = sentence.text
    dates = [date for date in find_dates(text) if not _is_procedural(text, date)]
    ends_a_range = False
    for date, following in zip(dates, [*dates[1:], None], strict=False):
        before, moment = text[max(0, date.start - _REACH) : date.start], date.iso[:7]
        gap = text[date.end : following.start] if following else ""
        if ends_a_range:
            ends_a_range = False
        elif following and (form := _range_form(before, gap)) is not None and following.year >= date.year:
            ends_a_range = True
            yield _Candidate(form, moment, following.iso[:7], sentence)
        elif month := _PATTERNS["month_range"].search(before):
            yield _Candidate(_RANGE, _in_year(month, date.year), moment, sentence)
        elif _PATTERNS["since"].search(before) or _PATTERNS["to_present"].match(text, date.end):
            yield _Candidate(_START, moment, None, sentence)
        elif _PATTERNS["at"].search(before) or _PATTERNS["event"].match(text, date.end):
            yield _Candidate(_MOMENT, moment, moment, sentence)


def _range_form(before: str, gap: str) -> int | None:
    if _PATTERNS["until"].fullmatch(gap):
        return _RANGE
    if _PATTERNS["and"].fullmatch(gap):
        return _RANGE if _PATTERNS["between"].search(before) else _YEARS
    return _RANGE if _PATTERNS["since"].search(before) and _PATTERNS["continuing"].search(gap) else None


def _in_year(month: re.Match[str], year: int) -> str:
    """ "From April through June 2015" gives the year once."""
    return next((date.iso for date in find_dates(f"{month['month']} {year}")), str(year))


def _is_procedural(text: str, date: Date) -> bool:
    before = text[max(0, date.start - 2 * _REACH) : date.start]
    return bool(
        _PATTERNS["procedure_before"].search(before) or _PATTERNS["procedure_after"].match(text, date.end)
    )
