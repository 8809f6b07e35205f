"""The ways in which fund families set out a schedule of investments in HTML."""

# ruff: noqa: E501  (each row or sentence of a fixture stays on one line)

from datetime import date

import pytest

from tests.support.reports import holdings_of, html_report, paragraphs, table

TITLE = paragraphs("!Marlow Growth Fund", "!Schedule of Investments", "June 30, 2021 (Unaudited)")


def fund(rows, *after, title=TITLE):
    (only,) = html_report(title, table(rows), *after).funds
    return only


def test_shares_before_names_with_signs_in_their_own_cells():
    found = fund("""
        !Shares | | | !Value |
        | !COMMON STOCKS – 99.0% | | |
        | !Banks – 99.0% | | |
        1,200 | Harlow Bancorp, Inc.* | $ | 60,000 |
        800 | Total Systems Corp. | | 39,500 |
        45 | 3D Widgets, Inc. (a) | | 500 |
        | | | 100,000 |
        | !TOTAL COMMON STOCKS (Cost $80,000) | | 100,000 |
        | !TOTAL INVESTMENTS – 101.0% (Cost $80,000) | | 100,000 |
        | Liabilities in Excess of Other Assets – (1.0)% | | (990 | )
        | !NET ASSETS – 100.0% | $ | 99,010 |
    """)
    assert holdings_of(found) == [
        ("Harlow Bancorp, Inc.", 1200, 60000),
        ("Total Systems Corp.", 800, 39500),
        ("3D Widgets, Inc.", 45, 500),
    ]
    assert (found.name, found.as_of) == ("Marlow Growth Fund", date(2021, 6, 30))
    assert (found.total_investments, found.net_assets, found.schedule) == (100000, 99010, "agrees")
    assert found.holdings[0].category == ("COMMON STOCKS", "Banks")
    assert round(found.holdings[0].weight, 1) == 60.6


def test_thousands_apply_to_each_column_that_says_so():
    found = fund(
        """
        !Common Stocks - 60.0% | |
        | Shares | Value (000s)
        Harlow Bancorp, Inc. | 120,000 | $6,000
        !Nonconvertible Bonds - 39.0% | |
        | Principal Amount (000s) | Value (000s)
        Orrin Telecom, Inc.: | |
        >4.25% 3/1/27 | $2,000 | 2,100
        >5.5% 9/15/72 (b) | 1,700 | 1,800
        !Money Market Funds - 1.0% | |
        | Shares | Value (000s)
        Marlow Cash Central Fund 0.06% (c) | |
        (Cost $100) | 99,980 | 100
        !TOTAL INVESTMENT IN SECURITIES - 100.0% | |
        !(Cost $9,000) | | 10,000
        !NET OTHER ASSETS (LIABILITIES) - 0.0% | | 4
        !NET ASSETS - 100% | | $10,004
        """,
        title=paragraphs(
            "!Marlow Balanced Fund", "!Investments June 30, 2021", "Showing Percentage of Net Assets"
        ),
    )
    assert holdings_of(found) == [
        ("Harlow Bancorp, Inc.", 120_000, 6_000_000),
        ("Orrin Telecom, Inc. 4.25% 3/1/27", 2_000_000, 2_100_000),
        ("Orrin Telecom, Inc. 5.5% 9/15/72", 1_700_000, 1_800_000),
        ("Marlow Cash Central Fund 0.06%", 99_980, 100_000),
    ]
    assert [(h.issuer, h.coupon, h.maturity) for h in found.holdings[1:3]] == [
        ("Orrin Telecom, Inc.", 4.25, "2027-03-01"),
        ("Orrin Telecom, Inc.", 5.5, "2072-09-15"),
    ]
    assert (found.total_investments, found.net_assets) == (10_000_000, 10_004_000)


