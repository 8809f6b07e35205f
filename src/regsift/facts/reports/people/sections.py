"""Headings such as "Independent Trustees" and "Officers", which say who is listed under them."""

from typing import NamedTuple

from regsift.facts.patterns import load_patterns
from regsift.facts.reports.model import Standing
from regsift.facts.reports.people.posts import standing_in

_PATTERNS = load_patterns("reports/people", "sections")
_PLURAL = load_patterns("reports/people", "lists")["plural"]
_LONGEST = 140


class Section(NamedTuple):
    # "trustee" or "director" if all under it sit on the board.
    seat: str | None
    standing: Standing


def section_of(text: str) -> Section | None:
    if len(text) > _LONGEST or text[:1].islower() or not _PATTERNS["heading"].fullmatch(text):
        return None
    seat = _PATTERNS["seat"].search(text)
    is_mixed = _PATTERNS["officers"].search(text) and not _PATTERNS["also_officers"].search(text)
    standing = standing_in(text) or "current"
    # Under "Advisory Board Members and Officers", only a person's own post tells which he or she is.
    is_own = is_mixed and standing == "advisory"
    return Section(seat[1].lower() if seat and not is_mixed else None, "current" if is_own else standing)


def heads_list(text: str) -> bool:
    """ "Trustee" beside a name is that person's post, where "Trustees" heads a list of its own."""
    return section_of(text) is not None and _PLURAL.search(text) is not None
