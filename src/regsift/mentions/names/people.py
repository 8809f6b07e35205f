"""People's names, known by a title, an initial, a suffix or a common given name."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby

from regsift.mentions.mention import Mention
from regsift.mentions.names.matching import name_parts
from regsift.mentions.names.organisations import find_organisations
from regsift.mentions.names.runs import Token, capitalised_runs
from regsift.mentions.names.vocabulary import people_words, vocabulary

_WORDS = vocabulary()
_HONORIFICS, _SUFFIXES, _DEGREES = (
    people_words("honorifics"),
    people_words("suffixes"),
    people_words("degrees"),
)
_GIVEN, _PARTICLES = people_words("given_names"), people_words("particles")
# Ordinary words that are names too, when a given name or an initial stands by them.
_ALSO_NAMES = people_words("also_names")
_NEVER = (
    people_words("never")
    | _WORDS.common
    | _WORDS.heads
    | _WORDS.breaks
    | _WORDS.forms.keys()
    | _HONORIFICS
    | _DEGREES
) - _ALSO_NAMES | {",", "&", "and", "of"}
_NEVER_SURNAMES = _WORDS.breaks | _WORDS.forms.keys() | _HONORIFICS | _DEGREES | _SUFFIXES | {"the"}
_LONGEST_NAME = 5


@dataclass(frozen=True, slots=True)
class Person(Mention):
    """A name with its suffix, such as "Jr.", and without a title or a degree."""

    surname: str


def find_people(text: str, *, bare: bool = False) -> list[Person]:
    """The names of people, in order. "Mr. Okafor" gives "Okafor".

    With `bare`, any two to five capitalised words that are neither ordinary words nor an organisation count
    too. That suits a place where people are expected, such as a list of defendants or a column of names.
    """
    taken = {
        offset
        for name in find_organisations(text)
        if name.sign == "legal_form" or len(name.text.split()) < _LONGEST_NAME
        for offset in range(name.start, name.end)
    }
    return [
        person
        for run in capitalised_runs(text)
        for first, last in _stretches(run, bare)
        if run[first].start not in taken and (person := _person(text, run, first, last, bare))
    ]


def same_person(one: str, other: str) -> bool:
    """Whether two spellings may name one person: the surnames agree, and nothing else disagrees."""
    (given, surname, suffix), (other_given, other_surname, other_suffix) = _parts(one), _parts(other)
    if surname != other_surname or (suffix and other_suffix and suffix != other_suffix):
        return False
    fewer, more = sorted((given, other_given), key=len)
    rest = iter(more)
    in_order = all(any(a.startswith(b) or b.startswith(a) for b in rest) for a in fewer)
    # "J. Alan Reed" may go by "Alan Reed"; "John A. Reed" does not.
    return in_order and (not fewer or fewer[0][0] == more[0][0] or len(more[0]) == 1)


def suffix_of(name: str) -> str:
    """ "jr" or "iii", or nothing."""
    return _parts(name)[2]


def _parts(name: str) -> tuple[list[str], str, str]:
    words = [w for w in name_parts(name.replace(".", ". ")).words if w not in _HONORIFICS | _DEGREES]
    suffix = words.pop() if len(words) > 1 and words[-1] in _SUFFIXES else ""
    return words[:-1], "".join(words[-1:]), suffix


def _is_initial(token: Token) -> bool:
    return bool(re.fullmatch(r"(?:[^\W\d]\.){1,3}|[^\W\d]", token.text)) and token.text.isupper()


def _may_be_in_name(token: Token) -> bool:
    if _is_initial(token):
        return token.key not in ("us", "usa", "na", "lp")
    key = re.sub("['’]s$", "", token.key)
    plain = key not in _NEVER and key not in _SUFFIXES and not re.search(r"[\d(&/]|-based", token.text)
    return plain and (token.text[0].isupper() or key in _PARTICLES)


def _is_surname_by_place(run: Sequence[Token], at: int, bare: bool) -> bool:
    """After a given name and an initial, an ordinary word is a surname too: "Alan J. Street"."""
    if at < 2 or not re.fullmatch(r"[A-Z]\. [A-Z][A-Za-z]+", f"{run[at - 1].text} {run[at].text}"):
        return False
    given = run[at - 2]
    is_given = given.key in _GIVEN or (bare and at == 2 and _may_be_in_name(given) and not _is_initial(given))
    return is_given and run[at].key not in _NEVER_SURNAMES


def _stretches(run: Sequence[Token], bare: bool) -> Iterator[tuple[int, int]]:
    def is_inside(at: int) -> bool:
        return _may_be_in_name(run[at]) or _is_surname_by_place(run, at, bare)

    for inside, group in groupby(range(len(run)), key=is_inside):
        if inside:
            places = list(group)
            yield places[0], places[-1] + 1


def _person(text: str, run: Sequence[Token], first: int, last: int, bare: bool) -> Person | None:
    titled = first > 0 and run[first - 1].key in _HONORIFICS
    if not titled and (not bare or last - first > _LONGEST_NAME):
        first = _start_of_name(run, first, last)
    while last > first and (_is_initial(run[last - 1]) or run[last - 1].key in _PARTICLES - {"le", "du"}):
        last -= 1
    words = run[first:last]
    keys = [word.key for word in words]
    if (
        not 2 - titled <= len(words) <= _LONGEST_NAME
        or " ".join(keys) in _WORDS.places | _WORDS.public_bodies
    ):
        return None
    if keys[0] in people_words("districts") and len(words) == 2:
        return None
    suffix = next((t for t in run[last : last + 2] if t.key != ","), None)
    suffix = suffix if suffix and suffix.key in _SUFFIXES else None
    initials = any(word.text.endswith(".") and _is_initial(word) for word in words)
    marked = titled or initials or keys[0] in _GIVEN or (suffix is not None and suffix.key in ("jr", "sr"))
    if not marked and (not bare or _ALSO_NAMES.issuperset(keys)):
        return None
    surname = re.sub("['’][sS]$", "", words[-1].text)
    start, end = words[0].start, suffix.end if suffix else words[-1].start + len(surname)
    return Person(start, end, text[start:end], surname)


def _start_of_name(run: Sequence[Token], first: int, last: int) -> int:
    """Skips capitalised words before a name, as in "Texas Promoter Alan Reed"."""
    for at in range(first, last - 1):
        if run[at].key in _GIVEN or _is_initial(run[at]):
            return at - 1 if at == first + 1 and run[first].key not in _WORDS.places else at
        if _is_initial(run[at + 1]):
            return at
    return first
