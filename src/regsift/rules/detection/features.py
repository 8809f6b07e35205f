"""Texts as hashed n-grams of words and of concepts, computed for a whole document at once."""

import re
import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache, lru_cache
from itertools import chain
from zlib import crc32

import numpy as np
from numpy.typing import NDArray

from regsift.lexicon import load_lexicon

BITS = 19
# What lies past this many characters of a text adds nothing to the judgement.
_LONGEST = 1500
_STEM = 6
_TOKEN = re.compile(r"[^\W\d_]+|\d+(?:[.,]\d+)?|[%:;$€£()☒☐]")
_MULTIPLIER = np.uint64(0x9E3779B97F4A7C15)

Hashes = NDArray[np.uint64]
Indices = NDArray[np.intp]


@dataclass(frozen=True, slots=True)
class Features:
    """A sparse matrix: text `rows[i]` has feature `columns[i]` with weight `values[i]`."""

    rows: Indices
    columns: Indices
    values: NDArray[np.float64]


def features(texts: Sequence[str], language: str) -> Features:
    """Each text's distinct n-grams, scaled so that a long text does not outweigh a short one."""
    tokens = [["^", *_TOKEN.findall(_lower(text[:_LONGEST])), "^"] for text in texts]
    numbers = {token: index for index, token in enumerate(dict.fromkeys(chain.from_iterable(tokens)))}
    table = np.array([_hashes(token, language) for token in numbers], np.uint64).reshape(-1, 3)
    words, stems, concepts = table[[numbers[token] for token in chain.from_iterable(tokens)]].T
    rows = np.repeat(np.arange(len(texts)), [len(row) for row in tokens])
    known = concepts != 0
    grams = [
        _grams(words, rows, (0,), 1),
        _grams(stems, rows, (0,), 2),
        _grams(stems, rows, (0, 1), 3),
        _grams(np.where(known, concepts, stems), rows, (0, 1, 2), 4),
        *(
            _grams(concepts[known], rows[known], offsets, salt)
            for offsets, salt in [((0,), 5), ((0, 1), 6), ((0, 2), 6), ((0, 3), 6), ((0, 1, 2), 7)]
        ),
    ]
    keys = np.sort(np.concatenate(grams))
    keys = keys[np.diff(keys, prepend=-1) != 0]
    rows = keys >> BITS
    return Features(rows, keys & ((1 << BITS) - 1), np.bincount(rows)[rows] ** -0.5)


def _grams(hashes: Hashes, rows: Indices, offsets: tuple[int, ...], salt: int) -> Indices:
    """Row and feature, packed in one number, of each n-gram whose tokens stand at these offsets."""
    count = max(0, len(hashes) - offsets[-1])
    mixed = np.full(count, salt, np.uint64)
    for offset in offsets:
        mixed = ((mixed >> np.uint64(29)) ^ mixed ^ hashes[offset : offset + count]) * _MULTIPLIER
    keys = rows[:count] << BITS | (mixed >> np.uint64(64 - BITS)).astype(np.intp)
    return keys[rows[:count] == rows[offsets[-1] :]]


def _lower(text: str) -> str:
    return unicodedata.normalize("NFKC", text).lower()


@lru_cache(maxsize=50_000)
def _hashes(token: str, language: str) -> tuple[int, int, int]:
    """Of the word, its stem and its concept. The last is 0 where it has none."""
    if token[0].isdecimal():
        word, concept = _number(token)
        stem = concept
    else:
        word = "".join(c for c in unicodedata.normalize("NFD", token) if not unicodedata.combining(c))
        stem, concept = word[:_STEM], _concept(word, language)
    return crc32(word.encode()), crc32(stem.encode()), crc32(f"<{concept}>".encode()) if concept else 0


def _number(token: str) -> tuple[str, str]:
    """Limits are mostly round; fees have decimals; years and the numbers of laws are long."""
    if not token.isdecimal():
        return "0.0", "decimal"
    return (token, "number") if len(token) <= 3 else ("0000", "long")


def _concept(word: str, language: str) -> str:
    concepts = _concepts(language)
    beginnings = (f"{word[:length]}*" for length in range(min(len(word), 15), 3, -1))
    return next((concepts[key] for key in chain([word], beginnings) if key in concepts), "")


@cache
def _concepts(language: str) -> dict[str, str]:
    lists = load_lexicon("rules/detection", language)["concepts"]
    return {"%": "percent", ":": "colon"} | {w: name for name, words in lists.items() for w in words.split()}
