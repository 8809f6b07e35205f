"""The pretrained multilingual encoder, with its vocabulary cut down to what fund documents need."""

import json
import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from pathlib import Path

from torch import Tensor

from regsift.errors import UsageError
from regsift.rules.detection.pieces import UNKNOWN, WORD_START, Splitter
from regsift.rules.detection.units import Unit

ENCODER = "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2"
_VOCABULARY_SIZE = 28_000
_WESTERN = re.compile(rf"[{WORD_START}!-@\[-~«»°€£àâçéèêëîïôùûüœ]+")


@dataclass(frozen=True, slots=True)
class Pretrained:
    weights: Mapping[str, Tensor]
    pieces: list[str]
    scores: list[float]
    # One row for each piece.
    vectors: Tensor


def load_pretrained(units: Iterable[Unit]) -> Pretrained:
    """Keeps the pieces that these units use, then the commonest others in English or French letters."""
    from safetensors.torch import load_file

    vocabulary = json.loads(_download("tokenizer.json").read_text("utf-8"))["model"]["vocab"]
    pieces, scores = [piece for piece, _ in vocabulary], [score for _, score in vocabulary]
    splitter = Splitter(pieces, scores)
    kept = set(range(UNKNOWN + 1))
    for text in {text for unit in units for text in (unit.text, unit.heading)}:
        kept.update(splitter.split(text))
    western = [number for number, piece in enumerate(pieces) if _WESTERN.fullmatch(piece)]
    kept.update(number for number in western if len(pieces[number]) == 1)
    others = sorted(set(western) - kept, key=lambda number: -scores[number])
    numbers = sorted(kept.union(others[: max(0, _VOCABULARY_SIZE - len(kept))]))
    weights = load_file(_download("model.safetensors"))
    vectors = weights.pop("embeddings.word_embeddings.weight")[numbers]
    return Pretrained(weights, [pieces[n] for n in numbers], [scores[n] for n in numbers], vectors)


def _download(name: str) -> Path:
    from huggingface_hub import hf_hub_download

    try:
        return Path(hf_hub_download(ENCODER, name))
    except OSError as error:
        raise UsageError(
            f"The encoder {ENCODER} cannot be fetched from Hugging Face ({type(error).__name__}). "
            "Check the connection, or train without --encoder."
        ) from error
