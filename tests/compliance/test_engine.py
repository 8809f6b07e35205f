from datetime import date
from decimal import Decimal
from fractions import Fraction

import pytest

from regsift.compliance.books.reading import parse_book
from regsift.compliance.checking import check, check_portfolio
from regsift.errors import UsageError
from tests.support.portfolios import book, portfolio, position, result_of

ISSUER = 'include = [{ type = "security" }]\nper = "issuer"\nat_most = 10\n'
EQUITIES = 'include = [{ type = "equity" }]\n'


def companies(*weights, **fields):
    return [position(f"Company {n} Inc", weight, **fields) for n, weight in enumerate(weights)]


def built_in(name, holdings):
    return {result.rule.id: result for result in check(name, holdings).results}


def test_the_five_forty_rule_counts_only_issuers_above_five():
    assert built_in("ucits", portfolio(*companies(9, 9, 9, 9, 5)))["5-40"].measured == 36
    assert built_in("ucits", portfolio(*companies(9, 9, 9, 9, 5)))["5-40"].status == "pass"
    assert built_in("ucits", portfolio(*companies(9, 9, 9, 9, "5.01")))["5-40"].status == "breach"


@pytest.mark.parametrize(
    ("bound", "weights", "status"),
    [
        ("at_most = 0.3", ("0.1", "0.2"), "pass"),
        ("below = 0.3", ("0.1", "0.2"), "breach"),
        ("at_most = 10", ("10.000001",), "breach"),
        ('at_least = "66 2/3"', ("66.6666",), "breach"),
        ('at_least = "200/3"', ("66.67",), "pass"),
        ("above = 25", ("25",), "breach"),
    ],
)
def test_figures_are_compared_exactly(bound, weights, status):
    assert result_of(EQUITIES + bound, portfolio(*companies(*weights))).status == status


def test_a_third_of_the_values_is_exactly_a_third():
    rows = [position("Alder Inc", None, value=1)] * 3 + [position("EUR cash", None, "cash", value=6)]
    holdings = portfolio(*rows, fill=False, weighing="net_assets", net_assets=Decimal(9))
    assert result_of(EQUITIES + 'at_most = "33 1/3"', holdings).status == "pass"
    assert result_of(EQUITIES + 'below = "33 1/3"', holdings).status == "breach"


def test_a_rounded_weight_does_not_hide_an_excess():
    rows = position("Alder Inc", "10.00", value=10004), position("EUR cash", "90.00", "cash", value=89996)
    assert "rounded" in result_of(ISSUER, portfolio(*rows)).reason


@pytest.mark.parametrize(
    ("known", "unknown", "status"), [(5, 4, "pass"), (8, 4, "cannot_evaluate"), (11, 4, "breach")]
)
def test_a_missing_field_decides_only_if_its_value_cannot_matter(known, unknown, status):
    holdings = portfolio(position("Alder SA", known, country="BR"), position("Birch Inc", unknown))
    result = result_of('include = [{ type = "equity", country = "emerging" }]\nat_most = 10', holdings)
    assert (result.status, result.low, result.high) == (status, known, known + unknown)
    assert ("country of Birch Inc" in result.reason) == (status == "cannot_evaluate")


@pytest.mark.parametrize("country", ["KR", "KY"])
def test_a_borderline_or_offshore_country_is_not_known_to_be_emerging(country):
    holdings = portfolio(position("Alder Ltd", 20, country=country))
    assert (
        result_of('include = [{ type = "equity", country = "emerging" }]\nat_most = 10', holdings).status
        == "cannot_evaluate"
    )


def test_a_partial_list_can_breach_but_not_pass():
    assert (
        "55% of net assets is not listed"
        in result_of(ISSUER, portfolio(*companies(*[9] * 5), fill=False)).reason
    )
    assert not check("ucits", portfolio(*companies(5), fill=False)).having("pass")
    assert result_of(ISSUER, portfolio(*companies(11), fill=False)).status == "breach"
    assert (
        result_of(EQUITIES + "at_least = 50", portfolio(*companies(40), fill=False)).status
        == "cannot_evaluate"
    )


