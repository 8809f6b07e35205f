"""A check as JSON. Weights are in percent."""

from decimal import Decimal
from fractions import Fraction

from regsift.compliance.books.wording import describe, unit_of
from regsift.compliance.results import Check, Holding, Result
from regsift.output.check.wording import rule_name, type_text

_PLACES = 8


def check_json(check: Check) -> dict[str, object]:
    book, portfolio = check.book, check.portfolio
    return {
        "verdict": check.verdict,
        "rules": {
            "name": book.name,
            "source": book.source,
            "fund": check.fund,
            "provenance": dict(book.provenance),
        },
        "holdings": {
            "source": portfolio.source,
            "name": portfolio.name or None,
            "positions": len(portfolio.positions),
            "as_of": portfolio.as_of and portfolio.as_of.isoformat(),
            "weight_sum": number(portfolio.weight_sum),
            "weights_from": portfolio.weighing,
            "net_assets": number(portfolio.net_assets),
            "largest": _holding_json(check.holdings[0]) if check.holdings else None,
            "columns": dict(sorted(portfolio.columns.items())),
        },
        "notes": list(check.notes),
        "results": [_result_json(result) for result in check.results],
    }


def number(value: Fraction | Decimal | str | None) -> int | float | str | None:
    """A figure for JSON or a spreadsheet. A rating stays a text."""
    if value is None or isinstance(value, str):
        return value
    return int(value) if value == int(value) else round(float(value), _PLACES)


def _result_json(result: Result) -> dict[str, object]:
    rule, bound = result.rule, result.bound
    return {
        "id": rule.id,
        "rule": rule_name(rule),
        "status": result.status,
        "measured": number(result.measured),
        "limit": number(bound.value) if bound else None,
        "op": bound and bound.op,
        "inclusive": bound and bound.inclusive,
        "unit": bound and unit_of(rule),
        "headroom": number(result.headroom),
        "range": [number(result.low), number(result.high)],
        "excess": result.excess,
        "reason": result.reason,
        "derogations": list(result.derogations),
        "test": describe(rule) or None,
        "quote": rule.quote or None,
        "places": list(rule.places),
        "conditions": list(rule.conditions),
        "groups": [
            {
                "name": g.name,
                "weight": number(g.figure),
                "grouped_by": g.grouped_by,
                "members": list(g.members),
            }
            for g in result.groups
        ],
        "position_count": result.position_count,
        "positions": [_holding_json(holding) for holding in result.positions],
    }


def _holding_json(holding: Holding) -> dict[str, object]:
    position = holding.position
    return {
        "name": position.name,
        "weight": number(position.weight),
        "isin": position.isin or None,
        "type": type_text(holding.kind) or None,
        "issuer": holding.issuer or None,
    }
