"""The drafting lexicon of one language."""

import re
from dataclasses import dataclass
from functools import cache

from regsift.lexicon import load_lexicon
from regsift.sheets import label_key


@dataclass(frozen=True, slots=True, eq=False)
class Words:
    language: str

    def patterns(self, section: str) -> dict[str, re.Pattern[str]]:
        return _patterns(self.language, section)

    def phrase(self, key: str) -> re.Pattern[str]:
        return self.patterns("phrases")[key]

    def hint(self, key: str) -> re.Pattern[str]:
        """A pattern for text as printed, such as what a sentence must hold to be searched for a phrase."""
        return re.compile(load_lexicon("compliance/drafting", self.language)["hints"][key])

    def mentioned(self, section: str, text: str) -> list[str]:
        """The keys of a section, in its order, of which a text holds a pattern."""
        return [key for key, pattern in self.patterns(section).items() if pattern.search(label_key(text))]

    @property
    def conjunction(self) -> str:
        return str(load_lexicon("compliance/drafting", self.language)["grammar"]["or"].partition(";")[0])

    def among(self, *keys: str) -> frozenset[str]:
        lists = load_lexicon("compliance/drafting", self.language)["words"]
        return frozenset(word for key in keys for word in lists[key].split())


@cache
def _patterns(language: str, section: str) -> dict[str, re.Pattern[str]]:
    compiled = {}
    for key, text in load_lexicon("compliance/drafting", language)[section].items():
        # Python takes the first alternative that matches, so the longer ones go first.
        parts = sorted((" ".join(part.split()) for part in text.split(";")), key=len, reverse=True)
        compiled[key] = re.compile(rf"(?<!\w)(?:{'|'.join(parts)})(?:(?<= )|(?!\w))")
    return compiled
