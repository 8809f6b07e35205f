"""What keeps a rule from being decided, in words."""

from collections.abc import Iterator
from fractions import Fraction
from math import inf

import numpy as np

from regsift.compliance.books.model import SHARES, BookRule, Bound
from regsift.compliance.books.wording import figure_text
from regsift.compliance.engine.figures import Figure
from regsift.compliance.engine.ledger import MAYBE, NO, YES, Flags, Ledger
from regsift.compliance.engine.lines import Role
from regsift.compliance.engine.reasons import MOST_NAMED, positions_text, shown
from regsift.compliance.engine.selection import criteria
from regsift.compliance.vocabulary import TYPES

# How much of the portfolio a cause leaves open, and the cause.
_Cause = tuple[float, str]

_ROUNDING = "the printed weights are rounded, and the values put it on the other side"
# A cause is left unsaid if another leaves this many times as much open.
_OUTWEIGHED = 10


def open_question(ledger: Ledger, rule: BookRule, bound: Bound, figure: Figure) -> str:
    causes = sorted(_causes(ledger, rule, bound, figure), key=lambda cause: -cause[0])
    largest = max((size for size, _ in causes if size < inf), default=0)
    main = [text for size, text in causes if size * _OUTWEIGHED >= largest]
    why = "; ".join(dict.fromkeys([*main[:MOST_NAMED], *figure.doubts])) or _ROUNDING
    if isinstance(figure.low, Fraction) and isinstance(figure.high, Fraction) and bound.number:
        return (
            f"It lies between {shown(figure.low, rule, bound)} and {shown(figure.high, rule, bound)}: {why}."
        )
    return f"{why[0].upper()}{why[1:]}."


def _about(ledger: Ledger, lines: Flags, sentence: str, size: float | None = None) -> Iterator[_Cause]:
    """A cause that concerns some lines, with "3 positions (4.2%)" in the place of the sentence's "{}"."""
    if not lines.any():
        return
    found = np.flatnonzero(np.bincount(ledger.origin[lines]))
    share = Fraction(np.abs(ledger.amount[lines]).sum()) * 100 / Fraction(ledger.net_assets or 1)
    name = ledger.lines[found[0]].position.name if len(found) == 1 else ""
    which = (name or positions_text(len(found))) + (
        f" ({figure_text(share, 'percent')})" if round(share, 2) else ""
    )
    before, _, after = sentence.partition("{}")
    yield np.maximum(ledger.high, -ledger.low)[lines].sum() if size is None else size, before + which + after


def _causes(ledger: Ledger, rule: BookRule, bound: Bound, figure: Figure) -> Iterator[_Cause]:
    possible, role = figure.counted != NO, ledger.role
    held, exposures = possible & (role == Role.HELD), possible & (role == Role.EXPOSURE)
    for field, lacking in _missing_fields(ledger, rule, figure, held).items():
        if field == "maturity" and ledger.portfolio.as_of is None and lacking.any():
            yield inf, "the holdings' date is not known (give it with --as-of)"
        elif field.startswith("mark "):
            yield from _about(ledger, lacking, f"the file does not say whether {{}} may be {field[5:]}")
        else:
            yield from _about(ledger, lacking, f"the {field} of {{}} is not known")
    if rule.measure == "commitment":
        yield from _about(ledger, held & np.isinf(ledger.notional), "no notional is given for {}", inf)
    elif rule.measure in SHARES:
        is_vague = (ledger.low != ledger.high) | (figure.counted == MAYBE)
        yield from _about(ledger, held & np.isinf(ledger.high), "no weight is given for {}")
        yield from _about(ledger, exposures & is_vague, "the exposure from {} is not known")
        shorts = (held & (ledger.of_type(TYPES["derivative"]) != YES) | exposures) & (ledger.amount < 0)
        yield from _about(ledger, shorts, "the negative weight of {} may or may not be set off")
    if rule.per:
        yield from _grouping_causes(ledger, rule, bound, held | exposures)
    if gap := ledger.high[possible & ((role == Role.GAP) | (role == Role.SMALL_GAP))].sum():
        share = figure_text(Fraction(gap) * 100 / Fraction(ledger.net_assets), "percent", 3)
        yield gap, f"{share} of net assets is not listed"
    if (possible & (role == Role.OMITTED)).any():
        yield inf, "the file lists neither cash nor derivatives, so it may leave derivatives out"


def _missing_fields(ledger: Ledger, rule: BookRule, figure: Figure, held: Flags) -> dict[str, Flags]:
    lacking: dict[str, Flags] = {}
    unsure = held & (figure.counted == MAYBE)
    granted = [one for exception in rule.exceptions if exception.applies for one in exception.covers]
    for one in (*rule.include, *rule.exclude, *granted):
        tests = list(criteria(ledger, one))
        may_meet = unsure & ~ledger.is_fund & np.all([found != NO for _, found in tests], axis=0)
        for field, found in tests:
            lacking[field] = lacking.get(field, False) | (may_meet & (found == MAYBE))
    if rule.measure == "rating":
        lacking["rating"] = held & np.isnan(ledger.ratings[0])
    elif rule.measure in ("maturity", "average_maturity"):
        lacking["maturity"] = held & np.isnan(ledger.days_left)
    elif rule.measure == "duration":
        lacking["duration"] = unsure
    unexplained = unsure & ~np.any([np.zeros_like(unsure), *lacking.values()], axis=0)
    lacking["content or status"] = unexplained & ledger.is_fund
    lacking["type"] = lacking.get("type", False) | (unexplained & ~ledger.is_fund)
    return lacking


def _grouping_causes(ledger: Ledger, rule: BookRule, bound: Bound, listed: Flags) -> Iterator[_Cause]:
    groups = ledger.groups(rule.per or "issuer")
    lacking, field = listed & (groups.possible == 0), str(rule.per)
    if rule.measure == "counterparty_exposure":
        field = "counterparty"
    elif rule.per == "body":
        field = "group" if np.all(ledger.groups("issuer").possible[lacking] > 0) else "issuer or bank"
    yield from _about(ledger, lacking, f"the {field} of {{}} is not known")
    sums = np.bincount(groups.possible, np.where(listed, np.maximum(ledger.amount, 0), 0), 1)
    threshold = float(rule.counts_above or bound.number) * ledger.net_assets / 100
    is_mixed = np.bincount(groups.possible, listed & _differs(groups.possible, groups.sure), 1) > 0
    suspects = np.flatnonzero((is_mixed & ((sums > threshold) | (rule.measure == "count")))[1:]) + 1
    for number in suspects[:MOST_NAMED]:
        members = dict.fromkeys(groups.sure[listed & (groups.possible == number)].tolist())
        if 0 in members or rule.per == "issue":
            yield sums[number], "the file does not tell an issuer's securities apart"
        elif len(members) > 1:
            names = " and ".join([groups.names[member] for member in members][:MOST_NAMED])
            yield sums[number], f"{names} may be the same issuer (a reference file can say)"


def _differs(possible: np.ndarray, sure: np.ndarray) -> Flags:
    """The lines that are not surely in one group with the last line of their possible group."""
    last = np.zeros(possible.max(initial=0) + 1, dtype=np.intp)
    last[possible] = sure
    return np.asarray((last[possible] != sure) | (sure == 0))
