"""Who is charged or under judgment in a case, and who is only a relief defendant."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace

from regsift.facts.enforcement.heading import Caption, captions
from regsift.facts.enforcement.parties import Party, listed_parties, names_in, parties_after, stands_alone
from regsift.facts.enforcement.text import Passage, ReleaseText
from regsift.facts.patterns import load_patterns
from regsift.mentions.names.aliases import aliases_after
from regsift.mentions.names.matching import display_name, is_short_for, name_key
from regsift.mentions.names.people import same_person

_PATTERNS = load_patterns("enforcement", "respondents")
_NICKNAME = load_patterns("enforcement", "parties")["nickname"]
# Bounds on the work that an endless text can cause. No real case comes near them.
_MOST_PARTIES, _MOST_NAMES = 300, 3000
_OPENING_SENTENCES = 3


@dataclass(slots=True)
class Roll:
    """The parties of a case, and the names by which the text calls them."""

    parties: list[Party] = field(default_factory=list)
    short_names: dict[str, list[Party]] = field(default_factory=dict)
    _pattern: re.Pattern[str] | None = None

    @property
    def respondents(self) -> list[Party]:
        return [party for party in self.parties if not party.is_relief]

    def mentions(self, text: str) -> Iterator[tuple[re.Match[str], list[Party]]]:
        """Each place where a text names parties, by any of their names or as "the defendants"."""
        if self._pattern is None:
            names = "|".join(map(re.escape, sorted(self.short_names, key=len, reverse=True))) or "(?!)"
            self._pattern = re.compile(
                rf"(?<!\w)(?:{names})(?!\w)|(?P<all>(?i:{_PATTERNS['everyone'].pattern}))"
            )
        for match in self._pattern.finditer(text):
            yield match, self.respondents if match["all"] else self.short_names[match[0]]


def find_parties(release: ReleaseText) -> Roll:
    names = _names(release)
    listed = captions(release)
    found = list(_instituted_against(release)) if release.is_order else []
    if not found:
        found = [party for caption in listed for party in listed_parties(caption.parties)]
    if not (release.is_order and found):
        found += _named_in_text(release, listed, found)
    roll = Roll()
    for party in found[:_MOST_PARTIES]:
        if full := _fullest(party, names):
            _enrol(roll.parties, full)
    roll.short_names = _short_names(roll.parties, names)
    return roll


def _names(release: ReleaseText) -> list[Party]:
    """Every name in the body, with the terms that it is defined by as its aliases."""
    names: list[Party] = []
    for sentence in release.sentences:
        for name, kind in names_in(sentence):
            terms = tuple(alias.text for alias in aliases_after(sentence.text, name.end)[0])
            names.append(Party(name.text, kind, sentence, terms))
        if len(names) > _MOST_NAMES:
            break
    return names


def _instituted_against(release: ReleaseText) -> Iterator[Party]:
    """An order's first sentence lists its respondents more reliably than its caption, which is set in columns."""
    for sentence in release.sentences[:_OPENING_SENTENCES]:
        if _PATTERNS["instituted"].search(sentence.text):
            for listing in _PATTERNS["order_against"].finditer(sentence.text):
                for party in listed_parties(Passage(sentence.start + listing.start(1), listing[1])):
                    yield replace(party, place=sentence)
            return


def _named_in_text(
    release: ReleaseText, listed: Sequence[Caption], captioned: Sequence[Party]
) -> list[Party]:
    """A caption that lists everyone leaves room only for relief defendants and those of the lead sentence."""
    is_open = not listed or any(caption.is_open for caption in listed)
    is_short = any(party.kind is None for party in captioned)
    found = []
    for number, sentence in enumerate(release.civil):
        earlier = _PATTERNS["earlier"].search(sentence.text)
        trusted = is_open or number == 0 or (is_short and not earlier)
        if _PATTERNS["separate"].search(sentence.text) and number:
            trusted = False
        found += [party for party in _in_sentence(sentence) if trusted or party.is_relief]
    return found


