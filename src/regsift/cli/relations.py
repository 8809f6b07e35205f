"""`regsift relations`: who plays which role for a filer."""

from functools import partial
from pathlib import Path
from typing import Annotated

import typer

from regsift.cli.common import Output
from regsift.cli.options import DocumentsArgument, JsonOption, RankerOption, output_option
from regsift.cli.read import read_on_all_cores
from regsift.output.relations.graphml import relations_graphml
from regsift.output.relations.html import relations_html
from regsift.output.relations.json import relations_json
from regsift.output.relations.sheets import relations_sheets, relations_table
from regsift.output.relations.terminal import show_relations, summarise_relations
from regsift.output.sheets import csv_bytes, workbook_bytes
from regsift.relations.find import find_relations
from regsift.relations.model import FilingRelations
from regsift.relations.ranking.loading import load_ranker


def command(
    files: DocumentsArgument,
    as_json: JsonOption = False,
    output: Annotated[list[Path] | None, output_option(".xlsx, .csv, .json, .html or .graphml")] = None,
    unconfirmed: Annotated[
        bool, typer.Option("--unconfirmed", help="Also show the relations that the filing only suggests.")
    ] = False,
    model: RankerOption = None,
) -> None:
    """Find who plays which role for a filer, with the best passages first."""
    if model:
        load_ranker(model)
    Output[FilingRelations](
        inputs=files,
        paths=output,
        as_json=as_json,
        to_json=relations_json,
        show=partial(show_relations, unconfirmed=unconfirmed),
        summarise=summarise_relations,
        formats={
            ".xlsx": lambda results: workbook_bytes(relations_sheets(results)),
            ".csv": lambda results: csv_bytes(relations_table(results)),
            ".html": relations_html,
            ".graphml": relations_graphml,
        },
    ).deliver_each(lambda path, progress: find_relations(read_on_all_cores(path, progress), model=model))
