"""Texts as numbered tokens, each known by hashes of its word, its stem and its concept."""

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

Hashes = NDArray[np.uint64]
Indices = NDArray[np.intp]

# What lies past this many characters of a text adds nothing to the judgement.
_LONGEST = 1500
_STEM = 6
_EDGE = "^"
_TOKEN = re.compile(r"[^\W\d_]+|\d+(?:[.,]\d+)?|[%:;$€£()☒☐?\t]")


@dataclass(frozen=True, slots=True)
class Tokens:
    """Text `i` is `kinds[bounds[i]:bounds[i + 1]]`, between two edge marks. A kind is a distinct token."""

    kinds: Indices
    bounds: Indices
    # By kind. A token without a concept has 0.
    words: Hashes
    stems: Hashes
    concepts: Hashes

    def __len__(self) -> int:
        return len(self.bounds) - 1

    @property
    def lengths(self) -> Indices:
        return np.diff(self.bounds)


def split_words(text: str) -> list[str]:
    return _TOKEN.findall(unicodedata.normalize("NFKC", text[:_LONGEST]).lower())


def tokenise(texts: Sequence[str], language: str) -> Tokens:
    rows = [[_EDGE, *split_words(text), _EDGE] for text in texts]
    flat = list(chain.from_iterable(rows))
    numbers = {token: number for number, token in enumerate(dict.fromkeys(flat))}
    words, stems, concepts = (
        np.array([hashes(token, language) for token in numbers], np.uint64).reshape(-1, 3).T
    )
    kinds = np.fromiter(map(numbers.__getitem__, flat), np.intp, len(flat))
    return Tokens(kinds, np.cumsum([0, *map(len, rows)]), words, stems, concepts)


@lru_cache(maxsize=50_000)
def hashes(token: str, language: str) -> tuple[int, int, int]:
    """Of the word without its accents, of its stem and of its concept."""
    if token[0].isdecimal():
        word, concept = _number(token)
        stem = concept
    else:
        word = token if token.isascii() else _unaccented(token)
        stem, concept = word[:_STEM], _concept(word, language)
    return crc32(word.encode()), crc32(f"{stem}*".encode()), crc32(concept.encode())


def _unaccented(token: str) -> str:
    return "".join(c for c in unicodedata.normalize("NFD", token) if not unicodedata.combining(c))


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
