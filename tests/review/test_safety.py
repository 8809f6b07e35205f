import re
from datetime import timedelta

import pytest
import sqlalchemy as sa

from regsift.errors import UsageError
from regsift.review import signin
from regsift.review.store.schema import links, login_attempts, now, sessions, users
from regsift.review.web import guard
from regsift.review.web.app import PRIVATE_ROUTERS
from regsift.review.web.routes import entrance
from regsift.review.web.site import Site, site_for
from tests.support.review import PASSWORD, answer, on_both_databases


def private_routes(holding=""):
    for router in PRIVATE_ROUTERS:
        for route in router.routes:
            if holding in route.path:
                yield (
                    next(iter(route.methods)),
                    re.sub(r"\{\w+\}", "1", route.path.replace("{ending}", "xlsx")),
                )


def ask(person, method, path):
    """A request whose every field is well formed, so that only a permission can refuse it."""
    if method == "GET":
        return person.client.get(path, params={"start": 0, "end": 5, "query": "fund"}, headers=person.headers)
    if not path.startswith("/api/"):
        return person.send(
            path, {"file": ("a.csv", b"a"), "files": ("a.txt", b"a")}, reason="none", note="none"
        )
    terms = {"effect": "limits", "scope": "all"}
    return person.call(
        path, revision=1, passages=[[0, 5]], passage=[0, 5], extent=[0, 5], verdict="accept", terms=terms
    )


def test_only_the_entrance_is_open(office):
    assert {route.path for route in entrance.router.routes} == {
        "/health",
        "/static/{name}",
        "/login",
        "/link/{token}",
    }
    stranger = office.stranger()
    stranger.get("/login")
    statuses = {route: ask(stranger, *route).status_code for route in private_routes()}
    assert ("GET", "/api/reviews/1/pages/1/image") in statuses and set(statuses.values()) == {401}
    assert stranger.get("/reviews/1").headers["location"] == "/login?next=/reviews/1"


def test_someone_outside_the_team_reaches_nothing_of_a_review(office):
    statuses = {route: ask(office.dan, *route).status_code for route in private_routes("{review_id}")}
    assert len(statuses) > 15 and set(statuses.values()) == {404}
    assert (
        office.dan.get("/audit", review=1).status_code
        == office.dan.get("/audit.csv", review=1).status_code
        == 404
    )
    assert "prospectus-en" not in office.dan.get("/").text
    assert office.ben.get("/api/reviews/1/pages/1/image").content.startswith(b"\x89PNG")


def test_an_auditor_changes_nothing_and_an_analyst_manages_nobody(office):
    own_or_harmless = ("/logout", "/account", "/api/reviews/1/terms/preview")
    changes = [
        (method, path)
        for method, path in private_routes()
        if method == "POST" and path not in own_or_harmless
    ]
    assert {ask(office.eve, *route).status_code for route in changes} == {403}
    assert {
        ask(office.ann, *route).status_code
        for route in [*private_routes("/people"), *private_routes("/audit")]
    } == {403}


def test_a_change_needs_the_token_of_ones_own_session(office):
    for _, path in [route for route in private_routes() if route[0] == "POST"] + [("POST", "/login")]:
        for headers in [{}, office.ben.headers, office.admin.headers | {"Sec-Fetch-Site": "same-site"}]:
            assert office.admin.client.post(path, headers=headers).status_code == 403, path
    token = re.search(r'name="csrf" value="(\w+)"', office.admin.get("/").text)[1]
    assert office.admin.client.post("/logout", data={"csrf": token}).status_code == 303


@pytest.mark.parametrize(
    ("host", "known"),
    [
        ("localhost:8000", True),
        ("[::1]:8000", True),
        ("Review.Example.com", True),
        ("review.example.com.example.net", False),
        ("127.0.0.1.example.net:8000", False),
        ("example.net:1@localhost", False),
        ("", False),
    ],
)
def test_the_host_header_must_be_one_of_ours(host, known):
    assert Site("https://review.example.com").answers_to(host) == known


@pytest.mark.parametrize(
    ("host", "url"),
    [
        ("0.0.0.0", None),
        ("0.0.0.0", "http://review.example.com"),
        ("127.0.0.1", "https://example.com/review"),
        ("::1", "example.com"),
    ],
)
def test_a_set_up_that_would_expose_passwords_or_break_links_is_refused(host, url):
    with pytest.raises(UsageError):
        site_for(host, 8000, url)


def test_every_response_has_the_strict_policy(office):
    refused = office.ann.client.get("/", headers={"Host": "example.net"})
    assert refused.status_code == 400
    for response in [refused, *map(office.ann.get, ["/", "/nowhere", "/static/app.css", "/api/reviews/2"])]:
        policy = response.headers["content-security-policy"]
        assert (
            "default-src 'none'" in policy and "frame-ancestors 'none'" in policy and "unsafe" not in policy
        )
        assert (response.headers["x-content-type-options"], response.headers["cache-control"]) == (
            "nosniff",
            "no-store",
        )


