"""The default detector's first pass: a weight for each n-gram of a unit's text, lead-in and headings."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from regsift.rules.detection.ngrams import ngrams
from regsift.rules.detection.tokens import Indices, tokenise
from regsift.rules.detection.units import Unit

Floats = NDArray[np.float64]
# Texts are taken this many at a time, so that memory does not grow with the document.
_CHUNK = 2000


class Field(NamedTuple):
    """One part of every unit. Unit `i` has `texts[numbers[i]]`, which counts `shares[i]` times."""

    texts: list[str]
    numbers: Indices
    shares: Floats


def fields(units: Sequence[Unit]) -> list[Field]:
    """Text, lead-in and headings. The shorter the text, the more its lead-in and headings decide."""
    lengths = np.array([len(unit.text) for unit in units], float)
    reliance = np.clip(5 / np.sqrt(lengths + 6), 0.3, 1)
    return [
        _field([unit.text for unit in units], np.ones(len(units))),
        _field([unit.lead_in for unit in units], reliance),
        _field([" ; ".join([unit.heading, *unit.parents[-1:]]) for unit in units], reliance),
    ]


def linear_logits(units: Sequence[Unit], language: str, weights: NDArray[np.int8]) -> Floats:
    """`weights` has a row for each field. A text that the document repeats is weighed once."""
    logits = np.zeros(len(units))
    for field, row in zip(fields(units), weights, strict=True):
        sums = np.empty(len(field.texts))
        for start in range(0, len(sums), _CHUNK):
            texts = field.texts[start : start + _CHUNK]
            found = ngrams(tokenise(texts, language))
            sums[start : start + _CHUNK] = np.bincount(found.rows, row[found.columns] * found.values)
        logits += sums[field.numbers] * field.shares
    return logits


def _field(texts: Sequence[str], shares: Floats) -> Field:
    numbers = dict[str, int]()
    found = [numbers.setdefault(text, len(numbers)) for text in texts]
    return Field(list(numbers), np.array(found, np.intp), shares)
