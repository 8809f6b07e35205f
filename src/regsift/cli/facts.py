"""`regsift facts`: the facts of fund reports and enforcement releases."""

from functools import partial
from pathlib import Path
from typing import Annotated

import typer

from regsift.cli.common import Output
from regsift.cli.options import JsonOption, output_option
from regsift.facts.find import Facts, read_facts
from regsift.output.facts.json import facts_json
from regsift.output.facts.sheets import facts_sheets, facts_table
from regsift.output.facts.terminal import show_facts, summarise_facts
from regsift.output.sheets import csv_bytes, workbook_bytes


def command(
    files: Annotated[
        list[Path], typer.Argument(metavar="FILE...", help="PDF, HTML, SGML, text, or N-PORT or N-CEN XML.")
    ],
    as_json: JsonOption = False,
    output: Annotated[list[Path] | None, output_option(".xlsx, .csv or .json")] = None,
    all_holdings: Annotated[
        bool, typer.Option("--all-holdings", help="List every holding, not only the ten largest.")
    ] = False,
) -> None:
    """Extract the facts of fund reports and SEC enforcement releases."""
    Output[Facts](
        inputs=files,
        paths=output,
        as_json=as_json,
        to_json=facts_json,
        show=partial(show_facts, all_holdings=all_holdings),
        summarise=summarise_facts,
        formats={
            ".xlsx": lambda results: workbook_bytes(facts_sheets(results)),
            ".csv": lambda results: csv_bytes(facts_table(results)),
        },
    ).deliver_each(read_facts)