def test_a_note_on_thousands_that_spares_the_shares():
    found = fund(
        """
        | Shares/Par | $ Value
        (Cost and value in $000s) | |
        !COMMON STOCKS 90.0% | |
        !Media 90.0% | |
        Pell Studios (1) | 450,000 | 9,000
        Total Media | | 9,000
        !BONDS 10.0% | |
        Orrin Telecom, 4.25%, 3/1/27 | 1,000,000 | 1,000
        !Total Investments in Securities | |
        !100.0% of Net Assets (Cost $8,000) | | $10,000
        """,
        paragraphs("!STATEMENT OF ASSETS AND LIABILITIES", "($000s, except shares and per share amounts)"),
        table("""
        Investments in securities, at value (cost $8,000) | $10,000
        Total assets | 10,050
        Total liabilities | 48
        !NET ASSETS | $10,002
        !NET ASSET VALUE PER SHARE |
        Investor Class ($7,002,000 / 350,100 shares outstanding) | $20.00
        I Class ($3,000,000 / 149,254 shares outstanding) | $20.10
        """),
    )
    assert holdings_of(found) == [
        ("Pell Studios", 450_000, 9_000_000),
        ("Orrin Telecom, 4.25%, 3/1/27", 1_000_000, 1_000_000),
    ]
    assert (found.total_investments, found.net_assets, found.total_assets) == (
        10_000_000,
        10_002_000,
        10_050_000,
    )
    assert [(v.share_class, v.value) for v in found.values_per_share] == [
        ("Investor Class", 20),
        ("I Class", 20.1),
    ]


def test_rate_and_maturity_columns_without_percent_signs():
    found = fund("""
        | Rate (%) | Maturity date | | Par value^ | Value
        !Corporate bonds 98.0% | | | | | $9,800,000
        (Cost $9,500,000) | | | | |
        !Energy 60.0% | | | | | 6,000,000
        Calder Pipelines LP (A) | 4.500 | 04-15-38 | | 3,900,000 | 4,000,000
        Calder Pipelines LP | 5.125 | 01-15-28 | EUR | 1,800,000 | 2,000,000
        !Utilities 38.0% | | | | | 3,800,000
        Dunmore Power Company | 3.000 | 06-01-30 | | 3,700,000 | 3,800,000
        !Total investments (Cost $9,500,000) 98.0% | | | | | $9,800,000
        !Other assets and liabilities, net 2.0% | | | | | 200,000
        !Total net assets 100.0% | | | | | $10,000,000
    """)
    assert [(h.issuer, h.coupon, h.maturity, h.quantity, h.value) for h in found.holdings] == [
        ("Calder Pipelines LP", 4.5, "2038-04-15", 3_900_000, 4_000_000),
        ("Calder Pipelines LP", 5.125, "2028-01-15", 1_800_000, 2_000_000),
        ("Dunmore Power Company", 3, "2030-06-01", 3_700_000, 3_800_000),
    ]
    assert found.holdings[2].category == ("Corporate bonds", "Utilities")
    assert found.schedule == "agrees"


def test_cost_column_between_quantity_and_value():
    found = fund("""
        Shares | | Cost | Market Value
        | !COMMON STOCKS — 100.0% | |
        | !Cable — 100.0% | |
        10,000 | Pell Cable Corp., Cl. A† | $ 150,000 | $ 400,000
        5,000 | Quay Media plc, ADR | 90,000 | 100,000
        | | 240,000 | 500,000
        | !TOTAL COMMON STOCKS | 240,000 | 500,000
        | !TOTAL INVESTMENTS — 100.0% | $ 240,000 | $ 500,000
    """)
    assert holdings_of(found) == [
        ("Pell Cable Corp., Cl. A", 10000, 400000),
        ("Quay Media plc, ADR", 5000, 100000),
    ]
    assert found.total_investments == 500000


def test_percent_of_net_assets_after_the_value():
    found = fund("""
        Security | Country | Shares | Value | % of Net Assets
        !COMMON STOCKS | | | |
        Norrland Paper AB | Sweden | 4,000 | $ 120,000 | 12.0
        Osaka Tools Co., Ltd. | Japan | 900 | 870,000 | 87.0%
        Pampas Rail SA | Argentina | 300 | — | 0.0
        !TOTAL COMMON STOCKS | | | 990,000 | 99.0
        !TOTAL INVESTMENTS (Cost $700,000) | | | 990,000 | 99.0
        Other Assets & Liabilities, Net | | | 10,000 | 1.0
        !NET ASSETS | | | $1,000,000 | 100.0%
    """)
    assert [(h.quantity, h.value, h.coupon) for h in found.holdings] == [
        (4000, 120000, None),
        (900, 870000, None),
        (300, 0, None),
    ]
    assert found.holdings[0].issuer == "Norrland Paper AB"
    assert (found.total_investments, found.net_assets) == (990000, 1000000)


