"""Fifteen classifiers, the meta-classifier that reads them, and the bands of the score."""

import math
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, fields
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from regsift.relations.ranking.hybrid.features import group_of, hybrid_features
from regsift.relations.ranking.triples import CLASSES, Ranking, Reason, Triple, strongest
from regsift.relations.ranking.weights import Arrays, unpack_names

KIND = "hybrid"
GROUPS = ("words", "names", "syntax", "semantics")
FEATURE_SETS = {"everything": GROUPS, "dependencies": ("syntax", "semantics"), "words": ("words",)}
# Each feature set gives the four chances of its four-class classifier, and then its four binary ones'.
OUTPUTS_OF_A_SET = 2 * len(CLASSES)
BANDS = np.array([(0.0, 0.25), (0.26, 0.50), (0.51, 0.75), (0.76, 1.0)])

Floats = NDArray[np.floating[Any]]


def weighted(features: Sequence[str], group_weights: Mapping[str, float]) -> dict[str, float]:
    """The features of a group make a vector as long as the group's weight, however many they are."""
    groups = [group_of(feature) for feature in features]
    values = {group: group_weights[group] / math.sqrt(size) for group, size in Counter(groups).items()}
    return {feature: values[group] for feature, group in zip(features, groups, strict=True)}


def softmax(logits: Floats) -> Floats:
    powers = np.exp(logits - logits.max(-1, keepdims=True))
    chances: Floats = powers / powers.sum(-1, keepdims=True)
    return chances


def outputs_of(logits: Floats) -> Floats:
    """The classifiers' chances, from their logits. One row for each triple."""
    sets = logits.reshape(len(logits), len(FEATURE_SETS), 2, len(CLASSES))
    chances = np.stack([softmax(sets[:, :, 0]), (1 + np.tanh(sets[:, :, 1] / 2)) / 2], 2)
    return chances.reshape(logits.shape)


def banded_scores(chances: Floats) -> Floats:
    """The class gives the band. Confidence raises an H or R within it, and lowers an N or I."""
    classes, chance = chances.argmax(1), 1 / len(CLASSES)
    confidence = (chances.max(1) - chance) / (1 - chance)
    low, high = BANDS[classes].T
    scores: Floats = low + (high - low) * np.where(classes >= CLASSES.index("R"), confidence, 1 - confidence)
    return scores


def ranking_of(chances: Floats, reasons: tuple[Reason, ...] = ()) -> Ranking:
    score, rating = banded_scores(chances[None])[0], chances @ np.arange(len(CLASSES))
    return Ranking(float(score), CLASSES[int(chances.argmax())], float(rating), None, reasons)


@dataclass(frozen=True, eq=False)
class HybridRanker:
    names: NDArray[np.uint8]
    group_weights: Floats
    # Feature × output. A feature outside a classifier's set has the weight 0 in it.
    weights: Floats
    biases: Floats
    # Output × class.
    meta_weights: Floats
    meta_biases: Floats
    version: str = ""

    @classmethod
    def from_arrays(cls, arrays: Arrays, version: str) -> "HybridRanker":
        return cls(**{name: arrays[name] for name in cls._array_names()}, version=version)

    def arrays(self) -> Arrays:
        return {name: getattr(self, name) for name in self._array_names()}

    @classmethod
    def _array_names(cls) -> list[str]:
        return [field.name for field in fields(cls) if field.name != "version"]

    @cached_property
    def _rows(self) -> dict[str, int]:
        return {name: row for row, name in enumerate(unpack_names(self.names))}

    def rank(self, triples: Sequence[Triple], *, reasons: int = 0) -> list[Ranking]:
        return [self.judge(features, reasons) for features in hybrid_features(triples)]

    def judge(self, features: Sequence[str], reasons: int = 0) -> Ranking:
        values = weighted(features, dict(zip(GROUPS, self.group_weights, strict=True)))
        known = [feature for feature in values if feature in self._rows]
        shares = (
            self.weights[[self._rows[name] for name in known]]
            * np.array([values[name] for name in known])[:, None]
        )
        logits = self.biases + shares.sum(0, keepdims=True)
        chances = self._chances(logits)
        if not reasons:
            return ranking_of(chances[0])
        effects = banded_scores(chances) - banded_scores(self._chances(logits - shares))
        return ranking_of(chances[0], strongest(known, effects.tolist(), reasons))

    def _chances(self, logits: Floats) -> Floats:
        return softmax(outputs_of(logits) @ self.meta_weights + self.meta_biases)
