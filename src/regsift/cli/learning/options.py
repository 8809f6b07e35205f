"""The options that `train` and `evaluate` share."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass
from enum import StrEnum
from importlib.util import find_spec
from pathlib import Path
from typing import Annotated

import typer

from regsift.errors import MissingExtraError, UsageError


class Model(StrEnum):
    DEFAULT = "default"
    LINEAR = "linear"
    CNN = "cnn"
    BILSTM = "bilstm"
    GLOVE = "glove"
    RANKER = "ranker"
    HYBRID = "hybrid"


NETWORKS = (Model.LINEAR, Model.CNN, Model.BILSTM)
DETECTORS = (Model.DEFAULT, *NETWORKS)
RANKERS = (Model.RANKER, Model.HYBRID)

_MODELS_OF_OPTION: Mapping[str, Collection[Model]] = {
    "language": (*DETECTORS, Model.GLOVE),
    "corpus": (*NETWORKS, Model.GLOVE),
    "vectors": (*NETWORKS, Model.GLOVE),
    "rate": NETWORKS,
    "epochs": NETWORKS,
    "word_dropout": NETWORKS,
    "encoder": (Model.DEFAULT,),
    "documents": (Model.DEFAULT,),
    "no_written": (Model.DEFAULT,),
    "links": RANKERS,
    "passages": RANKERS,
    "sample": DETECTORS,
    "resume": DETECTORS,
    "compare": RANKERS,
}

Seed = Annotated[int, typer.Option(min=0, max=2**32 - 1, help="The same seed and data give the same result.")]
Language = Annotated[str | None, typer.Option(help="en or fr, for sentences that name no language.")]
Corpus = Annotated[
    list[Path] | None,
    typer.Option(
        help="Networks: more text for GloVe, as a document, folder or Wikipedia dump. May be repeated."
    ),
]
Vectors = Annotated[
    Path | None, typer.Option(help="Networks: a GloVe file to start from, or a folder from `--model glove`.")
]
Rate = Annotated[
    float | None, typer.Option(min=1e-6, max=10, help="Networks: Adadelta's rate.  [default: 1]")
]
Epochs = Annotated[
    int | None,
    typer.Option(min=1, help="Networks: so many epochs on all the labels, in place of early stopping."),
]
WordDropout = Annotated[
    float | None, typer.Option(min=0, max=0.9, help="Networks: the share of words to hide in training.")
]
Encoder = Annotated[
    bool,
    typer.Option("--encoder", help="Default detector: fine-tune its encoder too. Slow, and downloads it."),
]
Documents = Annotated[
    Path | None, typer.Option(help="Default detector: a folder with the documents that the labels name.")
]
NoWritten = Annotated[
    bool, typer.Option("--no-written", help="Default detector: leave out regsift's model-written sentences.")
]
Links = Annotated[
    list[Path] | None,
    typer.Option(help="Rankers: a further file of triples with LINK labels. May be repeated."),
]
Passages = Annotated[
    Path | None, typer.Option(help="Rankers: the triples of link files that give only UNIQUE_ID and LINK.")
]


@dataclass(frozen=True, slots=True, kw_only=True)
class Choices:
    """What a user chose for the training."""

    labels: list[Path]
    seed: int
    language: str | None
    corpus: list[Path]
    vectors: Path | None
    rate: float | None
    epochs: int | None
    word_dropout: float | None
    encoder: bool
    documents: Path | None
    no_written: bool
    links: list[Path]
    passages: Path | None


def refuse_unused(models: Collection[Model], given: Mapping[str, object]) -> None:
    """An option that none of the models would read is a mistake, not something to pass over."""
    for name, takers in _MODELS_OF_OPTION.items():
        if given.get(name) and not any(model in takers for model in models):
            raise UsageError(
                f"--{name.replace('_', '-')} is for --model {', '.join(takers)}. Leave it out, or choose one."
            )


def need_train_extra() -> None:
    if not all(find_spec(name) for name in ("torch", "onnx", "sklearn")):
        raise MissingExtraError('Training needs the train extra. Install it: pip install "regsift[train]"')
