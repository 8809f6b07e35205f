"""Reports of the years when EDGAR took only plain text."""

from datetime import date

from regsift.document import read_bytes
from regsift.facts.kinds import kind_of
from tests.support.reports import holdings_of, text_report

TITLE = "MARLOW BALANCED FUND\n\nSTATEMENT OF INVESTMENTS\n\nJuly 31, 1999\n\n"


def test_figures_that_stand_in_no_columns():
    (fund,) = text_report("""
INVESTMENTS JUNE 30, 1997 (UNAUDITED)

COMMON STOCKS - 100.0%
 SHARES VALUE (NOTE 1)
  (000S)
AEROSPACE - 60.0%
Borland Aero Co.   120,400 $ 6,300
Lockridge Marine Corp.   45,000  4,700
  11,000
CHEMICALS - 40.0%
Sealed Bay Corp. (a)  50,100  2,200
Minnetonka Mining & Milling
 Co.   80,000  8,000
  10,200
TOTAL INVESTMENT IN SECURITIES - 100%
 (Cost $19,500)  $ 21,200
""").funds
    assert holdings_of(fund) == [
        ("Borland Aero Co.", 120_400, 6_300_000),
        ("Lockridge Marine Corp.", 45_000, 4_700_000),
        ("Sealed Bay Corp.", 50_100, 2_200_000),
        ("Minnetonka Mining & Milling Co.", 80_000, 8_000_000),
    ]
    assert fund.complete


def test_lines_of_dots_between_holdings():
    rows = """
                                                  Shares/Par          Value
  Harlow Bancorp                                     210,500    $   960,000
  Orrin Telecom                                      100,000        490,000
  .........................................................................
  Coastline Power, 7.75%, 10/15/35                   300,000        310,000
  .........................................................................
  Total Investments                                               1,760,000
"""
    (fund,) = text_report(TITLE + rows).funds
    assert holdings_of(fund)[2] == ("Coastline Power, 7.75%, 10/15/35", 300_000, 310_000)
    assert fund.complete


def test_a_date_that_ends_a_name_is_no_footer_and_the_auditors_date_is_not_the_funds():
    (fund,) = text_report("""
Boston, Massachusetts
September 10, 1999

The fund's portfolio

July 31, 1999

<TABLE>
PRINCIPAL AMOUNT                                                        VALUE
<S>              <C>                                             <C>
     $2,000,000  Windmere Funding Corp. (NON) yield of 5.13%,
                   August 20, 1999                               $  1,994,000
                 Total Investments (cost $1,994,000)             $  1,994,000
</TABLE>

(NON) Not rated by any agency.
""").funds
    assert holdings_of(fund) == [
        ("Windmere Funding Corp. yield of 5.13%, August 20, 1999", 2_000_000, 1_994_000)
    ]
    assert fund.as_of == date(1999, 7, 31)


def test_a_name_with_a_small_initial_does_not_swallow_its_heading():
    rows = """
<TABLE>
                                                      Shares          Value
<S>                                                   <C>        <C>
Internet -- 100.0%
 eBuy, Inc.                                           30,000     $1,848,000
Total Investments                                                 1,848,000
</TABLE>
"""
    (holding,) = text_report(TITLE + rows).funds[0].holdings
    assert (holding.name, holding.category, holding.coupon) == ("eBuy, Inc.", ("Internet",), None)


def test_a_heading_beside_its_list_of_people():
    report = text_report("""
 Officers and Trustees         Leon K. Levay, Chairman of the Board of Trustees
                               Edwin C. Halvern 3d, President and Trustee

 Investment Advisor            Marlow Advisers, Inc.

 Independent Auditors          Orr & Pike LLP
""")
    assert {person.name: person.roles for person in report.people} == {
        "Leon K. Levay": ("chairman of the board",),
        "Edwin C. Halvern 3d": ("president", "trustee"),
    }


def test_a_biography_in_prose_gives_only_the_posts_before_its_verb():
    text = """
STATEMENT OF ADDITIONAL INFORMATION

TRUSTEES AND OFFICERS

The Trustees and officers are listed below, with their principal occupations.

RALPH F. COXE (65), Trustee and President, is Chairman, Chief
Executive Officer and a Director of Pell Corp.
"""
    assert kind_of(read_bytes(text.encode(), "a.txt")) == "fund_report"
    assert [person.roles for person in text_report(text).people] == [("trustee", "president")]


def test_page_titles_headers_and_bare_percentages_stay_out_of_the_holdings():
    header = """
                                                               Market Value
                                                    Shares       See Note 1
"""
    first = """
 Common Stocks--97.1%
 Harlow Bancorp                                     10,000      $ 2,060,000

MARLOW BALANCED FUND

STATEMENT OF INVESTMENTS continued
"""
    second = """
 Orrin Telecom                                      20,000        1,921,000
 Total Investments                                    97.1%       3,981,000
 Other Assets Net of Liabilities                       2.9          119,000
 Net Assets                                          100.0%     $ 4,100,000
"""
    (fund,) = text_report(TITLE + header + first + header + second).funds
    assert [holding.category for holding in fund.holdings] == [("Common Stocks",)] * 2
    assert (fund.complete, fund.other_tables) == (True, ())


def test_a_header_that_stands_apart_from_its_table():
    rows = """
                                                                    Market Value
                                                          Shares      See Note 1
================================================================================
 Common Stocks--97.0%
--------------------------------------------------------------------------------
 Consumer Discretionary--97.0%
--------------------------------------------------------------------------------
 Auto Components--97.0%
 Delphine Corp.                                          100,000    $  1,320,000
 Leer Corp.                                               20,000         925,000
 Total Investments                                                     2,245,000
"""
    (fund,) = text_report(TITLE + rows).funds
    assert holdings_of(fund) == [("Delphine Corp.", 100_000, 1_320_000), ("Leer Corp.", 20_000, 925_000)]
