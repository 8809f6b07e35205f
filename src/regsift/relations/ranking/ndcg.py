"""The measures of the FEIII 2017 challenge: NDCG with linear gain and a log2 discount."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from regsift.relations.ranking.triples import Relevance

# V means that the link was validated. A class without "+V" gains the same either way.
GAINS: Mapping[str, Mapping[str, float]] = {
    "gt1": {"H+V": 4, "H": 3},
    "gt2": {"H+V": 4, "H": 3, "R": 2, "N": 1},
    "gt3": {"H+V": 4},
    "gt4": {"H+V": 4, "R+V": 3.5, "H": 3},
    "gt5": {"H+V": 4, "R+V": 3.5},
}
_OFFICIAL_GAINS = {"H": 2.0, "R": 1.0}
_TOP = 500


@dataclass(frozen=True, slots=True)
class Judged:
    """A triple's score beside what people said of it."""

    score: float
    role: str
    relevance: Relevance
    valid: bool

    def gain(self, gains: Mapping[str, float]) -> float:
        plain = gains.get(self.relevance, 0.0)
        return gains.get(f"{self.relevance}+V", plain) if self.valid else plain


@dataclass(frozen=True, slots=True)
class Ndcg:
    """A figure is None where no row has any gain."""

    rows: int
    variants: Mapping[str, float | None]
    by_role: Mapping[str, float | None]

    @property
    def official(self) -> float | None:
        """The challenge's own figure: the mean over the roles."""
        figures = [figure for figure in self.by_role.values() if figure is not None]
        return sum(figures) / len(figures) if figures else None


def ndcg(scores: Sequence[float], gains: Sequence[float], top: int | None = None) -> float | None:
    """Rows with equal scores share their gains, so that the order of the file never matters."""
    discounts = 1 / np.log2(np.arange(len(scores)) + 2)
    discounts[top or len(scores) :] = 0
    ideal = np.sort(gains)[::-1] @ discounts
    if not ideal:
        return None
    _, tie, sizes = np.unique(-np.array(scores), return_inverse=True, return_counts=True)
    return float(np.repeat(np.bincount(tie, gains) / sizes, sizes) @ discounts / ideal)


def measure(rows: Sequence[Judged]) -> Ndcg:
    def figure(part: Sequence[Judged], gains: Mapping[str, float], top: int | None = None) -> float | None:
        return ndcg([row.score for row in part], [row.gain(gains) for row in part], top)

    roles = defaultdict(list)
    for row in rows:
        roles[row.role].append(row)
    variants = {name: figure(rows, gains) for name, gains in GAINS.items()}
    variants[f"gt1_{_TOP}"] = figure(rows, GAINS["gt1"], _TOP)
    return Ndcg(len(rows), variants, {role: figure(roles[role], _OFFICIAL_GAINS) for role in sorted(roles)})
