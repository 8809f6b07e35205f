"""Statements with sums among their rows, leveraged funds, and labels that say more than a field's name."""

from datetime import date
from decimal import Decimal

import openpyxl
import pytest

from regsift.compliance.holdings.model import HoldingsOptions
from regsift.compliance.holdings.reading import holdings_from_bytes, read_holdings
from regsift.errors import InputError

# Each holds Alder at 50%, Birch at 30% and Cedar at 20%, and nothing else.
SAME_PORTFOLIO = {
    "subtotal-named-by-its-sector": "Name,Shares,Weight\nAlder,1,50\nBirch,1,30\nWidgets,,80\nCedar,1,20",
    "nameless-subtotal-of-one": "Name,Shares,Weight\nAlder,1,50\n,,50\nBirch,1,30\nCedar,1,20\n,,50",
    "subtotal-from-a-heading": "Name,Shares,Weight\nFrance\nAlder,1,50\nItaly\nBirch,1,30\nCedar,1,20\n,,50",
    "heading-among-the-isins": "ISIN,Name,Shares,Weight\nListed securities,,,100\n"
    "FR0000000010,Alder,1,50\nFR0000000028,Birch,1,30\nFR0000000036,Cedar,1,20",
    "heading-over-one-row": "Name,Shares,Value,Weight\nAlder,1,500,50\nBirch,1,300,30\nTotal,,800,80\n"
    "Listed index derivatives,,200,20\nCedar,1,200,20",
    "total-of-several-tables": "Name,Ccy,Weight\nAlder,EUR,50\nName,Shares,Weight\nBirch,1,30\nCedar,1,20\n"
    "Total investment items,,100",
    "long-total": f"Name,Weight\nAlder,50\nBirch,30\nCedar,20\nTotal{' of all the holdings' * 5},100",
    "top-ten": "Name,Weight\nAlder,50\nBirch,30\nTop ten investments,80\nCedar,20",
    "statistics": "Name,Weight\nAlder,50\nBirch,30\nCedar,20\nNumber of holdings,3\nNAV per share,25.31",
    "pages": "Name,Weight\nAlder,50\nCarried forward,50\nOak Fund,Page 2 of 2\nBirch,30\nCedar,20",
    "analysis-after-net-assets": "Name,Shares,Weight\nAlder,1,50\nBirch,1,30\nCedar,1,20\nNet assets,,100\n"
    "Analysis,,% of total assets\nListed securities,,97.5",
    "split-below": "Name,Weight\nAlder,50\nBirch,30\nCedar,20\n\nSector,Weight\nEnergy,60\nBanks,40",
    "side-by-side": "Oak Fund\nName,Weight,Name,Weight\nAlder,50,Cedar,20\nBirch,30,,",
    "two-languages": "Name / Nom du titre,Weight / Pondération (%)\nAlder,50\nBirch,30\nCedar,20",
    "header-of-three-rows": ",Market,% of\nSecurity,Value,Net\nName,(USD),Assets\n"
    "Alder,1,50\nBirch,1,30\nCedar,1,20",
    "weights-for-groups-only": "Name,Shares,Value,Weight\n"
    "Alder,1,500,\nBirch,1,300,\nCedar,1,200,\n,,1000,100",
    "capitals-run-together": "CONSTITUENTNAME,HOLDINGSPERCENT\nAlder,50\nBirch,30\nCedar,20",
    "two-dates": "Name,Weight 31/03/2025,Weight 30/06/2025\nAlder,40,50\nBirch,40,30\nCedar,20,20",
    "footnotes": "Top 25 Holdings,Weight\nAlder,50.00 (a)\nBirch,30.00*\nCedar,20.00",
    "tpt-labels-under-numbers": "1,12,17,26\nPortfolio,CIC,Instrument name,Valuation weight\n"
    "LU1,FR31,Alder,0.5\nLU1,FR31,Birch,0.3\nLU1,FR31,Cedar,0.2",
}


def read(text):
    return holdings_from_bytes(text.encode(), "holdings.csv")


def weights(portfolio):
    return [(position.name, position.weight) for position in portfolio.positions]


@pytest.mark.parametrize("layout", SAME_PORTFOLIO)
def test_only_the_positions_are_read(layout):
    assert weights(read(SAME_PORTFOLIO[layout])) == [("Alder", 50), ("Birch", 30), ("Cedar", 20)]


@pytest.mark.parametrize(
    "rows",
    [
        "Alder,1,30\nBirch,1,20\nCash,,50",
        "Alder Bank,,25\nBirch Bank,,25\nCedar Bank,,50",
        "Total Stock Market Index Fund,1,30\nTotal Bond Market ETF,1,45\nTotal World Stock,1,25",
        "Alder,1,30\nTop Cedar Holdings,1,45\nNumber of Things Inc,1,25",
    ],
)
def test_a_position_that_looks_like_a_sum_stays(rows):
    assert len(read(f"Name,Shares,Weight\n{rows}").positions) == 3


