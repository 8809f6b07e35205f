"""Weighing the links of a whole filing, to tell a relation that it shows from one that it only suggests."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from math import prod

from regsift.document import Span
from regsift.mentions.names.matching import name_parts
from regsift.mentions.names.organisations import is_public_body
from regsift.relations.evidence import STRONG, Evidence
from regsift.relations.links import Link
from regsift.relations.parties import Parties, Party
from regsift.relations.places import Places
from regsift.relations.roles import Role
from regsift.relations.wording import pattern

VALID = 0.5
# Filings repeat themselves, so each further statement counts for half, and only the first few count.
_REPEAT_SHARE = 0.5
_MOST_STATEMENTS = 4
# The roles that a filer plays towards its own securities and subsidiaries.
_FILERS_OWN_ROLES = ("guarantor", "issuer", "seller", "servicer")
_CONDITION_REACH = 12
_VERB_REACH = 60


@dataclass(frozen=True, slots=True)
class Statement:
    """A link in its sentence, with the weight that is left after its doubts."""

    link: Link
    span: Span
    weight: float
    doubts: tuple[str, ...]


class Validator:
    def __init__(self, parties: Parties, evidence: Evidence, places: Places) -> None:
        self._parties, self._evidence, self._places = parties, evidence, places
        self._roles: dict[Party, set[Role]] = defaultdict(set)
        for link in evidence.links:
            if link.weight >= STRONG:
                self._roles[link.reference.party].add(link.role)
        # An affiliate of one of these is the filer's too.
        self._affiliates = {
            link.reference.party
            for link in evidence.links
            if link.role == "affiliate" and link.weight >= VALID and not self._is_third_partys(link)
        }

    def weigh(self, link: Link, span: Span) -> Statement:
        doubts = dict([*self._of_party(link), *self._of_wording(link, span), *self._of_place(link, span)])
        return Statement(link, span, link.weight * prod(doubts.values()), tuple(doubts))

    def _of_party(self, link: Link) -> Iterator[tuple[str, float]]:
        party = link.reference.party
        if not (party.marked or link.in_company):
            yield "the name is not marked as an organisation's", 0.6
        if (link.phrase is None or link.role == "affiliate") and is_public_body(party.name):
            yield "it is a public body, which serves all alike", 0.3
        elif link.cue == "verb" and not self._parties.is_of_filer(party):
            yield "it may describe an asset that the filer holds", 0.8
        if link.cue == "verb" and party.marked and not _is_legal_entity(party):
            yield "the name may be a division's or a brand", 0.75
        if party is self._parties.filer and link.role not in _FILERS_OWN_ROLES:
            if link.role in ("affiliate", "counterparty"):
                yield "the filer is the party that has one", 0.2
            elif not link.reference.by_name:
                yield "it describes the filer's own business", 0.45
        if link.role == "affiliate" and self._is_third_partys(link) and link.owner not in self._affiliates:
            yield "it is a third party's affiliate", 0.2

    def _is_third_partys(self, link: Link) -> bool:
        """An affiliation counts if it is with the filer's group, or between parties to its affairs."""
        party, owner = link.reference.party, link.owner
        if owner is None or self._parties.is_of_filer(party) or self._roles[party] - {"affiliate"}:
            return False
        return owner == "other" or not self._parties.is_of_filer(owner)

    def _of_wording(self, link: Link, span: Span) -> Iterator[tuple[str, float]]:
        if link.cue in ("label", "table"):
            return
        text, party, phrase = span.body.text, link.reference.party, link.phrase
        if phrase is None:
            start, end = link.reference.start - _VERB_REACH, link.reference.end + _CONDITION_REACH
            if pattern("doubt", "may").search(text, max(span.start, start), min(span.end, end)):
                yield "it is only supposed", 0.4
            return
        is_term = not phrase.plural and text[phrase.start - 4 : phrase.start] == "the "
        unproven = link.role not in self._roles[party]
        if is_term and unproven and self._evidence.holder(phrase.text, phrase.start) not in (None, party):
            yield "the filing gives this term to another party", 0.2
        if link.cue == "listed among" and pattern("doubt", "competitors").search(span.text):
            yield "it is named as a competitor", 0.3
        elif link.cue == "listed among" and link.role != "affiliate" and phrase.start < link.reference.start:
            around = text[max(span.start, phrase.start - _VERB_REACH) : phrase.end + _CONDITION_REACH]
            if pattern("doubt", "whole_trade").match(around):
                yield "it is only an example of its trade", 0.7
        if pattern("doubt", "for_others").match(text, phrase.end):
            yield "it plays the role for its own customers", 0.4
        outsider = link.role == "issuer" and not self._parties.is_of_filer(party)
        if outsider and pattern("doubt", "lending").search(span.text):
            yield "it issues letters of credit, not securities", 0.4
        first, last = sorted((link.reference.start, phrase.start))
        conditional = pattern("doubt", "condition").search(text, max(0, first - _CONDITION_REACH), first)
        if conditional or pattern("doubt", "may").search(text, first, last):
            yield "it is only supposed", 0.4

    def _of_place(self, link: Link, span: Span) -> Iterator[tuple[str, float]]:
        if self._places.is_in("risk_factors", span.start):
            if pattern("doubt", "supposed").search(span.text):
                yield "a supposition in the risk factors", 0.5
            else:
                yield "it stands in the risk factors", 0.8
        elif self._places.is_in("biographies", span.start):
            yield "it stands among the biographies", 0.5


def _is_legal_entity(party: Party) -> bool:
    name = name_parts(party.name)
    return bool(name.forms or {"bank", "trust"}.intersection(name.words))


def confidence(statements: Sequence[Statement]) -> float:
    """The chance that at least one statement is right. The same words twice are one statement."""
    by_wording: dict[str, float] = {}
    for statement in statements:
        wording = re.sub(r"[\W\d]+", "", statement.span.text.lower())
        by_wording[wording] = max(statement.weight, by_wording.get(wording, 0.0))
    best, *others = sorted(by_wording.values(), reverse=True)[:_MOST_STATEMENTS]
    return 1 - (1 - best) * prod(1 - _REPEAT_SHARE * weight for weight in others)


def reasons(statements: Sequence[Statement], places: Places) -> tuple[str, ...]:
    """The evidence in words: how often and how it is stated, in how many parts, and the doubts."""
    cues = Counter(statement.link.cue for statement in statements)
    found = [cue if count == 1 else f"{cue} ({count} times)" for cue, count in cues.most_common()]
    if (parts := len({places.name(statement.span.start) for statement in statements})) > 1:
        found.append(f"in {parts} parts of the filing")
    return (*found, *max(statements, key=lambda statement: statement.weight).doubts)
