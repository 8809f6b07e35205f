"""The layouts in which providers and custodians publish holdings, each with the same invented portfolio."""
# ruff: noqa: E501

from datetime import date
from decimal import Decimal

import openpyxl
import pytest

from regsift.compliance.checking import check
from regsift.compliance.holdings.reading import read_holdings
from regsift.errors import InputError

DISCLAIMER = (
    "Holdings are subject to change, and are not a recommendation to buy, sell, or hold any security."
)

LAYOUTS = {
    "spdr-us": f"""Fund Name:,Example Select ETF
Ticker Symbol:,EXS
Holdings:,As of 14-Mar-2025

Name,Ticker,Identifier,SEDOL,Weight,Sector,Shares Held,Local Currency
ALDER CORP,ALD,013817101,2000001,60.5,-,1000.000,USD
BIRCH INC,BIR,090572207,2000002,38.0,-,2000.000,USD
US DOLLAR,-,CASH_USD,-,1.5,-,15000.000,USD

"{DISCLAIMER}"
""",
    "spdr-europe": """Fund Name:,Example UCITS ETF
ISIN:,IE0000000012
Holdings As Of:,14-Mar-2025

ISIN,SEDOL,Security Name,Currency,Number of Shares,Percent of Fund,Trade Country Name,Local Price,Sector Classification,Industry Classification,Base Market Value
FR0000000010,1,Alder SA,EUR,10,60.5,France,1,Energy,Oil,605000
DE0000000020,2,Birch AG,EUR,20,38,Germany,1,Utilities,Water,380000
Unassigned,Unassigned,Euro,EUR,15000,1.5,,,,,15000
""",
    "xtrackers": f""";{DISCLAIMER}
;14.03.2025
;Name;ISIN;Country;Currency;Exchange;Type of Security;Rating;Primary Listing;Industry Classification;Weighting
1;ALDER SA;FR0000000010;Frankreich;EUR;Paris;Aktien;Baa1;-;Energie;0,605
2;BIRCH AG;DE0000000020;Deutschland;EUR;XETRA;Aktien;-;-;Versorger;0,38
3;EURO CURRENCY;_CURRENCYEUR;-;EUR;-;Cash;-;-;unbekannt;0,015
""",
    "qualified-labels": """As of 2025-03-14
COMPONENT_NAME,Constituent Currency ISO Code,Bmk Wgt,Port Wgt,Active Wgt
Alder SA,EUR,50,60.5,10.5
Birch AG,EUR,50,38,-12
EUR cash,EUR,0,1.5,1.5
""",
    "weights-known-by-their-sum": """As of 2025-03-14
Company Name,Index Weight,%Change
Alder SA,60.5%,+0.2%
Birch AG,38%,-0.1%
US Dollar,1.5%,0%
""",
    "names-known-by-their-cells": """Au 14/03/2025
Valeur;Valorisation;+/- value;% AN
Alder SA;605 000,00 $US;1,00;60,5
Birch AG;380 000,00 $US;2,00;38
Compte courant;15 000,00 $US;0,00;1,5
""",
    "a-holding-that-is-a-number": """As of 2025-03-14
Ticker,Lines held,Holding,% of Portfolio
ALD,Alder plc,1000,60.5*
BIR,Birch plc,2000,38
,Cash & Cash Equivalents,15000,1.5
-----,-----,-----,-----
""",
    "german-statement": """Vermögensaufstellung zum 14.03.2025
ISIN;Gattungsbezeichnung;Bestand;Kurswert in EUR;% des Fondsvermögens
;Börsengehandelte Wertpapiere;;985.000,00;98,50
;Aktien
DE0000000010;Alder AG;100;605.000,00;60,50
DE0000000020;Birch AG;200;380.000,00;38,00
;Bankguthaben;;15.000,00;1,50
;Fondsvermögen;;1.000.000,00;100,00
;Anteilwert;;123,45;
""",
    "tree-with-the-fund-on-top": """As of 2025-03-14
Name,% Wgt,Pos
EXAMPLE EUROPE,100,
Industrials,100,
Alder SA,60.5,10
Birch AG,38,20
EUR cash,1.5,15000
""",
    "a-count-below": """Basket Trade Date,2025-03-14
Security Description,ISIN,Trading Currency,Constituent Weight (Base)
="Alder SA",FR0000000010,EUR,="0.605"
Birch AG,DE0000000020,EUR,0.38
EUR cash,CASH,EUR,0.015

Number of records,3
""",
    "summaries-beside-the-holdings": """As of 2025-03-14
Name,Ticker,Weight
Alder SA,ALD,60.5
Birch AG,BIR,38
EUR cash,,1.5
Name,Ticker,Weight
Alder SA,ALD,60.5
Name,Ticker,Weight
France,,62
Germany,,38
""",
    "xtrackers-us": """As of:,03/14/2025
Symbol,ISIN,CUSIP,SEDOL,Name,Weight %,$ Market Value,$ Notional Value,Quantity,Country,Sector,Asset Class
ALD,,,,Alder Corp,60.50%,"605,000.00",,10,US,Energy,Equity
BIR,,,,Birch Inc,38.00%,"380,000.00",,20,US,Utilities,Equity
,,,,Cash & Cash Equivalents,1.50%,"15,000.00",,,,,Cash
""",
    "amundi": f""";Nom du fonds;Exemple UCITS ETF
;Actifs détenus au 14/03/2025
;Code ISIN;Nom;Classe d'actifs;Devise;Poids;Secteur;Pays
;FR0000000010;ALDER SA;EQUITY;EUR;60,50 %;Énergie;France
;DE0000000020;BIRCH AG;EQUITY;EUR;38,00 %;Services aux collectivités;Allemagne
;;Liquidités;CASH;EUR;1,50 %;;
;{DISCLAIMER}
""",
    "ubs": """Example ETF (EUR) A-dis
As of: 14.03.2025
Securities;ISIN;Sedol Code;Currency;Price;Weight %
ALDER SA;FR0000000010;1;EUR;1'210.50;60.50000
BIRCH AG;DE0000000020;2;EUR;12.10;38.00000
EUR CASH;;;EUR;1.00;1.50000
Source: the administrator, 17.03.2025
""",
    "invesco": """Ticker,Company,Share/ Par,% TNA,Class of shares,CUSIP,Market value
ALD,Alder Corp,"1,000",60.50%,Common Stock,013817101,"$605,000.00"
BIR,Birch Inc,"2,000",38.00%,Common Stock,090572207,"$380,000.00"
USD,CASH & EQUIVALENTS,"15,000",1.50%,Currency,CASHUSD00,"$15,000.00"
# as of 2025-03-14
""",
    "vaneck": f"""Daily Holdings (%)  03/14/2025

Number,Ticker,Holding Name,Identifier (FIGI),Shares,Asset Class,Market Value (US$),Notional Value,% of Net Assets
1,ALD US,Alder Corp,BBG000000AA1,"1,000",Stock,"$605,000.00",--,60.50%
2,BIR US,Birch Inc,BBG000000BB2,"2,000",Stock,"$380,000.00",--,38.00%
3,--,Other/Cash,--,--,Cash,"$15,000.00",--,1.50%
"{DISCLAIMER}"
""",
    "ark": f"""date,fund,company,ticker,cusip,shares,market value ($),weight (%)
03/14/2025,EXMP,"ALDER CORP",ALD,013817101,"1,000","$605,000.00",60.50%
03/14/2025,EXMP,"BIRCH INC",BIR,090572207,"2,000","$380,000.00",38.00%
03/14/2025,EXMP,"EXAMPLE FS TRSY OBLIG MONEY MARKET",,X9USDEXMP,"15,000","$15,000.00",1.50%
"{DISCLAIMER}"
""",
    "global-x": f"""Example Thematic ETF
Fund Holdings Data as of 03/14/2025
% of Net Assets,Ticker,Name,SEDOL,Market Price ($),Shares Held,Market Value ($)
60.50,ALD,ALDER CORP,2000001,605.00,"1,000.00","605,000.00"
38.00,BIR,BIRCH INC,2000002,190.00,"2,000.00","380,000.00"
1.50,,CASH,,1.0,"15,000.00","15,000.00"
"{DISCLAIMER}"
""",
    "wisdomtree": """Date,Fund Ticker,Security Name,Security Ticker,Identifier,Quantity,Weight
3/14/2025,EXM,Alder Corp,ALD US,BBG000000AA1,1000,0.605
3/14/2025,EXM,Birch Inc,BIR US,BBG000000BB2,2000,0.38
3/14/2025,EXM,US DOLLAR,,,15000,0.015
""",
    "jpmorgan": """Example Equity ETF,,,,,,,As of Date: 03/14/2025
Ticker,Security Description,Security Type,Method,Shares/Par,Market Value (USD),Country,Currency,Sector,Industry,Coupon,Maturity Date,% of Market Value,% of Net Assets
ALD,ALDER CORP COMMON STOCK,DOMESTIC COMMON STOCK,Physical,1000,605000,United States,USD,Energy,Oil,,,61%,60.5%
BIR,BIRCH INC COMMON STOCK,DOMESTIC COMMON STOCK,Physical,2000,380000,United States,USD,Utilities,Water,,,38%,38%
,CASH,CURRENCIES,Physical,15000,15000,,USD,,,,,1%,1.5%
""",
    "first-trust": """<html><body><table><tr><td>Holdings of the Fund as of 3/14/2025</td></tr></table><table>
<tr><td>Security Name<td>Identifier<td>CUSIP<td>Classification<td>Shares / Quantity<td>Market Value<td>Weighting
<tr><td>Alder Corporation<td>ALD<td>013817101<td>Energy<td>1,000<td>$605,000.00<td>60.50%
<tr><td>Birch, Inc.<td>BIR<td>090572207<td>Utilities<td>2,000<td>$380,000.00<td>38.00%
<tr><td>US Dollar<td>$USD<td><td>Other<td>15,000<td>$15,000.00<td>1.50%</table></body></html>""",
    "fidelity": """Example Index ETF
Daily Holdings as of 14-Mar-2025
Ticker,CUSIP,ISIN,Security Name,Security Type,Currency,Quantity Held,Market Value,% of Net Assets
ALD,013817101,,ALDER CORP,Common Stock,USD,1000,605000,60.5
BIR,090572207,,BIRCH INC,Common Stock,USD,2000,380000,38
,,,NET OTHER ASSETS,,,,15000,1.5
Total:,,,,,,,1000000,100
""",
    "vanguard-us": """Holdings details
Example Balanced Fund
Equity,as of 03/14/2025

,SEDOL,HOLDINGS,TICKER,% OF FUNDS*,SUB-INDUSTRY,COUNTRY,SECURITYDEPOSITORYRECEIPTTYPE,MARKET VALUE,SHARES
,2000001,Alder Corp.,ALD,60.50%,Oil,US,---,"$605,000.00","1,000"

Fixed income,as of 03/14/2025

,SEDOL,HOLDINGS,COUPON/YIELD,% OF FUNDS*,MARKET VALUE,FACE AMOUNT,MATURITY DATE
,2000002,Birch Inc.,4.5%,38.00%,"$380,000.00","$400,000",05/15/2030

Short-term reserves,as of 03/14/2025

,SEDOL,HOLDINGS,% OF FUNDS*,MARKET VALUE,FACE AMOUNT
,---,US Dollar,1.50%,"$15,000.00","15,000"
""",
    "ishares-us-fund-of-funds": """Example Allocation ETF
Fund Holdings as of,"Mar 14, 2025"
Inception Date,"Nov 04, 2008"
Shares Outstanding,"1,200,000.00"
Stock,"-"

Ticker,Name,Sector,Asset Class,Market Value,Weight (%),Notional Value,Quantity,Price
ALD,ALDER CORP,Energy,Equity,"605,000.00",60.50,"605,000.00","1,000.00",605.00
BIR,BIRCH INC,Utilities,Equity,"380,000.00",38.00,"380,000.00","2,000.00",190.00
USD,USD CASH,Cash and/or Derivatives,Cash,"15,000.00",1.50,"15,000.00","15,000.00",100.00

Fund Holdings as of,"Mar 14, 2025"
Ticker,Name,Sector,Asset Class,Market Value,Weight (%),Notional Value,Quantity,Price
CED,CEDAR INC,Energy,Equity,"1,000,000.00",100.00,"1,000,000.00","1.00",1.00
""",
    "ishares-france": """Positions du fonds au,"14/mars/2025"

Ticker,Nom,Secteur,Classe d'actifs,Valeur de marché,Pondération (%),Valeur notionnelle,Actions,Prix,Lieu,Bourse,Devise de marché
"ALD","ALDER SA","Énergie","Actions","605 000,00","60,50","605 000,00","1 000,00","605,00","France","Paris","EUR"
"BIR","BIRCH AG","Santé","Actions","380 000,00","38,00","380 000,00","2 000,00","190,00","Allemagne","Xetra","EUR"
"EUR","EUR CASH","Liquidités et/ou produits dérivés","Liquidités","15 000,00","1,50","15 000,00","15 000,00","100,00","Union européenne","-","EUR"
""",
    "ishares-netherlands": """Fondsposities per,"14/mrt/2025"
Ticker,Naam,Sector,Beleggingscategorie,Marktwaarde,Weging (%),Nominale waarde,Aandelen,Locatie,Beursvaluta
ALD,ALDER NV,Energie,Aandelen,"605.000,00","60,50","605.000,00","1.000,00",Nederland,EUR
BIR,BIRCH AG,IT,Aandelen,"380.000,00","38,00","380.000,00","2.000,00",Duitsland,EUR
EUR,EUR CASH,Liquide middelen en/of derivaten,Liquide middelen,"15.000,00","1,50","15.000,00","15.000,00",-,EUR
""",
    "administrator": """Date,Account,StockTicker,CUSIP,SecurityName,Shares,Price,MarketValue,Weightings,NetAssets,SharesOutstanding
03/14/2025,EXMP,ALD,013817101,Alder Corp,1000,605,605000,60.50%,1000000,50000
03/14/2025,EXMP,BIR,090572207,Birch Inc,2000,190,380000,38.00%,1000000,50000
03/14/2025,EXMP,Cash&Other,Cash&Other,Cash & Other,15000,1,15000,1.50%,1000000,50000
""",
    "custodian-with-subtotals": """Portfolio valuation
Valuation date:;14.03.2025
Printed:;17.03.2025
Security description;ISIN;Quantity;Market value (local);Market value (base)
Equities;;;;
Alder SA;FR0000000010;1.000;1;605.000,00
Birch AG;DE0000000020;2.000;1;380.000,00
Total equities;;;;985.000,00
Cash;;;;
Current account EUR;;;;15.000,00
Subtotal;;;;15.000,00
Net assets;;;;1.000.000,00
""",
    "sums-above-their-rows": """Inventaire au 14 mars 2025
Libellé;Quantité;Valeur boursière;% actif net
Actions;;985 000,00;98,50
Alder SA;1 000;605 000,00;60,50
Birch AG;2 000;380 000,00;38,00
Liquidités;;15 000,00;1,50
;;1 000 000,00;100,00
""",
    "two-row-header": """Stichtag;14.03.2025
Wertpapier;Markt;Anteil am
Name;Wert;Fondsvermögen
Alder AG;605.000,00;60,50
Birch AG;380.000,00;38,00
Bankguthaben;15.000,00;1,50
Summe;1.000.000,00;100,00
""",
    "tpt": """1_Portfolio_identifying_data;3_Portfolio_name;5_Net_asset_valuation;6_Valuation_date;12_CIC_code;14_Identification_code;17_Instrument_name;17b_Asset_liability;22_Market_valuation_QC;24_Market_valuation_PC;26_Valuation_weight;46_Issuer_name
LU1;Example;1000000;2025-03-14;FR31;FR0000000010;Alder;A;1;605000;0.605;Alder SA
LU1;Example;1000000;2025-03-14;DE21;DE0000000020;Birch 4% 2030;A;1;380000;0.38;Birch AG
LU1;Example;1000000;2025-03-14;XT72;CASH;Account;A;1;15000;0.015;Cedar Bank
""",
}


