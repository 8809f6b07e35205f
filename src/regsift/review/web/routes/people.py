"""One's own account, and the administrator's list of people."""

from typing import get_args

from fastapi import APIRouter, Request, Response
from fastapi.responses import JSONResponse

from regsift.review import accounts, signin
from regsift.review.errors import InvalidError
from regsift.review.people import Role, all_users, require_administrator
from regsift.review.web.context import Fields, Form, Id, Me, address_of, cookie_token, service_of, site_of
from regsift.review.web.responses import go, page, set_cookie, wants_json
from regsift.review.web.routes.entrance import enter

router = APIRouter()

_ROLES: tuple[Role, ...] = get_args(Role)


@router.post("/logout")
def logout(request: Request, me: Me) -> Response:
    signin.end_session(service_of(request).database, me, cookie_token(request))
    return set_cookie(request, go(request, "/login"), signin.new_token())


@router.get("/account")
def account(request: Request, changed: bool = False) -> Response:
    return page(request, "account.html", changed=changed, shortest=accounts.SHORTEST_PASSWORD)


@router.post("/account")
def change_password(request: Request, me: Me, form: Form) -> Response:
    database = service_of(request).database
    signin.change_password(database, me, form.text("old"), form.text("password"), address_of(request))
    return enter(request, me, "/account?changed=1")


@router.get("/people")
def people(request: Request, me: Me) -> Response:
    require_administrator(me)
    with service_of(request).database.reading() as connection:
        return page(request, "people.html", people=all_users(connection), roles=_ROLES)


@router.post("/people")
def invite(request: Request, me: Me, form: Form) -> Response:
    entered = form.text("username"), form.text("name"), _role(form)
    return _link(request, accounts.invite(service_of(request).database, me, *entered))


@router.post("/people/{user_id}")
def change_user(request: Request, me: Me, user_id: Id, form: Form) -> Response:
    accounts.change_user(service_of(request).database, me, user_id, _role(form), bool(form.text("active")))
    return go(request, "/people")


@router.post("/people/{user_id}/link")
def reset_link(request: Request, me: Me, user_id: Id) -> Response:
    return _link(request, accounts.reset_link(service_of(request).database, me, user_id))


def _role(form: Fields) -> Role:
    for role in _ROLES:
        if role == (form.text("role") or "analyst"):
            return role
    raise InvalidError(f"A role is one of {', '.join(_ROLES)}.")


def _link(request: Request, token: str) -> Response:
    link, hours = f"{site_of(request).url}/link/{token}", accounts.LINK_LIFE.total_seconds() / 3600
    message = (
        f"Send this link to its owner, who chooses a password there. It works once, within {hours:g} hours."
    )
    if site_of(request).is_local:
        message += " It opens on this machine only: for colleagues elsewhere, start the server with --url."
    if wants_json(request):
        return JSONResponse({"link": link, "message": message})
    return page(request, "message.html", heading="One-time link", message=f"{message} {link}")
