import csv
import hashlib
import io
import json
from fractions import Fraction

import openpyxl
import pypdf
import pytest
import sqlalchemy as sa
from PIL import Image

from regsift.compliance.books.reading import parse_book
from regsift.review.figures import Figures, approved_figures
from regsift.review.terms import LimitTerms
from regsift.training.labels import read_labels
from tests.support.pdf import Text, make_pdf
from tests.support.review import answer, on_both_databases

EMERGING = "up to 20% of its net assets in emerging markets"
CASH = "up to 10% of its net assets in cash"
REPEATED = "up to 15% of its net assets in convertible bonds"


def book_of(person, review):
    return parse_book(person.get(f"/reviews/{review}/export.toml").text, "book.toml")


def corrected(tab, case, **changes):
    terms = tab.terms(case)
    terms["limits"][0] |= changes
    return terms


@on_both_databases
def test_the_three_are_different_people_whatever_is_tried(office):
    def assign(**team):
        return office.ann.send(f"/reviews/{office.pdf}/team", **team)

    assert "three different people" in assign(settler=office.ann.id).json()["error"]
    assert "auditor" in assign(settler=office.eve.id).json()["error"]
    ben = office.ben.tab(office.pdf)
    answer(ben.decide(ben.case(EMERGING), "reject"))
    assert "another seat" in assign(second=office.dan.id, settler=office.ben.id).json()["error"]
    assert office.ben.send(f"/reviews/{office.pdf}/team", second="").status_code == 403
    assert office.cleo.tab(office.pdf).decide(ben.case(EMERGING), "accept").status_code == 409
    assert ben.post("approval").status_code == 403

    office.submitted(office.pdf)
    assert assign(first=office.dan.id).status_code == 409
    assert office.ann.tab(office.pdf).post("approval").status_code == 409
    assert office.admin.call(f"/api/reviews/{office.pdf}/approval", revision=0).status_code == 403


def test_whoever_takes_over_a_seat_starts_afresh(office):
    ben = office.ben.tab(office.pdf)
    answer(ben.decide(ben.case(EMERGING), "reject"))
    answer(office.ann.send(f"/reviews/{office.pdf}/team", second=office.dan.id))
    assert office.dan.tab(office.pdf).case(EMERGING)["verdict"] is None
    assert office.ben.get(f"/api/reviews/{office.pdf}").status_code == 404


@on_both_databases
def test_approval_needs_every_dispute_settled_and_every_limit_confirmed(office):
    ben = office.ben.tab(office.pdf)
    answer(ben.decide(ben.case(CASH), "reject"))
    cleo = office.submitted(office.pdf)
    (dispute,) = [case for case in cleo.cases() if case["disputed"]]
    assert dispute["verdict"] is None and [bool(mark) for mark in dispute["marks"]] == [True, False]
    assert "1 more disagreement" in cleo.post("approval").json()["error"]
    answer(cleo.decide(dispute, "reject"))
    assert "Confirm the limits" in cleo.post("approval").json()["error"]
    answer(
        cleo.confirm(
            cleo.case(EMERGING), corrected(cleo, cleo.case(EMERGING), value="33 1/3", inclusive=False)
        )
    )
    cleo.approve()

    book = book_of(office.dan, office.pdf)
    (rule,) = [rule for rule in book.rules if EMERGING in rule.quote]
    assert (rule.bound.value, rule.bound.inclusive) == (Fraction(100, 3), False)
    assert not [rule for rule in book.rules if CASH in rule.quote]
    assert (book.provenance["status"], book.provenance["approved_by"]) == ("approved", "Cleo (cleo)")


def test_confirmed_limits_go_to_the_repeats_and_are_lost_with_the_extent(office):
    cleo = office.submitted(office.html)
    case = cleo.cases(REPEATED)[0]
    answer(cleo.confirm(case, corrected(cleo, case, value="12,5"), repeats=True))
    assert ["12.5%" in case["quote"]["limits"][0] for case in cleo.cases(REPEATED)] == [True, True]
    answer(cleo.post("extents", passage=case["passage"], extent=[case["passage"][0] + 4, case["passage"][1]]))
    assert [case["unconfirmed"] for case in cleo.cases(REPEATED)] == [True, False]


def test_the_form_shows_how_a_limit_would_be_tested(office):
    cleo = office.submitted(office.pdf)
    case = cleo.case(EMERGING)

    def tested(subject):
        (test,) = answer(
            cleo.post("terms/preview", passage=case["passage"], terms=corrected(cleo, case, subject=subject))
        )["tests"]
        return test

    assert tested("equities") == {
        "text": "Tested as: At most 20% of net assets in equities",
        "testable": True,
    }
    assert not tested("whatever the manager fancies")["testable"]


@pytest.mark.parametrize(
    ("value", "cause"), [("ten", "not a number"), ("1,250", "two ways"), ("1/0", "not a number")]
)
def test_a_value_that_is_not_clear_is_refused(value, cause):
    with pytest.raises(ValueError, match=cause):
        LimitTerms(op="max", value=value, unit="percent")


