"""Workers on Dask distributed. Documents and models travel as bytes, so no folder needs to be shared."""

import logging
import re
import tempfile
from collections.abc import Callable, Iterator
from concurrent.futures import Future
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path
from typing import Any

from regsift.batch.isolation import JobError, WorkerPool
from regsift.batch.tasks import Job, Result
from regsift.batch.workers import Perform, Workers
from regsift.errors import MissingExtraError, RegsiftError, UsageError
from regsift.files import read_file
from regsift.inference.folders import SHIPPED
from regsift.inference.manifest import MANIFEST

SECONDS_TO_CONNECT, SECONDS_WITHOUT_WORKERS = 15, 120
_SCHEDULER_LOST = "the connection to the scheduler was lost."
_ADDRESS = re.compile(r"(?:(?P<scheme>tcp|tls)://)?(?:[\w.-]+|\[[\w:.%]+\]):(?P<port>\d{1,5})")

# The processes of the Dask worker that imports this module. They end with it.
_POOL = WorkerPool()
_MODELS: dict[str, tempfile.TemporaryDirectory[str]] = {}

ModelFiles = dict[str, bytes]


class ClusterError(RegsiftError):
    """The cluster cannot be reached, or has no workers."""

    def __init__(self, address: str, problem: str) -> None:
        super().__init__(
            f"{address}: {problem} Finished work is kept, and the same command takes up the rest."
        )


@contextmanager
def cluster_workers(perform: Perform, address: str, model: str | None, timeout: float) -> Iterator[Workers]:
    try:
        import dask
        import distributed  # noqa: F401 - only to learn that it is there
    except ImportError as error:
        raise MissingExtraError(
            '--cluster needs the cluster extra. Run: pip install "regsift[cluster]"'
        ) from error

    # Faults reach the user as one message, without the tracebacks that Dask logs on the way.
    logging.getLogger("distributed").setLevel(logging.CRITICAL)
    # A document is meant to travel with its job, however large it is.
    with (
        dask.config.set({"distributed.admin.large-graph-warning-threshold": "1TB"}),
        _connect(address) as client,
    ):
        executor = client.get_executor(pure=False)
        # Dask sends the result of a task to each worker once, and makes it again if they all are lost.
        files = client.submit(dict, _model_files(model), pure=False)

        def capacity() -> int:
            with _reaching(address):
                if not (threads := sum(client.nthreads().values())):
                    client.wait_for_workers(1, timeout=SECONDS_WITHOUT_WORKERS)
                return max(threads, 1)

        def cancellation() -> RegsiftError:
            """Dask cancels every job when it loses the scheduler, and that is no fault of their files."""
            if client.status != "running":
                return ClusterError(address, _SCHEDULER_LOST)
            return JobError("the cluster dropped it. Run the batch again.")

        def submit(job: Job) -> Future[Result]:
            with _reaching(address):
                return _naming_losses(executor.submit(_run, perform, job, timeout, files), cancellation)

        yield Workers(submit, capacity)


def _connect(address: str) -> Any:
    from distributed import Client

    security = _security(address)
    try:
        return Client(address, timeout=SECONDS_TO_CONNECT, set_as_default=False, security=security)  # type: ignore[no-untyped-call]
    except OSError as error:
        cause = str(error).partition("\n")[0]
        raise ClusterError(address, f"no Dask scheduler answers ({cause}). Check the address.") from error


def _security(address: str) -> Any:
    """Checked first, since a client that fails on its settings hangs while it closes."""
    from distributed import Security

    found = _ADDRESS.fullmatch(address)
    if found is None or int(found["port"]) > 65535:
        raise UsageError(f"--cluster is {address!r}. Give the scheduler's address, such as tls://host:8786.")
    try:
        security = Security()  # type: ignore[no-untyped-call]
        settings = security.get_connection_args("client")  # type: ignore[no-untyped-call]
    except (OSError, ValueError) as error:
        raise UsageError(
            f"Dask's TLS settings cannot be used ({error}). Check the files they name."
        ) from error
    if found["scheme"] == "tls" and settings["ssl_context"] is None:
        raise UsageError(
            f"{address} needs certificates. Name them in Dask's settings, as docs/batch.md shows."
        )
    if found["scheme"] != "tls" and settings["require_encryption"]:
        raise UsageError(
            f"Dask's settings require encryption, and {address} has none. Give a tls:// address."
        )
    return security


@contextmanager
def _reaching(address: str) -> Iterator[None]:
    from distributed.client import ClosedClientError
    from distributed.exceptions import WorkerStartTimeoutError

    try:
        yield
    except WorkerStartTimeoutError as error:
        raise ClusterError(address, "the cluster has no workers. Start some.") from error
    except (OSError, RuntimeError, ClosedClientError) as error:
        raise ClusterError(address, _SCHEDULER_LOST) from error


def _naming_losses(future: Future[Result], cancellation: Callable[[], RegsiftError]) -> Future[Result]:
    """Dask tries a lost job again on other workers, and gives up when it has outlived several."""
    from distributed import KilledWorker

    named = Future[Result]()

    def finish(_: object) -> None:
        error = cancellation() if future.cancelled() else future.exception()
        if isinstance(error, KilledWorker):
            error = JobError("each worker that took it was lost. Give the workers more memory.")
        elif error and not isinstance(error, RegsiftError):
            error = JobError(
                f"the cluster failed on it ({type(error).__name__}: {error}). Check the workers."
            )
        if error:
            named.set_exception(error)
        else:
            named.set_result(future.result())

    future.add_done_callback(finish)
    return named


def _model_files(model: str | None) -> ModelFiles:
    """A user's own model. The workers have the shipped ones."""
    if model is None or not Path(model, MANIFEST).is_file() or _is_shipped(model):
        return {}
    return {
        path.name: read_file(path) for path in Path(model).iterdir() if path.is_file() and path.stat().st_size
    }


def _is_shipped(model: str) -> bool:
    """A shipped name wins over a folder of that name."""
    return model in (path.name for path in SHIPPED.iterdir())


def _run(perform: Perform, job: Job, timeout: float, model_files: ModelFiles) -> Result:
    if model_files:
        job = job._replace(task=replace(job.task, model=_model_folder(job.engine, model_files)))
    return _POOL.run(perform, job, timeout=timeout)


def _model_folder(engine: str, files: ModelFiles) -> str:
    if engine not in _MODELS:
        folder = tempfile.TemporaryDirectory(prefix="regsift-model-")
        for name, content in files.items():
            Path(folder.name, name).write_bytes(content)
        _MODELS.setdefault(engine, folder)
    return _MODELS[engine].name
