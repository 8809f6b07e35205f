import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest
import sqlalchemy as sa

from regsift.review.store.database import open_database
from regsift.review.store.schema import files
from tests.support.review import on_both_databases
from tests.support.waiting import wait_until


def write_together(database, last_step):
    """Two writers in one commit: the second queues up during the first's turn. Gives how each ended."""
    began = threading.Event()

    def write(name, step):
        with database.writing() as connection:
            connection.execute(files.insert(), {"sha256": name, "content": b""})
            step(connection)

    def wait_for_the_second(_):
        began.set()
        wait_until(lambda: database._turns._waiting)

    with ThreadPoolExecutor(2) as threads:
        first = threads.submit(write, "first", wait_for_the_second)
        began.wait()
        second = threads.submit(write, "second", last_step)
    with database.autocommitting() as connection:
        return first.exception(), second.exception(), set(connection.scalars(sa.select(files.c.sha256)))


@pytest.fixture
def database(tmp_path, database_url):
    with closing(open_database(tmp_path, database_url)) as opened:
        yield opened


@on_both_databases
def test_writers_who_queue_up_share_one_commit(database):
    commits = []
    sa.event.listen(database.engine, "commit", commits.append)
    assert write_together(database, lambda _: None) == (None, None, {"first", "second"})
    assert len(commits) == 1


@on_both_databases
def test_a_writer_who_fails_takes_back_only_their_own_changes(database):
    first, second, saved = write_together(
        database, lambda connection: connection.exec_driver_sql("SELECT nonsense")
    )
    assert (first, saved) == (None, {"first"}) and second


@on_both_databases
def test_nobody_is_told_of_success_when_the_database_drops_the_transaction(database):
    first, second, saved = write_together(database, lambda connection: connection.exec_driver_sql("ROLLBACK"))
    assert first and second and not saved
    assert write_together(database, lambda _: None)[2] == {"first", "second"}
