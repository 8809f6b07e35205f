"""Characters as they are printed, turned into characters as they are searched for."""

import re
import unicodedata
from collections.abc import Iterable
from itertools import chain, pairwise

SOFT_HYPHEN = "\u00ad"

_REPLACEMENTS = {
    **dict(zip("ﬀﬁﬂﬃﬄﬅﬆ", ("ff", "fi", "fl", "ffi", "ffl", "st", "st"), strict=True)),
    "\u2010": "-",
    "\u2011": "-",
}
_INVISIBLE = (
    r"\x00-\x08\x0e-\x1b\x7f-\x84\x86-\x9f\u200b-\u200f\u202a-\u202e\u2060\u2066-\u2069\ufeff\ufffe\uffff"
)
# Producers set a space after a ligature to keep its width. No word ends in these, unlike "ff".
_ODD = re.compile(rf"[ﬁﬂﬃﬄ] (?=[a-zà-ÿ])|[ﬀ-ﬆ\u2010\u2011]|\u00ad\s*|[{_INVISIBLE}\ud800-\udfff]")
_WORD = re.compile(r"[^\W\d_]+(?:-[^\W\d_]+)*")
_LONGEST_WORD = 40


def clean(text: str) -> str:
    """One line of text with single spaces, no ligatures or soft hyphens, and composed accents."""
    if not (text.isascii() and text.isprintable()):
        text = _ODD.sub(lambda match: _REPLACEMENTS.get(match[0][0], ""), text)
        text = unicodedata.normalize("NFC", text)
    elif "  " not in text:
        return text.strip()
    return " ".join(text.split())


def printed_line(text: str) -> str:
    """The fragment text of a whole printed line, ready to be joined to the next."""
    return clean(text) + ("" if text.rstrip().endswith(SOFT_HYPHEN) else "\n")


class Hyphens:
    """Tells "invest-|ment" from "sub-|fund" by how the rest of the document spells them."""

    def __init__(self, texts: Iterable[str]) -> None:
        self._texts = texts
        self._words: set[str] | None = None

    def splits_a_word(self, line: str, following: str) -> bool:
        """Whether the hyphen that ends `line` is there only because the line was full."""
        before = _WORD.findall(line[-_LONGEST_WORD:-1])
        after = _WORD.match(following[:_LONGEST_WORD])
        if not before or not after or not line[-2].isalpha():
            return False
        if after[0][0].isupper() and not before[-1].isupper():
            return False
        head, tail = before[-1].lower().rpartition("-")[2], after[0].lower().partition("-")[0]
        words = self._vocabulary()
        if f"{head}-{tail}" in words:
            return False
        return head + tail in words or head not in words

    def _vocabulary(self) -> set[str]:
        if self._words is None:
            distinct = set(chain.from_iterable(map(str.split, set(self._texts))))
            # The stumps of hyphenated words are no evidence of anything.
            tokens = [token for token in distinct if not token.endswith("-")]
            compounds = set(_WORD.findall(" ".join(tokens).lower()))
            parts = [compound.split("-") for compound in compounds if "-" in compound]
            self._words = compounds.union(
                (part for split in parts for part in split),
                (f"{a}-{b}" for split in parts for a, b in pairwise(split)),
            )
        return self._words
