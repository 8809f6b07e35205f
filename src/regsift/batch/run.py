"""A whole folder at once: what is new or changed goes to the workers, and results are saved as they come."""

import os
import random
import shutil
from collections.abc import Iterator
from concurrent.futures import FIRST_COMPLETED, Future, wait
from contextlib import AbstractContextManager
from dataclasses import replace
from pathlib import Path

from regsift.batch.cluster import cluster_workers
from regsift.batch.combined import write_tables
from regsift.batch.folder import names_in
from regsift.batch.isolation import JobError
from regsift.batch.model import BatchSummary, FileOutcome
from regsift.batch.results import Results, digest, open_results
from regsift.batch.tasks import Job, Result, Task, perform
from regsift.batch.workers import Workers, local_workers
from regsift.errors import InputError, UsageError
from regsift.files import read_file
from regsift.work import Progress, usable_cores

DEFAULT_TIMEOUT = 900.0
# Enough that no worker waits for its next file, and few enough that memory does not grow with the folder.
_JOBS_PER_WORKER = 2
_SECONDS_BETWEEN_LOOKS = 1.0


def run_batch(
    folder: str | os.PathLike[str],
    out: str | os.PathLike[str],
    task: Task = Task(),  # noqa: B008 - frozen
    *,
    workers: int | None = None,
    cluster: str | None = None,
    timeout: float = DEFAULT_TIMEOUT,
    progress: Progress | None = None,
) -> BatchSummary:
    """Runs a task on each file under `folder`, and writes the results to `out`.

    `timeout` is the seconds allowed for one file. `progress` is told the files done, of those to be done.
    """
    folder, out = Path(folder), Path(out)
    _check(folder, out, workers, cluster, timeout)
    names = names_in(folder, leaving_out=out)
    if not names:
        raise InputError(folder, "the folder holds no files. Check the path.")
    batch = _Batch(folder, task)

    def start_workers() -> AbstractContextManager[Workers]:
        if cluster is not None:
            return cluster_workers(perform, cluster, task.model, timeout)
        return local_workers(perform, workers or usable_cores(), timeout)

    with open_results(out) as results:
        outcomes = {name: kept for name in names if (kept := batch.kept(name, results))}
        waiting, before = [name for name in names if name not in outcomes], len(outcomes)
        if waiting:
            with start_workers() as started:
                for outcome in batch.work(waiting, started, results):
                    if outcome:
                        outcomes[outcome.name] = outcome
                    if progress:
                        progress(len(outcomes) - before, len(waiting))
        files = tuple(outcomes[name] for name in names)
        return BatchSummary(files, write_tables(out, results.ledger, files))


def _check(folder: Path, out: Path, workers: int | None, cluster: str | None, timeout: float) -> None:
    if not os.path.isdir(folder):  # noqa: PTH112 - Path.is_dir raises on a name that is too long
        raise InputError(folder, "it is not a folder. Check the path.")
    if os.path.realpath(out) == os.path.realpath(folder):
        raise UsageError("--out is the folder of documents itself. Give another, or a subfolder of it.")
    if workers is not None and cluster is not None:
        raise UsageError(
            "--workers counts this machine's processes, and a cluster has its own. Give one of them."
        )
    if workers is not None and workers < 1:
        raise UsageError(f"--workers is {workers}. Give 1 or more.")
    if not timeout > 0:
        raise UsageError(f"--timeout is {timeout:g}. Give the seconds that one file may take.")


class _Batch:
    def __init__(self, folder: Path, task: Task) -> None:
        self._folder, self._task = folder, task
        self._engine = task.engine()
        # The engine names the model by its content. Installing Tesseract changes what a scan gives.
        self._settings = repr((replace(task, model=None), self._engine, bool(shutil.which("tesseract"))))

    def kept(self, name: str, results: Results) -> FileOutcome | None:
        if results.ledger.entry(name) is None:
            return None
        try:
            return results.kept(name, self._fingerprint(self._content(name)))
        except InputError:
            return None

    def work(self, names: list[str], workers: Workers, results: Results) -> Iterator[FileOutcome | None]:
        """Each file's outcome as it comes, and None now and then while none does."""
        # Like files stand together. In a mixed order, the time taken so far tells the time left.
        waiting = random.Random(0).sample(names, len(names))
        running = dict[Future[Result], tuple[str, str]]()
        while waiting or running:
            room = _JOBS_PER_WORKER * workers.capacity()
            while waiting and len(running) < room:
                name = waiting.pop()
                try:
                    data = self._content(name)
                except InputError as error:
                    yield results.fail(name, error.problem)
                else:
                    running[workers.submit(Job(self._task, self._engine, name, data))] = (
                        name,
                        self._fingerprint(data),
                    )
            yield None
            for future in wait(running, _SECONDS_BETWEEN_LOOKS, FIRST_COMPLETED).done:
                yield _settle(future, *running.pop(future), results)

    def _content(self, name: str) -> bytes:
        path = self._folder / name
        # Opening a pipe or a device could block for ever.
        if os.path.exists(path) and not (path.is_file() or path.is_dir()):  # noqa: PTH110 - never raises
            raise InputError(name, "it is not an ordinary file. Move it out of the folder.")
        return read_file(path)

    def _fingerprint(self, data: bytes) -> str:
        return digest(f"{self._settings} {digest(data)}".encode())


def _settle(future: Future[Result], name: str, fingerprint: str, results: Results) -> FileOutcome:
    try:
        return results.save(name, fingerprint, future.result())
    except InputError as error:
        return results.fail(name, error.problem if error.source == name else str(error))
    except JobError as error:
        return results.fail(name, str(error))
