"""Runs the Linear, CNN and Bi-LSTM networks of Mansar and Ferradans (2018), without torch."""

import re
import unicodedata
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import NDArray

from regsift.files import read_file
from regsift.inference.manifest import MANIFEST, Manifest, check_language, damaged
from regsift.inference.runtime import open_session
from regsift.rules.detection.signs import cannot_be_rule
from regsift.rules.detection.units import Meanwhile, Unit

if TYPE_CHECKING:
    from onnxruntime import InferenceSession

KINDS = ("linear", "cnn", "bilstm")
PADDING, UNKNOWN, FIRST_WORD = 0, 1, 2
MAX_TOKENS = 256
# Small enough for a batch's activations to stay in the processor's cache.
_BATCH_TOKENS = 512
_TOKEN = re.compile(r"\w+|[^\w\s]")
_PLAIN = str.maketrans("123456789’‘“”«»–—", '000000000\'\'""""--')


def tokenise(text: str) -> list[str]:
    """Words and punctuation marks in lower case, with every digit as 0."""
    return _TOKEN.findall(unicodedata.normalize("NFKC", text).lower().translate(_PLAIN))


def sentence_tokens(text: str, lead_in: str) -> list[str]:
    """A list item is only the end of a sentence, so it is read after the lead-in that starts it."""
    return tokenise(lead_in)[-MAX_TOKENS // 8 :] + tokenise(text)


def word_ids(words: Sequence[str]) -> dict[str, int]:
    return {word: index for index, word in enumerate(words, FIRST_WORD)}


def encode(tokens: Sequence[str], ids: Mapping[str, int]) -> list[int]:
    return [ids.get(token, UNKNOWN) for token in tokens] or [UNKNOWN]


def pad(sentences: Sequence[Sequence[int]]) -> NDArray[np.int64]:
    batch = np.full((len(sentences), max(map(len, sentences))), PADDING, np.int64)
    for row, sentence in zip(batch, sentences, strict=True):
        row[: len(sentence)] = sentence
    return batch


def batches_by_length(sentences: Sequence[Sequence[int]], tokens: int = _BATCH_TOKENS) -> Iterator[list[int]]:
    """The sentences' indices, in batches that hold at most so many tokens once padded."""
    batch: list[int] = []
    for index in sorted(range(len(sentences)), key=lambda index: len(sentences[index])):
        if batch and (len(batch) + 1) * len(sentences[index]) > tokens:
            yield batch
            batch = []
        batch.append(index)
    if batch:
        yield batch


@dataclass(frozen=True, slots=True)
class SavedNetwork:
    """One language's network."""

    session: "InferenceSession"
    ids: Mapping[str, int]

    @classmethod
    def load(cls, folder: Path, language: str) -> "SavedNetwork":
        path = folder / f"{language}.words.txt"
        words = read_file(path).decode("utf-8", "replace").split()
        session = open_session(folder / f"{language}.onnx")
        if session.get_modelmeta().custom_metadata_map.get("words") != str(len(words)):
            raise damaged(path)
        return cls(session, word_ids(words))

    def score(self, sentences: Sequence[Sequence[int]]) -> NDArray[np.float32]:
        """A very long sentence is read in pieces and gets its best piece's score: no word goes unread."""
        starts = [
            (row, start) for row, ids in enumerate(sentences) for start in range(0, len(ids), MAX_TOKENS)
        ]
        pieces = [sentences[row][start : start + MAX_TOKENS] for row, start in starts]
        found = np.empty(len(pieces), np.float32)
        for batch in batches_by_length(pieces):
            found[batch] = self.session.run(None, {"ids": pad([pieces[index] for index in batch])})[0]
        scores = np.zeros(len(sentences), np.float32)
        np.maximum.at(scores, np.array([row for row, _ in starts], np.intp), found)
        return scores


class PublishedDetector:
    """A folder with one network for each language. Each is loaded when first needed."""

    def __init__(self, folder: Path, manifest: Manifest) -> None:
        self.version = manifest.version
        self.languages = manifest.languages
        if not isinstance(threshold := manifest.settings.get("threshold"), int | float):
            raise damaged(folder / MANIFEST)
        self.threshold = float(threshold)
        self._folder = folder
        self._networks: dict[str, SavedNetwork] = {}

    def score(
        self, units: Sequence[Unit], language: str, meanwhile: Meanwhile | None = None
    ) -> NDArray[np.float32]:
        check_language(self._folder, self.languages, language)
        if language not in self._networks:
            self._networks[language] = SavedNetwork.load(self._folder, language)
        network = self._networks[language]
        sentences = [encode(sentence_tokens(unit.text, unit.lead_in), network.ids) for unit in units]
        scores = network.score(sentences)
        scores[[index for index, unit in enumerate(units) if cannot_be_rule(unit)]] = 0
        return scores