def test_municipal_bonds_under_one_issuer_with_ratings_and_calls():
    found = fund("""
        Principal Amount (000) | Description (1) | Optional Call Provisions (2) | Ratings (3) | Value
        | !Ohio – 98.5% (100.0% of Total Investments) | | |
        $ 1,500 | Elm County, Ohio, Hospital Revenue Bonds, Series 2017A, 5.000%, 8/01/42 | 2/28 at 100.00 | AA– | $ 1,700,500
        | Ash City, Ohio, Water Revenue Bonds, Series 2016: | | |
        500 | 4.000%, 12/01/30 | 6/26 at 100.00 | Aa2 | 560,000
        250 | 5.000%, 12/01/35 – AGM Insured | No Opt. Call | N/R | 300,000
        2,250 | Total Ohio | | | 2,560,500
        $ 2,250 | !Total Long-Term Investments (cost $2,400,000) | | | 2,560,500
        | Other Assets Less Liabilities – 1.5% | | | 39,500
        | !Net Assets Applicable to Common Shares – 100% | | | $ 2,600,000
    """)
    assert [(h.quantity, h.value, h.coupon, h.maturity) for h in found.holdings] == [
        (1_500_000, 1_700_500, 5, "2042-08-01"),
        (500_000, 560_000, 4, "2030-12-01"),
        (250_000, 300_000, 5, "2035-12-01"),
    ]
    assert found.holdings[2].name.startswith(
        "Ash City, Ohio, Water Revenue Bonds, Series 2016 5.000%, 12/01/35"
    )
    assert (found.total_investments, found.net_assets, found.schedule) == (2_560_500, 2_600_000, "agrees")


def test_principal_first_with_coupon_and_maturity_after_the_name():
    found = fund("""
        Face Amount | Security | Rate | Maturity Date | Value
        | !U.S. TREASURY OBLIGATIONS — 99.9% | | |
        $ 2,000,000 | U.S. Treasury Note | 2.250 % | 11/15/2027 | $ 2,050,000
        1,000,000 | U.S. Treasury Bond | 3.000 | 2/15/2049 | 1,100,000
        | !Total Investments (Cost $3,000,000) | | | 3,150,000
    """)
    assert [(h.quantity, h.value, h.coupon, h.maturity) for h in found.holdings] == [
        (2_000_000, 2_050_000, 2.25, "2027-11-15"),
        (1_000_000, 1_100_000, 3, "2049-02-15"),
    ]


def test_a_money_market_fund_gives_amortised_cost():
    found = fund("""
        | Principal Amount | Amortized Cost
        !Commercial Paper (70.0%) | |
        Tarn Funding LLC, 0.20%, 8/2/2021 | $7,000,000 | $6,998,717
        !Repurchase Agreements (30.0%) | |
        Wexford Securities, 0.05%, dated 6/30/2021, due 7/1/2021, collateralized by $3,100,000 U.S. Treasury Notes due 5/15/2031 | | 3,000,000
        !Total Investments (100.0%) | | 9,998,717
    """)
    assert [(h.quantity, h.value, h.maturity) for h in found.holdings] == [
        (7_000_000, 6_998_717, "2021-08-02"),
        (None, 3_000_000, "2021-07-01"),
    ]


def test_a_table_over_pages_with_repeated_titles_and_footers():
    header = "| Shares | Value"
    report = html_report(
        TITLE,
        table(
            f"{header}\n!Common Stocks—100.0% | |\n!Banks—100.0% | |\nHarlow Bancorp | 100 | $1,000\nIvy Bank | 50 | 2,000"
        ),
        table("12 | Marlow Funds Semi-Annual Report | See notes to financial statements."),
        "<hr>",
        TITLE,
        table(f"""{header}
            !Common Stocks (continued) | |
            !Banks (continued) | |
            Juniper Financial | 10 | $3,000
            !Total Investments | | 6,000
            !Net Assets | | $6,000"""),
    )
    (found,) = report.funds
    assert [holding.name for holding in found.holdings] == ["Harlow Bancorp", "Ivy Bank", "Juniper Financial"]
    assert found.holdings[2].category == ("Common Stocks", "Banks")