def test_an_empty_portfolio_and_an_empty_book_pass_nothing():
    assert not check("ucits", portfolio(fill=False)).having("pass")
    assert not check("ucits", portfolio(position("Alder", 0), fill=False)).having("pass")
    assert check(book(), portfolio(*companies(5))).verdict == "incomplete"


def test_the_verdict_is_incomplete_while_a_rule_is_untested():
    holdings = portfolio(*companies(5))
    assert check(book(ISSUER), holdings).verdict == "pass"
    assert check(book(ISSUER, 'untestable = "No data."'), holdings).verdict == "incomplete"
    assert check(book(ISSUER + 'doubt = "Unsure."'), holdings).verdict == "incomplete"


def test_a_future_with_no_weight_has_exposure():
    future = position("EURO STOXX 50 MAR 26", 0, "future", notional=300)
    holdings = portfolio(*companies(40), future)
    assert result_of(EQUITIES + "at_most = 50", holdings).status == "pass"
    assert result_of(EQUITIES + 'measure = "exposure"\nat_most = 50', holdings).measured == 70
    assert result_of('measure = "commitment"\nat_most = 25', holdings).status == "breach"
    assert result_of('include = [{ type = "derivative" }]\nat_most = 0', holdings).status == "breach"
    unsized = portfolio(*companies(40), position("EURO STOXX 50 MAR 26", 0, "future"))
    assert result_of(EQUITIES + 'measure = "exposure"\nat_most = 50', unsized).status == "cannot_evaluate"


def test_a_derivative_on_one_name_counts_towards_its_issuer():
    def issuer(name, kind):
        return built_in("ucits", portfolio(position("Alder AG", 8), position(name, 0, kind, notional=30)))[
            "issuer"
        ]

    assert (issuer("ALDER FUT MAR 26", "future").status, issuer("ALDER FUT MAR 26", "future").measured) == (
        "breach",
        11,
    )
    assert issuer("DAX INDEX MAR 26", "future").status == "pass"
    assert issuer("Contract 17", "swap").status == "cannot_evaluate"


def test_shorts_neither_hide_an_excess_nor_prove_one():
    hedged = portfolio(position("Alder Inc", 12), position("Alder Inc", -4))
    assert result_of(ISSUER, hedged).status == "cannot_evaluate"
    assert result_of(ISSUER, portfolio(position("Alder Inc", -15))).status == "cannot_evaluate"
    assert built_in("ucits", hedged)["short-sales"].status == "breach"


def test_a_list_of_securities_alone_does_not_show_that_there_are_no_derivatives():
    rule = 'measure = "commitment"\nat_most = 100'
    assert result_of(rule, portfolio(*companies(100))).status == "cannot_evaluate"
    assert result_of(rule, portfolio(*companies(99))).status == "pass"


@pytest.mark.parametrize(
    ("applies", "weight", "status"),
    [
        ("applies = true", 30, "pass"),
        ("", 30, "cannot_evaluate"),
        ("applies = false", 30, "breach"),
        ("", 36, "breach"),
    ],
)
def test_exceptions(applies, weight, status):
    exception = '[[rule.exception]]\ntext = "States."\ncovers = [{ issuer_type = "public" }]\nat_most = 35\n'
    rule = ISSUER + exception + applies
    result = result_of(rule, portfolio(position("French Republic", weight, "government bond")))
    assert result.status == status
    assert result.derogations == (("States.",) if weight == 30 and status != "pass" else ())
    assert result_of(rule, portfolio(*companies(11))).status == "breach"


def test_a_breach_names_the_derogation_that_would_allow_it():
    assert "ucits-index" in built_in("ucits", portfolio(*companies(15)))["issuer"].reason
    assert built_in("ucits-index", portfolio(*companies(15)))["issuer"].status == "pass"
    assert built_in("ucits-index", portfolio(*companies(30, 15)))["issuer"].derogations
    assert not built_in("ucits-index", portfolio(*companies(30, 25)))["issuer"].derogations


