"""What every request passes first: the check of its Host, the limit on its size, and the safety headers."""

from starlette.datastructures import Headers, MutableHeaders
from starlette.exceptions import HTTPException
from starlette.responses import PlainTextResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from regsift.files import MEGABYTE
from regsift.review.uploads import MAX_UPLOAD_BYTES
from regsift.review.web.site import Site

_HEADERS = {
    "Content-Security-Policy": (
        "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; "
        "frame-src 'self'; form-action 'self'; base-uri 'none'; frame-ancestors 'none'"
    ),
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "same-origin",
    "Cross-Origin-Opener-Policy": "same-origin",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Cache-Control": "no-store",
}
# The routes that take files, by the end of their path. They read the body only for someone who is signed in.
_UPLOADS = ("/documents", "/versions", "/checks")


class Guard:
    def __init__(self, app: ASGIApp, site: Site) -> None:
        self._app, self._site = app, site
        self._headers = _HEADERS | (
            {"Strict-Transport-Security": "max-age=31536000"} if site.is_secure else {}
        )

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            return await self._app(scope, receive, send)

        async def send_guarded(message: Message) -> None:
            if message["type"] == "http.response.start":
                headers = MutableHeaders(scope=message)
                for name, value in self._headers.items():
                    headers.setdefault(name, value)
            await send(message)

        headers = Headers(scope=scope)
        if not self._site.answers_to(headers.get("host", "")):
            refusal = PlainTextResponse("This server does not answer to that name. Start it with --url.", 400)
            return await refusal(scope, receive, send_guarded)
        return await self._app(scope, _limited(scope, headers, receive), send_guarded)


def _limited(scope: Scope, headers: Headers, receive: Receive) -> Receive:
    """A body is refused by its declared length, or else as soon as it grows past the limit."""
    is_upload = scope["path"].endswith(_UPLOADS) and not scope["path"].startswith("/link/")
    megabytes = MAX_UPLOAD_BYTES // MEGABYTE if is_upload else 1
    # The form's other fields come on top of the files.
    most = megabytes * MEGABYTE + 50_000
    declared, received = int(headers.get("content-length", 0)), 0

    def check(size: int) -> None:
        if size > most:
            raise HTTPException(
                413, f"One {'upload' if is_upload else 'request'} may hold at most {megabytes} MB."
            )

    async def receive_limited() -> Message:
        nonlocal received
        check(declared)
        message = await receive()
        received += len(message.get("body", b""))
        check(received)
        return message

    return receive_limited