@on_both_databases
def test_an_approved_book_is_frozen_and_an_amendment_needs_approval_again(office):
    first = office.approved(office.html)
    frozen = office.ann.get(f"/reviews/{first}/export.toml").text
    cleo = office.cleo.tab(first)
    assert cleo.decide(cleo.cases(REPEATED)[0], "reject").status_code == 409
    assert office.ann.send(f"/reviews/{first}/withdrawal", reason="no").status_code == 409
    with pytest.raises(sa.exc.DBAPIError, match="frozen"), office.database.writing() as connection:
        connection.exec_driver_sql("UPDATE reviews SET book = ''")

    assert "reason" in office.ann.send(f"/reviews/{first}/versions").json()["error"]
    second = office.ann.start(f"/reviews/{first}/versions", None, note="A typing error", **office.team)
    assert office.ann.send(f"/reviews/{first}/versions", note="Again").status_code == 409
    assert book_of(office.ann, second).provenance["status"] == "draft"
    assert all(case["verdict"] for case in office.ann.tab(second).cases())
    cleo = office.submitted(second)
    case = cleo.cases(REPEATED)[0]
    answer(cleo.confirm(case, corrected(cleo, case, value="5"), repeats=True))
    answer(cleo.post("approval"))
    book = book_of(office.ann, second)
    assert book.provenance["version"] == "2" and {
        r.bound.value for r in book.rules if REPEATED in r.quote
    } == {5}
    assert office.ann.get(f"/reviews/{first}/export.toml").text == frozen


@on_both_databases
def test_exports_and_the_check_follow_the_approved_decisions(office, examples, tmp_path, cli):
    review = office.pdf
    holdings = b"Name,Asset class,Weight (%)\nAlder plc,Equity,60\nBirch SA,Equity,40\n"

    def check():
        return office.ann.send(
            f"/reviews/{review}/checks", {"file": ("h.csv", holdings)}, fund="Quillmere Global Equity Fund"
        )

    assert check().status_code == 409
    for person in (office.ann, office.ben):
        tab = person.tab(review)
        answer(tab.decide(tab.case(CASH), "reject"))
        added = answer(tab.post("extents", extent=tab.sentence("annual report")))["cases"][0]["quote"]["text"]
    office.approved(review)
    rules = [case for case in office.ann.tab(review).cases() if case["verdict"] == "accept"]

    def exported(ending):
        (path := tmp_path / f"export.{ending}").write_bytes(
            office.dan.get(f"/reviews/{review}/export.{ending}").content
        )
        return path

    texts = [
        row[5]
        for row in openpyxl.load_workbook(exported("xlsx"))["Rules"].iter_rows(min_row=2, values_only=True)
    ]
    assert texts == [case["quote"]["text"] for case in rules] and added in texts
    notes = [
        a.get_object() for page in pypdf.PdfReader(exported("pdf")).pages for a in page.get("/Annots", [])
    ]
    assert len({note["/Contents"] for note in notes if note["/Subtype"] == "/Highlight"}) == len(rules)
    labels = {sentence.text: sentence.label for sentence in read_labels([exported("jsonl")])}
    assert labels[added] and not any(label for text, label in labels.items() if CASH in text)

    place = answer(check())["location"]
    (tmp_path / "h.csv").write_bytes(holdings)
    printed = cli(
        "check", exported("toml"), tmp_path / "h.csv", "--fund", "Quillmere Global Equity Fund", "--json"
    )
    stored = office.dan.get(f"{place}/export.json").json()
    assert stored["verdict"] == "breach" and stored["results"] == json.loads(printed.out)["results"]
    assert "Alder plc" in office.dan.get(f"{place}/report").text and "Breach" in office.dan.get(place).text
    bad = office.ann.send(
        f"/reviews/{review}/checks", {"file": ("h.csv", holdings), "reference": ("ref.csv", b"a,b\n1,2\n")}
    )
    assert bad.json()["error"].startswith("ref.csv: ")


def test_the_figures_count_the_models_faults_and_the_disputes(office):
    ann, ben = office.ann.tab(office.html), office.ben.tab(office.html)
    proposed = sum(case["origin"] == "proposed" for case in ann.cases())
    for tab in (ann, ben):
        answer(tab.decide(tab.case("25%"), "reject"))
    answer(ann.post("extents", extent=ann.sentence("registered form")))
    cleo = office.submitted(office.html)
    answer(cleo.confirm(cleo.cases(REPEATED)[0], corrected(cleo, cleo.cases(REPEATED)[0], per="issuer")))
    cleo.approve()
    with office.database.reading() as connection:
        figures = approved_figures(connection)[office.html]
    assert (figures.proposed, figures.kept, figures.missed, figures.disputes) == (
        proposed,
        proposed - 1,
        1,
        1,
    )
    assert figures.confirmed - figures.uncorrected == 1
    assert f"{figures.agreement:.1%}" in office.dan.get("/quality").text


