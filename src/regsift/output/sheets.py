"""Tables for spreadsheets: one `Sheet` type, written as a workbook or as CSV. Text always stays text."""

import csv
import io
import math
import re
import tempfile
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date, datetime
from decimal import Decimal
from pathlib import Path
from typing import Any, BinaryIO

from regsift.errors import UsageError

Value = str | int | float | Decimal | bool | date | None

MAX_ROWS = 1_048_575
_MAX_CELL_LENGTH = 32_767
_MAX_NAME_LENGTH = 31
_NARROWEST, _WIDEST = 8, 70
_WIDTH_SAMPLE = 500
# LibreOffice does not fit rows to wrapped text. Each height given costs memory, so only so many are.
_FITTED_ROWS = 20_000
_LINE_HEIGHT, _TALLEST_ROW = 15, 409
# Excel's code for the paper, and inches.
_A4, _MARGIN = 9, 0.3
_FORMULA_STARTS = ("=", "+", "-", "@")
_PLAIN_NUMBER = re.compile(r"-\d{1,30}(?:[.,]\d{1,30})?")


@dataclass(frozen=True, slots=True)
class Column:
    title: str
    # In characters. Without one, the column fits its content.
    width: int | None = None
    # Excel's number format, such as "0.00" or "#,##0".
    number_format: str | None = None


@dataclass(frozen=True, slots=True)
class Sheet:
    name: str
    columns: Sequence[Column]
    rows: Sequence[Sequence[Value]]
    # The columns to print, if all would make the print too small: a sheet is fitted to one page's width.
    printed: range | None = None


def csv_bytes(sheet: Sheet) -> bytes:
    content = io.BytesIO()
    _write_rows(content, sheet)
    return content.getvalue()


def write_csv(path: Path, sheet: Sheet) -> None:
    """For more rows than memory should hold."""
    with path.open("wb") as file:
        _write_rows(file, sheet)


def _write_rows(file: BinaryIO, sheet: Sheet) -> None:
    """UTF-8 with a byte order mark, without which Excel garbles accents."""
    text = io.TextIOWrapper(file, "utf-8-sig", "replace", newline="")
    writer = csv.writer(text)
    writer.writerow(_csv_value(column.title) for column in sheet.columns)
    writer.writerows([_csv_value(value) for value in row] for row in sheet.rows)
    text.detach()


def _csv_value(value: Value) -> Value:
    if isinstance(value, bool):
        return _yes_or_no(value)
    if isinstance(value, Decimal):
        return f"{value:f}"
    if isinstance(value, str) and _looks_like_formula(value):
        return "'" + value
    return value


def _looks_like_formula(text: str) -> bool:
    return text.lstrip().startswith(_FORMULA_STARTS) and not _PLAIN_NUMBER.fullmatch(text)


def _yes_or_no(value: bool) -> str:
    return "yes" if value else "no"


def workbook_bytes(sheets: Sequence[Sheet]) -> bytes:
    """An XLSX workbook with frozen headers, filters, fitted widths and wrapped text."""
    content = io.BytesIO()
    _write_book(content, sheets, in_memory=True)
    return content.getvalue()


def write_workbook(path: Path, sheets: Sequence[Sheet]) -> None:
    """For more rows than memory should hold."""
    with path.open("wb") as file, tempfile.TemporaryDirectory(dir=path.parent) as scratch:
        _write_book(file, sheets, constant_memory=True, tmpdir=scratch, use_zip64=True)


def _write_book(file: BinaryIO, sheets: Sequence[Sheet], **options: object) -> None:
    import xlsxwriter

    with xlsxwriter.Workbook(file, {"remove_timezone": True, **options}) as book:
        for sheet, name in zip(sheets, _sheet_names(sheets), strict=True):
            _add_sheet(book, sheet, name)


def _sheet_names(sheets: Sequence[Sheet]) -> list[str]:
    """Names that Excel takes: short, distinct whatever their case, and free of the signs that it reserves."""
    names: dict[str, str] = {}
    for sheet in sheets:
        stem = re.sub(r"[\[\]:*?/\\'\x00-\x1f]", " ", sheet.name).strip() or "Sheet"
        name, copy = stem[:_MAX_NAME_LENGTH], 1
        while name.lower() in names:
            copy += 1
            name = f"{stem[: _MAX_NAME_LENGTH - len(str(copy)) - 1]} {copy}"
        names[name.lower()] = name
    return list(names.values())


