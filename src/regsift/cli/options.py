"""The arguments and options that several commands take, so that they are spelt and explained alike."""

from pathlib import Path
from typing import Annotated, Any

import typer

DocumentsArgument = Annotated[
    list[Path], typer.Argument(metavar="FILE...", help="PDF, HTML, DOCX, SGML or text.")
]
JsonOption = Annotated[bool, typer.Option("--json", help="Print each result as JSON, on one line.")]
DetectorOption = Annotated[
    str | None,
    typer.Option(
        metavar="NAME", help="The rule detector: default, cnn, or a folder made by `regsift train`."
    ),
]
RankerOption = Annotated[
    str | None,
    typer.Option(metavar="NAME", help="The ranker: default, hybrid, or a folder made by `regsift train`."),
]
FundOption = Annotated[
    str | None, typer.Option(metavar="NAME", help="Only this sub-fund's rules, with the general ones.")
]
ThresholdOption = Annotated[
    float | None,
    typer.Option(metavar="0..1", help="The least score of a rule. Lower finds more. Default: the model's."),
]
NearMissesOption = Annotated[
    bool, typer.Option("--near-misses", help="Also list the sentences just under the threshold.")
]


def output_option(formats: str) -> Any:
    """For `output: Annotated[list[Path] | None, output_option(".xlsx, .csv or .json")] = None`."""
    return typer.Option(
        "-o", "--output", "--out", metavar="FILE", help=f"Write a file: {formats}. May be repeated."
    )


def folder_option(contents: str) -> Any:
    """`-o` of a command that writes a folder."""
    return typer.Option("-o", "--output", "--out", metavar="FOLDER", help=f"The folder for {contents}.")
