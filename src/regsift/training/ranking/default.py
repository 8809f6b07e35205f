"""Fitting the default ranker."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
from scipy import sparse
from sklearn.ensemble import ExtraTreesRegressor, GradientBoostingClassifier
from sklearn.linear_model import LogisticRegression, Ridge
from sklearn.preprocessing import normalize

from regsift.relations.ranking.default.blend import Blend, Features, Floats
from regsift.relations.ranking.default.link_features import HAS_ANOTHER_ROLE, link_features
from regsift.relations.ranking.default.passage_features import passage_features
from regsift.relations.ranking.default.ranker import DefaultRanker
from regsift.relations.ranking.loading import load_ranker
from regsift.relations.ranking.triples import Triple
from regsift.relations.ranking.weights import pack_names
from regsift.relations.roles import ROLE_WORD
from regsift.training.ranking.matrices import common_names, matrix_of
from regsift.training.ranking.ratings import Rated

MIN_LINKS_OF_EACH_KIND = 50
# All chosen by cross-validation, with folds by filing and by filer.
_RIDGE_PENALTY, _MEASURE_SPREAD = 2.0, 0.12
_LINK_C, _ENTITY_C = 0.1, 0.2
_RATING_TREES = {"n_estimators": 100, "min_samples_leaf": 3, "max_features": 0.35}
_LINK_TREES = {
    "n_estimators": 200,
    "max_depth": 5,
    "learning_rate": 0.08,
    "max_features": 0.05,
    "subsample": 0.8,
}
_ROWS_FOR_A_SPLIT = 8


class FeatureStore:
    """Each triple's features, computed once for all the folds."""

    def __init__(self, rows: Sequence[Rated]) -> None:
        self.passage = {row.triple: passage_features(row.triple.passage) for row in rows}
        self.link: dict[Triple, Features] = {triple: link_features(triple) for triple in self.passage}
        self.crossed = {row: list(self._crossed(row)) for row in rows if row.link == "B"}

    def _crossed(self, row: Rated) -> Iterator[Rated]:
        """Wrong links from a valid one: in "A, as guarantor, and B, as trustee", B is no guarantor.

        The challenge's extractor hardly ever made that mistake, so its labels alone do not teach it.
        """
        for role in sorted({str(word.lastgroup) for word in ROLE_WORD.finditer(row.triple.passage)}):
            triple = replace(row.triple, role=role)
            if (
                role != row.triple.plain_role
                and HAS_ANOTHER_ROLE in (features := link_features(triple)).terms
            ):
                self.link[triple] = features
                yield replace(row, triple=triple, link="E")


def enough_links(linked: Sequence[Rated], right: str = "B") -> bool:
    counts = Counter(str(row.link) in right for row in linked)
    return min(counts[True], counts[False]) >= MIN_LINKS_OF_EACH_KIND


def fit_default(
    rated: Sequence[Rated], linked: Sequence[Rated], store: FeatureStore, seed: int
) -> DefaultRanker:
    """With too few labels of links to learn from, that part stays as regsift ships it."""
    examples = [*linked, *(wrong for row in linked for wrong in store.crossed.get(row, ()))]
    facts = _Design.of([store.link[row.triple] for row in examples]) if linked else None
    link = _fit_link(facts, examples, seed) if facts and enough_links(linked) else _shipped().link
    entity = _fit_entity(facts, examples, seed) if facts and enough_links(linked, "BE") else _shipped().entity
    return DefaultRanker(_fit_rating(rated, store, seed), link, entity)


def _shipped() -> DefaultRanker:
    ranker = load_ranker()
    assert isinstance(ranker, DefaultRanker)
    return ranker


