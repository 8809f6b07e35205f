"""What a ranker reads, and what it says."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal, Protocol

from regsift.lexicon import load_lexicon
from regsift.relations.roles import normal_role
from regsift.sheets import label_key

Relevance = Literal["I", "N", "R", "H"]
# Irrelevant, neutral, relevant, highly relevant. A class's index is its rating.
CLASSES: tuple[Relevance, ...] = ("I", "N", "R", "H")


@dataclass(frozen=True, slots=True)
class Triple:
    filer: str
    entity: str
    role: str
    passage: str

    @property
    def plain_role(self) -> str:
        return plain_role(self.role)


@dataclass(frozen=True, slots=True)
class Reason:
    feature: str
    # The score, less the score that the triple would have without the feature.
    effect: float


@dataclass(frozen=True, slots=True)
class Ranking:
    # From 0 to 1: the higher, the sooner an analyst should read it.
    score: float
    relevance: Relevance
    # The expected rating, from 0 (I) to 3 (H).
    rating: float
    # The chance that the entity plays the role. None from a ranker that does not validate links.
    validity: float | None
    reasons: tuple[Reason, ...] = ()

    @property
    def valid(self) -> bool | None:
        return None if self.validity is None else self.validity >= 0.5


class Ranker(Protocol):
    @property
    def version(self) -> str:
        """The kind of model and a digest of its weights."""

    def rank(self, triples: Sequence[Triple], *, reasons: int = 0) -> list[Ranking]:
        """One ranking for each triple, whatever the others are, with its strongest `reasons`."""


def plain_role(role: str) -> str:
    """One of the ten roles, or else the role as it was given, in lower case."""
    return normal_role(role) or " ".join(role.lower().split())


def relevance_named(text: str) -> Relevance | None:
    """The class that a letter, a digit or its name stands for."""
    spellings = load_lexicon("relations/ranking", "en")["ratings"]
    return next((name for name in CLASSES if label_key(text.lower()) in spellings[name]), None)


def strongest(features: Sequence[str], effects: Sequence[float], count: int) -> tuple[Reason, ...]:
    order = sorted(range(len(features)), key=lambda index: -abs(effects[index]))
    return tuple(Reason(features[index], effects[index]) for index in order[:count] if effects[index])
