"""`regsift evaluate`: a model's figures."""

from dataclasses import asdict
from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer

from regsift.cli.common import Output
from regsift.cli.learning import options
from regsift.cli.learning.figures import Figures, print_figures
from regsift.cli.learning.options import DETECTORS, NETWORKS, RANKERS, Choices, Model
from regsift.cli.options import JsonOption, output_option
from regsift.errors import UsageError
from regsift.output.sheets import workbook_bytes

_DETECTOR_FOLDS, _RANKER_FOLDS = 10, 20


class By(StrEnum):
    RANDOM = "random"
    HOUSE = "house"
    FILING = "filing"
    FILER = "filer"


@options.taking_choices
def command(
    labels: Annotated[
        list[Path],
        typer.Argument(
            metavar="FILE...", help="Labelled sentences, rated triples or, with --truth, scored ones."
        ),
    ],
    model: Annotated[
        list[Model] | None,
        typer.Option(
            case_sensitive=False,
            help="What to cross-validate. May be repeated. Default: linear, cnn and bilstm.",
        ),
    ] = None,
    trained: Annotated[
        str | None,
        typer.Option(metavar="NAME", help="Test this trained detector instead: default, cnn or a folder."),
    ] = None,
    truth: Annotated[
        Path | None,
        typer.Option(
            metavar="FILE", help="Give the NDCG of `regsift rank`'s output against this FEIII label file."
        ),
    ] = None,
    by: Annotated[
        list[By] | None,
        typer.Option(
            case_sensitive=False,
            help="How to divide the folds. May be repeated. Default: random, and house or filing.",
        ),
    ] = None,
    folds: Annotated[
        int | None, typer.Option(metavar="N", min=2, help="How many. Default: 10, and 20 for rankers.")
    ] = None,
    sample: Annotated[
        int | None,
        typer.Option(metavar="N", min=1, help="Detectors: use so many sentences of each language."),
    ] = None,
    resume: Annotated[
        Path | None,
        typer.Option(metavar="FILE", help="Detectors: keep finished runs here, and skip them next time."),
    ] = None,
    compare: Annotated[
        bool, typer.Option("--compare", help="Rankers: also measure them with parts left out or changed.")
    ] = False,
    *,
    choices: Choices,
    as_json: JsonOption = False,
    output: Annotated[list[Path] | None, output_option(".xlsx or .json")] = None,
) -> None:
    """Measure rule detectors or rankers by cross-validation, or a finished model against labels."""
    given = {**asdict(choices), "sample": sample, "resume": resume, "compare": compare}
    out = Output[Figures](
        inputs=[*labels, *(choices.links or ()), *filter(None, [truth, resume, choices.passages])],
        paths=output,
        as_json=as_json,
        to_json=lambda figures: figures.json,
        show=print_figures,
        formats={".xlsx": lambda results: workbook_bytes([table.sheet() for table in results[0].tables])},
    )
    if trained or truth:
        others = {**given, "model": model, "by": by, "folds": folds, "trained": trained and truth}
        if unused := [name for name, value in others.items() if value and name != "language"]:
            mode = "--truth" if truth else "--trained"
            raise UsageError(
                f"{mode} trains nothing, and takes no --{unused[0].replace('_', '-')}. Leave it out."
            )
        out.deliver(
            _against_truth(labels, truth) if truth else _held_out(str(trained), labels, choices.language)
        )
        return

    models, ways = list(dict.fromkeys(model or NETWORKS)), [str(way) for way in dict.fromkeys(by or ())]
    options.refuse_unused(models, given)
    options.need_train_extra()
    if set(models) <= set(RANKERS) and By.HOUSE not in ways:
        from regsift.cli.learning import rankers

        out.deliver(rankers.cross_validated(models, labels, choices, ways, folds or _RANKER_FOLDS, compare))
    elif set(models) <= set(DETECTORS) and set(ways) <= {By.RANDOM, By.HOUSE}:
        from regsift.cli.learning import detectors
        from regsift.training.runs import RunLog

        count = folds or _DETECTOR_FOLDS
        out.deliver(detectors.cross_validated(models, labels, choices, ways, count, sample, RunLog(resume)))
    else:
        raise UsageError(
            f"Evaluate either detectors ({', '.join(DETECTORS)}) --by random or house, "
            f"or rankers ({', '.join(RANKERS)}) --by random, filing or filer."
        )


def _held_out(trained: str, labels: list[Path], language: str | None) -> Figures:
    from regsift.cli.learning.detectors import held_out

    return held_out(trained, labels, language)


def _against_truth(ranked: list[Path], truth: Path) -> Figures:
    from regsift.cli.learning.ndcg import against_truth

    return against_truth(ranked, truth)
