"""Figures that are a percentage of a base: in total, for each group, or for the groups above a threshold."""

from dataclasses import dataclass
from fractions import Fraction
from math import floor, inf, isinf

import numpy as np

from regsift.compliance.books.model import BookRule, Bound
from regsift.compliance.engine.bases import base_of, overdrafts
from regsift.compliance.engine.figures import Base, Figure
from regsift.compliance.engine.groups import Groups
from regsift.compliance.engine.ledger import MAYBE, NO, YES, Answers, Flags, Ledger, Numbers
from regsift.compliance.engine.lines import Role
from regsift.compliance.results import Share
from regsift.compliance.vocabulary import TYPES

_FEWEST_GROUPS, _MOST_GROUPS, _MOST_MEMBERS = 3, 30, 6


@dataclass(frozen=True, slots=True)
class _Parts:
    """What each line adds to a sum."""

    sure: Numbers
    least: Numbers
    # Shorts may or may not be set off against longs, so the most is the larger of the two sides.
    longs: Numbers
    shorts: Numbers


def _parts(counted: Answers, amount: Numbers, low: Numbers, high: Numbers) -> _Parts:
    sure, possible = counted == YES, counted != NO
    below = np.where(possible, np.minimum(low, 0), 0)
    return _Parts(
        np.where(sure, amount, 0),
        np.where(sure, low, below),
        np.where(possible, np.maximum(high, 0), 0),
        -below,
    )


def measure_share(ledger: Ledger, rule: BookRule, bound: Bound, counted: Answers) -> Figure:
    base = base_of(ledger, rule.base)
    if rule.measure == "borrowing":
        return _borrowing(ledger, base, counted)
    if rule.measure in ("commitment", "counterparty_exposure"):
        contracts = TYPES["derivative" if rule.measure == "commitment" else "otc_derivative"]
        if not rule.include or rule.measure == "commitment":
            counted = np.minimum(counted, ledger.of_type(contracts))
    if rule.measure == "commitment":
        figure = _commitment(ledger, base, counted)
    else:
        figure = _market_value(ledger, rule, bound, base, counted)
    return (
        _none_held(ledger, figure)
        if bound == Bound("max", Fraction(0)) and rule.counts_above is None
        else figure
    )


def _market_value(ledger: Ledger, rule: BookRule, bound: Bound, base: Base, counted: Answers) -> Figure:
    amount, low, high = ledger.amount, ledger.low, ledger.high
    if rule.include and all(one.side == "short" for one in rule.include):
        amount, low, high = -amount, -high, -low
    parts = _parts(counted, amount, low, high)
    if rule.measure == "counterparty_exposure":
        parts = _Parts(np.maximum(parts.sure, 0), parts.least, parts.longs, np.zeros_like(amount))
    doubts = (base.doubt,) if base.doubt else ()
    if rule.per is None:
        most = max(parts.longs.sum(), parts.shorts.sum() if bound.op == "max" else 0)
        span = base.span(parts.least.sum(), most)
        return Figure(base.share(parts.sure.sum()), *span, counted, counted == YES, doubts=doubts)
    return _by_group(ledger, rule, bound, base, counted, parts, doubts)


def _by_group(
    ledger: Ledger,
    rule: BookRule,
    bound: Bound,
    base: Base,
    counted: Answers,
    parts: _Parts,
    doubts: tuple[str, ...],
) -> Figure:
    groups = ledger.groups(rule.per or "issuer")
    size = len(groups.names)
    sums, least = (
        np.bincount(groups.sure, part, size).astype(np.float64) for part in (parts.sure, parts.least)
    )
    longs, shorts = (np.bincount(groups.possible, part, 1) for part in (parts.longs, parts.shorts))
    # The lines of group 0 may belong to any group: they may add to one, or be set off against it.
    floating, set_off = max(longs[0], shorts[0]), shorts[0]
    most = np.maximum(longs, shorts)[1:]
    sums[0] = least[0] = 0
    if rule.counts_above is None:
        measured, low, high = sums.max(), max(least.max() - set_off, 0), most.max(initial=0) + floating
        made_by = sums > _part_of(base.amount, bound.number)
        made_by[sums.argmax()] = measured > 0
    else:
        made_by = sums > _part_of(base.amount, rule.counts_above)
        measured = sums[made_by].sum()
        low = least[least - set_off > _part_of(base.high, rule.counts_above)].sum()
        low, high = max(low - set_off, 0), _most_above(most, floating, _part_of(base.low, rule.counts_above))
    if groups.are_wider:
        low, doubts = 0, (*doubts, "the file gives sectors, which are wider than industries")
    behind = made_by[groups.sure] & (counted == YES)
    shares = _shares(ledger, groups, base, sums, int(made_by.sum()), counted == YES)
    return Figure(base.share(measured), *base.span(low, high), counted, behind, shares, doubts)


