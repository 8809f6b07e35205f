"""The officers who sign the letter to the shareholders."""

from collections.abc import Iterator, Sequence
from itertools import pairwise

from regsift.document import Block, Document
from regsift.facts.evidence import cite
from regsift.facts.patterns import load_patterns
from regsift.facts.reports.model import Person
from regsift.facts.reports.people.names import opening_name
from regsift.facts.reports.people.posts import dated, titles_in
from regsift.facts.reports.printed.lines import split_lines
from regsift.facts.reports.providers.claims import may_be_provider
from regsift.mentions.names.organisations import is_organisation_name

_CLOSING = load_patterns("reports/people", "letters")["closing"]
_SIGNATURE_LINES = 7


def letter_writers(document: Document, blocks: Sequence[Block]) -> Iterator[Person]:
    """A post with a firm's name after it is held at the adviser."""
    for at, block in enumerate(blocks):
        if not _CLOSING.match(block.text):
            continue
        near = blocks[at : at + _SIGNATURE_LINES]
        lines = [line for block in near for line in split_lines(block.span)][:_SIGNATURE_LINES]
        if any(is_organisation_name(line.text) and may_be_provider(line.text) for line in lines):
            continue
        for line, below in pairwise(lines):
            opening = opening_name(line.text)
            if (
                opening
                and not opening_name(below.text)
                and (titles := titles_in(f"{opening.rest}\n{below.text}"))
            ):
                yield Person(opening.name, dated(titles, ()), cite(document, line.start, below.end))
