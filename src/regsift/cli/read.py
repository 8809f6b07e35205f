"""`regsift read`: a document as regsift understands it."""

from pathlib import Path
from typing import Annotated

import typer

from regsift.cli.common import Output
from regsift.cli.options import DocumentsArgument, JsonOption, output_option
from regsift.document import Document, read
from regsift.output.document.json import document_json
from regsift.output.document.sheets import sentences_sheet
from regsift.output.document.text import document_text, show_document, show_outline, summarise_document
from regsift.output.sheets import csv_bytes, workbook_bytes
from regsift.work import Progress, usable_cores


def command(
    files: DocumentsArgument,
    as_json: JsonOption = False,
    output: Annotated[
        list[Path] | None, output_option(".txt, .json, or the sentences as .xlsx or .csv")
    ] = None,
    outline: Annotated[bool, typer.Option("--outline", help="Show only the tree of sections.")] = False,
) -> None:
    """Show a document as regsift understands it: sections, lists, tables and sentences."""
    Output[Document](
        inputs=files,
        paths=output,
        as_json=as_json,
        to_json=document_json,
        show=show_outline if outline else show_document,
        summarise=summarise_document,
        formats={
            ".txt": lambda documents: "\n".join(map(document_text, documents)),
            ".xlsx": lambda documents: workbook_bytes([sentences_sheet(documents)]),
            ".csv": lambda documents: csv_bytes(sentences_sheet(documents)),
        },
    ).deliver_each(read_on_all_cores)


def read_on_all_cores(path: Path, progress: Progress) -> Document:
    return read(path, progress, workers=usable_cores())
