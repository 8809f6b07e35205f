"""From a whole filing to its relations: found, merged, validated and ranked."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from heapq import nlargest
from pathlib import Path

from regsift.document import Document, Span
from regsift.errors import InputError
from regsift.mentions.names.matching import name_parts
from regsift.relations.evidence import Evidence
from regsift.relations.filer import find_filer, has_filing_cover
from regsift.relations.model import FilingRelations, NamedOrganisation, Relation
from regsift.relations.parties import Parties, Party
from regsift.relations.passages import Passages
from regsift.relations.places import Places
from regsift.relations.roles import Role
from regsift.relations.validation import VALID, Statement, Validator, confidence, reasons

# Below this, a link is noise and not even worth showing as unconfirmed.
_LEAST_CONFIDENCE = 0.1
# The ranker reads each relation's passages, which is most of the work where there are very many.
MOST_RELATIONS = 2000

_Groups = dict[tuple[Party, Role], list[Statement]]


def find_relations(document: Document, *, model: str | Path | None = None) -> FilingRelations:
    """Who plays which of the ten roles for the filer. `model` is the ranker, as for `regsift rank`."""
    if document.language != "en":
        raise InputError(
            document.source, "it is not in English. Relations are read from English filings only."
        )
    filer = find_filer(document)
    parties = Parties(document.text, filer)
    evidence, places = Evidence(document, parties), Places(document)
    if not evidence.links and not has_filing_cover(document):
        raise InputError(
            document.source,
            "it does not look like an SEC filing: it has no cover page, and names no organisation in a role "
            "such as trustee or servicer. Give a 10-K, a 10-Q or a prospectus.",
        )
    claims = {(link.reference.party, link.role) for link in evidence.links if link.weight >= VALID}
    if len(claims) > MOST_RELATIONS:
        raise InputError(
            document.source,
            f"it states more than {MOST_RELATIONS:,} relations. Split it, and read each part by itself.",
        )
    validator, passages = Validator(parties, evidence, places), Passages(document, places, model, len(claims))

    stated = _grouped(validator.weigh(link, passages.around(link)) for link in evidence.links)
    used = _grouped(Statement(link, passages.around(link), 0.0, ()) for link in evidence.term_uses())
    filer = filer and parties.filer.name
    relations = []
    certainties = {key: confidence(statements) for key, statements in stated.items()}
    for (party, role), certainty in nlargest(MOST_RELATIONS, certainties.items(), key=lambda item: item[1]):
        if certainty < _LEAST_CONFIDENCE:
            break
        statements = stated[party, role]
        spans = {statement.span for statement in statements}
        uses = [use for use in used.get((party, role), ()) if use.span not in spans]
        relations.append(
            Relation(
                entity=party.name,
                role=role,
                qualifiers=_qualifiers(statements),
                aliases=tuple(party.aliases),
                former_names=tuple(party.former_names),
                is_filer=party is parties.filer,
                valid=certainty >= VALID,
                confidence=certainty,
                reasons=reasons(statements, places),
                mentions=len(statements) + len(uses),
                passages=passages.best(filer or "", statements, uses),
            )
        )
    relations.sort(key=lambda relation: (not relation.valid, -relation.score, relation.entity, relation.role))
    return FilingRelations(document, filer, tuple(relations), _organisations(parties, relations))


def _grouped(statements: Iterable[Statement]) -> _Groups:
    """By party and role, with the strongest statement of each sentence, strongest first."""
    groups: dict[tuple[Party, Role], dict[Span, Statement]] = defaultdict(dict)
    for statement in sorted(statements, key=lambda statement: -statement.weight):
        groups[statement.link.reference.party, statement.link.role].setdefault(statement.span, statement)
    return {key: list(group.values()) for key, group in groups.items()}


def _qualifiers(statements: Sequence[Statement]) -> tuple[str, ...]:
    sure = [s for s in statements if s.weight >= min(VALID, statements[0].weight)]
    phrases = Counter(
        re.sub("ies$", "y", s.link.phrase.text.lower()).removesuffix("s").replace("delaware", "Delaware")
        for s in sure
        if s.link.phrase
    )
    return tuple(phrase for phrase, _ in phrases.most_common() if phrase != statements[0].link.role)


def _organisations(parties: Parties, relations: Iterable[Relation]) -> tuple[NamedOrganisation, ...]:
    with_roles = {relation.entity for relation in relations if relation.valid}
    named = [
        NamedOrganisation(party.name, party.spellings.total())
        for party in parties.all()
        if name_parts(party.name).forms or party.name in with_roles or party is parties.filer
    ]
    return tuple(sorted(named, key=lambda organisation: (-organisation.mentions, organisation.name)))
