"""Tying each footnote mark in the text to its note."""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterator, Sequence

from regsift.document.model import Footnote
from regsift.document.spans import Span

# Notes to a long table stand at its end, but a mark with no note must not claim another chapter's.
_FARTHEST_NOTE = 200_000


def tie_footnotes(
    notes: Sequence[tuple[str, Span]], marks: Sequence[tuple[int, str]]
) -> tuple[Footnote, ...]:
    """A mark refers to the next note that carries it."""
    by_mark = defaultdict[str, list[int]](list)
    for index, (mark, _) in enumerate(notes):
        by_mark[mark.strip("()[].")].append(index)
    references = defaultdict[int, list[int]](list)
    for offset, printed in marks:
        for mark in _single_marks(printed):
            candidates = by_mark.get(mark, [])
            place = bisect_left(candidates, offset, key=lambda index: notes[index][1].start)
            if place < len(candidates) and notes[candidates[place]][1].start - offset <= _FARTHEST_NOTE:
                references[candidates[place]].append(offset)
    return tuple(Footnote(mark, span, tuple(references[index])) for index, (mark, span) in enumerate(notes))


def _single_marks(printed: str) -> Iterator[str]:
    """ "1,2" and "(a)(b)" are two marks each."""
    for mark in printed.replace(")", ",").replace(" ", ",").split(","):
        if mark := mark.strip("([]."):
            yield mark
