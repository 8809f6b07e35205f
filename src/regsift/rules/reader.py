"""Reads any stretch of a document as a rule."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from regsift.document import Document, Span
from regsift.lexicon import load_lexicon
from regsift.rules.limits.definitions import Definitions
from regsift.rules.limits.exceptions import Exceptions
from regsift.rules.limits.layout import Layout
from regsift.rules.limits.statements import Statement, StatementReader
from regsift.rules.model import Effect, Limit, PermittedList, Rule, Scope
from regsift.rules.permitted import find_permitted
from regsift.rules.scope.assign import Scopes, Whose


class RuleReader:
    """Knows a document's funds, definitions and exceptions. Make one for a document and keep it."""

    def __init__(self, document: Document) -> None:
        self.document = document
        self.scopes = Scopes(document)
        self.permitted = tuple(find_permitted(document, self.scopes))
        self._starts = [sentence.span.start for sentence in document.sentences]
        self._layout = Layout(document, self.scopes.names)
        self._reader = StatementReader(document.language, self._layout)
        self._statements: dict[int, Statement] = {}
        lexicon = load_lexicon("rules/limits", document.language)
        self._with_shares = self._matching(lexicon["share_patterns"])
        defining = self._matching(lexicon["definition_patterns"])
        self._definitions = Definitions(
            document, self._reader, ((i, self.scopes.region_at(self._starts[i])) for i in defining)
        )
        self._exceptions = self._find_exceptions(lexicon)
        self._lists = self._lists_by_sentence()

    def read(self, span: Span, score: float = 1.0) -> Rule:
        """The rule that a span states, read in the light of its lead-in and headings."""
        index = self._index(span.start)
        sentence = self.document.sentences[index]
        statement = self._statement(index) if span == sentence.span else self._reader.read(span, sentence)
        whose = self._whose(index, statement)
        limits, doubts = self._limits(statement, whose) if sentence.block.ticked is not False else ((), [])
        lists = self._lists.get(index, ())
        doubts += [doubt for one in lists for doubt in one.doubts]
        doubts += [whose.doubt] if whose.doubt else []
        doubts += self._layout.doubts(sentence) if limits else []
        conditions = (*statement.conditions, whose.condition) if whose.condition else statement.conditions
        effect = (
            "limits" if limits else _effect_of_ticks(span, lists, sentence.block.ticked) or statement.effect
        )
        return Rule(
            span,
            sentence,
            score,
            effect,
            whose.scope,
            conditions,
            limits,
            lists,
            tuple(dict.fromkeys(doubts)),
        )

    def scope_of(self, index: int) -> Scope:
        """Whose the sentence with an index is."""
        return self._whose(
            index, self._statement(index) if "%" in self.document.sentences[index].text else None
        ).scope

    def sentences_in(self, span: Span) -> range:
        """The indexes of the sentences that start in a span."""
        return range(bisect_left(self._starts, span.start), bisect_left(self._starts, span.end))

    def _whose(self, index: int, statement: Statement | None) -> Whose:
        owns_issuer = statement is not None and any(
            stated.limit.base == "issue" for stated in statement.limits
        )
        return self.scopes.whose(index, owns_issuer)

    def _limits(self, statement: Statement, whose: Whose) -> tuple[tuple[Limit, ...], list[str]]:
        def finish(limit: Limit) -> Limit:
            if whose.condition:
                limit = replace(limit, conditions=(*limit.conditions, whose.condition))
            return self._definitions.with_base(limit, whose.scope)

        limits = [self._exceptions.apply(stated, finish) for stated in statement.limits]
        doubts = [*statement.doubts, *self._exceptions.doubts(statement)]
        if vague := statement.vague:
            if floor := self._definitions.floor(vague, whose.scope):
                limits.append(finish(replace(floor, conditions=statement.conditions)))
            else:
                doubts.append(f"The document gives no number for “{vague.span.text}”.")
        return tuple(limits), doubts

    def _index(self, offset: int) -> int:
        return max(0, bisect_right(self._starts, offset) - 1)

    def _statement(self, index: int) -> Statement:
        if index not in self._statements:
            sentence = self.document.sentences[index]
            self._statements[index] = self._reader.read(sentence.span, sentence)
        return self._statements[index]

    def _matching(self, patterns: list[str]) -> list[int]:
        """The sentences in which one of some patterns matches. It is far quicker than reading them all."""
        text = self.document.text if self._starts else ""
        return sorted(
            {self._index(match.start()) for pattern in patterns for match in re.finditer(pattern, text)}
        )

    def _find_exceptions(self, lexicon: dict[str, Any]) -> Exceptions:
        """Exceptions count whether or not their sentences are taken for rules."""
        sentences, hint = self.document.sentences, re.compile(lexicon["exception_pattern"])
        departing = (index for index in self._with_shares if hint.search(sentences[index].text))
        candidates = sorted({*departing, *self._matching(lexicon["waiver_patterns"])})
        return Exceptions(candidates, self._statement, self._before, lambda index: sentences[index].section)

    def _before(self, index: int, reach: int) -> Iterator[int]:
        """The sentences with a percentage before one, nearest first, that are not another fund's."""
        scope = self.scopes.region_at(self._starts[index])
        first, last = bisect_left(self._with_shares, index - reach), bisect_left(self._with_shares, index)
        for other in reversed(self._with_shares[first:last]):
            if self.scopes.region_at(self._starts[other]) != scope:
                return
            yield other

    def _lists_by_sentence(self) -> dict[int, tuple[PermittedList, ...]]:
        found: dict[int, tuple[PermittedList, ...]] = {}
        for one in self.permitted:
            for index in self.sentences_in(one.span):
                found[index] = (*found.get(index, ()), one)
        return found


def _effect_of_ticks(span: Span, lists: tuple[PermittedList, ...], ticked: bool | None) -> Effect | None:
    marks = [e.allowed for one in lists for e in one.entries if span.start <= e.span.start < span.end]
    if ticked is False or (marks and all(mark is False for mark in marks)):
        return "forbids"
    return "permits" if any(marks) else None
