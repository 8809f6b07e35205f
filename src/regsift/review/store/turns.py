"""Writers take turns, and those who queue up share one commit.

Waiting for the disk is most of a small change's cost. With a commit each, twenty reviewers would wait for
it twenty times over.
"""

import threading
from collections import deque
from collections.abc import Iterator
from concurrent.futures import Future
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import Any

import sqlalchemy as sa

from regsift.review.errors import UnsavedError

_LARGEST_GROUP = 20


@dataclass(slots=True)
class _Group:
    connection: sa.Connection
    size: int = 0
    committed: Future[None] = field(default_factory=Future)


class Turns:
    def __init__(self, engine: sa.Engine, opening: str) -> None:
        """`opening` is the statement that takes the database's own lock, against other processes."""
        self._engine, self._opening = engine, opening
        self._lock = threading.Lock()
        # One entry for each writer who waits. A deque, because its ends are safe without a lock.
        self._waiting = deque[None]()
        self._group: _Group | None = None

    @contextmanager
    def take(self) -> Iterator[sa.Connection]:
        """The block's changes are on disk when it ends, or it raises and none are. Others' are unaffected."""
        self._waiting.append(None)
        with self._lock:
            self._waiting.pop()
            group = self._group = self._group or self._open()
            try:
                # The name stands for the latest savepoint, and the commit releases them all.
                self._step(group, "SAVEPOINT turn")
                try:
                    yield group.connection
                except BaseException:
                    self._step(group, "ROLLBACK TO SAVEPOINT turn")
                    raise
                if not _is_in_transaction(group.connection):
                    self._end(group, UnsavedError("The database gave up the change. Make it again."))
            finally:
                group.size += 1
                if self._group and (not self._waiting or group.size >= _LARGEST_GROUP):
                    self._end(group, None)
        group.committed.result()

    def _open(self) -> _Group:
        connection = self._engine.connect()
        try:
            connection.exec_driver_sql(self._opening)
        except BaseException:
            connection.close()
            raise
        return _Group(connection)

    def _step(self, group: _Group, statement: str) -> None:
        """If one of these fails, the database has dropped the whole transaction, as on a full disk."""
        try:
            group.connection.exec_driver_sql(statement)
        except sa.exc.SQLAlchemyError as error:
            self._end(group, error)
            raise

    def _end(self, group: _Group, failure: Exception | None) -> None:
        self._group = None
        try:
            with group.connection:
                if failure is None:
                    group.connection.commit()
        except sa.exc.SQLAlchemyError as error:
            failure = error
        if failure:
            group.committed.set_exception(failure)
        else:
            group.committed.set_result(None)


def _is_in_transaction(connection: sa.Connection) -> bool:
    """The drivers know this without asking the database. To commit a lost transaction raises no error."""
    driver: Any = connection.connection.driver_connection
    if connection.dialect.name == "sqlite":
        return bool(driver.in_transaction)
    return bool(driver.info.transaction_status.name == "INTRANS")
