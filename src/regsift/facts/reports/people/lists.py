"""People who are listed one under another: on a back cover, in short biographies, or as signers."""

from collections.abc import Iterator, Sequence
from itertools import groupby

from regsift.document import Block, Document
from regsift.facts.evidence import cite
from regsift.facts.patterns import load_patterns
from regsift.facts.reports.model import Person
from regsift.facts.reports.people.items import LIST_GAP, Item, list_items
from regsift.facts.reports.people.posts import BOARD, dated, only_titles, standing_in, titles_in
from regsift.mentions.names.organisations import is_organisation_name

_PATTERNS = load_patterns("reports/people", "lists")
_SMALLEST_BOARD = 3


def listed_people(document: Document, blocks: Sequence[Block]) -> Iterator[tuple[Person, bool]]:
    """Each person, and whether only as a signer."""
    for section, items in groupby(list_items(blocks), key=lambda item: item.section):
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


def _is_employer(text: str) -> bool:
    return is_organisation_name(text) and not _PATTERNS["end_of_post"].match(text)


def _lacks_seat(item: Item, titles: Sequence[str]) -> bool:
    """An officer's post before a name takes the place of the board's heading above."""
    is_officer = bool(item.posts_before) and not any("chair" in title for title in titles)
    return not is_officer and not set(BOARD) & set(titles)


def _person(document: Document, item: Item) -> Person | None:
    section = item.section
    # On a board's list, a firm's name under a post shows the post to be a job elsewhere.
    lines = [
        f", {text}" if section and section.seat and _is_employer(text) else f"\n{text}" for text in item.rest
    ]
    whole = "".join((item.posts_before, "\n", item.opening.rest, *lines))
    own, *jobs = _PATTERNS["jobs_follow"].split(whole, maxsplit=1)
    titles = titles_in(own, trusting=section is None)
    is_biography = bool(_PATTERNS["birth"].search(whole))
    if (
        section
        and item.gap > LIST_GAP
        and not is_biography
        and not only_titles("".join((item.opening.rest, *item.rest[:1])))
    ):
        return None
    has_posts = titles or is_biography or only_titles(item.opening.rest)
    standing = (standing_in(own) if has_posts else None) or (section.standing if section else "current")
    if section and section.seat and standing != "advisory" and _lacks_seat(item, titles):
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
