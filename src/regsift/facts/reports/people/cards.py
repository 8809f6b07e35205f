"""Tables that give each person a card: the name, and under it a row for each label with its answer."""

from collections.abc import Iterator, Sequence

from regsift.document import Block, Document, Row, Span
from regsift.facts.evidence import cite
from regsift.facts.patterns import load_patterns
from regsift.facts.reports.model import Person
from regsift.facts.reports.people.names import cell_name
from regsift.facts.reports.people.posts import dated, jobs_in, standing_in, titles_in
from regsift.facts.reports.printed.lines import split_lines

_LABELS = load_patterns("reports/people", "cards")
_TITLES = load_patterns("reports/people", "tables")


def carded_people(document: Document, blocks: Sequence[Block]) -> Iterator[Person]:
    """The name is a row of its own, or a heading over the table."""
    cards: list[tuple[Span, list[Row]]] = []
    for block in blocks:
        if block.table is None:
            cards.append((block.span, []))
        for row in block.table.rows if block.table else ():
            if len(row.cells) == 1 or _LABELS["name_label"].fullmatch(row.cells[0].text):
                cards.append((row.cells[-1].span, []))
            elif cards and len(row.cells) == 2:
                cards[-1][1].append(row)
    return filter(None, (_person(document, top, rows) for top, rows in cards if rows))


def _person(document: Document, top: Span, rows: Sequence[Row]) -> Person | None:
    answers = {row.cells[0].text: row.cells[1].text for row in rows}
    posts = next((answer for label, answer in answers.items() if _LABELS["posts_label"].match(label)), "")
    titles = titles_in(posts, trusting=True)
    if not titles or not (opening := cell_name(top.text, split_lines(top)[0].text)):
        return None
    terms = [answer for label, answer in answers.items() if _TITLES["term_title"].search(label)]
    jobs = [answer for label, answer in answers.items() if _TITLES["jobs_title"].search(label)]
    return Person(
        opening.name,
        dated(titles, terms),
        cite(document, top.start, rows[-1].span.end),
        tuple(job for answer in jobs for job in jobs_in(answer)),
        standing_in(posts) or "current",
    )
