"""Litigation releases."""

# ruff: noqa: E501  (each row or sentence of a fixture stays on one line)

import json
from datetime import date

import pytest

from regsift.document import read_bytes
from regsift.facts.find import find_facts

LEAD = "The Securities and Exchange Commission today charged Dev R. Patel and Kiln Works LLC with fraud."


def release(*body, parties="Dev R. Patel and Kiln Works LLC"):
    head = [
        "Litigation Release No. 29001 / May 6, 2024",
        f"Securities and Exchange Commission v. {parties}, No. 1:24-cv-01234 (S.D.N.Y. filed May 3, 2024)",
    ]
    return find_facts(read_bytes("\n\n".join((*head, *body)).encode(), "release.txt"))


def names(found):
    return [party.name for party in found.respondents]


def test_numbers_date_and_case():
    found = release(LEAD)
    assert [(number.series, number.number) for number in found.numbers] == [("litigation", "29001")]
    assert (found.issued, found.proceeding) == (date(2024, 5, 6), "civil_action")
    assert [(case.number, case.court) for case in found.cases] == [("1:24-cv-01234", "S.D.N.Y.")]


@pytest.mark.parametrize(
    ("parties", "expected"),
    [
        (
            "Walter K. Brandt, Jr., CPA, Kiln Works, Inc., and Mei-Ling Zhao",
            ["Walter K. Brandt, Jr.", "Kiln Works, Inc.", "Mei-Ling Zhao"],
        ),
        (
            "Tarn Development and Consulting Corp. and Tom Okafor",
            ["Tarn Development and Consulting Corp.", "Tom Okafor"],
        ),
        (
            "Tom Okafor (a/k/a Tom King) and Elm Capital LLC f/k/a Ash Capital LLC",
            ["Tom Okafor", "Elm Capital LLC"],
        ),
        ("Tom Okafor, Defendant, and Lena Okafor and Elm Holdings Ltd., Relief Defendants", ["Tom Okafor"]),
        ("TOM OKAFOR; 7 Seas Ventures LLC", ["Tom Okafor", "7 Seas Ventures LLC"]),
    ],
)
def test_parties_in_a_caption(parties, expected):
    assert names(release("The Commission filed a complaint that alleges fraud.", parties=parties)) == expected


def test_staff_judges_victims_employers_and_relief_defendants_are_not_respondents():
    found = release(
        "On May 2, 2024, the Honorable Ellen S. Roy entered final judgments against Dev R. Patel, the former controller of Pell Studios, Inc., and his friend Oluwaseun Adeyemi of Grand Rapids, Michigan, for defrauding Carla M. Voss.",
        "The complaint also named Lena Patel as a relief defendant. The SEC previously charged Tom Okafor in this case.",
        "In a parallel action, the U.S. Attorney's Office announced criminal charges against Walter K. Brandt.",
        "The SEC's litigation against Patel was led by Gina P. Holt and supervised by Ian T. Frost.",
        parties="Patel, et al.",
    )
    assert names(found) == ["Dev R. Patel", "Oluwaseun Adeyemi", "Tom Okafor"]
    assert [party.name for party in found.relief_defendants] == ["Lena Patel"]


def test_those_charged_in_an_earlier_case_are_not_respondents_of_a_new_one():
    found = release(
        LEAD, "The SEC previously charged Tom Okafor with running the scheme.", parties="Patel, et al."
    )
    assert names(found) == ["Dev R. Patel", "Kiln Works LLC"]


def test_lines_that_scraping_ran_together():
    text = (
        "Litigation Release No. 29001 / May 6, 2024Securities and Exchange Commission v. Dev R. Patel, No. 24-cv-1 "
        "(D. Mass. filed May 3, 2024)SEC Charges Trader with Insider TradingOn May 3, 2024, the Commission charged "
        "Dev R. Patel with insider trading.Patel agreed to pay a $10,000 civil penalty."
    )
    document = read_bytes(text.encode(), "release.txt")
    found = find_facts(document)
    assert (names(found), found.amounts("civil_penalty")) == (["Dev R. Patel"], [10_000])
    assert found.payments[0].evidence.quote == "Patel agreed to pay a $10,000 civil penalty."


