"""One limit of a prospectus as a rule of a book."""

from dataclasses import replace
from fractions import Fraction
from typing import get_args

from regsift.compliance.books import model
from regsift.compliance.books.model import NOT_OF_HOLDINGS, SHARES, BookRule, Bound, Derogation, Filter
from regsift.compliance.books.reading import can_leave_out, rule_problem
from regsift.compliance.books.wording import describe_filters
from regsift.compliance.drafting import exceptions
from regsift.compliance.drafting.counted import grouping_of
from regsift.compliance.drafting.subjects import Subject, read_subject
from regsift.compliance.drafting.terms import NotUnderstoodError
from regsift.compliance.drafting.words import Words
from regsift.compliance.vocabulary import TYPES, types_of
from regsift.rules.limits.ratings import LOWEST_INVESTMENT_GRADE, rating_rank
from regsift.rules.model import Condition, Limit, Rule
from regsift.sheets import label_key

_BEYOND_HOLDINGS = {
    "issuer_figure": "It limits a figure of each issuer or target fund, which holdings do not show.",
    "issuer_revenue": "It limits a share of each issuer's revenue, which holdings do not show.",
    "issue": "It needs the amount that each issuer or fund has outstanding.",
    "value_at_risk": "Value at risk needs a risk model.",
    "volatility": "Volatility needs a history of returns.",
    "leverage": "Leverage is defined in several ways: a person must choose the fund's.",
    "average_rating": "An average rating depends on the manager's method.",
    "other": NOT_OF_HOLDINGS,
}
_OTHER_BASE = "It is a share of something other than the fund's assets."
# By the lexicon's key for the topic of a subject.
_TOPICS = {
    "esg": "It needs the manager's own view of which investments are sustainable or meet its ESG criteria.",
    "lending": "Holdings do not show the value of the securities on loan.",
    "share_class": "It limits a share class, and not the portfolio.",
}
_SECURITIES = (Filter(type=("security",)),)
_ONE_ISSUE = 30
_ONE_PUBLIC_ISSUER = Derogation(
    "In the law, this limit binds only above 35% in one public issuer.", Bound("max", Fraction(35))
)
_AT_MARKET_VALUE = Derogation("The contracts may count at their market value, and not at their notional.")


class UntestableError(ValueError):
    """A limit cannot be tested against holdings. The message says why."""


def limit_rule(draft: BookRule, rule: Rule, limit: Limit, unread: str, words: Words) -> BookRule:
    """Raises `UntestableError` or `NotUnderstoodError`. `unread` is the words beyond the limits."""
    draft = _measured(draft, limit, unread, words)
    if limit.measure in ("rating", "maturity") and words.phrase("permission").search(unread):
        draft = _excepted(
            draft, Derogation("The sentence permits such positions, and may not rule out others.")
        )
    draft = qualified(draft, rule, limit, words)
    return _excepted(draft, *exceptions.from_sentence(draft, rule, limit, unread, words))


def qualified(draft: BookRule, rule: Rule, limit: Limit, words: Words) -> BookRule:
    """A test with its limit's conditions and exceptions."""
    for condition in limit.conditions:
        draft = _conditioned(draft, condition, rule, words)
    for override in limit.exceptions:
        draft = _excepted(draft, *exceptions.from_override(override, draft, words))
    draft = _excepted(draft, *exceptions.implied(draft))
    if rule_problem(draft):
        raise UntestableError("Its parts do not make a test that regsift knows.")
    return draft


def skipped_phrases(limit: Limit) -> tuple[str, ...]:
    """A ceiling may count more than its words name, but a floor may not."""
    return ("look_through", "idle", *("purpose", "route", "which_funds") * (limit.op == "max"))


def bound_of(limit: Limit) -> Bound | None:
    is_readable = not isinstance(limit.value, str) or rating_rank(limit.value) is not None
    return Bound(limit.op, limit.value, limit.inclusive) if is_readable else None


def with_subject(draft: BookRule, subject: Subject) -> BookRule:
    """Of two readings, tests the stricter. The other can then only keep an excess from being a breach."""
    takes_wide = can_leave_out(draft)
    strict, lenient = (subject.wide, subject.narrow) if takes_wide else (subject.narrow, subject.wide)
    draft = replace(draft, include=strict, exclude=subject.exclude)
    if strict == lenient:
        return draft
    return _excepted(draft, Derogation(f"The subject may also mean {describe_filters(lenient)}."))


def _excepted(draft: BookRule, *added: Derogation) -> BookRule:
    return replace(draft, exceptions=tuple(dict.fromkeys((*draft.exceptions, *added))))


