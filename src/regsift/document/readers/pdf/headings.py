"""Which titles are headings, and of what rank, given the size of the document's ordinary text."""

import re
from collections import defaultdict
from collections.abc import Iterator

from regsift.document.draft import DraftBlock, DraftTable
from regsift.document.markers import BULLETS
from regsift.document.outline import HeadingStyle, rank_styles
from regsift.document.readers.pdf.layout import LARGER, Item, Title

_OUTLINE_NUMBER = re.compile(r"\d{1,2}((?:\.\d{1,2}){0,3})[.)]? ")
_NUMBER_DEPTHS = 5
_LONG_DOCUMENT, _COVER_PAGES = 12, 2


def settle_headings(items: list[Item], body_size: float, pages: int) -> list[DraftBlock | DraftTable]:
    headings = [
        (item.block, _style(item))
        for item in items
        if isinstance(item, Title) and (item.stands_out or item.style.size > LARGER * body_size)
    ]
    ranks = rank_styles(style for _, style in headings)
    if pages >= _LONG_DOCUMENT:
        for style in _local_styles(headings):
            ranks[style] += len(ranks)
    for block, style in headings:
        # Among headings that look alike, "2.1" is under "2.", and an unnumbered one is under both.
        number = _OUTLINE_NUMBER.match(block.text)
        depth = number[1].count(".") if number else _NUMBER_DEPTHS - 1
        block.kind, block.level = "heading", ranks[style] * _NUMBER_DEPTHS + depth
        block.fragments[0].text = block.fragments[0].text.lstrip(BULLETS)
    return [item.block if isinstance(item, Title) else item for item in items]


def _local_styles(headings: list[tuple[DraftBlock, HeadingStyle]]) -> Iterator[HeadingStyle]:
    """The styles of a cover or a page of addresses. However large, they do not head the rest of the text."""
    pages = defaultdict[HeadingStyle, list[int]](list)
    for block, style in headings:
        pages[style].append(block.fragments[0].page or 0)
    for style, used in pages.items():
        if used[-1] <= _COVER_PAGES or (len(used) > 2 and used[-1] - used[0] < 2):
            yield style


def _style(title: Title) -> HeadingStyle:
    style = title.style
    return HeadingStyle(
        round(style.size * 2) / 2, title.block.text.isupper(), title.centred, style.bold, not style.italic
    )
