"""A portfolio's lines as arrays, so that a rule costs a few passes over them."""

from calendar import monthrange
from collections.abc import Callable, Hashable, Iterable, Sequence
from datetime import date
from decimal import Decimal
from functools import cached_property
from operator import attrgetter
from typing import Any

import numpy as np
from numpy.typing import NDArray

from regsift.compliance.engine.groups import Groups, make_groups, owner
from regsift.compliance.engine.lines import Line, Role, lay_out
from regsift.compliance.holdings.issuers import Grouping, group_issuers
from regsift.compliance.holdings.kinds import is_unrated, rating_range
from regsift.compliance.holdings.model import Portfolio
from regsift.compliance.results import Holding
from regsift.compliance.vocabulary import TYPES

# Whether each line meets a test. "And" is the minimum, "or" the maximum, and "not" is YES minus it.
Answers = NDArray[np.int8]
NO, MAYBE, YES = 0, 1, 2
Flags = NDArray[np.bool_]
Numbers = NDArray[np.float64]

# A float holds whole numbers exactly up to 9e15, so sums of amounts scaled to below that are exact.
_EXACT_DIGITS = 14


class Facet:
    """One field of every line. A test runs once for each different value."""

    def __init__(self, values: Iterable[Hashable]) -> None:
        numbers: dict[Hashable, int] = {}
        self._codes = np.array([numbers.setdefault(value, len(numbers)) for value in values], dtype=np.intp)
        self._values: list[Any] = list(numbers)

    def ask(self, test: Callable[[Any], bool | None]) -> Answers:
        answers = [MAYBE if (answer := test(value)) is None else YES * answer for value in self._values]
        return np.array(answers, dtype=np.int8)[self._codes]

    def numbers(self, convert: Callable[[Any], float | None]) -> Numbers:
        """NaN where there is none."""
        return np.array([convert(value) for value in self._values], dtype=np.float64)[self._codes]


def within(possible: frozenset[str], wanted: frozenset[str]) -> bool | None:
    """Whether something that is one of `possible` is one of `wanted`."""
    if possible and possible <= wanted:
        return True
    return None if not possible or possible & wanted else False


