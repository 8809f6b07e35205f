"""The wording that ties a party to a role within one sentence."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import cache
from typing import Literal

from regsift.relations.parties import Party, Reference
from regsift.relations.roles import Role
from regsift.relations.skeleton import CAPACITY, PARTY, ROLE, ROLES, RolePhrase, Skeleton
from regsift.relations.wording import LEXICON, pattern, words

# Whose affiliate a party is: a named party's, someone's outside the filer's side, or (None) the filer's.
Owner = Party | Literal["other"] | None

_SYMBOLS = {"P": PARTY, "R": ROLE, "S": ROLES, "O": CAPACITY}
_IN_ASIDE = re.compile(r"\b(?:of|to) $")
_COMPOUND = re.compile(f"{ROLE}(?:[ /]{ROLES}| defendants)")
_OPENS_PARTIES = re.compile(r"\b(?:between|among|amongst) $", re.IGNORECASE)
_OWNER = re.compile(r" (?:of|with) (?:the |one of the |certain |an? )?(?:(?P<own>ours?|us)\b|(?P<other>.))")
_DOUBT_REACH = 90


@dataclass(frozen=True, slots=True)
class Link:
    """One statement that a party plays a role."""

    reference: Reference
    role: Role
    # None where a verb stands for the role: "is guaranteed by".
    phrase: RolePhrase | None
    cue: str
    weight: float
    owner: Owner = None
    # Whether it stands in a list with a name that is plainly an organisation's.
    in_company: bool = False


@dataclass(frozen=True, slots=True)
class _Pattern:
    regex: re.Pattern[str]
    cue: str
    weight: float
    weights: Mapping[str, float]
    role: Role | None


def _expand(source: str) -> str:
    """A pattern of the lexicon, with its <parts> written out."""
    parts = LEXICON["parts"]
    return re.sub(r"(?<!\(\?P)<(\w+)>", lambda name: _SYMBOLS.get(name[1]) or _expand(parts[name[1]]), source)


@cache
def part_pattern(group: str, name: str) -> re.Pattern[str]:
    return re.compile(_expand(LEXICON[group][name]), re.IGNORECASE)


@cache
def _patterns() -> list[_Pattern]:
    return [
        _Pattern(
            re.compile(_expand(link["pattern"]), re.IGNORECASE),
            link["cue"],
            link["weight"],
            link.get("weights", {}),
            link.get("role"),
        )
        for link in LEXICON["links"]
    ]


def find_links(skeleton: Skeleton) -> Iterator[Link]:
    if not skeleton.parties:
        return
    for rule in _patterns():
        if rule.role or skeleton.roles:
            for match in rule.regex.finditer(skeleton.text):
                yield from _links_of(rule, match, skeleton)


def _links_of(rule: _Pattern, match: re.Match[str], skeleton: Skeleton) -> Iterator[Link]:
    if rule.role:
        if not pattern("doubt", "denied").search(
            skeleton.text, max(0, match.start() - _DOUBT_REACH), match.end()
        ):
            owner = _owner(skeleton, match.start(), match.end())
            for reference in _members(match, skeleton):
                yield Link(reference, rule.role, None, rule.cue, rule.weight, owner)
        return
    if match.start("parties") < match.start("roles") and _is_object(skeleton, match.start("parties")):
        return
    for phrase in skeleton.roles_in(*match.span("roles")):
        if phrase.role:
            weight, owner = rule.weights.get(phrase.role, rule.weight), _owner(skeleton, *match.span("roles"))
            holders = _holders(match, skeleton, phrase, rule.cue)
            in_company = any(reference.party.marked for reference in holders)
            for reference in holders:
                yield Link(reference, phrase.role, phrase, rule.cue, weight, owner, in_company)


def _is_object(skeleton: Skeleton, at: int) -> bool:
    """Whether a party only completes a phrase, as A does in 'the trustee for A (the "Trustee")'."""
    before = skeleton.text[max(0, at - _DOUBT_REACH) : at]
    closes_aside = skeleton.text.startswith(",", at + 1) and part_pattern("objects", "in_aside").search(
        before
    )
    return bool(closes_aside or part_pattern("objects", "before").search(before))


def _members(match: re.Match[str], skeleton: Skeleton) -> list[Reference]:
    """The parties of a list, without those that only describe another: "A, a subsidiary of B, and C"."""
    first = match.start("parties")
    return [
        reference
        for at, reference in skeleton.parties_in(*match.span("parties"))
        if at == first or not _IN_ASIDE.search(skeleton.text, max(0, at - 4), at)
    ]


def _holders(match: re.Match[str], skeleton: Skeleton, phrase: RolePhrase, cue: str) -> list[Reference]:
    """A role in the singular goes to the nearest party of a list, and one in the plural to all."""
    members, start = _members(match, skeleton), match.start("parties")
    # In "our insurer counterparties" and "seller/servicers", the last noun gives the number.
    compound = _COMPOUND.search(skeleton.text, match.start("roles"), match.end("roles") + 12)
    shared = phrase.plural or compound or match.groupdict().get("each") is not None or "each" in match[0]
    if start > match.start("roles"):
        return members if shared else members[:1]
    if not shared:
        return members[-1:]
    # "A, its affiliates and others" is a list, where "A, one of its affiliates" describes A.
    if cue == "apposition" and len(members) == 1 and "one of" not in match[0].lower():
        return []
    # In "between A and B and C, as agents", A is the other side.
    opens = _OPENS_PARTIES.search(skeleton.text, max(0, start - 9), start)
    return members[1:] if opens and len(members) > 2 else members


def _owner(skeleton: Skeleton, start: int, end: int) -> Owner:
    """Whose the role at a place is said to be: "an affiliate of A", "A's affiliate", "its affiliate"."""
    if said := _OWNER.match(skeleton.text, end):
        at = said.start("other")
        words_there = skeleton.roles[at].text if at in skeleton.roles else skeleton.text[at : at + 30]
        if said["own"] or words_there.lower().startswith(tuple(words("insiders"))):
            return None
        return skeleton.parties[at].party if at in skeleton.parties else "other"
    before = skeleton.text[max(0, start - 40) : start]
    if re.search(rf"(?:\bits|\btheir|{PARTY}['’]s) (?:[\w-]+ ){{0,3}}$", before):
        earlier = skeleton.parties_in(max(0, start - 200), start)
        return earlier[-1][1].party if earlier else None
    return None
