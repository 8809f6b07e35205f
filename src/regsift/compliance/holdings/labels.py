"""What the label of a row that is no position says: a total, or a heading."""

from functools import lru_cache

from regsift.compliance.holdings.names import parse_name
from regsift.compliance.holdings.words import country_code, first_key, pattern
from regsift.sheets import label_key

LONGEST_LABEL = 80
_SECURITIES = ("equity", "bond", "fund")
_CONTRACTS = ("swap", "future", "forward", "option", "derivative")


def _key(text: str) -> str:
    return label_key(text) if len(text) <= LONGEST_LABEL else ""


def type_heading(text: str) -> str:
    """The text, if it is a heading that names a type."""
    key = _key(text)
    return text if len(key.split()) <= 5 and first_key("types", key) else ""


def heading_of(heading: str, name: str) -> str:
    """The cash and the balances that close a statement do not fall under its last heading."""
    named = named_type(name)
    is_apart = named == "other" or (named == "cash" and _labelled_type(heading) in _SECURITIES)
    return "" if is_apart else heading


def is_subheading(text: str) -> bool:
    return bool(country_code(text) or first_key("sectors", _key(text)))


def is_category(text: str) -> bool:
    """Whether a label is nothing but the name of a type, a sector or a country."""
    key = rest = _key(text)
    if len(key) <= 3 or key.count(" ") > 2 or not key.replace(" ", "").isalpha():
        return False
    for section in ("types", "sectors"):
        while found := first_key(section, rest):
            rest = pattern(section, found).sub("", rest)
    return not rest.strip() or bool(country_code(key))


def is_contract(type_label: str, name: str) -> bool:
    return _labelled_type(type_label) in _CONTRACTS or named_type(name) in _CONTRACTS


@lru_cache(maxsize=10_000)
def _labelled_type(label: str) -> str | None:
    return first_key("types", label_key(label))


@lru_cache(maxsize=200_000)
def named_type(name: str) -> str | None:
    """The type that a name such as "EUR cash" shows."""
    return first_key("names", label_key(name[:200]))


def is_statistic(text: str) -> bool:
    """Whether a label is that of a fact about the fund, such as "Number of holdings"."""
    return bool(pattern("patterns", "statistic").match(_key(text))) and not parse_name(text).form


def is_net_assets(text: str) -> bool:
    return bool(pattern("patterns", "net_assets").fullmatch(_key(text)))


def total_label(text: str) -> str | None:
    """What is left of a label without its "Total", or None if it has none."""
    # Of a longer label, only a "Total" at its start counts.
    key = _key(text) or label_key(text[:LONGEST_LABEL])
    if is_net_assets(text) or pattern("patterns", "total_assets").fullmatch(key):
        return ""
    word = pattern("patterns", "total").search(key)
    # "Total Bond Market Index Fund" is a holding.
    if word and key.count(" ") > 2 and pattern("patterns", "fund").search(key):
        return None
    if word and (word.start() == 0 or word.end() == len(_key(text))):
        return f"{key[: word.start()]} {key[word.end() :]}".strip()
    return None
