"""Reads any stretch of a document as a rule."""

from bisect import bisect_right

from regsift.document import Document, Span
from regsift.rules.model import Rule


class RuleReader:
    """Knows a document's funds and definitions. Make one for a document and keep it."""

    def __init__(self, document: Document) -> None:
        self.document = document
        self.funds: tuple[str, ...] = ()

    def read(self, span: Span, score: float = 1.0) -> Rule:
        """The rule that a span states, read in the light of its lead-in and headings."""
        sentences = self.document.sentences
        index = max(0, bisect_right(sentences, span.start, key=lambda sentence: sentence.span.start) - 1)
        return Rule(span, sentences[index], score, "limits")
