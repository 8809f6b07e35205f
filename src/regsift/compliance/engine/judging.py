"""One rule against one portfolio: its bound, its exceptions and its conditions."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from math import inf

import numpy as np

from regsift.compliance.books.model import SHARES, BookRule, Bound, Derogation
from regsift.compliance.books.wording import figure_text
from regsift.compliance.engine import reasons
from regsift.compliance.engine.causes import open_question
from regsift.compliance.engine.figures import Figure
from regsift.compliance.engine.ledger import NO, YES, Answers, Ledger
from regsift.compliance.engine.lines import Role
from regsift.compliance.engine.measures import measure
from regsift.compliance.engine.selection import meets_any, negated, select
from regsift.compliance.results import Result, Status

MOST_POSITIONS = 100

_SEVERITY = {"breach": 0, "cannot_evaluate": 1, "pass": 2}
# Under these conditions, a figure outside the bound is no proven breach.
_EXCUSES = {
    "at_purchase": "The rule applies at purchase, so this is an excess and not a proven breach.",
    "normal_markets": "The rule holds in normal market conditions: a person must decide whether they obtain.",
    "ramp_up": "The rule has a ramp-up period: a person must decide whether the fund is in it.",
    "indicative": "The figure is a target, not a commitment.",
    "or_equivalent": "The manager's own rating may count instead.",
    "proviso": "The rule has a proviso that a person must read.",
}
# Under these, a figure inside the bound is no proven pass, unless nothing is held.
_CAVEATS = {
    "hedging_only": "The rule allows them for hedging only, and holdings do not show their purpose.",
    "proviso": "The rule has a proviso that a person must check.",
}


@dataclass(frozen=True, slots=True)
class _Test:
    bound: Bound
    figure: Figure

    @property
    def status(self) -> Status:
        return self.figure.status(self.bound)

    @property
    def headroom(self) -> Fraction | None:
        if self.figure.measured is None:
            return None
        return (self.bound.number - self.figure.measured) * (1 if self.bound.op == "max" else -1)


def judge(ledger: Ledger, rule: BookRule, bound: Bound) -> Result:
    trial = _Trial(ledger, rule, bound)
    granted = [exception for exception in rule.exceptions if exception.applies]
    test = trial.worst(granted)
    if test is None:
        return Result(rule, "pass", f"An exception lifts this limit: {granted[0].text}", bound)
    applies = _applies(ledger, rule)
    if applies == "no":
        threshold = figure_text(rule.when_issuer_above or Fraction(0), "percent")
        return Result(rule, "pass", f"It does not apply, as no such issuer is above {threshold}.", bound)
    result = _result(ledger, rule, test)
    if test.status == "pass":
        caveats = [_CAVEATS[kind] for kind in rule.conditions if kind in _CAVEATS]
        is_moot = not test.figure.counted.any() and rule.measure != "borrowing"
        return undecided(result, *caveats) if caveats and not is_moot else result
    if test.status == "cannot_evaluate":
        return result
    if applies == "maybe":
        return undecided(result, "It is not certain that an issuer is large enough for the rule to apply.")
    return _outside(trial, granted, result)


def undecided(result: Result, *why: str) -> Result:
    is_outside = result.excess or result.status == "breach"
    return replace(
        result, status="cannot_evaluate", excess=is_outside, reason=" ".join([result.reason, *why])
    )


def _outside(trial: "_Trial", granted: list[Derogation], result: Result) -> Result:
    """A figure outside its bound is a breach only if no exception or condition may allow it."""
    rule = trial.rule
    unresolved = [exception for exception in rule.exceptions if exception.applies is None]
    if not trial.is_breach([*granted, *unresolved]):
        named = [one.text for one in unresolved if not trial.is_breach([*granted, one])] or [
            one.text for one in unresolved
        ]
        result = undecided(replace(result, derogations=tuple(named)), "An exception may allow it:", *named)
    else:
        unused = [exception for exception in rule.exceptions if exception.applies is False]
        named = [one.text for one in unused if not trial.is_breach([*granted, *unresolved, one])]
        result = replace(result, derogations=tuple(named), reason=" ".join([result.reason, *named]))
    excuses = [_EXCUSES[kind] for kind in rule.conditions if kind in _EXCUSES]
    return undecided(result, *excuses) if excuses else result


class _Trial:
    def __init__(self, ledger: Ledger, rule: BookRule, bound: Bound) -> None:
        self.rule, self._ledger, self._bound = rule, ledger, bound
        self._counted = select(ledger, rule)
        self._tests: dict[tuple[Bound, tuple[Derogation, ...]], _Test] = {}

    def is_breach(self, exceptions: Sequence[Derogation]) -> bool:
        return any(test.status == "breach" for test in self._tiers(exceptions))

    def worst(self, exceptions: Sequence[Derogation]) -> _Test | None:
        return min(
            self._tiers(exceptions),
            key=lambda test: (_SEVERITY[test.status], inf if test.headroom is None else test.headroom),
            default=None,
        )

    def _tiers(self, exceptions: Sequence[Derogation]) -> Iterator[_Test]:
        """Each bound holds for the positions that no looser exception covers."""
        ordered = sorted(exceptions, key=lambda exception: exception.bound.room if exception.bound else inf)
        for index, bound in enumerate([self._bound, *(exception.bound for exception in ordered)]):
            looser = tuple(ordered[index:])
            if bound and all(exception.covers or exception.only_one for exception in looser):
                if (bound, looser) not in self._tests:
                    figure = measure(self._ledger, self.rule, bound, self._without(looser))
                    self._tests[bound, looser] = _Test(bound, figure)
                yield self._tests[bound, looser]

    def _without(self, exceptions: Sequence[Derogation]) -> Answers:
        counted = self._counted
        for exception in exceptions:
            covered = (
                meets_any(self._ledger, exception.covers) if exception.covers else np.full_like(counted, YES)
            )
            if exception.only_one:
                numbers = self._ledger.groups(self.rule.per or "issuer").sure
                sums = np.bincount(
                    numbers, np.where((counted == YES) & (numbers > 0), self._ledger.amount, 0)
                )
                covered = np.where((numbers == sums.argmax()) & (numbers > 0), covered, np.int8(NO))
            counted = np.minimum(counted, negated(covered))
        return counted


def _applies(ledger: Ledger, rule: BookRule) -> str:
    """Whether an issuer is large enough for a rule that asks for one: "yes", "no" or "maybe"."""
    if rule.when_issuer_above is None:
        return "yes"
    trigger = replace(rule, measure="market_value", per="issuer", counts_above=None)
    bound = Bound("max", rule.when_issuer_above)
    status = measure(ledger, trigger, bound, select(ledger, trigger)).status(bound)
    return {"pass": "no", "breach": "yes"}.get(status, "maybe")


def _cautious(ledger: Ledger, test: _Test) -> _Test:
    """Where a maximum passes with nothing known for sure, such as the cash's bank, shows the worst case."""
    figure = test.figure
    possible = (figure.counted != NO) & (ledger.role <= Role.EXPOSURE)
    is_vague = figure.measured == 0 and not figure.groups and possible.any()
    if test.status == "pass" and test.bound.op == "max" and is_vague and isinstance(figure.high, Fraction):
        return _Test(test.bound, replace(figure, measured=figure.high, behind=possible, is_ceiling=True))
    return test


