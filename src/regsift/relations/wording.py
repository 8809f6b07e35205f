"""The lexicon's word lists and patterns, ready for use."""

import re
from functools import cache

from regsift.lexicon import load_lexicon
from regsift.mentions.names.vocabulary import word_set

LEXICON = load_lexicon("relations", "en")


@cache
def words(name: str) -> frozenset[str]:
    return word_set(LEXICON["words"][name])


@cache
def pattern(group: str, name: str) -> re.Pattern[str]:
    return re.compile(LEXICON[group][name], re.IGNORECASE)
