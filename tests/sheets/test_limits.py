"""Tables past the stated limits are refused under a cap on memory and processor time."""

import subprocess
import sys
import zipfile

import openpyxl
import pytest

from regsift.sheets.cells import MAX_ROWS
from regsift.sheets.markup import SPREADSHEET_ML
from regsift.sheets.workbooks import MAX_UNPACKED_BYTES

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="sets Linux's resource limits")

PROGRAM = """
import resource, sys
resource.setrlimit(resource.RLIMIT_AS, (600 * 2**20,) * 2)
resource.setrlimit(resource.RLIMIT_CPU, (30, 30))
from regsift.errors import TooLargeError
from regsift.sheets import read_grids
try:
    read_grids(sys.argv[1])
except TooLargeError as error:
    print(error)
"""


def many_rows(path):
    path.write_bytes(b"a,1\n" * (MAX_ROWS + 1))


def one_long_line(path):
    path.write_bytes(b"a," * 500_000)


def a_far_cell(path):
    book = openpyxl.Workbook()
    book.active["A1"] = book.active["XFD900000"] = 1
    book.save(path)


def merged_cells_on_many_sheets(path):
    rows = '<Row><Cell ss:MergeAcross="16000"><Data>a</Data></Cell></Row>' * 100
    sheets = f"<Worksheet>{rows}</Worksheet>" * 100
    path.write_text(
        f'<Workbook xmlns="{SPREADSHEET_ML}" xmlns:ss="{SPREADSHEET_ML}">{sheets}</Workbook>', "utf-8"
    )


def packed_spaces(path):
    with (
        zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive,
        archive.open("xl/workbook.xml", "w") as part,
    ):
        for _ in range(MAX_UNPACKED_BYTES // 1_000_000 + 1):
            part.write(b" " * 1_000_000)


@pytest.mark.parametrize(
    ("write", "message"),
    [
        (many_rows, "1,000,000 rows"),
        (one_long_line, "16,384 columns"),
        (a_far_cell, "20,000,000 cells"),
        (merged_cells_on_many_sheets, "20,000,000 cells"),
        (packed_spaces, "unpacks to more than 1,000 MB"),
    ],
)
def test_refused(tmp_path, write, message):
    write(tmp_path / "table.xlsx")
    done = subprocess.run(
        [sys.executable, "-c", PROGRAM, tmp_path / "table.xlsx"], capture_output=True, text=True
    )
    assert message in done.stdout, done.stderr
