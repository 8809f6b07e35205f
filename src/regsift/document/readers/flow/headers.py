"""A table's header rows, where the file does not declare them.

A header row states no rule, so a row that might be data is left in the body.
"""

import re
from itertools import takewhile

from regsift.document.draft import DraftCell
from regsift.document.markers import TICKED, UNTICKED
from regsift.document.outline import has_finite_verb
from regsift.document.readers.flow.figures import is_figure, is_value
from regsift.document.readers.flow.words import words

Rows = list[list[DraftCell]]
_AMOUNT = re.compile(r"\d ?%|^[$€£] ?[1-9]")
_MOST_ROWS, _LONGEST_CELL, _MOST_PLAIN_WORDS = 8, 200, 3


def count_header_rows(rows: Rows) -> int:
    """The rows above the first data. In a table of words, the bold rows at the top."""
    above = list(takewhile(_could_head, rows[: _MOST_ROWS + 1]))
    bold = len(list(takewhile(_is_bold, above)))
    if len(above) < min(len(rows), _MOST_ROWS + 1) and _holds_data(rows[len(above)]):
        is_wordy = sum(not is_figure(cell.text) for cell in rows[len(above)]) > 1
        count = bold if is_wordy and any(len(row) > 1 for row in above[:bold]) else _plain_header(above)
    elif bold < min(len(rows), _MOST_ROWS):
        count = bold
    else:
        count = int(bool(rows) and (len(rows) > 1 or len(rows[0]) > 2))
    # A label alone in the first column, just above the data, heads a group of rows and not a column.
    while (
        count and len(rows[count - 1]) == 1 and _is_group_label(rows[count - 1][0], rows[count : count + 5])
    ):
        count -= 1
    return count


def _plain_header(rows: Rows) -> int:
    """Rows of words above the figures may be data. Only one that is not bold can head the labels too."""
    labels_headed = False
    for index, row in enumerate(rows):
        has_label = len(row) > 1 and row[0].column == 0 and not row[0].text.startswith("(")
        if has_label and not _is_bold(row) and not any(is_figure(cell.text) for cell in row):
            is_pair = len(row) == 2 and row[1].text.count(" ") >= _MOST_PLAIN_WORDS
            if labels_headed or is_pair:
                return index
        labels_headed = labels_headed or has_label
    return len(rows)


def _could_head(row: list[DraftCell]) -> bool:
    texts = [cell.text for cell in row]
    if any(map(is_value, texts)) or max(map(len, texts)) > _LONGEST_CELL:
        return False
    if len(row) > 2 and _is_bold(row):
        return True
    return not any(map(has_finite_verb, texts)) and (_is_bold(row) or not _holds_data(row))


def _holds_data(row: list[DraftCell]) -> bool:
    if any(is_value(cell.text) for cell in row):
        return True
    return any(
        cell.text.lower() in words().verdicts
        or cell.text in (TICKED, UNTICKED, "✓")
        or _AMOUNT.search(cell.text)
        for cell in row[1:]
    )


def _is_bold(row: list[DraftCell]) -> bool:
    return all(cell.bold or cell.text.isupper() for cell in row if not cell.text.startswith("("))


def _is_group_label(cell: DraftCell, body: Rows) -> bool:
    if cell.text.startswith("(") or (cell.column and cell.text[-4:].isdigit()):
        return False
    labels = [max(row, key=lambda other: len(other.text)) for row in body]
    return cell.column <= max((label.column for label in labels if not is_figure(label.text)), default=0)
