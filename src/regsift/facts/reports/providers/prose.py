"""Providers that sentences name: "X serves as the Fund's custodian", 'X (the "Adviser")'."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import cast

from regsift.document import Span
from regsift.facts.patterns import load_patterns
from regsift.facts.reports.model import ProviderRole
from regsift.facts.reports.providers.claims import Claim, may_be_provider
from regsift.facts.reports.providers.roles import is_label, label_roles, roles_in
from regsift.mentions.names.aliases import Alias, aliases_after
from regsift.mentions.names.organisations import find_organisations

_PATTERNS = load_patterns("reports/providers", "prose")
_SERVICE_BEFORE = load_patterns("reports/providers", "service_before")
_SERVICE_AFTER = load_patterns("reports/providers", "service_after")
_LONGEST_SENTENCE = 1500
_MOST_TERMS = 300
_SUBJECT_REACH = 330
# Services that a report does not speak of loosely.
_PLAIN_SERVICES = ("auditor", "counsel", "sub_adviser")


@dataclass(frozen=True, slots=True)
class _Firm:
    """A name or a defined term in a sentence. It ends after its other names."""

    name: str
    start: int
    end: int
    aliases: Sequence[Alias] = ()


class ProseReader:
    """Reads sentences in their order, and remembers the terms by which they define firms."""

    def __init__(self) -> None:
        self._terms: dict[str, str] = {}

    def claims(self, sentence: Span) -> Iterator[Claim]:
        text = sentence.text[:_LONGEST_SENTENCE]
        has_role = _PATTERNS["any_role"].search(text)
        if not (has_role or _PATTERNS["defines"].search(text)):
            return
        firms = self._firms(text)
        if has_role and not _PATTERNS["biography"].search(text):
            for firm, role, weight, is_past in _roles(text, firms):
                is_former = is_past or bool(_PATTERNS["formerly"].search(text, 0, firm.start))
                yield Claim(firm.name, role, sentence.start, sentence.end, weight, is_former)
                if not is_former:
                    former = (alias.text for alias in firm.aliases if alias.kind == "former")
                    yield from (
                        Claim(name, role, sentence.start, sentence.end, weight, True) for name in former
                    )

    def _firms(self, text: str) -> list[_Firm]:
        firms: list[_Firm] = []
        for found in find_organisations(text, bare=True):
            # Before they became LLPs, law firms had nothing but their partners' names: "Hale & Poe".
            is_firm = found.sign != "none" or " & " in found.text
            if not is_firm or (firms and found.start < firms[-1].end) or not may_be_provider(found.text):
                continue
            aliases, end = aliases_after(text, found.end)
            if _PATTERNS["place_after"].match(text, found.end) or any(
                _is_the_fund(alias) for alias in aliases
            ):
                continue
            name = next(
                (alias.text for alias in aliases if alias.kind == "current"),
                self._terms.get(found.text, found.text),
            )
            firms.append(_Firm(name, found.start, end, aliases))
            for alias in aliases:
                if alias.kind in ("defined", "trading") and len(self._terms) < _MOST_TERMS:
                    self._terms[alias.text] = name
        terms = [
            _Firm(name, at, at + len(term))
            for term, name in self._terms.items()
            if term in text
            for at in (
                match.start()
                for match in re.finditer(rf"(?<![\w-]){re.escape(term)}(?![\w-])(?! [A-Z])", text)
            )
            if not any(firm.start <= at < firm.end for firm in firms)
        ]
        return sorted([*firms, *terms], key=lambda firm: firm.start)


def _is_the_fund(alias: Alias) -> bool:
    return alias.kind == "defined" and bool(_PATTERNS["fund_term"].fullmatch(alias.text))


def _is_for_others(text: str, at: int) -> bool:
    return bool(_PATTERNS["for_others"].match(text, at) or _PATTERNS["limited"].match(text, at))


def _apposition(text: str, before: str, firm: _Firm) -> Iterator[re.Match[str]]:
    """ "The Fund's adviser, X," and "X, the Fund's adviser"."""
    said = _PATTERNS["role_before"].search(before)
    if said and (
        not said["comma"] or ("," not in said["roles"] and _PATTERNS["apposition_end"].match(text, firm.end))
    ):
        yield said
    said = _PATTERNS["role_after"].match(text, firm.end)
    if said and not _is_for_others(text, said.end()):
        yield said


def _roles(text: str, firms: Sequence[_Firm]) -> Iterator[tuple[_Firm, ProviderRole, int, bool]]:
    """Each firm with a role, the weight of the wording, and whether it is in the past tense."""
    for said in _PATTERNS["serves_as"].finditer(text):
        if not _is_for_others(text, said.end()):
            for firm in _subjects(text, firms, said):
                yield from ((firm, role, 3, bool(said["past"])) for role in roles_in(said["roles"]))
    services: list[ProviderRole] = []
    for firm, previous in zip(firms, [None, *firms], strict=False):
        for alias in firm.aliases:
            if alias.kind == "defined" and is_label(alias.text):
                yield from ((firm, role, 2, False) for role in label_roles(alias.text))
        before = text[max(0, firm.start - 160) : firm.start]
        for said in _apposition(text, before, firm):
            yield from ((firm, role, 2, bool(said["past"])) for role in roles_in(said["roles"]))
        # Only sub-advisers come several to one phrase: "sub-advisory agreements with A and B".
        goes_on = previous and _PATTERNS["next_in_list"].fullmatch(text, previous.end, firm.start)
        if not (goes_on and services == ["sub_adviser"]):
            services = list(_services(before, text[firm.end :]))
        yield from ((firm, role, 1 + (role in _PLAIN_SERVICES), False) for role in services)


def _services(before: str, after: str) -> Iterator[ProviderRole]:
    """Roles that are told by what the firm does, or by the name of its agreement."""
    yield from (cast(ProviderRole, role) for role, words in _SERVICE_BEFORE.items() if words.search(before))
    yield from (cast(ProviderRole, role) for role, words in _SERVICE_AFTER.items() if words.match(after))
    if agreement := (
        _PATTERNS["agreement_with"].search(before)
        or _PATTERNS["provided_by"].search(before)
        or _PATTERNS["agreement_after"].match(after)
    ):
        yield from roles_in(agreement["service"])[:1]
    if provided := _PATTERNS["provides"].match(after):
        yield from roles_in(_PATTERNS["vague_service"].sub("", provided["service"]))


def _subjects(text: str, firms: Sequence[_Firm], verb: re.Match[str]) -> list[_Firm]:
    """The firm before a verb, passing over its parent and its address."""
    earlier = [firm for firm in firms if verb.start() - _SUBJECT_REACH <= firm.end <= verb.start()]
    if earlier and _PATTERNS["relative"].fullmatch(text, earlier[-1].end, verb.start()):
        return earlier[-1:]
    free = [
        firm
        for firm in earlier
        if not _PATTERNS["governed"].search(text, max(0, firm.start - 40), firm.start)
    ]
    if free and _PATTERNS["apposition"].fullmatch(text, free[0].end, verb.start()):
        return free[:1]
    if not free or not _PATTERNS["to_verb"].fullmatch(text, free[-1].end, verb.start()):
        return []
    is_joint = verb["plural"] and len(free) > 1 and text[: free[-1].start].endswith(" and ")
    return free[-2:] if is_joint else free[-1:]
