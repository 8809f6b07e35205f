"""A report's people, from all the places that name them."""

import re
from collections.abc import Container, Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import combinations

from regsift.document import Block, Document
from regsift.facts.evidence import cite
from regsift.facts.patterns import load_patterns
from regsift.facts.reports.model import Person, Position
from regsift.facts.reports.people.cards import carded_people
from regsift.facts.reports.people.letters import letter_writers
from regsift.facts.reports.people.lists import listed_people
from regsift.facts.reports.people.posts import BOARD, titles_in
from regsift.facts.reports.people.tables import tabled_people
from regsift.facts.reports.printed.lines import block_lines
from regsift.facts.reports.printed.pages import lines_across, pages_with
from regsift.mentions.names.people import find_people, same_person, suffix_of

_PATTERNS = load_patterns("reports/people", "prose")
_MOST_PEOPLE = 400
# The characters without a row that end a supplement's table, and the rows that make it the whole board.
_TABLE_GAP, _WHOLE_TABLE = 8000, 6


def report_people(document: Document, blocks: Sequence[Block]) -> list[Person]:
    """Everyone who is named with a post, current or not."""
    in_tables = [_unglued(person, document) for person in tabled_people(document, block_lines(blocks))]
    in_tables += carded_people(document, blocks)
    tabled = _after_supplement(document, in_tables)
    used = {document.block_at(person.evidence.start or 0) for person in in_tables}
    listed = list(listed_people(document, [block for block in blocks if block not in used]))
    in_lists = [person for person, signs in listed if not signs]
    namesakes = _namesakes(tabled) | _namesakes(in_lists)
    if len(tabled) == len(in_tables):
        tabled = _with_printed(tabled, list(_printed_people(document, blocks)))
    people = _merged([*tabled, *in_lists], namesakes)
    signers = _merged([person for person, signs in listed if signs])
    has_board = any(set(BOARD) & set(person.roles) for person in people)
    # A signature repeats a post in the form's words, and a registration's signers may since have left.
    people += [
        signer
        for signer in signers
        if not _find(people, signer.name) and not (has_board and set(signer.roles) <= set(BOARD))
    ]
    return _with_departures(document, blocks, people or _merged(list(letter_writers(document, blocks))))


def _printed_people(document: Document, blocks: Sequence[Block]) -> Iterator[Person]:
    if document.body.geometry is not None:
        own = {block.span.page or 0 for block in blocks}
        pages = sorted(
            own & {page + step for page in pages_with(document, _PATTERNS["table_page"]) for step in (0, 1)}
        )
        lines = list(lines_across(document, document.body.geometry, pages))
        yield from (_unglued(person, document) for person in tabled_people(document, lines))


def _with_printed(tabled: Sequence[Person], printed: Sequence[Person]) -> list[Person]:
    """A PDF's table without rules may be seen only in pieces, which cut names and posts short."""
    whole = [p for p in tabled if not any(other.name.startswith(f"{p.name} ") for other in printed)]
    return [*whole, *printed]


def _unglued(person: Person, document: Document) -> Person:
    """A footnote letter may stick to a surname, as in "Reeda". The text then speaks of "Mr. Reed"."""
    surname = person.name.split()[-1]
    if document.body.geometry is None or not "a" <= surname[-1] <= "h":
        return person
    plain, glued = (
        re.search(rf"\b(?:Mr|Ms|Mrs|Dr)\. {re.escape(word)}\b", document.text)
        for word in (surname[:-1], surname)
    )
    return replace(person, name=person.name[:-1]) if plain and not glued else person


def _after_supplement(document: Document, people: list[Person]) -> list[Person]:
    """A supplement bound in at the front replaces the table that follows in the body."""
    first = people[0].evidence.start or 0 if people else 0
    if not _PATTERNS["replaced"].search(document.text, max(0, first - 3000), first):
        return people
    starts = [person.evidence.start or 0 for person in people]
    count = next(
        (at for at in range(1, len(people)) if starts[at] - starts[at - 1] > _TABLE_GAP), len(people)
    )
    newer = people[:count]
    return newer if count >= _WHOLE_TABLE else newer + [p for p in people[count:] if not _find(newer, p.name)]


def _find(people: Iterable[Person], name: str) -> Person | None:
    alike = [person for person in people if same_person(person.name, name)]
    return min(alike, key=lambda person: suffix_of(person.name) != suffix_of(name), default=None)


def _namesakes(people: Sequence[Person]) -> set[str]:
    """Two places may differ on a "Jr.", but one list that has a name with and without it means two people."""
    return {
        person.name
        for one, other in combinations(people[:_MOST_PEOPLE], 2)
        if abs((one.evidence.start or 0) - (other.evidence.start or 0)) < _TABLE_GAP
        and suffix_of(one.name) != suffix_of(other.name)
        and same_person(one.name, other.name)
        for person in (one, other)
    }


def _merged(records: Sequence[Person], namesakes: Container[str] = ()) -> list[Person]:
    people: list[Person] = []
    for person in records[:_MOST_PEOPLE]:
        known = _find(people, person.name)
        if known and person.name in namesakes and suffix_of(known.name) != suffix_of(person.name):
            known = None
        _merge(people, person, known)
    return people


def _merge(people: list[Person], person: Person, known: Person | None) -> None:
    if known is None:
        people.append(person)
    elif known.standing == person.standing:
        people[people.index(known)] = replace(
            known,
            name=max(known.name, person.name, key=len),
            positions=known.positions
            + tuple(p for p in person.positions if not _is_held(p, known.positions)),
            other_positions=known.other_positions or person.other_positions,
        )
    elif person.standing == "current" and known.standing == "nominee":
        people[people.index(known)] = person


def _is_held(position: Position, held: Sequence[Position]) -> bool:
    """ "Chairman" and "chairman of the board" are one post, and so are "trustee" and "director"."""

    def key(title: str) -> str:
        return BOARD[0] if title in BOARD else _PATTERNS["chair"].sub("chair", title)

    return key(position.title) in (key(other.title) for other in held)


def _with_departures(document: Document, blocks: Sequence[Block], people: list[Person]) -> list[Person]:
    for leaver in _departures(document, blocks):
        known = _find(people, leaver.name)
        if known is None and " " in leaver.name:
            people.append(leaver)
        elif known and known.standing == "current":
            kept = tuple(position for position in known.positions if not _is_held(position, leaver.positions))
            has_left = not kept or (set(BOARD) & set(leaver.roles) and all("chair" in p.title for p in kept))
            people[people.index(known)] = (
                replace(known, standing="retired") if has_left else replace(known, positions=kept)
            )
    return people


def _departures(document: Document, blocks: Sequence[Block]) -> Iterator[Person]:
    """Those of whom the text says that they have left a post at the fund."""
    for block in blocks:
        for left in _PATTERNS["left"].finditer(block.text) if block.table is None else ():
            start = max(0, left.start() - 120)
            subject = block.text[start : left.start()]
            named = [
                person
                for person in find_people(subject)
                if _PATTERNS["before_verb"].fullmatch(subject, person.end)
            ]
            if named and (titles := titles_in(left["posts"], trusting=True)):
                evidence = cite(
                    document, block.span.start + start + named[0].start, block.span.start + left.end()
                )
                yield Person(named[0].text, tuple(map(Position, titles)), evidence, standing="retired")
