"""The passages of a relation: cut from the filing, and put in order by the ranker."""

from bisect import bisect_left, bisect_right
from math import ceil
from pathlib import Path

from regsift.document import Document, Span
from regsift.relations.links import Link
from regsift.relations.model import Passage
from regsift.relations.places import Places
from regsift.relations.ranking.loading import load_ranker
from regsift.relations.ranking.triples import Ranking, Triple
from regsift.relations.validation import VALID, Statement

MOST_PASSAGES = 12
# Of the passages that state a link, and of those that only use its term, this many each go to the ranker.
_MOST_RANKED = 30
# How far a passage reaches on each side of its entity, and its context on each side of the passage.
_REACH = 1000
# Ranking is most of the work, so past these numbers of relations, passages get fewer and then shorter.
_MANY, _VERY_MANY = 50, 200


class Passages:
    def __init__(self, document: Document, places: Places, model: str | Path | None, relations: int) -> None:
        self._document, self._places, self._ranker = document, places, load_ranker(model)
        self._most = ceil(_MOST_RANKED * _MANY / max(_MANY, relations))
        self._reach = _REACH * _VERY_MANY // max(_VERY_MANY, relations)
        self._starts = [sentence.span.start for sentence in document.sentences]

    def around(self, link: Link) -> Span:
        """The sentence of a link, with its label if that stands just before or after it."""
        entity = link.reference
        start, end = self._sentence_at(entity.start)
        if link.phrase and link.cue == "label":
            label_start, label_end = self._sentence_at(link.phrase.start)
            if label_end + 1 >= start and end + 1 >= label_start:
                start, end = min(start, label_start), max(end, label_end)
        return self._document.span(
            max(start, entity.start - self._reach), min(max(end, entity.end), entity.end + self._reach)
        )

    def best(self, filer: str, statements: list[Statement], uses: list[Statement]) -> tuple[Passage, ...]:
        """Those that prove the link come first, and each kind is in the ranker's order."""
        # Longer sentences say more, and ranking every "the Servicer" would take longer than all the rest.
        longest = sorted(uses, key=lambda use: use.span.start - use.span.end)
        chosen = [*statements[: self._most], *longest[: self._most]]
        contexts = [self._context(statement.span) for statement in chosen]
        triples = [
            Triple(filer, self._entity(statement.link).text, statement.link.role, context.text)
            for statement, context in zip(chosen, contexts, strict=True)
        ]
        passages = list(map(self._passage, chosen, contexts, self._ranker.rank(triples)))
        passages.sort(key=lambda passage: (passage.weight < VALID, not passage.weight, -passage.score))
        return tuple(passages[:MOST_PASSAGES])

    def _passage(self, statement: Statement, context: Span, ranking: Ranking) -> Passage:
        link, span = statement.link, statement.span
        marks = sorted({(part.start, part.end) for part in (link.reference, link.phrase) if part})
        return Passage(
            span=span,
            context=context,
            marks=tuple(self._document.span(a, b) for a, b in marks if span.start <= a and b <= span.end),
            place=self._places.name(span.start),
            section=self._document.block_at(span.start).section,
            cue=link.cue,
            weight=statement.weight,
            doubts=statement.doubts,
            score=ranking.score,
            relevance=ranking.relevance,
        )

    def _entity(self, link: Link) -> Span:
        return self._document.span(link.reference.start, link.reference.end)

    def _sentence_at(self, offset: int) -> tuple[int, int]:
        """Headings make no sentences, so a block may stand in."""
        at = bisect_right(self._starts, offset) - 1
        inside = at >= 0 and offset < self._document.sentences[at].span.end
        span = self._document.sentences[at].span if inside else self._document.block_at(offset).span
        return span.start, span.end

    def _context(self, span: Span) -> Span:
        """With the sentence on each side, unless that belongs to another section."""
        section, sentences = self._document.block_at(span.start).section, self._document.sentences
        before, after = bisect_left(self._starts, span.start), bisect_left(self._starts, span.end)
        neighbours = (*sentences[max(0, before - 1) : before], *sentences[after : after + 1])
        spans = [span, *(sentence.span for sentence in neighbours if sentence.section == section)]
        start, end = min(part.start for part in spans), max(part.end for part in spans)
        return self._document.span(max(start, span.start - self._reach), min(end, span.end + self._reach))
