"""Fetching filers' filings into a folder. What is already there is kept, so a second run resumes."""

import os
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

from regsift.edgar.client import Edgar, EdgarError, UnavailableError
from regsift.edgar.download import concerns, download, file_name, filing_url
from regsift.edgar.filers import Directory, Filer
from regsift.edgar.listing import Filing, Selection, list_filings
from regsift.files import unwritable

Status = Literal["saved", "already_there", "listed", "failed"]

# One refusal may be about one file. Two in a row are a block, which more requests would only extend.
_FAILURES_IN_A_ROW = 2


@dataclass(frozen=True, slots=True)
class FetchedFiling:
    filing: Filing
    url: str
    path: Path
    status: Status
    problem: str | None = None


@dataclass(frozen=True, slots=True)
class Fetched:
    """What came of one ticker or CIK. `problem` says why the work on it did not start or did not end."""

    wanted: str
    filer: Filer | None
    name: str | None
    filings: tuple[FetchedFiling, ...]
    problem: str | None

    @property
    def complete(self) -> bool:
        return self.problem is None and all(filing.status != "failed" for filing in self.filings)


def fetch_filings(
    edgar: Edgar,
    filers: Iterable[str],
    folder: str | os.PathLike[str],
    selection: Selection | None = None,
    *,
    list_only: bool = False,
    on_filing: Callable[[FetchedFiling], None] = lambda filing: None,
) -> Iterator[Fetched]:
    """One result for each ticker or CIK, as it is finished. A failure costs only its own filing or filer."""
    run = _Run(edgar, Path(folder), selection or Selection(), list_only, on_filing)
    return map(run.fetch, [filers] if isinstance(filers, str) else filers)


class _Run:
    def __init__(
        self,
        edgar: Edgar,
        folder: Path,
        selection: Selection,
        list_only: bool,
        on_filing: Callable[[FetchedFiling], None],
    ) -> None:
        self._edgar, self._folder, self._selection = edgar, folder, selection
        self._list_only, self._on_filing = list_only, on_filing
        self._directory = Directory(edgar)
        self._failures = 0

    def fetch(self, wanted: str) -> Fetched:
        filer, name, done, problem = None, None, list[FetchedFiling](), None
        try:
            self._stop_if_blocked()
            filer = self._directory.find(wanted)
            name, filings = list_filings(self._edgar, filer.cik, self._selection)
            for result in self._each(filer, filings):
                done.append(result)
                self._on_filing(result)
                if len(done) == self._selection.latest:
                    break
        except EdgarError as error:
            self._failures += isinstance(error, UnavailableError)
            problem = str(error)
        except OSError as error:
            raise unwritable(self._folder, error) from error
        return Fetched(wanted, filer, name, tuple(done), problem)

    def _stop_if_blocked(self) -> None:
        if self._failures >= _FAILURES_IN_A_ROW:
            raise EdgarError("Stopped, because EDGAR keeps failing. Run the command again later: it resumes.")

    def _each(self, filer: Filer, filings: Iterable[Filing]) -> Iterator[FetchedFiling]:
        folder = self._folder / "-".join(filter(None, (f"{filer.cik:010}", filer.series)))
        # The filings known to be about the trust's other funds, so that a second run does not ask again.
        notes = folder / ".other-funds"
        others = set(notes.read_text("ascii", "replace").split()) if notes.exists() else set()
        for filing in filings:
            if filing.accession in others:
                continue
            if result := self._one(filing, folder / file_name(filing), filer.series):
                yield result
            elif not self._list_only:
                with notes.open("a", encoding="ascii") as file:
                    file.write(f"{filing.accession}\n")

    def _one(self, filing: Filing, path: Path, series: str | None) -> FetchedFiling | None:
        url = filing_url(self._edgar, filing)
        if path.is_file() and path.stat().st_size:
            return FetchedFiling(filing, url, path, "already_there")
        self._stop_if_blocked()
        try:
            if self._list_only:
                wanted = not series or concerns(self._edgar, filing, series)
            else:
                path.parent.mkdir(parents=True, exist_ok=True)
                wanted = download(self._edgar, filing, path, series)
        except EdgarError as error:
            self._failures += isinstance(error, UnavailableError)
            return FetchedFiling(filing, url, path, "failed", str(error))
        self._failures = 0
        return FetchedFiling(filing, url, path, "listed" if self._list_only else "saved") if wanted else None
