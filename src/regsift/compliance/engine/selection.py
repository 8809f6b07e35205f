"""Which lines a rule counts: surely, possibly, or not."""

from collections.abc import Iterator, Sequence
from functools import reduce

import numpy as np

from regsift.compliance.books.model import BookRule, Filter
from regsift.compliance.countries import lies_in
from regsift.compliance.engine.ledger import MAYBE, NO, YES, Answers, Flags, Ledger, within
from regsift.compliance.engine.lines import Role
from regsift.compliance.engine.marks import bearers_of, has_mark
from regsift.compliance.holdings.kinds import sectors_of
from regsift.compliance.vocabulary import TYPES, issuer_types_of, types_of
from regsift.rules.limits.ratings import rating_rank

BY_ISSUER = ("issuer", "body", "group", "issue")


def answers(sure: Flags, ruled_out: Flags) -> Answers:
    return (MAYBE + sure.astype(np.int8) - ruled_out.astype(np.int8)).astype(np.int8)


def negated(found: Answers) -> Answers:
    return (YES - found).astype(np.int8)


def select(ledger: Ledger, rule: BookRule) -> Answers:
    found = meets_any(ledger, rule.include) if rule.include else np.full(len(ledger.lines), YES, np.int8)
    if rule.measure == "exposure" and rule.per not in BY_ISSUER:
        found = np.maximum(found, _looked_through(ledger, rule.include) * np.int8(MAYBE))
    if rule.exclude:
        found = np.minimum(found, negated(meets_any(ledger, rule.exclude)))
    return np.asarray(found * _in_play(ledger, rule), dtype=np.int8)


def meets_any(ledger: Ledger, filters: Sequence[Filter]) -> Answers:
    each = (reduce(np.minimum, (found for _, found in criteria(ledger, one))) for one in filters)
    return reduce(np.maximum, each)


def _in_play(ledger: Ledger, rule: BookRule) -> Flags:
    role = ledger.role
    playing = (role == Role.HELD) | (role == Role.GAP) | (role == Role.SMALL_GAP)
    if rule.measure == "exposure":
        # An index, a rate or a currency has no issuer.
        has_issuer = ledger.underlyings.ask(lambda underlying: not underlying) == YES
        playing |= (role == Role.EXPOSURE) & (has_issuer | (rule.per not in BY_ISSUER))
    of_derivatives = rule.include and all(
        one.type and types_of(one.type) <= TYPES["derivative"] for one in rule.include
    )
    if of_derivatives or rule.measure in ("commitment", "counterparty_exposure"):
        playing |= role == Role.OMITTED
    return np.asarray(playing & ledger.is_held)


def _looked_through(ledger: Ledger, filters: Sequence[Filter]) -> Flags:
    """The lines that may give an exposure without being of its type: funds and currency contracts."""
    found = np.zeros(len(ledger.lines), dtype=bool)
    for one in filters:
        wanted = types_of(one.type or ("security",))
        if wanted & types_of(("security", "commodity")):
            found |= ledger.of_type(TYPES["fund" if "money_market" in wanted else "ordinary_fund"]) != NO
        if one.currency or one.currency_not:
            found |= ledger.underlyings.ask(lambda underlying: underlying == "currency") == YES
    return found


def criteria(ledger: Ledger, one: Filter) -> Iterator[tuple[str, Answers]]:
    """Each of a filter's tests, with the name of the field that it needs."""
    if one.type:
        yield "type", ledger.of_type(types_of(one.type))
    if one.issuer_type:
        wanted = issuer_types_of(one.issuer_type)
        yield "issuer type", ledger.issuer_types.ask(lambda possible: within(possible, wanted))
    if one.side:
        sure, never = (
            (ledger.high < 0, ledger.low >= 0) if one.side == "short" else (ledger.low >= 0, ledger.high < 0)
        )
        # What a partial list leaves out may be long or short.
        is_unlisted = (ledger.role == Role.GAP) & (not ledger.portfolio.lists_all)
        yield "side", answers(sure & ~is_unlisted, never & ~is_unlisted)
    if one.marked:
        yield f'mark "{one.marked}"', _marked(ledger, one.marked)
    for field, found in _of_the_security(ledger, one):
        # Where a fund is domiciled, and what it is priced in, says nothing of what it holds.
        yield field, np.where(ledger.is_fund, np.int8(MAYBE), found)


def _marked(ledger: Ledger, mark: str) -> Answers:
    found = ledger.facet("type").ask(lambda label: has_mark(label, mark))
    if bearers := bearers_of(mark):
        return np.where(found == MAYBE, np.minimum(found, meets_any(ledger, [bearers])), found)
    return found


def _of_the_security(ledger: Ledger, one: Filter) -> Iterator[tuple[str, Answers]]:
    if one.country:
        yield "country", _in_places(ledger, one.country)
    if one.country_not:
        yield "country", negated(_in_places(ledger, one.country_not))
    if one.currency:
        yield "currency", ledger.facet("currency").ask(lambda code: code in one.currency if code else None)
    if one.currency_not:
        yield (
            "currency",
            ledger.facet("currency").ask(lambda code: code not in one.currency_not if code else None),
        )
    if one.sector:
        yield "sector", _in_sectors(ledger, frozenset(one.sector))
    if one.rating_at_least:
        (worst, best), floor = ledger.ratings, -(rating_rank(one.rating_at_least) or 0)
        yield "rating", answers(worst >= floor, best < floor)
    if one.rating_at_most:
        (worst, best), ceiling = ledger.ratings, -(rating_rank(one.rating_at_most) or 0)
        yield "rating", answers(best <= ceiling, worst > ceiling)
    if one.rated is not None:
        yield "rating", ledger.rated if one.rated else negated(ledger.rated)
    for years, is_maximum in ((one.years_left_at_most, True), (one.years_left_above, False)):
        if years is not None:
            near = answers(ledger.months_left <= float(years * 12), ledger.months_left > float(years * 12))
            yield "maturity", near if is_maximum else negated(near)


def _in_places(ledger: Ledger, places: Sequence[str]) -> Answers:
    def test(country: str) -> bool | None:
        found = {lies_in(country, place) if country else None for place in places}
        return True if True in found else None if None in found else False

    return ledger.facet("country").ask(test)


def _in_sectors(ledger: Ledger, sectors: frozenset[str]) -> Answers:
    by_sector, by_industry = (
        ledger.facet(field).ask(lambda label: within(sectors_of(label), sectors))
        for field in ("sector", "industry")
    )
    is_public = ledger.issuer_types.ask(lambda possible: not possible & {"corporate", "agency"}) == YES
    return np.where(by_sector != MAYBE, by_sector, np.where(is_public, np.int8(NO), by_industry))
