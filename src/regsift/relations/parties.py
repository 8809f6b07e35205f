"""The organisations of a filing, each once, under all the names and terms that the filing uses for it."""

import re
from bisect import bisect_right
from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple

from regsift.mentions.names.aliases import Alias, aliases_after
from regsift.mentions.names.matching import (
    display_name,
    initials,
    is_short_for,
    name_key,
    name_parts,
    same_name,
)
from regsift.mentions.names.organisations import Organisation, find_organisations, organisation_at
from regsift.mentions.names.people import find_people
from regsift.mentions.names.vocabulary import vocabulary
from regsift.relations.roles import ROLE_WORD, normal_role
from regsift.relations.wording import pattern, words

_CAPITALISED_WORD = re.compile(r"(?<![\w&-])[A-Z][\w&]{0,40}")
_PHRASE_WORD = re.compile(r"[\w&.-]{0,40}[\w&]")
_ARTICLE = re.compile(r"\b(?:the|an?) $")
_LONGEST_TERM_WORDS = 5
# A short name that fits more full names than this says nothing.
_MOST_CANDIDATES = 200


@dataclass(eq=False, slots=True)
class Party:
    """`marked` says that a legal form or a word such as "Bank" shows it to be an organisation."""

    marked: bool
    spellings: Counter[str] = field(default_factory=Counter)
    aliases: dict[str, None] = field(default_factory=dict)
    former_names: dict[str, None] = field(default_factory=dict)
    # The party that it became, if the filing gives this as a former name.
    renamed_to: "Party | None" = None

    @property
    def name(self) -> str:
        """Its fullest spelling, by choice one that is not in capitals."""

        def merit(spelling: str) -> tuple[bool, bool, int]:
            return bool(name_parts(spelling).forms), not spelling.isupper(), self.spellings[spelling]

        return display_name(max(self.spellings, key=merit))

    @property
    def present(self) -> "Party":
        party = self
        while party.renamed_to:
            party = party.renamed_to
        return party


class Reference(NamedTuple):
    """A place that speaks of a party. `by_name` is false for a term such as "the Company"."""

    start: int
    end: int
    party: Party
    by_name: bool