def test_government_issues():
    def results(count):
        bonds = [
            position("Bundesrepublik", Decimal(72) / count, "bond", maturity=date(2030 + n, 1, 1))
            for n in range(count)
        ]
        return built_in("ucits", portfolio(*bonds))

    assert [
        results(6)[name].status for name in ("issuer", "government", "government-issue", "government-issues")
    ] == ["pass", "breach", "pass", "pass"]
    assert "Article 54" in results(6)["government"].reason
    assert results(2)["government-issue"].status == results(2)["government-issues"].status == "breach"


def test_a_cash_fund_is_a_fund_and_not_a_deposit():
    results = built_in("ucits", portfolio(position("Alder Liquidity Fund", 25, "money market")))
    assert (results["target-fund"].status, results["deposits"].status, results["issuer"].status) == (
        "breach",
        "pass",
        "pass",
    )


def test_one_bodys_securities_and_deposits_count_together():
    holdings = portfolio(
        position("Alder Bank AG", 9), position("Time deposit with Alder Bank AG", 12, "deposit")
    )
    assert (
        built_in("ucits", holdings)["combined"].status,
        built_in("ucits", holdings)["deposits"].status,
    ) == ("breach", "pass")


def test_a_group_is_not_assumed_where_the_file_names_none():
    assert built_in("ucits", portfolio(*companies(9, 9, 9)))["group"].status == "cannot_evaluate"
    assert built_in("ucits", portfolio(*companies(9, 9, 9, group="Oak")))["group"].status == "breach"


def test_us_limits_show_an_excess_and_no_breach():
    assert built_in("us-1940", portfolio(*companies(12, 5, 5)))["diversified"].status == "pass"
    result = built_in("us-1940", portfolio(*companies(14, 14)))["diversified"]
    assert (result.status, result.excess, result.measured) == ("cannot_evaluate", True, 28)
    assert "at purchase" in result.reason


def test_a_sector_shows_that_no_industry_is_too_large_but_not_that_one_is():
    rule = EQUITIES + 'per = "industry"\nat_most = 25'
    assert result_of(rule, portfolio(*companies(10, 10, sector="Energy"))).status == "pass"
    assert result_of(rule, portfolio(*companies(15, 15, sector="Energy"))).status == "cannot_evaluate"
    assert result_of(rule, portfolio(*companies(15, 15, industry="Oil"))).status == "breach"


@pytest.mark.parametrize(
    ("base", "fields", "measured"),
    [
        ("net_assets", {}, 60),
        ("total_assets", {"total_assets": Decimal(1200)}, 50),
        ("net_assets_less_cash", {}, 100),
    ],
)
def test_bases(base, fields, measured):
    assert (
        result_of(f'{EQUITIES}base = "{base}"\nat_least = 55', portfolio(*companies(60), **fields)).measured
        == measured
    )


@pytest.mark.parametrize(
    ("rating", "status"),
    [
        ("Baa3", "pass"),
        ("BB+", "breach"),
        ("BBB- | Ba1", "cannot_evaluate"),
        ("NR", "cannot_evaluate"),
        ("A-1", "cannot_evaluate"),
    ],
)
def test_a_least_rating(rating, status):
    holdings = portfolio(position("Alder SA", 5, "bond", rating=rating), *companies(50))
    assert result_of('measure = "rating"\nat_least = "BBB-"', holdings).status == status


@pytest.mark.parametrize(
    ("maturity", "status"),
    [(date(2029, 1, 31), "pass"), (date(2029, 2, 1), "breach"), (None, "cannot_evaluate")],
)
def test_a_longest_maturity_is_in_calendar_years(maturity, status):
    holdings = portfolio(position("Alder SA", 5, "bond", maturity=maturity))
    assert result_of('measure = "maturity"\nat_most = 4', holdings).status == status


def test_duration():
    bonds = [position("Alder SA", 50, "bond", duration=2), position("Birch SA", 48, "bond", duration=6)]
    cash = position("EUR cash", 2, "cash")
    assert result_of('measure = "duration"\nat_most = 5', portfolio(*bonds, cash)).measured == Fraction(
        "3.88"
    )
    assert result_of('measure = "duration"\nat_most = 3', portfolio(*bonds, cash)).status == "breach"
    future = position("EURO-BUND MAR 26", 0, "future", notional=500)
    assert (
        result_of('measure = "duration"\nat_most = 5', portfolio(*bonds, cash, future)).status
        == "cannot_evaluate"
    )


