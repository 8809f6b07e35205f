"""Twenty reviewers decide at once on loopback. Nothing may be lost, and a decision must stay cheap.

    python benchmarks/review.py [--database URL] [--seconds N] [PROSPECTUS]

The peer is an empty request, which each reviewer makes between decisions and so under the same load.
Afterwards the server is killed and started again, and every acknowledged decision must be there.
"""

import argparse
import asyncio
import csv
import io
import json
import random
import re
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import httpx

REVIEWERS = 20
TARGET = 10
# The mean pause before each request, in seconds: ten decisions a second each, and no pause at all.
PACES = {"held key": 0.05, "flat out": 0.0}
PASSWORD = "a benchmark's password"
EXAMPLE = Path(__file__).parent.parent / "examples" / "prospectus-en.pdf"


@dataclass
class Reviewer:
    client: httpx.Client
    review: int = 0
    revision: int = 0
    passages: list[tuple[int, int]] = field(default_factory=list)
    acknowledged: dict[tuple[int, int], str] = field(default_factory=dict)
    decisions: int = 0

    def visit(self, path: str) -> None:
        token = re.search(r'name="csrf-token" content="(\w+)"', self.client.get(path).text)
        assert token
        self.client.headers.update({"X-CSRF-Token": token[1], "Accept": "application/json"})

    def send(self, path: str, files: Any = None, **fields: object) -> Any:
        return self.client.post(path, data=fields, files=files).raise_for_status().json()

    def state(self) -> Any:
        return self.client.get(f"/api/reviews/{self.review}").raise_for_status().json()


@contextmanager
def serving(options: list[str], port: int = 0) -> Iterator[tuple[httpx.URL, Any]]:
    command = [sys.executable, "-m", "regsift", "serve", "--port", str(port), *options]
    with subprocess.Popen(command, stdout=subprocess.PIPE, encoding="utf-8") as process:
        try:
            url = process.stdout and re.search(r"http://\S+(?=,)", process.stdout.readline())
            assert url, "the server did not start"
            yield httpx.URL(url[0]), process.stdout
        finally:
            process.kill()


def joined(url: httpx.URL, link: str, **fields: str) -> Reviewer:
    person = Reviewer(httpx.Client(base_url=url, timeout=120, trust_env=False))
    person.visit(link)
    person.send(link, password=PASSWORD, **fields)
    person.visit("/")
    return person


def set_up(url: httpx.URL, link: str, prospectus: Path) -> list[Reviewer]:
    """Ten reviews, with two reviewers on each. The administrator is user 1."""
    admin, reviewers = joined(url, link, username="admin", name="Admin"), []
    for number in range(REVIEWERS):
        reviewers.append(joined(url, admin.send("/people", username=f"r{number}", name=f"R{number}")["link"]))
        reviewers[-1].review = number // 2 + 1
    for first in range(2, REVIEWERS + 2, 2):
        admin.send(
            "/documents", {"files": (prospectus.name, prospectus.read_bytes())}, first=first, second=first + 1
        )
    while admin.client.get("/api/progress").json():
        time.sleep(0.5)
    for reviewer in reviewers:
        state = reviewer.state()
        reviewer.revision, reviewer.passages = (
            state["revision"],
            [tuple(c["passage"]) for c in state["cases"]],
        )
    return reviewers


async def work(reviewer: Reviewer, pause: float, seconds: float, times: dict[str, list[float]]) -> None:
    """Speaks HTTP by hand, because a full client costs more than what it measures."""
    url, chance = reviewer.client.base_url, random.Random(reviewer.client.headers["X-CSRF-Token"])
    reader, writer = await asyncio.open_connection(url.host, url.port)
    cookie = "; ".join(f"{name}={value}" for name, value in reviewer.client.cookies.items())
    headers = f"Host: {url.netloc.decode()}\r\nCookie: {cookie}\r\nContent-Type: application/json\r\n"
    headers += f"X-CSRF-Token: {reviewer.client.headers['X-CSRF-Token']}\r\n"

    async def timed(kind: str, line: str, body: str = "") -> bytes:
        await asyncio.sleep(chance.uniform(0, 2 * pause))
        start = time.perf_counter()
        writer.write(f"{line} HTTP/1.1\r\n{headers}Content-Length: {len(body)}\r\n\r\n{body}".encode())
        head = await reader.readuntil(b"\r\n\r\n")
        length = re.search(rb"content-length: (\d+)", head)
        answer = await reader.readexactly(int(length[1]) if length else 0)
        times[kind].append(time.perf_counter() - start)
        assert head.startswith(b"HTTP/1.1 2"), answer
        return answer

    end = time.perf_counter() + seconds
    while time.perf_counter() < end:
        passage, verdict = chance.choice(reviewer.passages), chance.choice(["accept", "reject"])
        body = json.dumps({"revision": reviewer.revision, "passages": [passage], "verdict": verdict})
        answer = await timed("decision", f"POST /api/reviews/{reviewer.review}/decisions", body)
        reviewer.revision, reviewer.acknowledged[passage] = json.loads(answer)["revision"], verdict
        reviewer.decisions += 1
        await timed("empty", "GET /health")
    writer.close()


async def measure(reviewers: list[Reviewer], name: str, seconds: float) -> float:
    times: dict[str, list[float]] = {"decision": [], "empty": []}
    await asyncio.gather(*(work(reviewer, PACES[name], seconds, times) for reviewer in reviewers))
    decision, empty = (1000 * statistics.quantiles(times[kind], n=20)[-1] for kind in times)
    print(
        f"{name}: {len(times['decision']) / seconds:.0f} decisions a second; "
        f"95th percentile {decision:.1f} ms, "
        f"empty request {empty:.1f} ms: {decision / empty:.1f} times (target: under {TARGET})"
    )
    return decision / empty


def lost_by(reviewer: Reviewer) -> int:
    """Decisions that are missing from the review or from its audit trail."""
    saved = {tuple(case["passage"]): case["verdict"] for case in reviewer.state()["cases"]}
    trail = reviewer.client.get("/audit.csv", params={"review": reviewer.review}).text
    recorded = sum(
        event["Action"] in ("accepted", "rejected") for event in csv.DictReader(io.StringIO(trail))
    )
    return len(reviewer.acknowledged.items() - saved.items()) + abs(reviewer.decisions - recorded)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("prospectus", nargs="?", type=Path, default=EXAMPLE)
    parser.add_argument("--database", help="the URL of an empty PostgreSQL database")
    parser.add_argument("--seconds", type=float, default=10)
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        options = ["--data", folder, *(["--database", arguments.database] if arguments.database else [])]
        with serving(options) as (url, output):
            output.readline()
            reviewers = set_up(url, output.readline().strip(), arguments.prospectus)
            ratios = [asyncio.run(measure(reviewers, name, arguments.seconds)) for name in PACES]
        with serving(options, url.port or 0):
            lost = sum(map(lost_by, reviewers))
    print(f"lost after a kill: {lost} of {sum(r.decisions for r in reviewers):,} decisions (target: 0)")
    return int(lost > 0 or max(ratios) >= TARGET)


if __name__ == "__main__":
    sys.exit(main())