def test_largest_holdings_before_the_schedule_are_not_counted():
    report = html_report(
        paragraphs("!Portfolio Holdings"),
        table(
            "Company | Shares | Value\nIvy Bank | 50 | 2,000\nHarlow Bancorp | 100 | 1,000\nKiln Co. | 5 | 900"
        ),
        TITLE,
        table(
            "| Shares | Value\nHarlow Bancorp | 100 | 1,000\nIvy Bank | 50 | 2,000\nKiln Co. | 5 | 900\nTotal Investments | | 3,900"
        ),
    )
    assert [(found.name, len(found.holdings), found.schedule) for found in report.funds] == [
        ("Marlow Growth Fund", 3, "agrees")
    ]


def test_several_funds_share_one_statement_with_a_column_each():
    def schedule(name, value):
        rows = f"| Shares | Value\nIvy Bank | 50 | {value}\nTotal Investments (Cost $1,000) | | {value}"
        return table(f"!{name} | \nPortfolio of Investments | December 31, 2020") + table(rows)

    report = html_report(
        schedule("Marlow Value Fund", "2,000,000"),
        schedule("Marlow Income Fund", "5,000,000"),
        paragraphs("!Statements of Assets and Liabilities"),
        table("""
            | Value Fund | Income Fund
            Investments, at value | $2,000,000 | $5,000,000
            Cash | 10,000 | —
            !Net Assets | $2,010,000 | $4,990,000
            Class A: | |
            >Net assets | $2,010,000 | $990,000
            >Net asset value and redemption price per share | $10.05 | $9.90
            >Maximum offering price per share (net asset value plus sales charge) | $10.61 | $10.45
            Class I: | |
            >Net asset value, offering and redemption price per share | — | $9.95
        """),
        table(
            "| Level 1 | Level 2 | Level 3 | Total\nCommon Stocks | $4,000,000 | $900,000 | $100,000 | $5,000,000"
        ),
    )
    value, income = report.funds
    assert (value.name, value.net_assets, income.name, income.net_assets) == (
        "Marlow Value Fund", 2_010_000, "Marlow Income Fund", 4_990_000,
    )  # fmt: skip
    assert [(v.share_class, v.value) for v in income.values_per_share] == [
        ("Class A", 9.9),
        ("Class I", 9.95),
    ]
    assert value.fair_value_levels is None
    levels = income.fair_value_levels
    assert (levels.level_1, levels.level_2, levels.level_3) == (4_000_000, 900_000, 100_000)


def test_a_statement_of_net_assets():
    found = fund(
        """
        | Shares | Market Value ($000)
        !Common Stocks (99.0%) | |
        * Harlow Bancorp Inc. | 1,000,000 | 99,000
        !Total Investments (99.0%) (Cost $70,000) | | 99,000
        | | Amount ($000)
        !Other Assets and Liabilities (1.0%) | |
        Receivables for Accrued Income | | 1,500
        Payables to the Manager | | (500)
        !Net Assets (100%) | |
        Applicable to 5,000,000 outstanding $.001 par value shares | | 100,000
        !Net Asset Value Per Share | | $20.00
        """,
        paragraphs("* Non-income-producing security."),
        title=paragraphs(
            "Marlow Index Fund", "!Financial Statements", "!Statement of Net Assets", "As of June 30, 2021"
        ),
    )
    assert (found.name, found.total_investments, found.net_assets) == (
        "Marlow Index Fund",
        99_000_000,
        100_000_000,
    )
    assert [value.value for value in found.values_per_share] == [20]
    assert found.holdings[0].footnotes == ("Non-income-producing security.",)


def test_short_sales_after_the_total_stand_apart():
    found = fund(
        """
        | Shares | Value
        Harlow Bancorp | 100 | $12,000
        !Total Investments – 120.0% | | 12,000
        !Securities Sold Short – (20.0)% | |
        Kiln Co. | (40) | (2,000)
        !Total Securities Sold Short (Proceeds $2,100) | | (2,000)
        !Total Investments, net of securities sold short | | 10,000
        !Net Assets | | $10,000
        """,
        paragraphs("!Futures Contracts"),
    )
    assert (found.total_investments, found.schedule, found.other_tables) == (
        12000,
        "agrees",
        ("Futures contracts",),
    )
    assert [(h.name, h.quantity, h.value) for h in found.short_positions] == [("Kiln Co.", -40, -2000)]


