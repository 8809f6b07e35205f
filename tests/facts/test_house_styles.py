"""Parts of reports in the house styles of several fund families."""

# ruff: noqa: E501  (each row or sentence of a fixture stays on one line)

import pytest

from tests.support.reports import holdings_of, html_report, paragraphs, table, text_report

TITLE = paragraphs("!Halden Municipal Fund", "!Schedule of Investments", "December 31, 2005")


def test_call_dates_and_marked_titles_leave_names_and_maturities_whole():
    (fund,) = text_report(
        """
PORTFOLIO OF INVESTMENTS (Unaudited)
Halden Ohio Municipal Bond Fund
December 31, 2005

<TABLE>
<CAPTION>
   Principal                                                Optional Call
Amount (000)   Description (1)                             Provisions (2)        Value (3)
- ------------------------------------------------------------------------------------------
<S>            <C>                                        <C>                 <C>
$      1,000   Buckhorn Tobacco Authority, Ohio,           6/12 at 100.00     $  1,040,210
                Series 2002, 5.375%, 5/15/33
       3,500   Dunmore City School District, Ohio,           No Opt. Call        3,700,550
                Series 2003, 5.000%, 12/01/26
- ------------------------------------------------------------------------------------------
$      4,500   Total Investments (cost $4,712,000) - 98.3%                       4,740,760
</TABLE>
"""
    ).funds
    assert holdings_of(fund) == [
        ("Buckhorn Tobacco Authority, Ohio, Series 2002, 5.375%, 5/15/33", 1_000_000, 1_040_210),
        ("Dunmore City School District, Ohio, Series 2003, 5.000%, 12/01/26", 3_500_000, 3_700_550),
    ]
    assert [holding.maturity for holding in fund.holdings] == ["2033-05-15", "2026-12-01"]


def test_a_bare_letter_after_a_quantity_is_a_mark():
    rows = """!Short-Term Investments|!Principal Amount ($)|!Value ($)
        Chatom Development Board|3,900,000 a,b|3,900,000
        Total Investments (cost $3,900,000)||3,900,000"""
    (fund,) = html_report(TITLE, table(rows)).funds
    assert holdings_of(fund) == [("Chatom Development Board", 3_900_000, 3_900_000)]


def test_a_top_holding_above_the_schedule_is_not_the_funds_name():
    rows = "|!Shares|!Value\nLear Valley Corp.|3,000|60,206\nTotal Investments||60,206"
    (fund,) = html_report(
        paragraphs("!Fenwick Mid Cap Value Fund", "!Top Stocks"),
        table("Lear Valley Corp.|30.1"),
        paragraphs("!Schedule of Investments February 28, 2018"),
        table(rows),
    ).funds
    assert fund.name == "Fenwick Mid Cap Value Fund"


@pytest.mark.parametrize(
    ("lines", "expected"),
    [
        (
            "!Advisory Board Members and Officers:|Peter S. Lyndon (1944)|Member of the Advisory Board|Stacie M. Smythe (1974)|Year of Election or Appointment: 2016|President and Treasurer",
            {"Stacie M. Smythe": ("president", "treasurer")},
        ),
        (
            "!INDEPENDENT BOARD MEMBERS|Joseph S. DiMarco (75)|Chairman of the Board (1995)|Peggy C. Davies (76)|Board Member (2006)",
            {"Joseph S. DiMarco": ("chairman of the board",), "Peggy C. Davies": ("board member",)},
        ),
        (
            "!OFFICERS OF THE FUND|JAMES WINDLE, Treasurer since November 2001.|Director - Fund Accounting of the Manager.",
            {"James Windle": ("treasurer",)},
        ),
        (
            "!Officers and Trustees|Jay M. Fife, Treasurer|Effective May 1, 2017, David O. Beam retired as a Trustee of the Trust.",
            {"Jay M. Fife": ("treasurer",)},
        ),
    ],
)
def test_people_in_lists(lines, expected):
    report = html_report(paragraphs(*lines.split("|")))
    assert {person.name: person.roles for person in report.people} == expected


@pytest.mark.parametrize(
    ("lines", "expected"),
    [
        (
            "Ultima Fund Solutions, LLC provides fund administration, fund accounting, compliance and transfer agency services to the Funds.",
            [
                ("administrator", "Ultima Fund Solutions, LLC"),
                ("transfer_agent", "Ultima Fund Solutions, LLC"),
            ],
        ),
        (
            "The Manager entered into sub-advisory agreements with Marlow International Limited and Pellam Asset Management, L.P.",
            [
                ("sub_adviser", "Marlow International Limited"),
                ("sub_adviser", "Pellam Asset Management, L.P."),
            ],
        ),
        (
            "Fenwick Research Company (the investment adviser) and its affiliates are paid a monthly fee.",
            [("adviser", "Fenwick Research Company")],
        ),
        (
            "The Board approved the dismissal of Orr & Pike LLP as the Fund's auditor and selected Cohn & Company, Ltd. as the Fund's auditor.",
            [("auditor", "Cohn & Company, Ltd.")],
        ),
        (
            "!Report of Independent Auditors|We have audited the Fund.|/s/ Tate, Wheeler & Barker|Dayton, Ohio|May 9, 2004",
            [("auditor", "Tate, Wheeler & Barker")],
        ),
        (
            "!Report of Independent Auditors|We have audited the Fund.|Dayton, Ohio|May 9, 2004|Attorney-at-Law|Anthony J. Coletta, P.C.",
            [],
        ),
    ],
)
def test_providers(lines, expected):
    report = html_report(paragraphs(*lines.split("|")))
    assert [(provider.role, provider.name) for provider in report.providers] == expected
