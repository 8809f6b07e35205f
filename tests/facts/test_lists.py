"""People and providers in the many shapes that lists, back covers and signatures take."""

# ruff: noqa: E501  (each row or sentence of a fixture stays on one line)

import pytest

from regsift.document import read_bytes
from regsift.facts.reports.find import report_facts
from tests.support.pdf import BOLD, Text, make_pdf
from tests.support.reports import html_report, paragraphs, table, text_report

REED, MOSS, LIND = "Alan J. Reed", "Agnes T. Moss", "Sara K. Lind"
ROSTER = "!Name and Age | !Position with the Fund | !Time Served | !Principal Occupation\n"


def roles(report):
    return {person.name: ", ".join(person.roles) for person in report.people}


def providers(report):
    return {(provider.role, provider.name) for provider in report.providers}


BOARD = dict.fromkeys((REED, MOSS, LIND), "trustee")
OFFICERS = {REED: "president", MOSS: "treasurer"}
LISTS = {
    "bullets": (paragraphs("!Trustees", f"{REED} • {MOSS} • {LIND}"), BOARD),
    "a run-in heading": (paragraphs(f"Trustees: {REED}, {MOSS} and {LIND}"), BOARD),
    "a run-in heading with posts": (paragraphs(f"Officers: {REED}, President; {MOSS}, Treasurer"), OFFICERS),
    "a note under the names": (paragraphs("!Trustees", REED, MOSS, f"{LIND}*", "* Interested Board Member."), BOARD),
    "posts above names": (paragraphs("!Officers", f"President¶{REED}", f"Treasurer¶{MOSS}"), OFFICERS),
    "posts beside names": (
        table(f"Trustees | {REED}\nPresident | {MOSS}\nVice Presidents | {LIND}¶Tom B. Okafor"),
        {REED: "trustee", MOSS: "president", LIND: "vice president", "Tom B. Okafor": "vice president"},
    ),
    "two headings abreast": (
        table(f"Trustees | Officers\n{REED} | Tom B. Okafor¶President\n{MOSS} |\n{LIND} |"),
        BOARD | {"Tom B. Okafor": "president"},
    ),
    "a heading under names abreast": (
        table(f"Trustees |\n{REED} | {MOSS}\n{LIND} |\nOfficers |\nTom B. Okafor, President |"),
        BOARD | {"Tom B. Okafor": "president"},
    ),
    "a plain header": (
        paragraphs("!Officers") + table(f"!Name | !Age | !Position\n{REED} | 61 | President\n{MOSS} | 48 | Treasurer"),
        OFFICERS,
    ),
    "posts in sentences": (
        paragraphs("!Officers", f"{REED}, age 45, has been President of the Fund since 2012.", f"{MOSS} serves as Treasurer of the Trust."),
        OFFICERS,
    ),
    "a job on the line after a post": (
        paragraphs("!Officers", f"{REED}¶President¶Vice President of Tarn Advisers", f"{MOSS}¶Treasurer; Secretary, Pell Corp."),
        OFFICERS,
    ),
    "another list after the officers": (
        paragraphs("!Officers", f"{REED}, President", f"{MOSS}, Treasurer", "PORTFOLIO MANAGERS", f"{LIND}, Vice President"),
        OFFICERS,
    ),
    "a rare name before its birth": (
        paragraphs("!Officers", REED, "Born 1950. President Since 2010.", "Casimir Okonkwo", "Born 1960. Treasurer Since 2012."),
        {REED: "president", "Casimir Okonkwo": "treasurer"},
    ),
    "an initial first and a plain word last": (
        paragraphs("!Officers", "J. Alan Reed, President", "Agnes T. Street, Treasurer"),
        {"J. Alan Reed": "president", "Agnes T. Street": "treasurer"},
    ),
    "a father and son": (
        paragraphs("!Officers", f"{REED}, President", f"{REED}, Jr., Treasurer", "!Signatures", f"/s/ {REED}, Jr.", "Treasurer"),
        {REED: "president", f"{REED}, Jr.": "treasurer"},
    ),
    "a signer who drops his suffix": (
        paragraphs("!Officers", f"{REED}, Jr., President", "!Signatures", f"/s/ {REED}", "President"),
        {f"{REED}, Jr.": "president"},
    ),
    "signatures with no preamble": (paragraphs("!SIGNATURES", f"By: /s/ {REED}", "President"), {REED: "president"}),
    "a joint certification": (paragraphs(f"{REED}, President, and {MOSS}, Treasurer, each certify that:"), OFFICERS),
    "a letter as the only name": (paragraphs("Sincerely,", REED, "President", "May 4, 1998"), {REED: "president"}),
    "a letter from the adviser": (paragraphs("Sincerely,", REED, "President", "Tarn Advisers, Inc."), {}),
    "cards under their names": (
        paragraphs(f"!{REED}") + table("Born | 1950\nPosition with Fund | President")
        + table(f"Name: | {MOSS}\nPosition with Fund: | Treasurer"),
        OFFICERS,
    ),
    "posts in a late column": (
        table("!Name | !Age | !Address | !Position with the Fund | !Principal Occupation\nCasimir Okonkwo | 61 | Boston | President | Lawyer"),
        {"Casimir Okonkwo": "president"},
    ),
    "a column of bullets": (table(f" | {ROSTER}■ | {REED} | President | 2004 | Lawyer"), {REED: "president"}),
    "jobs in the name's cell": (
        table(f"!Name, position with Trust and principal occupation | !Officer since | !Number of funds\n{REED}¶President¶Vice President, Pell Bank | 2007 | 12"),
        {REED: "president"},
    ),
    "officers with no heading of their own": (
        table(f"{ROSTER}!Trustees | | |\n{MOSS} | Trustee | 1999 | Lawyer\n{REED} | President | 2004 | Lawyer"),
        {MOSS: "trustee", REED: "president"},
    ),
    "rarer posts": (
        table(f"{ROSTER}{REED} | Manager | 1999 | Lawyer\n{MOSS} | Vice President – AML Compliance | 2004 | Lawyer\n{LIND} | Tax Officer | 2004 | Lawyer"),
        {REED: "manager", MOSS: "vice president - aml compliance", LIND: "tax officer"},
    ),
    "an address in words": (
        table(f"{ROSTER}{REED} (61) | President and | 2004 | Lawyer\nOne Marlow Parkway | Secretary | |"),
        {REED: "president, secretary"},
    ),
    "a name that wraps after an initial": (
        table(f"{ROSTER}Mary Ann K.¶Rosen | President | 2004 | Lawyer"),
        {"Mary Ann K. Rosen": "president"},
    ),
}  # fmt: skip


