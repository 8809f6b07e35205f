"""Fitting the hybrid ranker: filter the features, fit the 15 classifiers, and fit their meta-classifier."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

import numpy as np
from numpy.typing import NDArray
from scipy import sparse
from sklearn.linear_model import LogisticRegression

from regsift.relations.ranking.hybrid.features import group_of
from regsift.relations.ranking.hybrid.ranker import (
    FEATURE_SETS,
    GROUPS,
    OUTPUTS_OF_A_SET,
    Floats,
    HybridRanker,
    outputs_of,
    weighted,
)
from regsift.relations.ranking.triples import CLASSES, Triple
from regsift.relations.ranking.weights import pack_names
from regsift.training.folds import grouped_folds, splits
from regsift.training.ranking.matrices import common_names, matrix_of
from regsift.training.ranking.ratings import Rated

# The paper gives neither these nor the group weights. They were chosen by cross-validation.
_C, _META_C = 3.0, 0.5
_INNER_FOLDS = 4
# The logit of a class that the rows of a fold happen to lack.
_NEVER = -20.0


@dataclass(frozen=True, slots=True)
class BaseRecipe:
    group_weights: Mapping[str, float] = field(
        default_factory=lambda: {"words": 1.0, "names": 0.3, "syntax": 0.5, "semantics": 0.5}
    )
    # The share of the features, the strongest, that filtering keeps.
    kept: float = 0.5


@dataclass(frozen=True, slots=True)
class MetaRecipe:
    """Which of the classifiers the meta-classifier reads, and on which rows it learns to read them."""

    sets: tuple[str, ...] = tuple(FEATURE_SETS)
    four_class: bool = True
    binary: bool = True
    out_of_fold: bool = True

    @property
    def outputs(self) -> NDArray[np.bool_]:
        kinds = np.repeat([self.four_class, self.binary], len(CLASSES))
        return np.concatenate([kinds & (name in self.sets) for name in FEATURE_SETS])


class BaseClassifiers:
    """The 15 fitted classifiers, and their outputs for the training rows: those whose raters agree."""

    def __init__(
        self,
        rated: Sequence[Rated],
        features_of: Mapping[Triple, Sequence[str]],
        recipe: BaseRecipe,
        seed: int,
    ) -> None:
        agreed = [row for row in rated if row.agreed is not None]
        features, passages = (
            [features_of[row.triple] for row in agreed],
            [row.triple.passage for row in agreed],
        )
        self._recipe, self._classes = recipe, np.array([row.agreed for row in agreed])
        names = common_names(features, 2)
        matrix = matrix_of([weighted(row, recipe.group_weights) for row in features], names)
        strength = np.abs(_four_class(matrix, self._classes)[0]).max(1)
        kept = np.sort(np.argsort(-strength, kind="stable")[: round(recipe.kept * len(names))])
        self._names, matrix = [names[column] for column in kept], matrix[:, kept]
        groups = [group_of(name) for name in self._names]
        self._sets = [np.flatnonzero(np.isin(groups, members)) for members in FEATURE_SETS.values()]

        self._weights, self._biases = self._fit(matrix, self._classes)
        self._seen = outputs_of(matrix @ self._weights + self._biases)
        self._unseen = np.empty_like(self._seen)
        # A passage is repeated for each of its entities, so its rows stay together.
        for train, test in splits(grouped_folds(passages, _INNER_FOLDS, seed)):
            weights, biases = self._fit(matrix[train], self._classes[train])
            self._unseen[test] = outputs_of(matrix[test] @ weights + biases)

    def _fit(self, matrix: sparse.csr_array, classes: NDArray[np.intp]) -> tuple[Floats, Floats]:
        weights = np.zeros((matrix.shape[1], len(self._sets), OUTPUTS_OF_A_SET))
        biases = np.zeros(weights.shape[1:])
        for number, columns in enumerate(self._sets):
            if len(columns):
                part = matrix[:, columns]
                pairs = _four_class(part, classes), _one_against_all(part, classes)
                weights[columns, number] = np.hstack([pair[0] for pair in pairs])
                biases[number] = np.hstack([pair[1] for pair in pairs])
        return weights.reshape(len(weights), -1), biases.ravel()

    def ranker(self, recipe: MetaRecipe) -> HybridRanker:
        outputs = (self._unseen if recipe.out_of_fold else self._seen) * recipe.outputs
        meta_weights, meta_biases = _four_class(outputs, self._classes, _META_C)
        return HybridRanker(
            names=pack_names(self._names),
            group_weights=np.array([self._recipe.group_weights[group] for group in GROUPS]),
            weights=self._weights.astype(np.float32),
            biases=self._biases,
            meta_weights=meta_weights,
            meta_biases=meta_biases,
        )


def _four_class(
    matrix: sparse.csr_array | Floats, classes: NDArray[np.intp], c: float = _C
) -> tuple[Floats, Floats]:
    """The weights (feature × class) and biases of one L2 logistic regression."""
    present = np.unique(classes)
    if len(present) < 3:
        return _one_against_all(matrix, classes, c)
    model = LogisticRegression(C=c, solver="newton-cg", tol=1e-3).fit(matrix, classes)
    weights, biases = np.zeros((matrix.shape[1], len(CLASSES))), np.full(len(CLASSES), _NEVER)
    weights[:, present], biases[present] = model.coef_.T, model.intercept_
    return weights, biases


def _one_against_all(
    matrix: sparse.csr_array | Floats, classes: NDArray[np.intp], c: float = _C
) -> tuple[Floats, Floats]:
    weights, biases = np.zeros((matrix.shape[1], len(CLASSES))), np.full(len(CLASSES), _NEVER)
    for rating in np.unique(classes):
        if (classes == rating).all():
            biases[rating] = -_NEVER
            continue
        model = LogisticRegression(C=c, solver="liblinear", tol=1e-2, random_state=0).fit(
            matrix, classes == rating
        )
        weights[:, rating], biases[rating] = model.coef_[0], model.intercept_[0]
    return weights, biases
