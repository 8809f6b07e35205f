"""The wording that ties a party to a role within one sentence."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import cache
from typing import Literal

from regsift.mentions.names.matching import name_parts
from regsift.relations.parties import Party, Reference
from regsift.relations.roles import Role
from regsift.relations.skeleton import CAPACITY, PARTY, ROLE, ROLES, RolePhrase, Skeleton
from regsift.relations.wording import LEXICON, pattern, words

# Whose affiliate a party is: a named party's, someone's outside the filer's side, or (None) the filer's.
Owner = Party | Literal["other"] | None
# Where the party must stand for some wording to hold: in the filer's group, or outside it.
Side = Literal["own", "other"]

_SYMBOLS = {"P": PARTY, "R": ROLE, "S": ROLES, "O": CAPACITY}
_IN_ASIDE = re.compile(r"\b(?:of|to) $")
_COMPOUND = re.compile(f"{ROLE}(?:[ /]{ROLES}| defendants)")
_OPENS_PARTIES = re.compile(r"\b(?:between|among|amongst) $", re.IGNORECASE)
_OWNER = re.compile(r" (?:of|with) (?:the |one of the |certain |an? )?(?:(?P<own>ours?|us)\b|(?P<other>.))")
_INSIDER = re.compile(rf"(?:\w+ )?(?:{'|'.join(words('insiders'))})", re.IGNORECASE)
_IN_TURN = re.compile(r",? respectively")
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
    side: Side | None = None


@dataclass(frozen=True, slots=True)
class _Pattern:
    regex: re.Pattern[str]
    cue: str
    weight: float
    weights: Mapping[str, float]
    role: Role | None
    side: Side | None


def _expand(source: str) -> str:
    """A pattern of the lexicon, with its <parts> written out."""
    parts = LEXICON["parts"]
    return re.sub(r"(?<!\(\?P)<(\w+)>", lambda name: _SYMBOLS.get(name[1]) or _expand(parts[name[1]]), source)


@cache
def part_pattern(group: str, name: str) -> re.Pattern[str]:
    return re.compile(_expand(LEXICON[group][name]), re.IGNORECASE)


def _link_regex(source: str) -> re.Pattern[str]:
    """What fails from the head of a list fails from each later member too, so the list is passed over."""
    if re.match(r"(?:\(\?<![^)]*\))?<(?:subject|parties)>", source):
        source += "|<party_list>"
    return re.compile(_expand(source), re.IGNORECASE)


@cache
def _patterns() -> list[_Pattern]:
    return [
        _Pattern(
            _link_regex(link["pattern"]),
            link["cue"],
            link["weight"],
            link.get("weights", {}),
            link.get("role"),
            link.get("side"),
        )
        for link in LEXICON["links"]
    ]


def find_links(skeleton: Skeleton) -> Iterator[Link]:
    if not skeleton.parties:
        return
    for rule in _patterns():
        if rule.role or skeleton.roles:
            for match in rule.regex.finditer(skeleton.text):
                if match["parties"] and rule.role:
                    yield from _implied_links(rule, rule.role, match, skeleton)
                elif match["parties"]:
                    yield from _links_of(rule, match, skeleton)


def _implied_links(rule: _Pattern, role: Role, match: re.Match[str], skeleton: Skeleton) -> Iterator[Link]:
    """Those where a verb or a kind of agreement stands for the role."""
    start, end = match.span()
    is_object = start == match.start("parties") and _is_object(skeleton, start)
    if not is_object and not pattern("doubt", "denied").search(
        skeleton.text, max(0, start - _DOUBT_REACH), end
    ):
        owner = _owner(match, skeleton, start, end)
        for reference in _members(match, skeleton):
            yield Link(reference, role, None, rule.cue, rule.weight, owner, side=rule.side)


def _links_of(rule: _Pattern, match: re.Match[str], skeleton: Skeleton) -> Iterator[Link]:
    start = match.start("parties")
    is_object = start < match.start("roles") and _is_object(skeleton, start)
    phrases = skeleton.roles_in(*match.span("roles"))
    for phrase in phrases:
        if not phrase.role or not (weight := rule.weights.get(phrase.role, rule.weight)):
            continue
        # In "the president of A, an affiliate of ours", the words can only describe A.
        if is_object and (rule.cue, phrase.role) != ("apposition", "affiliate"):
            continue
        # In "A, as issuer, and the guarantors", the plural opens another party.
        if phrase.plural and not phrases[0].plural and rule.cue != "defined term" and not _is_compound(match):
            continue
        holders, owner = (
            _holders(match, skeleton, phrase, rule.cue),
            _owner(match, skeleton, *match.span("roles")),
        )
        in_company = any(reference.party.marked for reference in holders)
        for reference in holders:
            yield Link(reference, phrase.role, phrase, rule.cue, weight, owner, in_company)


def _is_object(skeleton: Skeleton, at: int) -> bool:
    """Whether a party only completes a phrase, as A does in 'the trustee for A (the "Trustee")'."""
    return _closes_aside(skeleton, at) or _follows("before", skeleton, at)


def _closes_aside(skeleton: Skeleton, at: int) -> bool:
    return skeleton.text.startswith(",", at + 1) and _follows("in_aside", skeleton, at)


def _follows(wording: str, skeleton: Skeleton, at: int) -> bool:
    return bool(part_pattern("objects", wording).search(skeleton.text, max(0, at - _DOUBT_REACH), at))


def _is_compound(match: re.Match[str]) -> bool:
    """In "our insurer counterparties" and "seller/servicers", the last noun gives the number."""
    return bool(_COMPOUND.search(match.string, match.start("roles"), match.end("roles") + 12))


def _members(match: re.Match[str], skeleton: Skeleton) -> list[Reference]:
    """The parties of a list, without those that only describe another: "A, a subsidiary of B, and C"."""
    first = match.start("parties")
    return [
        reference
        for at, reference in skeleton.parties_in(*match.span("parties"))
        if at == first
        or not (_IN_ASIDE.search(skeleton.text, max(0, at - 4), at) or _closes_aside(skeleton, at))
    ]


def _holders(match: re.Match[str], skeleton: Skeleton, phrase: RolePhrase, cue: str) -> list[Reference]:
    """A role in the singular goes to the nearest party of a list, and one in the plural to all."""
    members, start = _members(match, skeleton), match.start("parties")
    shared = (
        phrase.plural
        or _is_compound(match)
        or match.groupdict().get("each") is not None
        or "each" in match[0]
    )
    if start > match.start("roles"):
        return members if shared else members[:1]
    if not shared:
        roles = skeleton.roles_in(*match.span("roles"))
        in_turn = _IN_TURN.match(skeleton.text, match.end()) and len(roles) <= len(members)
        return [members[roles.index(phrase) - len(roles) if in_turn else -1]]
    # "A, its affiliates and others" is a list, where "A, one of its affiliates" describes A.
    if cue == "apposition" and len(members) == 1 and "one of" not in match[0].lower():
        return []
    # In "among A, A Canada, B and C, as agents", A and its namesakes are the other side.
    if len(members) > 2 and _OPENS_PARTIES.search(skeleton.text, max(0, start - 9), start):
        groups = [name_parts(member.party.name).words[:1] for member in members]
        return members[next((at for at, group in enumerate(groups) if group != groups[0]), 1) :]
    return members


def _owner(match: re.Match[str], skeleton: Skeleton, start: int, end: int) -> Owner:
    """Whose the role at a place is said to be: "an affiliate of A", "A's affiliate", "its affiliate"."""
    if "owner" in match.re.groupindex:
        return skeleton.parties[match.start("owner")].party if match["owner"] else None
    if said := _OWNER.match(skeleton.text, end):
        at = said.start("other")
        words_there = skeleton.roles[at].text if at in skeleton.roles else skeleton.text[at : at + 30]
        if said["own"] or _INSIDER.match(words_there):
            return None
        return skeleton.parties[at].party if at in skeleton.parties else "other"
    before = skeleton.text[max(0, start - 40) : start]
    if re.search(rf"(?:\bits|\btheir|{PARTY}['’]s) (?:[\w-]+ ){{0,3}}$", before):
        earlier = skeleton.parties_in(max(0, start - 200), start)
        return earlier[-1][1].party if earlier else None
    return None
