"""A limit's exceptions, as far as their words show whom they cover."""

from collections.abc import Iterator
from dataclasses import replace

from regsift.compliance.books.model import SHARES, BookRule, Bound, Derogation, Filter
from regsift.compliance.books.reading import can_leave_out
from regsift.compliance.drafting.claims import Claims
from regsift.compliance.drafting.counted import may_be_for_each
from regsift.compliance.drafting.sentences import has_alternative, is_part
from regsift.compliance.drafting.words import Words
from regsift.compliance.ratings import RATINGS, category_of
from regsift.rules.model import Limit, Override, Rule
from regsift.sheets import label_key

_PUBLIC = Filter(issuer_type=("public",))
_COVERED = Filter(type=("covered_bond",))
# An unresolved exception covers all that its words might, so that no breach is claimed wrongly.
_MAY_COVER = {
    "covered": (_COVERED,),
    "public": (_PUBLIC,),
    "deposits": (Filter(type=("cash", "deposit", "otc_derivative")),),
}
# Up to this percentage, the higher limit for public issuers comes without conditions.
_UNCONDITIONAL = 35
_OUTSIDE_THE_TOTAL = Derogation(
    "The law leaves public issuers and covered bonds out of this total.", covers=(_PUBLIC, _COVERED)
)
_INDEX_FUND = Derogation("The prospectus has other limits for a fund that replicates an index.")


def from_override(override: Override, rule: BookRule, words: Words) -> Iterator[Derogation]:
    limit = override.limit
    bound = Bound(limit.op, limit.value, limit.inclusive) if limit else None
    if bound and (not rule.bound or bound.op != rule.bound.op or bound.room < rule.bound.room):
        bound = None
    text = override.span.text
    exception = unresolved(text, override.condition.text if override.condition else text, rule, words)
    exception = replace(exception, bound=bound)
    is_plain = limit is not None and all(condition.kind != "proviso" for condition in limit.conditions)
    if exception.covers == (_PUBLIC,) and bound and bound.number <= _UNCONDITIONAL and is_plain:
        yield replace(exception, covers=tuple(_named_public(text, words)), applies=True)
    is_granted = bound is not None and words.phrase("five_to_ten").search(label_key(text))
    yield Derogation(text, bound, applies=True) if is_granted else exception


def for_index_funds(rule: BookRule, claims: Claims, words: Words) -> BookRule:
    """Settles the derogation for index funds, or extends it to the 5/40 limit, which it lifts too."""
    if rule.untestable or rule.per not in ("issuer", "body", "group"):
        return rule
    theirs = [one for one in rule.exceptions if "index" in words.mentioned("exceptions", one.text)]
    if theirs and claims.tracks_no_index:
        settled = (replace(one, applies=False) if one in theirs else one for one in rule.exceptions)
        return replace(rule, exceptions=tuple(settled))
    if not theirs and rule.counts_above is not None and claims.may_use_index_limits:
        return replace(rule, exceptions=(*rule.exceptions, _INDEX_FUND))
    return rule


def unresolved(text: str, about: str, rule: BookRule, words: Words) -> Derogation:
    topics = words.mentioned("exceptions", about) or words.mentioned("exceptions", text)
    if not topics or topics[0] == "index" or not can_leave_out(rule):
        return Derogation(text)
    if topics == ["cross_reference"]:
        return Derogation(text, covers=_OUTSIDE_THE_TOTAL.covers if rule.counts_above else ())
    # Covered bonds are described by the member state that supervises their issuer.
    topics = [
        topic for topic in topics if topic in _MAY_COVER and (topic != "public" or topics[0] != "covered")
    ]
    return Derogation(text, covers=tuple(one for topic in topics for one in _MAY_COVER[topic]))


def from_sentence(
    draft: BookRule, rule: Rule, limit: Limit, unread: str, words: Words
) -> Iterator[Derogation]:
    """What the rest of a limit's sentence may allow, although it was not read as an exception."""
    is_qualified = limit.exceptions or any(one.kind in ("carve_out", "proviso") for one in limit.conditions)
    if not is_qualified and (exemption := words.hint("exemption").search(rule.text)):
        yield unresolved(exemption[0], exemption[0], draft, words)
    if limit.op == "max" and is_part(limit, rule, unread, words):
        yield Derogation("It may count only within what the sentence names before it.")
    if (
        limit.op == "max"
        and draft.measure in SHARES
        and not draft.per
        and may_be_for_each(limit, unread, words)
    ):
        yield Derogation("It may be a limit on each one, and this test is of their total.")
    if has_alternative(limit, rule, words):
        yield Derogation("The sentence offers another minimum in its place.")


def implied(rule: BookRule) -> Iterator[Derogation]:
    """What the law or usage allows, although no sentence near the limit says so."""
    if rule.measure == "rating" and rule.bound:
        rank = -int(rule.bound.number)
        if (lowest := category_of(rank)[1]) != rank:
            yield Derogation(
                f"{rule.bound.value} may mean its whole category.", Bound("min", RATINGS[lowest])
            )
    if rule.counts_above is not None and _COVERED not in rule.include:
        yield _OUTSIDE_THE_TOTAL
    if rule.per == "group":
        yield Derogation(
            "A government is no group of companies.", covers=(Filter(issuer_type=("government",)),)
        )
    if rule.measure == "counterparty_exposure":
        yield Derogation("Collateral reduces the exposure, and holdings do not show it.")
    if rule.measure in ("maturity", "average_maturity") and rule.unit == "days":
        yield Derogation("A floating rate or a put may shorten a maturity, and holdings do not show them.")


def _named_public(text: str, words: Words) -> Iterator[Filter]:
    yield Filter(issuer_type=("government", "local_authority"), country=("eu",))
    if beyond := tuple(words.mentioned("beyond_the_union", text)):
        yield Filter(issuer_type=beyond)
