import csv
import json
import subprocess
import sys
import tomllib

import openpyxl
import pypdf
import pytest

from tests.support.pdf import Text, make_pdf

RULE = "The Fund may not invest more than 10% of its net assets in the securities of any one issuer."
OTHER = "Shares can be bought on any business day, and the annual report is published in April."
GERMAN = (
    "Der Fonds darf nicht mehr als zehn Prozent seines Vermögens in Wertpapieren eines Emittenten anlegen. "
)


@pytest.fixture
def prospectus(tmp_path):
    path = tmp_path / "fund.pdf"
    path.write_bytes(make_pdf([Text(OTHER)], [Text(RULE)]))
    return path


def test_json_is_one_line_for_each_file_and_nothing_else(cli, prospectus):
    outcome = cli("rules", prospectus, prospectus, "--json")
    first, second = map(json.loads, outcome.out.splitlines())
    (rule,) = first["rules"]
    assert (outcome.status, outcome.err, first) == (0, "", second)
    assert (first["source"], first["language"], first["pages"]) == (str(prospectus), "en", 2)
    assert (rule["text"], rule["page"], rule["lead_in"], rule["funds"]) == (RULE, 2, None, [])
    assert [(limit["op"], limit["value"], limit["per"]) for limit in rule["limits"]] == [
        ("max", 10, "issuer")
    ]


def test_the_table_ends_with_a_summary(cli, prospectus):
    out = cli("rules", prospectus).out
    assert out.split()[:4] == ["Page", "Score", "Rule", "Limits"]
    assert f"{prospectus}: 1 rule with 1 limit in 2 pages." in out


def test_every_format_is_written(cli, prospectus, tmp_path):
    paths = {suffix: tmp_path / f"out.{suffix}" for suffix in ["XLSX", "csv", "json", "html", "pdf", "toml"]}
    assert cli("rules", prospectus, *(part for path in paths.values() for part in ("-o", path))).status == 0
    assert RULE in [cell.value for cell in openpyxl.load_workbook(paths["XLSX"])["Rules"][2]]
    assert next(csv.DictReader(paths["csv"].read_text("utf-8-sig").splitlines()))["Text"] == RULE
    assert json.loads(paths["json"].read_text("utf-8"))["rules"][0]["text"] == RULE
    assert "<mark>10%</mark>" in paths["html"].read_text("utf-8")
    assert "at most 10%" in pypdf.PdfReader(paths["pdf"]).pages[1]["/Annots"][0].get_object()["/Contents"]
    assert RULE in str(tomllib.loads(paths["toml"].read_text("utf-8")))


def test_the_threshold_moves_sentences_between_rules_and_near_misses(cli, examples):
    def found(*options):
        return json.loads(cli("rules", examples / "prospectus-en.pdf", "--json", *options).out)

    usual, strict = found(), found("--threshold", "0.99", "--near-misses")
    assert "near_misses" not in usual
    assert len(strict["rules"]) < len(usual["rules"])
    assert strict["near_misses"] and all(rule["score"] <= 0.99 for rule in strict["near_misses"])


def test_one_fund_comes_with_the_general_rules(cli, examples):
    fund = "Quillmere Global Equity Fund"
    rules = json.loads(cli("rules", examples / "prospectus-en.pdf", "--json", "--fund", fund).out)["rules"]
    assert {tuple(rule["funds"]) for rule in rules} == {(fund,), ()}


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"", "empty"),
        (make_pdf([Text(RULE)])[:300], "cut off"),
        (make_pdf([Text(RULE)], encrypt="secret"), "password"),
        (b"\x89PNG\r\n\x1a\n" + bytes(100), "picture"),
        (GERMAN.encode() * 9, "German"),
    ],
    ids=["empty", "cut", "locked", "picture", "German"],
)
def test_a_bad_file_gets_one_message_and_costs_only_itself(cli, prospectus, tmp_path, content, cause):
    (bad := tmp_path / "bad.pdf").write_bytes(content)
    outcome = cli("rules", bad, prospectus, "--json", "-o", tmp_path / "out.json")
    message, wrote = outcome.err.splitlines()
    assert outcome.status == 2
    assert str(bad) in message and cause in message and wrote.startswith("Wrote")
    assert json.loads((tmp_path / "out.json").read_text("utf-8")) == [json.loads(outcome.out)]


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        (["-o", "out.docx"], "names no format"),
        (["-o", "nowhere/out.csv"], "does not exist"),
        (["-o", "./fund.pdf"], "would be overwritten"),
        (["fund.pdf", "-o", "out.toml"], "one document"),
        (["--threshold", "40"], "from 0 to 1"),
        (["--threshold", "nan"], "from 0 to 1"),
        (["--model", "unknown"], "unknown"),
    ],
)
def test_wrong_use_is_refused_and_nothing_is_written(cli, prospectus, monkeypatch, options, cause):
    monkeypatch.chdir(prospectus.parent)
    before = prospectus.read_bytes()
    outcome = cli("rules", prospectus, *options)
    assert (outcome.status, outcome.out) == (2, "")
    assert cause in outcome.err
    assert list(prospectus.parent.iterdir()) == [prospectus] and prospectus.read_bytes() == before


def test_only_a_pdf_is_highlighted(cli, tmp_path):
    (path := tmp_path / "fund.txt").write_text(RULE, "utf-8")
    outcome = cli("rules", path, "-o", tmp_path / "out.pdf")
    assert outcome.status == 2 and "only a PDF" in outcome.err


def test_the_main_job_loads_no_library_that_it_does_not_need(prospectus):
    done = subprocess.run(
        [sys.executable, "-X", "importtime", "-m", "regsift", "rules", prospectus],
        capture_output=True,
        text=True,
        check=True,
    )
    loaded = {line.rpartition("|")[2].strip() for line in done.stderr.splitlines()}
    assert "numpy" in loaded
    assert not loaded & {"torch", "jinja2", "xlsxwriter", "rich.table", "fastapi", "sqlalchemy"}


@pytest.mark.parametrize(("name", "reason"), [("h.txt", "hardly any prose"), ("h.CSV", "is a table")])
def test_holdings_are_refused_with_the_reason(cli, examples, tmp_path, name, reason):
    (tmp_path / name).write_bytes((examples / "holdings.csv").read_bytes())
    outcome = cli("rules", tmp_path / name)
    assert (outcome.status, outcome.out) == (2, "")
    assert reason in outcome.err and "regsift check RULES HOLDINGS" in outcome.err


def test_a_rule_book_is_not_read_as_a_prospectus(cli, examples, tmp_path):
    book = tmp_path / "book.toml.txt"
    book.write_text('format = 1\n\n[[rule]]\nquote = "The Fund may hold up to 90% in bonds."\nmax = 1\n')
    outcome = cli("check", book, examples / "holdings.csv")
    assert outcome.status == 2 and "ends in .toml" in outcome.err


def test_prose_without_rules_is_no_error(cli, tmp_path):
    (path := tmp_path / "letter.txt").write_text(OTHER, "utf-8")
    outcome = cli("rules", path)
    assert outcome.status == 0 and "0 rules" in outcome.out
