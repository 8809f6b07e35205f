"""The default detector's second pass: rules keep company, in lists, in sections and side by side."""

import re
from collections.abc import Hashable, Sequence
from itertools import pairwise

import numpy as np

from regsift.rules.detection.linear import Floats
from regsift.rules.detection.tokens import Indices
from regsift.rules.detection.units import Unit

_REACH = 8
_PERCENTAGE = re.compile(r"\d ?%")


def sigmoid(logits: Floats) -> Floats:
    return 0.5 + 0.5 * np.tanh(logits / 2)


def context_features(units: Sequence[Unit], logits: Floats) -> Floats:
    """A row for each unit: its own first-pass logit, its surroundings' scores, and its shape."""
    chances = sigmoid(logits + 0.5)
    padded, places = np.pad(chances, _REACH), np.arange(len(units)) + _REACH
    sections = _stretches([(unit.heading, unit.parents) for unit in units])
    lists = _stretches([(unit.heading, unit.lead_in) for unit in units])
    listed = np.array([bool(unit.lead_in) for unit in units])
    siblings = _mean_of_others(chances, lists)
    columns = [
        np.clip(logits, -8, 8) / 3,
        *(padded[places + step] for step in (-1, 1, -2, 2)),
        *(np.mean([padded[places + way * (step + 1)] for step in range(_REACH)], axis=0) for way in (-1, 1)),
        _mean_of_others(chances, sections),
        siblings,
        listed * siblings,
        # What stands just before a list is its lead-in.
        listed * padded[np.searchsorted(lists, lists) + _REACH - 1],
        listed,
        [unit.text.endswith(":") for unit in units],
        [unit.text[:1].islower() for unit in units],
        [bool(_PERCENTAGE.search(unit.text)) for unit in units],
        np.ones(len(units)),
    ]
    features = np.array(columns, float).T
    # Each counts a second time for short units, which say little by themselves.
    shortness = np.exp(-np.array([[len(unit.text)] for unit in units]) / 60)
    return np.hstack([features, features * shortness])


def _stretches(keys: Sequence[Hashable]) -> Indices:
    """The number of the stretch of equal keys that each key stands in."""
    return np.cumsum([0, *(before != after for before, after in pairwise(keys))])


def _mean_of_others(chances: Floats, groups: Indices) -> Floats:
    """A unit counts half in its own group, so that one that stands alone keeps its own chance."""
    return np.asarray(
        (np.bincount(groups, chances)[groups] - chances / 2) / (np.bincount(groups)[groups] - 0.5)
    )
