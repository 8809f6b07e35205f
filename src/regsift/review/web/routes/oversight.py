"""The audit trail, and the figures on the model and the reviewers."""

from typing import Annotated

from fastapi import APIRouter, Query, Request, Response

from regsift.output.sheets import csv_bytes
from regsift.review import audit
from regsift.review.exports import training_labels
from regsift.review.figures import Figures, approved_figures
from regsift.review.reviews import open_review, visible_reviews
from regsift.review.terms import limit_lines
from regsift.review.web.context import LARGEST_NUMBER, Me, service_of
from regsift.review.web.responses import exported, page

router = APIRouter()

_EVENTS_ON_A_PAGE = 100

Number = Annotated[int | None, Query(ge=1, le=LARGEST_NUMBER)]


@router.get("/audit")
def trail(
    request: Request, me: Me, review: Number = None, before: Number = None, brief: bool = False
) -> Response:
    with service_of(request).database.reading() as connection:
        opened = open_review(connection, me, review) if review else None
        events = audit.events(connection, me, opened, before=before, limit=_EVENTS_ON_A_PAGE + 1, brief=brief)
        reviews = {other.id: other for other in visible_reviews(connection, me)}
    older = len(events) > _EVENTS_ON_A_PAGE
    return page(
        request,
        "audit.html",
        review=opened,
        events=events[:_EVENTS_ON_A_PAGE],
        older=older,
        brief=brief,
        reviews=reviews,
        limits_of=limit_lines,
    )


@router.get("/audit.csv")
def trail_export(request: Request, me: Me, review: Number = None) -> Response:
    with service_of(request).database.reading() as connection:
        opened = open_review(connection, me, review) if review else None
        content = csv_bytes(audit.events_sheet(audit.events(connection, me, opened)))
    name = f"{opened.title} v{opened.version} audit trail.csv" if opened else "audit trail.csv"
    return exported(request, content, name, opened)


@router.get("/quality")
def quality(request: Request, me: Me) -> Response:
    with service_of(request).database.reading() as connection:
        figures = approved_figures(connection)
        rows = [
            (review, figures[review.id]) for review in visible_reviews(connection, me) if review.id in figures
        ]
    return page(request, "quality.html", rows=rows, total=sum(figures.values(), Figures()))


@router.get("/labels.jsonl")
def labels(request: Request, me: Me) -> Response:
    service = service_of(request)
    with service.database.reading() as connection:
        # Oldest first, so that each file keeps its latest approved decisions.
        latest = {r.sha256: r for r in reversed(visible_reviews(connection, me)) if r.stage == "approved"}
        content = training_labels(connection, service, latest.values())
    return exported(request, content, "labels.jsonl", None)
