"""`regsift train`: a model of your own."""

from dataclasses import asdict
from pathlib import Path
from typing import Annotated

import typer

from regsift.cli.learning import options
from regsift.cli.learning.options import RANKERS, Choices, Model
from regsift.cli.options import folder_option
from regsift.inference.folders import writing_model
from regsift.inference.manifest import read_manifest
from regsift.output.json import json_line
from regsift.output.terminal import print_message, write

_USE = {
    Model.GLOVE: "regsift train LABELS --model cnn --vectors",
    Model.RANKER: "regsift rank TRIPLES --model",
    Model.HYBRID: "regsift rank TRIPLES --model",
}


@options.taking_choices
def command(
    labels: Annotated[
        list[Path],
        typer.Argument(metavar="LABELS...", help="Labelled sentences (JSONL, CSV, XLSX), or rated triples."),
    ],
    output: Annotated[Path, folder_option("the model")],
    model: Annotated[
        Model,
        typer.Option(
            case_sensitive=False,
            help="default, linear, cnn and bilstm find rules; glove is word vectors alone; "
            "ranker and hybrid rank triples.",
        ),
    ] = Model.DEFAULT,
    *,
    choices: Choices,
    as_json: Annotated[bool, typer.Option("--json", help="Print the model's manifest as JSON.")] = False,
) -> None:
    """Train a rule detector or a ranker on your own labels."""
    options.refuse_unused([model], asdict(choices))
    options.need_train_extra()
    with writing_model(output) as folder:
        if model in RANKERS:
            from regsift.cli.learning import rankers

            rankers.train(model, labels, choices, folder)
        else:
            from regsift.cli.learning import detectors

            detectors.train(model, labels, choices, folder)
    # A bare "cnn" or "default" would name the shipped model.
    name = f"./{output}" if str(output) in tuple(Model) else output
    print_message(f"Wrote {output}. Use it with: {_USE.get(model, 'regsift rules FILE --model')} {name}")
    if as_json:
        write(json_line(asdict(read_manifest(output))))
