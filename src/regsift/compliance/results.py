"""What a check finds."""

from dataclasses import dataclass, field
from fractions import Fraction
from typing import Literal

from regsift.compliance.books.model import BookRule, Bound, RuleBook
from regsift.compliance.holdings.kinds import Kind
from regsift.compliance.holdings.model import Portfolio, Position

Status = Literal["pass", "breach", "cannot_evaluate"]
Verdict = Literal["pass", "breach", "incomplete"]


@dataclass(frozen=True, slots=True)
class Holding:
    """A position, with what regsift took it to be and whom it took for its issuer."""

    position: Position
    kind: Kind
    issuer: str
    grouped_by: str


@dataclass(frozen=True, slots=True)
class Share:
    """One issuer's, country's or other group's part of a figure, in percent."""

    name: str
    figure: Fraction
    grouped_by: str
    # The different names of its positions.
    members: tuple[str, ...]


@dataclass(frozen=True, slots=True)
class Result:
    rule: BookRule
    status: Status
    reason: str
    # The rule's bound, or that of the exception which decided.
    bound: Bound | None = None
    # The figure from the positions that surely count, exactly. A rating is a text.
    measured: Fraction | str | None = None
    # The least and the most that the figure can be, whatever the missing data are. None is no end.
    low: Fraction | None = None
    high: Fraction | None = None
    # How far the measured figure is inside the bound; negative outside. In notches for a rating.
    headroom: Fraction | None = None
    # True where the figure is outside the bound but the rule's terms keep that from being a proven breach.
    excess: bool = False
    # The exceptions that would allow a breach, or that keep an excess from being one.
    derogations: tuple[str, ...] = ()
    groups: tuple[Share, ...] = ()
    # The largest of the `position_count` positions behind the figure.
    positions: tuple[Holding, ...] = field(default=(), repr=False)
    position_count: int = 0
    # False for a rule that could not be put to the holdings at all.
    was_measured: bool = True


@dataclass(frozen=True, slots=True)
class Check:
    book: RuleBook = field(repr=False)
    portfolio: Portfolio
    results: tuple[Result, ...] = field(repr=False)
    holdings: tuple[Holding, ...] = field(repr=False)
    fund: str | None
    # What was assumed in reading the holdings.
    notes: tuple[str, ...]

    def having(self, status: Status) -> tuple[Result, ...]:
        return tuple(result for result in self.results if result.status == status)

    @property
    def verdict(self) -> Verdict:
        if self.having("breach"):
            return "breach"
        return "pass" if self.results and not self.having("cannot_evaluate") else "incomplete"