@pytest.mark.parametrize(
    ("rows", "expected"),
    [
        ("Alder SA,80\nBirch AG,55\nCedar plc,37", 172),
        ("Alder SA,0.95\nOak index swap,2.3", 325),
        ("Treasury bill,1.01\nOak index swap,-2", -99),
        ("Treasury bill,101\nOak index swap,-200", -99),
        ("Treasury bill,101\nOak index swap,-100", 1),
        ("Alder SA,46.2\nBirch AG,-45", Decimal("1.2")),
    ],
)
def test_leveraged_inverse_and_neutral_funds(rows, expected):
    assert read(f"Name,Weight\n{rows}").weight_sum == expected


@pytest.mark.parametrize(
    "rows",
    [
        "Alder SA,50\nBirch AG,36\nWidgets,86",
        "Alder SA,50\nBirch AG,36\nAlder SA,51\nBirch AG,33",
        "Alder SA,60\nBirch AG,39\nCedar plc,55\nDamson NV,44",
    ],
)
def test_an_excess_that_may_be_counted_twice_is_refused(rows):
    with pytest.raises(InputError, match="Remove any subtotals"):
        read(f"Name,Weight\n{rows}")


def test_a_heading_gives_its_type_beside_a_unit_and_up_to_its_total():
    holdings = read(
        "Bezeichnung;Währung;Bestand;Gewicht\nAktien;EUR;;\nAlder AG;EUR;1;50,00\n"
        "Verzinsliche Wertpapiere;EUR;;30,00\nBirch AG;EUR;1;20,00\nCedar AG;EUR;1;10,00\n"
        "Summe Wertpapiervermögen;EUR;;80,00\nDamson Bank;EUR;;20,00"
    )
    assert [position.type[:6] for position in holdings.positions] == ["Aktien", "Verzin", "Verzin", ""]


def test_closing_balances_are_not_of_the_last_heading():
    holdings = read("Name,Weight\nEquities\nAlder SA,95\nCash at bank,3\nNet other assets,2")
    assert [position.type for position in holdings.positions] == ["Equities", "", ""]


@pytest.mark.parametrize(("above", "below"), [("Net assets,1000000\n", ""), ("", "\nNet assets,1000")])
def test_values_in_thousands(above, below):
    holdings = read(f"{above}Name,Market value £'000\nAlder SA,600\nBirch AG,380{below}")
    assert weights(holdings) == [("Alder SA", 60), ("Birch AG", 38)]
    assert holdings.net_assets == 1_000_000


def test_the_date_in_a_label():
    assert read(SAME_PORTFOLIO["two-dates"]).as_of == date(2025, 6, 30)


@pytest.mark.parametrize(
    ("sheet", "rows", "expected"),
    [
        ("Derivatives", [["Oak index swap", 5]], 3),
        ("Index components", [["Cedar plc", 60], ["Damson NV", 40]], 2),
        ("Largest", [["Alder SA", 80]], 2),
    ],
)
def test_a_second_sheet_beside_a_leveraged_list(tmp_path, sheet, rows, expected):
    book = openpyxl.Workbook()
    sheets = (book.active, [["Alder SA", 80], ["Birch AG", 48]]), (book.create_sheet(sheet), rows)
    for target, listed in sheets:
        for row in [["Name", "Weight"], *listed]:
            target.append(row)
    book.save(tmp_path / "holdings.xlsx")
    assert len(read_holdings(tmp_path / "holdings.xlsx").positions) == expected


@pytest.mark.parametrize(
    "table",
    [
        "Name,Type,Value\nBirch AG,Bond,60\nCedar plc,Bond,40\nAlder SA,Equity,ask the desk",
        "Name,Value\nBirch AG,60\nCedar plc,40\nAlder SA,tbc",
    ],
)
def test_a_last_position_with_words_for_its_figure_is_not_dropped(table):
    with pytest.raises(InputError, match=r"line 4.*not a number"):
        read(table)


@pytest.mark.parametrize("above", ["", "Oak Fund\n", "Name,2025\n", "Thing,Size\n"])
def test_columns_mapped_by_number_need_no_header(above):
    options = HoldingsOptions(columns={"name": "1", "value": "2"})
    holdings = holdings_from_bytes(f"{above}Alder,500\nBirch,300\nCedar,200".encode(), "h.csv", options)
    assert weights(holdings) == [("Alder", 50), ("Birch", 30), ("Cedar", 20)]
