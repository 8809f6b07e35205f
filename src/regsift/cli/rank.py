"""`regsift rank`: score a table of filer, entity and role triples."""

from codecs import BOM_UTF8
from collections.abc import Sequence
from pathlib import Path
from typing import Annotated

import typer

from regsift.cli.common import Output, progress_bar
from regsift.cli.options import JsonOption, RankerOption, output_option
from regsift.files import read_file

_REASONS = 8


def command(
    triples: Annotated[
        Path,
        typer.Argument(
            metavar="TRIPLES",
            help="A table with FILER_NAME, MENTIONED_FINANCIAL_ENTITY, ROLE and THREE_SENTENCES.",
        ),
    ],
    model: RankerOption = None,
    explain: Annotated[
        bool, typer.Option("--explain", help="Show the features that moved each score most.")
    ] = False,
    as_json: JsonOption = False,
    output: Annotated[list[Path] | None, output_option(".xlsx, .csv or .json")] = None,
) -> None:
    """Add SCORE, RELEVANCE and VALID to a table of entities, roles and passages from filings."""
    from regsift.output import ranking
    from regsift.output.sheets import csv_bytes, workbook_bytes
    from regsift.output.terminal import print_message
    from regsift.relations.ranking.tables import RankedTable, rank_file

    def as_csv(results: Sequence[RankedTable]) -> bytes:
        content = csv_bytes(ranking.ranked_sheet(results[0]))
        return content.removeprefix(BOM_UTF8) if _is_plain_utf8(triples) else content

    def as_workbook(results: Sequence[RankedTable]) -> bytes:
        return workbook_bytes([ranking.ranked_sheet(results[0]), ranking.role_sheet(results[0])])

    out = Output(
        inputs=[triples],
        paths=output,
        as_json=as_json,
        to_json=ranking.ranking_json,
        show=ranking.print_ranking,
        summarise=ranking.print_roles,
        formats={".csv": as_csv, ".xlsx": as_workbook},
    )
    with progress_bar(triples.name) as progress:
        ranked = rank_file(triples, model=model, reasons=_REASONS if explain else 0, progress=progress)
    if empty := sum(not triple.passage for triple in ranked.triples):
        print_message(f"{triples}: rows without a passage get the score 0. It has {empty:,}.", "warn")
    if output and (columns := ranking.overwritten_columns(ranked)):
        print_message(
            f"The output has new values in {', '.join(columns)}. {triples} keeps the old ones.", "warn"
        )
    out.deliver(ranked)


def _is_plain_utf8(path: Path) -> bool:
    """Scripts that read such a file would take a byte order mark in its copy for part of the first name."""
    try:
        return not read_file(path).decode().startswith("\ufeff")
    except UnicodeDecodeError:
        return False