def test_an_uploaded_page_is_never_served_as_one(office):
    for method, path in private_routes("{review_id}"):
        if method == "GET":
            response = ask(office.ann, method, path.replace("reviews/1", "reviews/2"))
            if "html" in response.headers["content-type"]:
                assert "alert(" not in response.text


def test_an_uploads_name_is_only_a_label(office, folder):
    review = office.ann.upload('../..\\<b>=x".txt', b"\x00\x01" * 50)
    assert "&lt;b&gt;=x" in office.ann.get(f"/reviews/{review}").text
    assert all(path.name.startswith("regsift.sqlite3") for path in folder.parent.rglob("*") if path.is_file())


def test_a_request_past_the_size_limit_is_refused_declared_or_not(office, monkeypatch):
    monkeypatch.setattr(guard, "MAX_UPLOAD_BYTES", 2_000_000)
    response = office.ann.send("/documents", {"files": ("big.pdf", bytes(2_100_000))})
    assert (response.status_code, response.json()["error"]) == (413, "One upload may hold at most 2 MB.")
    stream = iter([b" " * 600_000] * 2)
    assert (
        office.ann.client.post(
            "/api/reviews/1/decisions", content=stream, headers=office.ann.headers
        ).status_code
        == 413
    )


@on_both_databases
def test_a_link_works_once_and_no_secret_is_stored(office):
    link = answer(office.admin.send("/people", username=" Fay ", name="Fay", role="analyst"))["link"]
    fay = office.stranger()
    fay.get(link)
    assert "at least 12" in fay.send(link, password="short").json()["error"]
    before = fay.headers
    response = fay.use_link(link)
    assert "HttpOnly" in response.headers["set-cookie"] and fay.headers != before
    assert fay.get("/").status_code == 200 and office.stranger().get(link).status_code == 404
    with office.database.reading() as connection:
        stored = str([connection.execute(table.select()).all() for table in (users, sessions, links)])
    assert "$argon2id$" in stored
    assert PASSWORD not in stored and next(iter(fay.client.cookies.jar)).value not in stored


def test_a_link_expires(office):
    link = answer(office.admin.send(f"/people/{office.ann.id}/link"))["link"]
    with office.database.writing() as connection:
        connection.execute(links.update().values(expires_at=now()))
    assert office.stranger().get(link).status_code == 404


@on_both_databases
def test_guesses_are_limited_for_a_while(office):
    guesser = office.stranger()
    statuses = [guesser.sign_in("ann", f"guess {number}").status_code for number in range(6)]
    assert statuses == [400] * 5 + [429]
    assert guesser.sign_in("ANN").status_code == 429
    assert office.stranger().sign_in("ben").status_code == 200
    with office.database.writing() as connection:
        connection.execute(login_attempts.update().values(at=now() - timedelta(minutes=16)))
    assert guesser.sign_in("ann").status_code == 200


def test_guesses_at_many_names_are_limited_too(office, monkeypatch):
    monkeypatch.setattr(signin, "GUESSES_FROM_AN_ADDRESS", 2)
    assert [office.stranger().sign_in(name, "guess").status_code for name in "xyz"] == [400, 400, 429]


@pytest.mark.parametrize(
    ("column", "age"), [("seen_at", signin.IDLE_LIFE), ("started_at", signin.SESSION_LIFE)]
)
def test_a_session_expires(office, column, age):
    with office.database.writing() as connection:
        connection.execute(sa.update(sessions).values({column: now() - age}))
    assert office.ann.get("/api/reviews/1").status_code == 401


def test_deactivating_or_a_new_password_ends_sessions(office):
    elsewhere = office.stranger()
    answer(elsewhere.sign_in("ann"))
    assert office.ann.send("/account", old="wrong", password=PASSWORD + "!").status_code == 400
    answer(office.ann.send("/account", old=PASSWORD, password=PASSWORD + "!"))
    answer(office.admin.send(f"/people/{office.ben.id}", role="analyst"))
    assert [person.get("/api/progress").status_code for person in (office.ann, elsewhere, office.ben)] == [
        200,
        401,
        401,
    ]
    assert office.stranger().sign_in("ben").status_code == 400


@pytest.mark.parametrize(
    ("wanted", "given"), [("/reviews/1", "/reviews/1"), ("//example.net", "/"), ("https://example.net", "/")]
)
def test_signing_in_leads_only_to_our_own_pages(office, wanted, given):
    person = office.stranger()
    person.get("/login")
    assert answer(person.send("/login", username="ann", password=PASSWORD, next=wanted)) == {
        "location": given
    }
