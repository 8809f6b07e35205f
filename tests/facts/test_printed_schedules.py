"""Schedules in plain text and PDF, where names wrap and columns are only positions."""

from datetime import date

from regsift.document import read_bytes
from regsift.facts.find import find_facts
from tests.support.pdf import BOLD, HEIGHT, Text, make_pdf
from tests.support.reports import holdings_of, text_report


def test_plain_text_with_leaders_wrapped_names_and_notes():
    (fund,) = text_report("""
                         MARLOW EQUITY INCOME FUND
                         PORTFOLIO OF INVESTMENTS
                             OCTOBER 31, 2004

<TABLE>
<CAPTION>
                                                              MARKET
  SHARES                                                      VALUE
  ------                                                      ------
<S>        <C>                                             <C>
           COMMON STOCKS -- 80.0%
           BANKS -- 80.0%
   12,000  Harlow Bancorp, Inc.* ........................  $  300,000
    9,500  Juniper Savings and Loan Holding
             Company, Class B (a) .......................     500,000
                                                           ----------
                                                              800,000
                                                           ----------
PRINCIPAL
 AMOUNT
---------
           CORPORATE BONDS -- 19.0%
           Orrin Telecom Corp.,
 $100,000    7 1/4%, 3/15/09 ............................     104,000
   85,000    6.50%, 1/1/12 ..............................      86,000
                                                           ----------
           TOTAL INVESTMENTS -- 99.0%
             (Cost $850,000) ............................     990,000
           OTHER ASSETS LESS LIABILITIES -- 1.0% ........      10,000
                                                           ----------
           NET ASSETS -- 100.0% .........................  $1,000,000
                                                           ==========
</TABLE>

*   Non-income producing.
(a) Part of this security is on loan to a
    broker.
""").funds
    assert holdings_of(fund) == [
        ("Harlow Bancorp, Inc.", 12000, 300000),
        ("Juniper Savings and Loan Holding Company, Class B", 9500, 500000),
        ("Orrin Telecom Corp., 7 1/4%, 3/15/09", 100000, 104000),
        ("Orrin Telecom Corp. 6.50%, 1/1/12", 85000, 86000),
    ]
    assert (fund.name, fund.as_of, fund.net_assets) == (
        "Marlow Equity Income Fund",
        date(2004, 10, 31),
        1_000_000,
    )
    assert [holding.footnotes for holding in fund.holdings[:2]] == [
        ("Non-income producing.",),
        ("Part of this security is on loan to a broker.",),
    ]
    assert fund.holdings[2].coupon == 7.25


def test_plain_text_without_table_tags():
    (fund,) = text_report("""
Marlow Bond Fund
Statement of Investments
March 31, 1999 (Unaudited)

                                              Principal
Bonds and Notes--98.0%                        Amount ($)      Value ($)
-----------------------------------------------------------------------

Airlines--48.0%

Tarn Air,
   Sr. Notes, 9%, 2004                           500,000        480,000

Utilities--50.0%

Dunmore Power:

   First Mortgage, 7.5%, 2023                    300,000        310,000

   Notes, 6.75%, 2008                            200,000 (a)    190,000

                                                                500,000

Total Investments (cost $990,000)                  98.0%        980,000

Cash and Receivables (Net)                          2.0%         20,000

Net Assets                                        100.0%      1,000,000
""").funds
    assert holdings_of(fund) == [
        ("Tarn Air, Sr. Notes, 9%, 2004", 500000, 480000),
        ("Dunmore Power First Mortgage, 7.5%, 2023", 300000, 310000),
        ("Dunmore Power Notes, 6.75%, 2008", 200000, 190000),
    ]
    assert (fund.total_investments, fund.net_assets) == (980_000, 1_000_000)


def right(text, x, y, font="Helvetica"):
    def draw(canvas):
        canvas.setFont(font, 8)
        canvas.drawRightString(x, HEIGHT - y, text)

    return draw


def column(rows, x, *, top=120, shares_first=False):
    """Rows of (name, quantity, value) in a column 250 points wide. A name that starts with "!" is bold."""
    for number, (name, quantity, value) in enumerate(rows):
        y, indent = top + 11 * number, 8 * name.startswith(" ")
        font = BOLD if name.startswith("!") else "Helvetica"
        yield Text(name.strip("! "), x + indent + 48 * (shares_first and font != BOLD), y, font, 8)
        yield right(quantity, x + (42 if shares_first else 190), y)
        yield right(value, x + 250, y)


