"""Files past a limit are refused, and long lines are read, under a cap on memory and processor time."""

import io
import subprocess
import sys
import zipfile

import pytest

from regsift.document.readers.docx.archive import MAX_UNPACKED_BYTES
from regsift.document.readers.html.walker import MAX_NESTING, MAX_TABLE_NESTING

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="sets Linux's resource limits")

PROGRAM = """
import resource, sys
resource.setrlimit(resource.RLIMIT_AS, (int(sys.argv[1]) * 2**20,) * 2)
resource.setrlimit(resource.RLIMIT_CPU, (60, 60))
import regsift
for path in sys.argv[2:]:
    try:
        print(len(regsift.read(path).text))
    except regsift.RegsiftError as error:
        print(type(error).__name__, error)
"""


def read_capped(folder, contents, megabytes):
    paths = [folder / f"file-{number}" for number in range(len(contents))]
    for path, content in zip(paths, contents, strict=True):
        path.write_bytes(content)
    done = subprocess.run(
        [sys.executable, "-c", PROGRAM, str(megabytes), *paths], capture_output=True, text=True
    )
    assert done.returncode == 0, done.stderr
    return done.stdout.splitlines()


def word_file_of(size):
    file = io.BytesIO()
    with (
        zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive,
        archive.open("word/document.xml", "w") as part,
    ):
        for _ in range(size // 1_000_000):
            part.write(b" " * 1_000_000)
    return file.getvalue()


def test_files_past_a_limit_are_refused(tmp_path):
    contents = [
        b"<div>" * (100 * MAX_NESTING),
        b"<table><tr><td>" * (MAX_TABLE_NESTING + 1),
        word_file_of(MAX_UNPACKED_BYTES + 1_000_000),
    ]
    elements, tables, word = read_capped(tmp_path, contents, megabytes=200)
    assert elements.startswith("TooLargeError") and "elements are nested more than 10,000 deep" in elements
    assert "tables are nested more than 100 deep" in tables
    assert word.startswith("TooLargeError") and "more than 200 MB" in word


def test_nesting_up_to_the_limit_is_read(tmp_path):
    contents = [b"<div>" * (MAX_NESTING - 2) + b"Text.", b"<table><tr><td>" * MAX_TABLE_NESTING + b"Text."]
    assert read_capped(tmp_path, contents, megabytes=200) == ["5", "5"]


def test_a_line_of_a_megabyte_is_read_in_linear_time(tmp_path):
    units = [b"a", b" ", b".", b"1 ", b"(", b"/1", b"Aa ", b"\t"]
    lines = [
        start + b"Xx " + unit * (1_000_000 // len(unit)) + b" y" for unit in units for start in (b"", b"<p>")
    ]
    assert all(length.isdecimal() for length in read_capped(tmp_path, lines, megabytes=600))