@dataclass(frozen=True, slots=True)
class _Design:
    """Rows of features as a matrix, with the columns that a `Blend` has."""

    names: list[str]
    rarities: Floats
    centres: Floats
    matrix: sparse.csr_array
    # What gives every measure the same small spread, so that the penalty treats them alike.
    scales: Floats

    @classmethod
    def of(cls, rows: Sequence[Features], *, tf_idf: bool = False) -> "_Design":
        terms, measures = (
            common_names([row.terms for row in rows], 2),
            common_names([row.measures for row in rows], 1),
        )
        words, rarities = matrix_of([row.terms for row in rows], terms), np.empty(0)
        if tf_idf and terms:
            rarities = 1 + np.log(len(rows) / (words > 0).sum(0))
            words = normalize(words @ sparse.diags_array(rarities))
        values = matrix_of([row.measures for row in rows], measures).toarray()
        centres, spreads = values.mean(0), values.std(0)
        scales = np.concatenate(
            [np.ones(len(terms)), _MEASURE_SPREAD / np.where(spreads > 1e-6, spreads, np.inf)]
        )
        matrix = sparse.hstack([words, sparse.csr_array(values - centres)], format="csr")
        return cls(terms + measures, rarities, centres, matrix, scales)

    @property
    def scaled(self) -> sparse.csr_array:
        return self.matrix @ sparse.diags_array(self.scales)

    def blend(self, weights: Floats, bias: float, trees: Sequence[Any], columns: Any, share: float) -> Blend:
        """`trees` were fitted on `columns`, and each one's answer is multiplied by `share`."""
        parts = [tree.tree_ for tree in trees]
        roots = np.cumsum([0, *(part.node_count for part in parts)])

        def joined(arrays: list[Any], dtype: type) -> Any:
            return np.concatenate(arrays).astype(dtype) if arrays else np.empty(0, dtype)

        return Blend(
            names=pack_names(self.names),
            rarities=self.rarities.astype(np.float32),
            centres=self.centres,
            weights=(weights * self.scales).astype(np.float32),
            bias=np.array(bias),
            roots=roots[:-1].astype(np.int32),
            asks=joined([columns[np.maximum(part.feature, 0)] for part in parts], np.int32),
            thresholds=joined([part.threshold for part in parts], np.float64),
            children=joined(
                [root + _children(part) for root, part in zip(roots, parts, strict=False)], np.int32
            ),
            values=joined([share * _node_values(part) for part in parts], np.float32),
            depth=np.array(max((part.max_depth for part in parts), default=0)),
        )


def _children(tree: Any) -> Any:
    children = np.stack([tree.children_left, tree.children_right], 1)
    return np.where(children < 0, np.arange(tree.node_count)[:, None], children)


def _node_values(tree: Any) -> Floats:
    """Boosting corrects only the leaves, so the inner nodes' values are taken anew from them."""
    values, sizes = tree.value[:, 0, 0].copy(), tree.weighted_n_node_samples
    left, right = tree.children_left, tree.children_right
    for node in np.flatnonzero(left >= 0)[::-1]:
        values[node] = (
            values[left[node]] * sizes[left[node]] + values[right[node]] * sizes[right[node]]
        ) / sizes[node]
    return np.asarray(values)


def _fit_rating(rated: Sequence[Rated], store: FeatureStore, seed: int) -> Blend:
    """The mean of ridge regression on everything, and of extremely randomised trees on the measures."""
    design = _Design.of([store.passage[row.triple] for row in rated], tf_idf=True)
    targets = [np.mean(row.ratings) for row in rated]
    # One passage with many entities is little more evidence than one row.
    repeats = Counter(row.triple.passage for row in rated)
    weights = [repeats[row.triple.passage] ** -0.5 for row in rated]
    ridge = Ridge(_RIDGE_PENALTY).fit(design.scaled, targets, weights)
    columns = np.arange(len(design.names) - len(design.centres), len(design.names))
    forest = ExtraTreesRegressor(**_RATING_TREES, random_state=seed)
    forest.fit(design.matrix[:, columns].toarray(), targets, weights)
    return design.blend(ridge.coef_ / 2, ridge.intercept_ / 2, forest.estimators_, columns, 0.5 / len(forest))


def _fit_link(design: _Design, linked: Sequence[Rated], seed: int) -> Blend:
    """The mean log-odds of logistic regression and of boosted trees."""
    valid = [row.link == "B" for row in linked]
    linear = LogisticRegression(C=_LINK_C, solver="liblinear", random_state=seed).fit(design.scaled, valid)
    columns = np.flatnonzero((design.matrix != 0).sum(0) >= _ROWS_FOR_A_SPLIT)
    boosted = GradientBoostingClassifier(**_LINK_TREES, init="zero", random_state=seed)
    boosted.fit(design.matrix[:, columns], valid)
    trees, share = boosted.estimators_[:, 0], boosted.learning_rate / 2
    return design.blend(linear.coef_[0] / 2, linear.intercept_[0] / 2, trees, columns, share)


def _fit_entity(design: _Design, linked: Sequence[Rated], seed: int) -> Blend:
    real = [row.link in ("B", "E") for row in linked]
    linear = LogisticRegression(C=_ENTITY_C, solver="liblinear", random_state=seed).fit(design.scaled, real)
    return design.blend(linear.coef_[0], linear.intercept_[0], [], None, 0.0)
