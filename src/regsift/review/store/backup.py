"""Backups. A backup is one SQLite file, whichever database it came from or goes to."""

import shutil
import tempfile
from collections.abc import Callable
from contextlib import closing
from pathlib import Path

import sqlalchemy as sa

from regsift.errors import InputError
from regsift.files import replacing, unopenable
from regsift.review import audit
from regsift.review.store import schema
from regsift.review.store.database import Database, sqlite_database

# A stolen backup must not sign anyone in.
_LEFT_OUT = (schema.sessions, schema.links, schema.login_attempts)
_SQLITE = b"SQLite format 3\0"
_KEPT = [table for table in schema.metadata.sorted_tables if table not in _LEFT_OUT]


def back_up(database: Database, path: Path) -> None:
    """Copies one consistent state. The server may go on working."""
    with replacing(path) as scratch:
        scratch.chmod(0o600)
        with closing(sqlite_database(scratch)) as copy:
            copy.name = str(path)
            copy.migrate()
            _copy(database, copy, lambda connection: None)
    with database.writing() as connection:
        audit.record(connection, None, "backed up", path.name)


def restore(path: Path, database: Database) -> None:
    """Fills a database that has no users yet. A backup of an older release is migrated on the way."""
    with database.reading() as connection:
        if connection.scalar(sa.select(sa.func.count()).select_from(schema.users)):
            raise InputError(database.name, "it is in use already. Restore into a new folder or database.")
    with tempfile.TemporaryDirectory() as folder:
        scratch = Path(folder, "backup")
        try:
            shutil.copyfile(path, scratch)
        except OSError as error:
            raise unopenable(path, error) from error
        with scratch.open("rb") as file:
            if file.read(len(_SQLITE)) != _SQLITE:
                raise _no_backup(str(path))
        with closing(sqlite_database(scratch)) as source:
            source.name = str(path)
            _verify(source)
            source.migrate()
            _copy(source, database, lambda connection: audit.record(connection, None, "restored", path.name))


def _verify(backup: Database) -> None:
    with backup.explained(), backup.reading() as connection:
        tables = sa.inspect(connection).get_table_names()
        sound = connection.exec_driver_sql("PRAGMA integrity_check").scalar() == "ok"
    if not sound or not {"alembic_version", schema.audit.name} <= set(tables):
        raise _no_backup(backup.name)


def _no_backup(name: str) -> InputError:
    return InputError(name, "it is not a whole regsift backup. Give a file made by `regsift backup`.")


def _copy(source: Database, target: Database, finish: Callable[[sa.Connection], None]) -> None:
    with target.explained(), source.reading() as reading, target.writing() as writing:
        for table in _KEPT:
            bulky = any(isinstance(column.type, sa.LargeBinary) for column in table.columns)
            query = table.select().order_by(*table.primary_key)
            rows = reading.execute(query.execution_options(yield_per=1 if bulky else 1000))
            for batch in rows.mappings().partitions():
                writing.execute(table.insert(), [dict(row) for row in batch])
            if not target.is_sqlite and "id" in table.columns:
                sequence = sa.func.pg_get_serial_sequence(table.name, "id")
                writing.execute(sa.select(sa.func.setval(sequence, sa.func.max(table.c.id))))
        finish(writing)
