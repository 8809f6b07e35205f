"""Running headers, footers and page numbers: the lines at a page's edge that nearby pages repeat."""

import re
from collections import defaultdict
from collections.abc import Sequence
from itertools import pairwise

_PAGE_NUMBER = re.compile(
    r"[-–—|(\[ ]{0,3}(?:(?:page|p\.) ?:? ?)?(?:[a-z]{1,3} ?[-–] ?)?"
    r"(?:\d{1,4}|(?=[ivx])x{0,3}(?:ix|iv|v?i{0,3}))"
    r"(?: ?(?:/|of|sur|de) ?\d{1,4})?[-–—|)\] ]{0,3}",
    re.IGNORECASE,
)
# A figure in percent is never masked: limits that differ are not repeats of one another.
_COUNTER = re.compile(r"(?<![\d.,])\d{1,4}(?![\d.,]{0,4} ?%)")
# Left and right pages often have different headers.
_NEARBY_PAGES = 2


def is_page_number(text: str) -> bool:
    return _PAGE_NUMBER.fullmatch(text) is not None


def find_furniture(edges: Sequence[Sequence[str]]) -> list[set[int]]:
    """For each page, which of the given lines are furniture.

    Give the lines of one edge, top or bottom, of every page. A line counts if it is a page number, or
    stands, but for its numbers, on three nearby pages (on two, in a document of up to three pages).
    """
    keys = [[_COUNTER.sub("", line).replace(" ", "").lower() for line in lines] for lines in edges]
    pages_of = defaultdict[str, list[int]](list)
    for page, page_keys in enumerate(keys):
        for key in set(page_keys):
            pages_of[key].append(page)
    needed = 2 if len(edges) <= 3 else 3
    running = {key for key, pages in pages_of.items() if key and _longest_run(pages) >= needed}
    return [
        {index for index, line in enumerate(lines) if page_keys[index] in running or is_page_number(line)}
        for lines, page_keys in zip(edges, keys, strict=True)
    ]


def _longest_run(pages: list[int]) -> int:
    longest = current = 1
    for before, after in pairwise(pages):
        current = current + 1 if after - before <= _NEARBY_PAGES else 1
        longest = max(longest, current)
    return longest
