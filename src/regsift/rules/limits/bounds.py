"""A bound as it stands in a passage."""

from dataclasses import dataclass, field
from fractions import Fraction

from regsift.rules.cues import Cue
from regsift.rules.limits.bases import BaseFound
from regsift.rules.limits.figures import Figure
from regsift.rules.limits.moods import Mood
from regsift.rules.limits.passage import Stretch
from regsift.rules.limits.ratings import rating_ranks
from regsift.rules.model import Op


@dataclass(slots=True, eq=False)
class Bound:
    figure: Figure
    op: Op
    inclusive: bool
    cue: Cue | None
    base: BaseFound | None
    # From its first cue to the end of its base.
    extent: Stretch
    mood: Mood
    # It has no words of its own for its direction: "up to 20% in bonds and 10% in shares".
    continues: bool = False
    guessed: bool = False
    # The 5% in "holdings above 5% may not total more than 40%".
    counts_above: Figure | None = None
    # The figure that it is raised from, where the sentence repeats it.
    replaces: Fraction | None = None
    # It gives another limit a new figure.
    is_raised: bool = False

    @property
    def is_about_issuer(self) -> bool:
        if self.figure.unit == "percent":
            return self.base is not None and self.base.of_issuer
        return self.figure.unit in ("amount", "rating")


@dataclass(slots=True)
class Bounds:
    found: list[Bound] = field(default_factory=list)
    # Percentages that name a limit set elsewhere: "the limit of 10%".
    mentioned: list[Figure] = field(default_factory=list)
    # Percentages that are neither a bound nor known to be something else.
    unread: list[Figure] = field(default_factory=list)


def is_greater(first: Figure, second: Figure) -> bool:
    if isinstance(first.value, str) or isinstance(second.value, str):
        ranks = rating_ranks(str(first.value), str(second.value))
        return ranks is not None and ranks[0] < ranks[1]
    return first.unit == second.unit and first.value > second.value
