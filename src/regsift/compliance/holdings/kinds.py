"""What each position is. A file seldom says exactly, so the answer is the set of things that it may be."""

import re
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from regsift.compliance.countries import country_codes
from regsift.compliance.holdings.labels import named_type
from regsift.compliance.holdings.model import AND, Position
from regsift.compliance.holdings.names import parse_name
from regsift.compliance.holdings.words import entries, first_key, pattern, word_set
from regsift.compliance.vocabulary import (
    ANY_ISSUER_TYPE,
    ANY_TYPE,
    INVESTMENTS,
    ISSUER_TYPES,
    SECTORS,
    TYPES,
    types_of,
)
from regsift.rules.limits.ratings import rating_rank
from regsift.sheets import label_key

_SHORT_TERM = ("cash", "deposit", "repo", "money_market", "money_market_fund")
_LABELS = TYPES | {
    "cash_or_derivative": types_of((*_SHORT_TERM, "derivative", "other")),
    "short_term": types_of(_SHORT_TERM),
    "currency": types_of(("cash", "forward")),
    "receipt": TYPES["equity"],
    "loan": types_of(("ordinary_bond", "other")),
}
_ISSUER_LABELS = ISSUER_TYPES | {"government_related": ISSUER_TYPES["public"] - {"government"}}
_SPECIAL_BONDS = types_of(("covered_bond", "asset_backed"))
_CORPORATE = ISSUER_TYPES["corporate"]
_COUPON = re.compile(
    r"\d ?%|\d\.\d{1,4} \d\d|\d/\d\d/\d\d|\b(?:MTN|FRN|144A|Reg ?S|[Bb]onds?|[Nn]otes?|BONDS?|NOTES?)\b"
)
_RATING_MARKS = re.compile(r"\(\w{1,4}\)|\*[-+]?|(?<=[-+\dABC])(?:u|sf)\b")


class Kind(NamedTuple):
    types: frozenset[str]
    issuer_types: frozenset[str] = ANY_ISSUER_TYPE
    # For a derivative: a key of the lexicon's underlyings, or "" where it may be a single name.
    underlying: str = ""
    # Whether it was taken for a company's security for want of anything that says otherwise.
    assumed: bool = False
    # Whether the row stands for many holdings, as "Other securities" does.
    is_pooled: bool = False


def classify(positions: Sequence[Position]) -> list[Kind]:
    # Where the other rows state a type, an empty cell is a gap and shows nothing.
    typed = {position.name for position in positions if position.type}
    states_types = 2 * len(typed) >= len({position.name for position in positions})
    states_terms = any(position.maturity or position.coupon for position in positions)
    kinds = (_kind(position, states_types, states_terms) for position in positions)
    # A large portfolio has few kinds, and is far quicker to work on if its positions share them.
    shared: dict[Kind, Kind] = {}
    return [shared.setdefault(kind, kind) for kind in kinds]


def _kind(position: Position, states_types: bool, states_terms: bool) -> Kind:
    name = label_key(position.name[:200])
    types, is_pooled = _types(position, name), bool(pattern("patterns", "pooled").fullmatch(name))
    if types == ANY_TYPE and (name or position.ticker) and not states_types and not is_pooled:
        types = _unstated_types(position, name)
        if types == TYPES["security"] and not states_terms and (assumed := _assumed(position)):
            return assumed
    if types <= TYPES["derivative"]:
        return Kind(types, underlying=_underlying(position, name))
    issuer_types = _issuer_types(position, types)
    if types >= TYPES["bond"]:
        types -= _ruled_out_bonds(position, name, issuer_types)
        if types <= TYPES["bond"] and pattern("patterns", "covered").search(name):
            types = TYPES["covered_bond"]
    return Kind(types, issuer_types, is_pooled=is_pooled)


@lru_cache(maxsize=10_000)
def _labelled_types(label: str, sector: str) -> frozenset[str]:
    """What the labels of type and sector allow together. Where they clash, the more special one holds."""
    keys = {first_key("types", label_key(part)) for part in label.split(AND)}
    in_sector = first_key("types", label_key(sector)) if not sectors_of(sector) else None
    types = ANY_TYPE
    for key in [key for key in entries("types") if key in keys] + [in_sector] * bool(in_sector):
        types = types & _LABELS[key or ""] or types
    return types


def _types(position: Position, name: str) -> frozenset[str]:
    types = _labelled_types(position.type, position.sector)
    if types & INVESTMENTS and pattern("patterns", "fund").search(name) and not types <= TYPES["fund"]:
        return types & TYPES["fund"] if len(types & TYPES["fund"]) == 1 else TYPES["fund"]
    if types == TYPES["equity"] and pattern("patterns", "contract").search(name):
        return TYPES["swap"]
    if len(types) == 1 or types <= TYPES["bond"]:
        is_bill = types <= TYPES["bond"] and pattern("names", "money_market").search(name)
        return TYPES["money_market"] if is_bill else types
    named = _named_type(position, name)
    return types & _LABELS[named] or types if named else types


def _named_type(position: Position, name: str) -> str | None:
    """ "Option Care Inc" is a company, but "Alder Inc swap" is a swap."""
    named = named_type(position.name)
    if named is None or sectors_of(position.sector) or (named == "future" and _COUPON.search(position.name)):
        return None
    if not parse_name(position.name).form:
        return named
    is_contract = named in ("swap", "future", "option") and not pattern("names", named).match(name)
    return named if is_contract or named in ("repo", "deposit") else None


