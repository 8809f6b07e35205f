"""Rules and limits in plain words, the same in every output."""

from collections.abc import Iterable, Iterator
from fractions import Fraction
from itertools import groupby
from typing import Protocol

from regsift.output.wording import counted, reading_notices, section_text
from regsift.rules.model import (
    Base,
    Condition,
    ConditionKind,
    Findings,
    Limit,
    Measure,
    Op,
    Override,
    Per,
    PermittedList,
    Rule,
    Unit,
)

BASES: dict[Base, str] = {
    "net_assets": "net assets",
    "total_assets": "total assets",
    "assets": "assets",
    "issue": "the issue",
    "issuer_revenue": "the issuer's revenue",
    "other": "another base",
}
CONDITIONS: dict[ConditionKind, str] = {
    "at_purchase": "at purchase",
    "normal_markets": "in normal markets",
    "hedging_only": "for hedging only",
    "temporary": "temporarily",
    "ancillary": "on an ancillary basis",
    "ramp_up": "not while ramping up",
    "indicative": "indicative",
    "or_equivalent": "or equivalent",
}
_DIRECTIONS = {
    ("max", True): "at most",
    ("max", False): "less than",
    ("min", True): "at least",
    ("min", False): "more than",
}
# The subject or the unit already says as much.
_PLAIN_MEASURES = {"market_value", "rating", "issuer_figure", "count", "other"}


class Bound(Protocol):
    """A limit as it was read, or as a person corrected it."""

    @property
    def op(self) -> Op: ...
    @property
    def value(self) -> Fraction | str: ...
    @property
    def unit(self) -> Unit: ...
    @property
    def inclusive(self) -> bool: ...
    @property
    def base(self) -> Base | None: ...
    @property
    def per(self) -> Per | None: ...
    @property
    def subject(self) -> str: ...
    @property
    def measure(self) -> Measure: ...
    @property
    def currency(self) -> str | None: ...
    @property
    def counts_above(self) -> Fraction | None: ...


def number_text(value: Fraction | str) -> str:
    return value if isinstance(value, str) else f"{float(value):,.4f}".rstrip("0").rstrip(".")


def bound_text(limit: Bound) -> str:
    """As in "at most 10% of net assets per issuer"."""
    words = [_DIRECTIONS[limit.op, limit.inclusive], _quantity(limit)]
    if limit.base:
        words.append(f"of {BASES[limit.base]}")
    if limit.counts_above is not None:
        words.append(f"in all, over positions above {number_text(limit.counts_above)}%")
    if limit.per:
        words.append(f"per {limit.per}")
    return " ".join(words)


def _quantity(limit: Bound) -> str:
    value = limit.value
    # A third has no exact decimals, and two places are how prospectuses print it.
    number = number_text(
        round(value, 2) if isinstance(value, Fraction) and 10_000 % value.denominator else value
    )
    if limit.unit == "percent":
        return f"{number}%"
    if limit.unit in ("years", "months", "days"):
        return f"{number} {limit.unit.removesuffix('s') if value == 1 else limit.unit}"
    return f"{limit.currency} {number}" if limit.currency else number


def subject_text(limit: Bound) -> str:
    """What is limited, and by which measure where that is not plain."""
    measure = limit.measure.replace("_", " ")
    if limit.measure in _PLAIN_MEASURES or measure in limit.subject.lower():
        return limit.subject
    return f"{limit.subject} ({measure})" if limit.subject else measure


def limit_text(limit: Bound) -> str:
    """As in "at most 10% of net assets per issuer: transferable securities"."""
    return ": ".join(filter(None, [bound_text(limit), subject_text(limit)]))


def condition_text(condition: Condition) -> str:
    return CONDITIONS.get(condition.kind, condition.text)


def limit_notes(limit: Limit) -> list[str]:
    """What qualifies a limit: conditions, exceptions, and definitions that stand elsewhere."""
    notes = [condition_text(condition) for condition in limit.conditions]
    if limit.is_exception:
        overridden = limit.overrides
        notes.append(f"replaces {overridden.text}{_on(overridden.page)}" if overridden else "an exception")
    return list(dict.fromkeys([*notes, *map(override_text, limit.exceptions), *definition_notes(limit)]))


def definition_notes(limit: Limit) -> list[str]:
    notes = []
    if limit.base_definition:
        cash = "leaves out cash, as" if limit.base_excludes_cash else "is"
        notes.append(f"the base {cash} defined{_on(limit.base_definition.page) or ' elsewhere'}")
    if limit.value_definition:
        notes.append(f"the figure is defined{_on(limit.value_definition.page) or ' elsewhere'}")
    return notes


def override_text(override: Override) -> str:
    instead = f": {_quantity(override.limit)}" if override.limit else ""
    return f"exception{_on(override.span.page)}{instead}"


def rule_notes(rule: Rule) -> list[str]:
    """The conditions of a rule that has no limit to carry them."""
    return [] if rule.limits else list(dict.fromkeys(map(condition_text, rule.conditions)))


def permitted_text(listed: PermittedList) -> str:
    """As in "Permitted: futures, options. Not permitted: swaps."."""
    kinds = {"Permitted": True, "Not permitted": False, "Unclear": None}
    names = {title: [e.name for e in listed.entries if e.allowed is mark] for title, mark in kinds.items()}
    return " ".join(f"{title}: {', '.join(held)}." for title, held in names.items() if held)


def rule_comment(title: str, rule: Rule) -> str:
    """What a highlight says when it is opened."""
    limits = ["; ".join([limit_text(limit), *limit_notes(limit)]) for limit in rule.limits]
    lines = [title, str(rule.scope), *(limits or ["; ".join([rule.effect, *rule_notes(rule)])])]
    return "\n".join([*lines, *(f"Needs a person: {doubt}" for doubt in rule.doubts)])


def _on(page: int | None) -> str:
    return f" on p. {page}" if page else ""


def by_section(rules: Iterable[Rule]) -> Iterator[tuple[str, list[Rule]]]:
    for section, run in groupby(rules, key=lambda rule: rule.section):
        yield section_text(section) or "Before the first heading", list(run)


def summary_text(findings: Findings) -> str:
    """As in "42 rules with 17 limits in 46 pages, for 3 sub-funds"."""
    limits = sum(len(rule.limits) for rule in findings.rules)
    text = f"{counted(len(findings.rules), 'rule')} with {counted(limits, 'limit')}"
    if findings.document.page_count:
        text += f" in {counted(findings.document.page_count, 'page')}"
    if findings.fund:
        return f"{text}, for {findings.fund}"
    return f"{text}, for {len(findings.funds)} sub-funds" if len(findings.funds) > 1 else text


def findings_notices(findings: Findings) -> list[str]:
    return reading_notices(findings.document.unread_pages, findings.document.ocr_pages)
