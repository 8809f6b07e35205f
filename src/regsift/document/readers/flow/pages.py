"""A flow cut into its pages, without their running headers, footers and numbers."""

import re
from dataclasses import dataclass, field
from itertools import pairwise, takewhile

from regsift.document.breaks import ends_sentence, is_unfinished
from regsift.document.cleaning import clean
from regsift.document.furniture import find_furniture, is_page_number
from regsift.document.markers import BULLETS, TICKED, UNTICKED
from regsift.document.outline import has_finite_verb
from regsift.document.readers.flow.figures import is_figure
from regsift.document.readers.flow.headings import is_title
from regsift.document.readers.flow.model import Flow, Grid, PageBreak, Paragraph
from regsift.document.readers.flow.passages import passage_of
from regsift.document.readers.flow.words import words

_EDGE_LINES = 6
# In a sentence that is furniture, such as "See the notes to the financial statements."
_MOST_SPACES = 13
_LONGEST_FURNITURE, _FULL_LINE, _MOST_CELLS = 200, 60, 6
# Lone numbers in a row count pages only if this many characters stand between them.
_SHORTEST_PAGE = 600
_SURE_PAGE_NUMBER = re.compile(r"page \d|[-–] ?\d{1,4} ?[-–]$", re.IGNORECASE)

Content = Paragraph | Grid


@dataclass(slots=True)
class Page:
    content: list[Content] = field(default_factory=list)
    furniture: list[str] = field(default_factory=list)


def pages_of(flow: Flow) -> list[Page]:
    pages = _cut(flow)
    if len(pages) > 1:
        _strip_footers(pages)
        _strip_headers(pages)
    return pages


def could_be_furniture(text: str) -> bool:
    """A limit or a prohibition is never furniture, however often it is repeated."""
    if (
        len(text) > _LONGEST_FURNITURE
        or "%" in text
        or (text.endswith(".") and text.count(" ") > _MOST_SPACES)
    ):
        return False
    return not (has_finite_verb(text) or words().policy.search(text))


def _cut(flow: Flow) -> list[Page]:
    numbers = _page_numbers(flow)
    pages = [Page()]
    for index, item in enumerate(flow):
        if index in numbers and isinstance(item, Paragraph):
            pages[-1].furniture.append(clean(item.text))
        elif not isinstance(item, PageBreak):
            pages[-1].content.append(item)
        breaks = index in numbers or (isinstance(item, PageBreak) and item.certain)
        if breaks and (pages[-1].content or (isinstance(item, PageBreak) and item.counts_if_empty)):
            pages.append(Page())
    return pages if pages[-1].content or len(pages) == 1 else pages[:-1]


def _page_numbers(flow: Flow) -> set[int]:
    """The page numbers that mark a page's end where the file has no break."""
    lone, length = list[tuple[int, str, int]](), 0
    for index, item in enumerate(flow):
        if isinstance(item, Grid):
            length += 10 * len(item.cells)
        elif isinstance(item, Paragraph):
            text = item.text
            length += len(text)
            if len(text.strip()) < 20 and not item.marker and is_page_number(text := clean(text)):
                lone.append((index, text, length))
    found = {
        index for index, text, _ in lone if _SURE_PAGE_NUMBER.match(text) or _breaks_near(flow, index, 1)
    }
    for (first, a, start), (second, b, end) in pairwise(lone):
        if a.isdecimal() and b.isdecimal() and int(b) == int(a) + 1 and end - start >= _SHORTEST_PAGE:
            found |= {first, second}
    return {index for index in found if not any(near.certain for near in _breaks_near(flow, index, 3))}


def _breaks_near(flow: Flow, index: int, reach: int) -> list[PageBreak]:
    return [item for item in flow[max(0, index - reach) : index + reach + 1] if isinstance(item, PageBreak)]


def _strip_footers(pages: list[Page]) -> None:
    edges = [_edge(page.content[: -_EDGE_LINES - 1 : -1]) for page in pages]
    for page, lines, found in zip(pages, edges, find_furniture(edges), strict=True):
        count = _furniture_length(lines, found)
        page.furniture += lines[:count]
        del page.content[len(page.content) - count :]


def _strip_headers(pages: list[Page]) -> None:
    edges = [_edge(page.content[:_EDGE_LINES]) for page in pages]
    for number, (page, lines, found) in enumerate(zip(pages, edges, find_furniture(edges), strict=True)):
        before = pages[number - 1].content[-1:] if number else []
        tail = clean(before[0].text) if before and isinstance(before[0], Paragraph) else ""
        count = _furniture_length(lines, found)
        if _is_cut(tail):
            count += _interruption_length(lines[count:], page.content[count:])
        kept = list[Content]()
        if not (_is_cut(tail) or tail.endswith((":", ";")) or _goes_on(page.content[count:])):
            # The first page that bears a running title is the one where its subject starts.
            earlier = {_wording(line) for edge in edges[max(0, number - 2) : number] for line in edge}
            pairs = zip(page.content, lines[:count], strict=False)
            kept = [item for item, line in pairs if _is_new_title(item, line, earlier)]
        page.furniture += lines[:count]
        page.content[:count] = kept


def _edge(content: list[Content]) -> list[str]:
    """The lines from a page's edge inwards, as far as they might be furniture."""
    return list(takewhile(bool, map(_furniture_text, content)))


def _furniture_text(item: Content) -> str:
    """Its text, or nothing if it cannot be furniture."""
    if isinstance(item, Paragraph):
        parts = [clean(item.text)]
        is_item = item.is_labelled and not parts[0].partition(" ")[0].isdecimal()
        if item.marker or is_item or parts[0].startswith((*BULLETS, TICKED, UNTICKED)):
            return ""
    elif len(item.cells) <= _MOST_CELLS:
        parts = [
            clean(part.text) for cell in item.cells for part in cell.content if isinstance(part, Paragraph)
        ]
    else:
        return ""
    if any(is_figure(part) and not is_page_number(part) for part in parts):
        return ""
    return text if could_be_furniture(text := " ".join(parts)) else ""


def _furniture_length(lines: list[str], repeated: set[int]) -> int:
    # What stands between a page's number and its edge is furniture, repeated or not.
    outside_number = len(lines) > 1 and is_page_number(lines[1]) and not ends_sentence(lines[0])
    count = int(outside_number and not lines[0][0].islower())
    while count < len(lines) and (count in repeated or words().continued.search(lines[count])):
        count += 1
    return count


def _interruption_length(lines: list[str], content: list[Content]) -> int:
    """How many titles, in a type of their own, stand in a sentence that the page break has cut."""
    count = len(list(takewhile(is_title, lines)))
    if not _goes_on(content[count:]):
        return 0
    *titles, body = [
        (passage_of(item).look, item.centred) if isinstance(item, Paragraph) else None
        for item in content[: count + 1]
    ]
    return 0 if body in titles else count


def _is_cut(tail: str) -> bool:
    return (len(tail) > _FULL_LINE or is_unfinished(tail)) and not ends_sentence(tail)


def _goes_on(content: list[Content]) -> bool:
    return bool(content) and isinstance(content[0], Paragraph) and content[0].text.lstrip()[:1].islower()


def _wording(line: str) -> str:
    return "".join(filter(str.isalpha, words().continued.sub("", line))).lower()


def _is_new_title(item: Content, line: str, earlier: set[str]) -> bool:
    is_link = isinstance(item, Paragraph) and item.linked
    return not (
        is_link or is_page_number(line) or words().continued.search(line) or _wording(line) in earlier
    )
