"""The names in a list of parties: a caption, or the words after "charged"."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace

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
        if not any(first <= cut.start() and cut.end() < last for first, last in inside):
            following = _PATTERNS["first_word"].match(text, cut.end())
            if not (cut[0].strip() == "," and following and _belongs_to_name(following[0])):
                pieces.append(text[start : cut.start()])
                start = cut.end()
    return [tidy for piece in (*pieces, text[start:]) if (tidy := " ".join(piece.strip(" ,;:").split()))]


def _is_one_name(name: str) -> bool:
    """ "Alan Reed and Holdings LLC" is two names, whatever it may look like."""
    first, _, rest = name.partition(" and ")
    return not rest or not find_people(first)


def _belongs_to_name(word: str) -> bool:
    return bool(_PATTERNS["suffix"].fullmatch(word)) or bool(name_parts(f"x {word}").forms)


def _kind(name: str) -> PartyKind | None:
    plain = _PATTERNS["nickname"].sub("", name)
    if name_parts(plain).forms or _PATTERNS["company_word"].search(plain):
        return "company"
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
    found: list[tuple[Mention, PartyKind]] = [(p, "person") for p in people if " " in p.text]
    found += [
        (company, "company")
        for company in find_organisations(text)
        if not any(person.start < company.end and company.start < person.end for person in people)
    ]
    return [
        (Mention(name.start, name.end, passage.text[name.start : name.end]), kind)
        for name, kind in sorted(found, key=lambda pair: pair[0].start)
        if not _PATTERNS["not_a_name"].fullmatch(name.text) and not _PATTERNS["public_body"].search(name.text)
    ]


def parties_after(sentence: Passage, start: int) -> Iterator[Party]:
    """The parties that the words from `start` on list, without their employers, home towns and other names."""
    text, is_relief, resume = sentence.text, False, start
    for name, kind in names_in(sentence):
        if name.start < resume:
            continue
        between = text[resume : name.start]
        if _PATTERNS["end_of_list"].search(re.sub(r"\([^()]{0,200}\)", "", between)):
            return
        for label in _PATTERNS["label_in_prose"].finditer(between):
            is_relief = bool(label["relief"])
        aliases, resume = aliases_after(text, name.end)
        if stands_alone(text, name, start):
            known_as = tuple(alias.text for alias in aliases if alias.kind != "defined")
            yield Party(name.text, kind, sentence, known_as, is_relief)


def stands_alone(text: str, name: Mention, start: int) -> bool:
    """Whether a name is an item of a list, and not part of the description of another."""
    before, after = text[max(start, name.start - 120) : name.start], text[name.end : name.end + 60]
    state = _PATTERNS["state_after"].match(after)
    is_town = state is not None and state[1].lower() in vocabulary().places
    return not (is_town or _PATTERNS["governed"].search(before)) and bool(_PATTERNS["item_end"].match(after))
