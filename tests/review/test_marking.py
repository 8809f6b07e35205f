from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

import pytest
import sqlalchemy as sa

from regsift.review import approval, audit, deciding
from regsift.review.people import find_user
from regsift.review.store.schema import now
from tests.support.review import answer, on_both_databases

EMERGING = "up to 20% of its net assets in emerging markets"
REPEATED = "up to 15% of its net assets in convertible bonds"
MISSED = "annual report is sent"


def verdicts(tab, words):
    return [case["verdict"] for case in tab.cases(words)]


@on_both_databases
def test_a_decision_is_saved_changed_and_taken_back(office):
    tab = office.ann.tab(office.pdf)
    case = tab.case(EMERGING)
    assert (case["verdict"], case["quote"]["page"]) == (None, 4)
    for verdict, expected in [("accept", "accept"), ("reject", "reject"), ("undo", None)]:
        assert [changed["verdict"] for changed in answer(tab.decide(case, verdict))["cases"]] == [expected]
        assert verdicts(tab, EMERGING) == [expected]


@on_both_databases
def test_a_stale_tab_gets_a_conflict_and_overwrites_nothing(office):
    fresh, stale = office.ann.tab(office.pdf), office.ann.tab(office.pdf)
    case = fresh.case(EMERGING)
    answer(fresh.decide(case, "accept"))
    fresh.accept_the_rest()
    assert stale.decide(case, "reject").status_code == 409
    assert stale.post("extents", extent=stale.sentence("annual report")).status_code == 409
    assert stale.post("submission").status_code == 409
    assert verdicts(fresh, EMERGING) == ["accept"]


@on_both_databases
def test_of_tabs_that_save_at_once_just_one_succeeds(office):
    tabs = [office.ann.tab(office.pdf) for _ in range(6)]
    case = tabs[0].case(EMERGING)
    with ThreadPoolExecutor(6) as threads:
        statuses = threads.map(lambda tab: tab.decide(case, "accept").status_code, tabs)
    assert sorted(statuses) == [200, 409, 409, 409, 409, 409]


def test_a_repeated_sentence_is_decided_once_unless_it_was_decided_apart(office):
    tab = office.ann.tab(office.html)
    first, second = tab.cases(REPEATED)
    answer(tab.decide(first, "accept", repeats=True))
    assert verdicts(tab, REPEATED) == ["accept", "accept"]
    answer(tab.decide(second, "reject"))
    answer(tab.decide(first, "undo", repeats=True))
    assert verdicts(tab, REPEATED) == [None, "reject"]


@on_both_databases
def test_a_missed_rule_is_added_wherever_it_stands_and_can_be_taken_back(office):
    tab = office.ann.tab(office.html)
    added = answer(tab.post("extents", extent=tab.sentence(MISSED), repeats=True))["cases"]
    assert [(case["origin"], case["verdict"]) for case in added] == [("added", "accept")] * 2
    answer(tab.decide(added[0], "undo", repeats=True))
    assert tab.cases(MISSED) == []


def test_another_extent_is_read_anew_in_each_repeat(office):
    tab = office.ann.tab(office.html)
    case = tab.cases(REPEATED)[0]
    start, end = case["passage"]
    answer(
        tab.post(
            "extents",
            passage=case["passage"],
            extent=[start, end - len(" in convertible bonds.")],
            repeats=True,
        )
    )
    quotes = [case["quote"] for case in tab.cases("up to 15%")]
    assert [quote["text"] for quote in quotes] == ["The Fund may invest up to 15% of its net assets"] * 2
    assert "convertible" in case["quote"]["limits"][0] and "convertible" not in str(quotes)


@pytest.mark.parametrize("extent", [[5, 5], [9, 3], [0, 10**6], [-1, 4], [0, 10**30]])
def test_an_extent_outside_the_text_is_refused(office, extent):
    assert office.ann.tab(office.html).post("extents", extent=extent).status_code == 400


def test_a_reviewer_submits_only_with_everything_decided_and_then_changes_nothing(office):
    tab = office.ann.tab(office.pdf)
    assert "Decide on every proposal" in tab.post("submission").json()["error"]
    tab.submit()
    assert office.ann.tab(office.pdf).decide(tab.case(EMERGING), "reject").status_code == 409
    answer(office.ann.send(f"/reviews/{office.pdf}/reopening"))
    answer(office.ann.tab(office.pdf).decide(tab.case(EMERGING), "reject"))
    office.submitted(office.pdf)
    assert office.ann.send(f"/reviews/{office.pdf}/reopening").status_code == 409