def assert_is_the_portfolio(path):
    holdings = read_holdings(path)
    assert [position.weight for position in holdings.positions] == [Decimal("60.5"), 38, Decimal("1.5")]
    assert holdings.as_of == date(2025, 3, 14)
    issuer = check("ucits", holdings).results[0]
    assert (issuer.status, issuer.measured) == ("breach", Decimal("60.5"))
    assert [group.name[:5].title() for group in issuer.groups] == ["Alder", "Birch"]


@pytest.mark.parametrize("layout", LAYOUTS)
def test_as_text(tmp_path, layout):
    path = tmp_path / ("holdings.xls" if LAYOUTS[layout].startswith("<") else "holdings.csv")
    path.write_text(LAYOUTS[layout], "utf-8")
    assert_is_the_portfolio(path)


@pytest.mark.parametrize(
    ("label", "is_weight"),
    [("Constituent Weight (Base)", True), ("HoldingsPercent", True), ("Benchmark Weight", False)],
)
def test_a_label_of_weights_that_is_not_listed(tmp_path, label, is_weight):
    path = tmp_path / "holdings.csv"
    path.write_text(f"Name,Market Value,{label}\nAlder SA,600,60\nBirch AG,380,38\n", "utf-8")
    assert (read_holdings(path).weighing == "weights") == is_weight