class Ledger:
    def __init__(self, portfolio: Portfolio) -> None:
        laid = lay_out(portfolio)
        self.portfolio, self.lines = portfolio, laid.lines
        gross = sum(map(_size, self.lines), abs(laid.net_assets))
        self._shift = _EXACT_DIGITS - (gross or Decimal(1)).adjusted()
        self._unit = laid.unit
        self.net_assets = self._scaled(laid.net_assets)
        self.amount = np.array([self._scaled(line.amount) for line in self.lines], dtype=np.float64)
        self.low, self.high, self.notional = (
            self.amount.copy(),
            self.amount.copy(),
            np.zeros_like(self.amount),
        )
        for index, line in enumerate(self.lines):
            if line.notional or not line.low == line.amount == line.high:
                ends = map(self._scaled, (line.low, line.high, line.notional))
                self.low[index], self.high[index], self.notional[index] = ends
        self.role = np.array([line.role for line in self.lines], dtype=np.int8)
        self.types = Facet(line.kind.types for line in self.lines)
        self._facets: dict[str, Facet] = {}
        self._groups: dict[str, Groups] = {}

    def _scaled(self, amount: Decimal) -> float:
        return float(amount.scaleb(self._shift).to_integral_value()) if amount else 0.0

    def from_currency(self, amount: Decimal | None) -> float | None:
        return None if amount is None or self._unit is None else self._scaled(amount * self._unit)

    def of_type(self, types: frozenset[str]) -> Answers:
        return self.types.ask(lambda possible: within(possible, types))

    def facet(self, field: str) -> Facet:
        if field not in self._facets:
            self._facets[field] = Facet(map(attrgetter(f"position.{field}"), self.lines))
        return self._facets[field]

    def groups(self, per: str) -> Groups:
        if per not in self._groups:
            self._groups[per] = make_groups(
                per, self.lines, self.issuers, "group" in self.portfolio.from_reference
            )
        return self._groups[per]

    @cached_property
    def issuers(self) -> Grouping:
        owners = [owner(line) for line in self.lines]
        some_stated = "issuer" in self.portfolio.from_reference
        return group_issuers([p for p, _ in owners], [kind for _, kind in owners], some_stated=some_stated)

    @cached_property
    def issuer_types(self) -> Facet:
        """What one of an issuer's securities shows of it holds for its others."""
        known: dict[int, frozenset[str]] = {}
        pairs = list(zip(self.issuers.sure, self.lines, strict=True))
        for number, line in pairs:
            if number >= 0 and line.kind.types <= TYPES["security"]:
                known[number] = known.get(number, line.kind.issuer_types) & line.kind.issuer_types
        return Facet(
            line.kind.issuer_types & known.get(number, frozenset()) or line.kind.issuer_types
            for number, line in pairs
        )

    @cached_property
    def is_fund(self) -> Flags:
        return np.asarray(self.of_type(TYPES["fund"]) == YES)

    @cached_property
    def is_held(self) -> Flags:
        """False for a position that was sold. A weight of 0 does not show that: it may be rounded."""
        sold = np.array([_is_sold(line) for line in self.lines], dtype=bool)
        return np.asarray((self.low != 0) | (self.high != 0) | ~sold)

    @cached_property
    def underlyings(self) -> Facet:
        return Facet(line.kind.underlying if line.role == Role.EXPOSURE else "" for line in self.lines)

    @cached_property
    def ratings(self) -> tuple[Numbers, Numbers]:
        """Each line's worst and best rating, as numbers that grow with quality."""
        ranks = self.facet("rating")
        best = ranks.numbers(lambda text: min(rating_range(text) or (), default=None))
        worst = ranks.numbers(lambda text: max(rating_range(text) or (), default=None))
        return -worst, -best

    @cached_property
    def rated(self) -> Answers:
        return self.facet("rating").ask(
            lambda text: True if rating_range(text) else False if is_unrated(text) else None
        )

    @cached_property
    def days_left(self) -> Numbers:
        start = self.portfolio.as_of
        return self.facet("maturity").numbers(lambda end: (end - start).days if start and end else None)

    @cached_property
    def months_left(self) -> Numbers:
        start = self.portfolio.as_of
        return self.facet("maturity").numbers(lambda end: _months(start, end) if start and end else None)

    @cached_property
    def holdings(self) -> Sequence[Holding]:
        """One for each of the portfolio's positions, in the order of the lines."""
        issuers, count = self.issuers, len(self.portfolio.positions)
        return [
            Holding(line.position, line.kind, *((issuers.names[n], issuers.bases[n]) if n >= 0 else ("", "")))
            for line, n in zip(self.lines[:count], issuers.sure, strict=False)
        ]

    @cached_property
    def origin(self) -> NDArray[np.intp]:
        """The line of the position that each line stems from."""
        origin = np.arange(len(self.lines))
        origin[self.role == Role.EXPOSURE] = np.flatnonzero((self.role == Role.HELD) & self._has_notional())
        return origin

    def _has_notional(self) -> Flags:
        return np.array([bool(line.notional) for line in self.lines], dtype=bool)


def _size(line: Line) -> Decimal:
    """The largest of a line's amounts that has an end."""
    size = max(line.high, -line.low, line.notional)
    if size.is_finite():
        return size
    return max(abs(part) for part in (line.amount, line.low, line.high, line.notional) if part.is_finite())


def _is_sold(line: Line) -> bool:
    position = line.position
    if position.value or position.notional or position.quantity is not None:
        return not (position.value or position.notional or position.quantity)
    return position.value == 0 and not line.kind.types & TYPES["derivative"]


def _months(start: date, end: date) -> float:
    """Calendar months, so that two years are the same whether or not they hold a leap day."""
    length = monthrange(end.year, end.month)[1]
    return (
        (end.year - start.year) * 12 + end.month - start.month + (end.day - min(start.day, length)) / length
    )
