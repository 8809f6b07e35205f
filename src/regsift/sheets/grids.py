"""Tells a table's format from its content, since providers' extensions cannot be trusted."""

import os
import re

from regsift.errors import InputError
from regsift.files import decode_text, read_file
from regsift.sheets.cells import Grid
from regsift.sheets.delimited import read_delimited

_WORKBOOKS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")


def read_grids(path: str | os.PathLike[str]) -> list[Grid]:
    """The sheets of a CSV, XLSX or XLS file."""
    return grids_from_bytes(read_file(path), str(path))


def grids_from_bytes(data: bytes, source: str) -> list[Grid]:
    if data.startswith(_WORKBOOKS):
        from regsift.sheets.workbooks import read_workbook

        return read_workbook(data, source)
    if data.startswith(b"%PDF"):
        raise InputError(source, "it is a PDF, not a table. Give a CSV or XLSX file.")
    text = decode_text(data, source).lstrip("\ufeff")
    if not re.match(r"\s*<[?!a-zA-Z]", text):
        return [read_delimited(text, source)]

    from regsift.sheets import markup

    read = (
        markup.read_spreadsheet_ml if _is_workbook(text, markup.SPREADSHEET_ML) else markup.read_html_tables
    )
    return read(text.lstrip(), source)


def _is_workbook(text: str, namespace: str) -> bool:
    return namespace in text[:5000] and bool(re.search(r"<(?:\w{1,9}:)?Workbook\b", text[:5000]))