def _part_of(base: float, percent: Fraction) -> float:
    """Amounts are whole numbers, so one is above a percentage of the base exactly if it is above this."""
    return base if isinf(base) else float(floor(Fraction(base) * percent / 100))


def _most_above(sums: Numbers, floating: float, threshold: float) -> float:
    """The largest total of the groups above a threshold, if a floating amount may go to any of them."""
    above = sums[sums > threshold].sum()
    if floating > 0:
        # It does most by lifting those that are nearest to the threshold.
        near = np.sort(sums[sums <= threshold])[::-1]
        above += near[np.cumsum(threshold - near) < floating].sum()
    return float(above + floating) if above or floating > threshold else 0.0


def _shares(
    ledger: Ledger, groups: Groups, base: Base, sums: Numbers, count: int, sure: Flags
) -> tuple[Share, ...]:
    count = min(max(count, _FEWEST_GROUPS), _MOST_GROUPS, int((sums > 0).sum()))
    largest = np.argpartition(-sums, max(count - 1, 0))[:count]
    shares = []
    for number in largest:
        members = ledger.origin[np.flatnonzero((groups.sure == number) & sure)[:200]]
        names = tuple(dict.fromkeys(ledger.lines[index].position.name for index in members))
        shares.append(
            Share(groups.names[number], base.share(sums[number]), groups.bases[number], names[:_MOST_MEMBERS])
        )
    return tuple(sorted(shares, key=lambda share: (-share.figure, share.name)))


def _commitment(ledger: Ledger, base: Base, counted: Answers) -> Figure:
    """Hedges and offsetting contracts may be netted. Only long futures surely add to the exposure."""
    gross = ledger.notional[counted != NO].sum()
    if ((counted == MAYBE) & (ledger.role == Role.HELD) & (ledger.notional == 0)).any():
        gross = inf
    stated = np.where(np.isfinite(ledger.notional) & (counted == YES), ledger.notional, 0)
    exposures = (ledger.role == Role.EXPOSURE) & (
        ledger.underlyings.ask(lambda underlying: underlying not in ("currency", "rate")) == YES
    )
    surely = counted[ledger.origin] == YES
    least = np.where(surely, ledger.low, np.minimum(ledger.low, 0))[exposures].sum()
    doubt = "hedges and offsetting contracts may be netted"
    span = base.span(max(least, 0), gross)
    return Figure(
        base.share(stated.sum()), *span, counted, counted == YES, doubts=(doubt,) * bool(stated.any())
    )


def _borrowing(ledger: Ledger, base: Base, counted: Answers) -> Figure:
    nothing = np.zeros_like(counted)
    if (borrowed := ledger.from_currency(ledger.portfolio.borrowings)) is not None:
        return Figure(base.share(borrowed), *base.span(borrowed, borrowed), nothing, nothing == YES)
    overdrawn = (ledger.amount < 0) & (ledger.of_type(TYPES["cash"]) == YES)
    measured = base.share(overdrafts(ledger)) if overdrawn.any() else None
    return Figure(
        measured, Fraction(0), inf, nothing, overdrawn, doubts=("the holdings do not state borrowings",)
    )


def _none_held(ledger: Ledger, figure: Figure) -> Figure:
    """A prohibition is broken by any such position, even one that is short, tiny or of no market value."""
    counted = np.where(ledger.role == Role.SMALL_GAP, np.int8(NO), figure.counted)
    sure = (counted == YES) & (ledger.role <= Role.EXPOSURE)
    trace = Fraction(1, 10**15)
    low = max(figure.low, trace) if sure.any() else Fraction(0)
    high = max(figure.high, low, trace) if counted.any() else Fraction(0)
    return Figure(figure.measured, low, high, counted, sure, figure.groups)
