"""XLSX and XLS workbooks."""

import io
import math
import re
import zipfile
import zlib
from datetime import date, datetime
from decimal import Decimal
from functools import reduce

from python_calamine import CalamineError, CalamineWorkbook, PasswordError, SheetTypeEnum, SheetVisibleEnum

from regsift.errors import InputError, TooLargeError
from regsift.files import MEGABYTE
from regsift.sheets.cells import Cell, Grid, Row, check_size, gather, make_grid

MAX_UNPACKED_BYTES = 1_000 * MEGABYTE

_CHUNK = 4 * MEGABYTE
_FILLED_CELL = re.compile(rb"""[<:]c\s[^<>]{0,80}?\br=["']([A-Za-z]{1,7})(\d{1,10})["'][^<>/]{0,200}>""")
_DAMAGED = "it is not a workbook that can be read. Open it in a spreadsheet and save it as XLSX or CSV."


def read_workbook(data: bytes, source: str) -> list[Grid]:
    """The visible sheets."""
    if data.startswith(b"PK"):
        _check_archive(data, source)
    try:
        with CalamineWorkbook.from_filelike(io.BytesIO(data)) as book:
            return gather(
                _grid(book, sheet.name, source)
                for sheet in book.sheets_metadata
                if sheet.typ == SheetTypeEnum.WorkSheet and sheet.visible == SheetVisibleEnum.Visible
            )
    except PasswordError as error:
        raise InputError(source, "the workbook has a password. Save a copy without one.") from error
    except (CalamineError, OSError) as error:
        raise InputError(source, _DAMAGED) from error
    except BaseException as error:
        # A panic of the Rust reader has a class that cannot be imported.
        if type(error).__name__ == "PanicException":
            raise InputError(source, _DAMAGED) from error
        raise


def _grid(book: CalamineWorkbook, name: str, source: str) -> Grid:
    sheet = book.get_sheet_by_name(name, load_merged_cells=False)
    check_size(source, sheet.height, sheet.height * sheet.width)
    first = sheet.start[0] + 1 if sheet.start else 1
    rows = (
        Row(number, [_cell(value) for value in row]) for number, row in enumerate(sheet.to_python(), first)
    )
    return make_grid(source, name, rows)


def _cell(value: object) -> Cell:
    if isinstance(value, str):
        return value
    if isinstance(value, float) and math.isfinite(value):
        # Spreadsheets keep 15 digits; the rest is binary noise that could tip a figure over its limit.
        return Decimal(f"{value:.15g}")
    if isinstance(value, datetime):
        return value.date()
    if isinstance(value, date):
        return value
    return Decimal(value) if type(value) is int else str(value)


def _check_archive(data: bytes, source: str) -> None:
    """Refuses a workbook that would fill the memory, before the reader lays out every cell of its sheets."""
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            members = archive.infolist()
            if not any(member.filename.lower().endswith("workbook.xml") for member in members):
                raise InputError(source, _DAMAGED)
            if sum(member.file_size for member in members) > MAX_UNPACKED_BYTES:
                raise TooLargeError(
                    source,
                    f"it unpacks to more than {MAX_UNPACKED_BYTES // MEGABYTE:,} MB. Split it into parts.",
                )
            cells = 0
            for member in members:
                rows, columns = _extent(archive, member)
                cells += rows * columns
                check_size(source, rows, cells)
    except (zipfile.BadZipFile, zlib.error, EOFError, RuntimeError, ValueError) as error:
        raise InputError(source, _DAMAGED) from error


def _extent(archive: zipfile.ZipFile, member: zipfile.ZipInfo) -> tuple[int, int]:
    """The last row and the last column that hold a value."""
    rows, letters, tail = 0, set[bytes](), b""
    with archive.open(member) as part:
        while chunk := part.read(_CHUNK):
            places = _FILLED_CELL.findall(tail + chunk)
            rows = max([rows, *map(int, {row for _, row in places})])
            letters.update(column for column, _ in places)
            tail = chunk[-400:]
    return rows, max((reduce(lambda n, c: n * 26 + c - 64, name.upper(), 0) for name in letters), default=0)
