"""Where jobs run. This machine and a cluster both give an `Executor`, whose threads each mind a process."""

import queue
from collections.abc import Callable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import contextmanager
from typing import NamedTuple

from regsift.batch.isolation import IsolatedWorker
from regsift.batch.tasks import Job, Result

Perform = Callable[[Job], Result]


class Workers(NamedTuple):
    submit: Callable[[Job], Future[Result]]
    # How many jobs can run at once, now.
    capacity: Callable[[], int]


class WorkerPool:
    """Lends an isolated worker to each thread that asks. A worker keeps its model loaded between jobs."""

    def __init__(self) -> None:
        self._idle = queue.SimpleQueue[IsolatedWorker]()
        self._all = list[IsolatedWorker]()
        self._closed = False

    def run(self, perform: Perform, job: Job, timeout: float) -> Result:
        try:
            worker = self._idle.get_nowait()
        except queue.Empty:
            worker = IsolatedWorker()
            self._all.append(worker)
        if self._closed:
            worker.close()
        try:
            return worker.run(perform, job, timeout=timeout)
        finally:
            self._idle.put(worker)

    def close(self) -> None:
        self._closed = True
        for worker in self._all:
            worker.close()


@contextmanager
def local_workers(perform: Perform, count: int, timeout: float) -> Iterator[Workers]:
    pool, executor = WorkerPool(), ThreadPoolExecutor(count)
    try:
        yield Workers(lambda job: executor.submit(pool.run, perform, job, timeout), lambda: count)
    finally:
        executor.shutdown(wait=False, cancel_futures=True)
        pool.close()
        executor.shutdown()
