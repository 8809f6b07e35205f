"""`regsift batch`: a whole folder of documents at once."""

import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import asdict
from datetime import timedelta
from pathlib import Path
from typing import Annotated

import typer
from rich.console import Console
from rich.progress import BarColumn, TextColumn
from rich.progress import Progress as Bar

from regsift.batch.model import BatchSummary
from regsift.batch.run import DEFAULT_TIMEOUT, run_batch
from regsift.batch.tasks import Task, TaskName
from regsift.cli.main import BAD_INPUT, report_error
from regsift.cli.options import NearMissesOption, ThresholdOption, folder_option
from regsift.errors import InputError
from regsift.output.json import json_line
from regsift.output.terminal import print_line, print_message, write
from regsift.output.wording import counted
from regsift.work import Progress

_INTERRUPTED = 130
_SECONDS_BETWEEN_LOG_LINES = 10


def command(
    folder: Annotated[Path, typer.Argument(metavar="FOLDER", help="Documents, in any subfolders.")],
    out: Annotated[Path, folder_option("the results")],
    task: Annotated[TaskName, typer.Option(help="The command to run on each file.")] = "rules",
    as_json: Annotated[bool, typer.Option("--json", help="Print the summary as one JSON object.")] = False,
    workers: Annotated[
        int | None, typer.Option(metavar="N", help="Processes on this machine. Default: one for each core.")
    ] = None,
    cluster: Annotated[
        str | None, typer.Option(metavar="ADDRESS", help="Run on a Dask scheduler, such as tls://host:8786.")
    ] = None,
    timeout: Annotated[
        float, typer.Option(metavar="SECONDS", help="The time allowed for one file.")
    ] = DEFAULT_TIMEOUT,
    threshold: ThresholdOption = None,
    near_misses: NearMissesOption = False,
    model: Annotated[
        str | None, typer.Option(metavar="NAME", help="As for `regsift rules` or `regsift relations`.")
    ] = None,
) -> None:
    """Run rules, relations or facts on every file in a folder. A second run redoes only what changed."""
    settings = Task(task, model, threshold, near_misses)
    if cluster and _is_exposed(cluster):
        print_message(f"{cluster} is not a tls:// address, so the documents travel unencrypted.", "warn")
    try:
        with _progress() as progress:
            summary = run_batch(
                folder, out, settings, workers=workers, cluster=cluster, timeout=timeout, progress=progress
            )
    except KeyboardInterrupt:
        print_message("Stopped. Finished work is kept, and the same command takes up the rest.")
        raise typer.Exit(_INTERRUPTED) from None
    _report(summary, as_json)
    if summary.failed:
        raise typer.Exit(BAD_INPUT)


def _is_exposed(address: str) -> bool:
    scheme, _, place = address.rpartition("://")
    return scheme != "tls" and not place.startswith(("127.", "localhost:", "[::1]"))


def _report(summary: BatchSummary, as_json: bool) -> None:
    for file in summary.files:
        for notice in file.notices:
            if file.status == "failed":
                report_error(InputError(file.name, notice))
            else:
                print_message(f"{file.name}: {notice}", "warn")
    for path in summary.tables:
        print_message(f"Wrote {path}")
    counts = {status: len(summary.having(status)) for status in ("done", "kept", "failed")}
    if as_json:
        write(json_line({**counts, "files": [asdict(file) for file in summary.files]}))
    else:
        print_line(
            f"{counted(len(summary.files), 'file')}: {counts['done']:,} done, "
            f"{counts['kept']:,} kept from an earlier run, {counts['failed']:,} failed."
        )


def progress_text(done: int, total: int, seconds: float) -> str:
    text = f"{done:,} of {counted(total, 'file')}"
    if not 0 < done < total:
        return text
    left = timedelta(seconds=round(seconds / done * (total - done)))
    return f"{text}, about {left} left"


@contextmanager
def _progress() -> Iterator[Progress]:
    """A bar on a terminal. Elsewhere a line now and then, for the log of a long run."""
    started: float | None = None
    logged = time.monotonic()

    def show(done: int, total: int) -> None:
        nonlocal started, logged
        now = time.monotonic()
        started = started or now
        text = progress_text(done, total, now - started)
        if sys.stderr.isatty():
            bar.update(line, completed=done, total=total, description=text, visible=True)
        elif now - logged >= _SECONDS_BETWEEN_LOG_LINES:
            logged = now
            print_message(text)

    columns = BarColumn(), TextColumn("{task.description}")
    with Bar(*columns, console=Console(stderr=True), transient=True, disable=not sys.stderr.isatty()) as bar:
        line = bar.add_task("", visible=False)
        yield show
