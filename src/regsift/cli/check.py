"""`regsift check`: holdings against rules."""

import gc
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime
from decimal import Decimal
from pathlib import Path
from typing import Annotated, Any, Literal

import typer

from regsift.cli.common import Output, progress_bar
from regsift.cli.options import DetectorOption, FundOption, JsonOption, output_option
from regsift.errors import UsageError
from regsift.work import usable_cores

_STATUSES = {"pass": 0, "breach": 1, "incomplete": 3}


def _option(metavar: str, help: str, *names: str) -> Any:
    return typer.Option(*names, metavar=metavar, help=help)


def command(
    rules: Annotated[
        str,
        typer.Argument(
            metavar="RULES", help="A prospectus, a rule book (.toml), or ucits, ucits-index or us-1940."
        ),
    ],
    holdings: Annotated[
        Path,
        typer.Argument(
            metavar="HOLDINGS", help="CSV, XLSX or XLS, a Tripartite Template, N-PORT XML, or a fund report."
        ),
    ],
    as_json: JsonOption = False,
    output: Annotated[list[Path] | None, output_option(".xlsx, .csv, .json or .html")] = None,
    fund: FundOption = None,
    holdings_fund: Annotated[
        str | None, _option("NAME", "The fund or sheet to read, if HOLDINGS has several. Default: --fund.")
    ] = None,
    columns: Annotated[
        list[str] | None,
        _option("FIELD=COLUMN", "Name a column that is not recognised. May be repeated.", "--map"),
    ] = None,
    reference: Annotated[
        Path | None, _option("FILE", "A table that adds issuer, group, rating, country and type.")
    ] = None,
    net_assets: Annotated[str | None, _option("AMOUNT", "Net assets, in the currency of the values.")] = None,
    total_assets: Annotated[str | None, _option("AMOUNT", "Total assets, in the same currency.")] = None,
    as_of: Annotated[
        datetime | None, typer.Option(formats=["%Y-%m-%d"], metavar="YYYY-MM-DD", help="The holdings' date.")
    ] = None,
    weights: Annotated[
        Literal["percent", "fraction"] | None, typer.Option(help="Whether 5% is written as 5 or as 0.05.")
    ] = None,
    decimal: Annotated[
        Literal["point", "comma"] | None, typer.Option(help="The file's decimal mark.")
    ] = None,
    dates: Annotated[
        Literal["dmy", "mdy"] | None, typer.Option(help="Whether day or month comes first.")
    ] = None,
    model: DetectorOption = None,
) -> None:
    """Check holdings against rules. Exits with 1 on a breach, and 3 if some rules could not be tested."""
    from regsift.compliance.checking import check_portfolio, load_rules
    from regsift.compliance.holdings.columns import parse_mapping
    from regsift.compliance.holdings.model import HoldingsOptions
    from regsift.compliance.holdings.reading import read_holdings
    from regsift.compliance.results import Check
    from regsift.output.check.html import check_html
    from regsift.output.check.json import check_json
    from regsift.output.check.sheets import check_sheets, results_sheet
    from regsift.output.check.terminal import show_check, summarise_check
    from regsift.output.sheets import csv_bytes, workbook_bytes

    out = Output[Check](
        inputs=[Path(rules), holdings, *([reference] if reference else [])],
        paths=output,
        as_json=as_json,
        to_json=check_json,
        show=show_check,
        summarise=summarise_check,
        formats={
            ".xlsx": lambda checks: workbook_bytes(check_sheets(checks[0])),
            ".csv": lambda checks: csv_bytes(results_sheet(checks[0])),
            ".html": lambda checks: check_html(checks[0]),
        },
    )
    options = HoldingsOptions(
        columns=parse_mapping(columns or ()),
        reference=reference,
        fund=holdings_fund or fund,
        as_of=as_of.date() if as_of else None,
        net_assets=_amount("--net-assets", net_assets),
        total_assets=_amount("--total-assets", total_assets),
        weights=weights,
        decimal=None if decimal is None else "." if decimal == "point" else ",",
        dates=dates,
    )
    with progress_bar(Path(rules).name) as progress:
        book = load_rules(rules, fund=fund, model=model, progress=progress, workers=usable_cores())
    with _collector_paused():
        check = check_portfolio(book, read_holdings(holdings, options), fund)
    out.deliver(check)
    raise typer.Exit(_STATUSES[check.verdict])


@contextmanager
def _collector_paused() -> Iterator[None]:
    """Searching a large portfolio's objects for cycles costs a quarter of the time, and finds none."""
    gc.disable()
    try:
        yield
    finally:
        gc.enable()


def _amount(option: str, text: str | None) -> Decimal | None:
    from regsift.sheets.numbers import typed_amount

    if text is None:
        return None
    if (amount := typed_amount(text)) is None:
        raise UsageError(f"{option} is {text!r}. Give a positive amount in plain digits, such as 250000000.")
    return amount
