"""The options that `train` and `evaluate` share."""

from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass
from enum import StrEnum
from importlib.util import find_spec
from inspect import Signature, signature
from pathlib import Path
from typing import Annotated, Any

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


def _option(metavar: str, text: str, **bounds: Any) -> Any:
    return typer.Option(metavar=metavar, help=text, **bounds)


@dataclass(frozen=True, kw_only=True)
class Choices:
    """The options of the training. `taking_choices` makes a command's options of these fields."""

    seed: Annotated[
        int, _option("N", "The same seed and data give the same result.", min=0, max=2**32 - 1)
    ] = 0
    language: Annotated[str | None, _option("en|fr", "For sentences that name no language.")] = None
    corpus: Annotated[
        list[Path] | None,
        _option(
            "PATH", "Networks: more text for GloVe, as a document, folder or Wikipedia dump. May be repeated."
        ),
    ] = None
    vectors: Annotated[
        Path | None,
        _option("PATH", "Networks: a GloVe file to start from, or a folder from `--model glove`."),
    ] = None
    rate: Annotated[
        float | None, _option("RATE", "Networks: Adadelta's rate. Default: 1.", min=1e-6, max=10)
    ] = None
    epochs: Annotated[
        int | None,
        _option("N", "Networks: so many epochs on all the labels, in place of early stopping.", min=1),
    ] = None
    word_dropout: Annotated[
        float | None, _option("SHARE", "Networks: the share of words to hide in training.", min=0, max=0.9)
    ] = None
    encoder: Annotated[
        bool,
        typer.Option("--encoder", help="Default detector: also download and fine-tune its encoder. Slow."),
    ] = False
    documents: Annotated[
        Path | None, _option("FOLDER", "Default detector: a folder with the documents that the labels name.")
    ] = None
    no_written: Annotated[
        bool,
        typer.Option("--no-written", help="Default detector: leave out regsift's model-written sentences."),
    ] = False
    links: Annotated[
        list[Path] | None,
        _option("FILE", "Rankers: a further file of triples with LINK labels. May be repeated."),
    ] = None
    passages: Annotated[
        Path | None, _option("FILE", "Rankers: the triples of link files that give only UNIQUE_ID and LINK.")
    ] = None


def taking_choices(command: Callable[..., None]) -> Callable[..., None]:
    """Typer reads options from a signature. This puts the fields of `Choices` where `choices` stands."""
    shared = signature(Choices).parameters
    parameters = [
        new
        for old in signature(command).parameters.values()
        for new in (shared.values() if old.name == "choices" else [old])
    ]

    def run(**given: Any) -> None:
        choices = Choices(**{name: given.pop(name) for name in shared})
        command(choices=choices, **given)

    run.__doc__ = command.__doc__
    vars(run)["__signature__"] = Signature(parameters)
    return run


def refuse_unused(models: Collection[Model], given: Mapping[str, object]) -> None:
    """An option that none of the models would read is a mistake, not something to pass over."""
    for name, takers in _MODELS_OF_OPTION.items():
        if given.get(name) and not any(model in takers for model in models):
            raise UsageError(
                f"--{name.replace('_', '-')} is for --model {', '.join(takers)}. Leave it out, or choose one."
            )


def need_train_extra() -> None:
    if not all(find_spec(name) for name in ("torch", "onnx", "sklearn")):
        raise MissingExtraError('Training needs the train extra. Run: pip install "regsift[train]"')
