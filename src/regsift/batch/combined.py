"""One table for all the files, streamed from the ledger so that its length costs no memory."""

from collections.abc import Iterator, Sequence
from itertools import islice
from pathlib import Path
from typing import Any

from regsift.batch.ledger import Ledger
from regsift.batch.model import FileOutcome
from regsift.files import replacing
from regsift.output.sheets import MAX_ROWS, Column, Sheet, Value, write_csv, write_workbook

_FILE_COLUMNS = (Column("File", 50), Column("Status"), Column("Rows"), Column("Notices", 80))


class _StoredRows(Sequence[Sequence[Value]]):
    """The rows of some files, of which one file's are in memory at a time."""

    def __init__(self, ledger: Ledger, files: Sequence[FileOutcome]) -> None:
        self._ledger, self._files = ledger, files

    def __len__(self) -> int:
        return sum(file.rows for file in self._files)

    def __iter__(self) -> Iterator[Sequence[Value]]:
        return (row for file in self._files for row in self._ledger.table(file.name).rows)

    def __getitem__(self, place: Any) -> Any:
        if isinstance(place, slice):
            return list(islice(self, *place.indices(len(self))))
        return next(islice(self, range(len(self))[place], None))


def write_tables(folder: Path, ledger: Ledger, files: Sequence[FileOutcome]) -> tuple[Path, ...]:
    """A file that failed has no rows in the results, so a list of all the files goes with them."""
    finished = [file for file in files if file.status != "failed"]
    first = ledger.table(finished[0].name) if finished else Sheet("Results", _FILE_COLUMNS[:1], [])
    listing = Sheet("Files", _FILE_COLUMNS, [_listed(file) for file in files])
    whole = Sheet(first.name, first.columns, _StoredRows(ledger, finished))
    parts = [Sheet(first.name, first.columns, _StoredRows(ledger, part)) for part in _sheetfuls(finished)]
    results_csv, files_csv, workbook = (
        folder / name for name in ("results.csv", "files.csv", "results.xlsx")
    )
    with replacing(results_csv) as scratch:
        write_csv(scratch, whole)
    with replacing(files_csv) as scratch:
        write_csv(scratch, listing)
    with replacing(workbook) as scratch:
        # The first sheet is the one that opens, so a warning goes in front.
        write_workbook(
            scratch, [listing, *parts] if any(file.notices for file in files) else [*parts, listing]
        )
    return results_csv, workbook, files_csv


def _listed(file: FileOutcome) -> list[Value]:
    return [file.name, "failed" if file.status == "failed" else "done", file.rows, "\n".join(file.notices)]


def _sheetfuls(files: Sequence[FileOutcome]) -> Iterator[list[FileOutcome]]:
    part, rows = list[FileOutcome](), 0
    for file in files:
        if part and rows + file.rows > MAX_ROWS:
            yield part
            part, rows = [], 0
        part.append(file)
        rows += file.rows
    yield part