def _measured(draft: BookRule, limit: Limit, unread: str, words: Words) -> BookRule:
    if reason := _beyond_holdings(limit, words):
        raise UntestableError(reason)
    draft = replace(draft, bound=bound_of(limit))
    if limit.unit == "percent" and limit.measure in SHARES and isinstance(limit.value, Fraction):
        return _in_context(_share(replace(draft, base=base_of(limit)), limit, unread, words), words)
    if limit.measure == "rating" and limit.op == "min" and isinstance(limit.value, str) and draft.bound:
        return _rating(replace(draft, measure="rating"), limit, unread, words)
    if isinstance(limit.value, str):
        raise UntestableError("Only a minimum on a long-term scale can be tested as a rating.")
    if limit.measure == "count" and limit.unit == "number":
        return _count(replace(draft, measure="count"), limit, words)
    if limit.measure == "duration" and limit.unit in ("years", "number"):
        return _average(replace(draft, measure="duration"), limit, words)
    if limit.unit == "years" or limit.unit == "months" or limit.unit == "days":
        draft = replace(draft, unit=limit.unit)
        if limit.measure == "maturity":
            return _each(replace(draft, measure="maturity"), limit, words.among("maturity"), words)
        if limit.measure == "average_maturity":
            return _average(replace(draft, measure="average_maturity"), limit, words)
    raise UntestableError(NOT_OF_HOLDINGS)


def _beyond_holdings(limit: Limit, words: Words) -> str | None:
    if limit.measure in _BEYOND_HOLDINGS:
        return _BEYOND_HOLDINGS[limit.measure]
    if limit.base == "other":
        return _OTHER_BASE
    topics = words.mentioned("topics", limit.subject)
    return _BEYOND_HOLDINGS.get(limit.base or "") or next((_TOPICS[topic] for topic in topics), None)


def _in_context(draft: BookRule, words: Words) -> BookRule:
    """The forms of words from the US and UCITS statutes that mean more than their limit says."""
    quote, bound = label_key(draft.quote), draft.bound or Bound("max", Fraction(0))
    if draft.base == "net_assets" and words.phrase("plus_borrowings").search(quote):
        return replace(draft, base="net_assets_plus_borrowings")
    if (
        draft.per == "issuer"
        and not draft.counts_above
        and (part := words.phrase("with_respect_to").search(quote))
    ):
        return replace(draft, counts_above=bound.number, bound=Bound("max", 100 - Fraction(part[1])))
    if draft.per == "issue" and bound.number == _ONE_ISSUE and draft.include != (Filter(type=("fund",)),):
        return _excepted(draft, _ONE_PUBLIC_ISSUER)
    return draft


def base_of(limit: Limit) -> model.Base:
    if limit.base_excludes_cash:
        return "net_assets_less_cash"
    if limit.base == "net_assets" or limit.base == "total_assets":
        return limit.base
    return "assets"


def _rating(draft: BookRule, limit: Limit, unread: str, words: Words) -> BookRule:
    said, fillers = (label_key(limit.subject) or unread).split(), words.among("rating")
    if said and fillers.issuperset(said):
        # "The minimum rating is B-" holds if it holds for all.
        unnamed = Derogation("The sentence does not say which positions must meet it.")
        return _excepted(replace(draft, include=(Filter(type=("debt",)),)), unnamed)
    return _each(draft, limit, fillers, words)


def _each(draft: BookRule, limit: Limit, fillers: frozenset[str], words: Words) -> BookRule:
    subject = read_subject(limit.subject, words, fillers)
    if not subject.wide or any(_is_defined_by(one, limit) for one in subject.wide):
        raise UntestableError(
            "The sentence does not say which positions must meet it, or only defines a term."
        )
    wide, narrow = (
        tuple(replace(one, type=("debt",)) if one.type == ("security",) else one for one in reading)
        for reading in (subject.wide, subject.narrow)
    )
    return with_subject(draft, replace(subject, wide=wide, narrow=narrow))


def _is_defined_by(one: Filter, limit: Limit) -> bool:
    """Whether a rating may only say what "investment grade" or "high yield" is. A floor of B- does not."""
    is_speculative_floor = (rating_rank(str(limit.value)) or 0) > LOWEST_INVESTMENT_GRADE
    return bool(one.rating_at_least or (one.rating_at_most and not is_speculative_floor))


def _count(draft: BookRule, limit: Limit, words: Words) -> BookRule:
    subject = read_subject(limit.subject, words)
    said = set(label_key(limit.subject).split())
    if not said or said & words.among("groupings") or subject.wide != subject.narrow:
        raise UntestableError("Only a count of securities or of issuers can be tested.")
    return replace(with_subject(draft, subject), per="issuer" if said & words.among("issuers") else "issue")


def _average(draft: BookRule, limit: Limit, words: Words) -> BookRule:
    if stray := [
        word for word in label_key(limit.subject).split() if word not in words.among("average", "frame")
    ]:
        raise NotUnderstoodError(" ".join(stray))
    return draft


