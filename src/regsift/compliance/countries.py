"""Countries by their names and codes, and the regions that rules speak of."""

from dataclasses import dataclass
from functools import cache

from regsift.lexicon import load_lexicon
from regsift.sheets import label_key

_LEXICON = load_lexicon("compliance", "en")
REGIONS = tuple(_LEXICON["regions"])
_OFFSHORE = frozenset(_LEXICON["offshore"].split())
_NOT_COUNTRIES = frozenset({"EZ", "QO", "UN", "XA", "XB", "ZZ"})


@dataclass(frozen=True, slots=True)
class _Area:
    sure: frozenset[str]
    maybe: frozenset[str]


@cache
def _territories(language: str) -> dict[str, str]:
    from babel import Locale

    names = Locale(language).territories
    return {code: name for code, name in names.items() if code.isalpha() and code not in _NOT_COUNTRIES}


@cache
def country_codes(language: str) -> dict[str, str]:
    """Each country's code by the key of its name in one language."""
    return {label_key(name): code for code, name in _territories(language).items()}


def is_place(word: str) -> bool:
    """Whether a rule book may name it: a region, or a country's ISO code."""
    return word in REGIONS or word in _territories("en")


def place_name(word: str) -> str:
    return str(_LEXICON["regions"][word]["name"]) if word in REGIONS else _territories("en").get(word, word)


@cache
def _area(place: str) -> _Area:
    if place not in REGIONS:
        return _Area(frozenset({place}), frozenset(_LEXICON["overlaps"].get(place, "").split()))
    region = _LEXICON["regions"][place]
    if "outside" in region:
        other = _area(region["outside"])
        return _Area(frozenset(_territories("en")) - other.sure - other.maybe - _OFFSHORE, other.maybe)
    parts = [_area(name) for name in region.get("includes", ())]
    return _Area(
        frozenset(region["sure"].split()).union(*(part.sure for part in parts)),
        frozenset(region.get("maybe", "").split()).union(*(part.maybe for part in parts)),
    )


def lies_in(country: str, place: str) -> bool | None:
    """Whether a country is in a region or is that country. None where that depends on the definition."""
    area = _area(place)
    if country in area.sure:
        return True
    return None if country in area.maybe or country in _OFFSHORE else False


def is_offshore(country: str) -> bool:
    """Whether it is a place of incorporation that says nothing of where a company is."""
    return country in _OFFSHORE
