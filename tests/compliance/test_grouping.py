import pytest

from regsift.compliance.holdings.kinds import classify
from regsift.compliance.vocabulary import TYPES
from tests.support.portfolios import portfolio, position, result_of

ISSUER = 'include = [{ type = "security" }]\nper = "issuer"\nat_most = 10'


def status(first, second, **fields):
    pair = [
        position(name, 6, **{key: values[n] for key, values in fields.items()})
        for n, name in enumerate((first, second))
    ]
    return result_of(ISSUER, portfolio(*pair)).status


@pytest.mark.parametrize(
    "names",
    [
        ("ALDER INC CLASS A", "Alder Inc-Cl C"),
        ("PETROLEO NORTE PREF SA", "PETROLEO NORTE SA PETRONOR"),
        ("Alder S.A.", "ALDER SA 4.25% 15/03/2031"),
        ("ALDER GROUP INC/THE", "The Alder Group, Inc. MTN RegS"),
        ("Société Aulne", "SOCIETE AULNE ADR"),
        ("ALDER BIRCH & CO", "Alder Birch and Company 2031"),
        ("ALDER 3 1/2 05/15/30", "ALDER 2.5 01/15/28"),
        ("Alder Corp", "Alder Corporation senior notes"),
    ],
)
def test_one_issuer_under_two_names(names):
    assert status(*names) == "breach"


@pytest.mark.parametrize(
    "names",
    [
        ("Alder NV", "Alder Holding NV"),
        ("Alder PLC", "Alder Ltd"),
        ("ALDER A", "ALDER B"),
        ("Alder Finance BV", "Alder Capital Inc"),
        ("CENTRAIS ELET NORTE SA", "CENTRAIS ELETR NORTE-ELETRONOR"),
        ("NORTHERN ALDER DEVELOPMENT ASSOC", "NORTHERN ALDER DEVELOPMENT ASSOCIATION"),
    ],
)
def test_a_doubtful_pair_decides_nothing(names):
    assert status(*names) == "cannot_evaluate"


@pytest.mark.parametrize(
    "names",
    [
        ("Issuer A", "Issuer B"),
        ("Company 1 Inc", "Company 12 Inc"),
        ("Bond 1", "Bond 2"),
        ("Alder Electronics Co", "Alder Life Insurance Co"),
        ("Bank of Alder", "Bank of Birch"),
        ("Treasury Corp of Alder", "Treasury Corp of Birch"),
    ],
)
def test_different_issuers(names):
    assert status(*names) == "pass"


def test_identifiers_and_the_issuer_column_come_before_names():
    assert status("Alder", "Birch", cusip=("013817101", "013817AB5")) == "breach"
    assert status("Alder", "Birch", lei=("5493000000000000AB12",) * 2) == "breach"
    assert status("Alder", "Birch", issuer=("Oak AG", "OAK AG")) == "breach"
    assert status("Alder NV", "Alder Holding NV", issuer=("Alder NV", "Alder Holding NV")) == "pass"
    assert status("Alder", "Birch", issuer=("Alder", "Birch"), cusip=("013817101", "013817AB5")) == "pass"


def test_a_row_without_what_the_others_are_grouped_by_may_belong_to_any():
    assert status("Alder", "Birch", issuer=("Oak AG", "")) == "cannot_evaluate"
    assert status("Alder", "Birch", cusip=("013817101", "")) == "cannot_evaluate"
    assert status("Alder", "Other securities") == "cannot_evaluate"


def test_a_governments_bills_and_bonds_count_together():
    assert status("US TREASURY N/B", "United States Treasury Bill", type=("bond", "bond")) == "breach"
    assert status("Bundesrepublik", "KfW", type=("Government bond",) * 2, country=("DE", "DE")) == "pass"
    assert status("OAT 2.5% 2030", "Kingdom of Spain 2031", type=("bond", "bond")) == "pass"


@pytest.mark.parametrize(
    ("name", "label", "wanted"),
    [
        ("USD CASH", "Geldmarkt", "cash"),
        ("ALDER USD LIQ AGENCY DIS", "Money Market", "money_market_fund"),
        ("ALDER WORLD UCITS ETF", "Equity", "fund"),
        ("S&P MID 400 EMINI JUN 24", "", "future"),
        ("Alder ADR", "American Depository Receipt", "equity"),
        ("Alder Bank", "Certificate of Deposit", "money_market"),
        ("Alder", "Equity | Index Future", "future"),
        ("Alder 4% 2030", "", "debt"),
        ("Alder Hyp Pfandbrief", "Anleihen", "covered_bond"),
    ],
)
def test_types(name, label, wanted):
    assert classify([position(name, 1, label)])[0].types <= TYPES[wanted]


@pytest.mark.parametrize(
    "name", ["FUTURE PLC", "FORWARD AIR CORP", "CASH CONVERTERS LTD", "OPTION CARE INC", "SWAP INC"]
)
def test_a_companys_name_is_not_its_type(name):
    assert classify([position(name, 1, "", ticker="X")])[0].types == {"equity"}


@pytest.mark.parametrize(
    "names",
    [
        ("Alder Birch Insurance Group H", "ALDER BIRCH INSURANCE (GROUP) CO OF CH A"),
        ("Alder Business Machines", "ABM"),
    ],
)
def test_initials_and_a_class_letter_before_more_words_leave_a_doubt(names):
    assert status(*names) == "cannot_evaluate"


def test_a_company_with_a_word_of_state_in_its_name_is_not_taken_for_a_government():
    rule = ISSUER + '\nexclude = [{ issuer_type = "government" }]'
    assert result_of(rule, portfolio(position("Republic Haulage 3% 2030", 15, "bond"))).status != "pass"
    assert result_of(rule, portfolio(position("Republic of Chile 3% 2030", 15, "bond"))).status == "pass"


@pytest.mark.parametrize(
    "names", [("UK TSY 4% 2030", "UNITED KINGDOM GILT 1% 2032"), ("US TREASURY 4% 2030", "T-BILL 06/2025")]
)
def test_a_governments_short_names(names):
    assert result_of(ISSUER, portfolio(*(position(name, 6, "bond") for name in names))).status == "breach"


@pytest.mark.parametrize(
    ("other", "expected"),
    [("Alder Euro Bond Fund A EUR Dis", "cannot_evaluate"), ("Alder Euro Equity Fund", "pass")],
)
def test_two_share_classes_may_be_one_fund(other, expected):
    held = portfolio(position("Alder Euro Bond Fund I Acc", 12, "fund"), position(other, 12, "fund"))
    assert result_of('include = [{ type = "fund" }]\nper = "issue"\nat_most = 20', held).status == expected
