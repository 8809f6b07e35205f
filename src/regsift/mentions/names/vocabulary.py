"""The word lists behind names, as sets of keys: words in lower case, without full stops."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache

from regsift.lexicon import load_lexicon

Words = frozenset[str]


def word_set(listing: str) -> Words:
    """The entries of a list in a lexicon, where "_" joins the words of a phrase."""
    return frozenset(entry.replace("_", " ") for entry in listing.split())


@dataclass(frozen=True, slots=True)
class Vocabulary:
    """The lexicon says what each list is for."""

    forms: Mapping[str, str]
    spellings: Mapping[str, str]
    soft_forms: Words
    short_forms: Words
    heads: Words
    head_endings: Words
    first_heads: Words
    offices: Words
    before_of: Words
    around_and: Words
    after_and: Words
    pairs: Words
    particles: Words
    tails: Words
    titles: Words
    public_bodies: Words
    public_words: Words
    trades: Words
    inner_roles: Words
    officers: Words
    common: Words
    breaks: Words
    not_first: Words
    places: Words


@cache
def vocabulary() -> Vocabulary:
    lexicon = load_lexicon("mentions/names", "en")
    forms = {form: kind for kind, listing in lexicon["legal_forms"].items() for form in word_set(listing)}
    lists = {name: word_set(listing) for name, listing in lexicon["organisations"].items()}
    return Vocabulary(forms, lexicon["spellings"], **lists)


@cache
def people_words(name: str) -> Words:
    return word_set(load_lexicon("mentions/names", "en")["people"][name])
