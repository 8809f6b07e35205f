"""Carrying labels over from another splitter's sentences to regsift's own, by where their letters stand."""

import re
import unicodedata
from bisect import bisect_left
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import accumulate
from pathlib import Path

import numpy as np

from regsift.document import Document, read
from regsift.errors import InputError
from regsift.rules.detection.linear import Floats
from regsift.rules.detection.units import units_of
from regsift.training.default.examples import Example, Run, by_document, run_of
from regsift.training.labels import LabelledSentence

# Fewer letters than this could stand anywhere, so they count only as the opening of a sentence.
_DISTINCTIVE = 30
# How far on from the last match a short text is looked for, in letters.
_NEARBY = 400
_UNLABELLED, _OTHER, _RULE, _UNSURE_OTHER, _UNSURE_RULE = range(5)


def runs_of(sentences: Sequence[LabelledSentence], documents: Path | None) -> list[Run]:
    """A run for each document: of regsift's own sentences if a file of its name is under `documents`."""
    groups = by_document(sentences)
    if documents is None:
        return [run_of(group) for group in groups]
    files = files_under(documents)
    if not any(group[0].document in files for group in groups):
        raise InputError(
            documents, "it holds no file that the labels name as their document. Check the path."
        )
    return [
        carried(group, read(files[group[0].document])) if group[0].document in files else run_of(group)
        for group in groups
    ]


def files_under(folder: Path) -> dict[str, Path]:
    return {path.name: path for path in sorted(folder.rglob("*")) if path.is_file()}


def carried(sentences: Sequence[LabelledSentence], document: Document) -> Run:
    """All of the document's sentences. Those that the labels don't cover are left as context."""
    run, units = run_of(sentences), units_of(document)
    letters = _Letters(document)
    marks = np.full(len(letters.text), _UNLABELLED, np.uint8)
    for sentence, example in zip(sentences, run.examples, strict=True):
        for start, end in letters.places(squeezed(example.unit.text), sentence.page):
            marks[start:end] = _OTHER + sentence.label + 2 * sentence.unsure
    examples = (
        Example(unit, *_verdict(np.bincount(marks[start:end], minlength=5) / max(1, end - start)))
        for unit, start, end in zip(units, letters.starts, letters.starts[1:], strict=False)
    )
    return replace(run, examples=tuple(examples))


def _verdict(shares: Floats) -> tuple[bool | None, bool]:
    """The label, and whether it is unsure, from the share of a sentence's letters under each mark."""
    if shares[_RULE] >= 0.4:
        return True, False
    if shares[_UNLABELLED] > 0.4:
        return None, False
    if shares[_OTHER] >= 0.85 * (1 - shares[_UNLABELLED]):
        return False, False
    return bool(shares[_RULE] + shares[_UNSURE_RULE] >= 0.3), True


def squeezed(text: str) -> str:
    """Blind to spacing, accents, punctuation and lost ligatures."""
    return re.sub(r"f[fil]+", "f", re.sub(r"[^a-z0-9]", "", unicodedata.normalize("NFKD", text).lower()))


class _Letters:
    """The letters of a document's sentences in one string, searched from front to back."""

    def __init__(self, document: Document) -> None:
        parts = [squeezed(sentence.text) for sentence in document.sentences]
        self.text = "".join(parts)
        self.starts = list(accumulate(map(len, parts), initial=0))
        self._openings = set(self.starts)
        self._pages = [sentence.page or 0 for sentence in document.sentences]
        self._cursor = 0

    def places(self, wanted: str, page: int | None) -> Iterator[tuple[int, int]]:
        """Where a text stands: whole, or else in pieces, as when a footer or a column cut through it."""
        first, last = 0, len(self.text)
        if page and any(self._pages):
            # A sentence that runs over a page break counts to the page before.
            first = self.starts[max(0, bisect_left(self._pages, page) - 1)]
            last = self.starts[min(len(self._pages), bisect_left(self._pages, page + 1) + 1)]
        self._cursor = min(max(self._cursor, first), last)
        if len(wanted) < _DISTINCTIVE:
            nearby = range(self._cursor, min(last, self._cursor + _NEARBY))
            starts = [at for at in nearby if at in self._openings and self.text.startswith(wanted, at)]
            if wanted and starts:
                yield self._take(starts[0], wanted)
        elif (start := self._find(wanted, first, last)) >= 0:
            yield self._take(start, wanted)
        else:
            for offset in range(0, len(wanted), _DISTINCTIVE // 2):
                piece = wanted[min(offset, len(wanted) - _DISTINCTIVE) :][:_DISTINCTIVE]
                if (start := self._find(piece, first, last)) >= 0:
                    self._cursor = start
                    yield start, start + len(piece)

    def _find(self, wanted: str, first: int, last: int) -> int:
        start = self.text.find(wanted, self._cursor, last)
        return start if start >= 0 else self.text.rfind(wanted, first, last)

    def _take(self, start: int, wanted: str) -> tuple[int, int]:
        self._cursor = start + len(wanted)
        return start, self._cursor
