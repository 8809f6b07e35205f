"""The holdings lexicons of all languages as one: providers mix languages within a file."""

import re
from collections.abc import Iterable
from functools import cache

from regsift.compliance.countries import country_codes, is_place
from regsift.lexicon import lexicon_languages, load_lexicon
from regsift.sheets import label_key

_PACKAGE = "compliance/holdings"


def _languages() -> list[str]:
    return sorted(lexicon_languages(_PACKAGE), key=lambda language: language != "en")


@cache
def entries(section: str) -> dict[str, list[str]]:
    """Each key of a section with its alternatives, English first. They match keys of `label_key`."""
    merged: dict[str, list[str]] = {}
    for language in _languages():
        for key, text in load_lexicon(_PACKAGE, language).get(section, {}).items():
            merged.setdefault(key, []).extend(" ".join(part.split()) for part in text.split(";"))
    return merged


@cache
def pattern(section: str, key: str) -> re.Pattern[str]:
    """Any of a key's alternatives, as whole words."""
    return _whole_words(entries(section)[key])


@cache
def word_set(key: str) -> frozenset[str]:
    return frozenset(word for part in entries("words")[key] for word in part.split())


@cache
def spellings(key: str) -> dict[str, str]:
    """A list of words, in which one before a colon stands for the one after it."""
    return {word.partition(":")[0]: word.rpartition(":")[2] for word in word_set(key)}


def first_key(section: str, text: str) -> str | None:
    """The first key of a section, in the lexicon's order, of which the text holds an alternative."""
    if not _any_key(section).search(text):
        return None
    return next((key for key in entries(section) if pattern(section, key).search(text)), None)


@cache
def _any_key(section: str) -> re.Pattern[str]:
    return _whole_words(part for parts in entries(section).values() for part in parts)


def _whole_words(alternatives: Iterable[str]) -> re.Pattern[str]:
    return re.compile(rf"(?<!\w)(?:{'|'.join(alternatives)})(?!\w)")


@cache
def codes(section: str) -> dict[str, str]:
    """A form's codes, each with a label that the rest of the lexicon knows."""
    return dict(load_lexicon(_PACKAGE, "en")["codes"][section])


def country_code(text: str) -> str:
    """The ISO code of a country given by name or code, or "" if it is not known."""
    if not text or (len(text) == 2 and is_place(text.upper())):
        return text.upper()
    key = label_key(text[:80])
    return country_codes("en").get(key) or _country_names().get(key, "")


@cache
def _country_names() -> dict[str, str]:
    names = {name: code for language in _languages() for name, code in country_codes(language).items()}
    return names | {name: code for code, extra in entries("countries").items() for name in extra}


def currency_code(text: str) -> str:
    if len(text) == 3 and text.isalpha() and text.upper() not in ("GBX", "CNH"):
        return text.upper()
    key = label_key(text[:80]) or text
    return next((code for code, names in entries("currencies").items() if key in names), "")
