import json
from datetime import date
from itertools import pairwise
from pathlib import Path

import pytest

from regsift.edgar.client import Edgar, EdgarError
from regsift.edgar.listing import period_of
from regsift.errors import UsageError

NEW, AMENDED, QUARTER, OLD = (f"0000000042-{year}-000001" for year in (24, 23, 22, 99))
ROWS = [(NEW, "10-K", "2024-02-20"), (AMENDED, "10-K/A", "2023-06-01"), (QUARTER, "10-Q", "2022-05-05")]
OLDER = "CIK0000000042-submissions-001.json"


def submission(*series):
    header = "".join(f"<SERIES-ID>{one}\n" for one in series)
    return f"<SEC-DOCUMENT>\n{header}<DOCUMENT>\n<TEXT>Tern</TEXT></DOCUMENT>\n</SEC-DOCUMENT>\n".encode()


def page(rows):
    return dict(zip(("accessionNumber", "form", "filingDate"), zip(*rows, strict=True), strict=True))


def saved():
    return sorted(path.name.removesuffix(".txt").split("_")[-1] for path in Path().glob("filings/*/[!.]*"))


@pytest.fixture
def tern(edgar):
    files = [{"name": OLDER, "filingFrom": "1999-01-01", "filingTo": "2003-12-31"}]
    edgar.serve("/files/company_tickers.json", {"0": {"cik_str": 42, "ticker": "TRN-B", "title": "Tern"}})
    edgar.serve(
        "/files/company_tickers_mf.json",
        {"fields": ["cik", "seriesId", "classId", "symbol"], "data": [[42, "S000000007", "C1", "TERNX"]]},
    )
    edgar.serve(
        "/submissions/CIK0000000042.json", {"name": "TERN", "filings": {"recent": page(ROWS), "files": files}}
    )
    edgar.serve(f"/submissions/{OLDER}", page([(OLD, "10-K405", "1999-03-01")]))
    for accession in (NEW, AMENDED, QUARTER, OLD):
        edgar.serve_filing(42, accession, submission())
    return edgar


def test_requests_carry_the_contact_and_keep_to_five_a_second(cli, tern):
    assert cli("fetch", "42", "--contact", "Société Tern\nme@example.com").status == 0
    assert {request.agent.rsplit(" ", 1)[0] for request in tern.requests} == {"Societe Tern me@example.com"}
    assert len(tern.requests) == 6
    assert all(later.at - earlier.at >= 0.199 for earlier, later in pairwise(tern.requests))


@pytest.mark.parametrize("contact", ["", "Tern Bank"])
def test_nothing_is_sent_without_an_email_address(cli, tern, monkeypatch, contact):
    monkeypatch.setenv("REGSIFT_CONTACT", contact)
    outcome = cli("fetch", "42")
    assert (outcome.status, tern.requests) == (2, [])
    assert "--contact" in outcome.err


@pytest.mark.usefixtures("unpaced")
class TestChoosing:
    @pytest.mark.parametrize(
        ("options", "wanted"),
        [
            (["--form", "10k"], [NEW, OLD]),
            (["--form", "10-K", "--amendments", "--since", "2023"], [NEW, AMENDED]),
            (["--form", "10-Q,10-K/A"], [AMENDED, QUARTER]),
            (["--since", "May 2022", "--until", "2023-06"], [AMENDED, QUARTER]),
            (["--latest", "1"], [NEW]),
            (["--list"], []),
        ],
    )
    def test_forms_and_dates(self, cli, tern, options, wanted):
        assert cli("fetch", "trn.b", *options).status == 0
        assert saved() == sorted(wanted)

    def test_an_older_page_is_left_alone_when_it_cannot_matter(self, cli, tern):
        cli("fetch", "CIK0000000042", "--since", "2020")
        cli("fetch", "42", "--latest", "2")
        assert not tern.asked_for(OLDER)

    def test_a_fund_ticker_leaves_out_the_trusts_other_funds(self, cli, tern):
        tern.serve_filing(42, NEW, submission("S000000008"))
        tern.serve_filing(42, AMENDED, submission("S000000008", "S000000007"))
        listed = json.loads(cli("fetch", "TERNX", "--list", "--json").out)
        assert [filing["accession"] for filing in listed["filings"]] == [AMENDED, QUARTER, OLD]
        cli("fetch", "TERNX")
        cli("fetch", "TERNX")
        assert saved() == sorted([AMENDED, QUARTER, OLD])
        assert len(tern.asked_for(NEW)) == 2

    def test_an_unknown_filer_costs_only_itself(self, cli, tern):
        outcome = cli("fetch", "NOSUCH", "7", "42", "--latest", "1")
        assert (outcome.status, saved()) == (2, [NEW])
        assert "NOSUCH: EDGAR lists no such ticker" in outcome.err
        assert "no filer with the CIK 7" in outcome.err