def test_what_is_alleged_stands_apart_from_what_is_settled():
    found = release(
        LEAD,
        "The complaint charges Patel with violating Section 10(b) of the Exchange Act, and seeks a $500,000 civil penalty and an officer-and-director bar against him.",
        "Without admitting or denying the allegations, Kiln consented to a judgment that enjoins it from violating Sections 17(a)(2) and (3) of the Securities Act of 1933.",
    )
    assert [party.status for party in found.respondents] == ["alleged", "settled"]
    assert [(p.citation, p.act, p.status) for p in found.provisions] == [
        ("Section 10(b)", "Exchange Act", "alleged"),
        ("Section 17(a)(2)", "Securities Act", "settled"),
        ("Section 17(a)(3)", "Securities Act", "settled"),
    ]
    assert found.amounts("civil_penalty") == []
    assert [(bar.kind, bar.status) for bar in found.bars] == [("officer_and_director", "sought")]


PATEL, KILN = ("Dev R. Patel",), ("Kiln Works LLC",)


@pytest.mark.parametrize(
    ("sentence", "expected"),
    [
        (
            "The court ordered Patel to pay $9,000 in disgorgement, $500 in prejudgment interest, and a $4,000 civil penalty.",
            [(4000, PATEL)],
        ),
        ("Patel and Kiln agreed to each pay a $200,000 penalty.", [(200_000, PATEL), (200_000, KILN)]),
        (
            "The court assessed civil penalties against Patel and Kiln in the amounts of $10,000 and $1.5 million, respectively.",
            [(10_000, PATEL), (1_500_000, KILN)],
        ),
        (
            "The judgment imposes civil penalties of $30,000 against Kiln and $20,000 against Patel, for a total of $50,000.",
            [(30_000, KILN), (20_000, PATEL)],
        ),
        (
            "Kiln agreed to pay about $1.2 million in civil penalties. The judgment orders Kiln to pay a civil penalty of $1,182,251.",
            [(1_182_251, KILN)],
        ),
        (
            "Patel agreed to disgorge $7,000 and to pay a civil penalty equal to his disgorgement.",
            [(7000, PATEL)],
        ),
        ("Both firms agreed to pay more than $12 million in civil penalties and disgorgement.", []),
        ("Patel was sentenced to a year in prison and a $20,000 fine.", []),
        ("Patel was ordered to reimburse Kiln $45,000, and the court did not impose a civil penalty.", []),
    ],
)
def test_civil_penalties(sentence, expected):
    payments = release(LEAD, sentence).payments
    assert [
        (payment.usd, payment.payers) for payment in payments if payment.kind == "civil_penalty"
    ] == expected


def test_bars_and_their_length():
    found = release(
        LEAD,
        "The final judgment, entered by consent, bars Patel for ten years from serving as an officer or director, and imposes a permanent penny stock bar against Kiln.",
    )
    assert [(bar.kind, bar.respondents, bar.length) for bar in found.bars] == [
        ("officer_and_director", PATEL, "ten years"),
        ("penny_stock", KILN, "permanent"),
    ]


@pytest.mark.parametrize(
    ("sentence", "expected"),
    [
        (
            "The complaint, filed on May 3, 2024, alleges that from at least March 2019 through 2021 Patel lied.",
            ("2019-03", "2021"),
        ),
        ("The complaint alleges that between April and June 2015 Patel lied.", ("2015-04", "2015-06")),
        ("According to the complaint, starting in 2013, Patel lied.", ("2013", None)),
        ("Patel allegedly traded ahead of the February 2021 announcement.", ("2021-02", "2021-02")),
        ("On June 1, 2023, the Court entered a judgment under the Securities Act of 1933.", None),
    ],
)
def test_the_period_is_that_of_the_misconduct(sentence, expected):
    period = release(LEAD, sentence).period
    assert (period and (period.start, period.end)) == expected


