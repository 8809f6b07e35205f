"""Facts as JSON."""

from collections.abc import Mapping
from dataclasses import fields, is_dataclass
from typing import Any

from regsift.facts.enforcement.model import Release
from regsift.facts.evidence import Evidence
from regsift.facts.reports.model import Fund, FundReport, Holding, Person

# A holding always has these. Its many other fields are given only where the report has them.
_ALWAYS = ("name", "quantity", "value", "category", "coupon", "maturity", "weight", "footnotes", "evidence")


def facts_json(facts: FundReport | Release) -> dict[str, object]:
    if isinstance(facts, FundReport):
        return {"source": facts.source, "kind": "fund_report", **_record(facts)}
    record = _record(facts)
    return {
        "source": facts.source,
        "kind": "enforcement",
        **record,
        "violations": [violation.kind for violation in facts.violations],
        "violation_details": record["violations"],
        "civil_penalty_usd": _plain(facts.amounts("civil_penalty")),
        "disgorgement_usd": _plain(facts.amounts("disgorgement")),
    }


def _record(fact: Any) -> dict[str, object]:
    return {field.name: _plain(getattr(fact, field.name)) for field in fields(fact)}


def _plain(value: object) -> object:
    if value is None or isinstance(value, str | int):
        return value
    if isinstance(value, float):
        return int(value) if value.is_integer() else value
    if isinstance(value, tuple | list):
        return [_plain(item) for item in value]
    if isinstance(value, Mapping):
        return {key: _plain(item) for key, item in value.items()}
    return _fact(value) if is_dataclass(value) else value


def _fact(fact: object) -> dict[str, object]:
    record = _record(fact)
    if isinstance(fact, Evidence):
        return {key: value for key, value in record.items() if value not in (None, []) or key == "page"}
    if isinstance(fact, Holding):
        return {key: value for key, value in record.items() if value is not None or key in _ALWAYS}
    if isinstance(fact, Person):
        return {"name": fact.name, "roles": list(fact.roles), **record}
    if isinstance(fact, Fund):
        return {**record, "holdings_sum": _plain(fact.holdings_sum), "complete": fact.complete}
    return record
