"""People who are listed one under another: on a back cover, in short biographies, or as signers."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import groupby

from regsift.document import Block, Document, Span
from regsift.facts.evidence import cite
from regsift.facts.patterns import load_patterns
from regsift.facts.reports.model import Person
from regsift.facts.reports.people.names import Opening, opening_name
from regsift.facts.reports.people.posts import BOARD, dated, only_titles, standing_in, titles_in
from regsift.facts.reports.people.sections import Section, section_of
from regsift.facts.reports.providers.roles import label_roles
from regsift.facts.reports.stacks import Start, stacked_lines
from regsift.mentions.names.organisations import is_organisation_name

_PATTERNS = load_patterns("reports/people", "lists")
_HEADER_CELL = load_patterns("reports/people", "tables")["header_cell"]
# Lines without a name after which a list is over. Biographies are longer, and so is the way to a signature.
_LIST_GAP, _BIOGRAPHY_GAP, _SIGNATURE_GAP = 5, 45, 130
_LINES_OF_POSTS = 6
_SMALLEST_BOARD = 3


@dataclass(slots=True)
class _Item:
    opening: Opening
    lines: list[Span]
    section: Section | None
    # Lines without a name just above it.
    gap: int
    posts_before: str = ""
    rest: list[str] = field(default_factory=list)


def _start_of(text: str) -> Start | None:
    """ "Trustee" beside a name is that person's post, where "Trustees" heads a list of its own."""
    is_heading = _PATTERNS["plural"].search(text) and section_of(text)
    if is_heading or label_roles(text):
        return "heading"
    return "name" if opening_name(text) else None


def listed_people(document: Document, blocks: Sequence[Block]) -> Iterator[tuple[Person, bool]]:
    """Each person, and whether only as a signer."""
    for section, items in groupby(_items(blocks), key=lambda item: item.section):
        people = [person for item in items if (person := _person(document, item))]
        # A name or two with no post beside them are more likely headings than a board.
        is_list = section is None or len(people) >= _SMALLEST_BOARD or not section.seat
        yield from (
            (person, section is None)
            for person in people
            if is_list
            or person.standing != "current"
            or titles_in(person.evidence.quote, trusting=True)
            or _PATTERNS["birth"].search(person.evidence.quote)
        )


def _items(blocks: Sequence[Block]) -> Iterator[_Item]:
    section: Section | None = None
    item: _Item | None = None
    gap, is_signing = 0, False
    for block in blocks:
        if _PATTERNS["signing"].search(block.text, 0, 1500):
            section, is_signing, gap = None, True, 0
        elif not (section or is_signing or _PATTERNS["may_open"].search(block.text)):
            continue
        if section and block.kind == "footnote":
            # Notes on committees close the list of the board.
            section = section._replace(seat=None)
        if block.table and not is_signing and _has_header(block):
            section = None
            continue
        for line in stacked_lines(block, _start_of):
            text = line.text
            heading = None if is_signing or _is_post(text, item, block) else section_of(text)
            is_over = gap > (_SIGNATURE_GAP if is_signing else _BIOGRAPHY_GAP) or (
                section and label_roles(text)
            )
            started = (
                None
                if heading or is_over or not (section or is_signing)
                else _start(line, section, gap, item)
            )
            if item and (heading or is_over or started):
                yield item
                item = None
            if heading or is_over:
                section, is_signing, gap = heading, False, 0
            elif started:
                item, gap = started, 0
            elif section or is_signing:
                gap += 1
                if item and gap <= _LINES_OF_POSTS:
                    item.lines.append(line)
                    item.rest.append(text)
    if item:
        yield item


def _has_header(block: Block) -> bool:
    rows = block.table.rows[:3] if block.table else ()
    return any(sum(bool(_HEADER_CELL.match(cell.text)) for cell in row.cells) >= 2 for row in rows)


def _is_post(text: str, item: _Item | None, block: Block) -> bool:
    """ "Trustee" under a name, or on a line of a longer text, is someone's post, and no heading."""
    is_under_name = item is not None and len(item.rest) < _LINES_OF_POSTS
    is_wrapped = " " not in text and text != block.text
    return (is_under_name or is_wrapped) and not _PATTERNS["plural"].search(text)


def _start(line: Span, section: Section | None, gap: int, item: _Item | None) -> _Item | None:
    text, posts = line.text, ""
    if (split := _PATTERNS["post_first"].match(text)) and only_titles(split[1]):
        text, posts = text[split.end() :], split[1]
    opening = opening_name(text)
    if opening is None or _PATTERNS["is_sentence"].match(opening.rest):
        return None
    if not opening.is_marked and (
        _PATTERNS["job"].search(opening.name)
        or (
            item
            and gap
            and not only_titles(" ".join(item.rest))
            and section
            and gap <= _LIST_GAP
            and not opening.rest
        )
    ):
        return None
    return _Item(opening, [line], section, gap, posts)


def _person(document: Document, item: _Item) -> Person | None:
    section = item.section
    # On a board's list, a firm's name under a post shows the post to be a job elsewhere.
    lines = [
        f", {text}" if section and section.seat and is_organisation_name(text) else f"\n{text}"
        for text in item.rest
    ]
    whole = "".join((item.posts_before, "\n", item.opening.rest, *lines))
    own, *jobs = _PATTERNS["jobs_follow"].split(whole, maxsplit=1)
    titles = titles_in(own, trusting=section is None)
    is_biography = bool(_PATTERNS["birth"].search(whole))
    if (
        section
        and item.gap > _LIST_GAP
        and not is_biography
        and not only_titles("".join((item.opening.rest, *item.rest[:1])))
    ):
        return None
    has_posts = titles or is_biography or only_titles(item.opening.rest)
    standing = (standing_in(own) if has_posts else None) or (section.standing if section else "current")
    if section and section.seat and standing != "advisory" and not set(BOARD) & set(titles):
        titles.insert(0, section.seat)
    if not titles and standing == "current":
        return None
    if not jobs and section and not titles_in(own):
        jobs = [own]
    elsewhere = " ".join("".join(jobs).split()).strip(" ,:")
    quoted = [line for line in item.lines[:3] if 0 <= line.start - item.lines[0].start < 600]
    evidence = cite(document, quoted[0].start, max(line.end for line in quoted))
    terms = [own] if _PATTERNS["since"].search(own) and section else []
    return Person(
        item.opening.name,
        dated(titles, terms),
        evidence,
        (elsewhere,) if _PATTERNS["job"].search(elsewhere) else (),
        standing,
    )