@pytest.mark.parametrize(
    ("sentence", "expected"),
    [
        (
            "Patel traded on material nonpublic information that he learned from a client.",
            ["insider_trading"],
        ),
        (
            "They raised $4 million from investors in an unregistered offering, and ran a Ponzi scheme.",
            ["offering_fraud", "unregistered"],
        ),
        (
            "Patel, an investment adviser, cherry-picked trades at the expense of his advisory clients.",
            ["adviser"],
        ),
        ("They ran a pump-and-dump scheme.", ["market_manipulation"]),
        ("They ignored a subpoena.", ["other"]),
    ],
)
def test_kinds_of_violation(sentence, expected):
    assert sorted(violation.kind for violation in release(LEAD, sentence).violations) == expected


def test_real_releases_name_the_defendants_of_their_titles(shared_data):
    lines = (shared_data / "enforcement" / "releases.jsonl").read_text("utf-8").splitlines()
    records = [json.loads(line) for line in lines[::8]]
    agreeing = 0
    for record in records:
        found = find_facts(read_bytes(record["text"].encode(), record["release"]))
        words = {word.strip(".,").casefold() for name in names(found) for word in name.split()}
        agreeing += any(
            word.strip(".,;").casefold() in words for word in record["title"].split() if len(word) > 3
        )
    assert agreeing >= 0.93 * len(records)


def test_a_release_saved_from_the_web_with_the_sites_own_text():
    page = """<html><body><p>An official website of the United States government. This site was updated today.</p>
    <h1>Dev R. Patel</h1><p>U.S. SECURITIES AND EXCHANGE COMMISSION</p><h2>Litigation Release No. 29001 / May 6, 2024</h2>
    <h2><i>SEC v. Dev R. Patel</i>, No. 24-cv-1 (D. Mass. filed May 3, 2024)</h2>
    <p>The Commission today charged Dev R. Patel with insider trading.</p>
    <p>Last Reviewed or Updated: May 7, 2024</p><p>Latest: the SEC charged Tom Okafor in 2023.</p></body></html>"""
    found = find_facts(read_bytes(page.encode(), "release.html"))
    assert (names(found), [number.number for number in found.numbers], found.period) == (
        ["Dev R. Patel"],
        ["29001"],
        None,
    )


def test_an_old_release_in_wrapped_capitals():
    text = """SECURITIES AND EXCHANGE COMMISSION
Washington, D.C.

LITIGATION RELEASE NO. 15999 / December 1, 1998

ACCOUNTING AND AUDITING ENFORCEMENT
RELEASE NO. 1099 / December 1, 1998

SECURITIES AND EXCHANGE COMMISSION v. KILN WORKS, INC., DEV R.
PATEL AND CARLA M. VOSS, Civil Action No. 98-CV-2901 (D.D.C.)

     The Commission announced today that it filed a complaint
against Kiln Works, Inc., Dev R. Patel and Carla M. Voss.  The
complaint alleges that during fiscal 1995 and 1996 they overstated
Kiln's revenue.  Voss consented to pay a civil penalty of $25,000.
"""
    found = find_facts(read_bytes(text.encode(), "release.txt"))
    assert names(found) == ["Kiln Works, Inc.", "Dev R. Patel", "Carla M. Voss"]
    assert [number.number for number in found.numbers] == ["15999", "1099"]
    assert (found.period.start, found.period.end, found.amounts("civil_penalty")) == (
        "1995",
        "1996",
        [25_000],
    )


def test_a_company_charged_only_in_a_separate_proceeding_is_no_respondent():
    found = release(
        "The Securities and Exchange Commission today charged Tarn Air, Inc. and its former CEO, Dev R. Patel, with fraud.",
        "Patel consented to a judgment and agreed to pay a civil penalty of $90,000.",
        "The SEC also instituted a settled administrative proceeding against Tarn Air. Tarn Air agreed to pay a civil penalty of $1,500,000.",
        parties="Dev R. Patel",
    )
    assert (names(found), list(found.amounts("civil_penalty"))) == (["Dev R. Patel"], [90_000])