def test_a_weight_too_small_to_print_comes_from_the_value(tmp_path):
    path = tmp_path / "holdings.csv"
    path.write_text("Name,% of funds,Market value\nAlder SA,99.00%,99000\nBirch AG,<0.01%,5\n", "utf-8")
    assert read_holdings(path).positions[1].weight == Decimal("0.005")


def test_a_leveraged_fund_that_weighs_its_swaps_at_their_notionals(tmp_path):
    path = tmp_path / "holdings.csv"
    path.write_text("Name,Weight\nAlder SA,60\nBirch AG,40\nCEDAR INDEX SWAP,200\n", "utf-8")
    assert read_holdings(path).weight_sum == 300


def test_a_workbook_with_a_sheet_for_each_kind_and_percentages_as_fractions(tmp_path):
    book = openpyxl.Workbook()
    book.active.append(["This workbook is for information only."])
    sheets = {"Shares": [["Alder SA", 0.605], ["Birch AG", 0.38]], "Cash": [["EUR cash", 0.015]]}
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in [["As at", date(2025, 3, 14)], [], ["Holding name", "Weight (%)"], *rows]:
            sheet.append(row)
    book.save(tmp_path / "holdings.xlsx")
    assert_is_the_portfolio(tmp_path / "holdings.xlsx")


