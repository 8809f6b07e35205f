"""Which titles are headings, and of what rank, given the size of the document's ordinary text."""

import re

from regsift.document.draft import DraftBlock, DraftTable
from regsift.document.outline import HeadingStyle, rank_styles
from regsift.document.readers.pdf.layout import Item, Title

_OUTLINE_NUMBER = re.compile(r"\d{1,2}((?:\.\d{1,2}){0,3})[.)]? ")
_NUMBER_DEPTHS = 5


def settle_headings(items: list[Item], body_size: float) -> list[DraftBlock | DraftTable]:
    headings = [
        (item.block, _style(item))
        for item in items
        if isinstance(item, Title) and (item.stands_out or item.style.size > 1.12 * body_size)
    ]
    ranks = rank_styles(style for _, style in headings)
    for block, style in headings:
        # Among headings that look alike, "2.1" is under "2.", and an unnumbered one is under both.
        number = _OUTLINE_NUMBER.match(block.text)
        depth = number[1].count(".") if number else _NUMBER_DEPTHS - 1
        block.kind, block.level = "heading", ranks[style] * _NUMBER_DEPTHS + depth
    return [item.block if isinstance(item, Title) else item for item in items]


def _style(title: Title) -> HeadingStyle:
    style = title.style
    return HeadingStyle(
        round(style.size * 2) / 2, title.block.text.isupper(), title.centred, style.bold, not style.italic
    )
