"""Administrative orders, as the Commission publishes them in text, HTML and PDF."""

# ruff: noqa: E501  (each row or sentence of a fixture stays on one line)

import textwrap
from datetime import date

import pytest

from regsift.document import read_bytes
from regsift.facts.find import find_facts
from tests.support.pdf import BOLD, Text, lines, make_pdf, stroke
from tests.support.reports import paragraphs, table

HEAD = [
    "UNITED STATES OF AMERICA",
    "Before the",
    "SECURITIES AND EXCHANGE COMMISSION",
    "",
    "SECURITIES EXCHANGE ACT OF 1934",
    "Release No. 91234 / March 9, 2021",
    "",
    "ACCOUNTING AND AUDITING ENFORCEMENT",
    "Release No. 4999 / March 9, 2021",
    "",
    "ADMINISTRATIVE PROCEEDING",
    "File No. 3-29876",
]
CAPTION = ["In the Matter of", "", "KILN WORKS, INC. and", "DEV R. PATEL, CPA,", "", "Respondents."]
TITLE = [
    "ORDER INSTITUTING PUBLIC",
    "ADMINISTRATIVE AND CEASE-AND-DESIST",
    "PROCEEDINGS PURSUANT TO SECTION 21C",
    "OF THE SECURITIES EXCHANGE ACT OF",
    "1934, MAKING FINDINGS, AND IMPOSING",
    "REMEDIAL SANCTIONS",
]
BODY = [
    "I.",
    'The Securities and Exchange Commission ("Commission") deems it appropriate that cease-and-desist proceedings be, and hereby are, instituted pursuant to Section 21C of the Securities Exchange Act of 1934 ("Exchange Act") against Kiln Works, Inc. ("Kiln" or the "Company") and Dev R. Patel, CPA ("Patel") (collectively, "Respondents").',
    "II.",
    "In anticipation of the institution of these proceedings, Respondents have submitted Offers of Settlement which the Commission has determined to accept.",
    "III.",
    "On the basis of this Order and Respondents' Offers, the Commission finds that:",
    "1. Patel, age 54, was the chief financial officer of Kiln from 2009 to 2020. Orr & Pike LLP was Kiln's auditor.",
    "2. From the first quarter of 2017 through June 2019, Kiln improperly recognized revenue on goods that it had not shipped, and so overstated its earnings. Carla M. Voss, a customer, was not told.",
    "3. In 2012, Tarn Air, Inc. paid a civil penalty of $9,000,000 in an unconnected matter.",
    "4. As a result, Kiln violated Sections 13(a), 13(b)(2)(A) and (B) of the Exchange Act and Rules 12b-20 and 13a-1 thereunder, which require accurate books and records.",
    "IV.",
    "Accordingly, it is hereby ORDERED that:",
    "A. Patel is denied the privilege of appearing or practicing before the Commission as an accountant.",
    "B. Kiln shall, within 10 days of the entry of this Order, pay a civil money penalty in the amount of $1,500,000 to the Securities and Exchange Commission.",
    "C. Patel shall pay disgorgement of $40,250, prejudgment interest of $3,100.50 and a civil money penalty of $75,000. Payment shall be made in the following installments: $60,000 within 10 days, and the rest within a year.",
    "Payments must be sent to Gina P. Holt, Associate Director, Division of Enforcement.",
    "By the Commission.",
    "Ellen S. Roy",
    "Secretary",
]


def as_text():
    caption = [f"{left:<30}:   {right}" for left, right in zip(CAPTION, TITLE, strict=True)]
    return "\n".join([*HEAD, "", *caption, "", *(textwrap.fill(text, 78) + "\n" for text in BODY)]).encode()


def as_html():
    caption = table(f"{'¶'.join(CAPTION)} | :¶:¶: | {' '.join(TITLE)}")
    return f"<html><body>{paragraphs(*filter(None, HEAD))}{caption}{paragraphs(*BODY)}</body></html>".encode()


def as_pdf():
    body = [line for text in BODY for line in (*textwrap.wrap(text, 95), "")]
    caption = [
        *lines(*CAPTION, y=250, font=BOLD),
        *lines(*TITLE, x=300, y=250, font=BOLD),
        stroke(285, 238, 285, 320),
    ]
    first = [*lines(*HEAD, y=70, font=BOLD), *caption, *lines(*body[:24], y=350)]
    return make_pdf(first, [*lines(*body[24:], y=70), Text("2", 295, 800)])


@pytest.mark.parametrize("make", [as_text, as_html, as_pdf])
def test_a_settled_order(make):
    document = read_bytes(make(), "order")
    order = find_facts(document)
    assert [(party.name, party.kind, party.status) for party in order.respondents] == [
        ("Kiln Works, Inc.", "company", "settled"),
        ("Dev R. Patel", "person", "settled"),
    ]
    assert [(number.series, number.number) for number in order.numbers] == [
        ("exchange_act", "91234"),
        ("aaer", "4999"),
    ]
    assert (order.proceeding, order.issued) == ("administrative_proceeding", date(2021, 3, 9))
    assert [case.number for case in order.cases] == ["3-29876"]
    assert [violation.kind for violation in order.violations] == ["accounting"]
    assert (order.period.start, order.period.end) == ("2017", "2019-06")
    assert [(payment.kind, float(payment.usd), payment.payers) for payment in order.payments] == [
        ("civil_penalty", 1_500_000, ("Kiln Works, Inc.",)),
        ("disgorgement", 40_250, ("Dev R. Patel",)),
        ("prejudgment_interest", 3_100.5, ("Dev R. Patel",)),
        ("civil_penalty", 75_000, ("Dev R. Patel",)),
    ]
    assert [(bar.kind, bar.respondents) for bar in order.bars] == [
        ("practice_before_commission", ("Dev R. Patel",))
    ]
    assert [provision.citation for provision in order.provisions] == [
        "Section 13(a)", "Section 13(b)(2)(A)", "Section 13(b)(2)(B)", "Rule 12b-20", "Rule 13a-1",
    ]  # fmt: skip
    for fact in (*order.respondents, *order.payments, order.period):
        assert document.text[fact.evidence.start : fact.evidence.end] == fact.evidence.quote


