"""`regsift rules`: the investment rules in prospectuses."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path
from typing import Annotated

from regsift.cli.common import Output
from regsift.cli.options import (
    DetectorOption,
    DocumentsArgument,
    FundOption,
    JsonOption,
    NearMissesOption,
    ThresholdOption,
    output_option,
)
from regsift.cli.read import read_on_all_cores
from regsift.errors import InputError, UsageError
from regsift.output.rules.html import findings_html
from regsift.output.rules.json import findings_json
from regsift.output.rules.sheets import findings_sheets, findings_table
from regsift.output.rules.terminal import show_findings, summarise_findings
from regsift.output.sheets import csv_bytes, workbook_bytes
from regsift.rules.detection.loading import load_detector
from regsift.rules.find import check_threshold, find_rules
from regsift.rules.model import Findings
from regsift.work import Progress

_FOR_ONE_DOCUMENT = (".pdf", ".toml")


def command(
    files: DocumentsArgument,
    as_json: JsonOption = False,
    output: Annotated[
        list[Path] | None,
        output_option(".xlsx, .csv, .json, .html, a highlighted .pdf or a draft rule book as .toml"),
    ] = None,
    fund: FundOption = None,
    threshold: ThresholdOption = None,
    near_misses: NearMissesOption = False,
    model: DetectorOption = None,
) -> None:
    """Find the investment rules in prospectuses, with their limits and funds."""
    check_threshold(threshold)
    if model:
        load_detector(model)
    suffixes = {path.suffix.lower() for path in output or ()}
    for suffix in suffixes.intersection(_FOR_ONE_DOCUMENT):
        if len(files) > 1:
            raise UsageError(f"A {suffix} file is made from one document. Give one FILE at a time.")

    def find(path: Path, progress: Progress) -> Findings:
        document = read_on_all_cores(path, progress)
        if ".pdf" in suffixes and document.format != "pdf":
            raise InputError(path, "only a PDF can be highlighted. Write an .html report instead.")
        try:
            return find_rules(document, model=model, threshold=threshold, fund=fund)
        except UsageError as error:
            # The sub-fund, or the model's language, may be another file's.
            raise InputError(path, str(error).removeprefix(f"{path}: ")) from error

    Output[Findings](
        inputs=files,
        paths=output,
        as_json=as_json,
        to_json=partial(findings_json, near_misses=near_misses),
        show=partial(show_findings, near_misses=near_misses),
        summarise=partial(summarise_findings, near_misses=near_misses),
        formats={
            ".xlsx": lambda results: workbook_bytes(findings_sheets(results, near_misses=near_misses)),
            ".csv": lambda results: csv_bytes(findings_table(results, near_misses=near_misses)),
            ".html": partial(findings_html, near_misses=near_misses),
            ".pdf": partial(_highlighted, near_misses=near_misses),
            ".toml": _draft_book,
        },
    ).deliver_each(find)


def _highlighted(results: Sequence[Findings], *, near_misses: bool) -> bytes:
    from regsift.output.rules.pdf import findings_pdf

    return findings_pdf(results[0], near_misses=near_misses)


def _draft_book(results: Sequence[Findings]) -> str:
    from regsift.compliance.books.writing import book_toml
    from regsift.compliance.drafting.draft import draft_book

    return book_toml(draft_book(results[0]))
