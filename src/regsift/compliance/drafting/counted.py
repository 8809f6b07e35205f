"""What a limit counts, and for each what, where the words for it stand outside its subject."""

import re
from dataclasses import replace

from regsift.compliance.books.model import Per
from regsift.compliance.drafting.claims import Claims
from regsift.compliance.drafting.words import Words
from regsift.document import Span
from regsift.rules.model import Limit, Rule
from regsift.sheets import label_key

# In characters.
_DETERMINER_REACH = 16
_STOP = re.compile(r"[.,;:\n\t]")


def is_corrected(limit: Limit) -> bool:
    """Whether the subject is a reviewer's own, which is never overruled."""
    return limit.subject != (limit.spans.subject.text if limit.spans.subject else "")


def with_whole_subject(limit: Limit, rule: Rule, claims: Claims, words: Words) -> Limit:
    """The limit with a subject that can be read alone."""
    subject = limit.subject
    if not is_corrected(limit):
        subject = " ".join(
            [_referred_to(limit, rule, words) or subject, *_of_the_group(limit, words)]
        ).strip()
    for meaning, pattern in words.patterns("american").items():
        if pattern.search(subject) and claims.is_american:
            subject = pattern.sub(meaning, subject)
    return replace(limit, subject=subject)


def _referred_to(limit: Limit, rule: Rule, words: Words) -> str:
    """What "such securities" are, if the sentence has limited just one thing before."""
    if not words.phrase("such").fullmatch(label_key(limit.subject)):
        return ""
    earlier = {other.subject for other in rule.limits if other.spans.value.start < limit.spans.value.start}
    return earlier.pop() if len(earlier) == 1 else ""


def _of_the_group(limit: Limit, words: Words) -> list[str]:
    """The words that narrow a grouping, such as "emerging market" in "any one emerging market country"."""
    subject = label_key(limit.subject)
    is_with_a_bank = words.patterns("terms")["type deposit"].search(subject)
    if not limit.spans.per or limit.measure == "counterparty_exposure" or is_with_a_bank:
        return []
    known = words.among("grouping").union(subject.split())
    if grouping_of(limit, words) != "issuer":
        # "Any one company" leaves governments out, but an "investment company" is a fund.
        known |= words.among("company")
    return [word for word in label_key(limit.spans.per.text).split() if word not in known]


def grouping_of(limit: Limit, words: Words) -> Per | None:
    said = label_key(limit.spans.per.text) if limit.spans.per else ""
    if limit.per == "industry":
        return "sector" if words.phrase("sector").search(said) else "industry"
    if limit.per == "issuer" and words.phrase("group").search(said):
        return "group"
    if limit.per == "fund":
        return "issue"
    if limit.per is None and words.phrase("each_currency").search(_with_determiner(limit)):
        return "currency"
    return limit.per or ("issuer" if limit.counts_above is not None else None)


def may_be_for_each(limit: Limit, unread: str, words: Words) -> bool:
    """Whether a limit on a total has words for a single one: "5% in a high yield bond", "5% each"."""
    return bool(
        words.phrase("for_each").search(_with_determiner(limit)) or words.phrase("apiece").search(unread)
    )


def _with_determiner(limit: Limit) -> str:
    """The subject with the "in a" or "any one" before it, which is no part of it."""
    subject = limit.spans.subject
    if subject is None or is_corrected(limit):
        return label_key(limit.subject)
    before = Span(subject.body, max(0, subject.start - _DETERMINER_REACH), subject.start).text
    return label_key(f"{_STOP.split(before)[-1]} {subject.text}")
