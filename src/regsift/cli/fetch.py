"""`regsift fetch`: filings from EDGAR."""

from datetime import date
from pathlib import Path
from typing import Annotated

import typer

from regsift.cli.main import BAD_INPUT, report_error
from regsift.cli.options import JsonOption, folder_option
from regsift.edgar.client import PAUSE_SECONDS, Edgar, EdgarError
from regsift.edgar.fetch import FetchedFiling, fetch_filings
from regsift.edgar.listing import Selection, period_of
from regsift.output.fetch import fetched_json, show_filing, summarise_fetched
from regsift.output.json import json_line
from regsift.output.terminal import print_message, write


def command(
    filers: Annotated[list[str], typer.Argument(metavar="TICKER|CIK...", help="Companies or funds.")],
    folder: Annotated[Path, folder_option("the filings")] = Path("filings"),
    form: Annotated[
        list[str] | None,
        typer.Option("--form", metavar="FORM", help="Such as 10-K or N-CSR,N-Q. Default: all forms."),
    ] = None,
    since: Annotated[
        str | None, typer.Option(metavar="DATE", help="Filed from 2020, 2020-03 or 2020-03-05 on.")
    ] = None,
    until: Annotated[
        str | None, typer.Option(metavar="DATE", help="Filed up to the end of this date.")
    ] = None,
    latest: Annotated[
        int | None, typer.Option(metavar="N", min=1, help="Only each filer's N newest.")
    ] = None,
    amendments: Annotated[bool, typer.Option("--amendments", help="With 10-K, take 10-K/A too.")] = False,
    list_only: Annotated[bool, typer.Option("--list", help="List the filings, and save nothing.")] = False,
    contact: Annotated[
        str | None,
        typer.Option(metavar="TEXT", help="Your organisation and email address. Default: REGSIFT_CONTACT."),
    ] = None,
    base_url: Annotated[
        str | None,
        typer.Option(metavar="URL", help="A mirror of EDGAR. Default: REGSIFT_EDGAR_URL, or the SEC."),
    ] = None,
    pause: Annotated[
        float, typer.Option(metavar="SECONDS", min=0, max=86_400, help="How long to wait when EDGAR refuses.")
    ] = PAUSE_SECONDS,
    as_json: JsonOption = False,
) -> None:
    """Download filings from EDGAR into a folder. A second run resumes the first."""
    selection = Selection(
        forms=[name for names in form or () for name in names.split(",") if name.strip()],
        since=period_of(since)[0] if since else date.min,
        until=period_of(until)[1] if until else date.max,
        amendments=amendments,
        latest=latest,
    )

    def show(item: FetchedFiling) -> None:
        if not as_json:
            show_filing(item)
        if item.problem:
            report_error(EdgarError(f"{item.filing.form} {item.filing.accession}: {item.problem}"))

    complete = True
    with Edgar(contact, base_url=base_url, pause=pause, notify=print_message) as edgar:
        for result in fetch_filings(edgar, filers, folder, selection, list_only=list_only, on_filing=show):
            if as_json:
                write(json_line(fetched_json(result)))
            else:
                summarise_fetched(result)
            if result.problem:
                report_error(EdgarError(f"{result.wanted}: {result.problem}"))
            complete &= result.complete
    if not complete:
        raise typer.Exit(BAD_INPUT)
