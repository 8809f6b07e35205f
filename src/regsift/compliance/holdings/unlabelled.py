"""The columns of names and of weights, known by their cells where their labels are not known."""

import re
from collections.abc import Sequence
from dataclasses import replace
from decimal import Decimal

from regsift.compliance.holdings.labels import total_label
from regsift.compliance.holdings.model import HoldingsOptions
from regsift.compliance.holdings.weights import total
from regsift.compliance.holdings.words import pattern
from regsift.sheets import Cell, Table, label_key, tidy
from regsift.sheets.numbers import decimal_mark, parse_number

_SAMPLE = 200
_FEWEST_ROWS = 3
_WORDS = re.compile(r"[^\W\d_]{3}[.,]? \S")
# Sectors and countries are words too, but fewer than this share of them differ.
_MOSTLY_DIFFERENT = 0.7
_WHOLE = (Decimal(95), Decimal(105))


def with_names(table: Table, options: HoldingsOptions, notes: list[str]) -> Table:
    """The table with a column of names, if it had none, or one of numbers: "Holding" may be either."""
    if "name" in options.columns or "issuer" in table.columns:
        return table
    if "name" in table.columns and not _holds_numbers(table, table.columns["name"]):
        return table
    if (column := name_column(table)) is None:
        return table
    notes.append(taken_for("name", table.header[column]))
    columns = {field: other for field, other in table.columns.items() if other != column}
    return replace(table, columns=columns | {"name": column})


def taken_for(field: str, label: str) -> str:
    return f"Column {label!r} was taken for the {field}s, by its cells. --map {field}=COLUMN names another."


def name_column(table: Table) -> int | None:
    """The first column not known as something else whose cells are words, and mostly differ."""
    # In French, "Valeur" is a security as well as its value.
    taken = {column for field, column in table.columns.items() if field != "value"}
    for column in range(len(table.header)):
        texts = [] if column in taken else _sample(table, column)
        names = {text for text in texts if _WORDS.search(text)}
        if len(texts) >= _FEWEST_ROWS and len(names) >= _MOSTLY_DIFFERENT * len(texts):
            return column
    return None


def weight_column(table: Table) -> int | None:
    """The only column that adds up to a whole portfolio, if its label speaks of a weight."""
    rows = [row for row in table.rows if all(total_label(tidy(cell)) is None for cell in row.cells[:3])]
    columns = range(min(len(table.header), _SAMPLE))
    whole = [column for column in columns if _is_whole([row.cell(column) for row in rows])]
    if len(whole) == 1 and pattern("patterns", "weight").search(label_key(table.header[whole[0]])):
        return whole[0]
    return None


def _sample(table: Table, column: int) -> list[str]:
    return [text for row in table.rows[:_SAMPLE] if (text := tidy(row.cell(column))[:_SAMPLE])]


def _holds_numbers(table: Table, column: int) -> bool:
    texts = _sample(table, column)
    return 2 * sum(parse_number(text, ".") is not None for text in texts) > len(texts)


def _is_whole(cells: Sequence[Cell]) -> bool:
    mark = decimal_mark(cells) or "."
    found = total([parse_number(cell, mark) for cell in cells])
    return any(_WHOLE[0] <= found * scale <= _WHOLE[1] for scale in (1, 100))
