"""What a document means by "assets" and by "mainly", where it says so."""

from collections.abc import Iterable
from dataclasses import replace
from itertools import pairwise
from typing import NamedTuple

from regsift.document import Document, Span
from regsift.rules.cues import Cue
from regsift.rules.limits.bases import PORTFOLIO_BASES
from regsift.rules.limits.passage import Passage
from regsift.rules.limits.statements import StatedVague, StatementReader
from regsift.rules.model import Limit, Scope

_OPENING_QUOTES, _CLOSING_QUOTES = "\"“«‘'", '"”»’'


class _BaseDefinition(NamedTuple):
    base: str
    span: Span
    scope: Scope
    excludes_cash: bool
    # The word pairs of a following "however", which names the limits for which it does not hold.
    exceptions: frozenset[tuple[str, str]]


class _FloorDefinition(NamedTuple):
    word: str
    span: Span
    scope: Scope
    limit: Limit


class Definitions:
    def __init__(
        self, document: Document, statements: StatementReader, candidates: Iterable[tuple[int, Scope]]
    ) -> None:
        self._document, self._statements = document, statements
        self._bases, self._floors = list[_BaseDefinition](), list[_FloorDefinition]()
        self._subjects: dict[str, Passage] = {}
        for index, scope in candidates:
            passage = self._passage(document.sentences[index].text)
            self._read_base(index, passage, scope)
            self._read_floors(index, passage, scope)

    def with_base(self, limit: Limit, scope: Scope) -> Limit:
        """The limit with the definition of its base, if the document gives one for its funds."""
        if limit.base_definition or not self._bases:
            return limit
        fitting = [d for d in self._bases if d.base == limit.base and _holds_for(d.scope, scope)]
        if not fitting:
            return limit
        definition = min(
            fitting, key=lambda d: (d.scope.kind != "funds", abs(d.span.start - limit.spans.value.start))
        )
        if limit.subject not in self._subjects:
            self._subjects[limit.subject] = self._passage(limit.subject)
        subject = self._subjects[limit.subject]
        # A limit on cash itself cannot be a share of all but cash.
        applies = not (definition.exceptions & _pairs(subject) or subject.first("definition", 0, 4, "cash"))
        return replace(
            limit, base_definition=definition.span, base_excludes_cash=definition.excludes_cash and applies
        )

    def floor(self, vague: StatedVague, scope: Scope) -> Limit | None:
        """The limit that "mainly" stands for, or None if the document gives it no number."""
        fitting = [d for d in self._floors if d.word == vague.word and _holds_for(d.scope, scope)]
        if not fitting:
            return None
        definition = min(fitting, key=lambda d: d.scope.kind != "funds")
        spans = replace(definition.limit.spans, value=vague.span, per=None, subject=vague.subject)
        subject = vague.subject.text if vague.subject else ""
        return replace(
            definition.limit,
            spans=spans,
            subject=subject,
            per=None,
            measure="market_value",
            value_definition=definition.span,
        )

    def _passage(self, text: str) -> Passage:
        return Passage((), text, self._document.language)

    def _read_base(self, index: int, passage: Passage, scope: Scope) -> None:
        term = next(
            (c for c in passage.all("base") if c.kind in PORTFOLIO_BASES and _is_term(passage, c)), None
        )
        if term is None or not passage.first(
            "definition", term.end, term.end + 6, "means", "leaves_out", "adds"
        ):
            return
        leaves_out = passage.first("definition", term.end, len(passage), "leaves_out")
        other_base = any(
            c.kind in PORTFOLIO_BASES and c.kind not in (term.kind, "assets")
            for c in passage.all("base", term.end)
        )
        if not (
            leaves_out or other_base or passage.first("definition", term.end, len(passage), "borrowings")
        ):
            return
        excludes_cash = bool(
            leaves_out and passage.first("definition", leaves_out.end, leaves_out.end + 12, "cash")
        )
        span, exceptions = self._with_exception(index)
        self._bases.append(_BaseDefinition(term.kind, span, scope, excludes_cash, exceptions))

    def _with_exception(self, index: int) -> tuple[Span, frozenset[tuple[str, str]]]:
        sentence, *following = self._document.sentences[index : index + 2]
        if following and following[0].block is sentence.block:
            passage = self._passage(following[0].text)
            if passage.at("exception", 0, "contrast", "derogation"):
                return self._document.span(sentence.span.start, following[0].span.end), _pairs(passage)
        return sentence.span, frozenset()

    def _read_floors(self, index: int, passage: Passage, scope: Scope) -> None:
        terms = [cue for cue in passage.all("vague") if _is_term(passage, cue)]
        if not terms:
            return
        sentence = self._document.sentences[index]
        limits = [
            s.limit
            for s in self._statements.read(sentence.span, sentence).limits
            if s.limit.unit == "percent"
        ]
        for term in terms:
            start = sentence.span.start + passage.offsets(term.start, term.end)[0]
            limit = next((limit for limit in limits if limit.spans.value.start > start), None)
            if limit and limit.op == "min":
                word = " ".join(passage.words[term.start : term.end])
                self._floors.append(_FloorDefinition(word, sentence.span, scope, limit))


def _is_term(passage: Passage, cue: Cue) -> bool:
    """Whether words are being defined: they are quoted, follow "the term", or head a glossary entry."""
    start = passage.offsets(cue.start, cue.end)[0]
    before = passage.text[max(0, start - 22) : start]
    opened = any(f" {mark}" in f" {before}" for mark in _OPENING_QUOTES)
    quoted = opened and any(mark in passage.text[start : start + 40] for mark in _CLOSING_QUOTES)
    heads = cue.start == 0 and (
        passage.word(cue.end) in (":", "¶") or passage.at("definition", cue.end, "means")
    )
    return bool(quoted or heads or passage.first("definition", cue.start - 6, cue.start, "term"))


def _holds_for(defined: Scope, used: Scope) -> bool:
    return defined.kind != "funds" or (used.kind == "funds" and set(used.funds) <= set(defined.funds))


def _pairs(passage: Passage) -> frozenset[tuple[str, str]]:
    return frozenset(pairwise(word for word in passage.words if len(word) > 4))
