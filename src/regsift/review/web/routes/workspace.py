"""The workspace's page, and the JSON interface that its script uses."""

from typing import Annotated, Any

import anyio
from fastapi import APIRouter, Depends, Query, Request, Response
from fastapi.responses import JSONResponse
from pydantic import BaseModel, Field
from starlette.concurrency import run_in_threadpool

from regsift.review import approval, deciding, pages, selection, team, workspace
from regsift.review.cases import Extent
from regsift.review.errors import NotFoundError
from regsift.review.library import Volume
from regsift.review.people import User
from regsift.review.quotes import extent_of
from regsift.review.reviews import Profile, Review, load_profile, open_review
from regsift.review.terms import Terms, check_terms
from regsift.review.web.context import LARGEST_NUMBER, Id, Me, service_of
from regsift.review.web.responses import page

router = APIRouter()
_API = "/api/reviews/{review_id}"

Offset = Annotated[int, Field(ge=0, le=LARGEST_NUMBER)]
Pair = tuple[Offset, Offset]


class Seen(BaseModel):
    """Every change names the revision on which it builds."""

    revision: int
    repeats: bool = False

    def turn(self, user: User, review_id: int) -> deciding.Turn:
        return deciding.Turn(user, review_id, self.revision, self.repeats)


class Decision(Seen):
    passages: Annotated[list[Pair], Field(min_length=1, max_length=500)]
    verdict: deciding.Verdict


class NewExtent(Seen):
    extent: Pair
    passage: Pair | None = None


class Preview(BaseModel):
    passage: Pair
    terms: Terms


class Confirmation(Seen, Preview):
    pass


def _opened(request: Request, me: Me, review_id: Id) -> tuple[Review, Profile]:
    with service_of(request).database.reading() as connection:
        review = open_review(connection, me, review_id)
        return review, load_profile(connection, review)


Opened = Annotated[tuple[Review, Profile], Depends(_opened)]


def _volume(request: Request, opened: Opened) -> Volume:
    return service_of(request).library.volume(opened[0].document_id)


Stored = Annotated[Volume, Depends(_volume)]


@router.post(_API + "/decisions")
def decide(request: Request, me: Me, review_id: Id, body: Decision) -> Response:
    service, turn = service_of(request), body.turn(me, review_id)
    targets = [Extent(*passage) for passage in body.passages]
    return JSONResponse(deciding.decide(service.database, service.library, turn, targets, body.verdict))


@router.post(_API + "/extents")
def mark_extent(request: Request, me: Me, review_id: Id, body: NewExtent) -> Response:
    service, passage = service_of(request), body.passage and Extent(*body.passage)
    turn = body.turn(me, review_id)
    return JSONResponse(
        deciding.mark_extent(service.database, service.library, turn, Extent(*body.extent), passage)
    )


@router.post(_API + "/terms")
def confirm(request: Request, me: Me, review_id: Id, body: Confirmation) -> Response:
    service, turn = service_of(request), body.turn(me, review_id)
    return JSONResponse(
        deciding.confirm(service.database, service.library, turn, Extent(*body.passage), body.terms)
    )


@router.post(_API + "/submission")
def submit(request: Request, me: Me, review_id: Id, body: Seen) -> Response:
    team.submit(service_of(request).database, me, review_id, body.revision)
    return JSONResponse({})


@router.post(_API + "/approval")
def approve(request: Request, me: Me, review_id: Id, body: Seen) -> Response:
    service = service_of(request)
    approval.approve(service.database, service.library, me, review_id, body.revision)
    return JSONResponse({})


@router.get("/reviews/{review_id}/workspace")
def workspace_page(request: Request, opened: Opened) -> Response:
    return page(request, "workspace.html", review=opened[0], profile=opened[1])


@router.get(_API)
def contents(request: Request, me: Me, review_id: Id) -> Response:
    service = service_of(request)
    with service.database.reading() as connection:
        review = open_review(connection, me, review_id)
        return JSONResponse(workspace.workspace_json(connection, service.library, review, me))


@router.get(_API + "/pages/{number}")
def words(request: Request, opened: Opened, number: Id) -> Response:
    service, (review, profile) = service_of(request), opened
    if not profile.page_sizes:
        return JSONResponse(
            {"blocks": pages.sheet_json(service.library.volume(review.document_id).document, number)}
        )
    with service.database.reading() as connection:
        return JSONResponse({"words": pages.stored_words(connection, review.document_id, number)})


@router.get(_API + "/pages/{number}/image")
async def picture(
    request: Request, opened: Opened, number: Id, width: Annotated[int, Query(ge=100, le=3000)] = 1200
) -> Response:
    review, profile = opened
    if number > len(profile.page_sizes):
        raise NotFoundError("There is no such page.")
    # Pictures wait here and not in threads, of which decisions would then find none free.
    turns: anyio.Semaphore = request.app.state.drawing
    async with turns:
        if await request.is_disconnected():
            return Response(status_code=204)
        scale = width / profile.page_sizes[number - 1][0]
        content = await run_in_threadpool(service_of(request).picture, review.sha256, number, scale)
    return Response(content, media_type="image/png")


@router.get(_API + "/selection")
def select(volume: Stored, start: Offset, end: Offset, step: selection.Step = "stay") -> dict[str, Any]:
    span = selection.stepped(volume.document, Extent(start, end), step)
    return {"extent": extent_of(span), "text": span.text, "page": span.page}


@router.get(_API + "/search")
def search(volume: Stored, query: Annotated[str, Query(max_length=300)], fund: str = "") -> Response:
    return JSONResponse({"sentences": workspace.found_sentences(volume, query, fund)})


@router.get(_API + "/terms")
def terms_form(request: Request, opened: Opened, volume: Stored, start: Offset, end: Offset) -> Response:
    with service_of(request).database.reading() as connection:
        rule, terms = workspace.settled_rule(connection, volume, opened[0], Extent(start, end))
    return JSONResponse(workspace.form_json(rule, terms, volume, opened[1]))


@router.post(_API + "/terms/preview")
def preview(request: Request, opened: Opened, volume: Stored, body: Preview) -> Response:
    with service_of(request).database.reading() as connection:
        rule, _ = workspace.settled_rule(connection, volume, opened[0], Extent(*body.passage))
    check_terms(body.terms, rule, opened[1].funds)
    return JSONResponse(workspace.preview_json(rule, body.terms, volume, opened[1]))
