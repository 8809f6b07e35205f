"""The application: its routes, and how a refusal reaches the user."""

import logging
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from urllib.parse import quote

import anyio
import sqlalchemy as sa
from fastapi import Depends, FastAPI, Request
from fastapi.exceptions import RequestValidationError
from fastapi.responses import JSONResponse, RedirectResponse, Response
from starlette.exceptions import HTTPException

from regsift.errors import RegsiftError
from regsift.review.errors import (
    ConflictError,
    ForbiddenError,
    NotFoundError,
    SignInError,
    TooManyAttemptsError,
    UnsavedError,
)
from regsift.review.service import PAGE_DRAWERS, Service
from regsift.review.web.context import signed_in, unforged
from regsift.review.web.guard import Guard
from regsift.review.web.responses import page, wants_json
from regsift.review.web.routes import checks, documents, entrance, oversight, people, workspace
from regsift.review.web.site import Site

PRIVATE_ROUTERS = workspace.router, documents.router, checks.router, oversight.router, people.router

_STATUSES: dict[type, int] = {
    SignInError: 401,
    ForbiddenError: 403,
    NotFoundError: 404,
    ConflictError: 409,
    TooManyAttemptsError: 429,
    UnsavedError: 503,
}
_log = logging.getLogger(__name__)


def create_app(service: Service, site: Site) -> FastAPI:
    @asynccontextmanager
    async def running(app: FastAPI) -> AsyncIterator[None]:
        app.state.drawing = anyio.Semaphore(PAGE_DRAWERS)
        service.intake.resume()
        yield
        service.close()

    app = FastAPI(openapi_url=None, lifespan=running, redirect_slashes=False)
    app.state.service, app.state.site = service, site
    # Only the entrance is open. A route anywhere else is behind sign-in without having to ask for it.
    app.include_router(entrance.router, dependencies=[Depends(unforged)])
    for router in PRIVATE_ROUTERS:
        app.include_router(router, dependencies=[Depends(signed_in), Depends(unforged)])
    for kind in (RegsiftError, HTTPException, RequestValidationError, sa.exc.OperationalError):
        app.add_exception_handler(kind, _refusal)
    app.add_middleware(Guard, site=site)
    return app


async def _refusal(request: Request, error: Exception) -> Response:
    status, message = _explained(error)
    if wants_json(request):
        return JSONResponse({"error": message}, status)
    if isinstance(error, SignInError) and request.method == "GET":
        return RedirectResponse(f"/login?next={quote(request.url.path)}", 303)
    return page(request, "message.html", status, heading="That did not work", message=message)


def _explained(error: Exception) -> tuple[int, str]:
    if isinstance(error, HTTPException):
        return error.status_code, "There is no such page." if error.status_code == 404 else error.detail
    if isinstance(error, RequestValidationError):
        fault = error.errors()[0]
        own_words = fault["type"] == "value_error"
        return 400, str(fault["ctx"]["error"]) if own_words else f"{fault['loc'][-1]}: {fault['msg']}."
    if isinstance(error, sa.exc.OperationalError):
        _log.error("The database failed: %s", error.orig)
        return 503, "The database does not answer, or its disk is full. Try again, and check what was saved."
    return _STATUSES.get(type(error), 400), str(error)
