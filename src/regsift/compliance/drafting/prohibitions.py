"""A sentence with no figure as a test, where it rules out a kind of position."""

import re
from collections.abc import Iterator
from dataclasses import replace
from fractions import Fraction

from regsift.compliance.books.model import PERMISSION, BookRule, Bound, Condition, Derogation, Filter, Measure
from regsift.compliance.drafting.limits import UntestableError, with_subject
from regsift.compliance.drafting.sentences import stray_words
from regsift.compliance.drafting.subjects import Subject, read_subject
from regsift.compliance.drafting.terms import NotUnderstoodError
from regsift.compliance.drafting.words import Words
from regsift.compliance.vocabulary import types_of
from regsift.document import Span
from regsift.rules.model import Rule
from regsift.sheets import label_key

NONE_ALLOWED = Bound("max", Fraction(0))
_INVESTMENTS = (Filter(type=("security", "fund")),)
_KEPT_CONDITIONS: tuple[Condition, ...] = ("at_purchase", "normal_markets", "indicative")
_NO_BOUND = {
    "permits": PERMISSION,
    "forbids": "What it forbids is not put in words that regsift knows.",
    "limits": "It states no number to test.",
}
_ONLY_THE_FIGURE = Derogation("The sentence may restrict only the rating or the maturity of what it names.")


def prohibition(blank: BookRule, rule: Rule, known: frozenset[str], words: Words) -> BookRule:
    """Raises `UntestableError` or `NotUnderstoodError`. `known` words may stand before the verb."""
    stated = {condition.kind for condition in rule.conditions}
    is_exposure = words.phrase("exposure").search(label_key(rule.text))
    measure: Measure = "exposure" if is_exposure else "market_value"
    kept = tuple(kind for kind in _KEPT_CONDITIONS if kind in stated)
    blank = replace(blank, bound=NONE_ALLOWED, conditions=kept, measure=measure)
    wording = " ".join(_without_conditions(span, rule) for span in (*rule.sentence.lead_ins, rule.span))
    subject = _forbidden(rule, wording, known, words)
    if subject and subject.wide and subject.wide != (Filter(type=("security",)),):
        return with_subject(blank, subject)
    if allowed := _plain_filters(_object(wording, words.phrase("restriction"), known, words)):
        return replace(blank, include=_INVESTMENTS, exclude=allowed)
    if required := _requirement(blank, wording, words):
        return required
    raise UntestableError(_NO_BOUND[rule.effect])


def only_what_is_rated(draft: BookRule, rule: Rule, words: Words) -> Iterator[BookRule]:
    """ "Invests only in government bonds rated A" may also rule out all else."""
    is_of_each = draft.measure in ("rating", "maturity") and not draft.untestable
    if is_of_each and words.phrase("restriction").search(label_key(rule.text)):
        yield replace(
            draft,
            measure="market_value",
            include=_INVESTMENTS,
            exclude=draft.include,
            bound=NONE_ALLOWED,
            unit="years",
            exceptions=(_ONLY_THE_FIGURE,),
        )


def _forbidden(rule: Rule, wording: str, known: frozenset[str], words: Words) -> Subject | None:
    if rule.sentence.block.ticked is False:
        return read_subject(rule.text, words)
    if subject := _object(wording, words.phrase("prohibition"), known, words):
        return subject
    if rule.effect != "forbids":
        return None
    # "Warrants are not permitted", and "Warrants: none".
    if (sides := _split(wording, words.phrase("banned"))) and not label_key(sides[1]):
        return _kind(sides[0], words) if not _may_be_own_shares(sides[0], words) else None
    # "No warrants", and "No warrants are permitted".
    if sides := _split(wording, words.phrase("refusal")):
        kind, rest = _split(sides[1], words.phrase("allowed")) or (sides[1], "")
        if not label_key(rest) and not _may_be_own_shares(kind, words):
            return _kind(kind, words)
    return None


def _requirement(blank: BookRule, wording: str, words: Words) -> BookRule | None:
    """ "All bonds must be investment grade" rules out the bonds that are not."""
    sides = _split(wording, words.phrase("requirement"))
    if sides is None or _may_be_own_shares(sides[0], words):
        return None
    try:
        held, quality = (_plain_filters(read_subject(side, words)) for side in sides)
    except NotUnderstoodError:
        return None
    kinds = types_of(word for one in held for word in one.type or ("security",))
    # Shares have no rating, so "securities must be investment grade" is not said of them all.
    can_have_it = all(not one.type or kinds <= types_of(one.type) for one in quality)
    return replace(blank, include=held, exclude=quality) if held and quality and can_have_it else None


def _plain_filters(subject: Subject | None) -> tuple[Filter, ...]:
    """A subject's filters, if it has one reading and leaves nothing out."""
    return subject.wide if subject and subject.wide == subject.narrow and not subject.exclude else ()


def _object(wording: str, verb: re.Pattern[str], known: frozenset[str], words: Words) -> Subject | None:
    """What a sentence of the form "The Fund may not invest in …" or "… invests only in …" names."""
    if (sides := _split(wording, verb)) is None:
        return None
    # Beside a limit, a "not" is part of its direction. Here it would undo the verb.
    if stray := stray_words(label_key(sides[0]), known - words.among("undoing"), words):
        raise NotUnderstoodError(stray)
    return _kind(sides[1], words)


def _kind(text: str, words: Words) -> Subject:
    """ "All the shares of a company" and "any one issuer" are amounts, and no kind of position."""
    if amount := words.phrase("not_a_kind").search(label_key(text)):
        raise NotUnderstoodError(amount[0])
    return read_subject(text, words)


def _may_be_own_shares(text: str, words: Words) -> bool:
    """A sentence that opens with "Shares" is more often about the fund's own. "Shares:" is a label."""
    return not text.endswith(":") and words.phrase("own_shares").fullmatch(label_key(text)) is not None


def _split(text: str, verb: re.Pattern[str]) -> tuple[str, str] | None:
    """The words before a verb and after it as printed, since commas and the signs of ratings matter."""
    tokens = text.split()
    keys = [label_key(token) for token in tokens]
    match = verb.search(" ".join(filter(None, keys)))
    if not match:
        return None
    first, last = (len(match.string[:edge].split()) for edge in match.span())
    before, after, seen = list[str](), list[str](), 0
    for token, key in zip(tokens, keys, strict=True):
        if seen < first or (seen == first and not key):
            before.append(token)
        elif seen >= last:
            after.append(token)
        seen += len(key.split())
    return " ".join(before), " ".join(after)


def _without_conditions(span: Span, rule: Rule) -> str:
    text = span.text
    for condition in rule.conditions:
        if condition.kind in _KEPT_CONDITIONS:
            text = text.replace(condition.text, " ")
    return text
