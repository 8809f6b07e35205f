from datetime import date
from decimal import Decimal

import pytest
from hypothesis import given
from hypothesis import strategies as st

from regsift.compliance.checking import check
from regsift.compliance.holdings.model import HoldingsOptions
from regsift.compliance.holdings.reading import holdings_from_bytes, read_holdings
from regsift.compliance.holdings.reports import read_report
from regsift.errors import InputError
from regsift.facts.evidence import Evidence
from regsift.facts.reports.model import Fund, FundReport, Holding
from tests.support.portfolios import book, result_of


def read(text, **options):
    return holdings_from_bytes(text.encode(), "holdings.csv", HoldingsOptions(**options))


def weights(text, **options):
    return {position.name: position.weight for position in read(text, **options).positions}


def test_weights_from_values_say_what_they_are_shares_of():
    text = "Name,Market Value\nAlder Inc,300\nBirch Inc,100\n"
    assert weights(text) == {"Alder Inc": 75, "Birch Inc": 25}
    assert "sum of the rows" in check("ucits", read(text)).results[0].reason
    assert (
        weights(text, net_assets=Decimal(500))
        == weights("Net assets,500\n" + text)
        == {"Alder Inc": 60, "Birch Inc": 20}
    )


def test_an_empty_weight_is_taken_from_the_value_or_stays_unknown():
    assert weights("Name,Value,Weight\nA Inc,60,60\nB Inc,40,\n") == {"A Inc": 60, "B Inc": 40}
    assert weights("Name,Type,Weight\nA Inc,Equity,60\nB Inc,Equity,n/a\n") == {"A Inc": 60, "B Inc": None}


def test_companies_called_total_are_not_totals():
    text = "Name,Sector,Weight\nTotal,Energy,50\nTotal Capital SA,Energy,30\nTOTAL SE,Energy,20\nTotal,,100\n"
    assert weights(text) == {"Total": 50, "Total Capital SA": 30, "TOTAL SE": 20}


@pytest.mark.parametrize(
    ("text", "message", "options"),
    [
        ("Name,Weight\nA,0.3\nB,0.15\n", "percentages or fractions", {"weights": "fraction"}),
        ("Name,Weight\nA,130\nB,70\n", "add up to 200.0%", {"weights": "percent"}),
        ("Name;Value\nA;1,250\nB;2,500\n", "--decimal", {"decimal": ","}),
        ("Name,Quote\nA,60\nB,40\n", "among: Name, Quote.*--map weight=", {"columns": {"weight": "quote"}}),
        ("Papier,Weight\nA,60\nB,40\n", "--map name=", {"columns": {"name": "1"}}),
        ("Fund,Name,Weight\nX,A,60\nX,B,40\nY,C,100\n", "2 funds.*X; Y", {"fund": "x"}),
        (
            "Date,Name,Weight\n2025-01-31,A,60\n2025-01-31,B,40\n2025-02-28,A,100\n",
            "several dates",
            {"as_of": date(2025, 1, 31)},
        ),
    ],
)
def test_a_question_is_asked_and_an_option_answers_it(text, message, options):
    with pytest.raises(InputError, match=message):
        read(text)
    assert list(weights(text, **options)) == ["A", "B"]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("Name,Weight\nA,about 60\nB,40\n", "'about 60' .line 2"),
        ("Name,Sector,Weight\nA,Energy,60\nB,Energy,40 or so\n", "line 3"),
        ("Name,Weight\nA, Inc,60\nB,40\n", "line 2 has 3 cells"),
        ("Name,Weight\nA,60,5\nB,39,5\n", "line 2 has 3 cells"),
        ("Dear reader\nnothing here\n", "no table of holdings"),
    ],
)
def test_what_cannot_be_read_is_refused(text, message):
    with pytest.raises(InputError, match=message):
        read(text)


def test_an_ambiguous_date_is_left_unknown_and_said_so():
    text = "As of,03/04/2025\nName,Weight\nA,100\n"
    assert read(text).as_of is None
    assert "--dates" in read(text).notes[0]
    assert read(text, dates="mdy").as_of == date(2025, 3, 4)


def test_a_side_column_makes_shorts_negative():
    assert weights("Name,Long/Short,Weight\nA,Long,110\nB,Short,10\n") == {"A": 110, "B": -10}


def test_the_template_gives_types_ratings_and_groups():
    text = (
        "12 CIC,14 Code,17 Name,26 Weight,46 Issuer,49 Group,55 Covered,59 Step\n"
        "DE21,DE0000000020,Birch 2030,0.3,Birch Bank,Birch Holding,C,3\nXL31,X,Alder,0.1,Alder,Alder,,\n"
    )
    bond, share = check("ucits", read(text)).holdings
    assert (bond.kind.types, bond.position.group, bond.position.weight) == (
        {"covered_bond"},
        "Birch Holding",
        30,
    )
    assert (bond.position.rating, share.position.type) == ("BBB+ | BBB-", "unlisted equity")


