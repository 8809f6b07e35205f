"""The words of a language that reveal a document's structure, from `lexicon/<language>.toml`."""

import re
from dataclasses import dataclass
from functools import cache

from regsift.lexicon import lexicon_languages, load_lexicon


@dataclass(frozen=True, slots=True)
class Wording:
    abbreviations: frozenset[str]
    closing_abbreviations: frozenset[str]
    numbering_abbreviations: frozenset[str]
    sentence_starters: frozenset[str]
    linking_words: frozenset[str]
    connectors: frozenset[str]
    table_values: frozenset[str]
    contents_titles: frozenset[str]
    announces_list: re.Pattern[str]
    finite_verb: re.Pattern[str]
    plain_verb: re.Pattern[str]
    negation: re.Pattern[str]


@cache
def wording() -> Wording:
    """All languages together, since French prospectuses quote English and carry English annexes."""
    lexicons = [load_lexicon("document", language) for language in lexicon_languages("document")]

    def words(name: str) -> frozenset[str]:
        return frozenset(word for lexicon in lexicons for word in lexicon[name].split())

    def pattern(name: str) -> re.Pattern[str]:
        return re.compile(rf"\b(?:{'|'.join(lexicon[name] for lexicon in lexicons)})\b", re.IGNORECASE)

    return Wording(
        abbreviations=words("abbreviations"),
        closing_abbreviations=words("closing_abbreviations"),
        numbering_abbreviations=words("numbering_abbreviations"),
        sentence_starters=words("sentence_starters"),
        linking_words=words("linking_words"),
        connectors=words("connectors"),
        table_values=words("table_values"),
        contents_titles=frozenset(title for lexicon in lexicons for title in lexicon["contents_titles"]),
        announces_list=pattern("announces_list"),
        finite_verb=pattern("finite_verb"),
        plain_verb=pattern("plain_verb"),
        negation=pattern("negation"),
    )
