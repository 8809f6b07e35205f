"""Running a job in a process of its own, which may hang or crash without harm to the caller."""

import os
import pickle
import queue
import subprocess
import sys
import threading
from collections.abc import Callable
from contextlib import suppress
from typing import Any, NamedTuple, Self, TypeVar

from regsift.errors import RegsiftError
from regsift.work import Progress

Result = TypeVar("Result")
_THREAD_SETTINGS = (
    "OMP_NUM_THREADS",
    "OMP_THREAD_LIMIT",
    "OPENBLAS_NUM_THREADS",
    "MKL_NUM_THREADS",
    "RAYON_NUM_THREADS",
    "VECLIB_MAXIMUM_THREADS",
)


class JobError(RegsiftError):
    """A job hung, crashed its process, or met a fault in regsift. The message does not name the file."""


class Request(NamedTuple):
    # The pickled function and arguments. The job's thread unpickles them, since that imports modules.
    call: bytes
    timeout: float
    wants_progress: bool


class IsolatedWorker:
    """A child process that runs one job at a time on one thread. It starts on demand, and after a crash.

    The child is a fresh interpreter and not a fork, since neither PDFium nor ONNX Runtime survives a fork.
    It is not a `multiprocessing` child either: Dask's workers are daemons, which may not have those.
    It ends when its parent does, however that ends.
    """

    def __init__(self) -> None:
        self._process: subprocess.Popen[bytes] | None = None
        self._closed = False
        self._lock = threading.Lock()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def run(
        self,
        function: Callable[..., Result],
        *arguments: object,
        timeout: float,
        progress: Progress | None = None,
    ) -> Result:
        """`function(*arguments)`, for a function that can be imported by its name.

        If `progress` is given, the function also gets `progress=`, and its calls come back here.
        A `RegsiftError` is raised as it was. Anything else that goes wrong is a `JobError`.
        """
        request = Request(pickle.dumps((function, arguments)), timeout, progress is not None)
        process, expired = self._started(), threading.Event()

        def expire() -> None:
            expired.set()
            process.kill()

        timer = threading.Timer(min(timeout, threading.TIMEOUT_MAX), expire)
        timer.daemon = True
        timer.start()
        reply = None
        try:
            reply = _exchange(process, request, progress)
        finally:
            timer.cancel()
            if reply is None or expired.is_set():
                _end(process)
        if reply is None:
            raise JobError(_overrun(timeout) if expired.is_set() else _crash(process.returncode))
        kind, value = reply
        if kind == "error":
            raise value
        return value  # type: ignore[no-any-return]

    def close(self) -> None:
        """Ends the process for good. Another thread may call this to stop a job."""
        with self._lock:
            self._closed = True
            if self._process:
                _end(self._process)

    def _started(self) -> subprocess.Popen[bytes]:
        with self._lock:
            if self._closed:
                raise JobError("the work was stopped.")
            if self._process and self._process.poll() is None:
                return self._process
            if self._process:
                _end(self._process)
            # -P keeps the current folder, which may hold anyone's files, off the import path.
            self._process = subprocess.Popen(
                [sys.executable, "-P", "-m", "regsift.batch.child"],
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                env=os.environ
                | dict.fromkeys(_THREAD_SETTINGS, "1")
                | {"PYTHONPATH": os.pathsep.join(filter(None, sys.path))},
                # Ctrl-C is for the parent. On Windows this does nothing, and the child ignores the key.
                start_new_session=True,
            )
            return self._process


class WorkerPool:
    """Lends an isolated worker to each thread that asks. A worker keeps its model loaded between jobs."""

    def __init__(self) -> None:
        self._idle = queue.LifoQueue[IsolatedWorker]()
        self._all = list[IsolatedWorker]()
        self._closed = False

    def run(
        self,
        function: Callable[..., Result],
        *arguments: object,
        timeout: float,
        progress: Progress | None = None,
    ) -> Result:
        try:
            worker = self._idle.get_nowait()
        except queue.Empty:
            worker = IsolatedWorker()
            self._all.append(worker)
        if self._closed:
            worker.close()
        try:
            return worker.run(function, *arguments, timeout=timeout, progress=progress)
        finally:
            self._idle.put(worker)

    def close(self) -> None:
        self._closed = True
        for worker in self._all:
            worker.close()


def _exchange(
    process: subprocess.Popen[bytes], request: Request, progress: Progress | None
) -> tuple[str, Any] | None:
    """The job's result or error, or None if the process ended first."""
    assert process.stdin and process.stdout
    try:
        pickle.dump(request, process.stdin)
        process.stdin.flush()
    except (OSError, ValueError):
        return None
    while True:
        try:
            kind, value = pickle.load(process.stdout)
        except (EOFError, OSError, ValueError, pickle.UnpicklingError):
            return None
        if kind != "progress":
            return kind, value
        if progress:
            progress(*value)


def _end(process: subprocess.Popen[bytes]) -> None:
    process.kill()
    process.wait()
    for pipe in filter(None, (process.stdin, process.stdout)):
        with suppress(OSError):
            pipe.close()


def _overrun(timeout: float) -> str:
    return f"it took longer than {timeout:g} seconds and was stopped. Split the file, or allow more time."


def _crash(status: int) -> str:
    how = f"signal {-status}" if status < 0 else f"status {status}"
    return f"the process that worked on it crashed ({how}). The file may be damaged, or need more memory."
