"""Puts the expected rating and the link's validity together."""

import math
from bisect import bisect_right
from collections.abc import Sequence
from dataclasses import dataclass

from regsift.relations.ranking.default.blend import Blend, Features
from regsift.relations.ranking.default.link_features import link_features
from regsift.relations.ranking.default.passage_features import passage_features
from regsift.relations.ranking.triples import CLASSES, Ranking, Reason, Triple, strongest
from regsift.relations.ranking.weights import Arrays

KIND = "ranker"
# Expected ratings shrink to the middle, so the outer classes start nearer than 0.5 and 2.5.
_CLASS_STARTS = (0.9, 1.65, 2.3)
# What a passage keeps of its score for a wrong link, and gains for a valid one and for a real entity.
_FLOOR, _FOR_THE_LINK, _FOR_THE_ENTITY = 0.55, 0.35, 0.10


@dataclass(frozen=True, slots=True)
class DefaultRanker:
    # The rating from 0 to 3; the log-odds that the link is valid; and that the entity is a real one.
    rating: Blend
    link: Blend
    entity: Blend
    version: str = ""

    @classmethod
    def from_arrays(cls, arrays: Arrays, version: str) -> "DefaultRanker":
        rating, link, entity = (Blend.from_arrays(arrays, name) for name in ("rating", "link", "entity"))
        return cls(rating, link, entity, version)

    def arrays(self) -> Arrays:
        return {**self.rating.arrays("rating"), **self.link.arrays("link"), **self.entity.arrays("entity")}

    def rank(self, triples: Sequence[Triple], *, reasons: int = 0) -> list[Ranking]:
        return [
            self.judge(passage_features(triple.passage), link_features(triple), reasons) for triple in triples
        ]

    def judge(self, passage: Features, facts: Features, reasons: int = 0) -> Ranking:
        rating, link, entity = (
            self.rating.estimate(passage),
            self.link.estimate(facts),
            self.entity.estimate(facts),
        )
        score = _score(rating, link, entity)
        found: tuple[Reason, ...] = ()
        if reasons:
            on_link, on_entity = self.link.shares(facts), self.entity.shares(facts)
            without = {
                f"passage: {name}": _score(rating - share, link, entity)
                for name, share in self.rating.shares(passage).items()
            } | {
                f"link: {name}": _score(rating, link - on_link.get(name, 0), entity - on_entity.get(name, 0))
                for name in on_link | on_entity
            }
            found = strongest(list(without), [score - other for other in without.values()], reasons)
        relevance = CLASSES[bisect_right(_CLASS_STARTS, rating)]
        return Ranking(score, relevance, min(max(rating, 0.0), 3.0), _chance(link), found)


def _score(rating: float, link: float, entity: float) -> float:
    # An estimate may overshoot the scale a little, and cutting it off there would make ties at the top.
    relevance = min(max((rating + 0.25) / 3.5, 0.0), 1.0)
    return relevance * (_FLOOR + _FOR_THE_LINK * _chance(link) + _FOR_THE_ENTITY * _chance(entity))


def _chance(log_odds: float) -> float:
    return (1 + math.tanh(log_odds / 2)) / 2
