"""Processes for the work that opens an uploaded file. The server itself never parses one."""

import queue
from collections.abc import Callable
from typing import TypeVar

from regsift.batch.isolation import IsolatedWorker, JobError
from regsift.errors import InputError
from regsift.work import Progress

Result = TypeVar("Result")


class Workers:
    """A few isolated workers, each started when it is first needed."""

    def __init__(self, count: int, seconds: float) -> None:
        self._all, self._seconds = [IsolatedWorker() for _ in range(count)], seconds
        self._idle = queue.LifoQueue[IsolatedWorker]()
        for worker in self._all:
            self._idle.put(worker)

    def run(
        self,
        source: str,
        function: Callable[..., Result],
        *arguments: object,
        progress: Progress | None = None,
    ) -> Result:
        """A hang or a crash is an `InputError` that names `source`."""
        worker = self._idle.get()
        try:
            return worker.run(function, *arguments, timeout=self._seconds, progress=progress)
        except JobError as error:
            raise InputError(source, str(error)) from error
        finally:
            self._idle.put(worker)

    def close(self) -> None:
        for worker in self._all:
            worker.close()
