"""The address at which users reach the server."""

import ipaddress
from dataclasses import dataclass
from urllib.parse import urlsplit

from regsift.errors import UsageError


@dataclass(frozen=True, slots=True)
class Site:
    # Scheme, host and port, as links should have them.
    url: str

    @property
    def is_secure(self) -> bool:
        return self.url.startswith("https:")

    @property
    def is_local(self) -> bool:
        return is_loopback(urlsplit(self.url).hostname or "")

    @property
    def cookie(self) -> str:
        """Browsers keep a "__Host-" cookie from other hosts. Without TLS, the port tells servers apart."""
        return "__Host-regsift" if self.is_secure else f"regsift-{urlsplit(self.url).port or 80}"

    def answers_to(self, host_header: str) -> bool:
        """Another name may be a stranger's, pointed at this address to get round the same-origin rule."""
        name = host_header.lower()
        head, colon, port = name.rpartition(":")
        name = (head if colon and port.isdigit() else name).removeprefix("[").removesuffix("]")
        return name == urlsplit(self.url).hostname or is_loopback(name)


def is_loopback(host: str) -> bool:
    try:
        return ipaddress.ip_address(host).is_loopback
    except ValueError:
        return host == "localhost"


def site_for(host: str, port: int, url: str | None) -> Site:
    """Refuses a set-up in which passwords would cross a network in the clear."""
    if url is None:
        if not is_loopback(host):
            raise UsageError(f"To listen on {host}, give the https address that users reach with --url.")
        return Site(f"http://{f'[{host}]' if ':' in host else host}:{port}")
    try:
        parts = urlsplit(url.lower())
        whole = (
            parts.hostname
            and parts.port != 0
            and not (parts.path.strip("/") or parts.query or parts.username)
        )
    except ValueError:
        whole = False
    if not whole or parts.scheme not in ("http", "https"):
        raise UsageError(f"--url is {url}. Give a scheme and a host only, as in https://review.example.com.")
    if parts.scheme == "http" and not is_loopback(parts.hostname or ""):
        raise UsageError("--url must start with https://, or passwords would cross the network unencrypted.")
    return Site(f"{parts.scheme}://{parts.netloc}")
