"""Who is charged or under judgment in a case, and who is only a relief defendant."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from itertools import islice

from rapidfuzz.distance import OSA

from regsift.facts.enforcement.heading import Caption, captions
from regsift.facts.enforcement.parties import Party, listed_parties, names_in, parties_after
from regsift.facts.enforcement.text import Passage, ReleaseText
from regsift.facts.patterns import load_patterns
from regsift.mentions.names.aliases import aliases_after
from regsift.mentions.names.matching import display_name, is_short_for, name_key, name_parts, same_name
from regsift.mentions.names.people import find_people, same_person

_PATTERNS = load_patterns("enforcement", "respondents")
_NICKNAME = load_patterns("enforcement", "parties")["nickname"]
# Bounds on the work that an endless text can cause. No real case comes near them.
_MOST_PARTIES, _MOST_NAMES, _MOST_CUES = 1000, 3000, 8
_OPENING_SENTENCES = 3
# Shorter names that differ by a letter are different names: Joan and John, Maria and Mario.
_SHORTEST_MISPRINTED = 5


@dataclass(slots=True)
class Roll:
    """The parties of a case, and the names by which the text calls them."""

    parties: list[Party] = field(default_factory=list)
    short_names: dict[str, list[Party]] = field(default_factory=dict)
    # The names of those who are charged only in another proceeding that the release tells of.
    elsewhere: frozenset[str] = frozenset()
    _pattern: re.Pattern[str] | None = None

    @property
    def respondents(self) -> list[Party]:
        return [party for party in self.parties if not party.is_relief and party.name not in self.elsewhere]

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
        found += [p for p in _named_in_text(release, listed, found) if _is_borne_out(p, names)]
    parties: list[Party] = []
    # Short names come last, as they mostly stand for a party that is already known.
    for party in sorted(found[:_MOST_PARTIES], key=lambda party: party.kind is None):
        if party.kind == "person" and _is_company(party, found, names):
            party = replace(party, kind="company")
        if full := _fullest(party, names) if party.kind else _resolved(party, parties, names):
            _enrol(parties, full)
    roll = Roll(parties, _short_names(parties, names))
    return roll if release.is_order else replace(roll, elsewhere=_charged_elsewhere(release, roll))


def _is_company(party: Party, found: Sequence[Party], names: Sequence[Party]) -> bool:
    """Two capitalised words pass for a person, until the text gives them a legal form."""

    def is_namesake(other: Party) -> bool:
        return other.kind == "company" and same_name(party.name, other.name)

    # "Rand Holt and Rand Holt, Inc." are two.
    is_listed_apart = any(is_namesake(other) and other.place == party.place for other in found)
    return not (find_people(party.name) or is_listed_apart) and any(map(is_namesake, names))


def _charged_elsewhere(release: ReleaseText, roll: Roll) -> frozenset[str]:
    """Those whom neither the caption nor a judgment names, and an administrative proceeding does."""

    def named(cue: str) -> set[str]:
        texts = (sentence.text for sentence in release.sentences if _PATTERNS[cue].search(sentence.text))
        mentions = (mention for text in texts for mention in roll.mentions(text))
        return {party.name for match, parties in mentions if not match["all"] for party in parties}

    uncaptioned = {party.name for party in roll.parties if party.place.start >= release.head.end}
    return frozenset(uncaptioned & named("administrative") - named("judicial"))


def _is_borne_out(party: Party, names: Sequence[Party]) -> bool:
    """Capitalised words after "the" or a title are no name, unless something else marks them as one."""
    if party.is_guess:
        first = party.name.split()[0]
        others = [name.name for name in names if name.name != party.name]
        return not any(name.endswith(first) or name.startswith(first + " ") for name in others)
    if party.kind != "person" or find_people(_NICKNAME.sub("", party.name)):
        return True
    return not _PATTERNS["before_a_term"].search(party.place.text.partition(party.name)[0][-30:])


def _resolved(short: Party, parties: Sequence[Party], names: Sequence[Party]) -> Party | None:
    """The new party that a surname or a short name stands for, if the text names it in full."""

    def fits(party: Party) -> bool:
        if party.kind == "person":
            return short.name in party.aliases or short.name.lower() in _surnames(party)
        return short.name in party.aliases or is_short_for(short.name, party.name)

    is_captioned = short.place.text.startswith(short.name)
    if known := [party for party in parties if fits(party) and not (party.is_relief and is_captioned)]:
        # "It named Reed as a relief defendant", of one who is under judgment with the others.
        is_plain = len(known) == 1 and all(_same(known[0], name) for name in names if fits(name))
        return replace(known[0], is_relief=True) if short.is_relief and is_plain else None
    fitting = [name for name in names if fits(name) and not any(_same(party, name) for party in parties)]
    full = min(fitting, key=lambda name: name.kind != "person", default=None)
    return full and _fullest(replace(short, name=full.name, kind=full.kind), names)


def _surnames(party: Party) -> list[str]:
    return [spelling.lower() for spelling in _abridgements(party)]


def _names(release: ReleaseText) -> list[Party]:
    """Every name in the body, with the terms that it is defined by as its aliases."""
    names: list[Party] = []
    for sentence in release.sentences:
        for name, kind in names_in(sentence):
            terms = tuple(alias.text for alias in aliases_after(sentence.text, name.end)[0])
            names.append(Party(name.text, kind, sentence, terms))
        if len(names) > _MOST_NAMES:
            break
    return list({(name.name, name.aliases): name for name in names}.values())


def _instituted_against(release: ReleaseText) -> Iterator[Party]:
    """An order's first sentence lists its respondents more reliably than its two-column caption."""
    for sentence in release.sentences[:_OPENING_SENTENCES]:
        if _PATTERNS["instituted"].search(sentence.text):
            for listing in _PATTERNS["order_against"].finditer(sentence.text):
                for party in listed_parties(Passage(sentence.start + listing.start(1), listing[1])):
                    yield replace(party, place=sentence)
            return