def _add_sheet(book: Any, sheet: Sheet, name: str) -> None:
    if len(sheet.rows) > MAX_ROWS:
        raise UsageError(
            f"{len(sheet.rows):,} rows do not fit a workbook's sheet. Write a .csv file instead."
        )
    page = book.add_worksheet(name)
    page.set_row(0, 22)
    header = book.add_format(
        {"bold": True, "font_color": "#FFFFFF", "bg_color": "#14304F", "valign": "vcenter", "indent": 1}
    )
    body = {"valign": "top", "bottom": 1, "bottom_color": "#DDE2E9"}
    left = {**body, "align": "left", "indent": 1}
    text = book.add_format({**left, "text_wrap": True})
    day, moment = (book.add_format({**left, "num_format": f"yyyy-mm-dd{time}"}) for time in ("", " hh:mm:ss"))
    numbers = [book.add_format({**body, "num_format": c.number_format or "General"}) for c in sheet.columns]
    widths = [column.width or _fitted_width(sheet, index) for index, column in enumerate(sheet.columns)]
    for index, column in enumerate(sheet.columns):
        page.set_column(index, index, max(widths[index], len(column.title) + 4))
        page.write_string(0, index, _cell_text(column.title), header)
    for number, row in enumerate(sheet.rows, start=1):
        if number <= _FITTED_ROWS and (lines := max(map(_line_count, row, widths))) > 1:
            page.set_row(number, min(_LINE_HEIGHT * lines + 3, _TALLEST_ROW))
        for index, value in enumerate(row):
            if isinstance(value, date):
                page.write_datetime(number, index, value, moment if isinstance(value, datetime) else day)
            else:
                _write_cell(
                    page, number, index, value, text if isinstance(value, str | bool) else numbers[index]
                )
    page.freeze_panes(1, 0)
    page.autofilter(0, 0, len(sheet.rows), len(sheet.columns) - 1)
    _set_up_printing(page, sheet)


def _set_up_printing(page: Any, sheet: Sheet) -> None:
    page.set_landscape()
    page.set_paper(_A4)
    page.set_margins(left=_MARGIN, right=_MARGIN, top=_MARGIN, bottom=2 * _MARGIN)
    page.set_footer("&L&A&R&P / &N", {"margin": _MARGIN})
    page.fit_to_pages(1, 0)
    page.repeat_rows(0)
    if sheet.printed:
        page.print_area(0, sheet.printed[0], len(sheet.rows), sheet.printed[-1])


def _write_cell(page: Any, row: int, column: int, value: str | float | Decimal | None, style: Any) -> None:
    if isinstance(value, bool):
        value = _yes_or_no(value)
    if value is None or value == "":
        page.write_blank(row, column, None, style)
    elif isinstance(value, str) or not math.isfinite(value):
        text = _cell_text(str(value))
        # XlsxWriter takes such a string for the XML of rich text, and would write it unescaped.
        page.write_string(row, column, text + " " if text.startswith("<r>") else text, style)
    else:
        page.write_number(row, column, value, style)


def _line_count(value: Value, width: int) -> int:
    """Generous, since words wrap before the edge."""
    if not isinstance(value, str):
        return 1
    return sum(
        1 if len(line) <= width - 3 else len(line) // max(width - 5, 1) + 1 for line in value.split("\n")
    )


def _cell_text(text: str) -> str:
    if len(text) >= _MAX_CELL_LENGTH:
        cut = " … [cut: a cell holds no more]"
        text = text[: _MAX_CELL_LENGTH - len(cut) - 1] + cut
    return text.encode("utf-8", "replace").decode()


def _fitted_width(sheet: Sheet, index: int) -> int:
    lengths = [_shown_length(row[index]) for row in sheet.rows[:_WIDTH_SAMPLE]]
    # The filter's button takes room beside the title.
    return min(_WIDEST, max(_NARROWEST, len(sheet.columns[index].title) + 4, *(n + 3 for n in lengths)))


def _shown_length(value: Value) -> int:
    if isinstance(value, float | Decimal):
        return len(f"{value:,.2f}")
    if isinstance(value, int):
        return len(f"{value:,}")
    return max(map(len, str(value or "").split("\n")))