def _share(draft: BookRule, limit: Limit, unread: str, words: Words) -> BookRule:
    key = label_key(limit.subject)
    if words.phrase("borrowing").fullmatch(key):
        return replace(draft, measure="borrowing")
    if limit.measure == "counterparty_exposure":
        if words.phrase("other_counterparty").search(f"{key} {unread}"):
            raise UntestableError("It counts exposures that holdings do not show.")
        return replace(draft, measure="counterparty_exposure", per="issuer" if limit.per else None)
    if (
        limit.measure == "commitment"
        and words.phrase("commitment").fullmatch(key)
        and _is_of_derivatives(key, words)
    ):
        return replace(draft, measure="commitment")
    draft = replace(draft, per=grouping_of(limit, words), counts_above=limit.counts_above)
    fillers = words.among("frame", "aggregate") if limit.counts_above is not None else frozenset()
    fillers |= words.among("size") if draft.per else frozenset()
    subject = read_subject(limit.subject, words, fillers, skipped_phrases(limit))
    draft = with_subject(draft, _filled(subject, draft, limit))
    if limit.op == "max" and words.phrase("purpose").search(f"{key} | {unread}"):
        draft = _excepted(draft, Derogation("What is held for another purpose may not count."))
    if limit.op == "max" and words.phrase("route").search(key):
        draft = _excepted(draft, Derogation("What was bought by another route may not count."))
    if limit.op == "max" and words.phrase("international").search(key):
        draft = _excepted(draft, Derogation('What is of the home market may not count as "international".'))
    return _valued(draft, limit, f"{key} | {unread}", words)


def _valued(draft: BookRule, limit: Limit, said: str, words: Words) -> BookRule:
    """Whether a share is of market values, of notionals, or of both."""
    kinds = [types_of(one.type) for one in draft.include]
    if kinds and all(types and types <= TYPES["derivative"] for types in kinds):
        if limit.measure == "commitment":
            return replace(draft, measure="commitment")
        if limit.value and limit.op == "max":
            return _excepted(replace(draft, measure="commitment"), _AT_MARKET_VALUE)
    # The options among "equity-related securities" are securities, and count as such.
    named = [types_of(one.type) for one in draft.include if one.marked != "equity-related"]
    if limit.value and any(types & TYPES["derivative"] for types in named):
        raise UntestableError("It does not say whether derivatives count at market value or at notional.")
    # Funds reach commodities through contracts and other funds.
    is_indirect = limit.op == "max" and limit.value and TYPES["commodity"] in kinds
    is_exposure = any(words.phrase(phrase).search(said) for phrase in ("look_through", "exposure"))
    return (
        replace(draft, measure="exposure")
        if limit.measure == "commitment" or is_exposure or is_indirect
        else draft
    )


def _is_of_derivatives(key: str, words: Words) -> bool:
    """ "Global exposure" may also be the whole portfolio's, with or without "including derivatives"."""
    return bool(words.patterns("terms")["type derivative"].search(key)) and not words.phrase(
        "including"
    ).search(key)


def _filled(subject: Subject, draft: BookRule, limit: Limit) -> Subject:
    """What a limit counts where its grouping says more than its subject."""
    if draft.per is None and subject.wide in ((), _SECURITIES):
        raise UntestableError("The sentence does not say what it limits in words that regsift knows.")
    if limit.per == "fund" and subject.wide in ((), _SECURITIES):
        return _only(subject, Filter(type=("fund",)))
    if draft.per in ("sector", "industry"):
        subject = replace(subject, exclude=(*subject.exclude, Filter(issuer_type=("government",))))
    if draft.per == "issuer" and subject.wide == (Filter(type=("deposit",)),):
        # Cash at a bank is a deposit at sight.
        return _only(subject, Filter(type=("deposit", "cash")))
    if draft.per == "currency" and not subject.wide:
        return subject
    # "No single holding" is said of funds too.
    unnamed = Filter(type=("security", "fund") if draft.per == "issue" else ("security",))
    return subject if subject.wide else _only(subject, unnamed)


def _only(subject: Subject, one: Filter) -> Subject:
    return replace(subject, wide=(one,), narrow=(one,))


def _conditioned(draft: BookRule, condition: Condition, rule: Rule, words: Words) -> BookRule:
    if condition.kind == "carve_out":
        return _carved(draft, condition.text, words)
    span = condition.span
    # "Provided that the total does not exceed 40%" is a limit of its own, which is tested as one.
    if condition.kind == "proviso" and any(
        span.start <= other.spans.value.start < span.end for other in rule.limits
    ):
        return draft
    key = label_key(span.text)
    is_threshold = draft.counts_above is not None and f" {draft.counts_above} %" in key
    is_tested = (
        draft.measure == "counterparty_exposure"
        or is_threshold
        or words.phrase("with_respect_to").search(key)
    )
    if condition.kind == "proviso" and is_tested:
        return draft
    return _under(draft, next(kind for kind in get_args(model.Condition) if kind == condition.kind))


def _under(draft: BookRule, kind: model.Condition) -> BookRule:
    return replace(draft, conditions=tuple(dict.fromkeys((*draft.conditions, kind))))


def _carved(draft: BookRule, text: str, words: Words) -> BookRule:
    try:
        left_out = read_subject(text, words).exclude
    except NotUnderstoodError:
        left_out = ()
    is_cash = words.phrase("cash").search(label_key(text))
    if is_cash and draft.measure in SHARES and draft.per is None:
        # Cash that is left out of a total is left out of its base.
        return replace(draft, base="net_assets_less_cash")
    if not can_leave_out(draft):
        return replace(draft, doubt=f'A person must say what "{text}" leaves out.')
    if left_out:
        return replace(draft, exclude=(*draft.exclude, *left_out))
    return _excepted(draft, exceptions.unresolved(text, text, draft, words))
