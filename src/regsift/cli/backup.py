"""`regsift backup`: all of the review application's data in one file."""

from contextlib import closing
from pathlib import Path
from typing import Annotated

import typer

from regsift.cli.serve import DATA_FOLDER, DatabaseOption, DataOption
from regsift.errors import InputError
from regsift.output.terminal import print_message


def command(
    file: Annotated[Path, typer.Argument(metavar="FILE", help="The backup to write. It must not exist yet.")],
    data: DataOption = DATA_FOLDER,
    database: DatabaseOption = None,
) -> None:
    """Back up the review application's data. The server may go on running."""
    from regsift.review.store.backup import back_up
    from regsift.review.store.database import existing_database

    if file.exists():
        raise InputError(file, "it exists already, and a backup overwrites nothing. Choose another name.")
    with closing(existing_database(data, database)) as store:
        back_up(store, file)
    print_message(f"Wrote {file}")
