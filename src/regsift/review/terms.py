"""Terms: a rule's limits as the approver confirms or corrects them in the form."""

import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from typing import Annotated, Any, Self, get_args

from pydantic import BaseModel, Field, StringConstraints, model_validator

from regsift.output.rules.wording import CONDITIONS, Bound, limit_text
from regsift.review.errors import InvalidError
from regsift.rules.model import (
    Base,
    Condition,
    ConditionKind,
    Effect,
    Limit,
    LimitSpans,
    Measure,
    Op,
    Per,
    Rule,
    Scope,
    ScopeKind,
    Unit,
)

Line = Annotated[str, StringConstraints(strip_whitespace=True, max_length=2000, pattern=r"^[^\x00-\x08]*$")]

CONDITION_LABELS = {
    kind: CONDITIONS.get(kind, f"with a {kind.replace('_', '-')}") for kind in get_args(ConditionKind)
}

_DECIMAL = re.compile(r"-?\d{1,18}(?:[.,]\d{1,12})?")
_THOUSANDS = re.compile(r"-?[1-9]\d{0,2},\d{3}")
_FRACTION = re.compile(r"(?:(\d{1,18}) )?(\d{1,9})/([1-9]\d{0,8})")
_RATING = re.compile(r"[A-Za-z][\w+/() –−-]{0,39}")


@dataclass(frozen=True)
class PlainBound:
    """A limit's own fields, without its place in the text."""

    op: Op
    value: Fraction | str
    unit: Unit
    inclusive: bool
    base: Base | None
    per: Per | None
    subject: str
    measure: Measure
    currency: str | None
    counts_above: Fraction | None


class LimitTerms(BaseModel, frozen=True):
    # Which of the limits that were read this is. None for one that the approver adds.
    source: Annotated[int, Field(ge=0)] | None = None
    op: Op
    inclusive: bool = True
    value: Line
    unit: Unit
    base: Base | None = None
    per: Per | None = None
    subject: Line = ""
    measure: Measure = "market_value"
    currency: Annotated[str, StringConstraints(pattern="^[A-Z]{3}$")] | None = None
    counts_above: Line | None = None
    is_exception: bool = False
    conditions: list[ConditionKind] = []
    # Which of the exceptions that were read do not belong to this limit.
    dropped_exceptions: list[int] = []

    @model_validator(mode="after")
    def _check(self) -> Self:
        self.as_bound()
        if self.unit == "rating" and not _RATING.fullmatch(self.value):
            raise ValueError(f"“{self.value}” is not a rating. Write it as BBB- or Baa3.")
        if self.base and self.unit != "percent":
            raise ValueError("Only a percentage has a base.")
        return self

    def exact_value(self) -> Fraction | str:
        if self.unit == "rating":
            return self.value
        return _number(self.value.removesuffix("%").strip() if self.unit == "percent" else self.value)

    def as_bound(self) -> PlainBound:
        above = _number(self.counts_above) if self.counts_above else None
        return PlainBound(
            self.op, self.exact_value(), self.unit, self.inclusive, self.base, self.per, self.subject,
            self.measure, self.currency, above,
        )  # fmt: skip


class Terms(BaseModel, frozen=True):
    effect: Effect
    scope: ScopeKind
    funds: list[Line] = []
    limits: Annotated[list[LimitTerms], Field(max_length=200)] = []

    def as_scope(self) -> Scope:
        return Scope(self.scope, tuple(self.funds))

    def scoped_as(self, other: "Terms") -> "Terms":
        return self.model_copy(update={"scope": other.scope, "funds": other.funds})


def _number(text: str) -> Fraction:
    if _THOUSANDS.fullmatch(text):
        raise ValueError(f"“{text}” can be read in two ways. Write it without the comma, or with a point.")
    if _DECIMAL.fullmatch(text):
        return Fraction(text.replace(",", "."))
    if fraction := _FRACTION.fullmatch(text):
        return int(fraction[1] or 0) + Fraction(int(fraction[2]), int(fraction[3]))
    raise ValueError(f"“{text}” is not a number. Write it as 10, 2.5 or 33 1/3.")