def pdf_funds(*pages):
    return find_facts(read_bytes(make_pdf(*map(list, pages)), "report.pdf")).funds


def title(name="Marlow Global Fund", words="Schedule of Investments"):
    return [
        Text(name, 35, 50, BOLD, 12),
        Text(words, 35, 68, BOLD, 12),
        Text("April 30, 2024", 35, 84, size=9),
    ]


def test_pdf_in_two_columns_over_two_pages():
    header = ("Security", "Shares", "Value")
    left = [
        header,
        ("!Common Stocks — 99.0%", "", ""),
        ("!France — 30.0%", "", ""),
        ("Avenir Ciments SA", "1,000", "$ 100,000"),
        ("Banque du Littoral et des Iles,", "", ""),
        (" Registered Shares", "2,500", "200,000"),
        ("", "", "300,000"),
        ("!Japan — 69.0%", "", ""),
        ("Chiba Optics Co. Ltd.", "700", "90,000"),
    ]
    second = [header, ("Daiwa Pumps Corp.", "12,000", "250,000"), ("Ehime Foods Co.", "4,100", "150,000")]
    last = [
        header,
        ("!Japan (continued)", "", ""),
        ("Fukui Rail Co.", "3,300", "200,000"),
        ("", "", "690,000"),
        ("!Total Investments — 99.0%", "", ""),
        (" (Cost $800,000)", "", "990,000"),
        ("Other Assets Less Liabilities — 1.0%", "", "10,000"),
        ("!Net Assets — 100.0%", "", "$ 1,000,000"),
    ]
    (fund,) = pdf_funds(
        [*title(), *column(left, 35), *column(second, 310), Text("7", 290, 810)],
        [*title(words="Schedule of Investments (continued)"), *column(last, 35), Text("8", 290, 810)],
    )
    assert holdings_of(fund) == [
        ("Avenir Ciments SA", 1000, 100000),
        ("Banque du Littoral et des Iles, Registered Shares", 2500, 200000),
        ("Chiba Optics Co. Ltd.", 700, 90000),
        ("Daiwa Pumps Corp.", 12000, 250000),
        ("Ehime Foods Co.", 4100, 150000),
        ("Fukui Rail Co.", 3300, 200000),
    ]
    assert (fund.name, fund.as_of, fund.schedule) == ("Marlow Global Fund", date(2024, 4, 30), "agrees")
    assert fund.holdings[-1].category == ("Common Stocks", "Japan")
    evidence = fund.holdings[3].evidence
    assert (evidence.quote, evidence.page, round(evidence.box.left)) == (
        "Daiwa Pumps Corp.\t12,000\t250,000",
        1,
        310,
    )


def test_pdf_with_shares_first_and_the_value_on_the_first_or_last_line():
    left = [
        ("Description", "Shares", "Value"),
        ("!Common Stocks – 100.0%", "", ""),
        ("Avenir Ciments SA (Building", "1,000", ""),
        ("Products)", "", "100,000"),
        ("Chiba Optics Holdings", "85", "200,000"),
        (" Co. Ltd., Class A", "", ""),
        ("Daiwa Pumps Corp.", "12,000", "250,000"),
    ]
    second = [
        left[0],
        ("Ehime Foods Co.", "4,100", "150,000"),
        ("Fukui Rail Co.", "3,300", "300,000"),
        ("!TOTAL INVESTMENTS – 100.0%", "", "1,000,000"),
        ("!NET ASSETS – 100.0%", "", "1,000,000"),
    ]
    (fund,) = pdf_funds(
        [*title(), *column(left, 35, shares_first=True), *column(second, 310, shares_first=True)]
    )
    assert holdings_of(fund)[:3] == [
        ("Avenir Ciments SA (Building Products)", 1000, 100000),
        ("Chiba Optics Holdings Co. Ltd., Class A", 85, 200000),
        ("Daiwa Pumps Corp.", 12000, 250000),
    ]
    assert fund.schedule == "agrees"


