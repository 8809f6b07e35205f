"""The words of a passage, and the kinds of word that matter."""

import re
import unicodedata
from functools import cache
from typing import NamedTuple

from regsift.lexicon import load_lexicon

# Three sentences come to a few thousand characters at most. A longer passage is a table or a mistake.
MAX_PASSAGE = 20_000
_TOKEN = re.compile(r"\d+(?:[.,]\d+)*|[^\W\d_]+|\S")
# The challenge's files have "?" for every quotation mark and apostrophe that was not ASCII.
_QUOTES = frozenset("?'‘’“”�")


class Token(NamedTuple):
    start: int
    end: int
    text: str
    # In lower case, with 0 for any number and " for any quotation mark.
    word: str


def plain_text(text: str) -> str:
    return " ".join(unicodedata.normalize("NFKC", text[:MAX_PASSAGE]).split())


def tokens_of(text: str) -> list[Token]:
    return [Token(*match.span(), match[0], _word(match[0])) for match in _TOKEN.finditer(text)]


def _word(text: str) -> str:
    return "0" if text[0].isdecimal() else '"' if text in _QUOTES else text.lower()


@cache
def term_kinds() -> dict[str, str]:
    """The kind of each word that has one, such as "litigation" or "financial"."""
    terms = load_lexicon("relations/ranking", "en")["terms"]
    return {word: kind for kind, words in terms.items() for word in words.split()}
