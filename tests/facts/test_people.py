"""Trustees and officers in the forms in which reports list them."""

# ruff: noqa: E501  (each row or sentence of a fixture stays on one line)

from regsift.document import read_bytes
from regsift.facts.reports.find import report_facts
from tests.support.pdf import BOLD, Text, lines, make_pdf
from tests.support.reports import html_report, paragraphs, table, text_report


def roles(report):
    return {person.name: person.roles for person in report.people}


def others(report):
    return {person.name: person.standing for person in report.not_current}


def test_the_prescribed_table_keeps_posts_apart_from_jobs():
    report = html_report(
        paragraphs("!Trustees and Officers"),
        table("""
        !Name, Address and Year of Birth | !Position(s) Held with Trust | !Term of Office and Length of Time Served | !Principal Occupation(s) During Past 5 Years | !Number of Portfolios Overseen | !Other Directorships Held
        !Independent Trustees | | | | |
        Odile Vantongeren¶1 Elm Street¶Born: 1951 | Trustee and Chair of the Board | Indefinite; Trustee since 2006; Chair since March 2018 | President, Elm Capital LLC (since 1999); Treasurer, Ash College | 12 | Director, Pell Studios, Inc.
        Walter K. Brandt, Jr., CFA (1948) | Lead Independent Trustee | Since 2011 | Retired. Formerly Chief Executive Officer of Tarn Air | 12 | None
        Agnes T. Moss (1932) | Trustee Emeritus | Since 2015 | Retired | 12 | None
        !Interested Trustee | | | | |
        Priya Raghunathan* (1969) | Trustee, President and CEO | Since 2016 | Chief Executive Officer of the Adviser | 12 | None
        !Officers | | | | |
        Tom Okafor (1975) | Treasurer and Principal Financial Officer | Since 2019 | Vice President, Marlow Fund Services, LLC | N/A | N/A
        Lena B. Ruiz (1980) | Chief Compliance Officer and AML Officer | Since 5/2020 | Director of Compliance | N/A | N/A
        """),
    )
    assert roles(report) == {
        "Odile Vantongeren": ("trustee", "chair of the board"),
        "Walter K. Brandt, Jr.": ("trustee", "lead independent trustee"),
        "Priya Raghunathan": ("trustee", "president", "chief executive officer"),
        "Tom Okafor": ("treasurer", "principal financial officer"),
        "Lena B. Ruiz": ("chief compliance officer", "aml officer"),
    }
    chair = report.people[0]
    assert [position.since for position in chair.positions] == ["2006", "2018-03"]
    assert chair.other_positions == (
        "President, Elm Capital LLC (since 1999)", "Treasurer, Ash College", "Director, Pell Studios, Inc.",
    )  # fmt: skip
    assert others(report) == {"Agnes T. Moss": "retired"}


def test_posts_in_the_name_cell_and_no_column_for_them():
    report = html_report(
        table("""
        !Name, Year of Birth and Position(s) Held with the Trust | !Trustee and/or Officer Since | !Principal Occupation(s) During Past 5 Years | !Other Directorship(s)
        !Independent Trustees | | |
        Bruce L. Arden — 1944¶Trustee and Chair | 1992 | Chairman, Arden Associates | Director, Kiln Co.
        Mei-Ling Zhao — 1960 | 2014 | Professor of Finance | None
        !Other Officers | | |
        Sara J. Lind — 1964¶President, Principal Executive Officer and Treasurer | 1999 | Vice President, Marlow Advisers, Inc. | N/A
        """)
    )
    assert roles(report) == {
        "Bruce L. Arden": ("trustee", "chair"),
        "Mei-Ling Zhao": ("trustee",),
        "Sara J. Lind": ("president", "principal executive officer", "treasurer"),
    }
    assert report.people[1].positions[0].since == "2014"


def test_nominees_advisory_members_and_leavers_are_not_people():
    header = "!Name and Age | !Position with the Fund | !Length of Time Served | !Principal Occupation"
    report = html_report(
        table(f"""{header}
            Bruce L. Arden, 70 | Director | Since 1992 | Investor
            Carla M. Voss, 75 | Director | Since 1990 | Investor
            Dev R. Patel, 50 | Nominee | N/A | Lawyer
            Ellen S. Roy, 58 | Advisory Board Member | Since 2020 | Banker"""),
        paragraphs(
            "Carla M. Voss retired as a Director of the Fund effective December 31, 2020.",
            "Mr. Arden will retire as a Director of the Fund on June 30, 2022.",
        ),
    )
    assert roles(report) == {"Bruce L. Arden": ("director",)}
    assert others(report) == {
        "Carla M. Voss": "retired",
        "Dev R. Patel": "nominee",
        "Ellen S. Roy": "advisory",
    }


