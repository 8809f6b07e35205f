"""What a prospectus says of its funds outside their rules, where that settles a test."""

import re
from bisect import bisect_right
from collections.abc import Iterator
from functools import cached_property

from regsift.compliance.drafting.words import Words
from regsift.document import Sentence, Span
from regsift.rules.model import Findings
from regsift.sheets import label_key


class Claims:
    def __init__(self, findings: Findings, words: Words) -> None:
        self._findings, self._words = findings, words

    @cached_property
    def may_use_index_limits(self) -> bool:
        """Whether the higher limits for index funds are granted, and a fund here may be one."""
        is_granted = any(
            limit.per == "issuer" and "index" in self._words.mentioned("exceptions", rule.text)
            for rule in (*self._findings.rules, *self._findings.near_misses)
            for limit in rule.limits
        )
        return is_granted and not self.tracks_no_index

    @cached_property
    def tracks_no_index(self) -> bool:
        """Silence proves it only where the funds are described here, and not in supplements."""
        denial = self._words.phrase("denial")
        # A sentence with a percentage is the derogation itself.
        if any("%" not in said.string and not denial.search(said[0]) for _, said in self._said("tracking")):
            return False
        return len(self._findings.funds) > 1 or any(self._said("active"))

    @cached_property
    def currency(self) -> str | None:
        """The currency of the accounts, if the document has one fund and names one."""
        terms = self._words.patterns("terms")
        named = {
            key.split()[1]
            for _, said in self._said("accounts")
            for key, pattern in terms.items()
            if key.startswith("currency") and pattern.search(said.string, said.start())
        }
        return named.pop() if len(named) == 1 and len(self._findings.funds) < 2 else None

    @cached_property
    def is_american(self) -> bool:
        """Whether the fund is a US one, for which "foreign" means outside the United States."""
        return not self.cites_directive and any(self._said("american"))

    def is_partial_list(self, span: Span) -> bool:
        """Whether a list's section says that it gives only the main instruments, and so forbids none."""
        sentences = self._findings.document.sentences
        place = bisect_right(sentences, span.start, key=lambda sentence: sentence.span.start)
        section = sentences[max(place - 1, 0)].section
        return any(section[: len(partial)] == partial for partial in self._partial_sections)

    @cached_property
    def _partial_sections(self) -> set[tuple[str, ...]]:
        return {sentence.section for sentence, _ in self._said("partial_list")}

    @property
    def cites_directive(self) -> bool:
        return "2009/65" in self._findings.document.text

    def _said(self, claim: str) -> Iterator[tuple[Sentence, re.Match[str]]]:
        hint, phrase = self._words.hint(claim), self._words.phrase(claim)
        for sentence in self._findings.document.sentences:
            if hint.search(sentence.text) and (said := phrase.search(label_key(sentence.text))):
                yield sentence, said
