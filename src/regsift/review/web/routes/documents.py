"""The list of documents, and each review's own page."""

from typing import Any

from fastapi import APIRouter, Request, Response

from regsift.review import team, uploads
from regsift.review.checks import checks_of
from regsift.review.errors import NotFoundError
from regsift.review.exports import EXPORTS
from regsift.review.figures import approved_figures
from regsift.review.people import all_users
from regsift.review.reviews import current_versions, load_profile, open_review, versions_of, visible_reviews
from regsift.review.web.context import Form, Id, Me, service_of
from regsift.review.web.responses import exported, go, page
from regsift.review.workspace import change_counts

router = APIRouter()


@router.get("/")
def documents(request: Request, me: Me, everything: bool = False) -> Response:
    with service_of(request).database.reading() as connection:
        visible, people = visible_reviews(connection, me), all_users(connection)
    current = current_versions(visible)
    shown = sorted(visible if everything else current, key=lambda review: not review.is_turn_of(me))
    return page(
        request,
        "documents.html",
        reviews=shown,
        current=current,
        more=len(visible) - len(shown),
        people=people,
    )


@router.post("/documents")
def upload(request: Request, me: Me, form: Form) -> Response:
    service = service_of(request)
    made = uploads.upload_documents(
        service.database, me, form.uploads("files"), form.text("title"), form.team()
    )
    service.intake.read(*made)
    return go(request, f"/reviews/{made[0]}" if len(made) == 1 else "/")


@router.get("/api/progress")
def progress(request: Request, me: Me) -> dict[int, dict[str, Any]]:
    service, readings = service_of(request), {}
    with service.database.reading() as connection:
        for review in visible_reviews(connection, me):
            if review.stage == "reading":
                share = service.intake.progress.get(review.id)
                label = "Waiting to be read" if share is None else f"Reading: {share:.0%}"
                readings[review.id] = {"share": share or 0, "label": label}
    return readings


@router.get("/reviews/{review_id}")
def overview(request: Request, me: Me, review_id: Id) -> Response:
    with service_of(request).database.reading() as connection:
        review = open_review(connection, me, review_id)
        return page(
            request,
            "review.html",
            review=review,
            profile=load_profile(connection, review) if review.is_read else None,
            versions=versions_of(review, visible_reviews(connection, me)),
            has_successor=uploads.successor_id(connection, review) is not None,
            changes=change_counts(connection, review) if review.previous_id and review.is_read else None,
            figures=approved_figures(connection).get(review.id),
            checks=checks_of(connection, review),
            people=all_users(connection),
        )


@router.post("/reviews/{review_id}/team")
def assign(request: Request, me: Me, review_id: Id, form: Form) -> Response:
    team.assign(service_of(request).database, me, review_id, form.team())
    return go(request, f"/reviews/{review_id}")


@router.post("/reviews/{review_id}/reopening")
def reopen(request: Request, me: Me, review_id: Id) -> Response:
    team.reopen(service_of(request).database, me, review_id)
    return go(request, f"/reviews/{review_id}")


@router.post("/reviews/{review_id}/withdrawal")
def withdraw(request: Request, me: Me, review_id: Id, form: Form) -> Response:
    team.withdraw(service_of(request).database, me, review_id, form.text("reason"))
    return go(request, "/")


@router.post("/reviews/{review_id}/reading")
def read_again(request: Request, me: Me, review_id: Id) -> Response:
    service = service_of(request)
    uploads.read_again(service.database, me, review_id)
    service.intake.read(review_id)
    return go(request, f"/reviews/{review_id}")


@router.post("/reviews/{review_id}/versions")
def new_version(request: Request, me: Me, review_id: Id, form: Form) -> Response:
    service = service_of(request)
    made = uploads.new_version(
        service.database,
        me,
        review_id,
        form.upload("file"),
        form.text("title"),
        form.text("note"),
        form.team(),
    )
    service.intake.read(made)
    return go(request, f"/reviews/{made}")


@router.get("/reviews/{review_id}/export.{ending}")
def export(request: Request, me: Me, review_id: Id, ending: str) -> Response:
    service = service_of(request)
    with service.database.reading() as connection:
        review = open_review(connection, me, review_id)
        if ending not in EXPORTS:
            raise NotFoundError("There is no such export.")
        content = EXPORTS[ending](connection, service, review)
    name = f"{review.title} v{review.version}{'' if review.approved_at else ' draft'}.{ending}"
    return exported(request, content, name, review)
