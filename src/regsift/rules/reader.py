"""Reads any stretch of a document as a rule."""

from bisect import bisect_right
from collections.abc import Iterator

from regsift.document import Document, Span
from regsift.lexicon import load_lexicon
from regsift.rules.limits.definitions import Definitions
from regsift.rules.limits.exceptions import Exceptions
from regsift.rules.limits.statements import Statement, StatementReader
from regsift.rules.model import Limit, Rule, Scope


class RuleReader:
    """Knows a document's funds, definitions and exceptions. Make one for a document and keep it."""

    def __init__(self, document: Document) -> None:
        self.document = document
        self.funds: tuple[str, ...] = ()
        self._starts = [sentence.span.start for sentence in document.sentences]
        self._reader = StatementReader(document.language)
        self._statements: dict[int, Statement] = {}
        lexicon = load_lexicon("rules/limits", document.language)
        defining = [(index, self._scope(index)) for index in self._holding(lexicon["definition_hints"])]
        self._definitions = Definitions(document, self._reader, defining)
        self._exceptions = Exceptions(
            self._holding(lexicon["exception_hints"]), self._statement, self._before
        )

    def _scope(self, index: int) -> Scope:
        return Scope()

    def read(self, span: Span, score: float = 1.0) -> Rule:
        """The rule that a span states, read in the light of its lead-in and headings."""
        index = self._index(span.start)
        sentence, scope = self.document.sentences[index], self._scope(index)
        statement = self._statement(index) if span == sentence.span else self._reader.read(span, sentence)

        def finish(limit: Limit) -> Limit:
            return self._definitions.with_base(limit, scope)

        limits = [self._exceptions.apply(stated, finish) for stated in statement.limits]
        doubts = [*statement.doubts, *self._exceptions.doubts(statement)]
        if vague := statement.vague:
            if floor := self._definitions.floor(vague, scope):
                limits.append(finish(floor))
            else:
                doubts.append(f"The document gives no number for “{vague.span.text}”.")
        effect = "limits" if limits else statement.effect
        return Rule(
            span, sentence, score, effect, scope, statement.conditions, tuple(limits), (), tuple(doubts)
        )

    def _index(self, offset: int) -> int:
        return max(0, bisect_right(self._starts, offset) - 1)

    def _statement(self, index: int) -> Statement:
        if index not in self._statements:
            sentence = self.document.sentences[index]
            self._statements[index] = self._reader.read(sentence.span, sentence)
        return self._statements[index]

    def _holding(self, hints: list[str]) -> list[int]:
        """The sentences that hold one of some strings. It is far quicker than reading them all."""
        text, found = self.document.text, set[int]()
        for hint in hints:
            at = text.find(hint)
            while at >= 0 and self._starts:
                found.add(self._index(at))
                at = text.find(hint, at + 1)
        return sorted(found)

    def _before(self, index: int, reach: int) -> Iterator[int]:
        scope = self._scope(index)
        for other in range(index - 1, max(-1, index - 1 - reach), -1):
            yield other
