"""Requests to EDGAR, within its rules: a declared contact, a slow pace, and a long pause when refused."""

import json
import os
import re
import time
import unicodedata
from collections.abc import Callable, Iterator
from typing import Any, Self, TypeVar

import httpx

from regsift import __version__
from regsift.errors import RegsiftError, UsageError
from regsift.files import MAX_FILE_BYTES, MEGABYTE

Result = TypeVar("Result")

REQUESTS_A_SECOND = 5
# A block lasts about ten minutes, and any traffic meanwhile extends it.
PAUSE_SECONDS = 600.0
_LONGEST_PAUSE_SECONDS = 3600
_RETRY_SECONDS = (1.0, 4.0)
_TIMEOUT_SECONDS = 30
_MAX_JSON_BYTES = 100 * MEGABYTE
_REFUSALS = (httpx.codes.FORBIDDEN, httpx.codes.TOO_MANY_REQUESTS)
_CONTACT = re.compile(r"(?=.{5,200}$)(?=.*[\w.+-]@[\w-]+\.\w)[ -~]+")


class EdgarError(RegsiftError):
    """EDGAR did not give what was asked for."""


class NotFoundError(EdgarError):
    """EDGAR has nothing at an address."""


class UnavailableError(EdgarError):
    """EDGAR refuses even after a pause, or cannot be reached."""


class Edgar:
    """A connection that makes one request at a time, so that a pause holds back all of them.

    `contact` and `base_url` default to REGSIFT_CONTACT and REGSIFT_EDGAR_URL. `base_url` is a mirror that
    stands in for both of the SEC's hosts.
    """

    def __init__(
        self,
        contact: str | None = None,
        *,
        base_url: str | None = None,
        pause: float = PAUSE_SECONDS,
        notify: Callable[[str], None] = lambda message: None,
    ) -> None:
        agent = f"{_checked_contact(contact or os.environ.get('REGSIFT_CONTACT', ''))} regsift/{__version__}"
        mirror = _checked_url(base_url or os.environ.get("REGSIFT_EDGAR_URL", ""))
        self.files_url = mirror or "https://www.sec.gov"
        self.data_url = mirror or "https://data.sec.gov"
        self._http = httpx.Client(headers={"User-Agent": agent}, timeout=_TIMEOUT_SECONDS)
        self._pause, self._notify = pause, notify
        self._not_before = 0.0

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: object) -> None:
        self._http.close()

    def get_json(self, url: str) -> Any:
        body = self.get(url, b"".join, limit=_MAX_JSON_BYTES)
        try:
            return json.loads(body)
        except (ValueError, RecursionError) as error:
            raise EdgarError(f"{url} gave a page that is not JSON. Try again later.") from error

    def get(
        self, url: str, consume: Callable[[Iterator[bytes]], Result], limit: int = MAX_FILE_BYTES
    ) -> Result:
        """Hands a reply's body to `consume`, afresh on each try."""
        retries, paused = iter(_RETRY_SECONDS), False
        while True:
            try:
                return self._try(url, consume, limit)
            except httpx.HTTPStatusError as error:
                status = error.response.status_code
                problem = f"EDGAR answered {status} for {url}"
                if status in _REFUSALS:
                    self._pause_after(error.response, problem, again=paused)
                    paused = True
                    continue
                if status == httpx.codes.NOT_FOUND:
                    raise NotFoundError(f"{problem}: it has no such file.") from error
                if not error.response.is_server_error:
                    raise EdgarError(f"{problem}. Check the address.") from error
            except httpx.RequestError as error:
                problem = f"{url} could not be read ({str(error) or type(error).__name__})"
            if (seconds := next(retries, None)) is None:
                raise UnavailableError(f"{problem}. Check the connection, and run the command again.")
            self._hold_back(seconds)

    def _try(self, url: str, consume: Callable[[Iterator[bytes]], Result], limit: int) -> Result:
        time.sleep(max(0.0, self._not_before - time.monotonic()))
        try:
            with self._http.stream("GET", url) as response:
                # Counted from the reply, so that a slow connection cannot bunch requests at the server.
                self._hold_back(1 / REQUESTS_A_SECOND)
                return consume(_limited(response.raise_for_status(), limit))
        except httpx.InvalidURL as error:
            raise UsageError(f"{url} is not a valid address. Check --base-url.") from error

    def _hold_back(self, seconds: float) -> None:
        self._not_before = max(self._not_before, time.monotonic() + seconds)

    def _pause_after(self, refusal: httpx.Response, problem: str, *, again: bool) -> None:
        if again:
            raise UnavailableError(
                f"{problem}, and again after a pause. Check that the contact gives your organisation and a "
                "real address, and that no other program of yours is using EDGAR. Try again in ten minutes."
            )
        asked = re.fullmatch("[0-9]{1,9}", refusal.headers.get("Retry-After", ""))
        seconds = max(self._pause, min(int(asked[0]) if asked else 0, _LONGEST_PAUSE_SECONDS))
        self._notify(f"{problem}. Pausing for {seconds:g} seconds, as its rules ask. Ctrl-C loses nothing.")
        self._hold_back(seconds)


def _limited(response: httpx.Response, limit: int) -> Iterator[bytes]:
    size = 0
    for chunk in response.iter_bytes():
        size += len(chunk)
        if size > limit:
            raise EdgarError(
                f"{response.url} is larger than {limit // MEGABYTE} MB, the most that regsift reads."
            )
        yield chunk


def _checked_contact(contact: str) -> str:
    # A header carries ASCII only.
    plain = unicodedata.normalize("NFKD", " ".join(contact.split())).encode("ascii", "ignore").decode()
    if not _CONTACT.fullmatch(plain):
        raise UsageError(
            "EDGAR asks who is calling. Give your organisation and email address, as in "
            '--contact "Example Bank compliance@example.com", or set REGSIFT_CONTACT.'
        )
    return plain


def _checked_url(url: str) -> str:
    if url and not re.fullmatch(r"https?://[^\s/?#]+(?:/[^\s?#]*)?", url):
        raise UsageError(f"{url} is not an address for EDGAR. Give one that starts with https:// or http://.")
    return url.rstrip("/")