def _exact_text(value: Fraction | str) -> str:
    """Text that `_number` reads back to the same value."""
    if isinstance(value, str) or value.denominator == 1:
        return str(value)
    if value < 0 or 10**6 % value.denominator == 0:
        return f"{float(value):f}".rstrip("0")
    whole, part = divmod(value, 1)
    return f"{whole} {part}" if whole else str(part)


def terms_as_read(rule: Rule) -> Terms:
    limits = [
        LimitTerms.model_construct(
            source=index,
            op=limit.op,
            inclusive=limit.inclusive,
            value=_exact_text(limit.value),
            unit=limit.unit,
            base=limit.base,
            per=limit.per,
            subject=limit.subject,
            measure=limit.measure,
            currency=limit.currency,
            counts_above=None if limit.counts_above is None else _exact_text(limit.counts_above),
            is_exception=limit.is_exception,
            conditions=sorted({condition.kind for condition in limit.conditions}),
        )
        for index, limit in enumerate(rule.limits)
    ]
    scope = rule.scope
    return Terms.model_construct(effect=rule.effect, scope=scope.kind, funds=list(scope.funds), limits=limits)


def check_terms(terms: Terms, rule: Rule, funds: Sequence[str]) -> None:
    if bool(terms.funds) != (terms.scope in ("funds", "all_but")):
        raise InvalidError("Tick the sub-funds that the rule is for, or choose all funds.")
    if unknown := set(terms.funds) - {*funds, *rule.scope.funds}:
        raise InvalidError(f"This document has no sub-fund called {min(unknown)}.")
    if any(limit.source is not None and limit.source >= len(rule.limits) for limit in terms.limits):
        raise InvalidError("These limits belong to another passage. Load the page again.")


def with_terms(rule: Rule, terms: Terms) -> Rule:
    """The rule as confirmed. A person has now read it, so its doubts are answered."""
    return replace(
        rule,
        effect=terms.effect,
        scope=terms.as_scope(),
        conditions=tuple(
            condition
            for condition in rule.conditions
            if all(condition.kind in limit.conditions for limit in terms.limits)
        ),
        limits=tuple(_limit(rule, limit) for limit in terms.limits),
        doubts=(),
    )


def _limit(rule: Rule, terms: LimitTerms) -> Limit:
    read = Limit(terms.op, terms.exact_value(), terms.unit, LimitSpans(rule.span))
    if terms.source is not None:
        read = rule.limits[terms.source]
    kept = [condition for condition in read.conditions if condition.kind in terms.conditions]
    added = sorted(set(terms.conditions) - {condition.kind for condition in kept})
    same_base = terms.base == read.base
    return replace(
        read,
        **vars(terms.as_bound()),
        is_exception=terms.is_exception,
        base_definition=read.base_definition if same_base else None,
        base_excludes_cash=read.base_excludes_cash and same_base,
        conditions=(*kept, *(Condition(kind, rule.span) for kind in added)),
        exceptions=tuple(one for i, one in enumerate(read.exceptions) if i not in terms.dropped_exceptions),
    )


def with_corrected_exceptions(rules: Sequence[Rule]) -> list[Rule]:
    """A limit holds copies of its exceptions. This gives them the corrections made where they stand."""
    corrected = {(limit.spans.value, limit.spans.op): limit for rule in rules for limit in rule.limits}

    def mended(limit: Limit) -> Limit:
        exceptions = tuple(
            replace(one, limit=corrected.get((one.limit.spans.value, one.limit.spans.op), one.limit))
            if one.limit
            else one
            for one in limit.exceptions
        )
        return replace(limit, exceptions=exceptions)

    return [replace(rule, limits=tuple(map(mended, rule.limits))) for rule in rules]


def terms_held(rule: Rule, confirmed: Mapping[str, Any] | None) -> Terms:
    return Terms(**confirmed) if confirmed else terms_as_read(rule)


def limit_lines(terms: Mapping[str, Any]) -> list[str]:
    """The limits of stored terms, in words."""
    limits = (LimitTerms.model_construct(**limit) for limit in terms["limits"])
    return [limit_line(limit.as_bound(), limit.conditions, limit.is_exception) for limit in limits]


def limit_line(bound: Bound, conditions: Iterable[ConditionKind], is_exception: bool) -> str:
    notes = [CONDITION_LABELS[kind] for kind in sorted(conditions)]
    return "; ".join([limit_text(bound), *notes, *(["an exception"] if is_exception else [])])
