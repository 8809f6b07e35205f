"""How often the model was right, and how often the reviewers agreed."""

from collections.abc import Iterable, Mapping
from dataclasses import astuple, dataclass

import sqlalchemy as sa

from regsift.review.cases import Case, Extent
from regsift.review.store.schema import reviews
from regsift.review.terms import terms_as_read
from regsift.rules.model import Rule


@dataclass(frozen=True, slots=True)
class Figures:
    """Counts over the passages that were decided afresh. One that is carried over has been counted."""

    proposed: int = 0
    # Proposals that were approved, and those of them with another extent.
    kept: int = 0
    reshaped: int = 0
    # Approved rules that the model did not propose.
    missed: int = 0
    # Rules whose limits were confirmed, and those of them without any correction.
    confirmed: int = 0
    uncorrected: int = 0
    # What the two reviewers said of the passages that were proposed or that either marked.
    both_accepted: int = 0
    only_first: int = 0
    only_second: int = 0
    both_rejected: int = 0
    other_extent: int = 0

    def __add__(self, other: "Figures") -> "Figures":
        return Figures(*map(sum, zip(astuple(self), astuple(other), strict=True)))

    @property
    def precision(self) -> float | None:
        return _share(self.kept, self.proposed)

    @property
    def recall(self) -> float | None:
        return _share(self.kept, self.kept + self.missed)

    @property
    def limits_right(self) -> float | None:
        return _share(self.uncorrected, self.confirmed)

    @property
    def compared(self) -> int:
        return self.both_accepted + self.only_first + self.only_second + self.both_rejected

    @property
    def disputes(self) -> int:
        return self.only_first + self.only_second + self.other_extent

    @property
    def agreement(self) -> float | None:
        return _share(self.compared - self.disputes, self.compared)

    @property
    def kappa(self) -> float | None:
        """Cohen's kappa on "rule or not": the agreement beyond what chance would give."""
        both, first, second, neither = (
            self.both_accepted,
            self.only_first,
            self.only_second,
            self.both_rejected,
        )
        spread = (both + first) * (first + neither) + (both + second) * (second + neither)
        return _share(2 * (both * neither - first * second), spread)


def _share(part: int, whole: int) -> float | None:
    return part / whole if whole else None


def count_figures(cases: Iterable[Case], as_read: Mapping[Extent, Rule]) -> Figures:
    """For a settled review, with the readings of its rules."""
    return sum((_count(case, as_read) for case in cases if case.carried is None), Figures())


def _count(case: Case, as_read: Mapping[Extent, Rule]) -> Figures:
    final = case.mark("settler")
    extent, terms = (final.extent, final.terms) if final else (None, None)
    first, second = (mark and mark.extent for mark in (case.mark("first"), case.mark("second")))
    proposed, is_rule = case.origin == "proposed", extent is not None
    return Figures(
        proposed=proposed,
        kept=proposed and is_rule,
        reshaped=proposed and is_rule and extent != case.passage,
        missed=not proposed and is_rule,
        confirmed=terms is not None,
        uncorrected=extent is not None and terms == terms_as_read(as_read[extent]).model_dump(),
        both_accepted=bool(first and second),
        only_first=bool(first and not second),
        only_second=bool(second and not first),
        both_rejected=proposed and not first and not second,
        other_extent=bool(first and second and first != second),
    )


def approved_figures(connection: sa.Connection) -> dict[int, Figures]:
    """By review."""
    rows = connection.execute(sa.select(reviews.c.id, reviews.c.figures).where(reviews.c.stage == "approved"))
    return {review_id: Figures(**stored) for review_id, stored in rows}
