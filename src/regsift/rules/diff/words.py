"""Marks the words in which two texts differ."""

import re
from collections.abc import Iterator

from rapidfuzz.distance import Indel

from regsift.rules.diff.model import Piece
from regsift.rules.repeats import wording

_WORD = re.compile(r"-?\d+(?:[.,]\d+)*(?: ?%)?|[A-C]{1,3}[-+–](?!\w)|[^\W\d_]+|[☒☐✓✔✗•●–<>≤≥]")


def marked_words(old: str, new: str) -> tuple[tuple[Piece, ...], tuple[Piece, ...]]:
    """Both texts in pieces. Joined, the pieces give each text back."""
    words = [list(_WORD.finditer(text)) for text in (old, new)]
    keys = [[wording(word[0]) or word[0] for word in side] for side in words]
    ranges: tuple[list[tuple[int, int]], list[tuple[int, int]]] = [], []
    for step in Indel.opcodes(keys[0], keys[1]):
        if step.tag != "equal":
            for side, (first, last) in enumerate(
                ((step.src_start, step.src_end), (step.dest_start, step.dest_end))
            ):
                if first < last:
                    ranges[side].append((words[side][first].start(), words[side][last - 1].end()))
    return tuple(_pieces(old, ranges[0])), tuple(_pieces(new, ranges[1]))


def _pieces(text: str, changed: list[tuple[int, int]]) -> Iterator[Piece]:
    done = 0
    for start, end in changed:
        if start > done:
            yield Piece(text[done:start], False)
        yield Piece(text[start:end], True)
        done = end
    if done < len(text):
        yield Piece(text[done:], False)
