"""`regsift restore`: the review application's data from a backup."""

from contextlib import closing
from pathlib import Path
from typing import Annotated

import typer

from regsift.cli.serve import DATA_FOLDER, DatabaseOption, DataOption
from regsift.output.terminal import print_message


def command(
    file: Annotated[Path, typer.Argument(metavar="FILE", help="A file made by `regsift backup`.")],
    data: DataOption = DATA_FOLDER,
    database: DatabaseOption = None,
) -> None:
    """Restore a backup into a new data folder or an empty database."""
    from regsift.review.store.backup import restore
    from regsift.review.store.database import open_database

    with closing(open_database(data, database)) as store:
        restore(file, store)
    print_message(f"Restored {file} into {store.name}")
