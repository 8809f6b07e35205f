"""Running the application."""

import os
import socket
import ssl
from pathlib import Path

import uvicorn

from regsift.errors import UsageError
from regsift.review.service import Service
from regsift.review.web.app import create_app
from regsift.review.web.site import Site


def listening_socket(host: str, port: int) -> socket.socket:
    try:
        listener = socket.create_server(
            (host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET
        )
    except OSError as error:
        cause = os.strerror(error.errno) if error.errno and error.errno > 0 else error.strerror
        raise UsageError(
            f"It is not possible to listen on {host}, port {port} ({cause}). Choose another."
        ) from error
    # Connections inherit this. Without it, each small answer waits 40 ms for an acknowledgement.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


def make_server(service: Service, site: Site, certificate: Path | None, key: Path | None) -> uvicorn.Server:
    config = uvicorn.Config(
        create_app(service, site),
        # An access log would hold one-time links.
        access_log=False,
        log_level="warning",
        server_header=False,
        # Unlike the faster parser, this one limits the size of headers.
        http="h11",
        ws="none",
        # Only behind a proxy is X-Forwarded-For anything but a way round the limit on guesses.
        proxy_headers=site.is_secure and certificate is None,
        timeout_graceful_shutdown=5,
        ssl_certfile=certificate,
        ssl_keyfile=key,
    )
    try:
        config.load()
    except (ssl.SSLError, OSError) as error:
        raise UsageError(
            f"{certificate}: the certificate or its key cannot be used ({error}). Give PEM files."
        ) from error
    return uvicorn.Server(config)