@on_both_databases
def test_nobody_sees_a_reviewers_decisions_before_both_have_submitted(office):
    review = office.html

    def seen_by(person):
        draft = person.get(f"/reviews/{review}/export.toml").text
        trail = person.get("/audit.csv", review=review).text + person.get("/audit", review=review).text
        return person.tab(review).cases(), draft, "rejected" in trail or "added a rule" in trail

    others = [office.ben, office.cleo, office.admin]
    before = [seen_by(person) for person in others]
    ann = office.ann.tab(review)
    answer(ann.decide(ann.cases(REPEATED)[0], "reject"))
    (added,) = answer(ann.post("extents", extent=ann.sentence(MISSED)))["cases"]
    ann.submit()
    assert [seen_by(person) for person in others] == before
    assert "rejected" not in office.admin.get("/audit.csv").text
    assert office.ben.tab(review).decide(added, "accept").status_code == 404
    assert (
        office.ben.get(
            f"/api/reviews/{review}/terms", start=added["passage"][0], end=added["passage"][1]
        ).status_code
        == 404
    )
    assert seen_by(office.ann)[2] and seen_by(office.eve)[2]

    office.ben.tab(review).submit()
    cases, _, in_trail = seen_by(office.ben)
    assert sum(case["disputed"] for case in cases) == 2 and in_trail


def test_the_keyboard_moves_a_selection_by_words_and_sentences(office):
    extent = office.ann.tab(office.html).sentence("registered form")
    steps = [
        ("end_back", "Shares are issued in registered"),
        ("start_on", "are issued in registered"),
        ("start_back", "Shares are issued in registered"),
        ("previous", "The annual report is sent to shareholders in April."),
        ("end_on", "The annual report is sent to shareholders in April. Shares"),
        (
            "longer",
            "The annual report is sent to shareholders in April. Shares are issued in registered form.",
        ),
        ("shorter", "The annual report is sent to shareholders in April."),
        ("next", "Shares are issued in registered form."),
    ]
    for step, text in steps:
        moved = answer(
            office.ann.get(f"/api/reviews/{office.html}/selection", start=extent[0], end=extent[1], step=step)
        )
        assert moved["text"] == text
        extent = moved["extent"]


def test_words_carry_their_offsets_in_code_points(office):
    blocks = answer(office.ann.get(f"/api/reviews/{office.html}/pages/1"))["blocks"]
    case = office.ann.tab(office.html).cases(REPEATED)[0]
    start, end = case["passage"]
    words = [word for block in blocks for word in block["words"]]
    assert "😀" in [text for _, _, text in words]
    assert " ".join(text for first, _, text in words if start <= first < end) == case["quote"]["text"]


@on_both_databases
def test_a_decision_under_way_is_refused_if_the_review_is_withdrawn_meanwhile(office, monkeypatch):
    tab, save_marks = office.ben.tab(office.pdf), deciding.save_marks

    def withdrawing(*arguments):
        answer(office.ann.send(f"/reviews/{office.pdf}/withdrawal", reason="The wrong file"))
        return save_marks(*arguments)

    monkeypatch.setattr(deciding, "save_marks", withdrawing)
    assert tab.decide(tab.case(EMERGING), "accept").status_code == 409
    assert verdicts(tab, EMERGING) == [None]


@on_both_databases
def test_an_approval_under_way_is_refused_if_the_approver_decides_meanwhile(office, monkeypatch):
    tab, book_toml = office.submitted(office.html), approval.book_toml
    for case in tab.cases():
        if case["unconfirmed"]:
            answer(tab.confirm(case))

    def deciding_otherwise(book):
        answer(office.cleo.tab(office.html).decide(tab.cases(REPEATED)[0], "reject"))
        return book_toml(book)

    monkeypatch.setattr(approval, "book_toml", deciding_otherwise)
    assert tab.post("approval").status_code == 409
    assert tab.state()["stage"] == "settling"


@on_both_databases
def test_a_decision_is_recorded_in_full_and_a_refused_one_not_at_all(office, monkeypatch):
    tab, began = office.ann.tab(office.html), now()
    seat = deciding.acting_seat
    cases = tab.cases(REPEATED)
    answer(tab.decide(cases[0], "reject", repeats=True))
    # A tab that passes the first check, and is overtaken before it writes.
    monkeypatch.setattr(deciding, "acting_seat", lambda *given: replace(seat(*given), revision=0))
    assert [tab.decide(cases[0], verdict).status_code for verdict in ("accept", "undo")] == [409, 409]
    assert verdicts(tab, REPEATED) == ["reject", "reject"]
    with office.database.reading() as connection:
        trail = audit.events(connection, find_user(connection, office.eve.id), None)
    events = [event for event in reversed(trail) if event.sealed]
    assert [(event.before, event.after) for event in events] == [
        (
            {"passage": case["passage"], "verdict": "undecided"},
            {"passage": case["passage"], "verdict": "not a rule"},
        )
        for case in cases
    ]
    for event in events:
        assert (event.actor, event.action, event.review_id) == ("ann", "rejected", office.html)
        assert began <= event.at <= now() and event.sha256 and event.model


@on_both_databases
def test_a_decision_takes_few_statements(office, database_url):
    tab, statements = office.ann.tab(office.pdf), []
    case = tab.case(EMERGING)
    sa.event.listen(office.database.engine, "before_cursor_execute", lambda *call: statements.append(call[2]))
    answer(tab.decide(case, "accept"))
    assert len(statements) == (4 if database_url else 8)
