"""Schedules whose headers name unusual columns."""

# ruff: noqa: E501  (each row of a fixture stays on one line)

import pytest

from tests.support.reports import holdings_of, html_report, paragraphs, table, text_report

TITLE = paragraphs("!Marlow Equity Fund", "!Schedule of Investments", "June 30, 2020")


def only_holding(rows):
    (fund,) = html_report(TITLE, table(f"{rows}\nTotal Investments | | | | 900,000")).funds
    assert fund.complete
    return fund.holdings[0]


@pytest.mark.parametrize(
    "rows",
    [
        "Holding | Quantity Owned | Original Cost | | Current Value\nPell Corp. | 12,000 | 700,000 | | 900,000",
        "Company | Shares | Historical Cost | | Value\nPell Corp. | 12,000 | 700,000 | | 900,000",
        " | Value 12/31/19 | Shares | | Value 6/30/20\nPell Corp. | 700,000 | 12,000 | | 900,000",
        "Security | CUSIP | Shares | | Value\nPell Corp. | 70555X104 | 12,000 | | 900,000",
    ],
)
def test_other_columns_stay_out_of_the_name_and_the_quantity(rows):
    holding = only_holding(rows)
    assert (holding.name, holding.quantity) == ("Pell Corp.", 12_000)


@pytest.mark.parametrize(
    ("rows", "group"),
    [
        (" | Country | Shares | | Value\nPell Corp. | South Korea | 12,000 | | 900,000", "South Korea"),
        ("Industries | Shares Held | Stocks | | Value\nBanks | 120 | Pell Corp. | | 900,000", "Banks"),
        ("Issuer | Industry | Rating | Par | Value\nPell Corp. | Banks | AA– | 950,000 | 900,000", "Banks"),
    ],
)
def test_a_column_of_countries_or_industries_is_a_category(rows, group):
    holding = only_holding(rows)
    assert (holding.name, holding.category) == ("Pell Corp.", (group,))


def test_a_scale_under_two_titles_does_not_swap_them():
    (fund,) = text_report("""
Marlow Equity Fund
Statement of Net Assets

<TABLE>
                                      Shares/Par      Value
                                            In thousands
<S>                                   <C>            <C>
Pell Corp.                                 8,100        607
Tarn Air, Inc.                            48,500      2,861
Total Investments                                     3,468
</TABLE>
""").funds
    assert holdings_of(fund) == [("Pell Corp.", 8_100, 607_000), ("Tarn Air, Inc.", 48_500, 2_861_000)]


def test_quantities_typed_one_space_before_their_names():
    (fund,) = text_report("""
Marlow Equity Fund
Schedule of Investments

 Shares                            Value
 42,800 Pell Corp.               600,000
 76,800 Tarn Air, Inc.           300,000
Total Investments                900,000
""").funds
    assert holdings_of(fund) == [("Pell Corp.", 42_800, 600_000), ("Tarn Air, Inc.", 76_800, 300_000)]


@pytest.mark.parametrize(
    ("note", "name"),
    [("Marlow Intermediate Tax-Free Fund is diversified.", "Marlow Intermediate Tax-Free Fund"),
     ("The fund is diversified.", "Tax-Free Fund")],
)  # fmt: skip
def test_a_wrapped_name_is_joined_if_the_text_has_it_whole(note, name):
    title = paragraphs("!Marlow Intermediate", "!Tax-Free Fund", "!Schedule of Investments")
    rows = table(" | Shares | Value\nPell Corp. | 12,000 | 900,000\nTotal Investments | | 900,000")
    assert html_report(title, rows, paragraphs(note)).funds[0].name == name
