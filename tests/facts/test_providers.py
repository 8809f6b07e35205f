"""Service providers in prose, in tables and on back covers."""

# ruff: noqa: E501  (each row or sentence of a fixture stays on one line)

import pytest

from tests.support.reports import html_report, paragraphs, table, text_report

BANK, ADVISER = "Harlow Bank and Trust Company", "Marlow Advisers, LLC"


def providers(report):
    return {(provider.role, provider.name) for provider in report.providers}


@pytest.mark.parametrize(
    ("sentences", "expected"),
    [
        (
            f"{ADVISER}, formerly known as Marlow Advisers, Inc., is the registrant's investment adviser.",
            {("adviser", ADVISER)},
        ),
        (
            f"{BANK}, 1 Lincoln Street, Boston, Massachusetts 02111, serves as the Fund's custodian and transfer agent.",
            {("custodian", BANK), ("transfer_agent", BANK)},
        ),
        (
            f'{ADVISER} (the "Adviser"), a wholly owned subsidiary of Pell Holdings, Inc., acts as investment adviser to the Funds.',
            {("adviser", ADVISER)},
        ),
        (
            f"The Fund has an investment advisory agreement with {ADVISER}, under which it pays a monthly fee.",
            {("adviser", ADVISER)},
        ),
        (f"The Trust's custodian is {BANK}.", {("custodian", BANK)}),
        (
            'The Adviser has engaged Tarn Capital Management L.P. (the "Sub-Adviser") to manage the portfolio.',
            {("sub_adviser", "Tarn Capital Management L.P.")},
        ),
        (
            'Kiln Fund Services, LLC ("KFS") is an affiliate of the bank. KFS serves as the Funds\' administrator, fund accountant and transfer agent.',
            {("administrator", "Kiln Fund Services, LLC"), ("transfer_agent", "Kiln Fund Services, LLC")},
        ),
        (
            "Kiln Fund Services, LLC and Elm Administration, Inc. serve as co-administrators of the Fund.",
            {("administrator", "Kiln Fund Services, LLC"), ("administrator", "Elm Administration, Inc.")},
        ),
        (
            "Quay Distributors, LLC, a registered broker-dealer, acts as the Fund's principal underwriter in a continuous offering.",
            {("distributor", "Quay Distributors, LLC")},
        ),
        (
            "Shares of the Fund are distributed by Quay Distributors, LLC.",
            {("distributor", "Quay Distributors, LLC")},
        ),
        (
            "The Board has selected Orr & Pike LLP, located at 5 Main Street, Denver, Colorado, as the independent registered public accounting firm for the Fund.",
            {("auditor", "Orr & Pike LLP")},
        ),
        ("These statements have been audited by Orr & Pike LLP.", {("auditor", "Orr & Pike LLP")}),
        (
            "Hale, Marsh & Poe LLP serves as counsel to the Trust. Voss & Lane LLP serves as counsel to the Independent Trustees.",
            {("counsel", "Hale, Marsh & Poe LLP")},
        ),
        (
            f"The Fund's securities and cash are held by {BANK}, 1 Lincoln Street, Boston, MA 02111, as custodian.",
            {("custodian", BANK)},
        ),
        (f"The Fund's assets are held under a custodian agreement by {BANK}.", {("custodian", BANK)}),
        (f"The Fund pays {ADVISER}, the Fund's investment manager, a fee of 0.75%.", {("adviser", ADVISER)}),
        (f"Investment advisory services are provided to the Fund by {ADVISER}.", {("adviser", ADVISER)}),
        (f"The Fund is managed by {ADVISER}.", {("adviser", ADVISER)}),
        (
            f"{ADVISER} provides the Fund with investment management services under an agreement.",
            {("adviser", ADVISER)},
        ),
        (f"Pursuant to an agreement, {BANK} provides custody services to the Fund.", {("custodian", BANK)}),
        (
            f"Under the terms of a contract with the Trust, {ADVISER}, a Delaware company located at 10 Harbor Street, Boston, MA 02110, serves as the investment adviser for each Fund.",
            {("adviser", ADVISER)},
        ),
        (f"{BANK} serves as sub-administrator and fund accountant for the Fund.", set()),
        (
            f'Quay Distributors, LLC (the "Distributor") sells shares. {BANK}, an affiliate of the Adviser and Distributor, is the transfer agent.',
            {("distributor", "Quay Distributors, LLC"), ("transfer_agent", BANK)},
        ),
        ("Legal Counsel¶Hale, Marsh and Poe LLP¶30 State Street", {("counsel", "Hale, Marsh and Poe LLP")}),
        (f"{BANK} serves as securities lending agent.", set()),
        (f"{BANK} serves as custodian for IRAs that invest in the Fund.", set()),
        (
            f"{ADVISER} is an investment adviser registered with the SEC and serves as investment adviser to other funds.",
            set(),
        ),
        (
            "Failures at the Fund's adviser, distributor, Tarn Index LLC and other firms may cause losses.",
            set(),
        ),
    ],
)
def test_prose(sentences, expected):
    assert providers(html_report(paragraphs(sentences))) == expected


def test_predecessors_and_former_names_are_kept_apart():
    report = html_report(
        paragraphs(
            f"{BANK} is the Fund's custodian. Prior to March 1, 2019, Ivy Bank, N.A. served as the Fund's custodian.",
            f"{ADVISER} (formerly Marlow Advisers, Inc.) serves as the Fund's investment adviser.",
        )
    )
    assert providers(report) == {("custodian", BANK), ("adviser", ADVISER)}
    assert {(p.role, p.name) for p in report.former_providers} == {
        ("custodian", "Ivy Bank, N.A."),
        ("adviser", "Marlow Advisers, Inc."),
    }


