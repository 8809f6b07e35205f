"""Tables that give each person a card: the name, and under it a row for each label with its answer."""

from collections.abc import Iterator, Sequence

from regsift.document import Block, Document, Row
from regsift.facts.evidence import cite
from regsift.facts.patterns import load_patterns
from regsift.facts.reports.model import Person
from regsift.facts.reports.people.names import cell_name
from regsift.facts.reports.people.posts import dated, jobs_in, standing_in, titles_in
from regsift.facts.reports.printed.lines import split_lines

_POSTS_LABEL = load_patterns("reports/people", "cards")["posts_label"]
_TITLES = load_patterns("reports/people", "tables")


def carded_people(document: Document, blocks: Sequence[Block]) -> Iterator[Person]:
    for block in blocks:
        cards: list[list[Row]] = []
        for row in block.table.rows if block.table else ():
            if len(row.cells) == 1:
                cards.append([row])
            elif cards and len(row.cells) == 2:
                cards[-1].append(row)
        yield from filter(None, (_person(document, card) for card in cards))


def _person(document: Document, card: Sequence[Row]) -> Person | None:
    answers = {row.cells[0].text: row.cells[1].text for row in card[1:]}
    posts = next((answer for label, answer in answers.items() if _POSTS_LABEL.match(label)), "")
    titles, top = titles_in(posts, trusting=True), card[0].cells[0].span
    if not titles or not (opening := cell_name(top.text, split_lines(top)[0].text)):
        return None
    terms = [answer for label, answer in answers.items() if _TITLES["term_title"].search(label)]
    jobs = [answer for label, answer in answers.items() if _TITLES["jobs_title"].search(label)]
    return Person(
        opening.name,
        dated(titles, terms),
        cite(document, card[0].span.start, card[-1].span.end),
        tuple(job for answer in jobs for job in jobs_in(answer)),
        standing_in(posts) or "current",
    )