def test_purchased_options_with_columns_of_their_own():
    found = fund("""
        | | | Shares | Value
        Harlow Bancorp | | | 100 | $12,000
        Description | Number of Contracts | Exercise Price | Notional Amount | Value
        !Put Options Purchased – 2.0% | | | |
        Broad Market Index, expiring 9/17/21 | 10 | $400.00 | $430,000 | 250
        !Total Investments | | | | 12,250
    """)
    assert [(h.quantity, h.value) for h in found.holdings] == [(100, 12000), (10, 250)]


def test_affiliates_follow_a_first_total():
    found = fund("""
        | Shares | Value
        Harlow Bancorp | 100 | $12,000
        !Total Investments in Securities (Cost $9,000) | | 12,000
        !INVESTMENTS IN AFFILIATES 4.0% | |
        Marlow Short-Term Portfolio | 50 | 500
        !Total Investments in Affiliates | | 500
        !Total Investments 100.0% | | $12,500
        !Net Assets 100.0% | | $12,500
    """)
    assert (found.total_investments, len(found.holdings)) == (12500, 2)


def test_a_schedule_that_misses_its_total_is_not_complete():
    found = fund(
        "| Shares | Value\nHarlow Bancorp | 100 | 1,000\nIvy Bank | 50 | 2,000\nTotal Investments | | 9,000"
    )
    assert (found.schedule, found.complete, found.holdings_sum, found.total_investments) == (
        "disagrees",
        False,
        3000,
        9000,
    )


def test_a_schedule_that_is_cut_short_is_not_complete():
    found = fund("| Shares | Value\nHarlow Bancorp | 100 | 1,000\nIvy Bank | 50 | 2,000\nKiln Co. | 5 | 900")
    assert (found.schedule, found.complete, found.total_investments) == ("no_total", False, None)


def test_a_summary_schedule_adds_up_but_is_not_complete():
    found = fund("""
        | Shares | Value† | Percentage of Net Assets
        !Energy | | |
        Calder Pipelines | 100 | $4,000 | 40.0%
        Other Securities | | 6,000 | 60.0%
        !Total Energy | | 10,000 | 100.0%
        !TOTAL INVESTMENTS | | $10,000 | 100.0%
    """)
    assert holdings_of(found) == [("Calder Pipelines", 100, 4000), ("Other Securities", None, 6000)]
    assert (found.schedule, found.complete) == ("summary", False)


def test_net_assets_from_a_note_under_the_schedule():
    found = fund(
        """
        !COMMON STOCKS (98.0%)* | Shares | Value
        Harlow Bancorp | 100 | $980,000
        !TOTAL INVESTMENTS | |
        Total investments (cost $900,000) | | $980,000
        """,
        paragraphs(
            "Notes to the fund's portfolio", "* Percentages indicated are based on net assets of $1,000,000."
        ),
        title=paragraphs("!Marlow Growth Fund", "!The fund's portfolio 6/30/21 (Unaudited)"),
    )
    assert (found.as_of, found.net_assets, found.holdings[0].category) == (
        date(2021, 6, 30),
        1_000_000,
        ("COMMON STOCKS",),
    )


def test_each_category_in_a_table_of_its_own_under_a_paragraph():
    report = html_report(
        TITLE,
        table("Issuer | Shares | Value ($)"),
        paragraphs("!Common Stocks 90.0%"),
        table("Harlow Bancorp | 100 | 9,000\nTotal Common Stocks | | 9,000"),
        paragraphs("!Money Market Funds 10.0%"),
        table(
            "Marlow Cash Fund, 0.05% (a) | 1,000 | 1,000\nTotal Investments in Securities (Cost: $8,000) | | 10,000"
        ),
    )
    assert [(h.name, h.category) for h in report.funds[0].holdings] == [
        ("Harlow Bancorp", ("Common Stocks",)),
        ("Marlow Cash Fund, 0.05%", ("Money Market Funds",)),
    ]


