"""What a batch has finished, kept in SQLite beside its results, so that the next run can take up the rest."""

import json
import os
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from dataclasses import astuple
from datetime import date, datetime
from decimal import Decimal
from pathlib import Path
from typing import Any, NamedTuple

from regsift.errors import InputError
from regsift.output.sheets import Column, Sheet

LEDGER = ".regsift-batch.sqlite"
FORMAT_VERSION = 1
_KINDS: dict[str, Any] = {"Decimal": Decimal, "date": date.fromisoformat, "datetime": datetime.fromisoformat}


class Entry(NamedTuple):
    # A digest of the file's content, the options, the release and the model.
    fingerprint: str
    # A digest of the JSON file, by which one that was lost or edited is noticed.
    result_digest: str
    row_count: int
    notices: tuple[str, ...]


class Ledger:
    """Names are stored as bytes, since a file's name need not be valid Unicode."""

    def __init__(self, connection: sqlite3.Connection) -> None:
        self._connection = connection

    def entry(self, name: str) -> Entry | None:
        query = "SELECT fingerprint, result_digest, row_count, notices FROM finished WHERE name = ?"
        row = self._connection.execute(query, (os.fsencode(name),)).fetchone()
        return row and Entry(row[0], row[1], row[2], tuple(json.loads(row[3])))

    def table(self, name: str) -> Sheet:
        query = "SELECT sheet FROM finished WHERE name = ?"
        [stored] = self._connection.execute(query, (os.fsencode(name),)).fetchone()
        title, columns, rows = json.loads(stored, object_hook=lambda tag: _KINDS[tag["kind"]](tag["value"]))
        return Sheet(title, [Column(*column) for column in columns], rows)

    def record(self, name: str, entry: Entry, table: Sheet) -> None:
        sheet = json.dumps(
            [table.name, [astuple(column) for column in table.columns], table.rows],
            default=lambda value: {"kind": type(value).__name__, "value": str(value)},
        )
        values = (os.fsencode(name), *entry[:3], json.dumps(entry.notices), sheet)
        self._connection.execute("INSERT OR REPLACE INTO finished VALUES (?, ?, ?, ?, ?, ?)", values)

    def forget(self, name: str) -> None:
        self._connection.execute("DELETE FROM finished WHERE name = ?", (os.fsencode(name),))


@contextmanager
def open_ledger(folder: Path) -> Iterator[Ledger]:
    """Holds the folder against other runs. The system releases the lock however this process ends."""
    path = folder / LEDGER
    try:
        with closing(sqlite3.connect(path, timeout=0, isolation_level=None)) as connection:
            # In this mode SQLite keeps the lock of its first write, and its log needs no shared memory.
            connection.execute("PRAGMA locking_mode = EXCLUSIVE")
            _check_version(connection, path)
            connection.executescript(f"""
                PRAGMA journal_mode = WAL;
                PRAGMA synchronous = NORMAL;
                CREATE TABLE IF NOT EXISTS finished (
                    name BLOB PRIMARY KEY, fingerprint TEXT, result_digest TEXT, row_count INTEGER,
                    notices TEXT, sheet TEXT
                );
                PRAGMA user_version = {FORMAT_VERSION};
            """)
            yield Ledger(connection)
    except sqlite3.Error as error:
        if error.sqlite_errorcode == sqlite3.SQLITE_BUSY:
            raise InputError(
                folder, "another batch is writing here. Wait for it, or choose another --out."
            ) from error
        problem = f"this record of finished work is unusable ({error}). Check the disk, or delete it."
        raise InputError(path, problem) from error


def _check_version(connection: sqlite3.Connection, path: Path) -> None:
    [version] = connection.execute("PRAGMA user_version").fetchone()
    if version > FORMAT_VERSION:
        raise InputError(
            path, "a later release of regsift wrote it. Upgrade regsift, or choose another --out."
        )
