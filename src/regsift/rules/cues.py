"""Finds the phrases of a lexicon in a text, in one pass over its words.

A lexicon has groups (TOML tables) of kinds of cue, and each kind lists phrases. A phrase is words in
lower case without accents; hyphens and apostrophes count as spaces. In a phrase, `a|b` is either word,
`word?` may be missing, `stem*` is any word that starts so, `_` is any word not in `never_skipped`, and
`#` is a number in digits. A question mark is written `¿`, and a line break `¶`.
Within a group the leftmost, then the longest, then the first listed phrase wins.
"""

import re
from bisect import bisect_left
from collections.abc import Iterable
from functools import cache, lru_cache
from itertools import accumulate
from typing import Any, NamedTuple

from regsift.lexicon import load_lexicon, unaccented

_TOKEN = re.compile(
    r"([^\W\d_]+(?:[\u0300-\u036f]+[^\W\d_]*)*|\d+(?:[.,]\d+)*"
    r"|[^\s'’‘\-‐‑–\"“”«»]|(?<!\S)[-–](?!\S)|[\n\t])"
)
_ALIASES = {"?": "¿", "#": "№", "_": "-", "\n": "¶", "\t": "¶", "–": "-", "—": "-"}


class Cue(NamedTuple):
    """A phrase found at `words[start:end]`."""

    start: int
    end: int
    kind: str


@lru_cache(maxsize=50_000)
def fold(word: str) -> str:
    """A word in lower case, without accents or ligatures."""
    if word in _ALIASES:
        return _ALIASES[word]
    if word.isascii():
        return word.lower()
    return unaccented(word.lower().replace("œ", "oe")).strip() or "¨"


class _Phrase(NamedTuple):
    group: str
    kind: str
    slots: list[str]


class _State(dict[str, "_State | None"]):
    """The phrases that are still possible after some words, and the state after each next word.

    A state is made when a text first needs it, so that a short document does not pay for the whole lexicon.
    """

    __slots__ = ("_phrases", "_waiting", "found")

    def __init__(self, phrases: list[_Phrase], places: Iterable[tuple[int, int]]) -> None:
        self._phrases = phrases
        self._waiting: dict[str, list[tuple[int, int]]] = {}
        found: dict[str, str] = {}
        for index, slot in sorted(places):
            group, kind, slots = phrases[index]
            for position in range(slot, len(slots)):
                for word in slots[position].removesuffix("?").split("|"):
                    self._waiting.setdefault(word, []).append((index, position + 1))
                if not slots[position].endswith("?"):
                    break
            else:
                found.setdefault(group, kind)
        self.found = tuple(found.items())

    def __missing__(self, keys: str) -> "_State | None":
        places = {place for key in keys.split() for place in self._waiting.get(key, ())}
        following = self[keys] = _State(self._phrases, places) if places else None
        return following


class Phrasebook:
    def __init__(self, lexicon: dict[str, Any]) -> None:
        self.lexicon = lexicon
        self._phrases = [
            _Phrase(group, kind, phrase.split())
            for group, kinds in lexicon.items()
            if isinstance(kinds, dict)
            for kind, phrases in kinds.items()
            for phrase in phrases
        ]
        written = " ".join(" ".join(phrase.slots) for phrase in self._phrases)
        self._vocabulary = set(written.replace("?", "").replace("|", " ").split())
        self._never_skipped = set(lexicon.get("never_skipped", ()))
        self._root = _State(self._phrases, ((index, 0) for index in range(len(self._phrases))))
        self._keys = lru_cache(maxsize=50_000)(self._find_keys)

    def _find_keys(self, word: str) -> str:
        """All that the lexicon can call a word, with spaces between."""
        if word[0].isdigit():
            return f"# {word}" if word in self._vocabulary else "#"
        keys = [word, *(f"{word[:length]}*" for length in range(3, min(len(word), 20) + 1))]
        if word.isalpha() and word not in self._never_skipped:
            keys.append("_")
        return " ".join([key for key in keys if key in self._vocabulary])

    def find(self, words: list[str]) -> dict[str, list[Cue]]:
        """The cues of each group, in order."""
        keys, cues, root = [*map(self._keys, words), ""], dict[str, list[Cue]](), self._root
        for start, key in enumerate(keys):
            state, end = root[key], start + 1
            while state is not None:
                for group, kind in state.found:
                    # The plain constructor is a Python function, and this is the innermost loop.
                    cue = tuple.__new__(Cue, (start, end, kind))
                    if group not in cues:
                        cues[group] = [cue]
                    elif (known := cues[group])[-1][1] <= start:
                        known.append(cue)
                    elif known[-1][0] == start:
                        known[-1] = cue
                state, end = state[keys[end]], end + 1
        return cues


@cache
def phrasebook(package: str, language: str) -> Phrasebook:
    return Phrasebook(load_lexicon(package, language))


class Wording:
    """A text as words, with its cues. Positions count words; `offsets` turns them into characters."""

    def __init__(self, text: str, book: Phrasebook) -> None:
        self.text = text
        # Gaps and words take turns, so their lengths add up to where each word starts and ends.
        pieces = _TOKEN.split(text)
        edges = list(accumulate(map(len, pieces)))
        self._starts, self._ends = edges[:-1:2], edges[1::2]
        self.words = list(map(fold, pieces[1::2]))
        self._cues = book.find(self.words)

    def __len__(self) -> int:
        return len(self.words)

    def word(self, position: int) -> str:
        return self.words[position] if 0 <= position < len(self.words) else ""

    def position(self, offset: int) -> int:
        """The position of the first word that starts at or after a character offset."""
        return bisect_left(self._starts, offset)

    def offsets(self, start: int, end: int) -> tuple[int, int]:
        return self._starts[start], self._ends[end - 1]

    def all(self, group: str, start: int = 0, end: int | None = None) -> list[Cue]:
        """A group's cues that start from `start` and before `end`."""
        cues = self._cues.get(group, [])
        if not cues or (start <= 0 and end is None):
            return cues
        return cues[bisect_left(cues, (start,)) : None if end is None else bisect_left(cues, (end,))]

    def first(self, group: str, start: int, end: int, *kinds: str) -> Cue | None:
        if (cues := self._cues.get(group)) is None:
            return None
        for index in range(bisect_left(cues, (start,)), len(cues)):
            cue = cues[index]
            if cue.start >= end:
                break
            if not kinds or cue.kind in kinds:
                return cue
        return None

    def last(self, group: str, start: int, end: int, *kinds: str) -> Cue | None:
        for cue in reversed(self.all(group, start, end)):
            if not kinds or cue.kind in kinds:
                return cue
        return None

    def at(self, group: str, position: int, *kinds: str) -> Cue | None:
        return self.first(group, position, position + 1, *kinds)

    def ending(self, group: str, position: int, *kinds: str) -> Cue | None:
        """The cue that ends just before a position."""
        cues = self._cues.get(group, [])
        index = bisect_left(cues, (position,)) - 1
        found = index >= 0 and cues[index].end == position and (not kinds or cues[index].kind in kinds)
        return cues[index] if found else None
