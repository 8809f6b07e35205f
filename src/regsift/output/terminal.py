"""Text and tables for the terminal.

A document's text is never read as markup, and its control characters never reach the terminal.
Tables are laid out here because Rich takes seconds over the two thousand rows of a large prospectus.
"""

import io
import os
import re
import shutil
import sys
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import zip_longest
from typing import Literal, TextIO

Style = Literal["plain", "bold", "dim", "accent", "good", "warn", "bad"]

_CODES: dict[Style, str] = {
    "bold": "1",
    "dim": "2",
    "accent": "36",
    "good": "32",
    "warn": "33",
    "bad": "1;31",
}
# Control characters but the line break, and the marks that reorder text.
_UNSAFE = re.compile("[\x00-\x09\x0b-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069]")
_GAP = "  "
_WIDTH_OF_A_PIPE = 120
_NARROWEST_COLUMN = 12


@dataclass(frozen=True, slots=True)
class Styled:
    text: str
    style: Style


# A list stacks its parts one under another.
Cell = str | int | Styled | list[str | Styled] | None


@dataclass(frozen=True, slots=True)
class TableColumn:
    title: str
    right: bool = False
    # A column that wraps gives way when the table is too wide. Leave it off for figures and short codes.
    wrap: bool = False


@dataclass(frozen=True, slots=True)
class Group:
    """A title across the table, over the rows that follow it."""

    title: str


def printable(text: str) -> str:
    return _UNSAFE.sub(" ", text)


def write(text: str, stream: TextIO | None = None) -> None:
    """Writes a line as it is. When the reader has gone (`| head`), the command goes on quietly."""
    stream = stream or sys.stdout
    if isinstance(stream, io.TextIOWrapper) and (stream.encoding, stream.errors) != ("utf-8", "replace"):
        stream.reconfigure(encoding="utf-8", errors="replace")
    try:
        stream.write(text + "\n")
        stream.flush()
    except BrokenPipeError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())


def print_line(*parts: str | Styled, stream: TextIO | None = None) -> None:
    """One line on standard output, its parts side by side."""
    coloured = _takes_colour(stream or sys.stdout)
    styled = [_styled(part) for part in parts]
    write("".join(_paint(printable(part.text), part.style, coloured) for part in styled), stream)


def print_message(text: str, style: Style = "plain") -> None:
    """One line on standard error."""
    print_line(Styled(text, style), stream=sys.stderr)


def print_table(
    columns: Sequence[TableColumn], rows: Iterable[Sequence[Cell] | Group], *, spaced: bool = False
) -> None:
    """A table as wide as the terminal at most. `spaced` leaves a line between rows, for long wrapped text."""
    coloured = _takes_colour(sys.stdout)
    body = [row if isinstance(row, Group) else [_paragraphs(cell) for cell in row] for row in rows]
    header = [_paragraphs(Styled(column.title, "bold")) for column in columns]
    widths = _widths(columns, [header, *(row for row in body if not isinstance(row, Group))])
    whole = sum(widths) + len(_GAP) * (len(widths) - 1)
    lines = [*_row_lines(header, columns, widths, coloured), _paint("─" * whole, "dim", coloured)]
    after_row = False
    for row in body:
        if after_row and (spaced or isinstance(row, Group)):
            lines.append("")
        if isinstance(row, Group):
            title = _wrapped(printable(row.title).replace("\n", " "), max(whole, _terminal_width() // 2))
            lines += [_paint(line, "accent", coloured) for line in title]
        else:
            lines += _row_lines(row, columns, widths, coloured)
        after_row = not isinstance(row, Group)
    write("\n".join(lines))


def _takes_colour(stream: TextIO) -> bool:
    if not stream.isatty() or os.environ.get("NO_COLOR") or os.environ.get("TERM") == "dumb":
        return False
    # The old Windows console prints the codes instead of following them.
    return os.name != "nt" or "WT_SESSION" in os.environ or "TERM" in os.environ


def _terminal_width() -> int:
    return shutil.get_terminal_size((_WIDTH_OF_A_PIPE, 0)).columns


def _paint(text: str, style: Style, coloured: bool) -> str:
    return f"\x1b[{_CODES[style]}m{text}\x1b[0m" if coloured and text and style != "plain" else text


def _styled(part: str | int | Styled) -> Styled:
    return part if isinstance(part, Styled) else Styled(str(part), "plain")


def _paragraphs(cell: Cell) -> list[Styled]:
    parts = [] if cell is None else map(_styled, cell) if isinstance(cell, list) else [_styled(cell)]
    return [Styled(line, part.style) for part in parts for line in printable(part.text).split("\n") if line]


def _widths(columns: Sequence[TableColumn], rows: Sequence[Sequence[list[Styled]]]) -> list[int]:
    """Columns that wrap share the room that the others leave, by how much text they hold."""
    lengths = [[len(part.text) for row in rows for part in row[index]] for index in range(len(columns))]
    widths = [max(found, default=1) for found in lengths]
    wrapping = [index for index, column in enumerate(columns) if column.wrap]
    room = _terminal_width() - len(_GAP) * (len(columns) - 1) - sum(widths) + sum(widths[i] for i in wrapping)
    weights = {index: (sum(lengths[index]) or 1) ** 0.5 for index in wrapping}
    for index in sorted(wrapping, key=lambda index: widths[index] / weights[index]):
        share = int(room * weights[index] / sum(weights.values()))
        widths[index] = min(widths[index], max(share, _NARROWEST_COLUMN))
        room -= widths[index]
        del weights[index]
    return widths


def _wrapped(text: str, width: int) -> list[str]:
    lines, start = [], 0
    while len(text) - start > width:
        space = text.rfind(" ", start + 1, start + width + 1)
        end = start + width if space < 0 else space
        lines.append(text[start:end])
        start = end + (space >= 0)
    return [*lines, text[start:]]


def _row_lines(
    row: Sequence[list[Styled]], columns: Sequence[TableColumn], widths: Sequence[int], coloured: bool
) -> list[str]:
    cells = []
    for parts, column, width in zip(row, columns, widths, strict=True):
        cell = []
        for part in parts:
            for line in _wrapped(part.text, width):
                text, padding = _paint(line, part.style, coloured), " " * (width - len(line))
                cell.append(padding + text if column.right else text + padding)
        cells.append(cell)
    blanks = [" " * width for width in widths]
    return [
        _GAP.join(text or blank for text, blank in zip(line, blanks, strict=True)).rstrip()
        for line in zip_longest(*cells)
    ]
