"""A measured figure, and the least and most that it can be."""

from dataclasses import dataclass
from fractions import Fraction
from math import inf, isinf

from regsift.compliance.books.model import Bound
from regsift.compliance.engine.ledger import Answers, Flags
from regsift.compliance.results import Share, Status

# Exact, or endless.
End = Fraction | float


@dataclass(frozen=True, slots=True)
class Figure:
    measured: Fraction | None
    low: End
    high: End
    # The lines that the rule counts, and those of them that make the figure.
    counted: Answers
    behind: Flags
    groups: tuple[Share, ...] = ()
    # What the measure itself leaves open, beyond the positions' missing fields.
    doubts: tuple[str, ...] = ()
    # True where `measured` is only the most that the figure can be.
    is_ceiling: bool = False

    def status(self, bound: Bound) -> Status:
        best, worst = (self.low, self.high) if bound.op == "max" else (self.high, self.low)
        if bound.allows(worst):
            return "pass"
        return "cannot_evaluate" if bound.allows(best) else "breach"


def exact(number: float) -> End:
    return float(number) if isinf(number) else Fraction(number)


@dataclass(frozen=True, slots=True)
class Base:
    """What a share is a share of, in the ledger's amounts."""

    amount: float
    low: float
    high: float
    doubt: str = ""

    def share(self, amount: float) -> Fraction:
        return Fraction(amount) * 100 / Fraction(self.amount) if self.amount > 0 else Fraction(0)

    def span(self, low: float, high: float) -> tuple[End, End]:
        return min(_percent(low, base) for base in (self.low, self.high)), max(
            _percent(high, base) for base in (self.low, self.high)
        )


def _percent(amount: float, base: float) -> End:
    if not amount:
        return Fraction(0)
    if isinf(amount) or base <= 0:
        return inf if amount > 0 else -inf
    return Fraction(0) if isinf(base) else Fraction(amount) * 100 / Fraction(base)
