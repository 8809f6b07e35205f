import csv
import io
from datetime import date
from decimal import Decimal

import openpyxl
import pytest

from regsift.output.sheets import Column, Sheet, csv_bytes, workbook_bytes, write_csv, write_workbook

FORMULAS = ["=1+1", "+SUM(A1)", "-2+3", "@cmd", "\t=1", " =HYPERLINK(0)", "{=1+1}", "https://example.com"]


def opened(*sheets):
    return openpyxl.load_workbook(io.BytesIO(workbook_bytes(sheets)))


def one_column(*values):
    return Sheet("Data", [Column("Value")], [[value] for value in values])


def csv_values(*values):
    return [row[0] for row in csv.reader(io.StringIO(csv_bytes(one_column(*values)).decode("utf-8-sig")))][1:]


@pytest.mark.parametrize("text", FORMULAS)
def test_text_stays_text_in_a_workbook(text):
    cell = opened(one_column(text)).active["A2"]
    assert (cell.value, cell.data_type, cell.hyperlink) == (text, "s", None)


def test_text_that_looks_like_the_workbooks_own_xml_stays_text():
    assert opened(one_column("<r><t>a & b</r>")).active["A2"].value.strip() == "<r><t>a & b</r>"


def test_text_stays_text_in_csv():
    assert csv_values(*FORMULAS[:6]) == ["'" + text for text in FORMULAS[:6]]


def test_numbers_and_dates_keep_their_kind():
    values = [-5, -0.25, Decimal("1E+3"), date(2026, 3, 2), True]
    assert csv_values(*values, "-1.5") == ["-5", "-0.25", "1000", "2026-03-02", "yes", "-1.5"]
    cells = [row[0] for row in opened(one_column(*values)).active.iter_rows(min_row=2)]
    assert [cell.data_type for cell in cells] == ["n", "n", "n", "d", "s"]


def test_a_sheet_has_a_frozen_header_filters_and_wrapping():
    sheet = opened(Sheet("Data", [Column("Page"), Column("Text")], [[1, "word " * 100]])).active
    assert (sheet.freeze_panes, sheet.auto_filter.ref) == ("A2", "A1:B2")
    assert sheet["B2"].alignment.wrap_text
    assert sheet.column_dimensions["A"].width < 12 < sheet.column_dimensions["B"].width < 80


def test_any_name_makes_a_sheet():
    names = ["A/B: [c]", "x" * 40, "X" * 40, ""]
    book = opened(*(Sheet(name, [Column("Value")], []) for name in names))
    assert book.sheetnames == ["A B   c", "x" * 31, "X" * 29 + " 2", "Sheet"]


def test_text_too_long_for_a_cell_says_that_it_was_cut():
    assert opened(one_column("x" * 40_000)).active["A2"].value.endswith("[cut: a cell holds no more]")


def test_streamed_files_hold_the_same(tmp_path):
    sheet = one_column("=1", "é <&>", 2.5)
    write_csv(tmp_path / "a.csv", sheet)
    write_workbook(tmp_path / "a.xlsx", [sheet])
    assert (tmp_path / "a.csv").read_bytes() == csv_bytes(sheet)
    assert list(openpyxl.load_workbook(tmp_path / "a.xlsx").active.values) == list(
        opened(sheet).active.values
    )
    assert len(list(tmp_path.iterdir())) == 2


def test_only_the_columns_to_print_are_fitted_to_the_page():
    columns = [Column(title) for title in ("File", "Rule", "Text", "Score")]
    page = opened(Sheet("Rules", columns, [["a.pdf", 1, "No warrants.", 0.9]], printed=range(1, 3))).active
    assert page.print_area.endswith("!$B$1:$C$2")
