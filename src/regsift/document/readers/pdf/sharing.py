"""Sharing a long PDF's pages among processes. PDFium cannot use threads."""

import gc
import math
from collections.abc import Iterable, Iterator
from itertools import chain, pairwise
from typing import TYPE_CHECKING

import pypdfium2

from regsift.document.readers.pdf.chapters import Chapter, read_chapter
from regsift.document.readers.pdf.pdfium import opened_pdf
from regsift.errors import InputError
from regsift.work import Progress

if TYPE_CHECKING:
    from multiprocessing.sharedctypes import Synchronized

# The same for any number of processes, since running headers are found within a chapter.
_CHAPTER_PAGES = 24
# Starting a process takes about as long as reading this many pages.
_PAGES_A_PROCESS = 60

# In a helper process: how many chapters all processes together have taken.
_taken: "Synchronized[int]"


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
    runs = [range(start, stop) for start, stop in pairwise(bounds)]
    helpers = min(workers, pages // _PAGES_A_PROCESS) - 1
    if helpers > 0:
        chapters = _read_with_helpers(pdf, runs, data, source, progress, helpers)
    else:
        chapters = _read(pdf, runs, progress, pages)
    if progress:
        progress(pages, pages)
    return [chapters[numbers] for numbers in runs]


def _read(
    pdf: pypdfium2.PdfDocument, runs: Iterable[range], progress: Progress | None = None, pages: int = 0
) -> dict[range, Chapter]:
    chapters: dict[range, Chapter] = {}
    for numbers in runs:
        if progress:
            progress(numbers.start - 1, pages)
        chapters[numbers] = read_chapter(pdf, numbers)
    return chapters


def _read_with_helpers(
    pdf: pypdfium2.PdfDocument,
    runs: list[range],
    data: bytes,
    source: str,
    progress: Progress | None,
    count: int,
) -> dict[range, Chapter]:
    """Each process takes its next chapter itself. This one is too busy to hand them out without delay."""
    from concurrent.futures import BrokenExecutor, ProcessPoolExecutor
    from multiprocessing import get_context

    # Spawned, because a fork would copy the locks that other threads hold.
    context = get_context("spawn")
    taken = context.Value("i", 0)
    with ProcessPoolExecutor(count, context, _start_helper, (taken,)) as helpers:
        try:
            # The last chapter is kept for this process, to read while the helpers send theirs and end.
            *shared, last = runs
            shares = [helpers.submit(_read_in_helper, data, source, shared) for _ in range(count)]
            chapters = _read(pdf, chain(_take_turns(shared, taken), [last]), progress, last[-1])
            for share in shares:
                chapters |= share.result()
        except BrokenExecutor as error:
            raise InputError(
                source, "the PDF reader crashed on it. Print it to a new PDF and try that."
            ) from error
        finally:
            taken.value = len(runs)  # After an error or an interrupt, the helpers stop too.
    return chapters


def _take_turns(runs: list[range], taken: "Synchronized[int]") -> Iterator[range]:
    while True:
        with taken.get_lock():
            index = taken.value
            taken.value += 1
        if index >= len(runs):
            return
        yield runs[index]


def _start_helper(taken: "Synchronized[int]") -> None:
    global _taken
    _taken = taken
    gc.disable()  # What a helper makes stays in use until it ends.


def _read_in_helper(data: bytes, source: str, runs: list[range]) -> dict[range, Chapter]:
    with opened_pdf(data, source) as pdf:
        return _read(pdf, _take_turns(runs, _taken))