def test_a_column_of_years_is_the_maturity():
    found = fund("""
        | Coupon | Maturity | Principal Amount | Value
        Dunmore Power | 6.50 | 2031 | 500,000 | 520,000
        Elm Rail | 7.25% | 2029 | 250,000 | 260,000
        Total Investments | | | | 780,000
    """)
    assert [(h.coupon, h.maturity, h.quantity) for h in found.holdings] == [
        (6.5, "2031", 500000),
        (7.25, "2029", 250000),
    ]


def test_a_short_shareholder_report_gives_net_assets_without_a_schedule():
    (found,) = html_report(
        paragraphs(
            "!Marlow Growth Fund",
            "Annual Shareholder Report | December 31, 2024",
            "This annual shareholder report contains important information about Marlow Growth Fund for the period of January 1, 2024 to December 31, 2024.",
            "!Key Fund Statistics",
        ),
        table("Fund net assets (in millions) | $1,250.5\nTotal number of portfolio holdings | 61"),
    ).funds
    assert (found.name, found.as_of, found.net_assets) == (
        "Marlow Growth Fund",
        date(2024, 12, 31),
        1_250_500_000,
    )
    assert (found.schedule, found.complete) == ("absent", False)


def test_an_industry_column_beside_the_names_and_marks_in_cells_of_their_own():
    found = fund("""
        Industry | Common Stocks | | Shares Held | Value
        Aerospace & Defense - 60.0% | Tarn Aviation, Inc. | (1) | 300 | $ 4,000
        | Quay Rotors Corp. | | 100 | 2,000
        Banks - 40.0% | Harlow Bancorp | | 50 | 4,000
        | Total Investments (Cost - $8,000) - 100.0% | | | 10,000
    """)
    assert [(h.name, h.quantity, h.category) for h in found.holdings] == [
        ("Tarn Aviation, Inc.", 300, ("Aerospace & Defense",)),
        ("Quay Rotors Corp.", 100, ("Aerospace & Defense",)),
        ("Harlow Bancorp", 50, ("Banks",)),
    ]


def test_the_parts_of_net_assets_are_not_the_net_assets():
    found = fund("""
        | Shares | Market Value ($ Thousands)
        Harlow Bancorp | 100,000 | $9,900
        Total Investments — 99.0% | | 9,900
        Other Assets and Liabilities, Net | | 100
        !Net Assets: | |
        Paid-in Capital | | 8,000
        Unrealized appreciation | | 2,000
        !Total Net Assets — 100.0% | | $10,000
    """)
    assert (found.total_investments, found.net_assets) == (9_900_000, 10_000_000)


def test_the_statement_checks_a_schedule_that_prints_no_total():
    found = fund(
        """
        | Shares | Value
        Harlow Bancorp | 100 | $6,000
        Ivy Bank | 100 | 3,000
        Total Common Stocks | | 9,000
        Marlow Cash Fund | 900 | 900
        Total Short-Term Securities | | 900
        Other Assets, Net | | 100
        Net Assets | | $10,000
        """,
        paragraphs("!Statement of Assets and Liabilities"),
        table("Investments, at value | $9,900\nCash | 100\nNet assets | $10,000"),
    )
    assert (found.total_investments, found.schedule) == (9900, "agrees")


@pytest.mark.parametrize(
    ("quantity", "value", "scales"),
    [
        ("Number of Shares", "Fair Value(a)", (1, 1)),
        ("Shares or Principal Amount", "Value (Note 1A)", (1, 1)),
        ("Shares/ Par Value", "U.S. $ Value", (1, 1)),
        ("Principal¶Amount¶(000's)", "Market¶Value¶(000's)", (1000, 1000)),
        ("Face Amount° (000)", "Value†", (1000, 1)),
        ("Shares", "Market Value(1) (000s omitted)", (1, 1000)),
        ("Par ($000)", "Closing Value ($000)", (1000, 1000)),
        ("SHARES", "VALUE (IN THOUSANDS)", (1, 1000)),
    ],
)
def test_column_titles(quantity, value, scales):
    found = fund(f"| {quantity} | {value}\nHarlow Bancorp | 20 | 300\nTotal Investments | | 300")
    assert holdings_of(found) == [("Harlow Bancorp", 20 * scales[0], 300 * scales[1])]


