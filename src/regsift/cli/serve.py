"""`regsift serve`: the review application."""

from contextlib import suppress
from pathlib import Path
from typing import Annotated

import typer

from regsift.cli.options import DetectorOption
from regsift.errors import UsageError
from regsift.output.terminal import print_line

DataOption = Annotated[Path, typer.Option("--data", metavar="FOLDER", help="Where the reviews are kept.")]
DatabaseOption = Annotated[
    str | None,
    typer.Option(
        "--database",
        metavar="URL",
        envvar="REGSIFT_DATABASE_URL",
        help="A PostgreSQL database, in place of SQLite in the data folder.",
    ),
]
DATA_FOLDER = Path("regsift-data")


def command(
    port: Annotated[int, typer.Option(min=0, max=65535, metavar="N", help="0 takes any free port.")] = 8000,
    data: DataOption = DATA_FOLDER,
    database: DatabaseOption = None,
    host: Annotated[str, typer.Option(metavar="ADDRESS", help="Where to listen.")] = "127.0.0.1",
    url: Annotated[
        str | None, typer.Option("--url", metavar="URL", help="The https address at which others reach it.")
    ] = None,
    certificate: Annotated[
        Path | None, typer.Option(metavar="FILE", help="A PEM certificate, to speak TLS without a proxy.")
    ] = None,
    key: Annotated[Path | None, typer.Option(metavar="FILE", help="The certificate's private key.")] = None,
    model: DetectorOption = None,
    reading_time: Annotated[
        int, typer.Option(min=1, metavar="SECONDS", help="How long the reading of one file may take.")
    ] = 900,
    new_link: Annotated[
        str | None,
        typer.Option(metavar="USERNAME", help="Also print a link at which this user sets a password."),
    ] = None,
) -> None:
    """Run the four-eye review as a web application."""
    from regsift.review import accounts
    from regsift.review.service import Service
    from regsift.review.store.database import open_database
    from regsift.review.web.server import listening_socket, make_server
    from regsift.review.web.site import site_for
    from regsift.rules.detection.loading import load_detector

    if (certificate or key) and not (certificate and url and url.lower().startswith("https:")):
        raise UsageError("For TLS, give --certificate together with the https address in --url.")
    # A wrong set-up is refused before anything listens, and a wrong model before the first upload.
    site_for(host, port, url)
    if model:
        load_detector(model)
    with listening_socket(host, port) as listener:
        site = site_for(host, listener.getsockname()[1], url)
        store = open_database(data, database)
        server = make_server(Service(store, model, reading_time), site, certificate, key)
        token = accounts.recovery_link(store, new_link) if new_link else accounts.first_link(store)
        print_line(f"regsift is at {site.url}, with its data in {store.name}. Ctrl-C stops it.")
        if token:
            purpose = f"choose a password for {new_link}" if new_link else "make the first administrator"
            print_line(f"Open this link to {purpose}. It works once.\n{site.url}/link/{token}")
        with suppress(KeyboardInterrupt):
            server.run([listener])
