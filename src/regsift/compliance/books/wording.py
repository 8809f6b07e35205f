"""A rule's test in plain words."""

from collections.abc import Iterable, Sequence
from fractions import Fraction

from regsift.compliance.books.model import SHARES, BookRule, Bound, Filter
from regsift.compliance.countries import place_name

BOUND_KEYS = {
    ("max", True): "at_most",
    ("max", False): "below",
    ("min", True): "at_least",
    ("min", False): "above",
}
_TYPE_NAMES = {
    "equity": "equities",
    "security": "securities",
    "debt": "debt securities",
    "asset_backed": "asset-backed securities",
    "money_market": "money market instruments",
    "otc_derivative": "OTC derivatives",
    "commodity": "commodities",
    "cash": "cash",
    "other": "other assets",
}
_BASES = {"net_assets_less_cash": "net assets less cash"}
_MEASURES = {
    "market_value": "in",
    "exposure": "in exposure to",
    "commitment": "in commitment from",
    "counterparty_exposure": "in counterparty exposure from",
}


def number_text(value: Fraction, places: int = 2) -> str:
    return f"{float(value):,.{places}f}".rstrip("0").rstrip(".") if round(value, places) else "0"


def unit_of(rule: BookRule) -> str:
    """What a rule's figures are in: "percent", "years", "months", "days", "rating" or "number"."""
    if rule.measure in SHARES:
        return "percent"
    if rule.measure in ("maturity", "average_maturity"):
        return rule.unit
    return "rating" if rule.measure == "rating" else "number"


def figure_text(value: Fraction | str, unit: str, places: int = 2) -> str:
    if isinstance(value, str):
        return value
    return number_text(value, places) + {"percent": "%", "number": ""}.get(unit, f" {unit}")


def bound_text(bound: Bound, unit: str) -> str:
    return f"{BOUND_KEYS[bound.op, bound.inclusive].replace('_', ' ')} {figure_text(bound.value, unit)}"


def describe(rule: BookRule) -> str:
    """As in "At most 10% of net assets in securities, for each issuer". Empty if nothing is tested."""
    if rule.untestable or rule.bound is None:
        return ""
    words = _test(rule, rule.bound)
    if rule.counts_above is not None:
        words += f", in total for every {rule.per} above {number_text(rule.counts_above)}%"
    elif rule.per and rule.measure != "count":
        words += f", for each {'counterparty' if rule.measure == 'counterparty_exposure' else rule.per}"
    if rule.when_issuer_above is not None:
        words += f", while one issuer is above {number_text(rule.when_issuer_above)}%"
    return words[0].upper() + words[1:]


def _test(rule: BookRule, bound: Bound) -> str:
    limit, base = bound_text(bound, unit_of(rule)), _BASES.get(rule.base, rule.base.replace("_", " "))
    everything = "derivatives" if rule.measure in ("commitment", "counterparty_exposure") else "all positions"
    what = describe_filters(rule.include) or (everything if rule.measure in SHARES else "positions")
    if rule.exclude:
        what += f", leaving out {describe_filters(rule.exclude)}"
    if bound == Bound("max", Fraction(0)) and rule.measure in _MEASURES:
        return f"no exposure to {what}" if rule.measure == "exposure" else f"no {what}"
    if rule.measure in _MEASURES:
        return f"{limit} of {base} {_MEASURES[rule.measure]} {what}"
    return {
        "borrowing": f"borrowings of {limit} of {base}",
        "rating": f"a rating of {limit} for each of the {what}",
        "maturity": f"{limit} to maturity for each of the {what}",
        "average_maturity": f"a weighted average maturity of {limit}",
        "duration": f"a duration of {limit}",
        "count": f"{limit} different {rule.per or 'issue'}s among the {what}",
    }[rule.measure]


def describe_filters(filters: Sequence[Filter]) -> str:
    return "; or ".join(map(_filter_text, filters))


def _either(words: Iterable[str]) -> str:
    *others, last = words
    return f"{', '.join(others)} or {last}".replace("_", " ") if others else last.replace("_", " ")


def _filter_text(found: Filter) -> str:
    kinds = _either(_TYPE_NAMES.get(word, f"{word}s") for word in found.type or ("position",))
    parts = [
        f"short positions in {kinds}" if found.side == "short" else f"{found.side or ''} {kinds}".strip(),
        found.marked and f'that are "{found.marked}"',
        found.issuer_type and f"of {_either(found.issuer_type)} issuers",
        found.country and f"in {_either(map(place_name, found.country))}",
        found.country_not and f"outside {_either(map(place_name, found.country_not))}",
        found.currency and f"denominated in {_either(found.currency)}",
        found.currency_not and f"not denominated in {_either(found.currency_not)}",
        found.sector and f"in the {_either(found.sector)} sector",
        found.rating_at_least and f"rated {found.rating_at_least} or better",
        found.rating_at_most and f"rated {found.rating_at_most} or worse",
        {True: "with a rating", False: "with no rating", None: ""}[found.rated],
    ]
    for words, years in (("at most", found.years_left_at_most), ("more than", found.years_left_above)):
        if years is not None:
            parts.append(f"with {words} {number_text(years)} years to run")
    return " ".join(part for part in parts if isinstance(part, str) and part)
