"""Texts as hashed n-grams of words and of concepts, computed for many texts at once."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from regsift.rules.detection.tokens import Hashes, Indices, Tokens

BITS = 19
_MULTIPLIER = np.uint64(0x9E3779B97F4A7C15)
# Where the concepts of an n-gram stand, counting only tokens that have one, and the n-gram's family.
# Pairs at a distance share a family with close ones, so that a word put in between changes little.
_CONCEPT_GRAMS = (((0,), 5), ((0, 1), 6), ((0, 2), 6), ((0, 3), 6), ((0, 1, 2), 7))


@dataclass(frozen=True, slots=True)
class Ngrams:
    """A sparse matrix: text `rows[i]` has n-gram `columns[i]` with weight `values[i]`."""

    rows: Indices
    columns: Indices
    values: NDArray[np.float64]


def ngrams(tokens: Tokens) -> Ngrams:
    """Each text's distinct n-grams, scaled so that a long text does not outweigh a short one."""
    words, stems, concepts = (table[tokens.kinds] for table in (tokens.words, tokens.stems, tokens.concepts))
    rows = np.repeat(np.arange(len(tokens)), tokens.lengths)
    known = concepts != 0
    grams = [
        _grams(words, rows, (0,), 1),
        _grams(stems, rows, (0,), 2),
        _grams(stems, rows, (0, 1), 3),
        _grams(np.where(known, concepts, stems), rows, (0, 1, 2), 4),
        *(_grams(concepts[known], rows[known], offsets, family) for offsets, family in _CONCEPT_GRAMS),
    ]
    keys = np.sort(np.concatenate(grams))
    keys = keys[np.diff(keys, prepend=-1) != 0]
    rows = keys >> BITS
    return Ngrams(rows, keys & ((1 << BITS) - 1), np.bincount(rows)[rows] ** -0.5)


def _grams(hashes: Hashes, rows: Indices, offsets: tuple[int, ...], family: int) -> Indices:
    """Row and column, packed in one number, of each n-gram whose tokens stand at these offsets."""
    count = max(0, len(hashes) - offsets[-1])
    mixed = np.full(count, family, np.uint64)
    for offset in offsets:
        mixed = ((mixed >> np.uint64(29)) ^ mixed ^ hashes[offset : offset + count]) * _MULTIPLIER
    keys = rows[:count] << BITS | (mixed >> np.uint64(64 - BITS)).astype(np.intp)
    return np.asarray(keys[rows[:count] == rows[offsets[-1] :]])