@pytest.mark.usefixtures("unpaced")
class TestFailing:
    @pytest.mark.parametrize("status", [403, 429])
    def test_a_refusal_pauses_everything_and_is_tried_again(self, cli, tern, status):
        tern.serve_filing(42, NEW, (status, b"Slow down"), submission())
        outcome = cli("fetch", "42", "--latest", "2", "--pause", "0.3")
        refused, following = tern.requests[1:3]
        assert following.at - refused.at >= 0.3
        assert (outcome.status, saved()) == (0, sorted([NEW, AMENDED]))
        assert "Pausing" in outcome.err

    def test_a_longer_retry_after_is_obeyed(self, cli, tern):
        tern.serve_filing(42, NEW, (429, b"", {"Retry-After": "1"}), submission())
        cli("fetch", "42", "--latest", "1", "--pause", "0")
        assert tern.requests[2].at - tern.requests[1].at >= 1

    @pytest.mark.parametrize(
        "reply",
        [
            (403, b"<html>Refused</html>"),
            (404, b""),
            (500, b""),
            (302, b"", {"Location": "/elsewhere"}),
            b"<html>Down for maintenance</html>",
            b"",
            submission()[:-20],
            (200, submission()[:-20], {"Content-Length": 9999}),
        ],
    )
    def test_a_failure_is_named_leaves_no_file_and_is_mended_by_a_second_run(self, cli, tern, reply):
        tern.serve_filing(42, AMENDED, reply)
        outcome = cli("fetch", "42", "--since", "2020", "--pause", "0")
        assert outcome.status == 2
        assert AMENDED in outcome.err
        assert len(list(Path().glob("filings/*/*"))) == 2

        tern.serve_filing(42, AMENDED, submission())
        again = json.loads(cli("fetch", "42", "--since", "2020", "--json").out)
        assert [filing["status"] for filing in again["filings"]] == [
            "already_there",
            "saved",
            "already_there",
        ]
        assert len(tern.asked_for(NEW)) == 1

    def test_a_block_that_lasts_ends_the_run(self, cli, tern):
        for accession in (NEW, AMENDED, QUARTER):
            tern.serve_filing(42, accession, (403, b""))
        outcome = cli("fetch", "42", "TERNX", "--pause", "0")
        assert not tern.asked_for(QUARTER) + tern.asked_for("tickers")
        assert outcome.err.count("it resumes") == 2

    @pytest.mark.parametrize(
        "record",
        [b"<html>", [], {"filings": {}}, {"filings": {"recent": page([("../../up", "10-K", "2020-01-01")])}}],
    )
    def test_a_malformed_list_is_an_error(self, cli, tern, record):
        tern.serve("/submissions/CIK0000000042.json", record)
        outcome = cli("fetch", "42")
        assert (outcome.status, len(tern.requests)) == (2, 1)
        assert "Try again later" in outcome.err

    def test_a_reply_past_the_limit_is_refused(self, edgar):
        edgar.serve("/large", b"x" * 100)
        with Edgar() as connection, pytest.raises(EdgarError, match="larger than"):
            connection.get(f"{connection.files_url}/large", list, limit=99)

    def test_a_folder_that_is_a_file(self, cli, tern):
        Path("filings").touch()
        assert "cannot be written" in cli("fetch", "42").err


@pytest.mark.usefixtures("unpaced")
def test_recorded_replies(cli, edgar, shared_data):
    def recorded(name):
        return (shared_data / name).read_bytes()

    edgar.serve("/files/company_tickers.json", recorded("edgar/sec-company-tickers.json"))
    edgar.serve("/files/company_tickers_mf.json", recorded("edgar/sec-company-tickers-mf.json"))
    edgar.serve(
        "/submissions/CIK0000000001.json", (404, recorded("edgar/sec-submissions-404-no-such-key.xml"))
    )
    listing = "edgar/carbo-ceramics-submissions-cik0001009672"
    edgar.serve("/submissions/CIK0001009672.json", recorded(f"{listing}.json"))
    edgar.serve("/submissions/CIK0001009672-submissions-001.json", recorded(f"{listing}-001.json"))
    results = cli("fetch", "msft", "BRK.B", "LACAX", "1", "1009672", "--form", "10-Q", "--list", "--json").out
    *others, carbo = map(json.loads, results.splitlines())
    assert [(other["cik"], other["series"]) for other in others] == [
        (789019, None),
        (1067983, None),
        (2110, "S000009184"),
        (1, None),
    ]
    oldest = [filing["accession"] for filing in carbo["filings"][-3:]]
    assert carbo["filings"][-1]["filed"] == "1996-06-03"

    whole = recorded("filings/ford-motor-10-k-1994.txt")
    edgar.serve_filing(
        1009672, oldest[0], (403, recorded("edgar/sec-403-rate-threshold-exceeded.html")), whole
    )
    edgar.serve_filing(1009672, oldest[1], recorded("edgar/sec-403-undeclared-automated-tool.html"))
    edgar.serve_filing(1009672, oldest[2], recorded("edgar/adobe-filing-index-2023.html"))
    assert cli("fetch", "1009672", "--form", "10-Q", "--until", "1996", "--pause", "0").status == 2
    assert [path.read_bytes() for path in Path().glob("filings/*/*")] == [whole]


@pytest.mark.parametrize(
    ("text", "first", "last"),
    [
        ("2020", date(2020, 1, 1), date(2020, 12, 31)),
        ("2020-02", date(2020, 2, 1), date(2020, 2, 29)),
        ("20200305", date(2020, 3, 5), date(2020, 3, 5)),
        ("5 march 2020", date(2020, 3, 5), date(2020, 3, 5)),
    ],
)
def test_periods(text, first, last):
    assert period_of(text) == (first, last)


@pytest.mark.parametrize("text", ["3/4/2020", "2020-13", "soon", "after 2020"])
def test_an_unclear_date_is_refused(text):
    with pytest.raises(UsageError, match="not a clear date"):
        period_of(text)
