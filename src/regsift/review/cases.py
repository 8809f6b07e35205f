"""A case: one passage of a document, with what each of the three has decided on it."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Any, Literal, NamedTuple

import sqlalchemy as sa

from regsift.review.reviews import Review, SeatName
from regsift.review.store.schema import decisions, passages

# "earlier" is a rule of the previous version that the model does not propose this time.
Origin = Literal["proposed", "near_miss", "earlier", "added"]


class Extent(NamedTuple):
    """Offsets in the stored text, in code points."""

    start: int
    end: int


@dataclass(frozen=True, slots=True)
class Mark:
    """A decision: the rule is this extent, or there is no rule."""

    extent: Extent | None
    # The limits as the approver confirmed them: `Terms`, as JSON.
    terms: dict[str, Any] | None = None

    def relative_to(self, passage: Extent) -> object:
        """Equal for two repeats of a passage that were decided alike."""
        ends = self.extent and (self.extent.start - passage.start, self.extent.end - passage.end)
        return ends, self.terms and (self.terms["effect"], self.terms["limits"])

    def to_json(self) -> dict[str, Any]:
        return {"extent": self.extent, "terms": self.terms}

    @classmethod
    def from_json(cls, stored: Mapping[str, Any]) -> "Mark":
        return cls(stored["extent"] and Extent(*stored["extent"]), stored["terms"])


NO_RULE = Mark(None)


@dataclass(frozen=True, slots=True)
class Case:
    passage: Extent
    origin: Origin
    repeat_key: str
    score: float | None = None
    # What was approved for the same words in the previous version.
    carried: Mark | None = None
    # How it differs from the previous version, ready to show.
    change: dict[str, Any] | None = None
    decided: Mapping[SeatName, Mark] = field(default_factory=dict)

    def mark(self, seat: SeatName) -> Mark | None:
        """Where a seat stands, or None while it has yet to decide."""
        return self.decided.get(seat) or (self._agreed() if seat == "settler" else self.default)

    @property
    def default(self) -> Mark | None:
        """What holds for a reviewer who says nothing. A proposal needs an answer; a near miss does not."""
        return self.carried or (None if self.origin in ("proposed", "earlier") else NO_RULE)

    @property
    def is_decided(self) -> bool:
        """False for a near miss that nobody has looked at."""
        return bool(self.decided or self.carried)

    @property
    def is_disputed(self) -> bool:
        return self._agreed() is None

    def _agreed(self) -> Mark | None:
        first, second = self.mark("first"), self.mark("second")
        if first is None or second is None or first.extent != second.extent:
            return None
        return self.carried if self.carried and self.carried.extent == first.extent else Mark(first.extent)

    def with_mark(self, seat: SeatName, mark: Mark | None) -> "Case":
        others = {name: held for name, held in self.decided.items() if name != seat}
        return replace(self, decided=others | ({seat: mark} if mark else {}))


def passage_row(review: Review, case: Case) -> dict[str, Any]:
    return {
        "review_id": review.id,
        **case.passage._asdict(),
        "origin": case.origin,
        "score": case.score,
        "repeat_key": case.repeat_key,
        "carried": case.carried and case.carried.to_json(),
        "change": case.change,
    }


_CASES = (
    sa.select(*passages.c["start", "end", "origin", "repeat_key", "score", "carried", "change"])
    .add_columns(decisions.c.seat, decisions.c.user_id, decisions.c.mark)
    .select_from(
        passages.outerjoin(
            decisions,
            sa.and_(*(passages.c[name] == decisions.c[name] for name in ("review_id", "start", "end"))),
        )
    )
    .where(passages.c.review_id == sa.bindparam("review_id"))
)
_ONE = passages.alias()
_KEY_OF_ONE = sa.select(_ONE.c.repeat_key).where(
    *(_ONE.c[name] == sa.bindparam(name) for name in ("review_id", "start", "end"))
)
_REPEATS = _CASES.where(passages.c.repeat_key == _KEY_OF_ONE.scalar_subquery())


def load_cases(
    connection: sa.Connection, review: Review, seat: SeatName | None, *, like: Extent | None = None
) -> dict[Extent, Case]:
    """The cases as a seat may see them, in reading order. With `like`, that passage and its repeats.

    All decisions are read through here. Until both reviewers have submitted, a seat gets only its own.
    """
    parameters = {"review_id": review.id, **(like._asdict() if like else {})}
    cases: dict[Extent, Case] = {}
    for row in connection.execute(_REPEATS if like else _CASES, parameters):
        passage = Extent(row.start, row.end)
        if passage not in cases:
            carried = row.carried and Mark.from_json(row.carried)
            cases[passage] = Case(passage, row.origin, row.repeat_key, row.score, carried, row.change)
        # The work of someone who has left a seat stays on record, but no longer counts.
        counts = row.seat and review.seats[row.seat].user_id == row.user_id
        if counts and (review.is_unsealed or row.seat == seat):
            cases[passage] = cases[passage].with_mark(row.seat, Mark.from_json(row.mark))
    return {at: case for at, case in sorted(cases.items()) if case.origin != "added" or case.decided}
