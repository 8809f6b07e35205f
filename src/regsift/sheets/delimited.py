"""Text separated by commas, semicolons, tabs or bars."""

import csv
import io
import re
from collections import Counter
from collections.abc import Iterator

from regsift.errors import InputError
from regsift.sheets.cells import Grid, Row, make_grid

_SAMPLE = 100_000
_MAX_FIELD = 10_000_000
_DECLARED = re.compile(r'"?sep=(.)"?[,;\t]*[\r\n]', re.IGNORECASE)
_QUOTED = re.compile(r'(?<![^,;\t|\r\n ])"[^"]*+(?:""[^"]*+)*+"')
# Commas also stand in prose and in numbers, so they count for less.
_SEPARATORS = {"\t": 2, ";": 2, "|": 2, ",": 1}


def read_delimited(text: str, source: str) -> Grid:
    csv.field_size_limit(max(csv.field_size_limit(), _MAX_FIELD))
    declared = _DECLARED.match(text)
    rows = _rows(text, declared[1] if declared else _separator(text[:_SAMPLE]), source)
    if declared:
        next(rows)
    return make_grid(source, None, rows)


def _separator(sample: str) -> str:
    """The separator that cuts the most lines into the same number of cells."""
    lines = _QUOTED.sub("", sample).splitlines()

    def evidence(separator: str) -> float:
        counts = Counter(line.count(separator) for line in lines)
        return _SEPARATORS[separator] * max((count * (n - 0.5) for count, n in counts.items()), default=0)

    best = max(_SEPARATORS, key=evidence)
    return best if evidence(best) else ","


def _rows(text: str, separator: str, source: str) -> Iterator[Row]:
    pending: list[str] = []

    def lines() -> Iterator[str]:
        for line in io.StringIO(text, newline=""):
            pending.append(line)
            yield line

    number, width = 1, 0
    try:
        for cells in csv.reader(lines(), delimiter=separator, skipinitialspace=True):
            if len(pending) > 1 and _swallows_rows(pending, separator, width):
                raise InputError(
                    source, f"a quotation mark on line {number} is never closed. Close or remove it."
                )
            yield Row(number, cells)
            number, width = number + len(pending), len(cells)
            pending.clear()
    except (csv.Error, ValueError) as error:
        raise InputError(source, f"line {number} cannot be read as CSV ({error}). Save it again.") from error


def _swallows_rows(lines: list[str], separator: str, width: int) -> bool:
    """Whether a cell of several lines is badly quoted and has taken in rows like the one before it."""
    try:
        list(csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=True))
    except csv.Error:
        return width > 1 and any(
            len(next(csv.reader([line], delimiter=separator), [])) == width for line in lines[1:]
        )
    return False
