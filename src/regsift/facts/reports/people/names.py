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
    ordinal = _PATTERNS["ordinal"].match(text, person.end)
    suffix = ordinal[0] if ordinal else ""
    name = display_name(person.text) + suffix
    return Opening(name, text[person.end + len(suffix) :], bool(find_people(head)))


def cell_name(text: str, top_line: str) -> Opening | None:
    """A name ends with its line, where an employer's follows, unless its last word is wrapped."""
    whole, top = opening_name(text), opening_name(top_line)
    if top is None or (
        whole and (_is_wrapped(whole.name, top.name) or _PATTERNS["initial"].fullmatch(top.rest))
    ):
        return whole
    return top._replace(rest=top.rest + text[len(top_line) :])


def _is_wrapped(whole: str, top: str) -> bool:
    """ "Mary Ann" may go on, and "Mary A. Reed" does so only with a suffix or after a hyphen."""
    more = whole.removeprefix(top)
    return more.startswith((",", "-")) or (len(more.split()) <= 1 and len(top.split()) == 2)
