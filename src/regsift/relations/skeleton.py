"""A sentence with each party and each role reduced to one character, for the link patterns to match."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple, cast

from regsift.mentions.names.aliases import aliases_after
from regsift.mentions.names.vocabulary import vocabulary
from regsift.relations.parties import Reference
from regsift.relations.roles import ROLE_WORD, Role
from regsift.relations.wording import LEXICON, pattern, words

# Private-use characters, which stand for nothing in a document.
PARTY, ROLE, ROLES, CAPACITY = "\ue000\ue001\ue002\ue003"
_BLANK_OUT = str.maketrans(dict.fromkeys((PARTY, ROLE, ROLES, CAPACITY), " "))

_NOUN = re.compile(
    rf"(?:\bco-)?(?:{ROLE_WORD.pattern}|\b(?:{'|'.join(sorted(words('capacities')))})s?\b)", re.IGNORECASE
)
_QUALIFIER = rf"(?:co-)?(?:{'|'.join(sorted(words('qualifiers')))})"
_QUALIFIERS = re.compile(rf"(?<![\w-])(?:{_QUALIFIER} (?:and (?={_QUALIFIER} ))?){{1,4}}$", re.IGNORECASE)
_NEXT_WORD = re.compile(r"['’]s?(?= )|-\w| ([A-Za-z]{1,20})\b")
_BRACKETS = re.compile(r",? ?\((?:[^()\t]|\([^()]{0,100}\)){1,300}\)|[*†]{1,3}|\.(?= [a-z])")
_GIVES_ROLE = re.compile(
    r"(?:(?:[\"“]|``)(?:[\w-]{1,20} ){0,3}|\(|[(,] ?(?:the|an?) |\bas (?:the )?)$", re.IGNORECASE
)
_ENDS_TERM = re.compile(r"[,.]?(?:[\"”)]|'')|,| (?:and|to|under|on behalf) ")
_OFFICE = re.compile(
    LEXICON["brackets"]["office"].replace("<place>", f"(?:{'|'.join(sorted(vocabulary().places))})"),
    re.IGNORECASE,
)
_LONGEST_QUALIFIERS = 80


class RolePhrase(NamedTuple):
    """A role with its qualifiers, or another capacity, for which `role` is None."""

    start: int
    end: int
    text: str
    role: Role | None

    @property
    def plural(self) -> bool:
        return self.text[-1] in "sS"


@dataclass(frozen=True, slots=True)
class Skeleton:
    text: str
    # What the character at each place stands for.
    parties: dict[int, Reference]
    roles: dict[int, RolePhrase]

    def parties_in(self, start: int, end: int) -> list[tuple[int, Reference]]:
        return [(at, self.parties[at]) for at in range(start, end) if at in self.parties]

    def roles_in(self, start: int, end: int) -> list[RolePhrase]:
        return [self.roles[at] for at in range(start, end) if at in self.roles]


def role_phrases(text: str, start: int, end: int) -> Iterator[RolePhrase]:
    """Those that name a party: not "counterparty risk", nor "the Trustee's fees"."""
    floor = start
    for noun in _NOUN.finditer(text, start, end):
        following = _NEXT_WORD.match(text, noun.end(), end)
        if following and (not following[1] or following[1].lower() in words("attributes")):
            continue
        qualifiers = _QUALIFIERS.search(text, max(floor, noun.start() - _LONGEST_QUALIFIERS), noun.start())
        first, floor = (qualifiers or noun).start(), noun.end()
        yield RolePhrase(first, floor, text[first:floor], cast("Role | None", noun.lastgroup))


def skeleton_of(text: str, start: int, end: int, references: Sequence[Reference]) -> Skeleton:
    builder, at = _Builder(text), start
    by_start = {reference.start: reference for reference in references}
    for reference in references:
        if reference.start < at:
            continue
        article = text[max(at, reference.start - 4) : reference.start].lower() == "the "
        builder.add_words(at, reference.start - 4 * article)
        at = min(end, _end_of_remarks(text, reference.end, end, by_start))
        successor = pattern("brackets", "succeeded").match(text, reference.end)
        starts = (successor.end(), successor.end() - len("The ")) if successor else ()
        builder.add_party(next((by_start[s] for s in starts if s in by_start), reference), at)
    builder.add_words(at, end)
    return Skeleton("".join(builder.pieces), builder.parties, builder.roles)


def _end_of_remarks(text: str, at: int, end: int, references: Mapping[int, Reference]) -> int:
    """Where the sentence goes on, after a name's other names, its office and any remarks in brackets."""
    at = aliases_after(text, at)[1]
    for _ in range(3):
        office, following = _OFFICE.match(text, at, end), references.get(at + len(", "))
        if office and not (following and following.party.marked):
            at = office.end()
        if pattern("brackets", "kept").match(text, at):
            break
        if brackets := _BRACKETS.match(text, at, end):
            at = aliases_after(text, brackets.end())[1]
    return at


def _given_roles(text: str, opening: int, end: int) -> Iterator[RolePhrase]:
    for phrase in role_phrases(text, opening, end):
        if re.search(r"successor|formerly", text[opening : phrase.start]):
            return
        before = max(opening, phrase.start - _LONGEST_QUALIFIERS)
        if _ENDS_TERM.match(text, phrase.end) and _GIVES_ROLE.search(text, before, phrase.start):
            yield phrase


class _Builder:
    def __init__(self, text: str) -> None:
        self._text, self._length = text, 0
        self.pieces: list[str] = []
        self.parties: dict[int, Reference] = {}
        self.roles: dict[int, RolePhrase] = {}

    def add_words(self, start: int, end: int) -> None:
        for phrase in role_phrases(self._text, start, end):
            self._add(self._text[start : phrase.start].translate(_BLANK_OUT))
            self._add_role(phrase)
            start = phrase.end
        self._add(self._text[start:end].translate(_BLANK_OUT))

    def add_party(self, reference: Reference, end: int) -> None:
        """Of the brackets after it, only the roles that they give it are kept."""
        self.parties[self._length] = reference
        self._add(PARTY)
        opening = self._text.find("(", reference.end, end)
        if opening >= 0 and (given := list(_given_roles(self._text, opening, end))):
            self._add("(")
            for phrase in given:
                self._add_role(phrase)
            self._add(")")

    def _add_role(self, phrase: RolePhrase) -> None:
        self.roles[self._length] = phrase
        self._add(CAPACITY if phrase.role is None else ROLES if phrase.plural else ROLE)

    def _add(self, piece: str) -> None:
        self.pieces.append(piece)
        self._length += len(piece)
