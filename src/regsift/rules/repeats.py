"""Telling when two rules say the same thing."""

import re
import unicodedata
from collections.abc import Iterable
from dataclasses import replace

from regsift.rules.model import Rule

# A number keeps its decimals, and a rating its notch: "2.5" is not "25", and "BBB-" is not "BBB".
_WORD = re.compile(
    r"(?:(?<=[ (\[])[-−](?=\d))?\d+(?:[.,]\d+)*"
    r"|\b(?:A{1,3}|B{1,3}|C{1,3}) ?[-+–−](?![^\W_])|[^\W\d_]+|[%<>≤≥/]"
)


def wording(text: str) -> str:
    """A text without what typesetting can change: spaces, hyphens, punctuation, ligatures and case."""
    words = _WORD.findall(unicodedata.normalize("NFKC", text))
    return "".join(f"[{word}]" if word[-1].isdigit() else word for word in words).translate(_NOTCH).casefold()


_NOTCH = str.maketrans({"–": "-", "−": "-", " ": None})


def merge_repeats(rules: Iterable[Rule]) -> tuple[Rule, ...]:
    """Each rule once for the funds that it applies to, with its other places in `repeats`."""
    groups: dict[object, list[Rule]] = {}
    for rule in rules:
        bounds = tuple((limit.op, limit.value, limit.base, limit.per, limit.subject) for limit in rule.limits)
        conditions = frozenset(condition.kind for condition in rule.conditions)
        exceptions = tuple(wording(one.span.text) for limit in rule.limits for one in limit.exceptions)
        key = wording(rule.text), rule.scope, rule.effect, bounds, conditions, exceptions
        groups.setdefault(key, []).append(rule)
    return tuple(
        replace(
            first,
            repeats=(*first.repeats, *(place for rule in others for place in rule.places)),
            doubts=tuple(dict.fromkeys(doubt for rule in (first, *others) for doubt in rule.doubts)),
        )
        for first, *others in groups.values()
    )