def test_running_headers_on_every_page_still_name_the_funds():
    def page(name, rows, number):
        top = paragraphs(f"!{name}", "!Schedule of Investments", "June 30, 2021")
        bottom = f'<p align="center">{number}</p><hr style="page-break-after:always">'
        return top + table(f"| Shares | Value\n{rows}") + paragraphs("See accompanying notes.") + bottom

    pages = []
    for name in ("Marlow Value Fund", "Marlow Income Fund"):
        pages += [
            (name, f"Bank {letter} Corp. | 10 | 1,000\nMill {letter} Inc. | 5 | 1,000") for letter in "ABCD"
        ]
        pages.append((name, f"Total Investments | | 8,000\nNet Assets | | {8000 + len(name):,}"))
    report = html_report(*(page(name, rows, number) for number, (name, rows) in enumerate(pages, 1)))
    assert [(found.name, found.as_of, len(found.holdings), found.schedule) for found in report.funds] == [
        ("Marlow Value Fund", date(2021, 6, 30), 8, "agrees"),
        ("Marlow Income Fund", date(2021, 6, 30), 8, "agrees"),
    ]


def test_two_columns_of_a_page_as_tables_side_by_side():
    left = table("| Shares | Value\nHarlow Bancorp | 100 | 1,000\nIvy Bank | 50 | 2,000")
    right = table("| Shares | Value\nKiln Co. | 5 | 900\nTotal Investments | | 3,900")
    (found,) = html_report(TITLE, f"<table><tr><td>{left}</td><td>{right}</td></tr></table>").funds
    assert [holding.name for holding in found.holdings] == ["Harlow Bancorp", "Ivy Bank", "Kiln Co."]


def test_two_columns_of_a_page_in_one_table():
    found = fund("""
        | Shares | Value | | | Shares | Value
        Harlow Bancorp | 100 | 1,000 | | Kiln Co. | 5 | 900
        Ivy Bank | 50 | 2,000 | | Total Investments | | 4,000
        Juniper Financial | 10 | 100 | | Net Assets | | 4,100
    """)
    assert [holding.name for holding in found.holdings] == [
        "Harlow Bancorp",
        "Ivy Bank",
        "Juniper Financial",
        "Kiln Co.",
    ]
    assert (found.schedule, found.net_assets) == ("agrees", 4100)


def test_bold_issuers_over_rows_of_terms_and_a_bare_figure_under_a_heading():
    found = fund("""
        (Amounts in thousands*, except number of shares, contracts and units, if any) | | |
        | | PRINCIPAL AMOUNT (000S) | MARKET VALUE (000S)
        !INVESTMENTS IN SECURITIES 110.0% | | |
        !CORPORATE BONDS & NOTES 60.0% | | |
        !Tarn Air, Inc. | | |
        3.250% due 02/23/2026 • | $ | 3,000 | $ 3,100
        1.100% due 05/01/2031 (a) | EUR | 2,500 | 2,900
        !Total Corporate Bonds & Notes (Cost $5,900) | | | 6,000
        !REPURCHASE AGREEMENTS (b) 50.0% | | |
        | | | 5,000
        !Total Investments in Securities (Cost $10,900) | | | 11,000
        !Total Investments 110.0% (Cost $10,900) | | | $ 11,000
        Financial Derivative Instruments (c) 0.1% | | | 10
        Other Assets and Liabilities, net (10.1)% | | | (1,010)
        !Net Assets 100.0% | | | $ 10,000
    """)
    assert holdings_of(found) == [
        ("Tarn Air, Inc. 3.250% due 02/23/2026", 3_000_000, 3_100_000),
        ("Tarn Air, Inc. 1.100% due 05/01/2031", 2_500_000, 2_900_000),
        ("REPURCHASE AGREEMENTS", None, 5_000_000),
    ]
    assert (found.schedule, found.net_assets) == ("agrees", 10_000_000)


