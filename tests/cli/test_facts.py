"""`regsift facts`."""

import csv
import json

from openpyxl import load_workbook

from regsift import read


def test_a_report_in_the_terminal(cli, examples):
    outcome = cli("facts", examples / "fund-report.html")
    assert outcome.status == 0
    for expected in (
        "trustee (since 2006)",
        "Agnes T. Mossop (retired)",
        "50,000,000",
        "Complete: the holdings add up",
    ):
        assert expected in outcome.out


def test_a_schedule_that_does_not_add_up_says_so_first(cli, examples, tmp_path):
    path = tmp_path / "report.html"
    path.write_text((examples / "fund-report.html").read_text("utf-8").replace(">7,500<", ">750<"), "utf-8")
    assert "NOT COMPLETE" in cli("facts", path, "-o", tmp_path / "facts.xlsx").out
    (fund,) = json.loads(cli("facts", path, "--json").out)["funds"]
    assert (fund["complete"], fund["schedule"], fund["holdings_sum"]) == (False, "disagrees", 42_750_000)


def test_json_of_a_report(cli, examples):
    report = json.loads(cli("facts", examples / "fund-report.html", "--json").out)
    assert report["kind"] == "fund_report"
    assert (report["people"][0]["name"], report["people"][0]["roles"]) == (
        "Odile Vantongeren",
        ["trustee", "chair of the board"],
    )
    assert {provider["role"] for provider in report["providers"]} == {
        "adviser",
        "administrator",
        "transfer_agent",
        "custodian",
        "auditor",
    }
    (fund,) = report["funds"]
    assert (fund["as_of"], fund["net_assets"], fund["total_investments"]) == (
        "2024-12-31",
        50_000_000,
        49_500_000,
    )
    text = read(examples / "fund-report.html").text
    for fact in (
        *report["people"],
        *report["providers"],
        *fund["holdings"],
        *fund["values_per_share"],
        fund["fair_value_levels"],
    ):
        assert text[fact["evidence"]["start"] : fact["evidence"]["end"]] == fact["evidence"]["quote"]


def test_json_of_a_release(cli, examples):
    release = json.loads(cli("facts", examples / "release.txt", "--json").out)
    assert (release["kind"], release["violations"], release["civil_penalty_usd"]) == (
        "enforcement",
        ["accounting"],
        [1_200_000, 60_000],
    )
    assert (release["period"]["start"], release["period"]["end"]) == ("2019-03", "2021-08")
    assert [(party["kind"], party["status"]) for party in release["respondents"]] == [
        ("company", "settled"), ("person", "alleged"), ("person", "settled"),
    ]  # fmt: skip


def test_one_workbook_across_files_and_a_bad_file_costs_only_itself(cli, examples, tmp_path):
    files = [examples / name for name in ("fund-report.html", "prospectus-en.pdf", "release.txt")]
    outcome = cli("facts", *files, "-o", tmp_path / "facts.xlsx", "-o", tmp_path / "facts.csv")
    assert (outcome.status, "it is a prospectus" in outcome.err) == (2, True)
    book = load_workbook(tmp_path / "facts.xlsx")
    assert book.sheetnames == [
        "Files", "People", "Providers", "Funds", "Values per share", "Fair values", "Holdings",
        "Releases", "Respondents", "Violations", "Provisions", "Payments", "Bars",
    ]  # fmt: skip
    assert book["Holdings"].max_row == 9
    with (tmp_path / "facts.csv").open(encoding="utf-8-sig", newline="") as file:
        rows = list(csv.DictReader(file))
    assert sum(float(row["Amount"]) for row in rows if row["Fact"] == "Holdings") == 49_500_000
