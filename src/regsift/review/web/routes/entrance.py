"""All that is open without signing in."""

import re
from pathlib import Path

from fastapi import APIRouter, Request, Response

from regsift.output.html import TEMPLATES
from regsift.review import accounts, signin
from regsift.review.errors import NotFoundError
from regsift.review.people import User
from regsift.review.web.context import Form, address_of, service_of
from regsift.review.web.responses import go, page, set_cookie

router = APIRouter()

_KINDS = {".css": "text/css", ".js": "text/javascript", ".svg": "image/svg+xml"}
_STATIC = {
    path.name: path for path in [TEMPLATES / "base.css", *(Path(__file__).parents[1] / "static").iterdir()]
}
_OWN_PATH = re.compile(r"(?:/[a-z0-9.]{1,40}){1,6}")


@router.get("/health")
async def health() -> Response:
    return Response(status_code=204)


@router.get("/static/{name}")
def static(name: str) -> Response:
    if name not in _STATIC:
        raise NotFoundError("There is no such file.")
    return Response(_STATIC[name].read_bytes(), media_type=_KINDS[_STATIC[name].suffix])


@router.get("/login")
def login_page(request: Request, next: str = "/") -> Response:
    with service_of(request).database.reading() as connection:
        return page(request, "login.html", next=next, is_new=not accounts.has_users(connection))


@router.post("/login")
def login(request: Request, form: Form) -> Response:
    database = service_of(request).database
    user = signin.authenticate(database, form.text("username"), form.text("password"), address_of(request))
    return enter(request, user, form.text("next") if _OWN_PATH.fullmatch(form.text("next")) else "/")


@router.get("/link/{token}")
def link_page(request: Request, token: str) -> Response:
    with service_of(request).database.reading() as connection:
        holder = accounts.link_holder(connection, token)
    return page(request, "link.html", holder=holder, shortest=accounts.SHORTEST_PASSWORD)


@router.post("/link/{token}")
def use_link(request: Request, token: str, form: Form) -> Response:
    entered = form.text("password"), form.text("username"), form.text("name")
    return enter(request, accounts.use_link(service_of(request).database, token, *entered), "/")


def enter(request: Request, user: User, location: str) -> Response:
    token = signin.start_session(service_of(request).database, user, address_of(request))
    return set_cookie(request, go(request, location), token)