def test_net_assets_less_other_assets_stand_in_for_a_total():
    found = fund("""
        Issuer | Shares/Par | Value ($)
        !Common Stocks – 90.0% | |
        Harlow Bancorp | 100 | $6,000
        Ivy Bank | 100 | 3,000
        Total Common Stocks (Identified Cost, $7,000) | | $9,000
        !Money Market Funds – 9.0% | |
        Marlow Cash Portfolio, 0.04% (v) (Identified Cost, $900) | 900 | $900
        !Other Assets, Less Liabilities – 1.0% | | 100
        !Net Assets – 100.0% | | $10,000
    """)
    assert (found.total_investments, found.schedule) == (9900, "agrees")
    assert found.holdings[-1].name == "Marlow Cash Portfolio, 0.04%"


def test_tables_after_a_schedule_without_net_assets_are_not_holdings():
    found = fund(
        "SHARES | SECURITY DESCRIPTION | VALUE($)\n100 | Harlow Bancorp | 6,000\n | Total Investments | 6,000",
        paragraphs("Percentages are based on net assets of $6,100 ($ Thousands).", "!Futures Contracts"),
        table(
            "Description | Number of Contracts | Notional Amount | Value\nBond future | (5) | 700,000 | (1,200)"
        ),
    )
    assert (len(found.holdings), found.short_positions, found.net_assets) == (1, (), 6_100_000)
    assert found.other_tables == ("Futures contracts",)


def test_a_company_named_like_a_bonds_terms_takes_no_issuer():
    found = fund("""
        | !Shares | !Value
        Harlow Bancorp, Inc. | 100 | 5,000
        Pool Supply Corp. | 200 | 7,000
        Senior Lodging Properties Trust | 300 | 9,000
        Total Investments | | 21,000
    """)
    assert [holding.issuer for holding in found.holdings] == [
        "Harlow Bancorp, Inc.", "Pool Supply Corp.", "Senior Lodging Properties Trust",
    ]  # fmt: skip


def test_terms_alone_take_their_heading_and_ratings_are_left_out():
    found = fund("""
        | !Rating | !Principal Amount | !Value
        !U.S. Treasury Bills - 100.0% | | |
        1.885%, 10/8/21 | Aaa | 4,000 | 3,992
        1.907%, 10/22/21 | Aaa | 4,000 | 3,989
        Total Investments | | | 7,981
    """)
    assert [(holding.name, holding.coupon) for holding in found.holdings] == [
        ("U.S. Treasury Bills 1.885%, 10/8/21", 1.885),
        ("U.S. Treasury Bills 1.907%, 10/22/21", 1.907),
    ]


def test_interests_in_private_funds_have_no_quantities():
    found = fund("""
        | !Cost | !Fair Value
        Anchor Partners, L.P. | 4,000,000 | 5,100,000
        Pointe Offshore, Ltd. | 3,000,000 | 3,400,000
        Yorke Credit Fund, L.P. | 1,000,000 | 1,200,000
        Total Investments in Investment Funds | 8,000,000 | 9,700,000
    """)
    assert holdings_of(found)[0] == ("Anchor Partners, L.P.", None, 5_100_000)
    assert found.complete


@pytest.mark.parametrize("lump", ["Miscellaneous", "Energy—Other"])
def test_a_lump_makes_a_schedule_a_summary(lump):
    rows = f"| !Shares | !Value\nHarlow Bancorp | 100 | 5,000\n{lump} | | 460\nTotal Investments | | 5,460"
    assert fund(rows).schedule == "summary"


def test_the_funds_name_is_preferred_to_its_trusts():
    title = paragraphs(
        "Arbor Circle Fund", "(Exact name of registrant as specified in charter)", "!Tarn Value Fund (TVF)",
        "!Arbor Circle Fund", "!Schedule of Investments",
    )  # fmt: skip
    rows = "| !Shares | !Value\nHarlow Bancorp | 100 | 5,000\nTotal Investments | | 5,000"
    assert fund(rows, title=title).name == "Tarn Value Fund"


@pytest.mark.parametrize(
    "statistics",
    [
        table("!Holdings | !Total Net Assets\n212 | $412,000,000"),
        paragraphs("Fund Net Assets (in millions)", "$412"),
    ],
)
def test_a_short_reports_net_assets_under_their_label(statistics):
    opening = "This annual shareholder report contains important information about Marlow Income Fund for the period July 1, 2024 to June 30, 2025."
    (found,) = html_report(paragraphs(opening), statistics).funds
    assert (found.name, found.net_assets) == ("Marlow Income Fund", 412_000_000)