def test_portfolio_managers_and_the_underwriters_officers_are_not_people():
    report = html_report(
        table("""
        !Portfolio Manager | !Title | !Length of Service | !Principal Occupation
        Ian T. Frost | Senior Vice President | Since 2010 | Senior Vice President of the Adviser
        """),
        table("""
        !Name and Principal Business Address | !Positions and Offices with Underwriter | !Positions and Offices with Registrant
        Gina P. Holt | President | None
        """),
    )
    assert report.people == ()


def test_a_back_cover_in_columns():
    report = html_report(
        table("""
        !Board of Trustees¶Bruce L. Arden, Chairman¶Joaquim Delacroix¶Mei-Ling Zhao¶Sara J. Lind | !Officers¶Sara J. Lind¶President¶Tom Okafor¶Vice President, Treasurer and¶Chief Financial Officer | !Investment Adviser¶Marlow Advisers, Inc.¶10 Harbor Street¶Boston, MA 02110
        """)
    )
    assert roles(report) == {
        "Bruce L. Arden": ("trustee", "chairman"),
        "Joaquim Delacroix": ("trustee",),
        "Mei-Ling Zhao": ("trustee",),
        "Sara J. Lind": ("trustee", "president"),
        "Tom Okafor": ("vice president", "treasurer", "chief financial officer"),
    }


def test_a_board_list_with_jobs_under_the_names():
    report = text_report("""
DIRECTORS

Bruce L. Arden
Retired President
Arden Steel Corporation

Carla M. Voss
Managing Partner, Voss & Lane LLP

Dev R. Patel
Chairman of the Board

OFFICERS

President: Sara J. Lind

Secretary: Tom Okafor
""")
    assert roles(report) == {
        "Bruce L. Arden": ("director",),
        "Carla M. Voss": ("director",),
        "Dev R. Patel": ("director", "chairman of the board"),
        "Sara J. Lind": ("president",),
        "Tom Okafor": ("secretary",),
    }


def test_short_biographies():
    report = html_report(
        paragraphs(
            "!The People Who Govern Your Fund",
            "!Interested Trustee",
            "!Sara J. Lind",
            "Born 1957. Trustee Since July 2009. Chairman of the Board. Principal Occupation(s) During the Past Five Years: Chief Executive Officer and Director of The Marlow Group, Inc.",
            "!Independent Trustees",
            "!Odile Vantongeren",
            "Born 1948. Trustee Since January 2008. Principal Occupation(s) During the Past Five Years: President of Elm University; Director of Kiln Co.",
            "!Bruce L. Arden (1950)",
            "Year of Election or Appointment: 2005",
            "Trustee",
            "Mr. Arden also serves as Trustee of other funds. He is Chairman and Chief Executive Officer of Arden Steel Corporation.",
            "!Executive Officers",
            "!Tom Okafor",
            "Born 1967. Controller Since July 2010. Principal Occupation(s) During the Past Five Years: Principal of The Marlow Group, Inc.",
        )
    )
    assert roles(report) == {
        "Sara J. Lind": ("trustee", "chairman of the board"),
        "Odile Vantongeren": ("trustee",),
        "Bruce L. Arden": ("trustee",),
        "Tom Okafor": ("controller",),
    }
    assert [person.positions[0].since for person in report.people] == [
        "2009-07",
        "2008-01",
        "2005",
        "2010-07",
    ]


SIGNING = "Pursuant to the requirements of the Securities Exchange Act of 1934 and the Investment Company Act of 1940, the registrant has duly caused this report to be signed on its behalf by the undersigned, thereunto duly authorized."