def test_labels_above_names_on_a_back_cover():
    report = text_report("""
INVESTMENT ADVISER AND ADMINISTRATOR
Marlow Advisers, LLC
10 Harbor Street
Boston, Massachusetts 02110

SUB-ADVISERS
Tarn Capital Management L.P.
2 Quay Road
Denver, Colorado 80202

Elm Partners LLC
9 Ash Avenue
Chicago, Illinois 60601

CUSTODIAN
Harlow Bank and
Trust Company
1 Lincoln Street

TRANSFER AGENT & DIVIDEND DISBURSING AGENT
KILN FUND SERVICES, LLC
P.O. Box 701

LEGAL COUNSEL
Hale & Poe
30 State Street

COUNSEL TO THE INDEPENDENT TRUSTEES
Voss & Lane LLP

INDEPENDENT REGISTERED PUBLIC
ACCOUNTING FIRM
Orr & Pike LLP
""")
    assert providers(report) == {
        ("adviser", ADVISER),
        ("administrator", ADVISER),
        ("sub_adviser", "Tarn Capital Management L.P."),
        ("sub_adviser", "Elm Partners LLC"),
        ("custodian", BANK),
        ("transfer_agent", "Kiln Fund Services, LLC"),
        ("counsel", "Hale & Poe"),
        ("auditor", "Orr & Pike LLP"),
    }


@pytest.mark.parametrize(
    "rows",
    [
        f"!Investment Adviser | {ADVISER}¶10 Harbor Street\n!Custodian | {BANK}¶1 Lincoln Street",
        f"!Investment Adviser | !Custodian\n{ADVISER} | {BANK}\n10 Harbor Street | 1 Lincoln Street",
        f"!{ADVISER} | !{BANK}\nInvestment Adviser | Custodian",
        f"Investment Adviser: {ADVISER} |\nCustodian: {BANK}, Boston |",
        f"Investment Adviser¶{ADVISER}¶Boston, MA 02110 | Custodian and Accounting Agent¶{BANK}¶Boston, MA 02111",
    ],
)
def test_tables(rows):
    assert providers(html_report(table(rows))) == {("adviser", ADVISER), ("custodian", BANK)}


def test_a_wrapped_sentence_is_no_label():
    report = text_report("""
The Fund pays for many services, among them those that are performed by its
custodian. Ivy Bank, N.A.
lends money to the Fund.
""")
    assert providers(report) == set()


def test_the_auditor_signs_its_report():
    report = html_report(
        paragraphs(
            "!Report of Independent Registered Public Accounting Firm",
            "We have audited the accompanying statement of assets and liabilities.",
            "/s/ ORR & PIKE LLP¶Denver, Colorado¶February 20, 2021",
        )
    )
    assert providers(report) == {("auditor", "Orr & Pike LLP")}
    assert report.providers[0].evidence.quote == "/s/ ORR & PIKE LLP"


@pytest.mark.parametrize(
    ("role", "wording"),
    [
        ("adviser", "The Fund pays {} an advisory fee of 0.55%."),
        ("adviser", "The investment adviser fee is earned by {} for its work."),
        (
            "adviser",
            "{}, 12 Main Street, Denver, manages the Fund's investments under an Advisory Agreement.",
        ),
        ("adviser", "!Investment Counsel|{}"),
        ("sub_adviser", "The Fund is sub-advised by {}."),
        ("sub_adviser", "!Sub-Adviser(s)|{}"),
        (
            "administrator",
            "{} provides administrative services to the Fund under an administration agreement.",
        ),
        ("administrator", "{} acts as business manager and administrator to the Fund."),
        ("administrator", "!Administrative Manager|{}"),
        ("custodian", "{} maintains custody of the Fund's assets."),
        ("custodian", "Custodial functions for the fund's assets are provided by {}."),
        ("custodian", "!Custodian of Portfolio Securities|{}"),
        ("transfer_agent", "The fund compensates {}, an affiliate, under a transfer agency agreement."),
        ("transfer_agent", "Investor servicing agent functions are provided by {}."),
        ("transfer_agent", "!Transfer Agent and|!Shareholder Services|{}"),
        ("distributor", "{} serves as the Fund's sole and exclusive distributor."),
        ("distributor", "{} distributes the Fund's shares."),
        ("distributor", "In May, {} replaced Pell Securities, Inc. as the Fund's distributor."),
        ("auditor", "{}, 5 Times Square, New York, audits the Fund's financial statements."),
        ("auditor", "They are included in reliance on the report of {}, independent accountants."),
        ("counsel", "{} passes upon certain legal matters."),
        ("counsel", "!Legal Advisor|{}"),
    ],
)
def test_a_role_told_by_a_service_or_an_unusual_label(role, wording):
    report = html_report(paragraphs(*wording.format("Kiln Partners LLC").split("|")))
    assert providers(report) == {(role, "Kiln Partners LLC")}


def test_a_law_firm_without_a_legal_form():
    report = html_report(paragraphs("Hale, Marsh & Poe serves as counsel to the Fund."))
    assert providers(report) == {("counsel", "Hale, Marsh & Poe")}
