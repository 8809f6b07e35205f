"""A filer's filings, chosen by form and date, from EDGAR's recent list and its older pages."""

import calendar
import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from datetime import date
from typing import Any

from regsift.edgar.client import Edgar, EdgarError, NotFoundError
from regsift.errors import UsageError
from regsift.mentions.values.dates import find_dates

# Until 2002, a 10-K with one box ticked was filed as a form of its own.
_SAME_FORM = {"10K405": "10K", "10KSB40": "10KSB"}


@dataclass(frozen=True, slots=True)
class Filing:
    cik: int
    accession: str
    form: str
    filed: date


@dataclass(frozen=True, slots=True)
class Selection:
    """Which filings are wanted. No forms means all; both dates count; `latest` keeps only the newest."""

    forms: Sequence[str] = ()
    since: date = date.min
    until: date = date.max
    amendments: bool = False
    latest: int | None = None

    def __post_init__(self) -> None:
        if self.since > self.until:
            raise UsageError(f"The dates run backwards, from {self.since} to {self.until}. Swap them.")

    def takes(self, filing: Filing) -> bool:
        keys = {
            _form_key(filing.form),
            *([_form_key(filing.form.removesuffix("/A"))] if self.amendments else []),
        }
        keys |= {_SAME_FORM.get(key, key) for key in keys}
        wanted = not self.forms or not keys.isdisjoint(map(_form_key, self.forms))
        return wanted and self.since <= filing.filed <= self.until


def _form_key(form: str) -> str:
    return re.sub(r"[\s-]", "", form.upper())


def period_of(text: str) -> tuple[date, date]:
    """The first and last day of a year, month or day, such as "2020", "2020-03" or "March 5, 2020"."""
    text = text.strip()
    numbers = re.fullmatch(r"([0-9]{4})(?:[-/.]?([0-9]{2})(?:[-/.]?([0-9]{2}))?)?", text)
    # Dates in words are safe to read; "3/4/2020" could be either of two days.
    written = [
        found.iso for found in find_dates(text.title()) if len(found.text) == len(text) and "/" not in text
    ]
    parts = [int(part) for part in (numbers.groups() if numbers else "".join(written).split("-")) if part]
    try:
        if len(parts) == 3:
            return date(*parts), date(*parts)
        if len(parts) == 2:
            first = date(parts[0], parts[1], 1)
            return first, first.replace(day=calendar.monthrange(*parts)[1])
        return date(parts[0], 1, 1), date(parts[0], 12, 31)
    except (ValueError, IndexError) as error:
        raise UsageError(f'"{text}" is not a clear date. Write 2020, 2020-03 or 2020-03-05.') from error


def list_filings(edgar: Edgar, cik: int, selection: Selection) -> tuple[str, Iterator[Filing]]:
    """The filer's name, and its filings from the newest. An older page is fetched only when it is reached."""
    try:
        record = edgar.get_json(f"{edgar.data_url}/submissions/CIK{cik:010}.json")
    except NotFoundError as error:
        raise NotFoundError(f"EDGAR has no filer with the CIK {cik}. Check the number.") from error
    if not isinstance(record, dict):
        raise _malformed(cik)
    return str(record.get("name") or cik), _filings(edgar, cik, record, selection)


def _filings(edgar: Edgar, cik: int, record: Mapping[str, Any], selection: Selection) -> Iterator[Filing]:
    seen = set()
    try:
        for page in _pages(edgar, record["filings"], selection):
            for filing in sorted(_rows(cik, page), key=lambda filing: filing.filed, reverse=True):
                if selection.takes(filing) and filing.accession not in seen:
                    seen.add(filing.accession)
                    yield filing
    except (KeyError, TypeError, ValueError, AttributeError) as error:
        raise _malformed(cik) from error


def _pages(edgar: Edgar, filings: Mapping[str, Any], selection: Selection) -> Iterator[Mapping[str, Any]]:
    yield filings["recent"]
    for page in sorted(filings.get("files", ()), key=lambda page: page["filingTo"], reverse=True):
        # The stated ranges can be a few days out, so whole years are compared.
        first, last = (date.fromisoformat(page[end]).year for end in ("filingFrom", "filingTo"))
        if first - 1 <= selection.until.year and selection.since.year <= last + 1:
            name = _checked(r"CIK[0-9]{10}-submissions-[0-9]{1,5}\.json", page["name"])
            yield edgar.get_json(f"{edgar.data_url}/submissions/{name}")


def _rows(cik: int, page: Mapping[str, Any]) -> Iterator[Filing]:
    for accession, form, filed in zip(page["accessionNumber"], page["form"], page["filingDate"], strict=True):
        accession = _checked("[0-9]{10}-[0-9]{2}-[0-9]{6}", accession)
        yield Filing(cik, accession, _checked("[ -~]{0,30}", form), date.fromisoformat(filed))


def _checked(pattern: str, value: str) -> str:
    """These values go into addresses and file names."""
    if not re.fullmatch(pattern, value):
        raise ValueError(value)
    return value


def _malformed(cik: int) -> EdgarError:
    return EdgarError(f"EDGAR's list of filings for the CIK {cik} is not in its usual form. Try again later.")