def test_signers_are_the_people_of_a_report_that_names_no_others():
    report = html_report(
        paragraphs("!SIGNATURES", SIGNING),
        table("""
        (Registrant) | Marlow Series Trust
        By (Signature and Title)* | /s/ SARA J. LIND
        | SARA J. LIND, President (Principal Executive Officer)
        Date | May 1, 2016
        By: | /s/ Tom Okafor
        Name: | Tom Okafor
        Title: | Treasurer and Chief Financial Officer of Marlow Series Trust
        """),
        paragraphs("*By: /s/ Gina P. Holt¶Gina P. Holt, Attorney-in-Fact"),
    )
    assert roles(report) == {
        "Sara J. Lind": ("president", "principal executive officer"),
        "Tom Okafor": ("treasurer", "chief financial officer"),
    }


def test_a_certification_names_its_officer():
    report = text_report("""
CERTIFICATIONS

I, Priya Raghunathan, certify that:

1. I have reviewed this report on Form N-Q of Marlow Series Trust;

Date: May 1, 2016             /s/ Priya Raghunathan
                              ---------------------
                              Priya Raghunathan
                              Chief Executive Officer
""")
    assert roles(report) == {"Priya Raghunathan": ("chief executive officer",)}


def test_a_plain_text_table_whose_cells_wrap():
    report = text_report("""
<TABLE>
<CAPTION>
                          POSITION(S)       LENGTH OF      PRINCIPAL OCCUPATION(S)
NAME, ADDRESS AND AGE     WITH FUND         SERVICE        DURING PAST 5 YEARS
---------------------     -----------       ---------      -----------------------
<S>                       <C>               <C>            <C>
Bruce L. Arden (66)       Trustee           Since 1994     President of Arden Steel
10 Harbor Street                                           Corporation.
Boston, MA 02110

Christopher J.            Vice President    Since 2001     Senior Vice President of
Vantongeren (41)          and Secretary                    the Adviser.
</TABLE>
""")
    assert roles(report) == {
        "Bruce L. Arden": ("trustee",),
        "Christopher J. Vantongeren": ("vice president", "secretary"),
    }


def test_a_table_with_the_biography_in_a_row_below():
    report = html_report(
        paragraphs("!Independent Board Members"),
        table("""
        !Name, Year of Birth and Address | !Position | !Length of Time Served | !Number of Portfolios in Fund Complex Overseen by Board Member | !Other Directorships Held
        Bruce L. Arden (1944)¶One Marlow Parkway | Trustee | Since 1992 | 140 | Kiln Co. (2001-present)
        Principal Occupation During at Least the Past 5 Years: Director of various companies; formerly, President, Tarn Air | | | |
        Carla M. Voss (1952)¶One Marlow Parkway | Vice President – AML Compliance | Since 2016 | Not Applicable | Not Applicable
        """),
    )
    assert roles(report)["Bruce L. Arden"] == ("trustee",)
    assert roles(report)["Carla M. Voss"][0].startswith("vice president")


def test_a_table_in_which_each_printed_line_is_a_row():
    report = html_report(
        table("""
        | | Term of Office |
        Name, Address | Position(s) Held | and Length of | Principal Occupation(s)
        and Age | with the Fund | Time Served | During Past 5 Years
        Interested Trustee | | |
        Christopher J. | Trustee, | Since 2001 | Chairman of Marlow
        Vantongeren, 61 | President and | | Advisers, LLC; Director
        10 Harbor Street | Chief Executive | | of Kiln Co.
        Valley Forge, PA 19482 | Officer | |
        Mei-Ling Zhao, 48 | Secretary | Since 2012 | Counsel of the Adviser
        Grand Rapids | | | since 2010
        """)
    )
    assert roles(report)["Christopher J. Vantongeren"] == ("trustee", "president", "chief executive officer")
    assert list(roles(report)) == ["Christopher J. Vantongeren", "Mei-Ling Zhao"]
    assert report.people[0].other_positions == ("Chairman of Marlow Advisers, LLC", "Director of Kiln Co.")


def test_a_supplement_replaces_the_table_in_the_body():
    header = "!Name | !Position with the Trust | !Length of Time Served | !Principal Occupation"
    report = html_report(
        paragraphs("The table of officers is deleted in its entirety and replaced with the following."),
        table(f"{header}\nSara J. Lind | Treasurer | Since 2024 | Accountant"),
        paragraphs(*["The Fund may invest in many kinds of security. " * 20] * 10),
        table(
            f"{header}\nSara J. Lind | Secretary | Since 2020 | Accountant\nTom Okafor | President | Since 2019 | Banker"
        ),
    )
    assert roles(report) == {"Sara J. Lind": ("treasurer",), "Tom Okafor": ("president",)}


