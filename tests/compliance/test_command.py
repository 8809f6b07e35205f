import json

import openpyxl
import pytest


@pytest.fixture
def holdings(examples):
    return examples / "holdings.csv"


def test_a_prospectus_and_its_drafted_book_find_the_same_breach(cli, examples, holdings, tmp_path):
    cli("rules", examples / "prospectus-en.pdf", "-o", tmp_path / "book.toml")
    direct, by_book = (
        cli("check", rules, holdings, "--json")
        for rules in (examples / "prospectus-en.pdf", tmp_path / "book.toml")
    )
    found = json.loads(direct.out)
    assert (direct.status, found["verdict"], found) == (1, "breach", json.loads(by_book.out))
    assert found["rules"]["fund"] == "Quillmere Global Equity Fund"
    (breach,) = [result for result in found["results"] if result["status"] == "breach"]
    assert (breach["measured"], breach["limit"], breach["headroom"], breach["places"]) == (
        11.25,
        10,
        -1.25,
        ["page 7"],
    )
    assert [position["issuer"] for position in breach["positions"]] == ["Norvane Systems Inc"] * 2
    assert (found["holdings"]["positions"], found["holdings"]["as_of"]) == (24, "2026-06-30")


def test_exit_statuses(cli, examples, holdings):
    statuses = [
        cli("check", rules, holdings).status
        for rules in (examples / "rule-book.toml", "ucits", "ucitz", "ucits-index")
    ]
    assert statuses == [0, 1, 2, 3]


def test_the_terminal_ends_with_the_breach_and_the_verdict(cli, holdings):
    out = cli("check", "ucits", holdings).out
    assert (
        out.index("Passed") < out.index("Breaches (1)") < out.index("BREACH against UCITS limits: 1 breach")
    )


@pytest.mark.parametrize(
    ("options", "message"),
    [
        (["--map", "wieght=Quote"], "FIELD=COLUMN"),
        (["--map", "weight=Quote"], "no column 'Quote'"),
        (["--net-assets", "1,250"], "plain digits"),
        (["--reference", "missing.csv"], "missing.csv"),
        (["-o", "a.pdf"], "names no format"),
    ],
)
def test_bad_options(cli, holdings, options, message):
    outcome = cli("check", "ucits", holdings, *options)
    assert (outcome.status, message in outcome.err) == (2, True)


def test_reports_keep_a_name_as_text(cli, tmp_path):
    name = "=1+1 <script src=x> Inc"
    (tmp_path / "a.csv").write_text(f"Name,Type,Weight\n{name},Equity,12\nEUR cash,Cash,88\n", "utf-8")
    cli(
        "check",
        "ucits",
        tmp_path / "a.csv",
        "-o",
        tmp_path / "a.html",
        "-o",
        tmp_path / "a.xlsx",
        "-o",
        tmp_path / "b.csv",
    )
    page = (tmp_path / "a.html").read_text("utf-8")
    assert "<script" not in page
    assert 'aria-label="12% against at most 10%"' in page
    book = openpyxl.load_workbook(tmp_path / "a.xlsx")
    assert (book["Holdings"]["A3"].value, book["Holdings"]["A3"].data_type) == (name, "s")
    assert [cell.value for cell in book["Results"][2]][:4] == ["breach", "issuer", "10% in one issuer", 12]
    assert (tmp_path / "b.csv").read_text("utf-8-sig").startswith("Status,Id,Rule,Measured")