def test_kappa():
    assert Figures(both_accepted=20, only_first=5, only_second=10, both_rejected=15).kappa == pytest.approx(
        0.4
    )
    assert Figures(both_accepted=9).kappa is None


@on_both_databases
def test_the_audit_trail_tells_who_did_what_and_cannot_be_changed(office, examples):
    tab = office.ann.tab(office.pdf)
    answer(tab.decide(tab.case(CASH), "accept"))
    answer(tab.decide(tab.case(CASH), "reject"))
    text = office.eve.get("/audit.csv", review=office.pdf).content.decode("utf-8-sig")
    *_, event = csv.DictReader(io.StringIO(text))
    assert (event["Who"], event["Action"]) == ("ann", "rejected") and CASH in event["Subject"]
    assert [json.loads(event[side])["verdict"] for side in ("Before", "After")] == ["rule", "not a rule"]
    assert (
        event["Document SHA-256"] == hashlib.sha256((examples / "prospectus-en.pdf").read_bytes()).hexdigest()
    )
    assert event["Model"] and event["Time (UTC)"]
    for statement in ["UPDATE audit SET actor = 'ben'", "DELETE FROM audit"]:
        with pytest.raises(sa.exc.DBAPIError, match="append-only"), office.database.writing() as connection:
            connection.exec_driver_sql(statement)


def test_an_unread_page_is_named_on_every_screen_and_keeps_a_check_from_passing(
    office, monkeypatch, tmp_path
):
    def scan(canvas):
        canvas.drawInlineImage(Image.effect_noise((60, 80), 90), 20, 20, 555, 800)

    # Without Tesseract on the path, a scanned page stays unread.
    monkeypatch.setenv("PATH", str(tmp_path))
    content = make_pdf([Text("The Fund may not invest more than 10% of its net assets in bonds.")], [scan])
    review = office.approved(office.ann.upload("scan.pdf", content, **office.team))
    for path in ("", "/workspace"):
        assert "Page 2 could not be read" in office.ann.get(f"/reviews/{review}{path}").text
    assert [sheet["warning"] for sheet in office.ann.tab(review).state()["sheets"]] == [None, "Not read"]
    holdings = b"Name,Asset class,Weight (%)\nAlder plc,Equity,100\n"
    place = answer(office.ann.send(f"/reviews/{review}/checks", {"file": ("h.csv", holdings)}))["location"]
    assert [r["status"] for r in office.ann.get(f"{place}/export.json").json()["results"]] == [
        "cannot_evaluate",
        "pass",
    ]


def test_a_limit_is_shown_with_its_conditions_before_and_after_it_is_confirmed(office):
    text = b"Under normal market conditions, the Fund invests at least 80% of its net assets in bonds."
    cleo = office.submitted(office.ann.upload("a.txt", text, **office.team))
    case, line = cleo.case("80%"), "at least 80% of net assets: bonds; "
    assert case["quote"]["limits"] == [line + "in normal markets"]
    terms = corrected(cleo, case, conditions=["at_purchase"])
    preview = answer(cleo.post("terms/preview", passage=case["passage"], terms=terms))
    (confirmed,) = answer(cleo.confirm(case, terms))["cases"]
    assert preview["lines"] == confirmed["quote"]["limits"] == [line + "at purchase"]


def test_the_trail_holds_every_export_and_what_was_said_of_the_holdings(office):
    review = office.approved(office.html)
    holdings = {"file": ("h.csv", b"Name,Asset class,Weight (%)\nAlder plc,Equity,100\n")}
    assert "not a date" in office.ann.send(f"/reviews/{review}/checks", holdings, as_of="soon").text
    place = answer(office.ann.send(f"/reviews/{review}/checks", holdings, as_of="2026-03-31"))["location"]
    assert office.dan.get(f"{place}/export.json").json()["holdings"]["as_of"] == "2026-03-31"
    for path in (f"/reviews/{review}/export.toml", "/labels.jsonl", f"/audit.csv?review={review}"):
        office.dan.get(path)
    trail = list(csv.DictReader(io.StringIO(office.eve.get("/audit.csv").text)))
    assert "as_of 2026-03-31" in trail[-5]["After"]
    assert [(event["Who"], event["Action"], event["Subject"]) for event in trail[-4:]] == [
        ("dan", "exported", name)
        for name in ("h check.json", "page v1.toml", "labels.jsonl", "page v1 audit trail.csv")
    ]


def test_a_brief_trail_leaves_out_the_decisions_on_passages(office):
    office.approved(office.html)
    whole, brief = (office.eve.get("/audit", brief=brief).text for brief in (False, True))
    assert "confirmed limits" in whole and "confirmed limits" not in brief
    assert "submitted" in brief and "page, version 1" in brief


def test_a_new_version_may_have_another_title(office):
    first = office.approved(office.html)
    second = office.ann.start(f"/reviews/{first}/versions", None, title="Marrowfield 2027", note="Renamed")
    assert [book_of(office.ann, review).name for review in (first, second)] == ["page", "Marrowfield 2027"]