def order_of(caption, *body):
    text = (
        "\n".join(HEAD)
        + f"\n\nIn the Matter of\n\n{caption}\n\nORDER INSTITUTING PROCEEDINGS\n\n"
        + "\n\n".join(body)
    )
    return find_facts(read_bytes(text.encode(), "order.txt"))


def test_an_order_that_only_opens_a_proceeding_alleges():
    order = order_of(
        "ORR & PIKE LLP,\n\nRespondent.",
        'The Securities and Exchange Commission deems it appropriate that public administrative proceedings be, and hereby are, instituted against Orr & Pike LLP ("Respondent") pursuant to Rule 102(e) of the Rules of Practice.',
        "After an investigation, the Division of Enforcement alleges that between May 2015 and April 2017 the audit firm failed to follow PCAOB auditing standards in its audits of Kiln Works, Inc.",
        "Respondent thereby violated Rule 2-02(b)(1) of Regulation S-X.",
    )
    assert [(party.name, party.status) for party in order.respondents] == [("Orr & Pike LLP", "alleged")]
    assert [(violation.kind, violation.status) for violation in order.violations] == [("auditor", "alleged")]
    assert [(p.citation, p.act, p.status) for p in order.provisions] == [
        ("Rule 2-02(b)(1)", "Regulation S-X", "alleged")
    ]
    assert order.payments == ()


def test_a_follow_on_order_does_not_repeat_the_courts_penalty():
    order = order_of(
        "CARLA M. VOSS, CPA,\n\nRespondent.",
        'The Securities and Exchange Commission deems it appropriate and in the public interest that public administrative proceedings be, and hereby are, instituted against Carla M. Voss ("Respondent" or "Voss") pursuant to Rule 102(e)(3)(i) of the Commission\'s Rules of Practice.',
        "Respondent has submitted an Offer of Settlement.",
        "On May 2, 2019, a final judgment was entered against Voss in SEC v. Dev R. Patel, et al. Voss was also ordered to pay a $50,000 civil penalty.",
        "The complaint alleged that Voss paid bribes to foreign government officials in violation of the FCPA.",
        "Accordingly, it is hereby ORDERED, effective immediately, that:",
        "A. Voss is suspended from appearing or practicing before the Commission as an accountant.",
        "B. After five years from the date of this order, Respondent may request that the Commission consider her reinstatement.",
    )
    assert [party.name for party in order.respondents] == ["Carla M. Voss"]
    assert (order.payments, order.period) == ((), None)
    assert [(bar.kind, bar.length) for bar in order.bars] == [("practice_before_commission", "five years")]
    assert [violation.kind for violation in order.violations] == ["bribery"]


def test_the_caption_names_the_respondent_where_the_first_sentence_does_not():
    order = order_of(
        "WALTER K. BRANDT, JR., CPA",
        "On June 1, 2010, Walter K. Brandt, Jr. was suspended from appearing or practicing as an accountant. The Commission has considered his application, which Judge Ellen S. Roy heard.",
    )
    assert [(party.name, party.kind) for party in order.respondents] == [("Walter K. Brandt, Jr.", "person")]


def test_a_contested_order_copied_with_its_line_ends():
    body = """In the Matter of
Marlow, Finch & Company, P.C. and Teresa Quill, CPA,
Respondents.
ORDER INSTITUTING PUBLIC ADMINISTRATIVE PROCEEDINGS
I.
The Securities and Exchange Commission (“Commission”) deems it appropriate that public
administrative and cease-and-desist proceedings be, and hereby are, instituted against Marlow, Finch
& Company, P.C. (“MFC” or the “Firm”) and Teresa Quill, CPA (“Quill”) pursuant to Section 4C.
II.
After an investigation, the Division of Enforcement alleges that:
1. Quill, 61, has been a partner of MFC since 1998.
2. Respondents failed to comply with PCAOB auditing standards in 2012 and 2013.
III.
IT IS ORDERED that the Administrative Law Judge shall issue an initial decision within 300 days."""
    found = find_facts(read_bytes("\n".join([*HEAD, body]).encode(), "order.txt"))
    assert [(party.name, party.status) for party in found.respondents] == [
        ("Marlow, Finch & Company, P.C.", "alleged"),
        ("Teresa Quill", "alleged"),
    ]
    assert (found.period.start, found.period.end) == ("2012", "2013")


def test_the_commissions_powers_do_not_hide_the_kind_of_violation():
    order = order_of(
        "Lowell Brandt, CPA",
        "The Commission deems it appropriate that proceedings be instituted against Lowell Brandt pursuant to Rule 102(e)(3)(i) of the Commission's Rules of Practice.",
        "Respondent has submitted an Offer of Settlement.",
        "The Commission's complaint alleged that Brandt overstated revenue.",
    )
    assert [violation.kind for violation in order.violations] == ["accounting"]


def test_a_reinstatement_alleges_nothing_and_dates_no_misconduct():
    order = order_of(
        "Wendell K. Ostrow, CPA",
        "On May 5, 2009, Wendell K. Ostrow was denied the privilege of appearing before the Commission as a result of settled public administrative proceedings instituted against Ostrow.",
    )
    assert [(party.name, party.status) for party in order.respondents] == [("Wendell K. Ostrow", "settled")]
    assert order.period is None
