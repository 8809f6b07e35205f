"""What the commands share: delivering results, the loop over several files, and the progress bar."""

import sys
import time
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Generic, TypeVar

import typer

from regsift.cli.main import BAD_INPUT, report_error
from regsift.errors import InputError, UsageError
from regsift.files import replacing, unwritable
from regsift.output.json import json_line, json_text
from regsift.output.terminal import print_line, print_message, printable, write
from regsift.work import Progress

Result = TypeVar("Result")


_SECONDS_BEFORE_A_BAR = 0.4
_SECONDS_BETWEEN_REDRAWS = 0.1


def check_output(path: Path, suffixes: Collection[str], inputs: Iterable[Path]) -> None:
    """Refuses, before the work starts, a file that could not or must not be written."""
    if path.suffix.lower() not in suffixes:
        raise UsageError(f"{path}: its ending names no format. Use one of {', '.join(sorted(suffixes))}.")
    try:
        if not path.parent.is_dir():
            raise UsageError(
                f"{path}: the folder {path.parent} does not exist. Create it, or choose another."
            )
        if path.is_dir():
            raise UsageError(f"{path}: this is a folder. Give the name of a file.")
        if path.exists() and any(source.exists() and path.samefile(source) for source in inputs):
            raise UsageError(f"{path}: this is an input, and would be overwritten. Choose another name.")
    except OSError as error:
        raise unwritable(path, error) from error


def write_output(path: Path, content: bytes | str) -> None:
    """Writes a file whole or not at all, and says so."""
    with replacing(path) as scratch:
        scratch.write_bytes(content.encode("utf-8", "replace") if isinstance(content, str) else content)
    print_message(f"Wrote {path}")


@dataclass(frozen=True, kw_only=True)
class Output(Generic[Result]):
    """Where a command's results go: the terminal or JSON on standard output, and the files of `-o`.

    Make it before the work starts: that is when it checks `paths`.
    """

    inputs: Sequence[Path]
    paths: Sequence[Path] | None
    as_json: bool
    to_json: Callable[[Result], Mapping[str, object]]
    # Prints a result in full.
    show: Callable[[Result], None]
    # A file's content by its suffix, from all the results. ".json" is always there.
    formats: Mapping[str, Callable[[Sequence[Result]], bytes | str]]
    # Prints the gist of a result, in place of `show`, when the details go to a file.
    summarise: Callable[[Result], None] | None = None

    def __post_init__(self) -> None:
        for path in self.paths or ():
            check_output(path, {".json", *self.formats}, self.inputs)

    def deliver(self, result: Result) -> None:
        """For a command that makes one result of all its inputs."""
        self._print(result)
        self._write([result], as_list=False)

    def deliver_each(self, work: Callable[[Path, Progress], Result]) -> None:
        """Works through the inputs. A bad file costs only itself, and makes the exit status 2."""
        kept, done = [], 0
        for path in self.inputs:
            try:
                with progress_bar(path.name) as progress:
                    result = work(path, progress)
            except InputError as error:
                report_error(error)
                continue
            if done and not self.as_json:
                print_line()
            done += 1
            self._print(result)
            if self.paths:
                kept.append(result)
        if kept:
            self._write(kept, as_list=len(self.inputs) > 1)
        if done < len(self.inputs):
            raise typer.Exit(BAD_INPUT)

    def _print(self, result: Result) -> None:
        if self.as_json:
            write(json_line(self.to_json(result)))
        elif self.paths and self.summarise:
            self.summarise(result)
        else:
            self.show(result)

    def _write(self, results: Sequence[Result], *, as_list: bool) -> None:
        for path in self.paths or ():
            suffix = path.suffix.lower()
            if suffix in self.formats:
                write_output(path, self.formats[suffix](results))
            else:
                objects = [self.to_json(result) for result in results]
                write_output(path, json_text(objects if as_list else objects[0]))


@contextmanager
def progress_bar(label: str) -> Iterator[Progress]:
    """A function of (done, total). The bar appears on a terminal only, and only if the work takes a while."""
    due = time.monotonic() + _SECONDS_BEFORE_A_BAR
    draw: Progress | None = None

    def show(done: int, total: int) -> None:
        nonlocal due, draw
        if time.monotonic() >= due and sys.stderr.isatty():
            draw = draw or _open_bar(label, stack)
            draw(done, total)
            due = time.monotonic() + _SECONDS_BETWEEN_REDRAWS

    with ExitStack() as stack:
        yield show


def _open_bar(label: str, stack: ExitStack) -> Progress:
    from rich.console import Console
    from rich.progress import BarColumn, MofNCompleteColumn, TextColumn
    from rich.progress import Progress as Bar

    columns = TextColumn("{task.description}", markup=False), BarColumn(), MofNCompleteColumn()
    # Only the calls redraw it, so that no thread competes with the work.
    bar = Bar(
        *columns, console=Console(stderr=True), transient=True, auto_refresh=False, redirect_stdout=False
    )
    task = stack.enter_context(bar).add_task(printable(label))
    return lambda done, total: bar.update(task, completed=done, total=total, refresh=True)
