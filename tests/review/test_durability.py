import os
import signal
import sqlite3
import threading
import time
from contextlib import closing, suppress

import httpx
import pytest
from alembic.autogenerate import compare_metadata
from alembic.runtime.migration import MigrationContext

from regsift.document import read, read_bytes
from regsift.output.document.json import document_json
from regsift.review import intake
from regsift.review.store.database import DATABASE_FILE, open_database
from regsift.review.store.readings import reading_json, stored_rule
from regsift.review.store.schema import metadata
from regsift.review.store.snapshot import snapshot_bytes, snapshot_document
from regsift.rules.detection.units import units_of
from regsift.rules.find import find_rules
from tests.support.review import answer, on_both_databases, serving
from tests.support.waiting import wait_until

RULE = b"The Fund may not invest more than 10% of its net assets in the securities of any one issuer."


def signed_in(server, name):
    person = server.person()
    answer(person.sign_in(name))
    return person


@on_both_databases
def test_a_killed_server_loses_no_decision_and_reads_an_interrupted_upload_again(
    folder, database_url, examples
):
    options = ["--database", database_url] if database_url else []
    acknowledged = {}
    with serving(folder, *options) as server:
        tab = signed_in(server, "ann").tab(1)
        ben, cases = signed_in(server, "ben"), tab.cases()

        def decide_until_killed():
            with suppress(httpx.TransportError):
                for turn in range(10**6):
                    case, verdict = cases[turn % len(cases)], ["accept", "reject"][turn // len(cases) % 2]
                    # The one in flight at the kill may or may not have been saved.
                    acknowledged.pop(tuple(case["passage"]), None)
                    answer(tab.decide(case, verdict))
                    acknowledged[tuple(case["passage"])] = verdict

        (thread := threading.Thread(target=decide_until_killed)).start()
        wait_until(lambda: len(acknowledged) >= 20)
        answer(ben.send("/documents", {"files": ("fr.pdf", (examples / "prospectus-fr.pdf").read_bytes())}))
        assert "3" in ben.get("/api/progress").json()
        server.process.kill()
        thread.join()

    with serving(folder, *options) as server:
        saved = {tuple(case["passage"]): case["verdict"] for case in signed_in(server, "ann").tab(1).cases()}
        assert acknowledged.items() <= saved.items()
        ben = signed_in(server, "ben")
        wait_until(lambda: not ben.get("/api/progress").json())
        assert ben.tab(3).cases("actif net")


def misbehave(content, source, *arguments, progress):
    """Stands in for the reading, in the worker process."""
    if source == "hangs.txt":
        time.sleep(600)
    if source == "crashes.txt":
        os.kill(os.getpid(), signal.SIGTERM)
    return intake.prepare(content, source, *arguments, progress=progress)


def test_a_file_that_hangs_or_crashes_or_is_unreadable_fails_alone(office, monkeypatch):
    monkeypatch.setattr(intake, "prepare", misbehave)
    monkeypatch.setattr(misbehave, "__module__", "tests.review.test_durability")
    answer(office.ann.send("/documents", {"files": ("hangs.txt", RULE)}))
    crashed, cut = office.ann.upload("crashes.txt", RULE), office.ann.upload("cut.pdf", b"%PDF-1.7\n1 0 obj")
    assert "crashed" in office.ann.get(f"/reviews/{crashed}").text
    assert "cut off" in office.ann.get(f"/reviews/{cut}").text
    assert office.ann.tab(office.ann.upload("sound.txt", RULE)).cases("10%")
    assert list(office.ann.get("/api/progress").json()) == ["3"]
    monkeypatch.undo()
    assert office.ann.tab(office.ann.start(f"/reviews/{crashed}/reading", None)).cases("10%")


@on_both_databases
def test_a_backup_of_a_working_server_restores_everything_but_sessions(
    office, folder, database_url, tmp_path, cli
):
    review = office.approved(office.pdf)
    options = ["--database", database_url] if database_url else ["--data", folder]
    assert cli("backup", tmp_path / "copy", *options).status == 0
    assert "in use already" in cli("restore", tmp_path / "copy", *options).err
    assert "exists already" in cli("backup", tmp_path / "copy", *options).err
    assert cli("restore", tmp_path / "copy", "--data", tmp_path / "new").status == 0
    with serving(tmp_path / "new") as server:
        stale = server.person()
        stale.client.cookies.set(
            f"regsift-{server.url.rpartition(':')[2]}", next(iter(office.ann.client.cookies.jar)).value
        )
        assert stale.get("/api/progress").status_code == 401
        ann = signed_in(server, "ann")
        assert "approved" in (trail := ann.get("/audit.csv", review=review).text)
        assert trail == office.ann.get("/audit.csv", review=review).text
        for path in [
            f"/api/reviews/{review}",
            f"/api/reviews/{review}/pages/4",
            f"/reviews/{review}/export.toml",
        ]:
            assert ann.get(path).content == office.ann.get(path).content


@on_both_databases
def test_the_wrong_database_is_not_backed_up_as_an_empty_one(tmp_path, database_url, cli):
    options = ["--database", database_url] if database_url else ["--data", tmp_path / "data"]
    for _ in range(2):
        outcome = cli("backup", tmp_path / "copy", *options)
        assert outcome.status == 2 and "holds no reviews" in outcome.err
    assert list(tmp_path.iterdir()) == []


@pytest.mark.parametrize(
    "damage", [lambda data: b"", lambda data: b"not a database" * 99, lambda data: data[: len(data) // 2]]
)
def test_a_damaged_backup_is_refused(backup, tmp_path, cli, damage):
    (bad := tmp_path / "bad").write_bytes(damage(backup.read_bytes()))
    outcome = cli("restore", bad, "--data", tmp_path / "new")
    assert outcome.status == 2 and str(bad) in outcome.err
    assert cli("restore", backup, "--data", tmp_path / "new").status == 0


@on_both_databases
def test_the_migrations_make_the_tables_that_the_code_expects(tmp_path, database_url):
    with closing(open_database(tmp_path, database_url)) as database, database.reading() as connection:
        assert compare_metadata(MigrationContext.configure(connection), metadata) == []


def test_a_database_of_a_newer_release_is_refused(folder, cli):
    with closing(sqlite3.connect(folder / DATABASE_FILE)) as connection, connection:
        connection.execute("UPDATE alembic_version SET version_num = '9999'")
    outcome = cli("serve", "--port", "0", "--data", folder)
    assert outcome.status == 2 and "newer release" in outcome.err


def test_a_document_and_its_rules_come_back_as_they_were_stored(examples):
    document = read(examples / "prospectus-en.pdf")
    copy = snapshot_document(snapshot_bytes(document))
    assert document_json(copy) == document_json(document) and units_of(copy) == units_of(document)
    assert [s.cells and s.cells[0].text for s in copy.sentences] == [
        s.cells and s.cells[0].text for s in document.sentences
    ]
    for rule in find_rules(document).rules:
        assert stored_rule(reading_json(rule), document) == rule


def test_a_reading_in_the_first_stored_form_still_opens():
    document = read_bytes(RULE, "a.txt")
    limit = {
        "is": "Limit",
        "op": "max",
        "value": {"is": "fraction", "value": "100/3"},
        "unit": "percent",
        "dropped": 1,
    }
    limit["spans"] = {"is": "LimitSpans", "value": {"is": "span", "at": [34, 37]}}
    stored = {"is": "Rule", "span": {"is": "span", "at": [0, 92]}, "sentence": {"is": "sentence", "at": 0}}
    stored |= {
        "score": 1,
        "effect": "limits",
        "scope": {"is": "Scope", "kind": "funds", "funds": ["A"]},
        "limits": [limit],
    }
    rule = stored_rule(stored, document)
    assert (rule.text, rule.funds, rule.limits[0].spans.value.text) == (RULE.decode(), ("A",), "10%")
