"""The terms in which both holdings and rule books speak of a position."""

from collections.abc import Iterable

_BONDS = frozenset({"ordinary_bond", "covered_bond", "asset_backed"})
_DEBT = _BONDS | {"money_market"}
_OTC = frozenset({"forward", "swap", "option"})
_FAMILIES = {
    "bond": _BONDS,
    "debt": _DEBT,
    "security": _DEBT | {"equity", "warrant"},
    "fund": frozenset({"ordinary_fund", "money_market_fund"}),
    "otc_derivative": _OTC,
    "derivative": _OTC | {"future"},
}
ANY_TYPE = frozenset({"cash", "deposit", "repo", "commodity", "other"}).union(*_FAMILIES.values())
# Each word that a filter may use, with the narrowest types that it covers.
TYPES = {name: frozenset({name}) for name in sorted(ANY_TYPE)} | _FAMILIES
INVESTMENTS = TYPES["security"] | TYPES["fund"]

_PUBLIC = frozenset({"government", "local_authority", "supranational", "agency"})
ANY_ISSUER_TYPE = _PUBLIC | {"corporate"}
ISSUER_TYPES = {name: frozenset({name}) for name in sorted(ANY_ISSUER_TYPE)} | {"public": _PUBLIC}

SECTORS = (
    "communication", "consumer_discretionary", "consumer_staples", "energy", "financials", "health_care",
    "industrials", "materials", "real_estate", "technology", "utilities",
)  # fmt: skip


def types_of(words: Iterable[str]) -> frozenset[str]:
    return frozenset[str]().union(*(TYPES[word] for word in words))


def issuer_types_of(words: Iterable[str]) -> frozenset[str]:
    return frozenset[str]().union(*(ISSUER_TYPES[word] for word in words))
