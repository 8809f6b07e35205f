"""What tells whether the entity plays the role: the words between and around the two."""

import math
from bisect import bisect_left
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import accumulate, dropwhile, groupby, product

from regsift.lexicon import load_lexicon
from regsift.mentions.names.matching import name_key, name_parts
from regsift.mentions.names.organisations import Organisation, find_organisations
from regsift.relations.ranking.default.blend import Features
from regsift.relations.ranking.triples import Triple
from regsift.relations.ranking.words import Token, plain_text, tokens_of
from regsift.relations.roles import ROLE_WORD

HAS_ANOTHER_ROLE = "entity acts as another role"

_LEXICON = load_lexicon("relations/ranking", "en")["link"]
_LIST_WORDS = frozenset(_LEXICON["list_words"].split())
_IN_A_LIST = frozenset(_LEXICON["in_a_list"].split())
_NAMING_WORDS = frozenset(_LEXICON["naming_words"].split())
_SMALL_WORDS = frozenset(_LEXICON["small_words"].split())
_DISTANCES = (0, 1, 2, 3, 5, 8, 12, 20, 35)
_MAX_MENTIONS, _CONTEXT, _LONGEST_ASIDE, _SHORT_GAP = 12, 40, 10, 7

# The first token, and the one after the last.
_Place = tuple[int, int]


@dataclass(frozen=True, slots=True)
class _Passage:
    tokens: list[Token]
    # Each token's word, or NAME for part of a name, or ROLE for any role's word.
    masked: list[str]
    roles: list[tuple[_Place, str]]
    names: list[tuple[_Place, Organisation]]

    def words(self, start: int, end: int) -> list[str]:
        """A stretch of masked words, with each name as one word and without short asides in brackets."""
        kept: list[str] = []
        opened = None
        for word in self.masked[max(start, 0) : end]:
            if word == ")" and opened is not None and len(kept) - opened <= _LONGEST_ASIDE:
                del kept[opened:]
                opened = None
                continue
            opened = len(kept) if word == "(" else opened
            kept.append(word)
        return [word for word, _ in groupby(kept)]

    def before(self, place: _Place) -> list[str]:
        """Nearest first."""
        return [*self.words(place[0] - _CONTEXT, place[0])[::-1], "^"]

    def after(self, place: _Place) -> list[str]:
        return [*self.words(place[1], place[1] + _CONTEXT), "^"]


@lru_cache(maxsize=1024)
def _read(passage: str) -> _Passage:
    text = plain_text(passage)
    tokens = tokens_of(text)
    starts = [token.start for token in tokens]

    def place(start: int, end: int) -> _Place:
        return bisect_left(starts, start), bisect_left(starts, end)

    masked = ["NAME" if t.text[0].isupper() and t.word not in _SMALL_WORDS else t.word for t in tokens]
    names = [(place(name.start, name.end), name) for name in find_organisations(text)]
    roles = [(place(*match.span()), str(match.lastgroup)) for match in ROLE_WORD.finditer(text)]
    for places, mask in ((names, "NAME"), (roles, "ROLE")):
        for (start, end), _ in places:
            masked[start:end] = [mask] * (end - start)
    return _Passage(tokens, masked, roles, names)


def link_features(triple: Triple) -> Features:
    """The facts that hold of the link, and its measures."""
    passage, role = _read(triple.passage), triple.plain_role
    entities = _find(passage, triple.entity)
    roles = [place for place, name in passage.roles if name == role][:_MAX_MENTIONS] or _find(passage, role)
    whose = "the filer" if _is_filer(triple) else "another party"
    facts = [f"role {role}", f"entity is {whose}", f"{role} is {whose}", *_name_facts(triple.entity, role)]
    measures = {"mentions of the entity": float(len(entities)), "mentions of the role": float(len(roles))}
    if not entities or not roles:
        facts.append(f"{'role' if entities else 'entity'} is not in the passage")
        return _features(facts, measures)

    pairs = [(_whole_name(passage, entity), word, entity) for entity, word in product(entities, roles)]
    name, word, entity = min(pairs, key=lambda pair: (not _acts_as(passage, *pair[:2]), _gap(*pair[:2])))
    near = [*_between(passage, name, word), *_around(passage, name, word)]
    facts += [*near, *(f"{fact} ({role})" for fact in near), *_extent(passage, entity, name)]
    facts += _rivals(passage, name, word)
    facts += [f"{fact} ({whose})" for fact in near[:4]]
    facts += [f"a mention is followed by {' '.join(passage.after(pair[0])[:3])}" for pair in pairs]
    between = passage.words(min(name[1], word[1]), max(name[0], word[0]))
    measures |= {
        "words between": float(len(between)),
        "words between that no list has": float(sum(w not in _LIST_WORDS for w in between)),
        "names between": float(between.count("NAME")),
        "share of list words between": (1 + sum(w in _LIST_WORDS for w in between)) / (1 + len(between)),
        "words of the name left out": float(name[1] - name[0] - entity[1] + entity[0]),
    }
    return _features(facts, measures)


def _features(facts: Sequence[str], measures: dict[str, float]) -> Features:
    return Features(dict.fromkeys(facts, 1.0), {name: math.log1p(value) for name, value in measures.items()})


