"""Sharing a long PDF's pages among processes. PDFium cannot use threads."""

import gc
import math
import threading
from collections.abc import Callable
from itertools import pairwise

import pypdfium2

from regsift.document.readers.pdf.chapters import Chapter, read_chapter
from regsift.document.readers.pdf.pdfium import open_pdf
from regsift.errors import InputError
from regsift.work import Progress

# The same for any number of processes, since running headers are found within a chapter.
_CHAPTER_PAGES = 24
# Starting a process takes about as long as reading this many pages.
_PAGES_A_PROCESS = 60

_worker_pdf: pypdfium2.PdfDocument | None = None


def read_chapters(
    pdf: pypdfium2.PdfDocument,
    pages: int,
    data: bytes,
    source: str,
    progress: Progress | None,
    workers: int,
) -> list[Chapter]:
    """This process reads too, beside `workers - 1` others."""
    count = math.ceil(pages / _CHAPTER_PAGES)
    bounds = [1 + pages * index // count for index in range(count + 1)]
    waiting = [range(start, stop) for start, stop in pairwise(bounds)][::-1]
    done: dict[range, Chapter] = {}
    turn = threading.Lock()

    def work(read: Callable[[range], Chapter], *, reports: bool = False) -> None:
        while True:
            with turn:
                if not waiting:
                    return
                numbers = waiting.pop()
            chapter = read(numbers)
            with turn:
                done[numbers] = chapter
                pages_done = sum(map(len, done))
            if reports and progress:
                progress(pages_done, pages)

    def work_here() -> None:
        try:
            work(lambda numbers: read_chapter(pdf, numbers), reports=True)
        finally:
            waiting.clear()

    helpers = min(workers, pages // _PAGES_A_PROCESS) - 1
    if helpers > 0:
        _with_helpers(work, work_here, helpers, data, source)
    else:
        work_here()
    if progress:
        progress(pages, pages)
    return [done[numbers] for numbers in sorted(done, key=lambda numbers: numbers.start)]


def _with_helpers(
    work: Callable[[Callable[[range], Chapter]], None],
    work_here: Callable[[], None],
    count: int,
    data: bytes,
    source: str,
) -> None:
    from concurrent.futures import BrokenExecutor, ProcessPoolExecutor, ThreadPoolExecutor
    from multiprocessing import get_context

    # Spawned, because a fork would copy the locks that other threads hold.
    with (
        ProcessPoolExecutor(
            count, get_context("spawn"), _open_in_worker, (data, source, gc.get_threshold())
        ) as processes,
        ThreadPoolExecutor(count) as feeders,
    ):
        feeding = [
            feeders.submit(work, lambda numbers: processes.submit(_read_in_worker, numbers).result())
            for _ in range(count)
        ]
        work_here()
        try:
            for feeder in feeding:
                feeder.result()
        except BrokenExecutor as error:
            raise InputError(
                source, "the PDF reader crashed on it. Print it to a new PDF and try that."
            ) from error


def _open_in_worker(data: bytes, source: str, collect_after: tuple[int, int, int]) -> None:
    global _worker_pdf
    gc.set_threshold(*collect_after)
    _worker_pdf = open_pdf(data, source)


def _read_in_worker(numbers: range) -> Chapter:
    return read_chapter(_worker_pdf, numbers)
