"""Dates in English text, to the day, the month or the year."""

import datetime
import re
from dataclasses import dataclass

from regsift.lexicon import load_lexicon
from regsift.mentions.mention import Mention

_LEXICON = load_lexicon("mentions/values", "en")["dates"]
_MONTHS = {name: number for number, names in enumerate(_LEXICON["months"], 1) for name in names.split()}
# A month is written with a capital, which tells "May" from "may".
_MONTH = rf"(?=[A-Z])(?ai:{'|'.join(_MONTHS)})\b\.?"
_DAY = r"[0-3]?\d(?:st|nd|rd|th)?"
_YEAR = r"(?:19|20)\d\d"
_GAP = r"\s{1,3}"
_DATE = re.compile(
    r"(?<![\w$€£/§#])(?<!\d[.,-])(?:"
    rf"(?P<month1>{_MONTH})(?:{_GAP}(?P<day1>{_DAY})(?:,\s{{0,3}}|{_GAP})|,?{_GAP}(?:of )?)(?P<year1>{_YEAR})"
    rf"|(?P<day2>{_DAY})(?:{_GAP}(?:day of |of )?|-)(?P<month2>{_MONTH})(?:,?{_GAP}|-)(?P<year2>{_YEAR})"
    rf"|(?P<year3>{_YEAR})-(?P<month3>[01]\d)-(?P<day3>[0-3]\d)"
    rf"|(?P<month4>[0-3]?\d)/(?P<day4>[0-3]?\d)/(?P<year4>{_YEAR}|\d\d)"
    rf"|(?P<year5>{_YEAR})(?![.,]\d|%|-(?!{_YEAR})\w)"
    rf")(?![\d/])|(?<=\b{_YEAR}-)(?P<year6>{_YEAR})\b"
)
_NOT_A_YEAR_AFTER = re.compile(rf"(?:{_LEXICON['not_a_year_after']}) ?$", re.IGNORECASE)
# Two-digit years from here on are in the 1900s.
_CENTURY_TURN = 70


@dataclass(frozen=True, slots=True)
class Date(Mention):
    year: int
    month: int | None
    day: int | None

    @property
    def iso(self) -> str:
        """ "2018-08-31", "2018-08" or "2018"."""
        return "-".join(f"{part:02}" for part in (self.year, self.month, self.day) if part)


def find_dates(text: str) -> list[Date]:
    """The dates, in order. "3/4/2020" is read as filings mean it, with the month first."""
    return [date for match in _DATE.finditer(text) if (date := _date(match))]


def _date(match: re.Match[str]) -> Date | None:
    parts = {name[:-1]: value for name, value in match.groupdict().items() if value}
    year = int(parts["year"])
    if year < 100:
        year += 1900 if year >= _CENTURY_TURN else 2000
    if "month" not in parts:
        named = _NOT_A_YEAR_AFTER.search(match.string, max(0, match.start() - 10), match.start())
        return None if named else Date(*match.span(), match[0], year, None, None)
    month = _MONTHS.get(parts["month"].lower().rstrip(".")) or int(parts["month"])
    day = int(parts["day"].rstrip("stndrh")) if "day" in parts else None
    if match["month4"] and day and month > 12:
        month, day = day, month
    try:
        datetime.date(year, month, 1 if day is None else day)
    except ValueError:
        return None
    return Date(*match.span(), match[0], year, month, day)
