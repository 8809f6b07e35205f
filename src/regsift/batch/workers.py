"""Where jobs run. This machine and a cluster both give an `Executor`, whose threads each mind a process."""

from collections.abc import Callable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import contextmanager
from typing import NamedTuple

from regsift.batch.isolation import WorkerPool
from regsift.batch.tasks import Job, Result

Perform = Callable[[Job], Result]


class Workers(NamedTuple):
    submit: Callable[[Job], Future[Result]]
    # How many jobs can run at once, now.
    capacity: Callable[[], int]


@contextmanager
def local_workers(perform: Perform, count: int, timeout: float) -> Iterator[Workers]:
    pool, executor = WorkerPool(), ThreadPoolExecutor(count)
    try:
        yield Workers(lambda job: executor.submit(pool.run, perform, job, timeout=timeout), lambda: count)
    finally:
        executor.shutdown(wait=False, cancel_futures=True)
        pool.close()
        executor.shutdown()
