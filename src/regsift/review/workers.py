"""Processes for the work that opens an uploaded file. The server itself never parses one."""

import threading
from collections.abc import Callable
from typing import TypeVar

from regsift.batch.isolation import JobError, WorkerPool
from regsift.errors import InputError
from regsift.work import Progress

Result = TypeVar("Result")


class Workers:
    """A few isolated workers, each started when it is first needed."""

    def __init__(self, count: int, seconds: float) -> None:
        self._pool, self._places, self._seconds = WorkerPool(), threading.Semaphore(count), seconds

    def run(
        self,
        source: str,
        function: Callable[..., Result],
        *arguments: object,
        progress: Progress | None = None,
    ) -> Result:
        """A hang or a crash is an `InputError` that names `source`."""
        try:
            with self._places:
                return self._pool.run(function, *arguments, timeout=self._seconds, progress=progress)
        except JobError as error:
            raise InputError(source, str(error)) from error

    def close(self) -> None:
        self._pool.close()
