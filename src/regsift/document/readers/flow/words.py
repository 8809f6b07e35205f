"""The words that tell a heading or a running header from a statement, from `lexicon/<language>.toml`."""

import re
from functools import cache
from typing import NamedTuple

from regsift.lexicon import lexicon_languages, load_lexicon

_PACKAGE = "document/readers/flow"


class Words(NamedTuple):
    continued: re.Pattern[str]
    policy: re.Pattern[str]
    prohibition: re.Pattern[str]
    answers: frozenset[str]
    verdicts: frozenset[str]
    referring: frozenset[str]


@cache
def words() -> Words:
    """All languages together, since a document's language is known only once it has been read."""
    lexicons = [load_lexicon(_PACKAGE, language) for language in lexicon_languages(_PACKAGE)]
    continued, policy, prohibitions = (
        "|".join(lexicon[name] for lexicon in lexicons)
        for name in ("continued", "policy_words", "prohibitions")
    )

    def listed(name: str) -> frozenset[str]:
        return frozenset(word for lexicon in lexicons for word in lexicon[name])

    return Words(
        continued=re.compile(rf"[-–—(,] ?(?:{continued})\)?$", re.IGNORECASE),
        policy=re.compile(rf"\b(?:{policy})(?![\w.-])|\b(?:{policy})\.$", re.IGNORECASE),
        prohibition=re.compile(rf"\b(?:{prohibitions})\b", re.IGNORECASE),
        answers=listed("answers"),
        verdicts=listed("verdicts"),
        referring=listed("referring_words"),
    )