def test_a_back_cover_in_pdf():
    def stack(x, *groups):
        y = 120
        for heading, *rest in groups:
            yield Text(heading, x, y, BOLD, 9)
            yield from lines(*rest, x=x, y=y + 12, size=9)
            y += 12 * len(rest) + 26

    page = [
        *stack(50, ("Trustees", "Bruce L. Arden, Chairman", "Joaquim Delacroix", "Mei-Ling Zhao"), ("Officers", "Sara J. Lind", "President", "Tom Okafor", "Treasurer")),
        *stack(320, ("Investment Adviser", "Marlow Advisers, LLC", "10 Harbor Street", "Boston, MA 02110"), ("Custodian", "Harlow Bank, N.A.", "1 Lincoln Street"), ("Legal Counsel", "Hale & Poe LLP")),
    ]  # fmt: skip
    report = report_facts(read_bytes(make_pdf(page), "report.pdf"))
    assert roles(report) == {
        "Bruce L. Arden": ("trustee", "chairman"),
        "Joaquim Delacroix": ("trustee",),
        "Mei-Ling Zhao": ("trustee",),
        "Sara J. Lind": ("president",),
        "Tom Okafor": ("treasurer",),
    }
    assert [(provider.role, provider.name) for provider in report.providers] == [
        ("adviser", "Marlow Advisers, LLC"),
        ("custodian", "Harlow Bank, N.A."),
        ("counsel", "Hale & Poe LLP"),
    ]


def test_an_employer_under_a_name_and_pay_beside_it():
    report = html_report(
        table("""
        !Name and Age | !Position with the Trust | !Principal Occupation | !Aggregate Compensation
        ELLEN M. NEEDHAM¶Pell Funds Management, Inc.¶1967 | Lead Independent Trustee | Retired | $1,100
        Mary Ann¶Okafor¶1958 | Trustee, Chairman, Audit Committee Chair | Retired | $0
        """)
    )
    assert roles(report) == {
        "Ellen M. Needham": ("trustee", "lead independent trustee"),
        "Mary Ann Okafor": ("trustee", "chairman", "audit committee chair"),
    }


def test_a_card_for_each_person():
    report = html_report(
        paragraphs("!Additional Officers"),
        table("""
        !Ted P. Beck¶Pell Mason¶620 Eighth Avenue |
        Year of birth | 1951
        Position(s) with Trust | Chief Compliance Officer
        Term of office and length of time served | Since 2007
        Principal occupation(s) during past five years | Secretary of Pell Mason
        """),
    )
    (person,) = report.people
    assert (person.name, person.other_positions) == ("Ted P. Beck", ("Secretary of Pell Mason",))
    assert [(post.title, post.since) for post in person.positions] == [("chief compliance officer", "2007")]


def test_a_post_beside_a_name_is_no_heading():
    rows = "Robert H. Steer | Director and Chairman\nMichael G. Clarke | Director\nTina M. Paine | Secretary"
    assert roles(html_report(paragraphs("!Officers and Directors"), table(rows))) == {
        "Robert H. Steer": ("director", "chairman"),
        "Michael G. Clarke": ("director",),
        "Tina M. Paine": ("secretary",),
    }


def test_a_wrapped_post_opens_no_board():
    rows = """James E. Drake¶President and¶Director | 19 years
        Gordon T. Crane¶Senior Vice President | 12 years"""
    assert roles(html_report(table(rows))) == {}


def test_lists_keep_out_past_posts_and_jobs_elsewhere():
    report = html_report(
        paragraphs(
            "!Directors", "Mario J. Gable¶Chairman and Chief Executive Officer,¶Tarn Investors, Inc.",
            "Arthur E. Jonson¶Vice Chairman of the Independent Directors", "Linda S. Ebert",
            "William O. Baker, Director Emeritus",
            "!Officers", "WILLIAM GERMAIN, ANTI-MONEY LAUNDERING OFFICER SINCE 2002.",
            "John C. Bole¶Chairman and Chief Executive Officer, 1974–1996",
        )
    )  # fmt: skip
    assert roles(report) == {
        "Mario J. Gable": ("director",),
        "Arthur E. Jonson": ("director", "vice chairman"),
        "Linda S. Ebert": ("director",),
        "William Germain": ("anti-money laundering officer",),
    }
    assert others(report) == {"William O. Baker": "retired"}
