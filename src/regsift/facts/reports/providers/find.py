"""A report's providers, weighed from all that it says of them."""

from collections.abc import Iterator, Sequence
from typing import get_args

from regsift.document import Block, Document
from regsift.facts.evidence import cite
from regsift.facts.reports.model import Provider, ProviderRole
from regsift.facts.reports.providers.claims import Claim
from regsift.facts.reports.providers.listings import listed_claims
from regsift.facts.reports.providers.prose import ProseReader
from regsift.mentions.names.matching import display_name, is_short_for, name_parts, same_name

_ROLES = get_args(ProviderRole)
_SURE = 3
_MOST_CLAIMS = 3000


def report_providers(document: Document, blocks: Sequence[Block]) -> tuple[list[Provider], list[Provider]]:
    """The current providers, and the former ones and former names."""
    claims = [
        claim for claim in (*listed_claims(blocks), *_prose_claims(document, blocks)) if claim.is_plausible
    ]
    current, former = list[Provider](), list[Provider]()
    for role in _ROLES:
        firms = _by_firm([claim for claim in claims[:_MOST_CLAIMS] if claim.role == role])
        current += [
            _provider(document, firm) for firm in _believed([f for f in firms if _is_current(f)], role)
        ]
        former += [_provider(document, firm) for firm in firms if not _is_current(firm)]
    return _without_doubled_advisers(current), former


def _prose_claims(document: Document, blocks: Sequence[Block]) -> Iterator[Claim]:
    own, reader = set(blocks), ProseReader()
    for sentence in document.sentences:
        if sentence.block in own:
            said = list(reader.claims(sentence.span))
            # A wide row is a trustee's record. It may define a term, but tells of other funds' providers.
            yield from said if sentence.row is None or len(sentence.row.cells) <= 2 else ()


def _believed(firms: Sequence[list[Claim]], role: ProviderRole) -> list[list[Claim]]:
    """All that are plainly stated. Failing those, the one with most hints."""
    sure = [firm for firm in firms if _weight(firm) >= _SURE - (role == "sub_adviser")]
    return sure or sorted(firms, key=lambda firm: (-_weight(firm), -len(firm)))[:1]


def _by_firm(claims: Sequence[Claim]) -> list[list[Claim]]:
    """Full names first, so that a short one joins the firm that it stands for."""
    firms: list[list[Claim]] = []
    for claim in sorted(claims, key=lambda claim: not name_parts(claim.name).forms):
        alike = [firm for firm in firms if _may_be_same(claim, firm)]
        known = min(alike, key=lambda firm: firm[0].name != claim.name, default=None)
        if known is None:
            firms.append([claim])
        else:
            known.append(claim)
    return firms


def _may_be_same(claim: Claim, firm: Sequence[Claim]) -> bool:
    """Two that stand under one label are two firms, though only "Limited" tells them apart."""
    first = firm[0]
    is_sibling = first.start == claim.start and first.end != claim.end and first.weight == claim.weight
    if is_sibling and first.name != claim.name:
        return False
    return same_name(first.name, claim.name) or is_short_for(claim.name, first.name)


def _weight(firm: Sequence[Claim]) -> int:
    return max(claim.weight for claim in firm if not claim.is_former)


def _is_current(firm: Sequence[Claim]) -> bool:
    """A sitting provider also "served as" such last year, so a plain present tense outweighs that."""
    present, past = (
        [claim.weight for claim in firm if claim.is_former is former] for former in (False, True)
    )
    return bool(present) and (not past or max(present) >= _SURE)


def _provider(document: Document, firm: Sequence[Claim]) -> Provider:
    best = max(firm, key=lambda claim: (not claim.is_former, claim.weight))
    name = max(
        (claim.name for claim in firm), key=lambda name: (bool(name_parts(name).forms), not name.isupper())
    )
    return Provider(display_name(name), best.role, cite(document, best.start, best.end))


def _without_doubled_advisers(providers: Sequence[Provider]) -> list[Provider]:
    """A sub-adviser is often called "an investment adviser" too."""
    advisers = [provider for provider in providers if provider.role == "adviser"]
    subs = [provider.name for provider in providers if provider.role == "sub_adviser"]
    doubled = [adviser for adviser in advisers if any(same_name(adviser.name, sub) for sub in subs)]
    return [provider for provider in providers if provider not in doubled or len(doubled) == len(advisers)]
