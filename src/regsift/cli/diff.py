"""`regsift diff`: the rules added, removed and changed between two versions of a prospectus."""

from pathlib import Path
from typing import Annotated

import typer

from regsift.cli.common import Output, progress_bar
from regsift.cli.options import DetectorOption, FundOption, JsonOption, ThresholdOption, output_option
from regsift.cli.read import read_on_all_cores
from regsift.document import Document
from regsift.output.diff.html import diff_html
from regsift.output.diff.json import diff_json
from regsift.output.diff.sheets import diff_sheets
from regsift.output.diff.terminal import show_diff, summarise_diff
from regsift.output.sheets import csv_bytes, workbook_bytes
from regsift.rules.detection.loading import load_detector
from regsift.rules.diff.compare import diff_documents
from regsift.rules.diff.model import Diff
from regsift.rules.find import check_threshold

DIFFERENT = 1


def command(
    old: Annotated[Path, typer.Argument(metavar="OLD", help="The earlier version.")],
    new: Annotated[Path, typer.Argument(metavar="NEW", help="The later version, in any format.")],
    as_json: JsonOption = False,
    output: Annotated[list[Path] | None, output_option(".xlsx, .csv, .json or a side-by-side .html")] = None,
    fund: FundOption = None,
    threshold: ThresholdOption = None,
    model: DetectorOption = None,
) -> None:
    """List the rules added, removed and changed. Exits with 1 if there are any."""
    out = Output[Diff](
        inputs=[old, new],
        paths=output,
        as_json=as_json,
        to_json=diff_json,
        show=show_diff,
        summarise=summarise_diff,
        formats={
            ".xlsx": lambda results: workbook_bytes(diff_sheets(results[0])),
            ".csv": lambda results: csv_bytes(diff_sheets(results[0])[0]),
            ".html": lambda results: diff_html(results[0]),
        },
    )
    check_threshold(threshold)
    if model:
        load_detector(model)
    diff = diff_documents(_read(old), _read(new), model=model, threshold=threshold, fund=fund)
    out.deliver(diff)
    if diff.changes:
        raise typer.Exit(DIFFERENT)


def _read(path: Path) -> Document:
    with progress_bar(path.name) as progress:
        return read_on_all_cores(path, progress)
