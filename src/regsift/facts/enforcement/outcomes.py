"""What is only alleged, and what is settled or found."""

from collections.abc import Iterable

from regsift.facts.enforcement.model import SanctionStatus, Status
from regsift.facts.enforcement.parties import Party
from regsift.facts.enforcement.respondents import Roll
from regsift.facts.enforcement.text import ReleaseText
from regsift.facts.patterns import load_patterns

_PATTERNS = load_patterns("enforcement", "outcomes")
# Of two statements about one party or provision, the later in this order tells more.
_ORDER: tuple[Status, ...] = ("alleged", "found", "settled", "dismissed")


def furthest(statuses: Iterable[Status]) -> Status:
    return max(statuses, key=_ORDER.index, default="alleged")


def sentence_status(sentence: str) -> Status:
    if _PATTERNS["sought"].search(sentence) and not _PATTERNS["settled"].search(sentence):
        return "alleged"
    for status in reversed(_ORDER[1:]):
        if _PATTERNS[status].search(sentence):
            return status
    return "alleged"


def order_status(release: ReleaseText) -> Status:
    """An order is settled, makes findings without consent, or only opens a proceeding."""
    if _PATTERNS["offer"].search(release.text):
        return "settled"
    return "found" if _PATTERNS["order_finds"].search(release.text) else "alleged"


def party_statuses(release: ReleaseText, roll: Roll) -> dict[Party, Status]:
    if release.is_order:
        return dict.fromkeys(roll.respondents, order_status(release))
    statuses: dict[Party, Status] = dict.fromkeys(roll.parties, "alleged")
    for sentence in release.civil:
        # What follows is about those whose case goes on.
        text = _PATTERNS["continues"].split(sentence.text)[0]
        status = sentence_status(text)
        for mention, parties in roll.mentions(text):
            if not _PATTERNS["bystander"].search(text[max(0, mention.start() - 60) : mention.start()]) and (
                not _PATTERNS["possessive"].match(text, mention.end())
            ):
                statuses.update({party: furthest((statuses[party], status)) for party in parties})
    return statuses


def sanction_status(sentence: str, release: ReleaseText) -> SanctionStatus:
    if _PATTERNS["sought"].search(sentence) and not _PATTERNS["settled"].search(sentence):
        return "sought"
    agreed = _PATTERNS["settled"].search(sentence) or _PATTERNS["proposed"].search(sentence)
    return (
        "agreed"
        if agreed and not release.is_order and not _PATTERNS["entered"].search(sentence)
        else "ordered"
    )
