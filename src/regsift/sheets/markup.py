"""The two kinds of text that web sites hand out as ".xls": SpreadsheetML, and a page of HTML tables."""

import re
from collections.abc import Iterator
from contextlib import suppress
from decimal import Decimal, InvalidOperation

from lxml import etree

from regsift.errors import InputError
from regsift.sheets.cells import MAX_COLUMNS, Cell, Grid, Row, gather, make_grid

SPREADSHEET_ML = "urn:schemas-microsoft-com:office:spreadsheet"
_SS = f"{{{SPREADSHEET_ML}}}"
# Providers write "AT&T" unescaped. This also turns any entity of the file's own into plain text.
_BARE_AMPERSAND = re.compile(r"&(?!(?:amp|lt|gt|quot|apos|#\d{1,7}|#x[0-9a-fA-F]{1,6});)")


def read_spreadsheet_ml(text: str, source: str) -> list[Grid]:
    parser = etree.XMLParser(encoding="utf-8", resolve_entities=False, no_network=True, recover=True)
    root = _parse(_BARE_AMPERSAND.sub("&amp;", text), parser, source)
    if not text.rstrip().endswith("Workbook>"):
        raise InputError(source, "the workbook is cut short. Download it again.")
    sheets = root.iter(f"{_SS}Worksheet")
    return gather(make_grid(source, sheet.get(f"{_SS}Name", ""), _sheet_rows(sheet)) for sheet in sheets)


def read_html_tables(text: str, source: str) -> list[Grid]:
    """All the rows of the page as one sheet, since titles often stand in tables of their own."""
    root = _parse(text, etree.HTMLParser(encoding="utf-8", no_network=True), source)
    rows = (row for row in root.iter("tr") if row.find(".//tr") is None)
    return [make_grid(source, "", (Row(number, _html_cells(row)) for number, row in enumerate(rows, 1)))]


def _parse(text: str, parser: etree.XMLParser | etree.HTMLParser, source: str) -> etree._Element:
    with suppress(etree.XMLSyntaxError):
        if (root := etree.fromstring(text.encode(), parser)) is not None:
            return root
    raise InputError(source, "its markup is damaged. Open it in a spreadsheet and save it as XLSX or CSV.")


def _count(value: str | None, default: int) -> int:
    return int(value) if value and value.isdecimal() and len(value) < 9 else default


def _sheet_rows(sheet: etree._Element) -> Iterator[Row]:
    number = 0
    for row in sheet.iter(f"{_SS}Row"):
        number = _count(row.get(f"{_SS}Index"), number + 1)
        cells: list[Cell] = []
        for cell in row.iterchildren(f"{_SS}Cell"):
            cells += [""] * (min(_count(cell.get(f"{_SS}Index"), 0), MAX_COLUMNS) - 1 - len(cells))
            cells.append(_value(cell.find(f"{_SS}Data")))
            cells += [""] * min(_count(cell.get(f"{_SS}MergeAcross"), 0), MAX_COLUMNS - len(cells))
        yield Row(number, cells)


def _value(data: etree._Element | None) -> Cell:
    if data is None:
        return ""
    text = "".join(map(str, data.itertext()))
    if data.get(f"{_SS}Type") == "Number":
        with suppress(InvalidOperation):
            if (number := Decimal(text)).is_finite() and abs(number.adjusted()) < 100:
                return number
    return text


def _html_cells(row: etree._Element) -> list[Cell]:
    cells: list[Cell] = []
    for cell in row.iterchildren("td", "th"):
        for line_break in cell.iter("br"):
            line_break.tail = f" {line_break.tail or ''}"
        cells.append("".join(map(str, cell.itertext())).strip())
        cells += [""] * min(_count(cell.get("colspan"), 1) - 1, MAX_COLUMNS - len(cells))
    return cells
