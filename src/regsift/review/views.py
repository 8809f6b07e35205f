"""A case as the workspace shows it."""

from collections.abc import Iterable, Mapping
from typing import Any

from regsift.review.cases import Case, Extent, Mark
from regsift.review.quotes import Summary, needs_confirming
from regsift.review.reviews import REVIEWERS, Review, SeatName
from regsift.review.terms import Terms, limit_lines


def extents_shown(cases: Iterable[Case]) -> set[Extent]:
    """The extents whose quotes `case_json` may need."""
    extents = set()
    for case in cases:
        marks = [*case.decided.values(), case.carried]
        extents |= {case.passage, *(mark.extent for mark in marks if mark and mark.extent)}
    return extents


def case_json(
    case: Case, review: Review, seat: SeatName | None, summaries: Mapping[Extent, Summary]
) -> dict[str, Any]:
    """Once the decisions are unsealed, everyone sees the case as the approver does."""
    view: SeatName = "settler" if review.is_unsealed else seat if seat in REVIEWERS and seat else "first"
    mark = case.mark(view)
    extent = (mark and mark.extent) or case.passage
    result: dict[str, Any] = {
        "passage": case.passage,
        "extent": extent,
        "origin": case.origin,
        "score": case.score,
        "repeat": case.repeat_key,
        "carried": case.carried is not None,
        "change": case.change,
        "verdict": mark and ("accept" if mark.extent else "reject"),
        "own": view in case.decided,
        "quote": _as_confirmed(summaries[extent], mark),
    }
    if review.is_unsealed:
        result["disputed"] = case.is_disputed
        result["marks"] = [_mark_json(case.mark(reviewer), summaries) for reviewer in REVIEWERS]
        result["confirmed"] = bool(mark and mark.terms)
        result["unconfirmed"] = awaits_confirmation(mark, summaries)
    return result


def awaits_confirmation(mark: Mark | None, summaries: Mapping[Extent, Summary]) -> bool:
    return bool(mark and mark.extent and not mark.terms and needs_confirming(summaries[mark.extent]))


def _mark_json(mark: Mark | None, summaries: Mapping[Extent, Summary]) -> dict[str, Any] | None:
    return {"extent": mark.extent, "text": summaries[mark.extent]["text"]} if mark and mark.extent else None


def _as_confirmed(summary: Summary, mark: Mark | None) -> Summary:
    if mark is None or mark.terms is None:
        return summary
    terms = Terms(**mark.terms)
    scope = terms.as_scope()
    return summary | {
        "effect": terms.effect,
        "scope": {"kind": scope.kind, "funds": scope.funds, "label": str(scope)},
        "limits": limit_lines(mark.terms),
        "doubts": [],
    }