def test_spreadsheet_ml_with_an_overview_before_the_holdings(tmp_path):
    def sheet(name, *rows):
        cells = (
            "".join(f'<Cell><Data ss:Type="String">{cell}</Data></Cell>' for cell in row) for row in rows
        )
        return (
            f'<Worksheet ss:Name="{name}"><Table><Row>{"</Row><Row>".join(cells)}</Row></Table></Worksheet>'
        )

    namespace = "urn:schemas-microsoft-com:office:spreadsheet"
    rows = [("Alder & Co", "60.50"), ("Birch AG", "38.00"), ("USD CASH", "1.50")]
    (tmp_path / "fund.xls").write_text(
        f'<?xml version="1.0"?><Workbook xmlns="{namespace}" xmlns:ss="{namespace}">'
        + sheet("Overview", ("Inception Date", "01-Feb-2010"))
        + sheet("Holdings", ("14-Mar-2025",), ("Name", "Weight (%)"), *rows)
        + "</Workbook>",
        "utf-8-sig",
    )
    assert_is_the_portfolio(tmp_path / "fund.xls")


def written(tmp_path, text):
    path = tmp_path / "holdings.csv"
    path.write_text(text, "utf-8")
    return read_holdings(path)


def test_a_gain_is_not_a_value(tmp_path):
    holdings = written(tmp_path, "Libellé;+/- value;Valeur boursière\nAlder SA;1;60\nBirch AG;9;40\n")
    assert [position.weight for position in holdings.positions] == [60, 40]


def test_a_column_known_only_by_its_cells_is_noted(tmp_path):
    assert "'Index Weight'" in written(tmp_path, LAYOUTS["weights-known-by-their-sum"]).notes[0]


def test_of_two_unknown_columns_that_add_up_neither_is_taken(tmp_path):
    with pytest.raises(InputError, match="--map weight"):
        written(tmp_path, "Name,Index Weight,Ours\nAlder SA,60,50\nBirch AG,40,50\n")


def test_the_fractions_of_a_leveraged_fund(tmp_path):
    assert written(tmp_path, "Name,Weight\nAlder SA,0.7\nBirch AG,0.6\n").weight_sum == 130


def test_weights_that_are_not_of_net_assets_are_noted(tmp_path):
    assert "net assets" in written(tmp_path, "Name,% of market value\nAlder SA,100\n").notes[0]


def test_asset_classes_are_no_groups_of_companies(tmp_path):
    holdings = written(tmp_path, "Name,Group,Weight\nAlder SA,Equities,60\nBirch AG,Oak Holding,40\n")
    assert [position.group for position in holdings.positions] == ["", "Oak Holding"]