def test_a_limit_for_hedging_only_passes_only_if_nothing_is_held():
    rule = 'measure = "commitment"\nat_most = 50\nconditions = "hedging_only"'
    assert result_of(rule, portfolio(*companies(50))).status == "pass"
    assert (
        result_of(rule, portfolio(position("DAX MAR 26", 0, "future", notional=100))).status
        == "cannot_evaluate"
    )


def test_another_sub_funds_rule_is_never_applied():
    umbrella = parse_book(
        f'format = 1\nfunds = ["Bond Fund", "Equity Fund"]\n'
        f'[[rule]]\nfunds = "Bond Fund"\n{EQUITIES}at_most = 0\n[[rule]]\n{ISSUER}',
        "a",
    )
    holdings = portfolio(*companies(5))
    assert [check_portfolio(umbrella, holdings, fund).verdict for fund in ("bond", "Equity Fund", None)] == [
        "breach",
        "pass",
        "incomplete",
    ]
    with pytest.raises(UsageError, match="Bond Fund; Equity Fund"):
        check_portfolio(umbrella, holdings, "Fund")


@pytest.mark.parametrize(
    ("first", "second", "status"),
    [
        ("4.25% Alder SA 2030", "3.1% Alder SA 2028", "breach"),
        ("EUR 4.25 ALDER SA 20-30", "EUR 3.25 BIRCH SA 20-28", "pass"),
        ("ALDER NORTE V4.5 03/15/30", "ALDER NORTE Float 03/15/31", "breach"),
        ("ALDER NORTE ORD GBP0.25", "ALDER NORTE VAR RT 03/30", "breach"),
    ],
)
def test_the_terms_of_a_security_are_no_part_of_its_issuer(first, second, status):
    assert result_of(ISSUER, portfolio(position(first, 6), position(second, 6))).status == status


@pytest.mark.parametrize(
    "holding",
    [
        position("Alder Railways SA", 12, "government bond", country="FR"),
        position("Land Holdings NV", 12, "bond", country="NL"),
    ],
    ids=lambda holding: holding.name,
)
def test_a_company_is_not_taken_for_a_public_issuer(holding):
    assert built_in("ucits", portfolio(holding))["issuer"].status == "cannot_evaluate"


@pytest.mark.parametrize("name", ["Cash & Cash Equivalents", "Cash in Bank", "United States Dollar"])
def test_cash_in_a_file_without_types_is_no_issuer(name):
    holdings = portfolio(position(name, 12, ""), *companies(*[4] * 22, type=""))
    assert built_in("ucits", holdings)["issuer"].status == "pass"


def test_a_short_contract_typed_as_equity_is_no_short_sale():
    holdings = portfolio(position("Alder SA CFD", -6))
    assert built_in("ucits", holdings)["short-sales"].status == "pass"


@pytest.mark.parametrize(
    ("mark", "fields", "status"),
    [
        ("REIT", {"sector": "Energy"}, "pass"),
        ("REIT", {"sector": "Real Estate"}, "cannot_evaluate"),
        ("REIT", {}, "cannot_evaluate"),
        ("REIT", {"type": "REIT", "sector": "Materials"}, "breach"),
        ("preferred", {"type": "Common Stock"}, "pass"),
        ("contingent convertible", {"type": "bond", "sector": "Utilities"}, "pass"),
        ("distressed", {"type": "bond", "rating": "A"}, "pass"),
        ("distressed", {"type": "bond", "rating": "B"}, "cannot_evaluate"),
    ],
)
def test_a_position_that_cannot_have_a_mark_does_not_count(mark, fields, status):
    rule = f'include = [{{ type = "security", marked = "{mark}" }}]\nat_most = 5'
    assert result_of(rule, portfolio(position("Alder SA", 8, **fields))).status == status
