"""What routes depend on: the service, who is signed in, proof against forgery, and submitted forms."""

import secrets
from collections.abc import AsyncIterator
from dataclasses import dataclass
from typing import Annotated

from fastapi import Depends, Path, Request
from starlette.concurrency import run_in_threadpool
from starlette.datastructures import FormData, UploadFile

from regsift.review.accounts import digest
from regsift.review.errors import ForbiddenError, InvalidError, SignInError
from regsift.review.people import User
from regsift.review.reviews import SEAT_TITLES
from regsift.review.service import Service
from regsift.review.signin import look_up_session, session_user
from regsift.review.team import Team
from regsift.review.uploads import Upload, named_upload
from regsift.review.web.site import Site

LARGEST_NUMBER = 2**31 - 1

Id = Annotated[int, Path(ge=1, le=LARGEST_NUMBER)]


def service_of(request: Request) -> Service:
    service: Service = request.app.state.service
    return service


def site_of(request: Request) -> Site:
    site: Site = request.app.state.site
    return site


def cookie_token(request: Request) -> str:
    """The session's token. Before sign-in it is a random value that the server does not keep."""
    return request.cookies.get(site_of(request).cookie, "")


def csrf_token(cookie: str) -> str:
    return digest(f"csrf {cookie}")


def address_of(request: Request) -> str:
    return request.client.host if request.client else ""


async def unforged(request: Request) -> None:
    """A change needs the token that only this site's pages hold, and must not come from another site."""
    if request.method in ("GET", "HEAD"):
        return
    given: object = request.headers.get("x-csrf-token") or (await _form_data(request)).get("csrf")
    cookie = cookie_token(request)
    right = cookie and secrets.compare_digest(digest(str(given)), digest(csrf_token(cookie)))
    if not right or request.headers.get("sec-fetch-site", "same-origin") not in ("same-origin", "none"):
        raise ForbiddenError("This page is out of date, or belongs to another site. Load it again.")


async def signed_in(request: Request) -> User:
    if not cookie_token(request):
        raise SignInError("Sign in first.")
    database, token = service_of(request).database, cookie_token(request)
    # SQLite's readers never wait, and this look-up costs less than handing it to a thread.
    user, needs_thread = look_up_session(database, token) if database.is_sqlite else (None, True)
    if user is None or needs_thread:
        user = await run_in_threadpool(session_user, database, token)
    request.state.user = user
    return user


Me = Annotated[User, Depends(signed_in)]


@dataclass(frozen=True, slots=True)
class Fields:
    """A submitted form."""

    data: FormData

    def text(self, name: str) -> str:
        value = self.data.get(name)
        return value if isinstance(value, str) else ""

    def uploads(self, name: str) -> list[Upload]:
        files = [item for item in self.data.getlist(name) if isinstance(item, UploadFile) and item.filename]
        return [named_upload(item.filename or "", item.file.read()) for item in files]

    def upload(self, name: str) -> Upload | None:
        return next(iter(self.uploads(name)), None)

    def team(self) -> Team:
        """The seats that the form names."""
        chosen = {seat: self.text(seat) for seat in SEAT_TITLES if seat in self.data}
        if not all(value == "" or (value.isdecimal() and len(value) < 10) for value in chosen.values()):
            raise InvalidError("Choose the team from the lists.")
        return {seat: int(value) if value else None for seat, value in chosen.items()}


async def _form_data(request: Request) -> FormData:
    return await request.form(max_files=100, max_fields=50)


async def _fields(request: Request) -> AsyncIterator[Fields]:
    # Routes do not declare FastAPI's own Form and File, which it would read before anyone is checked.
    data = await _form_data(request)
    try:
        yield Fields(data)
    finally:
        await data.close()


Form = Annotated[Fields, Depends(_fields)]
