"""Rules as JSON. Users' scripts read these fields: add to them, but never rename one."""

from dataclasses import fields
from fractions import Fraction
from typing import Any

from regsift.document import Span
from regsift.rules.model import Condition, Findings, Limit, Override, PermittedList, Rule, Scope


def findings_json(findings: Findings, *, near_misses: bool = False) -> dict[str, Any]:
    document = findings.document
    result = {
        "source": document.source,
        "language": document.language,
        "pages": document.page_count,
        "unread_pages": list(document.unread_pages),
        "ocr_pages": list(document.ocr_pages),
        "model": findings.model_version,
        "threshold": findings.threshold,
        "funds": list(findings.funds),
        "fund": findings.fund,
        "rules": [rule_json(rule) for rule in findings.rules],
        "permitted": [_permitted_json(listed) for listed in findings.permitted],
    }
    if near_misses:
        result["near_misses"] = [rule_json(rule) for rule in findings.near_misses]
    return result


def rule_json(rule: Rule) -> dict[str, Any]:
    return {
        "text": rule.text,
        "page": rule.page,
        "section": list(rule.section),
        "lead_in": rule.lead_in,
        "ticked": rule.sentence.block.ticked,
        "funds": list(rule.funds),
        "scope": _scope_json(rule.scope),
        "score": round(rule.score, 4),
        "effect": rule.effect,
        "conditions": [_condition_json(condition) for condition in rule.conditions],
        "limits": [limit_json(limit) for limit in rule.limits],
        "footnotes": [{"mark": note.mark, "text": note.span.text} for note in rule.sentence.footnotes],
        "needs_person": rule.needs_person,
        "doubts": list(rule.doubts),
        "start": rule.span.start,
        "end": rule.span.end,
    }


def limit_json(limit: Limit) -> dict[str, Any]:
    spans = {part.name: getattr(limit.spans, part.name) for part in fields(limit.spans)}
    return {
        "op": limit.op,
        "value": json_number(limit.value),
        "unit": limit.unit,
        "base": limit.base,
        "per": limit.per,
        "subject": limit.subject,
        "inclusive": limit.inclusive,
        "measure": limit.measure,
        "currency": limit.currency,
        "counts_above": json_number(limit.counts_above),
        "base_definition": _quote_json(limit.base_definition),
        "base_excludes_cash": limit.base_excludes_cash,
        "value_definition": _quote_json(limit.value_definition),
        "conditions": [_condition_json(condition) for condition in limit.conditions],
        "exceptions": [_override_json(override) for override in limit.exceptions],
        "is_exception": limit.is_exception,
        "overrides": _quote_json(limit.overrides),
        "spans": {name: [span.start, span.end] for name, span in spans.items() if span},
    }


def json_number(value: Fraction | str | None) -> int | float | str | None:
    if not isinstance(value, Fraction):
        return value
    return value.numerator if value.denominator == 1 else round(float(value), 4)


def _quote_json(span: Span | None) -> dict[str, Any] | None:
    return {"text": span.text, "page": span.page, "start": span.start, "end": span.end} if span else None


def _condition_json(condition: Condition) -> dict[str, Any]:
    span = condition.span
    return {"kind": condition.kind, "text": span.text, "start": span.start, "end": span.end}


def _override_json(override: Override) -> dict[str, Any]:
    limit = override.limit
    return {
        "text": override.span.text,
        "page": override.span.page,
        "condition": override.condition and override.condition.text,
        "limit": limit and {"op": limit.op, "value": json_number(limit.value), "unit": limit.unit},
    }


def _scope_json(scope: Scope) -> dict[str, Any]:
    return {"kind": scope.kind, "funds": list(scope.funds)}


def _permitted_json(listed: PermittedList) -> dict[str, Any]:
    return {
        "title": listed.title,
        "page": listed.span.page,
        "scope": _scope_json(listed.scope),
        "entries": [{"name": entry.name, "allowed": entry.allowed} for entry in listed.entries],
        "needs_person": listed.needs_person,
        "doubts": list(listed.doubts),
    }
