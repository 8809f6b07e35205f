"""Cross-validating the rankers, and the comparisons that the paper makes for the hybrid one."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace

import numpy as np

from regsift.errors import UsageError
from regsift.relations.ranking.hybrid.features import hybrid_features
from regsift.relations.ranking.hybrid.ranker import GROUPS
from regsift.relations.ranking.ndcg import Judged, Ndcg, measure
from regsift.relations.ranking.triples import CLASSES, Ranking
from regsift.training.folds import grouped_folds, random_folds, splits
from regsift.training.ranking.default import FeatureStore, fit_default
from regsift.training.ranking.hybrid import BaseClassifiers, BaseRecipe, MetaRecipe
from regsift.training.ranking.ratings import Rated, Ratings
from regsift.work import Progress

# From the rows to train on and to test on, and the way of folding: each variant's name and rankings.
Trial = Callable[[Sequence[Rated], Sequence[Rated], str], Iterator[tuple[str, list[Ranking]]]]

_META_VARIANTS = {
    "meta-classifier fitted on the training rows' outputs": MetaRecipe(out_of_fold=False),
    "four-class classifiers only": MetaRecipe(binary=False),
    "binary classifiers only": MetaRecipe(four_class=False),
    "words and lemmas only": MetaRecipe(sets=("words",)),
    "syntax and semantics only": MetaRecipe(sets=("dependencies",)),
    "all features as one set": MetaRecipe(sets=("everything",)),
}
_BASE_VARIANTS = {
    "no filtering": BaseRecipe(kept=1.0),
    "equal group weights": BaseRecipe(group_weights=dict.fromkeys(GROUPS, 1.0)),
}


@dataclass(frozen=True, slots=True)
class RankerEvaluation:
    """The held-out rankings of all the folds as one list, against the rows whose raters agree."""

    model: str
    folds: str
    count: int
    ndcg: Ndcg
    accuracy: float
    macro_f1: float
    # The share of labelled links that it judged rightly. None if it judges none, or none is labelled.
    link_accuracy: float | None


def cross_validate(
    trial: Trial, rated: Sequence[Rated], by: str, count: int, seed: int, progress: Progress | None = None
) -> list[RankerEvaluation]:
    if by == "random":
        folds = random_folds([row.agreed for row in rated], count, seed)
    else:
        folds = grouped_folds([row.filer if by == "filer" else row.filing for row in rated], count, seed)
    results: dict[str, list[tuple[Rated, Ranking]]] = defaultdict(list)
    total = int(folds.max()) + 1
    for number, (train, test) in enumerate(splits(folds), 1):
        tested = [rated[index] for index in test if rated[index].agreed is not None]
        for name, rankings in trial([rated[index] for index in train], tested, by):
            results[name] += zip(tested, rankings, strict=True)
        if progress:
            progress(number, total)
    return [_evaluation(name, by, total, pairs) for name, pairs in results.items()]


def _evaluation(name: str, by: str, count: int, pairs: Sequence[tuple[Rated, Ranking]]) -> RankerEvaluation:
    if not pairs:
        raise UsageError("The raters agree on no row, so there is nothing to measure against. Settle some.")
    wanted = np.array([CLASSES[row.ratings[0]] for row, _ in pairs])
    given = np.array([ranking.relevance for _, ranking in pairs])
    f1 = [
        2 * ((wanted == c) & (given == c)).sum() / ((wanted == c).sum() + (given == c).sum())
        for c in np.unique(wanted)
    ]
    links = [
        ranking.valid == (row.link == "B") for row, ranking in pairs if row.link and ranking.valid is not None
    ]
    judged = [
        Judged(ranking.score, row.triple.plain_role, CLASSES[row.ratings[0]], row.link == "B")
        for row, ranking in pairs
    ]
    accuracy, link_accuracy = float((wanted == given).mean()), sum(links) / len(links) if links else None
    return RankerEvaluation(name, by, count, measure(judged), accuracy, float(np.mean(f1)), link_accuracy)


def default_trial(ratings: Ratings, seed: int, *, compare: bool) -> Trial:
    store = FeatureStore([*ratings.rated, *ratings.linked])

    def trial(train: Sequence[Rated], test: Sequence[Rated], by: str) -> Iterator[tuple[str, list[Ranking]]]:
        # No label of a tested passage's links is learnt from, whichever file it comes from.
        passages, filers = {row.wording for row in test}, {row.filer for row in test if by == "filer"}
        linked = [row for row in ratings.linked if row.wording not in passages and row.filer not in filers]
        ranker = fit_default(train, linked, store, seed)
        rankings = [ranker.judge(store.passage[row.triple], store.link[row.triple]) for row in test]
        yield "ranker", rankings
        if compare:
            yield (
                "ranker, rating only",
                [replace(ranking, score=ranking.rating, validity=None) for ranking in rankings],
            )

    return trial


def hybrid_trial(ratings: Ratings, seed: int, *, compare: bool) -> Trial:
    triples = [row.triple for row in ratings.rated]
    features = dict(zip(triples, hybrid_features(triples), strict=True))

    def trial(train: Sequence[Rated], test: Sequence[Rated], by: str) -> Iterator[tuple[str, list[Ranking]]]:
        def ranked(base: BaseClassifiers, recipe: MetaRecipe) -> list[Ranking]:
            ranker = base.ranker(recipe)
            return [ranker.judge(features[row.triple]) for row in test]

        base = BaseClassifiers(train, features, BaseRecipe(), seed)
        yield "hybrid", ranked(base, MetaRecipe())
        if not compare:
            return
        for name, meta in _META_VARIANTS.items():
            yield f"hybrid, {name}", ranked(base, meta)
        for name, recipe in _BASE_VARIANTS.items():
            yield f"hybrid, {name}", ranked(BaseClassifiers(train, features, recipe, seed), MetaRecipe())
        if ratings.linked:
            for name, rows in _without_wrong_links(train).items():
                yield (
                    f"hybrid, {name}",
                    ranked(BaseClassifiers(rows, features, BaseRecipe(), seed), MetaRecipe()),
                )

    return trial


def _without_wrong_links(rows: Sequence[Rated]) -> Mapping[str, list[Rated]]:
    return {
        "invalid links dropped": [row for row in rows if row.link in ("B", None)],
        "invalid links relabelled I": [
            row if row.link in ("B", None) or row.agreed is None else replace(row, ratings=(0,))
            for row in rows
        ],
    }
