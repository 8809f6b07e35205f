"""The names in a list of parties: a caption, or the words after "charged"."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import lru_cache

from regsift.facts.enforcement.model import PartyKind
from regsift.facts.enforcement.text import Passage
from regsift.facts.patterns import load_patterns
from regsift.mentions.mention import Mention
from regsift.mentions.names.aliases import aliases_after
from regsift.mentions.names.matching import name_parts
from regsift.mentions.names.organisations import find_organisations
from regsift.mentions.names.people import find_people
from regsift.mentions.names.vocabulary import vocabulary

_PATTERNS = load_patterns("enforcement", "parties")
_MOST_WORDS_OF_A_PERSON = 5


@dataclass(frozen=True, slots=True)
class Party:
    name: str
    # None for one word, which may be a surname or a company's short name.
    kind: PartyKind | None
    place: Passage
    aliases: tuple[str, ...] = ()
    is_relief: bool = False
    # Put together from a first name and another's surname.
    is_guess: bool = False


def listed_parties(listing: Passage) -> list[Party]:
    """The parties in a passage that holds nothing else."""
    text = _PATTERNS["defined_term"].sub(lambda term: " " * len(term[0]), listing.text)
    parties: list[Party] = []
    group_start, relief_follows = 0, False
    for piece in _pieces(text):
        if label := _PATTERNS["label"].match(piece):
            piece, is_relief = piece[label.end() :], bool(label["relief"])
            if piece:
                relief_follows = is_relief
            else:
                parties[group_start:] = [replace(p, is_relief=is_relief) for p in parties[group_start:]]
                group_start = len(parties)
        name, *aliases = (part.strip(" ,()") for part in _PATTERNS["also_known"].split(piece))
        if not name and parties:
            parties[-1] = replace(parties[-1], aliases=(*parties[-1].aliases, *aliases))
        elif _PATTERNS["name_start"].match(name) and not _PATTERNS["not_a_name"].fullmatch(name):
            parties.append(replace(_party(piece, name, aliases, listing), is_relief=relief_follows))
    return parties


def _party(piece: str, name: str, aliases: list[str], listing: Passage) -> Party:
    if name.count("(") > name.count(")"):
        name += ")"
    kind = _kind(name)
    if kind == "company" and _PATTERNS["trading_name"].search(piece) and "(" not in piece:
        return Party(piece, kind, listing, tuple(aliases))
    if kind != "company" and not _PATTERNS["suffix_end"].search(name):
        name = name.rstrip(".")
    return Party(name, kind, listing, tuple(aliases))


def _pieces(text: str) -> list[str]:
    """Cuts at commas and "and", but not inside a name or before its "Inc." or "Jr."."""
    inside = [(name.start, name.end) for name in find_organisations(text) if _is_one_name(name.text)]
    inside += [bracket.span() for bracket in re.finditer(r"\([^()]{1,120}\)", text)]
    pieces, start = [], 0
    for cut in _PATTERNS["separator"].finditer(text):
        in_name = any(first <= cut.start() and cut.end() < last for first, last in inside)
        if not in_name and not _goes_on(text[start : cut.start()], cut[0].strip(), text[cut.end() :]):
            pieces.append(text[start : cut.start()])
            start = cut.end()
    tidied = (" ".join(piece.split()).removesuffix(" .").strip(" ,;:") for piece in (*pieces, text[start:]))
    return [piece for piece in tidied if piece]


def _goes_on(piece: str, separator: str, rest: str) -> bool:
    if separator == ",":
        if " " not in piece.strip() and _PATTERNS["more_partners"].match(rest):
            return True
        word = _PATTERNS["first_word"].match(rest)
        return bool(word and (_PATTERNS["suffix"].fullmatch(word[0]) or name_parts(f"x {word[0]}").forms))
    # "Acme Development and Consulting Corp." is one company, and so are all the names after "d/b/a".
    unfinished = (
        _kind(piece) == "company" and not name_parts(piece).forms and _PATTERNS["name_tail"].match(rest)
    )
    another_alias = _PATTERNS["trading_as"].match(piece.strip()) and not find_people(rest)
    return separator == "and" and bool(unfinished or another_alias)


def _is_one_name(name: str) -> bool:
    """ "Alan Reed and Holdings LLC" is two names, whatever it may look like."""
    first, _, rest = name.partition(" and ")
    return not rest or not find_people(first)


def _kind(name: str) -> PartyKind | None:
    plain = _PATTERNS["nickname"].sub("", name)
    if name_parts(plain).forms or _PATTERNS["company_word"].search(plain):
        return "company"
    if _PATTERNS["surname_alone"].fullmatch(plain) and not find_people(plain):
        return None
    words = len(plain.split())
    if any(len(person.text.split()) == words for person in find_people(plain)):
        return "person"
    if find_organisations(plain) or words > _MOST_WORDS_OF_A_PERSON:
        return "company"
    return "person" if words > 1 else None


def names_in(passage: Passage) -> list[tuple[Mention, PartyKind]]:
    """The people and companies that a sentence names in full."""
    # A nickname in the middle would cut a name in two.
    text = _PATTERNS["nickname"].sub(lambda nickname: " " + "X" * (len(nickname[0]) - 1), passage.text)
    people = find_people(text, bare=True)
    found: list[tuple[int, int, PartyKind]] = [(p.start, p.end, "person") for p in people if " " in p.text]
    for index, (start, end, _) in enumerate(found):
        # "Acme Alpha Mutual Fund" begins like a person's name.
        if tail := _PATTERNS["company_tail"].match(text, end):
            found[index] = start, tail.end(), "company"
    for company in find_organisations(text):
        if not any(person.start < company.end and company.start < person.end for person in people):
            opening = _PATTERNS["company_opening"].search(text, max(0, company.start - 30), company.start)
            found.append((opening.start(1) if opening else company.start, company.end, "company"))
    named = [(Mention(start, end, passage.text[start:end]), kind) for start, end, kind in sorted(found)]
    return [
        (name, kind)
        for name, kind in named
        if not _PATTERNS["not_a_name"].fullmatch(name.text) and not _PATTERNS["public_body"].search(name.text)
    ]


@lru_cache(maxsize=4)
def _with_short_names(passage: Passage) -> list[tuple[Mention, PartyKind | None]]:
    """The full names, and the lone capitalised words that may be short for one."""
    names: list[tuple[Mention, PartyKind | None]] = [*names_in(passage)]
    words = [
        (Mention(*word.span(), word[0]), None)
        for word in _PATTERNS["lone_word"].finditer(passage.text)
        if not any(name.start <= word.start() < name.end for name, _ in names)
    ]
    return sorted([*names, *words], key=lambda pair: pair[0].start)


def parties_after(sentence: Passage, start: int) -> Iterator[Party]:
    """The parties listed from `start` on, without their employers, home towns and other names."""
    text, resume = sentence.text, start
    names = _with_short_names(sentence)
    for (name, kind), (following, following_kind) in zip(names, [*names[1:], *names[-1:]], strict=True):
        if name.start < resume:
            continue
        so_far = re.sub(r"\([^()]{0,200}\)", "", text[start : name.start])
        if _PATTERNS["end_of_list"].search(so_far):
            return
        is_relief = any(label["relief"] for label in [*_PATTERNS["label_in_prose"].finditer(so_far)][-1:])
        aliases, resume = aliases_after(text, name.end)
        if so_far.count("(") > so_far.count(")") or not _stands_alone(text, name, start):
            continue
        known_as = tuple(alias.text for alias in aliases if alias.kind != "defined")
        yield Party(name.text, kind, sentence, known_as, is_relief)
        if kind is None and text[name.end : following.start] == " and ":
            # "Cynthia and Edward Reed" share a surname.
            couple = f"{name.text} {following.text.split()[-1]}"
            if following_kind == "person" and find_people(couple):
                yield Party(couple, "person", sentence, is_relief=is_relief, is_guess=True)


def _stands_alone(text: str, name: Mention, start: int) -> bool:
    """Whether a name is an item of a list, and not part of the description of another."""
    before, after = text[max(start, name.start - 120) : name.start], text[name.end : name.end + 60]
    state = _PATTERNS["state_after"].match(after)
    is_town = state is not None and state[1].lower() in vocabulary().places
    return not (is_town or _PATTERNS["governed"].search(before)) and bool(_PATTERNS["item_end"].match(after))
