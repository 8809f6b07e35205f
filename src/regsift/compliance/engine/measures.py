"""A rule's figure: a share, the worst rating or maturity, an average, or a count."""

from fractions import Fraction
from math import inf, isinf

import numpy as np

from regsift.compliance.books.model import SHARES, BookRule, Bound
from regsift.compliance.engine.figures import End, Figure, exact
from regsift.compliance.engine.ledger import MAYBE, NO, YES, Answers, Ledger, Numbers
from regsift.compliance.engine.lines import Role
from regsift.compliance.engine.shares import measure_share
from regsift.compliance.vocabulary import INVESTMENTS, TYPES, types_of

_AT_CALL = types_of(("cash", "other"))
_NO_TERM = _AT_CALL | types_of(("equity", "warrant", "commodity"))


def measure(ledger: Ledger, rule: BookRule, bound: Bound, counted: Answers) -> Figure:
    if rule.measure in SHARES:
        return measure_share(ledger, rule, bound, counted)
    counted = np.where(ledger.role == Role.SMALL_GAP, np.int8(NO), counted)
    if rule.measure == "count":
        return _count(ledger, rule, counted)
    if rule.measure == "duration":
        return _average(ledger, ledger.facet("duration").numbers(lambda number: number), 1, counted)
    if rule.measure == "rating":
        return _each(bound, *ledger.ratings, 1, _of_debt(ledger, rule, counted))
    left, per_unit = (
        (ledger.days_left, 1)
        if rule.unit == "days"
        else (ledger.months_left, 12 if rule.unit == "years" else 1)
    )
    if rule.measure == "maturity":
        return _each(bound, left, left, per_unit, _of_debt(ledger, rule, counted))
    return _average(ledger, left, per_unit, counted)


def _of_debt(ledger: Ledger, rule: BookRule, counted: Answers) -> Answers:
    """Only debt has a rating and a maturity, unless the rule names other types."""
    has_types = rule.include and all(one.type for one in rule.include)
    return counted if has_types else np.minimum(counted, ledger.of_type(TYPES["debt"]))


def _each(bound: Bound, least: Numbers, most: Numbers, per_unit: int, counted: Answers) -> Figure:
    """The figure of the position that is nearest to the bound or furthest past it. NaN is not known."""
    sign = 1 if bound.op == "max" else -1
    best, worst = (least, most) if sign > 0 else (-most, -least)
    sure = (counted == YES) & ~np.isnan(worst)
    surely = best[sure].max(initial=-inf)
    possibly = np.where(np.isnan(worst), inf, worst)[counted != NO].max(initial=-inf)
    seen = worst[sure].max(initial=-inf)
    behind = sure & ((worst == seen) | (worst > float(sign * bound.number * per_unit)))
    low, high = sorted(exact(sign * end) / per_unit for end in (surely, possibly))
    doubts = ("the agencies' ratings differ",) if surely < seen else ()
    return Figure(
        None if isinf(seen) else Fraction(sign * seen) / per_unit, low, high, counted, behind, doubts=doubts
    )


def _average(ledger: Ledger, numbers: Numbers, per_unit: int, counted: Answers) -> Figure:
    """Weighted over net assets, or over the debt alone: documents differ, so the figure lies between."""
    is_contract = ledger.of_type(TYPES["derivative"]) == YES
    moves_rates = (
        ledger.underlyings.ask(lambda underlying: underlying in ("", "rate", "index", "credit_index")) == YES
    )
    overlay = (ledger.role == Role.EXPOSURE) & moves_rates
    has_term = (counted != NO) & (ledger.of_type(_NO_TERM) != YES) & ~is_contract
    known = has_term & ~np.isnan(numbers) & np.isfinite(ledger.high) & np.isfinite(ledger.low)
    # A cash fund's units can be sold at once.
    unknown = has_term & ~known & (ledger.of_type(TYPES["money_market_fund"]) != YES)
    terms = zip(ledger.amount[known].tolist(), numbers[known].tolist(), strict=True)
    weighted = Fraction(
        sum(int(amount) * round(number * 10**9) for amount, number in terms), 10**9 * per_unit
    )
    ends = [weighted / Fraction(base) for base in (ledger.net_assets, ledger.amount[known].sum()) if base > 0]
    counted = np.where(unknown | overlay, np.int8(MAYBE), known * np.int8(YES))
    doubts = ["it may be taken over net assets or over the debt alone"] * (len(set(ends)) > 1)
    if overlay.any() or not ends:
        return Figure(
            None, -inf, inf, counted, known, doubts=("derivatives change it",) * bool(overlay.any())
        )
    high: End = inf if unknown.any() else max(ends)
    low = min(ends) if not unknown.any() or ledger.low[unknown].min() >= 0 else -inf
    return Figure(ends[0] if known.any() else None, low, high, counted, known, doubts=tuple(doubts))


def _count(ledger: Ledger, rule: BookRule, counted: Answers) -> Figure:
    if not rule.include:
        counted = np.minimum(counted, ledger.of_type(INVESTMENTS))
    groups, sure, possible = ledger.groups(rule.per or "issue"), counted == YES, counted != NO

    def different(numbers: np.ndarray) -> int:
        return int(np.count_nonzero(np.bincount(numbers)[1:]))

    is_open = (groups.sure[possible] == 0).any()
    most: End = inf if is_open else Fraction(different(groups.sure[possible]))
    return Figure(
        Fraction(different(groups.sure[sure])),
        Fraction(different(groups.possible[sure])),
        most,
        counted,
        sure,
    )
