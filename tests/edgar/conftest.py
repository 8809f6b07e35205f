"""A mock of EDGAR on the loopback interface. Every test here is pointed at it, and never at the SEC."""

import json
import threading
import time
from dataclasses import dataclass, field
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest

from regsift.edgar import client


@dataclass
class Reply:
    body: bytes
    status: int = 200
    headers: dict = field(default_factory=dict)


@dataclass
class Request:
    path: str
    agent: str
    at: float


class MockEdgar(ThreadingHTTPServer):
    def __init__(self):
        super().__init__(("127.0.0.1", 0), Handler)
        self.replies, self.requests = {}, []

    def serve(self, path, *replies):
        """Each reply is bytes, JSON or (status, bytes[, headers]). They come in turn, and the last stays."""
        self.replies[path] = [
            Reply(reply[1], reply[0], *reply[2:])
            if isinstance(reply, tuple)
            else Reply(reply if isinstance(reply, bytes) else json.dumps(reply).encode())
            for reply in replies
        ]

    def serve_filing(self, cik, accession, *replies):
        self.serve(f"/Archives/edgar/data/{cik}/{accession.replace('-', '')}/{accession}.txt", *replies)

    def asked_for(self, part):
        return [request for request in self.requests if part in request.path]


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        self.server.requests.append(Request(self.path, self.headers["User-Agent"], time.monotonic()))
        replies = self.server.replies.get(self.path, [Reply(b"<Error/>", 404)])
        reply = replies.pop(0) if len(replies) > 1 else replies[0]
        self.send_response(reply.status)
        for name, value in ({"Content-Length": len(reply.body)} | reply.headers).items():
            self.send_header(name, str(value))
        self.end_headers()
        self.wfile.write(reply.body)

    def log_message(self, *arguments):
        pass


@pytest.fixture(autouse=True)
def edgar(monkeypatch, tmp_path):
    with MockEdgar() as server:
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        monkeypatch.setenv("REGSIFT_EDGAR_URL", f"http://127.0.0.1:{server.server_port}")
        monkeypatch.setenv("REGSIFT_CONTACT", "Example Bank compliance@example.com")
        monkeypatch.setenv("no_proxy", "127.0.0.1")
        monkeypatch.setattr(client, "_RETRY_SECONDS", (0.0, 0.0))
        monkeypatch.chdir(tmp_path)
        yield server
        server.shutdown()


@pytest.fixture
def unpaced(monkeypatch):
    monkeypatch.setattr(client, "REQUESTS_A_SECOND", 1000)
