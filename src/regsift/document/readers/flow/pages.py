"""A flow cut into its pages, without their running headers, footers and numbers."""

import re
from dataclasses import dataclass, field
from itertools import pairwise

from regsift.document.breaks import ends_sentence
from regsift.document.cleaning import clean
from regsift.document.furniture import find_furniture, is_page_number
from regsift.document.readers.flow.figures import is_figure
from regsift.document.readers.flow.model import Flow, Grid, PageBreak, Paragraph
from regsift.document.wording import wording

EDGE_LINES = 6
_LONGEST_FURNITURE, _MOST_CELLS = 200, 6
# Lone numbers in a row count pages only if this many characters stand between them.
_SHORTEST_PAGE = 600
_CONTINUED = re.compile(r"[-–—(,] ?(?:continued|cont'?d\.?|concluded|suite)\)?$", re.IGNORECASE)
_SURE_PAGE_NUMBER = re.compile(r"page \d|[-–] ?\d{1,4} ?[-–]$", re.IGNORECASE)

Content = Paragraph | Grid


@dataclass(slots=True)
class Page:
    content: list[Content] = field(default_factory=list)
    furniture: list[str] = field(default_factory=list)


def pages_of(flow: Flow) -> list[Page]:
    pages = _cut(flow)
    if len(pages) > 1:
        _strip_edge(pages, top=False)
        _strip_edge(pages, top=True)
    return pages


def could_be_furniture(text: str) -> bool:
    """A limit or a prohibition is never furniture, however often it is repeated."""
    if len(text) > _LONGEST_FURNITURE or "%" in text:
        return False
    return not wording().finite_verb.search(text.replace("May", ""))


def _cut(flow: Flow) -> list[Page]:
    numbers = _page_numbers(flow)
    pages = [Page()]
    for index, item in enumerate(flow):
        if index in numbers and isinstance(item, Paragraph):
            pages[-1].furniture.append(clean(item.text))
        elif not isinstance(item, PageBreak):
            pages[-1].content.append(item)
        if index in numbers or (isinstance(item, PageBreak) and item.certain):
            if pages[-1].content or (isinstance(item, PageBreak) and item.counts_if_empty):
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


def _strip_edge(pages: list[Page], *, top: bool) -> None:
    edges = [
        _edge(page.content[:EDGE_LINES] if top else page.content[: -EDGE_LINES - 1 : -1]) for page in pages
    ]
    found = find_furniture(edges)
    for number, (page, lines) in enumerate(zip(pages, edges, strict=True)):
        count = 0
        while count < len(lines) and (count in found[number] or _says_furniture(lines, count)):
            count += 1
        kept = list[Content]()
        if top and _opens_afresh(pages, number, count):
            # The first page that bears a running title is the one where its subject starts.
            earlier = {_wording(line) for edge in edges[max(0, number - 2) : number] for line in edge}
            kept = [
                item
                for item, line in zip(page.content, lines[:count], strict=False)
                if _is_new_title(item, line, earlier)
            ]
        page.furniture += lines[:count]
        page.content = [*kept, *page.content[count:]] if top else page.content[: len(page.content) - count]


def _edge(content: list[Content]) -> list[str]:
    """The lines from a page's edge inwards, as far as they might be furniture."""
    lines = list[str]()
    for item in content:
        if isinstance(item, Paragraph):
            text = "%" if item.marker or item.is_note else clean(item.text)
        elif len(item.cells) <= _MOST_CELLS:
            parts = [
                clean(part.text)
                for cell in item.cells
                for part in cell.content
                if isinstance(part, Paragraph)
            ]
            text = (
                "%"
                if any(is_figure(part) and not is_page_number(part) for part in parts)
                else " ".join(parts)
            )
        else:
            break
        if not could_be_furniture(text):
            break
        lines.append(text)
    return lines


def _says_furniture(lines: list[str], index: int) -> bool:
    """Whether a line is a repeated heading, or stands between the page's number and its edge."""
    beyond = lines[index + 1] if index + 1 < len(lines) else ""
    outside_number = index == 0 and is_page_number(beyond) and not ends_sentence(lines[0])
    return outside_number or _CONTINUED.search(lines[index][-20:]) is not None


def _opens_afresh(pages: list[Page], number: int, count: int) -> bool:
    before = pages[number - 1].content[-1:] if number else []
    after = pages[number].content[count : count + 1]
    if any(isinstance(item, Paragraph) and item.text.lstrip()[:1].islower() for item in after):
        return False
    tails = [clean(item.text) for item in before if isinstance(item, Paragraph)]
    return not any(
        tail.endswith((":", ";")) or (len(tail) > 60 and not ends_sentence(tail)) for tail in tails
    )


def _wording(line: str) -> str:
    return "".join(filter(str.isalpha, _CONTINUED.sub("", line))).lower()


def _is_new_title(item: Content, line: str, earlier: set[str]) -> bool:
    is_link = isinstance(item, Paragraph) and item.linked
    return not (is_link or is_page_number(line) or _CONTINUED.search(line) or _wording(line) in earlier)