def test_pdf_in_one_column_with_words_right_of_the_middle():
    rows = [
        ("Security", "Par (000)", "Industry", "Value"),
        ("Tarn Air Inc., 4.50%, 3/1/29", "1,000", "Passenger Airlines", "990,000"),
        ("Dunmore Power Co., 3.00%, 6/1/30", "2,000", "Electric Utilities", "1,900,000"),
        ("Elm Rail Corp., 5.00%, 9/1/33", "1,500", "Ground Transport", "1,510,000"),
        ("Total Investments", "", "", "4,400,000"),
        ("Net Assets", "", "", "4,500,000"),
    ]
    page = title()
    for number, (name, par, industry, value) in enumerate(rows):
        y = 120 + 11 * number
        page += [
            Text(name, 35, y, size=8),
            right(par, 290, y),
            Text(industry, 320, y, size=8),
            right(value, 560, y),
        ]
    (fund,) = pdf_funds(page)
    assert [(h.quantity, h.value) for h in fund.holdings] == [
        (1e6, 990_000),
        (2e6, 1_900_000),
        (1.5e6, 1_510_000),
    ]


def test_pdf_in_three_columns():
    names = [
        "Avenir Ciments SA",
        "Chiba Optics Co.",
        "Daiwa Pumps Corp.",
        "Ehime Foods Co.",
        "Fukui Rail Co.",
    ]
    rows = [(name, "1,000", "2,000") for name in (*names, *(f"New {name}" for name in names))]
    rows += [("Total Investments", "", "20,000"), ("Net Assets", "", "20,000")]
    page = title()
    for number in range(3):
        x = 25 + 185 * number
        for line, (name, shares, value) in enumerate(
            [("", "Shares", "Value"), *rows[4 * number : 4 * number + 4]]
        ):
            y = 120 + 11 * line
            page += [Text(name, x, y, size=8), right(shares, x + 130, y), right(value, x + 170, y)]
    (fund,) = pdf_funds(page)
    assert [holding.name for holding in fund.holdings] == [name for name, _, _ in rows[:10]]


def test_pdf_with_figures_halfway_between_the_lines_of_a_name():
    page = [*title(), *column([("Security", "Shares", "Value")], 35)]
    page += [Text("Banque du Littoral et des", 35, 140, size=8), Text("Iles Lointaines SA", 35, 150, size=8)]
    page += [right("2,500", 225, 145), right("200,000", 285, 145)]
    page += column([("Chiba Optics Co.", "700", "90,000"), ("Total Investments", "", "290,000")], 35, top=162)
    (fund,) = pdf_funds(page)
    assert [h.name for h in fund.holdings] == [
        "Banque du Littoral et des Iles Lointaines SA",
        "Chiba Optics Co.",
    ]


def test_pdf_with_a_dash_for_a_value_beside_the_gutter():
    header = ("Security", "Shares", "Value")
    left = [
        header,
        ("Avenir Ciments SA", "1,000", "100,000"),
        ("Banque du Littoral SA", "2,500", "200,000"),
        ("Volga Mills PJSC", "9,000", "—"),
        ("Chiba Optics Co. Ltd.", "700", "90,000"),
    ]
    second = [
        header,
        ("Daiwa Pumps Corp.", "12,000", "250,000"),
        ("Ehime Foods Co.", "4,100", "150,000"),
        ("Fukui Rail Co.", "3,300", "200,000"),
        ("!Total Investments", "", "990,000"),
    ]
    (fund,) = pdf_funds([*title(), *column(left, 35), *column(second, 310)])
    assert [holding.name for holding in fund.holdings] == [row[0] for row in (*left[1:], *second[1:-1])]
    assert fund.complete


def test_pdf_whose_widest_value_touches_the_next_column():
    values = ["900,000", "1,076,000", "800,000", "700,000"]
    page = [*title(), right("Shares", 230, 120), right("Value", 296, 120)]
    page += [right("Shares", 490, 120), right("Value", 560, 120)]
    for number, value in enumerate(values):
        y = 131 + 11 * number
        page += [Text(f"Tarn Air {'ABCD'[number]} Corp.", 35, y, size=8), right("1,000", 230, y)]
        page += [right(value, 300 if len(value) > 7 else 290, y)]
        page += [Text(f"Elm Rail {'ABCD'[number]} Corp.", 303, y, size=8), right("2,000", 490, y)]
        page += [right("100,000", 560, y)]
    page += [Text("Total Investments", 303, 175, size=8), right("3,876,000", 560, 175)]
    (fund,) = pdf_funds(page)
    assert (len(fund.holdings), fund.complete) == (8, True)