def _find(passage: _Passage, phrase: str) -> list[_Place]:
    """Where a phrase stands, whatever its case, spaces and punctuation."""
    wanted = "".join(token.text for token in tokens_of(plain_text(phrase)) if token.text[0].isalnum()).lower()
    indices = [index for index, token in enumerate(passage.tokens) if token.text[0].isalnum()]
    pieces = [passage.tokens[index].text.lower() for index in indices]
    joined, offsets = "".join(pieces), list(accumulate(map(len, pieces), initial=0))
    bounds = {offset: number for number, offset in enumerate(offsets)}
    places = [
        (indices[number], indices[bounds[offset + len(wanted)] - 1] + 1)
        for number, offset in enumerate(offsets)
        if wanted and offset + len(wanted) in bounds and joined.startswith(wanted, offset)
    ]
    return places[:_MAX_MENTIONS]


def _is_filer(triple: Triple) -> bool:
    """Whether the entity starts as the filer does. "Bank of Ohio" and "Bank of Utah" share too little."""
    entity, filer = name_parts(triple.entity).words, name_parts(triple.filer).words
    shared = 3 if "of" in filer[:2] else 2 if len(filer[:1] and filer[0]) < 4 else 1
    keys = name_key(triple.entity), name_key(triple.filer)
    return all(keys) and (entity[:shared] == filer[:shared] or keys[0] in keys[1] or keys[1] in keys[0])


def _name_facts(entity: str, role: str) -> Iterator[str]:
    parts = name_parts(entity)
    yield f"entity is “{' '.join(parts.words)}”"
    yield f"entity is “{' '.join(parts.words)}” ({role})"
    yield f"entity has {'a' if parts.forms else 'no'} legal form"
    for word in parts.words:
        yield f"entity has “{word}”"
        yield f"entity has “{word}” ({role})"


def _whole_name(passage: _Passage, entity: _Place) -> _Place:
    start, end = entity
    for (first, last), _ in passage.names:
        if first < entity[1] and entity[0] < last:
            start, end = min(start, first), max(end, last)
    return start, end


def _gap(name: _Place, word: _Place) -> int:
    return max(word[0] - name[1], name[0] - word[1])


def _acts_as(passage: _Passage, name: _Place, word: _Place) -> bool:
    """As in "Acme Bank, solely in its capacity as successor trustee"."""
    if not 0 < word[0] - name[1] < _CONTEXT:
        return False
    between = passage.words(name[1], word[0])
    if "as" not in between[:_SHORT_GAP] or len(between) > _SHORT_GAP + 3:
        return False
    at = between.index("as")
    return not {"NAME", "and"} & set(between[:at]) and "as" not in between[at + 1 :]


def _rivals(passage: _Passage, name: _Place, word: _Place) -> Iterator[str]:
    """Whether the passage gives the entity another role, or the role to another name."""
    if _acts_as(passage, name, word):
        return
    if any(_acts_as(passage, name, other) for other, _ in passage.roles):
        yield HAS_ANOTHER_ROLE
    if any(_acts_as(passage, other, word) for other, _ in passage.names):
        yield "another name acts as the role"
    between = passage.words(min(name[1], word[1]), max(name[0], word[0]))
    if "NAME" in between and not _LIST_WORDS.issuperset(between):
        yield "another name is nearer to the role, and in no list with the entity"


def _between(passage: _Passage, name: _Place, word: _Place) -> Iterator[str]:
    first = "entity first" if name < word else "role first"
    between = passage.words(min(name[1], word[1]), max(name[0], word[0]))
    yield first
    yield f"{first}, {_DISTANCES[bisect_left(_DISTANCES[1:], len(between) + 1)]} or more words apart"
    yield f"{first}, {'a list' if _LIST_WORDS.issuperset(between) else 'no list'} between"
    yield "entity acts as role" if _acts_as(passage, name, word) else "entity is not said to act as role"
    if len(between) <= _SHORT_GAP:
        yield f"{first}, between them: {' '.join(between)}"
    for count in (1, 2, 3):
        yield f"{first}, then: {' '.join(between[:count])}"
        yield f"{first}, last between: {' '.join(between[-count:])}"
    if word < name:
        opener = next(dropwhile(_IN_A_LIST.__contains__, reversed(between)), "the role")
        yield f"role first, the entity's list starts after: {opener}"
        if opener in _NAMING_WORDS and between.index(opener) < _SHORT_GAP:
            yield "the role is said to be a list with the entity"
    for token in between:
        yield f"{first}, somewhere between: {token}"


def _around(passage: _Passage, name: _Place, word: _Place) -> Iterator[str]:
    yield f"role is written {' '.join(token.text for token in passage.tokens[slice(*word)])}"
    for what, place in (("entity", name), ("role", word)):
        before, after = passage.before(place), passage.after(place)
        for count in (1, 2, 3):
            yield f"before the {what}: {' '.join(before[:count][::-1])}"
            yield f"after the {what}: {' '.join(after[:count])}"
        for token in _unmasked(passage.tokens[max(place[0] - 4, 0) : place[0]]):
            yield f"shortly before the {what}: {token}"
        for token in _unmasked(passage.tokens[place[1] : place[1] + 4]):
            yield f"shortly after the {what}: {token}"


def _unmasked(tokens: Sequence[Token]) -> list[str]:
    return [token.word for token in tokens if token.word.isalpha()]


def _extent(passage: _Passage, entity: _Place, name: _Place) -> Iterator[str]:
    signs = [found.sign for (first, last), found in passage.names if first < name[1] and name[0] < last]
    yield f"entity is {'a' if signs else 'no'} recognised name"
    if name[0] < entity[0]:
        yield "entity is the end of a longer name"
    if any(token.word.isalpha() for token in passage.tokens[entity[1] : name[1]]):
        yield "entity is the start of a longer name"
