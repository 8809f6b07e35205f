"""Gathering every link in a filing, from its wording and its layout."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import cache

from regsift.document import Document, Span
from regsift.relations.layout import labelled_lines, listed_names
from regsift.relations.links import Link, find_links
from regsift.relations.parties import Parties, Party, Reference
from regsift.relations.roles import ROLE_WORD
from regsift.relations.skeleton import Skeleton, role_phrases, skeleton_of
from regsift.relations.wording import pattern

# From this weight up, one statement is enough to say whom a term such as "the Indenture Trustee" means.
STRONG = 0.8


class Evidence:
    """The links of a document. Each stretch of text is reduced to its skeleton once, and only if need be."""

    def __init__(self, document: Document, parties: Parties) -> None:
        self._document, self._parties, self._text = document, parties, document.text
        self._reduce = cache(self._skeleton)
        self._sentences = [
            sentence.span
            for sentence in document.sentences
            if ROLE_WORD.search(sentence.text) or pattern("cues", "verbs").search(sentence.text)
        ]
        worded = (link for span in self._sentences for link in find_links(self._reduce(span)))
        direct = [link for link in worded if self._is_on_its_side(link)]
        direct += self._layout_links()
        self._holders = _holders_by_term(direct)
        self.links = [*direct, *self._links_through_terms()]

    def holder(self, term: str, offset: int) -> Party | None:
        """Whom a role term means: the party that it is defined for, or else the only one said to play it."""
        holders = self._holders.get(term.lower(), ())
        return self._parties.term(term, offset) or (next(iter(holders)) if len(holders) == 1 else None)

    def term_uses(self) -> Iterator[Link]:
        """The places that speak of a party by its role alone: "The Servicer was sued"."""
        for span in self._sentences:
            for phrase in role_phrases(self._text, span.start, span.end):
                # A plain "the issuer" or "the seller" is too often someone else.
                specific = " " in phrase.text or not phrase.text.islower()
                definite = specific and self._text[max(0, phrase.start - 4) : phrase.start].lower() == "the "
                if (
                    phrase.role
                    and definite
                    and not phrase.plural
                    and (party := self.holder(phrase.text, phrase.start))
                ):
                    reference = Reference(phrase.start, phrase.end, party, by_name=False)
                    yield Link(reference, phrase.role, phrase, "use of the term", 0.0)

    def _is_on_its_side(self, link: Link) -> bool:
        if link.side is None:
            return True
        party = link.reference.party
        side = "own" if self._parties.is_of_filer(party) else "other"
        return link.side == side and party is not self._parties.filer

    def _skeleton(self, span: Span, more: Iterable[Reference] = ()) -> Skeleton:
        references = [*self._parties.references(span.start, span.end), *more]
        references.sort(key=lambda reference: reference.start)
        return skeleton_of(self._text, span.start, span.end, references)

    def _layout_links(self) -> Iterator[Link]:
        lines = list(_lines(self._document))
        for at, line in enumerate(lines):
            if ROLE_WORD.search(line.text):
                yield from labelled_lines(lines, at, self._reduce)
        has_role = cache(lambda span: bool(ROLE_WORD.search(span.text)))
        for sentence in self._document.sentences:
            above = [
                *sentence.lead_ins[-1:],
                *(heading.span for cell in sentence.cells for heading in cell.headings),
            ]
            if any(map(has_role, above)):
                yield from listed_names(sentence, self._reduce)

    def _links_through_terms(self) -> Iterator[Link]:
        """A term can pass on a second role: "The Indenture Trustee will act as paying agent"."""
        for span in self._sentences:
            subjects = {
                Reference(phrase.start, phrase.end, party, by_name=True)
                for phrase in role_phrases(self._text, span.start, span.end)
                if self._is_subject(phrase.start, phrase.end)
                and (party := self.holder(phrase.text, phrase.start))
            }
            if subjects:
                links = find_links(self._skeleton(span, subjects))
                yield from (link for link in links if link.reference in subjects and link.weight >= STRONG)

    def _is_subject(self, start: int, end: int) -> bool:
        before = self._text[max(0, start - 24) : start]
        named = re.search(r"\b[Tt]he $", before) and not re.search(r"\b(?:as|is|be) the $", before)
        acts = pattern("cues", "acts").match(self._text, end) or pattern("cues", "means").search(before)
        return bool(named and acts)


def _lines(document: Document) -> Iterator[Span]:
    """Blocks, and the rows of tables. Contents entries look like labels, so they are left out."""
    for block in document.blocks:
        if block.table:
            yield from (row.span for row in block.table.rows)
        elif block.kind != "contents":
            yield block.span


def _holders_by_term(links: Iterable[Link]) -> dict[str, set[Party]]:
    holders = defaultdict(set)
    for link in links:
        if link.phrase and link.weight >= STRONG and link.reference.party.marked:
            holders[link.phrase.text.lower()].add(link.reference.party)
    return holders
