"""Dividing examples into folds for cross-validation."""

from collections import Counter
from collections.abc import Hashable, Iterator, Sequence

import numpy as np
from numpy.typing import NDArray

from regsift.errors import UsageError

Indices = NDArray[np.intp]


def random_folds(labels: Sequence[Hashable], count: int, seed: int) -> Indices:
    """The fold of each example. Every class is spread evenly over the folds."""
    if len(labels) < count:
        raise UsageError(
            f"{count} folds need at least {count} examples, not {len(labels)}. Ask for fewer folds."
        )
    shuffled = np.random.default_rng(seed).permutation(len(labels))
    folds = np.empty(len(labels), np.intp)
    folds[sorted(shuffled, key=lambda index: str(labels[index]))] = np.arange(len(labels)) % count
    return folds


def grouped_folds(groups: Sequence[Hashable], count: int, seed: int) -> Indices:
    """The fold of each example, with each group (a fund house, a filing) whole in one fold.

    The largest groups are placed first, each in the emptiest fold. Fewer groups than `count` give
    one fold for each group.
    """
    sizes = list(Counter(groups).items())
    if len(sizes) < 2:
        raise UsageError("Folds by group need at least two groups. Add examples from another source.")
    shuffled = [sizes[index] for index in np.random.default_rng(seed).permutation(len(sizes))]
    filled, fold_of = np.zeros(min(count, len(sizes)), np.intp), {}
    for group, size in sorted(shuffled, key=lambda pair: -pair[1]):
        fold_of[group] = int(filled.argmin())
        filled[fold_of[group]] += size
    return np.array([fold_of[group] for group in groups], np.intp)


def splits(folds: Indices) -> Iterator[tuple[Indices, Indices]]:
    """For each fold, the examples to train on and the examples to test on."""
    for fold in np.unique(folds):
        yield np.flatnonzero(folds != fold), np.flatnonzero(folds == fold)