@pytest.mark.parametrize(
    "naming",
    [
        "The SEC had charged Patel with fraud and had named Voss as a relief defendant.",
        "The complaint also named Carla M. Voss, who received proceeds from the scheme, as a relief defendant.",
    ],
)
def test_a_relief_defendant_under_the_same_judgment_is_no_respondent(naming):
    lead = (
        "On May 3, 2024, the court entered a final judgment against Dev R. Patel and his wife Carla M. Voss."
    )
    found = release(lead, naming, parties="Dev R. Patel, et al.")
    assert (names(found), [p.name for p in found.relief_defendants]) == (["Dev R. Patel"], ["Carla M. Voss"])


def test_those_charged_in_earlier_years_are_not_parties_to_a_new_case():
    earlier = (
        "In June 2021, the SEC announced charges against Tarn Air, Inc. in connection with the offering."
    )
    assert names(release(LEAD, earlier, parties="Dev R. Patel, et al.")) == ["Dev R. Patel", "Kiln Works LLC"]


def test_companies_with_like_names_in_one_caption_stay_apart():
    found = release(LEAD, parties="Dev R. Patel, Kiln Works LLC, and Kiln Works Parallel LLC")
    assert names(found) == ["Dev R. Patel", "Kiln Works LLC", "Kiln Works Parallel LLC"]


@pytest.mark.parametrize(
    ("provisions", "expected"),
    [
        ("Sections 5(a) and 5(c) of the Securities Act", {"unregistered"}),
        ("Sections 5(a) and 17(a) of the Securities Act", {"unregistered", "offering_fraud"}),
    ],
)
def test_raising_money_is_fraud_only_where_fraud_is_charged(provisions, expected):
    found = release(
        "The Securities and Exchange Commission today charged Kiln Works LLC with raising $3 million from investors in an unregistered offering.",
        f"The complaint charges Kiln Works with violating {provisions}.",
    )
    assert {violation.kind for violation in found.violations} == expected


@pytest.mark.parametrize(
    ("parties", "lead", "expected"),
    [
        (
            "Kiln Works LLC, et al.",
            "The SEC today charged Cynthia and Obi Marsh, along with their company, Kiln Works LLC, with fraud. Cynthia Marsh ran it.",
            [("Kiln Works LLC", "company"), ("Cynthia Marsh", "person"), ("Obi Marsh", "person")],
        ),
        (
            "Sierra Tarn et al.",
            "The court entered final judgments against Sierra Tarn plc and Tom Okafor.",
            [("Sierra Tarn plc", "company"), ("Tom Okafor", "person")],
        ),
        (
            "Rand Holt and Rand Holt, Inc.",
            "The court entered a final judgment against Rand Holt. He took the money through Rand Holt, Inc.",
            [("Rand Holt", "person"), ("Rand Holt, Inc.", "company")],
        ),
        (
            "St. Aubin et al.",
            "The court entered a final judgment against Tom Okafor.",
            [("Tom Okafor", "person")],
        ),
        (
            "Kiln Renal Holdings Associates, Inc., et al.",
            "The court entered a final judgment against Kiln Renal Associates Holdings, Inc.",
            [("Kiln Renal Holdings Associates, Inc.", "company")],
        ),
    ],
)
def test_the_text_corrects_the_caption(parties, lead, expected):
    found = release(lead, parties=parties)
    assert [(party.name, party.kind) for party in found.respondents] == expected


def test_dropping_one_charge_does_not_dismiss_a_defendant():
    outcome = "The Commission dismissed the aiding and abetting charges against Patel, and the Court entered a consent judgment against Patel."
    assert release(LEAD, outcome).respondents[0].status == "settled"


def test_a_needless_million_is_not_applied():
    found = release(LEAD, "The final judgment orders Patel to pay a $312,500 million civil penalty.")
    assert found.amounts("civil_penalty") == [312_500]