def _named_in_text(
    release: ReleaseText, listed: Sequence[Caption], captioned: Sequence[Party]
) -> list[Party]:
    """A caption that lists everyone in full leaves room only for the lead's names and relief defendants."""
    is_open = not listed or any(caption.is_open for caption in listed)
    is_short = any(party.kind is None for party in captioned)
    # Where a case opens today, those charged earlier belong to another.
    is_new = not any(_PATTERNS["outcome"].search(sentence.text) for sentence in release.civil[:1])
    found = []
    for number, sentence in enumerate(release.civil):
        parties = list(_in_sentence(sentence))
        if number == 0:
            trusted = True
            if not is_open:
                # "Randy Reed" in the lead is the caption's "Randall Reed".
                surnames = {party.name.split()[-1] for party in captioned if party.kind == "person"}
                parties = [p for p in parties if p.is_relief or p.name.split()[-1] not in surnames]
        elif _PATTERNS["separate"].search(sentence.text):
            trusted = False
        elif _PATTERNS["earlier"].search(sentence.text):
            trusted = is_open and not is_new
        else:
            trusted = is_open or (is_short and not is_new)
        found += [party for party in parties if trusted or party.is_relief]
        if len(found) > _MOST_PARTIES:
            break
    return found


def _in_sentence(sentence: Passage) -> Iterator[Party]:
    text = sentence.text
    for cue in islice(_PATTERNS["charged"].finditer(text), _MOST_CUES):
        yield from parties_after(sentence, cue.end())
    if relief := _PATTERNS["as_relief"].search(text):
        cues = list(_PATTERNS["naming"].finditer(text, 0, relief.start()))
        naming = [cue.end() for cue in cues if cue["verb"]] or [cue.end() for cue in cues]
        before = Passage(sentence.start, text[: relief.start()] + ".")
        for party in parties_after(before, naming[-1] if naming else 0):
            yield replace(party, place=sentence, is_relief=True)
    elif (verb := _PATTERNS["settles"].search(text)) and not _PATTERNS["relief"].search(text):
        opening = _PATTERNS["opening"].match(text, 0, verb.start())
        start = opening.end() if opening else 0
        subject = Passage(sentence.start, text[: verb.start()] + ".")
        if not _PATTERNS["has_verb"].search(subject.text, start):
            yield from (replace(party, place=sentence) for party in parties_after(subject, start))


def _same(one: Party, other: Party) -> bool:
    if {one.kind, other.kind} == {"person", "company"} and one.place == other.place:
        return False
    if "company" in (one.kind, other.kind):
        first, second = (_PATTERNS["name_extras"].sub("", party.name) for party in (one, other))
        if one.place == other.place and name_parts(first).forms and name_parts(second).forms:
            # A list does not name a company twice: "Acme Fund, LLC" and "Acme Fund Parallel, LLC".
            return first.lower() == second.lower()
        is_alias = any(same_name(alias, second) for alias in one.aliases)
        is_end = first.endswith(f" {second}") and one.place != other.place
        is_shuffled = sorted(_words(first)) == sorted(_words(second))
        return is_alias or is_end or is_shuffled or is_short_for(second, first) or is_short_for(first, second)
    plain = [_NICKNAME.sub("", name) for name in (one.name, *one.aliases) if " " in name]
    return any(same_person(name, _NICKNAME.sub("", other.name)) for name in plain) or _is_variant(one, other)


def _is_variant(one: Party, other: Party) -> bool:
    """Whether one name is some of the other's words, misprints allowed, as with a nickname."""
    short, full = sorted((_words(one.name), _words(other.name)), key=len)
    rest = iter(full)
    return len(short) > 1 and all(any(_is_misprint(word, known) for known in rest) for word in short)


def _words(name: str) -> list[str]:
    return re.findall(r"\w+", name.lower())


def _is_misprint(word: str, known: str) -> bool:
    return word == known or (len(word) > _SHORTEST_MISPRINTED and OSA.distance(word, known) == 1)


def _fullest(party: Party, names: Sequence[Party]) -> Party:
    """The party under the longest name that the text gives it."""
    alike = [name for name in names if name.kind == party.kind]
    if party.kind == "person":
        same = [
            name for name in alike if same_person(_NICKNAME.sub("", party.name), _NICKNAME.sub("", name.name))
        ]
    else:
        same = [name for name in alike if same_name(party.name, name.name)]
        if not any(name_parts(name.name).forms for name in (party, *same)):
            same += [name for name in alike if is_short_for(party.name, name.name)][:1]
    best = max(
        [party, *same], key=lambda name: (len(name_key(name.name)), not name.name.isupper(), len(name.name))
    )
    return replace(party, name=display_name(best.name))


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
        for spelling in (party.name, *party.aliases):
            short.setdefault(spelling, [party])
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
