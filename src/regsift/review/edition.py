"""A document that has just been read, with the cases that its review will start from."""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace
from functools import cached_property

from regsift.document import Span
from regsift.review.cases import Case, Extent, Origin
from regsift.review.quotes import extent_of, repeat_key, statement_key
from regsift.rules.model import Findings, Rule
from regsift.rules.reader import RuleReader
from regsift.rules.repeats import wording


def identity(rule: Rule) -> object:
    """Equal for two rules that say the same for the same funds, in one document or in two."""
    return statement_key(rule), rule.scope.kind, frozenset(map(wording, rule.scope.funds))


class Edition:
    def __init__(self, findings: Findings) -> None:
        self.findings, self.document = findings, findings.document
        self.cases: dict[Extent, Case] = {}
        self._read = {extent_of(rule.span): rule for rule in (*findings.rules, *findings.near_misses)}
        self._add(findings.near_misses, "near_miss")
        self._add(findings.rules, "proposed")
        self._propose_bare_lists()

    def _add(self, rules: tuple[Rule, ...], origin: Origin) -> None:
        for rule in rules:
            self.put(Case(extent_of(rule.span), origin, repeat_key(rule), round(rule.score, 4)))

    def _propose_bare_lists(self) -> None:
        """A list of what is permitted reaches the rule book through its rules, so each needs a proposal."""
        covered = {listed for rule in self.findings.rules for listed in rule.permitted}
        sentences = self.document.sentences
        for listed in self.findings.permitted:
            first = bisect_left(sentences, listed.span.start, key=lambda sentence: sentence.span.start)
            if listed not in covered and first < len(sentences):
                self.put(replace(self.case(self.read(extent_of(sentences[first].span))), origin="proposed"))

    def put(self, case: Case) -> None:
        self.cases[case.passage] = case

    def case(self, rule: Rule) -> Case:
        """The case of a rule's passage, which is new if the model passed the words over."""
        passage = extent_of(rule.span)
        return self.cases.get(passage) or Case(passage, "earlier", repeat_key(rule))

    def read(self, extent: Extent) -> Rule:
        if extent not in self._read:
            self._read[extent] = self._reader.read(self.document.span(*extent))
        return self._read[extent]

    @cached_property
    def _reader(self) -> RuleReader:
        return RuleReader(self.document)

    def quoted(self) -> list[Rule]:
        """The readings that the cases refer to."""
        carried = (case.carried.extent for case in self.cases.values() if case.carried)
        return [self.read(extent) for extent in {*self.cases, *filter(None, carried)}]

    def standing(self) -> Findings:
        """The rules as they stand before the review: those carried over, and the other proposals."""
        extents = (case.default.extent if case.default else at for at, case in self.cases.items())
        return replace(self.findings, rules=tuple(map(self.read, sorted(filter(None, extents)))))

    @cached_property
    def _sentences(self) -> dict[str, list[Span]]:
        found = defaultdict[str, list[Span]](list)
        for sentence in self.document.sentences:
            found[wording(sentence.text)].append(sentence.span)
        return found

    def sentences_like(self, text: str) -> list[Span]:
        return self._sentences.get(wording(text), [])

    def twins(self, rule: Rule) -> list[Rule]:
        """Where this document says what a rule says, for the same funds."""
        spans = self.sentences_like(rule.text) if rule.span == rule.sentence.span else self._copies(rule)
        wanted = identity(rule)
        return [twin for span in spans if identity(twin := self.read(extent_of(span))) == wanted]

    def _copies(self, rule: Rule) -> Iterator[Span]:
        at = self.document.text.find(rule.text)
        while at >= 0:
            if copy := self.shifted(rule, at - rule.span.start):
                yield copy
            at = self.document.text.find(rule.text, at + 1)

    def shifted(self, rule: Rule, shift: int) -> Span | None:
        """Another document's rule at a place in this one, if its words stand there."""
        old, span, sentence = rule.span.body.text, rule.span, rule.sentence.span
        # A part of a sentence is unchanged only if the rest is too: a new "unless" may follow it.
        start, end = min(span.start, sentence.start), max(span.end, sentence.end)
        end += old[end - 1] not in ".;:"
        if start + shift < 0 or self.document.text[start + shift : end + shift] != old[start:end]:
            return None
        return self.document.span(span.start + shift, span.end + shift)