def test_a_reference_file_adds_issuers_groups_and_ratings(tmp_path):
    text = "Name,ISIN,Weight\nAlder 2030,XS0000000017,6\nBirch,XS0000000025,6\nCedar Inc,,5\nUSD CASH,,83\n"
    (tmp_path / "reference.csv").write_text(
        "ISIN;Issuer;Group;Rating;Country;Type\nXS0000000017;Alder SA;;BB;France;Corporate bond\n"
        "XS0000000025;Alder SA;;;;Corporate bond\n;Alder SA;Oak;;;\n;Cedar;Oak;;;Equity\n",
        "utf-8",
    )
    holdings = read(text, reference=tmp_path / "reference.csv")
    assert (holdings.positions[0].rating, holdings.positions[0].country) == ("BB", "FR")
    securities = 'include = [{ type = "security" }]\nat_most = 10\n'
    assert result_of(securities + 'per = "issuer"', holdings).measured == 12
    assert result_of(securities + 'per = "group"', holdings).measured == 17


def test_a_reference_file_need_name_only_the_issuers_in_doubt(tmp_path):
    text = "Name,Ticker,Weight\nAlder SA,A1,4\nAlder SA Pref,A2,4\nOak Ltd,O,4\nBirch Inc,B,9\nUSD CASH,,79\n"
    (tmp_path / "reference.csv").write_text("Ticker,Issuer\nA1,Oak Ltd\n", "utf-8")
    holdings = read(text, reference=tmp_path / "reference.csv")
    result = result_of('include = [{ type = "security" }]\nper = "issuer"\nat_most = 12', holdings)
    assert (result.status, result.measured) == ("pass", 12)


def test_a_reference_file_that_contradicts_itself_is_refused(tmp_path):
    (tmp_path / "reference.csv").write_text("Ticker,Rating\nA,AAA\nA,BB\n", "utf-8")
    with pytest.raises(InputError, match="line 3 gives another rating"):
        read("Ticker,Weight\nA,100\n", reference=tmp_path / "reference.csv")


def report(schedule, **fields):
    rows = [
        Holding(f"Company {n} Inc", 1, 50, Evidence(""), category=("Common Stocks", "Japan"))
        for n in range(19)
    ]
    fund = Fund("Example Fund", net_assets=1000, holdings=tuple(rows), schedule=schedule, **fields)
    return read_report(FundReport("report.pdf", None, None, funds=(fund,)), HoldingsOptions())


@pytest.mark.parametrize("schedule", ["disagrees", "no_total", "summary"])
def test_a_schedule_that_does_not_add_up_decides_nothing(schedule):
    rules = book(
        'include = [{ type = "equity", country = "JP" }]\nat_least = 90', 'per = "issuer"\nat_most = 4'
    )
    assert [result.status for result in check(rules, report("agrees")).results] == ["pass", "breach"]
    assert {result.status for result in check(rules, report(schedule)).results} == {"cannot_evaluate"}


def test_a_reports_unread_table_of_swaps_leaves_exposure_open():
    rule = 'measure = "exposure"\nper = "issuer"\ninclude = [{ type = "security" }]\nat_most = 10'
    assert (
        result_of(rule, report("agrees", other_tables=("Forward Foreign Currency Contracts",))).status
        == "pass"
    )
    assert result_of(rule, report("agrees", other_tables=("Total Return Swaps",))).status == "cannot_evaluate"


def test_real_files(shared_data):
    brazil = check("ucits", shared_data / "holdings" / "ishares-msci-brazil-4brz.csv").results[0]
    assert (brazil.status, brazil.measured, len(brazil.groups[0].members)) == ("breach", Decimal("12.12"), 2)
    assert (
        check("ucits-index", shared_data / "holdings" / "ishares-msci-brazil-4brz.csv").verdict
        == "incomplete"
    )
    empty = read_holdings(shared_data / "holdings" / "ast-bond-portfolio-2022-n-port-2022.xml")
    assert not check("ucits", empty).having("pass")


CELLS = [
    "",
    "-",
    "Total",
    "Cash",
    "Equity",
    "Future",
    "A Inc",
    "5",
    "-5",
    "0",
    "1,5",
    "50%",
    "1e9",
    "2025-01-31",
    '"',
]
LABELS = [
    "Name",
    "Weight",
    "Value",
    "Type",
    "Notional",
    "Maturity",
    "Issuer",
    "Group",
    "Date",
    "Fund",
    "Net assets",
]


@given(
    st.lists(st.sampled_from(LABELS), max_size=4),
    st.lists(st.lists(st.sampled_from(CELLS), max_size=6), max_size=6),
)
def test_any_table_gives_a_check_or_a_clear_error(labels, rows):
    text = "\n".join(";".join(row) for row in [["Name", "Value", *labels], *rows])
    try:
        holdings = read(text)
    except InputError as error:
        assert error.problem
    else:
        assert check("ucits", holdings).verdict != "pass"
