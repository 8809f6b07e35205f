"""The database: SQLite in a file, or PostgreSQL by URL."""

import json
import sqlite3
import zlib
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager
from pathlib import Path
from typing import Any

import sqlalchemy as sa
from alembic import command
from alembic.config import Config
from alembic.runtime.migration import MigrationContext
from alembic.script import ScriptDirectory
from sqlalchemy.dialects import postgresql, sqlite

from regsift.errors import InputError, MissingExtraError, UsageError
from regsift.review.store.schema import reviews
from regsift.review.store.turns import Turns

DATABASE_FILE = "regsift.sqlite3"

_MIGRATIONS = Path(__file__).parent / "migrations"
# PostgreSQL knows an advisory lock by a number. This one spells "regsift".
_WRITE_LOCK = int.from_bytes(b"regsift")
# One for each of the server's threads. A connection beyond `pool_size` is opened anew for each use.
_POOL = {"pool_size": 40, "max_overflow": 20, "pool_use_lifo": True}
# An older connection is replaced before use, since a firewall or a restart may have cut it.
_CONNECTION_SECONDS = 300


class Database:
    """Readers see one consistent state. Writers take turns, so nothing comes between check and change."""

    def __init__(self, engine: sa.Engine, name: str) -> None:
        self.engine, self.name = engine, name
        self.is_sqlite = engine.dialect.name == "sqlite"
        lock = f"BEGIN ISOLATION LEVEL READ COMMITTED; SELECT pg_advisory_xact_lock({_WRITE_LOCK})"
        self._turns = Turns(engine, "BEGIN IMMEDIATE" if self.is_sqlite else lock)

    def autocommitting(self) -> sa.Connection:
        """Each statement is a transaction of its own, which spares the two that begin and end one."""
        return self.engine.connect()

    @contextmanager
    def reading(self) -> Iterator[sa.Connection]:
        with self.engine.connect() as connection:
            connection.exec_driver_sql(
                "BEGIN" if self.is_sqlite else "BEGIN ISOLATION LEVEL REPEATABLE READ READ ONLY"
            )
            yield connection
            # At a rollback, psycopg would forget its prepared statements.
            connection.commit()

    def writing(self) -> AbstractContextManager[sa.Connection]:
        """A transaction that is on disk when the block ends."""
        return self._turns.take()

    def migrate(self) -> None:
        """Brings the tables up to this release, in one transaction."""
        config = Config()
        config.set_main_option("script_location", str(_MIGRATIONS).replace("%", "%%"))
        known = {script.revision for script in ScriptDirectory.from_config(config).walk_revisions()}
        with self.explained(), self.writing() as connection:
            current = MigrationContext.configure(connection).get_current_revision()
            if current and current not in known:
                raise InputError(
                    self.name, "a newer release of regsift wrote this database. Upgrade regsift."
                )
            config.attributes["connection"] = connection
            command.upgrade(config, "head")

    @contextmanager
    def explained(self) -> Iterator[None]:
        """Turns the driver's faults into a message for whoever runs the command."""
        try:
            yield
        except sa.exc.DBAPIError as error:
            cause = str(error.orig).partition("\n")[0]
            raise InputError(
                self.name, f"the database cannot be used ({cause}). Check it, then retry."
            ) from error

    def close(self) -> None:
        self.engine.dispose()


def open_database(folder: Path, url: str | None = None) -> Database:
    """The database at `url`, or else in the data folder, made or migrated as needed."""
    database = _postgresql(url) if url else sqlite_database(_private_file(folder))
    database.migrate()
    return database


def existing_database(folder: Path, url: str | None = None) -> Database:
    """Like `open_database`, but makes nothing: a wrong name must not give an empty database."""
    problem = "it holds no reviews. Give the --data or the --database that `regsift serve` uses."
    if not url and not (folder / DATABASE_FILE).is_file():
        raise InputError(folder, problem)
    database = _postgresql(url) if url else sqlite_database(folder / DATABASE_FILE)
    with database.explained(), database.reading() as connection:
        is_ours = sa.inspect(connection).has_table(reviews.name)
    if not is_ours:
        database.close()
        raise InputError(database.name, problem)
    database.migrate()
    return database


def _private_file(folder: Path) -> Path:
    path = folder / DATABASE_FILE
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        # Closing a handle on a database that this process has open would drop SQLite's locks on it.
        if not path.exists():
            path.touch(mode=0o600)
    except OSError as error:
        raise InputError(
            folder, f"it cannot be the data folder ({error.strerror}). Choose another."
        ) from error
    return path


def sqlite_database(path: Path) -> Database:
    engine = sa.create_engine(
        sa.URL.create("sqlite", database=str(path)),
        connect_args={"isolation_level": None, "timeout": 60},
        hide_parameters=True,
        **_POOL,
    )

    @sa.event.listens_for(engine, "connect")
    def configure(connection: sqlite3.Connection, _record: object) -> None:
        for setting in ("journal_mode = WAL", "synchronous = FULL", "foreign_keys = ON"):
            connection.execute(f"PRAGMA {setting}")

    return Database(engine, str(path))


def _postgresql(text: str) -> Database:
    try:
        url = sa.make_url(text)
    except (sa.exc.ArgumentError, ValueError):
        url = None
    if url is None or url.get_backend_name() not in ("postgresql", "postgres"):
        raise UsageError("The database's URL must have the form postgresql://user:password@host/name.")
    try:
        engine = sa.create_engine(
            url.set(drivername="postgresql+psycopg"),
            # As with SQLite, the driver begins no transaction by itself: `Database` does.
            isolation_level="AUTOCOMMIT",
            pool_recycle=_CONNECTION_SECONDS,
            hide_parameters=True,
            **_POOL,
        )
    except ImportError as error:
        raise MissingExtraError(
            'PostgreSQL needs the postgres extra. Run: pip install "regsift[postgres]"'
        ) from error
    return Database(engine, url.set(query={}).render_as_string(hide_password=True))


def insert_new(connection: sa.Connection, table: sa.Table, rows: list[dict[str, Any]]) -> None:
    """Inserts the rows that the table does not hold yet."""
    if rows:
        insert = sqlite.insert if connection.dialect.name == "sqlite" else postgresql.insert
        connection.execute(insert(table).on_conflict_do_nothing(), rows)


def packed(value: object) -> bytes:
    """Bulky JSON, for a binary column."""
    return zlib.compress(json.dumps(value, separators=(",", ":")).encode(), 3)


def unpacked(data: bytes) -> Any:
    return json.loads(zlib.decompress(data))
