"""The parts of a document that are about some of its funds only."""

from collections import Counter
from collections.abc import Iterator
from statistics import median
from typing import NamedTuple

from regsift.document import Document, Section, Span
from regsift.rules.cues import Phrasebook, Wording
from regsift.rules.model import Scope
from regsift.rules.scope.funds import Funds
from regsift.rules.scope.names import funds_of, name_key

# A fund's pages are cut short if they are this many times as long as the others' are.
_TOO_LONG = 3
_LONGEST_REMARK = 12_000


class Region(NamedTuple):
    start: int
    end: int
    scope: Scope


class _Heading(NamedTuple):
    span: Span
    # Where its section ends.
    end: int
    depth: int


def headings_of(sections: tuple[Section, ...], depth: int = 0) -> Iterator[_Heading]:
    for section in sections:
        yield _Heading(section.heading, section.span.end, depth)
        yield from headings_of(section.children, depth + 1)


def find_regions(document: Document, funds: Funds, book: Phrasebook) -> list[Region]:
    """Regions in order of their start. One may lie inside another."""
    headings = list(headings_of(document.sections))
    known = {heading.span.start for heading in headings}
    # A name that is not set as a heading opens no section, but still opens its fund's pages.
    for block in funds.titles:
        if block.span.start not in known:
            headings.append(_Heading(block.span, block.span.end, len(block.section)))
    headings.sort(key=lambda heading: heading.span.start)
    titles = {block.span.start: Scope("funds", (name,), block.span) for block, name in funds.titles.items()}
    scopes = {
        index: scope
        for index, heading in enumerate(headings)
        if (scope := titles.get(heading.span.start) or _scope_of(heading.span, funds, book))
    }
    own = [index for index in scopes if headings[index].span.start in titles]
    regions = [_remark(document, headings, index, scopes) for index in sorted(scopes.keys() - set(own))]
    regions += _fund_pages(document, headings, own, scopes)
    return sorted(
        [*_by_running_header(document, funds), *regions], key=lambda region: (region.start, -region.end)
    )


def _remark(document: Document, headings: list[_Heading], index: int, scopes: dict[int, Scope]) -> Region:
    """The section under a heading that names funds within general text.

    Names on a cover are set large, so the last one seems to head the whole document. It heads nothing.
    """
    heading = headings[index]
    in_list = index - 1 in scopes and heading.span.start - headings[index - 1].span.end < 2
    following = headings[index + 1].span.start if index + 1 < len(headings) else heading.end
    end = heading.end if heading.end - heading.span.start < _LONGEST_REMARK else min(following, heading.end)
    return Region(heading.span.start, heading.span.end if in_list else end, scopes[index])


def _scope_of(heading: Span, funds: Funds, book: Phrasebook) -> Scope | None:
    text = heading.text[:400]
    if not (mentions := funds.search.find(text)):
        return None
    wording = Wording(text, book)
    left_out = wording.first("whose", 0, wording.position(mentions[0].start), "except", "waived")
    return Scope("all_but" if left_out else "funds", funds_of(mentions), heading)


def _fund_pages(
    document: Document, headings: list[_Heading], own: list[int], scopes: dict[int, Scope]
) -> list[Region]:
    """Each fund's pages run to the next fund's, or to a heading of its rank that the other funds do not have.

    Ranks alone will not do: many prospectuses set a fund's name no larger than its "Investment policy".
    """
    runs = list(zip(own, [*own[1:], len(headings)], strict=False))
    keys = [name_key(heading.span.text.partition(":")[0]) for heading in headings]
    counts = Counter(key for first, last in runs for key in set(keys[first + 1 : last]))
    regions, stops = [], []
    for first, last in runs:
        title = headings[first]
        limit = headings[last].span.start if last < len(headings) else len(document.text)
        others = [
            headings[i]
            for i in range(first + 1, last)
            if counts[keys[i]] < 2
            and i not in scopes
            and headings[i].span.start - title.span.end > _text_of(headings, first, i)
        ]
        end = next(
            (h.span.start for h in others if h.span.start >= title.end and h.depth <= title.depth), limit
        )
        regions.append(Region(title.span.start, end, scopes[first]))
        stops.append(others)
    return _cut_short(regions, stops)


def _text_of(headings: list[_Heading], first: int, other: int) -> int:
    """How long the text between two headings is if it is nothing but headings. Only a few in a row count."""
    between = headings[first + 1 : other]
    return sum(h.span.end - h.span.start + 1 for h in between) + 1 if len(between) < 4 else 0


def _cut_short(regions: list[Region], stops: list[list[_Heading]]) -> list[Region]:
    """General text after the last fund must not pass for that fund's, or the others would lose its rules."""
    lengths = [region.end - region.start for region in regions]
    cut = []
    for index, (region, headings) in enumerate(zip(regions, stops, strict=True)):
        near = [*lengths[max(0, index - 20) : index], *lengths[index + 1 : index + 3]]
        is_last = index + 1 == len(regions) or lengths[index] > _TOO_LONG * max(near)
        if near and is_last and lengths[index] > _TOO_LONG * (usual := median(near)):
            later = [h for h in headings if usual / 2 < h.span.start - region.start < _TOO_LONG * usual]
            if later:
                region = region._replace(end=min(region.end, min(later, key=lambda h: h.depth).span.start))
        cut.append(region)
    return cut


def _by_running_header(document: Document, funds: Funds) -> list[Region]:
    """Pages whose header names a fund, in a document where the headers name different funds."""
    named = {}
    for page, lines in document.furniture.items():
        found = {fund for line in lines for mention in funds.search.find(line) for fund in mention.funds}
        if len(found) == 1:
            named[page] = found.pop()
    if len(set(named.values())) < 2:
        return []
    regions: dict[int, Region] = {}
    for block in document.blocks:
        if (number := block.span.page) is not None and number in named:
            start = regions[number].start if number in regions else block.span.start
            regions[number] = Region(start, block.span.end, Scope("funds", (named[number],)))
    return list(regions.values())