def _in_sentence(sentence: Passage) -> Iterator[Party]:
    text = sentence.text
    for cue in _PATTERNS["charged"].finditer(text):
        yield from parties_after(sentence, cue.end())
    if relief := _PATTERNS["as_relief"].search(text):
        naming = [cue.end() for cue in _PATTERNS["naming"].finditer(text, 0, relief.start())]
        before = Passage(sentence.start, text[: relief.start()] + ".")
        for party in parties_after(before, naming[-1] if naming else 0):
            yield replace(party, place=sentence, is_relief=True)
    elif (verb := _PATTERNS["settles"].search(text)) and not _PATTERNS["relief"].search(text):
        opening = _PATTERNS["opening"].match(text)
        start = opening.end() if opening else 0
        subject = Passage(sentence.start, text[: verb.start()] + ".")
        if not _PATTERNS["has_verb"].search(subject.text, start):
            yield from (
                Party(name.text, kind, sentence)
                for name, kind in names_in(subject)
                if name.start >= start and stands_alone(subject.text, name, start)
            )


def _same(one: Party, other: Party) -> bool:
    if "company" in (one.kind, other.kind):
        keys = [{name_key(name) for name in (party.name, *party.aliases)} for party in (one, other)]
        formless = is_short_for(other.name, one.name) and other.kind != "company"
        return name_key(one.name) in keys[1] or name_key(other.name) in keys[0] or formless
    plain = [_NICKNAME.sub("", name) for name in (one.name, *one.aliases)]
    return any(same_person(name, _NICKNAME.sub("", other.name)) for name in plain) or _is_nicknamed(
        one, other
    )


def _is_nicknamed(one: Party, other: Party) -> bool:
    """Whether one of them is "Kelly Kay" to the other's 'Kalistratos "Kelly" Kay', or is only its first names."""
    short, full = sorted((re.findall(r"\w+", party.name.lower()) for party in (one, other)), key=len)
    rest = iter(full)
    return len(full) > len(short) > 1 and all(word in rest for word in short)


def _fullest(party: Party, names: Sequence[Party]) -> Party | None:
    """The party under the longest name that the text gives it. A lone surname names nobody."""
    if party.kind == "company":
        same = [name for name in names if name.kind == "company" and is_short_for(party.name, name.name)]
        same = [name for name in same if name_key(name.name) == name_key(party.name)] or (
            [] if party.name.endswith((".", "LLC", "LP")) else same[:1]
        )
    elif party.kind is None:
        same = [name for name in names if name.kind == "person" and same_person(party.name, name.name)][:1]
        same = same or [name for name in names if is_short_for(party.name, name.name)][:1]
        if not same:
            return None
        party = replace(party, kind=same[0].kind)
    else:
        same = [name for name in names if name.kind == "person" and same_person(party.name, name.name)]
    best = max(
        [party, *same], key=lambda name: (len(name_key(name.name)), not name.name.isupper(), len(name.name))
    )
    return replace(party, name=display_name(best.name) if best.name.isupper() else best.name)


def _enrol(parties: list[Party], party: Party) -> None:
    for index, known in enumerate(parties):
        if _same(known, party):
            aliases = tuple(dict.fromkeys(known.aliases + party.aliases))
            parties[index] = replace(known, aliases=aliases, is_relief=known.is_relief or party.is_relief)
            return
    parties.append(party)


def _short_names(parties: Sequence[Party], names: Sequence[Party]) -> dict[str, list[Party]]:
    """A short name that two parties share, such as a surname, stands for the first of them."""
    short: dict[str, list[Party]] = {}
    for party in parties:
        for name in (party.name, *party.aliases):
            short.setdefault(name, [party])
    for party in parties:
        for name in names:
            if _same(party, name):
                for spelling in (name.name, *name.aliases):
                    short.setdefault(spelling, [party])
    for party in sorted(parties, key=lambda party: party.kind != "person"):
        for spelling in _abridgements(party):
            short.setdefault(spelling, [party])
    return {name: found for name, found in short.items() if len(name) > 1}


def _abridgements(party: Party) -> list[str]:
    words = _PATTERNS["after_name"].sub("", party.name).split()
    if party.kind == "person":
        return [*(" ".join(words[at:]) for at in range(1, len(words))), *words[-1].split("-"), *words[2:-1]]
    words = words[1:] if words[:1] == ["The"] else words
    return [" ".join(words[:count]) for count in range(1, len(words) + 1)]
