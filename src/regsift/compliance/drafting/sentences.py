"""What a sentence says beyond its limits."""

from collections.abc import Iterator, Sequence
from itertools import pairwise

from regsift.compliance.drafting.words import Words
from regsift.document import Span
from regsift.rules.model import Limit, Rule
from regsift.sheets import label_key

_MOST_STRAY_WORDS = 8
# In characters.
_NEAR_THE_COLON, _NEAR_THE_SUBJECT = 40, 24


def _read_spans(rule: Rule) -> Iterator[Span | None]:
    yield from (condition.span for condition in rule.conditions)
    for limit in rule.limits:
        spans = limit.spans
        yield from (spans.value, spans.op, spans.base, spans.per, spans.subject, limit.overrides)
        yield from (condition.span for condition in limit.conditions)
        yield from (override.condition for override in limit.exceptions)


def unread_text(rule: Rule) -> str:
    """The words of a rule and its lead-ins that are no part of a limit or a condition."""
    read = [span for span in _read_spans(rule) if span]
    pieces = []
    for whole in (*rule.sentence.lead_ins, rule.span):
        letters = list(whole.text)
        for span in read:
            start, end = max(span.start - whole.start, 0), max(min(span.end, whole.end) - whole.start, 0)
            letters[start:end] = " " * len(letters[start:end])
        pieces.append("".join(letters))
    return label_key(" ".join(pieces))


def stray_words(text: str, known: frozenset[str], words: Words, skipped: Sequence[str] = ()) -> str:
    """Those of the unread words that may change what is limited."""
    for phrase in ("look_through", "plus_borrowings", "with_respect_to", *skipped):
        text = words.phrase(phrase).sub("", text)
    stray = [word for word in text.split() if word not in known and not word.isdecimal()]
    return " ".join(stray[:_MOST_STRAY_WORDS]) + "…" * (len(stray) > _MOST_STRAY_WORDS)


def is_part(limit: Limit, rule: Rule, unread: str, words: Words) -> bool:
    """Whether a limit is within an earlier one: "50% in bonds, of which 10% in emerging markets"."""
    return limit.spans != rule.limits[0].spans and bool(words.phrase("of_which").search(unread))


def is_cut_short(limit: Limit, rule: Rule) -> bool:
    """Whether a subject goes on in a list below, or past another figure that only qualifies it."""
    later = [other for other in rule.limits if other.spans.value.start > limit.spans.value.start][:2]
    if limit.op == "min" and any(other.measure == "issuer_figure" for other in later):
        return True
    end = (limit.spans.subject or limit.spans.value).end
    # "25% in deposits and/or (up to 10%) in funds".
    gaps = (Span(rule.span.body, end, max(end, other.spans.value.start)).text for other in later)
    if any(gap.count("(") > gap.count(")") and gap.partition("(")[0].strip(" ,") for gap in gaps):
        return True
    # In "Singapore | Unlisted shares | Up to 5%", the row's label is not all that is limited.
    cells = rule.sentence.row.cells if rule.sentence.row else ()
    between = (cell for cell in cells if end <= cell.span.start and cell.span.end <= rule.span.start)
    if any(len(cell.text.split()) > 1 and "%" not in cell.text for cell in between):
        return True
    return rule.text.endswith(":") and limit.unit == "percent" and rule.span.end - end < _NEAR_THE_COLON


def rules_out_others(limit: Limit, rule: Rule, words: Words) -> bool:
    """ "Up to 50% in bonds only" and "up to 50% only in bonds" say more than "only up to 50% in bonds"."""
    subject, only = limit.spans.subject, words.phrase("only")
    if subject is None or limit.unit != "percent":
        return False
    before = label_key(Span(subject.body, max(0, subject.start - _NEAR_THE_SUBJECT), subject.start).text)
    after = label_key(Span(subject.body, subject.end, max(subject.end, rule.span.end)).text)
    return any(match.end() == len(before) for match in only.finditer(before)) or bool(only.fullmatch(after))


def has_alternative(limit: Limit, rule: Rule, words: Words) -> bool:
    """Whether a floor is one of a choice: "at least 60% in shares or at least 30% in bonds"."""
    floors = [other for other in rule.limits if (other.op, other.unit) == ("min", "percent")]
    for first, second in pairwise(floors):
        if limit.spans in (first.spans, second.spans):
            start, end = (first.spans.subject or first.spans.value).end, second.spans.value.start
            between = Span(rule.span.body, start, max(start, end)).text
            if words.phrase("alternative").match(label_key(between)):
                return True
    return False
