"""Which quantities a schedule's "(000)" is meant for."""

import pytest

from tests.support.reports import html_report, paragraphs, table

NOTE = "(Amounts in thousands)"


@pytest.mark.parametrize(
    ("note", "title", "shares", "principal", "expected"),
    [
        ("", "Shares/Face Amount (000)", "120,000", "400", (120_000, 400_000)),
        ("", "Shares/Face Amount (000)", "120", "400", (120_000, 400_000)),
        (NOTE, "Shares/Par", "120,000", "400,000", (120_000, 400_000)),
        (NOTE, "Shares/Par", "120", "400", (120_000, 400_000)),
        ("", "Shares (000)", "120,000", "400", (120_000_000, 400_000)),
    ],
)
def test_prices_settle_a_doubtful_scale(note, title, shares, principal, expected):
    rows = f"""
        | !{title} | !Value (000)
        Harlow Bancorp, Inc. | {shares} | 3,100
        Orrin Motor Credit, 7.375%, 10/28/29 | {principal} | 430
        Total Investments | | 3,530
    """
    heading = paragraphs("!Marlow Balanced Fund", "!Schedule of Investments", "June 30, 2021", note)
    (fund,) = html_report(heading, table(rows)).funds
    assert tuple(holding.quantity for holding in fund.holdings) == expected
