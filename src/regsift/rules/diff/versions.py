"""One version of a prospectus, as the comparison sees it."""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping
from functools import cached_property
from typing import NamedTuple

from regsift.document import Span
from regsift.lexicon import load_lexicon
from regsift.rules.model import Findings, Rule, Scope
from regsift.rules.reader import RuleReader
from regsift.rules.repeats import wording

# A line or page break can cut a sentence in this many pieces, or join this many.
_MOST_PIECES = 3
_ROW_NUMBER = re.compile(r"^(?:\(?(?:\d{1,2}|[a-z]|[ivx]{1,4})[.)]\s|\d{1,2}\s(?=[A-Z][a-z]))")


class Owner(NamedTuple):
    """A scope by the funds' new names, without the funds that only one version has."""

    kind: str
    funds: frozenset[str]

    def overlaps(self, other: "Owner") -> bool:
        if self.kind == other.kind == "funds":
            return bool(self.funds & other.funds)
        named, general = (self, other) if self.kind == "funds" else (other, self)
        return named.kind != "funds" or bool(named.funds - general.funds)


class Version:
    def __init__(
        self, findings: Findings, new_names: Mapping[str, str], shared_funds: frozenset[str]
    ) -> None:
        self.findings, self.document = findings, findings.document
        self._new_names, self._shared_funds = new_names, shared_funds
        lexicon = load_lexicon("rules", self.document.language)
        self._page_reference = re.compile(lexicon["page_reference"])
        self._list_ending = re.compile(lexicon["list_ending"])
        self._keys: dict[str, str] = {}
        self._standing: dict[str, bool] = {}
        self._by_owner: dict[str, dict[Owner, list[int]]] = {}

    @cached_property
    def reader(self) -> RuleReader:
        return RuleReader(self.document)

    def key(self, text: str) -> str:
        """A text without its row's number, page references, or the "and" before a list's last item."""
        if text not in self._keys:
            bare = _ROW_NUMBER.sub("", text[:-10] + self._list_ending.sub("", text[-10:]))
            self._keys[text] = wording(self._page_reference.sub("", bare) if "age" in bare else bare)
        return self._keys[text]

    def scope(self, scope: Scope) -> Scope:
        return Scope(scope.kind, tuple(self._new_names.get(fund, fund) for fund in scope.funds))

    def owner(self, scope: Scope) -> Owner:
        funds = frozenset(self.scope(scope).funds)
        shared = funds & self._shared_funds
        if scope.kind == "all_but":
            return Owner("all_but" if shared else "all", shared)
        return Owner(scope.kind, shared or funds)

    def rules(self) -> list[Rule]:
        """The rules, and every line of the lists of what is permitted."""
        # A list's number that stands alone is no rule, whatever its score.
        rules = [rule for rule in self.findings.rules if not rule.text.rstrip(".)").isdigit()]
        if self.findings.permitted:
            taken = {rule.span.start for rule in rules}
            listed = {i for one in self.findings.permitted for i in self.reader.sentences_in(one.span)}
            spans = (self.document.sentences[index].span for index in sorted(listed))
            rules += [self.read(span) for span in spans if span.start not in taken]
        return sorted(rules, key=lambda rule: rule.span.start)

    def read(self, span: Span) -> Rule:
        """A sentence that was not taken for a rule in this version."""
        return self.reader.read(span, self._near_scores.get(span.start, 0.0))

    @cached_property
    def _near_scores(self) -> dict[int, float]:
        return {rule.span.start: rule.score for rule in self.findings.near_misses}

    @cached_property
    def sentence_keys(self) -> list[str]:
        return [self.key(sentence.text) for sentence in self.document.sentences]

    @cached_property
    def _by_key(self) -> dict[str, list[int]]:
        found = defaultdict(list)
        for index, key in enumerate(self.sentence_keys):
            found[key].append(index)
        return found

    def has_words(self, text: str) -> bool:
        """Whether a text stands anywhere, as a sentence or as a part of one or of several."""
        if text not in self._standing:
            self._standing[text] = self.has_sentence(text) or self.key(text) in self._all_words
        return self._standing[text]

    @cached_property
    def _all_words(self) -> str:
        return "".join(key for _, key in self._units)

    def has_sentence(self, text: str) -> bool:
        return self.key(text) in self._by_key

    def sentences_like(self, key: str, owner: Owner) -> list[int]:
        """The sentences with these words that are this owner's."""
        if key not in self._by_owner:
            owners = self._by_owner[key] = defaultdict(list)
            for index in self._by_key.get(key, ()):
                owners[self.sentence_owner(index)].append(index)
        return self._by_owner[key].get(owner, [])

    def sentence_owner(self, index: int) -> Owner:
        return self.owner(self.reader.scope_of(index))

    @cached_property
    def _units(self) -> list[tuple[int, str]]:
        """Where each sentence and each heading starts, with its key."""
        units = {b.span.start: self.key(b.text) for b in self.document.blocks if b.kind == "heading"}
        units |= {
            s.span.start: key for s, key in zip(self.document.sentences, self.sentence_keys, strict=True)
        }
        return sorted(units.items())

    @cached_property
    def _unit_at(self) -> dict[int, int]:
        return {start: index for index, (start, _) in enumerate(self._units)}

    def _run(self, first: int, length: int) -> str:
        return "".join(key for _, key in self._units[first : first + length])

    @cached_property
    def _runs(self) -> dict[tuple[int, Owner], list[tuple[int, int]]]:
        found = defaultdict(list)
        for first, (start, _) in enumerate(self._units):
            owner = self.owner(self.reader.scopes.region_at(start))
            for length in range(1, _MOST_PIECES + 1):
                found[hash(self._run(first, length)), owner].append((first, length))
        return found

    def has_words_of(self, other: "Version", span: Span) -> bool:
        """Whether a sentence of the other version stands here too, but cut or joined in another way."""
        owner = other.owner(other.reader.scopes.region_at(span.start))
        for first, length in other._runs_over(span):
            run = other._run(first, length)
            for mine, pieces in self._runs.get((hash(run), owner), [])[:1]:
                if self._run(mine, pieces) == run and not self._is_cut_alike(
                    mine, pieces, other, first, length
                ):
                    return True
        return False

    def _is_cut_alike(self, mine: int, pieces: int, other: "Version", first: int, length: int) -> bool:
        ours, theirs = self._units[mine : mine + pieces], other._units[first : first + length]
        starts = {sentence for sentence, _ in ours if self.document.block_at(sentence).kind != "heading"}
        return len(starts) == len(ours) and [key for _, key in ours] == [key for _, key in theirs]

    def _runs_over(self, span: Span) -> Iterator[tuple[int, int]]:
        if (index := self._unit_at.get(span.start)) is not None:
            for length in range(1, _MOST_PIECES + 1):
                yield from ((first, length) for first in range(max(0, index - length + 1), index + 1))
