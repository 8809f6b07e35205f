"""Whether a bound became tighter or looser."""

import re
from fractions import Fraction

from rapidfuzz.fuzz import token_set_ratio

from regsift.rules.diff.model import BoundChange, Verdict
from regsift.rules.limits.ratings import rating_ranks
from regsift.rules.model import Limit, Rule
from regsift.rules.repeats import wording

_DAYS = {"days": Fraction(1), "months": Fraction(365, 12), "years": Fraction(365)}
# A bound that gains one of these holds in fewer cases.
_EASING = {"at_purchase", "normal_markets", "indicative", "ramp_up", "or_equivalent"}
# Subjects that score this much out of 100 are the same thing in other words.
_SAME_SUBJECT = 70
_LONG_WORD = re.compile(r"[^\W\d_]{4,}")
# A sentence with more bounds is a table gone wrong, and they are paired in order.
_MOST_TO_MATCH = 40


def bound_changes(old: Rule | None, new: Rule | None) -> tuple[BoundChange, ...]:
    """The bounds that differ between two versions of a rule."""
    before, after = list(old.limits if old else ()), list(new.limits if new else ())
    pairs = _pairs(before, after)
    changes = [
        BoundChange(verdict, before[i], after[j])
        for i, j in pairs
        if (verdict := _verdict(before[i], after[j]))
    ]
    kept, brought = {i for i, _ in pairs}, {j for _, j in pairs}
    changes += [
        BoundChange(_alone(b, old, "tighter", "new"), None, b)
        for j, b in enumerate(after)
        if j not in brought
    ]
    changes += [
        BoundChange(_alone(b, new, "looser", "dropped"), b, None)
        for i, b in enumerate(before)
        if i not in kept
    ]
    return tuple(changes)


def _pairs(before: list[Limit], after: list[Limit]) -> list[tuple[int, int]]:
    if max(len(before), len(after)) > _MOST_TO_MATCH:
        return [(index, index) for index in range(min(len(before), len(after)))]
    ranked = sorted(
        (-likeness, abs(i - j), i, j)
        for i, old in enumerate(before)
        for j, new in enumerate(after)
        if (likeness := _likeness(old, new, alone=len(before) == len(after) == 1))
    )
    pairs: dict[int, int] = {}
    for _, _, i, j in ranked:
        if i not in pairs and j not in pairs.values():
            pairs[i] = j
    return sorted(pairs.items())


def _likeness(old: Limit, new: Limit, alone: bool) -> float:
    subject = _subject_likeness(old, new)
    if _scale(old) != _scale(new) or not (alone or (old.op == new.op and subject >= _SAME_SUBJECT)):
        return 0
    exact = wording(old.subject) == wording(new.subject)
    return 1 + subject + 30 * exact + 20 * (old.per == new.per) + 10 * (old.value == new.value)


def _subject_likeness(old: Limit, new: Limit) -> float:
    return 100 if old.subject == new.subject else token_set_ratio(old.subject.lower(), new.subject.lower())


def _scale(limit: Limit) -> str:
    return "days" if limit.unit in _DAYS else limit.unit


def _rise(old: Limit, new: Limit) -> Fraction | None:
    """By how much a value grew, or None if the two cannot be ranked. A better rating is larger."""
    if isinstance(old.value, Fraction) and isinstance(new.value, Fraction):
        return new.value * _DAYS.get(new.unit, 1) - old.value * _DAYS.get(old.unit, 1)
    ranks = rating_ranks(str(old.value), str(new.value))
    return Fraction(ranks[0] - ranks[1]) if ranks else None


def _has_other_subject(old: Limit, new: Limit) -> bool:
    """A subject that gains or loses words counts other holdings: "bonds", and "unrated bonds"."""
    before, after = ({wording(word) for word in _LONG_WORD.findall(b.subject)} for b in (old, new))
    return before < after or after < before or _subject_likeness(old, new) < _SAME_SUBJECT


def _verdict(old: Limit, new: Limit) -> Verdict | None:
    frame = [
        (b.op, b.base, b.per, b.measure, b.currency, b.counts_above, b.base_excludes_cash) for b in (old, new)
    ]
    if frame[0] != frame[1] or _has_other_subject(old, new):
        return "different"
    if (rise := _rise(old, new)) is None:
        return None if old.value == new.value else "different"
    eased = [{condition.kind for condition in b.conditions} & _EASING for b in (old, new)]
    signs = {_sign(rise) * (1 if new.op == "max" else -1) or new.inclusive - old.inclusive}
    signs |= {1} if eased[1] - eased[0] else set()
    signs |= {-1} if eased[0] - eased[1] else set()
    signs.discard(0)
    return None if not signs else "different" if len(signs) > 1 else "looser" if 1 in signs else "tighter"


def _sign(number: Fraction) -> int:
    return (number > 0) - (number < 0)


def _alone(limit: Limit, other: Rule | None, effect: Verdict, unranked: Verdict) -> Verdict:
    """A bound in one version only. It tightens what the other allows, but an exception loosens it."""
    if limit.is_exception:
        return "looser" if effect == "tighter" else "tighter"
    if other is None or wording(limit.subject) not in wording(other.text):
        # "May hold up to 10% in loans" may grant as well as limit. A floor, say, grants nothing.
        only_limits = limit.op == "min" or limit.per or limit.measure not in ("market_value", "commitment")
        return effect if only_limits else unranked
    if other.effect == "forbids":
        return "looser" if effect == "tighter" else "tighter"
    return effect
