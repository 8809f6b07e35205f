"""Pages, redirections and downloads."""

import mimetypes
import re
from pathlib import Path
from urllib.parse import quote

from fastapi import Request
from fastapi.responses import HTMLResponse, JSONResponse, RedirectResponse, Response

from regsift.files import MEGABYTE
from regsift.output.html import template_environment
from regsift.review import audit
from regsift.review.reviews import SEAT_TITLES, Review
from regsift.review.signin import new_token
from regsift.review.uploads import MAX_UPLOAD_BYTES
from regsift.review.web.context import cookie_token, csrf_token, service_of, site_of

_templates = template_environment(Path(__file__).parent / "templates")
_templates.globals.update(SEAT_TITLES=SEAT_TITLES, upload_megabytes=MAX_UPLOAD_BYTES // MEGABYTE)
_templates.filters["percent"] = lambda share: "–" if share is None else f"{share:.1%}"


def page(request: Request, template: str, status: int = 200, **context: object) -> Response:
    cookie = cookie_token(request) or new_token()
    shared = {
        "me": getattr(request.state, "user", None),
        "csrf": csrf_token(cookie),
        "path": request.url.path,
    }
    response = HTMLResponse(_templates.get_template(template).render(shared | context), status)
    # A link from another site arrives without the cookie, and an error page must not then replace it.
    if not cookie_token(request) and status == 200:
        set_cookie(request, response, cookie)
    return response


def set_cookie(request: Request, response: Response, token: str) -> Response:
    site = site_of(request)
    response.set_cookie(site.cookie, token, httponly=True, samesite="lax", secure=site.is_secure)
    return response


def wants_json(request: Request) -> bool:
    return request.url.path.startswith("/api/") or request.headers.get("accept") == "application/json"


def go(request: Request, location: str) -> Response:
    """The answer to a form. The pages' script sends forms itself, so that a refusal keeps what was typed."""
    return JSONResponse({"location": location}) if wants_json(request) else RedirectResponse(location, 303)


def exported(request: Request, content: bytes, name: str, review: Review | None) -> Response:
    """A download. This is the only way to give one, so that each is in the audit trail."""
    with service_of(request).database.writing() as connection:
        audit.record(connection, request.state.user, "exported", name, review=review)
    name = re.sub(r"[^\w.() -]", "_", name)
    kind = mimetypes.guess_type(name)[0] or "application/octet-stream"
    plain = name.encode("ascii", "replace").decode().replace("?", "_")
    disposition = f"attachment; filename=\"{plain}\"; filename*=UTF-8''{quote(name)}"
    return Response(content, media_type=kind, headers={"Content-Disposition": disposition})
