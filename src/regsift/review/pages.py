"""A document's pages for the viewer: the words of a PDF with their boxes, or sheets of text."""

import re
from bisect import bisect_left
from collections.abc import Iterable, Iterator
from typing import Any

import sqlalchemy as sa

from regsift.document import Block, Box, Document, Span
from regsift.review.cases import Extent
from regsift.review.errors import NotFoundError
from regsift.review.store.database import packed, unpacked
from regsift.review.store.schema import pages

# Start, end, left, top, right, bottom.
Word = tuple[int, int, float, float, float, float]

_CHARACTERS_ON_A_SHEET = 5000
# Words further apart than this many times their height stand in two cells or columns.
_WIDEST_SPACE = 2.0


def packed_words(document: Document, page: int) -> bytes:
    words = [
        [span.start, span.end, *(round(side, 1) for side in box[1:])] for span, box in document.words(page)
    ]
    return packed(sorted(words))


def stored_words(connection: sa.Connection, document_id: int, page: int) -> list[Word]:
    data = connection.scalar(
        sa.select(pages.c.words).where(pages.c.document_id == document_id, pages.c.number == page)
    )
    if data is None:
        raise NotFoundError("There is no such page.")
    words: list[Word] = unpacked(data)
    return words


def stored_boxes(
    connection: sa.Connection, document_id: int, extents: Iterable[Extent]
) -> dict[Extent, list[Box]]:
    """One box for each printed line, from the words that the reviewers saw."""
    rows = connection.execute(
        sa.select(pages.c.number, pages.c.words).where(pages.c.document_id == document_id)
    )
    words = sorted(
        (end, start, Box(page, *sides)) for page, data in rows for start, end, *sides in unpacked(data)
    )
    found = {}
    for extent in extents:
        index, boxes = bisect_left(words, (extent.start + 1,)), []
        while index < len(words) and words[index][1] < extent.end:
            boxes.append(words[index][2])
            index += 1
        found[extent] = _lines(boxes)
    return found


def _lines(boxes: Iterable[Box]) -> list[Box]:
    lines: list[Box] = []
    for box in boxes:
        last, height = lines[-1] if lines else None, box.bottom - box.top
        beside = last and last.page == box.page and -height < box.left - last.right < _WIDEST_SPACE * height
        if last and beside and last.top < (box.top + box.bottom) / 2 < last.bottom:
            lines[-1] = Box(
                box.page, last.left, min(last.top, box.top), box.right, max(last.bottom, box.bottom)
            )
        else:
            lines.append(box)
    return lines


def text_sheets(document: Document) -> list[list[Block]]:
    """A document without geometry, cut between blocks into sheets that a browser can lay out quickly."""
    sheets: list[list[Block]] = []
    for block in document.blocks:
        if not sheets or block.span.start - sheets[-1][0].span.start > _CHARACTERS_ON_A_SHEET:
            sheets.append([])
        sheets[-1].append(block)
    return sheets


def sheet_json(document: Document, number: int) -> list[dict[str, Any]]:
    """Each word comes with its offsets, because JavaScript would count them in UTF-16 units."""
    sheets = text_sheets(document)
    if not 1 <= number <= len(sheets):
        raise NotFoundError("There is no such page.")
    return [_block_json(block) for block in sheets[number - 1]]


def _block_json(block: Block) -> dict[str, Any]:
    marker = block.marker if block.ticked is None else "☒" if block.ticked else "☐"
    level = len(block.section) if block.kind == "heading" else block.level
    result = {"kind": block.kind, "level": level, "marker": marker}
    if block.table is None:
        return result | {"words": list(_words(block.span))}
    rows = [
        [
            {"column": c.column, "columns": c.columns, "header": row.is_header, "words": list(_words(c.span))}
            for c in row.cells
        ]
        for row in block.table.rows
    ]
    return result | {"rows": rows}


def _words(span: Span) -> Iterator[tuple[int, int, str]]:
    return ((span.start + w.start(), span.start + w.end(), w[0]) for w in re.finditer(r"\S+", span.text))