def _result(ledger: Ledger, rule: BookRule, test: _Test) -> Result:
    test = _cautious(ledger, test)
    figure, bound, status = test.figure, test.bound, test.status
    if status == "cannot_evaluate":
        said = [open_question(ledger, rule, bound, figure)]
    else:
        said = [reasons.finding(rule, bound, figure, complies=status == "pass")]
        said.append(reasons.worst_case(rule, bound, figure) if status == "pass" else "")
    if rule.measure in SHARES and ledger.portfolio.weighing == "sum_of_rows":
        said.append("The sum of the rows stands in for net assets.")
    elif (
        rule.measure in SHARES
        and rule.base == "total_assets"
        and not ledger.from_currency(ledger.portfolio.total_assets)
    ):
        said.append("Total assets are not stated, so the sum of the positive rows stands in.")
    behind = figure.behind if status != "cannot_evaluate" or figure.behind.any() else figure.counted != NO
    lines = np.flatnonzero(np.bincount(ledger.origin[behind])[: len(ledger.holdings)])
    is_rating = rule.measure == "rating"
    low, high = (
        end if isinstance(end, Fraction) and not is_rating else None for end in (figure.low, figure.high)
    )
    measured = figure.measured if status != "cannot_evaluate" or figure.behind.any() else None
    return Result(
        rule=rule,
        status=status,
        reason=" ".join(filter(None, said)),
        bound=bound,
        measured=reasons.shown(measured, rule, bound) if is_rating and measured is not None else measured,
        low=low,
        high=high,
        headroom=None if measured is None else test.headroom,
        groups=figure.groups,
        positions=tuple(ledger.holdings[index] for index in lines[:MOST_POSITIONS]),
        position_count=len(lines),
    )
