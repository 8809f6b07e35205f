"""What a prospectus says of its funds outside their rules, where that settles a test."""

import re
from collections.abc import Iterator
from functools import cached_property

from regsift.compliance.drafting.words import Words
from regsift.document import Sentence, Span
from regsift.rules.model import Findings
from regsift.sheets import label_key

# In characters: a chart may stand some pages after the sentence that announces it, under other headings.
_ANNOUNCED_WITHIN = 40_000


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
        """Whether a list was announced as one of the main instruments only, and so forbids none."""
        return any(0 <= span.start - start <= _ANNOUNCED_WITHIN for start in self._partial_list_starts)

    @cached_property
    def _partial_list_starts(self) -> list[int]:
        return [sentence.span.start for sentence, _ in self._said("partial_list")]

    @property
    def cites_directive(self) -> bool:
        return "2009/65" in self._findings.document.text

    def _said(self, claim: str) -> Iterator[tuple[Sentence, re.Match[str]]]:
        hint, phrase = self._words.hint(claim), self._words.phrase(claim)
        for sentence in self._findings.document.sentences:
            if hint.search(sentence.text) and (said := phrase.search(label_key(sentence.text))):
                yield sentence, said