def _unstated_types(position: Position, name: str) -> frozenset[str]:
    if position.maturity or _COUPON.search(position.name):
        return TYPES["debt"]
    return INVESTMENTS if pattern("patterns", "may_be_fund").search(name) else TYPES["security"]


def _assumed(position: Position) -> Kind | None:
    """In a file with no types and no maturities, a name that is no public body's is a company's."""
    if not sectors_of(position.sector) and "corporate" not in _issuer_types(position, TYPES["security"]):
        return None
    if position.ticker or sectors_of(position.sector):
        return Kind(TYPES["equity"], _CORPORATE, assumed=True)
    return Kind(types_of(("equity", "ordinary_bond")), _CORPORATE, assumed=True)


def _ruled_out_bonds(position: Position, name: str, issuer_types: frozenset[str]) -> frozenset[str]:
    if "corporate" not in issuer_types:
        return types_of(["covered_bond", *["asset_backed"] * ("agency" not in issuer_types)])
    if position.sector:
        return _SPECIAL_BONDS if _sector_issuer(position.sector) else frozenset()
    # Only a bank issues covered bonds.
    may_be_covered = not name or any(pattern("patterns", key).search(name) for key in ("bank", "covered"))
    return frozenset() if may_be_covered else TYPES["covered_bond"]


def _underlying(position: Position, name: str) -> str:
    label = label_key(position.type)
    described = (label, label_key(position.issuer_name), name)
    if found := next(filter(None, (first_key("underlyings", text) for text in described)), ""):
        is_company = parse_name(position.issuer_name or position.name).form and not first_key(
            "underlyings", label
        )
        return "" if is_company else found
    return (
        "currency"
        if _labelled_types(position.type, "") == TYPES["forward"] and not position.issuer_name
        else ""
    )


@lru_cache(maxsize=10_000)
def _labelled_issuer(label: str) -> frozenset[str] | None:
    key = first_key("issuer_types", label_key(label))
    # Index providers also file a state's foreign bonds under "government related".
    key = "public" if key == "government_related" else key
    return _ISSUER_LABELS[key] if key else None


def _sector_issuer(sector: str) -> frozenset[str] | None:
    return _labelled_issuer(sector) or (_CORPORATE if sectors_of(sector) else None)


def _issuer_types(position: Position, types: frozenset[str]) -> frozenset[str]:
    if not types & TYPES["debt"]:
        return _CORPORATE
    labelled = _labelled_issuer(position.issuer_type) or _labelled_issuer(position.type)
    labelled = labelled or _sector_issuer(position.sector) or ANY_ISSUER_TYPE
    if labelled == _CORPORATE:
        return labelled
    named = _named_issuer(position.issuer or position.issuer_name or position.name)
    # Many files call every public issuer "government", and even a company that a state owns.
    if labelled == ISSUER_TYPES["government"] and named != ANY_ISSUER_TYPE:
        return named | ISSUER_TYPES["agency"] if named == _CORPORATE else named
    return labelled & named or labelled


@lru_cache(maxsize=200_000)
def _named_issuer(text: str) -> frozenset[str]:
    name, key = parse_name(text), first_key("issuer_names", label_key(text[:200]))
    # "Republic Services" names no state.
    is_state = government_of(text) or len(name.words) < 2 or not word_set("links").isdisjoint(name.words)
    # Nor is "Land Holdings plc" a German state.
    if (key == "government" and not is_state) or (key in ("government", "local_authority") and name.form):
        return ANY_ISSUER_TYPE
    if key:
        return _ISSUER_LABELS[key]
    if name.form or (pattern("patterns", "bank").search(" ".join(name.words)) and not government_of(text)):
        return _CORPORATE
    return ISSUER_TYPES["government"] if " ".join(name.words) in country_codes("en") else ANY_ISSUER_TYPE


@lru_cache(maxsize=10_000)
def government_of(text: str) -> str:
    """The country whose government a name such as "Kingdom of Spain" stands for, or ""."""
    key = label_key(text[:200])
    if found := first_key("governments", key):
        return found
    words, countries = key.split()[:8], country_codes("en")
    runs = (" ".join(words[start : start + size]) for size in (3, 2, 1) for start in range(len(words)))
    return next((countries[run] for run in runs if run in countries), "")


@lru_cache(maxsize=10_000)
def sectors_of(label: str) -> frozenset[str]:
    """The sectors that a provider's label may stand for. Empty if it is not known."""
    key = first_key("sectors", label_key(label)) if label else None
    if key is None:
        return frozenset()
    return frozenset({key}) if key in SECTORS else frozenset({"consumer_staples", "health_care"})


@lru_cache(maxsize=10_000)
def rating_range(text: str) -> tuple[int, int] | None:
    """The best and the worst rank among a position's ratings, or None if it has none that can be read."""
    parts = re.split(r"[|/,;]", _RATING_MARKS.sub("", text))
    ranks = [rank for part in parts if (rank := rating_rank(part)) is not None]
    return (min(ranks), max(ranks)) if ranks else None


def is_unrated(text: str) -> bool:
    return bool(text) and all(
        pattern("patterns", "unrated").fullmatch(label_key(part)) for part in text.split(AND)
    )
