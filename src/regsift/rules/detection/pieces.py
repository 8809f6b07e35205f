"""A unit as the word pieces that the encoder reads: its heading, its lead-in, then its own text."""

import unicodedata
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from regsift.rules.detection.units import Unit

# The first entries of every vocabulary.
START, PADDING, END, UNKNOWN = range(4)
WORD_START = "▁"
_LONGEST_PIECE, _LONGEST_WORD = 16, 40
_UNKNOWN_SCORE = -30.0
# How many pieces are kept from the front and from the back of each part.
_HEADING, _LEAD_IN, _TEXT = (10, 0), (10, 18), (60, 24)
_CHARACTERS_A_PIECE = 8
_PLAIN = str.maketrans({"’": "'", "‘": "'", "“": '"', "”": '"', "\t": " | "})


class Encoded(NamedTuple):
    pieces: tuple[int, ...]
    # Where the unit's own text starts.
    own: int


class Splitter:
    """SentencePiece's unigram model: each word is cut into the pieces whose scores have the highest sum.

    The encoder reads only a few of a document's sentences, so a tokeniser library would take longer
    to load than this takes to run.
    """

    def __init__(self, pieces: Sequence[str], scores: Sequence[float]) -> None:
        self._numbers = {piece: number for number, piece in enumerate(pieces) if number > UNKNOWN}
        self._scores = scores
        self._word = lru_cache(maxsize=50_000)(self._best_cut)

    def encode(self, unit: Unit) -> Encoded:
        context = (
            START,
            *self._ends(unit.heading, *_HEADING),
            END,
            *self._ends(unit.lead_in, *_LEAD_IN),
            END,
        )
        return Encoded((*context, *self._ends(unit.text, *_TEXT), END), len(context))

    def split(self, text: str) -> list[int]:
        words = unicodedata.normalize("NFKC", text).lower().translate(_PLAIN).split()
        return [piece for word in words for piece in self._word(word[:_LONGEST_WORD])]

    def _ends(self, text: str, front: int, back: int) -> list[int]:
        reach = (front + back) * _CHARACTERS_A_PIECE
        pieces = self.split(text if len(text) <= 2 * reach else f"{text[:reach]} {text[-reach:]}")
        return pieces[:front] + pieces[max(front, len(pieces) - back) :]

    def _best_cut(self, word: str) -> tuple[int, ...]:
        word = WORD_START + word
        best: list[tuple[float, tuple[int, ...]]] = [(0.0, ())]
        for end in range(1, len(word) + 1):
            cuts = [
                (best[start][0] + self._scores[number], (*best[start][1], number))
                for start in range(max(0, end - _LONGEST_PIECE), end)
                if (number := self._numbers.get(word[start:end]))
            ]
            best.append(max([*cuts, (best[-1][0] + _UNKNOWN_SCORE, (*best[-1][1], UNKNOWN))]))
        return best[-1][1]
