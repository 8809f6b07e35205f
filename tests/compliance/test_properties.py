"""Whatever the portfolio: its order and its splitting do not matter, and less data never helps it."""

from dataclasses import replace
from datetime import date
from decimal import Decimal

from hypothesis import given
from hypothesis import strategies as st

from regsift.compliance.books.reading import built_in_book
from regsift.compliance.checking import check_portfolio
from regsift.compliance.holdings.model import Position
from tests.support.portfolios import book, portfolio, position

OWN = book(
    'id = "a"\ninclude = [{ type = "equity", country = "emerging" }]\nat_most = 10',
    'id = "b"\ninclude = [{ type = "bond", rating_at_most = "BB+" }]\nat_most = 5',
    'id = "c"\ninclude = [{ type = "equity" }]\nat_least = 30',
    'id = "d"\ninclude = [{ type = "security", currency_not = "EUR" }]\n'
    'at_most = 15\nbase = "net_assets_less_cash"',
    'id = "e"\ninclude = [{ type = "security" }]\nper = "sector"\nat_most = 15',
    'id = "f"\ninclude = [{ type = "security" }]\nper = "country"\nat_most = 20\nbase = "total_assets"',
    'id = "g"\nmeasure = "rating"\nat_least = "BBB-"',
    'id = "h"\nmeasure = "maturity"\nat_most = 5',
    'id = "i"\nmeasure = "exposure"\ninclude = [{ type = "equity" }]\nat_most = 25',
    'id = "j"\ninclude = [{ type = "derivative" }]\nat_most = 0',
    'id = "k"\ninclude = [{ type = "bond" }]\nat_most = 12',
    'id = "l"\nmeasure = "duration"\nat_most = 1',
)
RULES = replace(OWN, rules=(*OWN.rules, *built_in_book("ucits").rules, *built_in_book("us-1940").rules))

ALDER = {"group": "Oak", "country": "FR", "currency": "EUR", "sector": "Energy"}
BOND = {"type": "bond", "maturity": date(2032, 1, 1), "duration": 6}
SECURITIES = [
    {"name": "Alder SA", **ALDER},
    {"name": "ALDER SA PREF", **ALDER},
    {"name": "Alder Finance BV", **ALDER, **BOND, "rating": "BB"},
    {"name": "Birch SA", "group": "Oak", "country": "BR", "currency": "BRL", "sector": "Materials"},
    {"name": "Cedar Inc", "group": "Cedar", "country": "US", "currency": "USD", "sector": "Energy"},
    {"name": "Cedar Inc", "group": "Cedar", "country": "US", "currency": "USD", **BOND, "rating": "A"},
    {
        "name": "French Republic",
        "country": "FR",
        "currency": "EUR",
        "sector": "Treasury",
        **BOND,
        "rating": "AA",
    },
    {"name": "Elm Bank AG", "group": "Elm", "country": "DE", "sector": "Covered", **BOND, "rating": "AAA"},
    {"name": "Fir World UCITS ETF", "type": "fund", "currency": "EUR"},
    {"name": "EUR cash", "type": "cash", "counterparty": "Elm Bank AG", "currency": "EUR"},
]
WEIGHTS = st.sampled_from(["0.01", "2", "4.99", "5", "5.01", "9", "10", "10.01", "18", "26", "36", "-3"])
HELD = st.builds(
    lambda fields, weight: position(weight=weight, **fields), st.sampled_from(SECURITIES), WEIGHTS
)
FUTURES = st.builds(
    lambda size: position("DAX INDEX MAR 26", 0, "future", notional=size), st.sampled_from([-80, 200, 1500])
)
PORTFOLIOS = st.builds(
    lambda held, futures, fill: portfolio(*held, *futures, fill=fill),
    st.lists(HELD, min_size=1, max_size=7),
    st.lists(FUTURES, max_size=1),
    st.sampled_from([True, True, False]),
)
FIELDS = (
    "name",
    "weight",
    "type",
    "notional",
    "group",
    "counterparty",
    "country",
    "currency",
    "sector",
    "rating",
    "maturity",
    "duration",
)


def statuses(holdings, positions=None):
    changed = holdings if positions is None else replace(holdings, positions=tuple(positions))
    return [
        (result.rule.id, result.status, result.excess) for result in check_portfolio(RULES, changed).results
    ]


@given(PORTFOLIOS, st.data())
def test_reordering_rows_changes_nothing(holdings, data):
    assert statuses(holdings, data.draw(st.permutations(holdings.positions))) == statuses(holdings)


@given(PORTFOLIOS, st.sampled_from(["0.5", "0.3", "0.001"]), st.integers(1, 8))
def test_splitting_rows_changes_nothing(holdings, share, count):
    def part(whole, share):
        return replace(whole, weight=whole.weight * share, notional=whole.notional and whole.notional * share)

    halves = [
        part(one, s) for one in holdings.positions[:count] for s in (Decimal(share), 1 - Decimal(share))
    ]
    assert statuses(holdings, [*halves, *holdings.positions[count:]]) == statuses(holdings)


@given(PORTFOLIOS, st.integers(0, 7))
def test_blanking_a_field_never_turns_a_breach_into_a_pass(holdings, index):
    positions = list(holdings.positions)
    index %= len(positions)
    before = statuses(holdings)
    for field in FIELDS:
        positions[index] = replace(holdings.positions[index], **{field: getattr(Position(), field)})
        pairs = zip(before, statuses(holdings, positions), strict=True)
        assert not [(field, old) for old, new in pairs if (old[1] == "breach" or old[2]) and new[1] == "pass"]