@pytest.mark.parametrize(("html", "expected"), LISTS.values(), ids=LISTS)
def test_people(html, expected):
    assert roles(html_report(html)) == expected


def test_a_list_with_bullets_that_wraps_in_a_name():
    text = f"TRUSTEES\n\nTom B. Okafor • Lena B. Ruiz • {REED} • {LIND} • Agnes T.\nMoss • Omar F. Pike\n"
    assert roles(text_report(text)).items() > BOARD.items()


def test_a_typed_column_that_outlasts_its_neighbour():
    report = text_report(f"""
OFFICERS                      CUSTODIAN
{REED}                  Harbor Trust Company
President

{MOSS}
Treasurer
""")
    assert roles(report) == OFFICERS
    assert providers(report) == {("custodian", "Harbor Trust Company")}


def test_typed_names_and_posts_in_groups():
    report = text_report(f"""
OFFICERS

{REED}            President
{MOSS}           Treasurer

{LIND}            Secretary

Tom B. Okafor           Controller
""")
    assert roles(report) == OFFICERS | {LIND: "secretary", "Tom B. Okafor": "controller"}


def test_three_uneven_columns_in_a_pdf():
    columns = {
        (50, 15): ["!Trustees", REED, MOSS, LIND],
        (220, 12): ["!Officers", "Tom B. Okafor", "President", "", "Lena B. Ruiz", "Secretary"],
        (400, 19): ["!Custodian", "Harbor Trust Company", "!Legal Counsel", "Orr & Pike, S.C."],
    }
    page = [
        Text(text.lstrip("!"), x, 100 + leading * row, BOLD if "!" in text else "Helvetica")
        for (x, leading), texts in columns.items()
        for row, text in enumerate(texts)
        if text
    ]
    report = report_facts(read_bytes(make_pdf(page), "report.pdf"))
    assert roles(report) == BOARD | {"Tom B. Okafor": "president", "Lena B. Ruiz": "secretary"}
    assert providers(report) == {("custodian", "Harbor Trust Company"), ("counsel", "Orr & Pike, S.C.")}


@pytest.mark.parametrize(
    "lines",
    [
        ("!Subadvisers", "Tarn Management Company", "Tarn Management Company Limited"),
        ("Tarn Management Company and Pell Partners Ltd. each serve as a sub-adviser to the Fund.",),
    ],
)
def test_two_firms_share_a_role(lines):
    assert [provider.role for provider in html_report(paragraphs(*lines)).providers] == ["sub_adviser"] * 2
