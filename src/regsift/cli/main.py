"""The `regsift` command. Each subcommand is the function `command` in the module of its name."""

import atexit
import gc
import sys
from importlib import import_module
from typing import Annotated, Any

import typer
from typer.core import TyperGroup

from regsift import __version__
from regsift.errors import RegsiftError
from regsift.output.terminal import printable

COMMANDS = (
    "rules", "read", "diff", "check", "serve", "backup", "restore",
    "relations", "rank", "facts", "fetch", "batch", "train", "evaluate",
)  # fmt: skip
BAD_INPUT = 2


class _LazyCommands(TyperGroup):
    """Imports a subcommand only when it is called, so that start-up stays short."""

    def list_commands(self, ctx: object) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: object, cmd_name: str) -> Any:
        if cmd_name not in COMMANDS:
            return None
        single = typer.Typer(add_completion=False, rich_markup_mode=None)
        single.command(cmd_name)(import_module(f"regsift.cli.{cmd_name}").command)
        return typer.main.get_command(single)


app = typer.Typer(
    cls=_LazyCommands,
    add_completion=False,
    no_args_is_help=True,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
)


def _show_version(asked: bool) -> None:
    if asked:
        typer.echo(f"regsift {__version__}")
        raise typer.Exit


@app.callback()
def _root(
    version: Annotated[
        bool, typer.Option("--version", callback=_show_version, is_eager=True, help="Show the version.")
    ] = False,
) -> None:
    """Find the investment rules in prospectuses, check holdings against them, and read SEC filings."""


def report_error(error: RegsiftError) -> None:
    typer.echo(printable(f"regsift: {error}"), err=True)


def main(arguments: list[str] | None = None) -> None:
    # A document is very many small objects that all stay in use, so collections find little, also at exit.
    gc.set_threshold(200_000)
    atexit.register(gc.freeze)
    try:
        app(arguments, prog_name="regsift")
    except RegsiftError as error:
        report_error(error)
        sys.exit(BAD_INPUT)