class Parties:
    def __init__(self, text: str, filer: str | None) -> None:
        self._text = text
        self._by_key: dict[str, list[Party]] = defaultdict(list)
        # By first word and by initials: how a short name opens.
        self._by_opening: dict[str, list[Party]] = defaultdict(list)
        self._by_spelling: dict[str, Party] = {}
        # Each term's definitions, as (offset, party), in order.
        self._terms: dict[str, list[tuple[int, Party]]] = defaultdict(list)
        self._filer = self._add(filer, marked=True) if filer else Party(marked=False)
        for term in words("filer_terms") if filer else ():
            self._terms[term].append((-1, self._filer))
        self._read_names()
        self._read_glossary()

    @property
    def filer(self) -> Party:
        return self._filer.present

    def all(self) -> list[Party]:
        return [party for group in self._by_key.values() for party in group if not party.renamed_to]

    def is_of_filer(self, party: Party) -> bool:
        """Whether it is the filer or, to judge by its name or its defined term, of the filer's group."""
        if any(alias.lower() in words("insiders") for alias in party.aliases):
            return True
        if party is self.filer or not self.filer.spellings:
            return party is self.filer
        mine, theirs = name_parts(self.filer.name).words, name_parts(party.name).words
        length = 2 if mine and (mine[0] in words("weak_first_words") or len(mine[0]) < 3) else 1
        return mine[:length] == theirs[:length]

    def term(self, term: str, offset: int) -> Party | None:
        """What a defined term means at a place: its last definition before there, or else its first."""
        if not (definitions := self._terms.get(term)):
            return None
        before = bisect_right(definitions, offset, key=lambda definition: definition[0])
        return definitions[max(0, before - 1)][1].present

    def references(self, start: int, end: int) -> list[Reference]:
        """The names and defined terms in a stretch of the text, in order. Terms for roles are left out."""
        text = self._text[start:end]
        found = [
            Reference(start + name.start, start + name.end, party, by_name=True)
            for name in find_organisations(text, bare=True)
            if (party := self._resolve(name, start + name.start))
        ]
        found += self._term_references(start, end)
        kept: list[Reference] = []
        for reference in sorted(found, key=lambda reference: (reference.start, -reference.end)):
            if not kept or reference.start >= kept[-1].end:
                kept.append(reference)
        return kept

    def _read_names(self) -> None:
        names = [
            (name, aliases_after(self._text, name.end)[0])
            for name in find_organisations(self._text, bare=True)
        ]
        # Full names first, so that a short name finds them wherever they stand.
        for name, _ in names:
            if name.sign == "legal_form":
                self._add(name.text, marked=True)
        for name, aliases in names:
            if name.sign == "head" and not self._is_term(name):
                self._count_short(name.text)
            if aliases and (party := self._defined_party(name, aliases)):
                for alias in aliases:
                    self._add_alias(party, alias)

    def _is_term(self, name: Organisation) -> bool:
        return name.text in self._terms

    def _count_short(self, name: str) -> None:
        if name not in self._by_spelling and (fuller := self._only_fuller_name(name)):
            self._by_spelling[name] = fuller
            fuller.aliases[name] = None
        elif name not in self._by_spelling or name in self._by_spelling[name].spellings:
            self._add(name, marked=True)

    def _defined_party(self, name: Organisation, aliases: list[Alias]) -> Party | None:
        """A bare name is often a law or a measure, so its terms count only if they show it to be a party."""
        if name.sign != "none":
            return self.term(name.text, name.start) or self._by_spelling[name.text].present
        telling = any(alias.kind != "defined" or normal_role(alias.text) for alias in aliases)
        return self._resolve(name, name.start) if telling or name_key(name.text) in self._by_key else None

    def _read_glossary(self) -> None:
        entries = list(pattern("glossary", "entry").finditer(self._text))
        for table in pattern("glossary", "table").finditer(self._text):
            entries += pattern("glossary", "row").finditer(self._text, *table.span(1))
        for entry in entries:
            name = organisation_at(self._text, entry.end())
            if name and name.sign != "none" and (party := self._resolve(name, name.start)):
                for term in entry[1].split(" or "):
                    self._add_alias(party, Alias(*entry.span(1), term.strip(), "defined"))
        for definitions in self._terms.values():
            definitions.sort(key=lambda definition: definition[0])

    def _add(self, name: str, *, marked: bool) -> Party:
        party = self._by_spelling.get(name) or self._namesake(name)
        if party is None:
            party = Party(marked)
            self._by_key[name_key(name)].append(party)
            for opening in {*name_parts(name).words[:1], *(key for key in initials(name) if len(key) > 2)}:
                self._by_opening[opening].append(party)
        party.spellings[name] += 1
        self._by_spelling[name] = party
        return party

    def _namesake(self, name: str) -> Party | None:
        group = self._by_key.get(name_key(name), ())
        return next((party for party in group if _is_spelling_of(name, next(iter(party.spellings)))), None)

    def _only_fuller_name(self, name: str) -> Party | None:
        """The one party whose name is this and a stock word more: "Acme Credit [Services LLC]"."""
        short = name_parts(name).words
        fuller = [p for p in self._starting_like(name) if name_parts(p.name).words[: len(short)] == short]
        if name_key(name) in self._by_key or len(fuller) != 1:
            return None
        more = name_parts(fuller[0].name).words[len(short) :]
        # "Acme Bank Trust Company" is another body than "Acme Bank".
        return fuller[0] if len(more) == 1 and more[0] in vocabulary().heads - {"bank", "trust"} else None

    def _starting_like(self, name: str) -> list[Party]:
        candidates = self._by_opening.get("".join(name_parts(name).words[:1]), [])
        return [party for party in candidates if party.marked] if len(candidates) <= _MOST_CANDIDATES else []

    def _add_alias(self, party: Party, alias: Alias) -> None:
        if alias.kind in ("former", "current"):
            other = self._add(alias.text, marked=True).present
            old, new = (other, party.present) if alias.kind == "former" else (party.present, other)
            # A name that the filer took over from another party stays the filer's.
            if old is not new and (old is not self.filer or alias.kind == "current"):
                old.renamed_to = new
                new.former_names |= {old.name: None, **old.former_names}
            return
        term = re.sub("^[Tt]he ", "", alias.text)
        if term and not term.split()[-1].islower() and term.split()[-1].lower() not in words("things"):
            self._terms[term].append((alias.start, party))
            if name_key(term) != name_key(party.name):
                party.aliases[term] = None

    def _resolve(self, name: Organisation, offset: int) -> Party | None:
        if name.sign != "legal_form" and (party := self.term(re.sub("^The ", "", name.text), offset)):
            return party
        if party := self._by_spelling.get(name.text) or self._namesake(name.text):
            return party.present
        if name.sign != "none":
            return self._add(name.text, marked=True)
        # The few characters before it may hold a person's title.
        if not self._may_be_name(name.text) or find_people(
            self._text[max(0, offset - 5) : offset + len(name.text)]
        ):
            return None
        if party := self._shortened(name.text):
            return party.present
        # "the Sponsor Parties" is a term, and "Offshore" in "Offshore Agent" is a qualifier.
        is_term = name.text.startswith("The ") or _ARTICLE.search(self._text, max(0, offset - 4), offset)
        qualifies = (
            ROLE_WORD.match(self._text, offset + len(name.text) + 1)
            and self._text[offset + len(name.text)] == " "
        )
        return None if is_term or qualifies else self._add(name.text, marked=False)

    def _may_be_name(self, name: str) -> bool:
        parts = name.lower().split()
        if (
            parts[-1] in words("things")
            or parts[-1].removesuffix("s") in words("capacities")
            or normal_role(name)
        ):
            return False
        ordinary = all(part in self._lower_case_words or part in words("qualifiers") for part in parts)
        return not ordinary and not (len(parts) == 1 and parts[0].endswith("ing"))

    @cached_property
    def _lower_case_words(self) -> set[str]:
        """Words that the filing also writes without a capital, outside web addresses, are not names."""
        return {word for word in set(self._text.split()) if word.islower()}

    def _shortened(self, name: str) -> Party | None:
        if self.filer.spellings and is_short_for(name, self.filer.name):
            return self.filer
        fuller = {party.present for party in self._starting_like(name) if is_short_for(name, party.name)}
        return fuller.pop() if len(fuller) == 1 else None

    def _term_references(self, start: int, end: int) -> Iterator[Reference]:
        for first in _CAPITALISED_WORD.finditer(self._text, start, end):
            longest, at = None, first.start()
            for _ in range(_LONGEST_TERM_WORDS):
                if not (word := _PHRASE_WORD.match(self._text, at, end)):
                    break
                if self._text[first.start() : word.end()] in self._terms:
                    longest = word.end()
                at = word.end() + 1
            if longest and self._stands_alone(first.start(), longest):
                term = self._text[first.start() : longest]
                if not normal_role(term) and term.lower() not in words("capacities"):
                    yield from self._term_reference(term, first.start())

    def _term_reference(self, term: str, start: int) -> Iterator[Reference]:
        if party := self.term(term, start):
            plain = term in words("filer_terms") or (
                party is self.filer and term.lower() in vocabulary().heads
            )
            yield Reference(start, start + len(term), party, by_name=not plain)

    def _stands_alone(self, start: int, end: int) -> bool:
        """ "Company" is no term in "Holding Company Act", nor "Parent" in "Parent Guarantor"."""
        before = self._text[max(0, start - 30) : start].rsplit(" ", 2)[-2:]
        inside = len(before) == 2 and not before[1] and before[0].isalpha() and before[0].istitle()
        opens = inside and (before[0] == "The" or before[0].lower() in vocabulary().breaks)
        return (opens or not inside) and not re.match(" [A-Z]", self._text[end : end + 2])


def _is_spelling_of(name: str, known: str) -> bool:
    """A legal form may be left out, but "Acme & Co." is not "Acme", nor "Acme Bank" "Acme Bank Corp."."""
    mine, theirs = name_parts(name), name_parts(known)
    if mine.forms and not theirs.forms:
        return False
    holding = not mine.forms and mine.words[-1:] == ("bank",) and theirs.forms & {"corp", "inc"}
    return same_name(name, known) and not holding
