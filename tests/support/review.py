"""People who work in the review application over HTTP, and a real server for them."""

import re
import subprocess
import sys
from contextlib import contextmanager

import httpx
import pytest

from regsift.review.web.context import csrf_token
from tests.support.waiting import wait_until

PASSWORD = "a long enough password"

on_both_databases = pytest.mark.parametrize("database_url", ["sqlite", "postgresql"], indirect=True)


class Person:
    """One browser. `client` is an httpx client, or Starlette's stand-in for one."""

    def __init__(self, client, user_id=None):
        self.client, self.id = client, user_id

    @property
    def headers(self):
        cookie = next(iter(self.client.cookies.jar), None)
        return {"X-CSRF-Token": csrf_token(cookie.value if cookie else ""), "Accept": "application/json"}

    def get(self, path, **query):
        return self.client.get(path, params=query or None)

    def send(self, path, files=None, **fields):
        """Submits a form."""
        return self.client.post(path, data=fields, files=files, headers=self.headers)

    def call(self, path, **body):
        return self.client.post(path, json=body, headers=self.headers)

    def sign_in(self, username, password=PASSWORD):
        self.get("/login")
        return self.send("/login", username=username, password=password)

    def use_link(self, link, **fields):
        self.get(link)
        return self.send(link, password=PASSWORD, **fields)

    def start(self, path, files, **fields):
        """Starts a review, and gives its number once the file has been read."""
        review = int(answer(self.send(path, files, **fields))["location"].rpartition("/")[2])
        wait_until(lambda: str(review) not in self.get("/api/progress").json())
        return review

    def upload(self, name, content, **team):
        return self.start("/documents", {"files": (name, content)}, **team)

    def tab(self, review):
        return Tab(self, review)


def answer(response):
    assert response.status_code == 200, response.text
    return response.json()


class Tab:
    """An open workspace, with the revision that it has seen."""

    def __init__(self, person, review):
        self.person, self.url = person, f"/api/reviews/{review}"
        self.revision = self.state()["revision"]

    def state(self):
        return answer(self.person.get(self.url))

    def cases(self, words=""):
        return [case for case in self.state()["cases"] if words in case["quote"]["text"]]

    def case(self, words):
        (found,) = self.cases(words)
        return found

    def sentence(self, words):
        return answer(self.person.get(f"{self.url}/search", query=words))["sentences"][0]["extent"]

    def post(self, path, **body):
        response = self.person.call(f"{self.url}/{path}", revision=self.revision, **body)
        self.revision = response.json().get("revision", self.revision)
        return response

    def decide(self, case, verdict, **options):
        return self.post("decisions", passages=[case["passage"]], verdict=verdict, **options)

    def terms(self, case):
        start, end = case["passage"]
        return answer(self.person.get(f"{self.url}/terms", start=start, end=end))["terms"]

    def confirm(self, case, terms=None, **options):
        return self.post("terms", passage=case["passage"], terms=terms or self.terms(case), **options)

    def accept_the_rest(self):
        if undecided := [case["passage"] for case in self.cases() if case["verdict"] is None]:
            answer(self.post("decisions", passages=undecided, verdict="accept"))

    def submit(self):
        self.accept_the_rest()
        answer(self.post("submission"))

    def approve(self):
        self.accept_the_rest()
        for case in self.cases():
            if case["unconfirmed"]:
                answer(self.confirm(case))
        answer(self.post("approval"))


class Server:
    def __init__(self, process):
        self.process = process
        self.url = re.search(r"http://\S+(?=,)", process.stdout.readline())[0]

    def first_link(self):
        self.process.stdout.readline()
        return self.process.stdout.readline().strip()

    def person(self):
        return Person(httpx.Client(base_url=self.url, timeout=60, trust_env=False))


@contextmanager
def serving(folder, *options):
    """`regsift serve` on a free port of the loopback address."""
    command = [sys.executable, "-m", "regsift", "serve", "--port", "0", "--data", folder, *options]
    with subprocess.Popen(command, stdout=subprocess.PIPE, encoding="utf-8") as process:
        try:
            yield Server(process)
        finally:
            process.kill()
