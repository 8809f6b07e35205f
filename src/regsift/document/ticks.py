"""Tick boxes that stand side by side, in a line or a table, become one item each."""

import re
from collections.abc import Iterator

from regsift.document.draft import DraftBlock, DraftTable, Fragment
from regsift.document.markers import TICKED, UNTICKED

_BOX = re.compile(f"([{TICKED}☑{UNTICKED}])")


def separate_tick_boxes(blocks: list[DraftBlock | DraftTable]) -> list[DraftBlock | DraftTable]:
    separated = list[DraftBlock | DraftTable]()
    for block in blocks:
        if isinstance(block, DraftTable):
            separated += _table_as_items(block) or [block]
        elif block.kind in ("paragraph", "item") and any(_BOX.search(part.text) for part in block.fragments):
            separated += _split(block)
        else:
            separated.append(block)
    return separated


def _table_as_items(table: DraftTable) -> list[DraftBlock]:
    """Nothing, unless most cells are a box with its words. A grid of bare boxes is a real table."""
    labelled = sum(
        1
        for cell in table.cells
        if cell.fragments and _BOX.match(cell.fragments[0].text.lstrip()) and len(cell.text) > 3
    )
    if labelled * 2 <= len(table.cells):
        return []
    cells = [cell for row in table.rows() for cell in row]
    return [item for cell in cells for item in _split(DraftBlock("paragraph", cell.fragments))]


def _split(block: DraftBlock) -> Iterator[DraftBlock]:
    parts, boxes = [list[Fragment]()], list[bool]()
    for fragment in block.fragments:
        for index, text in enumerate(_BOX.split(fragment.text)):
            if index % 2:
                boxes.append(text != UNTICKED)
                parts.append([])
            else:
                parts[-1].append(Fragment(text, fragment.page, fragment.origin))
        parts[-1][-1].mark = fragment.mark
    boxes_follow = block.ticked is None and not DraftBlock("item", parts[-1]).text.strip(".;, ")
    if not boxes_follow:
        block.fragments = parts.pop(0)
        yield block
    level = block.level + (block.ticked is None)
    for fragments, ticked in zip(parts, boxes, strict=False):
        yield DraftBlock("item", fragments, level, TICKED if ticked else UNTICKED, ticked)
