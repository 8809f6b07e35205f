"""The output folder: a JSON file for each document, and a ledger of what each was made from."""

import hashlib
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from regsift.batch.ledger import Entry, Ledger, open_ledger
from regsift.batch.model import FileOutcome
from regsift.batch.tasks import Result
from regsift.errors import InputError
from regsift.files import SCRATCH_GLOB, replacing


def digest(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()


class Results:
    def __init__(self, folder: Path, ledger: Ledger) -> None:
        self.folder, self.ledger = folder, ledger

    def kept(self, name: str, fingerprint: str) -> FileOutcome | None:
        """An earlier result, if it was made from the same and is still as it was written."""
        entry = self.ledger.entry(name)
        if entry is None or entry.fingerprint != fingerprint:
            return None
        try:
            is_whole = digest(self._path(name).read_bytes()) == entry.result_digest
        except OSError:
            return None
        return FileOutcome(name, "kept", entry.row_count, entry.notices) if is_whole else None

    def save(self, name: str, fingerprint: str, result: Result) -> FileOutcome:
        path, content = self._path(name), result.json.encode("utf-8", "replace")
        entry = Entry(fingerprint, digest(content), len(result.table.rows), tuple(result.notices))
        # The entry goes first. If the run dies here, its digest matches no file, and the work is redone.
        self.ledger.record(name, entry, result.table)
        _make_folder(path.parent)
        with replacing(path) as scratch:
            scratch.write_bytes(content)
        return FileOutcome(name, "done", entry.row_count, entry.notices)

    def fail(self, name: str, problem: str) -> FileOutcome:
        """Takes away an earlier result, which would pass for that of the file as it is now."""
        if self.ledger.entry(name):
            with suppress(OSError):
                self._path(name).unlink()
            self.ledger.forget(name)
        return FileOutcome(name, "failed", notices=(problem,))

    def _path(self, name: str) -> Path:
        return self.folder / f"{name}.json"


@contextmanager
def open_results(folder: Path) -> Iterator[Results]:
    _make_folder(folder)
    with open_ledger(folder) as ledger:
        for scratch in folder.rglob(SCRATCH_GLOB):
            with suppress(OSError):
                scratch.unlink()
        yield Results(folder, ledger)


def _make_folder(folder: Path) -> None:
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise InputError(folder, f"the folder cannot be made ({error.strerror}). Check the path.") from error
