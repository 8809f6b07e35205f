"""The person whose name opens a cell or a line."""

from typing import NamedTuple

from regsift.facts.patterns import load_patterns
from regsift.mentions.names.matching import display_name
from regsift.mentions.names.people import find_people

_PATTERNS = load_patterns("reports/people", "names")
_REACH = 160


class Opening(NamedTuple):
    name: str
    # What follows the name.
    rest: str
    # Whether a title, an initial or a common given name shows it to be one.
    is_marked: bool


def opening_name(text: str) -> Opening | None:
    before = _PATTERNS["before"].match(text)
    text = text[before.end() if before else 0 :]
    nickname = _PATTERNS["nickname"].search(text, 0, 40)
    text = text[: nickname.start()] + text[nickname.end() :] if nickname else text
    head = _PATTERNS["after"].split(text[:_REACH], maxsplit=1)[0]
    if not head[:1].isupper() or _PATTERNS["no_name"].search(head):
        return None
    head = _PATTERNS["trailing_marks"].sub("", head)
    people = find_people(head, bare=True)
    if not people or " " not in people[0].text or head[: people[0].start].strip():
        return None
    person = people[0]
    return Opening(display_name(person.text), text[person.end :], bool(find_people(head)))
