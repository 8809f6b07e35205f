"""Fitting the linear first pass."""

import warnings
from collections.abc import Sequence
from itertools import groupby

import numpy as np
from scipy import sparse
from sklearn.exceptions import ConvergenceWarning
from sklearn.linear_model import LogisticRegression

from regsift.rules.detection.linear import Field, Floats, fields
from regsift.rules.detection.ngrams import BITS, ngrams
from regsift.rules.detection.tokens import Indices, tokenise
from regsift.training.default.examples import Run

# What is fitted, by the fields that it sees: a lead-in's words also count a little as the item's own.
_MIXING = np.array([[1.0, 0.4, 0.0], [0.0, 0.8, 0.0], [0.0, 0.0, 0.7]])
_INVERSE_PENALTY = 30.0
_PASSES = 30
# How far an n-gram's penalty is eased by how lopsided its classes are, as in NB-SVM.
_EASING = 0.7


class Regression:
    """Logistic regression on any subset of the runs' examples, which are numbered in order."""

    def __init__(self, runs: Sequence[Run], seed: int) -> None:
        examples = [example for run in runs for example in run.examples]
        self._labels = np.array([bool(example.label) for example in examples])
        self._weights = np.array([example.weight**2 for example in examples])
        self._seed = seed
        blocks = []
        for language, group in groupby(runs, key=lambda run: run.language):
            parts = [_matrix(field, language) for field in fields([u for run in group for u in run.units])]
            mixed = [
                sum(share * part for share, part in zip(row, parts, strict=True) if share) for row in _MIXING
            ]
            blocks.append(sparse.hstack(mixed, format="csr"))
        matrix = sparse.vstack(blocks, format="csr")
        self._used = np.flatnonzero(matrix.getnnz(axis=0))
        self._matrix = matrix[:, self._used]

    def fit(self, rows: Indices) -> tuple[Floats, float]:
        """The weight of each n-gram in use, and the bias."""
        rows = rows[self._weights[rows] > 0]
        matrix, labels = self._matrix[rows], self._labels[rows]
        scales = 1 - _EASING + _EASING * _lopsidedness(matrix, labels)
        model = LogisticRegression(
            C=_INVERSE_PENALTY, solver="liblinear", dual=True, max_iter=_PASSES, random_state=self._seed
        )
        with warnings.catch_warnings(action="ignore", category=ConvergenceWarning):
            model.fit(matrix @ sparse.diags(scales), labels, sample_weight=self._weights[rows])
        return model.coef_[0] * scales, float(model.intercept_[0])

    def logits(self, rows: Indices, weights: Floats, bias: float) -> Floats:
        return np.asarray(self._matrix[rows] @ weights + bias)

    def by_field(self, weights: Floats) -> Floats:
        """Fitted weights as `linear_logits` takes them."""
        table = np.zeros(len(_MIXING) << BITS)
        table[self._used] = weights
        return np.asarray(_MIXING.T @ table.reshape(len(_MIXING), -1))


def _matrix(field: Field, language: str) -> sparse.csr_matrix:
    found = ngrams(tokenise(field.texts, language))
    matrix = sparse.csr_matrix((found.values, (found.rows, found.columns)), (len(field.texts), 1 << BITS))
    return sparse.diags(field.shares) @ matrix[field.numbers]


def _lopsidedness(matrix: sparse.csr_matrix, labels: np.ndarray) -> Floats:
    """The size of each n-gram's log odds ratio between rules and other sentences. An unseen one has 0."""
    present = (matrix > 0).T
    in_rules = present @ labels.astype(float) + 1
    in_others = (present @ (~labels).astype(float)) * labels.sum() / (~labels).sum() + 1
    return np.asarray(np.abs(np.log(in_rules / in_others)))
