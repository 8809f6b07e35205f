from datetime import date
from decimal import Decimal

import openpyxl
import pytest
from hypothesis import given
from hypothesis import strategies as st

from regsift.errors import InputError
from regsift.sheets import grids_from_bytes, read_table

SPREADSHEET_ML = """\ufeff\ufeff<?xml version="1.0"?>
<!DOCTYPE x [<!ENTITY secret "expanded">]>
<ss:Workbook xmlns:ss="urn:schemas-microsoft-com:office:spreadsheet"><ss:Worksheet ss:Name="A"><ss:Table>
<ss:Row><ss:Cell><ss:Data>Name</ss:Data></ss:Cell>
<ss:Cell ss:Index="3"><ss:Data>Price</ss:Data></ss:Cell></ss:Row>
<ss:Row><ss:Cell ss:MergeAcross="1"><ss:Data>A & B &secret;</ss:Data></ss:Cell>
<ss:Cell><ss:Data ss:Type="Number">1.250</ss:Data></ss:Cell></ss:Row>
</ss:Table></ss:Worksheet></ss:Workbook>"""


def table_of(tmp_path, text, encoding="utf-8"):
    path = tmp_path / "table.csv"
    path.write_bytes(text.encode(encoding))
    return read_table(path, ["name", "price"], ["day"])


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize(
    "text",
    [
        'Name,Price\n"Société, A",1.5\nB,"1,250"\n',
        "Prices, as exported\r\n\r\nNAME ;PRICE;\r\nSociété, A;1,5;\r\n;;\r\nB;1.250;\r\n",
        'sep=|\nname|price\nSociété, A|1.5\nB|"1,250"',
        "name\tprice\rSociété, A\t1.5\rB\t1250\r",
        'name, price\n"Société, A", 1.5\nB, "1,250"\n',
        "<table><tr><th>Name<th>Price<tr><td>Société,<br>A<td>1.5<tr><td>B<td>1,250</table>",
    ],
)
def test_the_same_table_however_it_is_saved(tmp_path, text, encoding):
    table = table_of(tmp_path, text, encoding)
    assert table.texts("name") == ["Société, A", "B"]
    assert table.numbers("price") == [Decimal("1.5"), 1250]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("name;price\nA;1,250\n", r"'1,250' \(line 2, column 'price'\).*--decimal"),
        ("name,price\nA,1\nB,about 2\n", "line 3.*not a number"),
        ("name,price\nA, Inc,1\nB,2\n", "line 2 has 3 cells"),
        ('name,price\n"A,1\nB,2\nC,3\n', "line 2 is never closed"),
        ("name,cost\nA,1\n", "no row of column names has price"),
    ],
)
def test_what_cannot_be_read_is_named(tmp_path, text, message):
    with pytest.raises(InputError, match=message):
        table_of(tmp_path, text).numbers("price")


def test_another_column_settles_the_mark_and_the_order(tmp_path):
    table = table_of(tmp_path, "name;price;rate;day;paid\nA;1,250;0,5;03/04/2025;25/04/2025\n")
    assert table.numbers("price") == [Decimal("1.25")]
    assert table.dates("day") == [date(2025, 4, 3)]


def test_a_workbook_with_notes_first_and_an_offset_table(tmp_path):
    book = openpyxl.Workbook()
    book.active["A1"] = "Notes"
    sheet = book.create_sheet("Data")
    for row in [[], [None, "Name", "Price", "Day"], [None, "A", 0.1 + 0.2, date(2025, 3, 4)]]:
        sheet.append(row)
    book.save(tmp_path / "a.xlsx")
    table = read_table(tmp_path / "a.xlsx", ["name", "price", "day"])
    assert (table.numbers("price"), table.dates("day")) == ([Decimal("0.3")], [date(2025, 3, 4)])
    assert table.place(table.rows[0]) == "row 3 of sheet 'Data'"


def test_spreadsheet_ml_keeps_ampersands_and_expands_no_entity(tmp_path):
    table = table_of(tmp_path, SPREADSHEET_ML)
    assert (table.texts("name"), table.numbers("price")) == (["A & B &secret;"], [Decimal("1.25")])
    with pytest.raises(InputError, match="cut short"):
        table_of(tmp_path, SPREADSHEET_ML[:-40])


@given(
    st.sampled_from([b"", b"PK\x03\x04", b"\xd0\xcf\x11\xe0", b"<table>", b"sep="]), st.binary(max_size=60)
)
def test_any_bytes_give_rows_or_a_clear_error(start, rest):
    try:
        grids = grids_from_bytes(start + rest, "a")
    except InputError as error:
        assert error.source == "a"
    else:
        assert all(row.cells for grid in grids for row in grid.rows)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("name", ["€600 note", "£5 share", "Société"])
def test_one_sign_in_a_short_file_keeps_its_meaning(tmp_path, encoding, name):
    assert table_of(tmp_path, f"Name,Price\n{name},2", encoding).texts("name") == [name]
