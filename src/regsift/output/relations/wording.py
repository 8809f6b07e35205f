"""What the outputs of relations share."""

from collections.abc import Iterable

from regsift.output.wording import counted, reading_notices
from regsift.relations.model import FilingRelations, Relation
from regsift.relations.ranking.triples import Relevance
from regsift.relations.roles import ROLES, Role

RELEVANCE: dict[Relevance, str] = {"H": "highly relevant", "R": "relevant", "N": "neutral", "I": "irrelevant"}


def by_role(relations: Iterable[Relation]) -> dict[Role, list[Relation]]:
    """The roles that have relations, in alphabetical order. Each keeps its relations' order."""
    groups: dict[Role, list[Relation]] = {role: [] for role in ROLES}
    for relation in relations:
        groups[relation.role].append(relation)
    return {role: group for role, group in groups.items() if group}


def filer_text(result: FilingRelations) -> str:
    return result.filer or "Unknown filer"


def filing_text(result: FilingRelations) -> str:
    """As in "10-K, filed 2023-05-26, a.txt"."""
    form, filed = (result.document.metadata.get(field) for field in ("form", "filed"))
    return ", ".join(filter(None, (form, filed and f"filed {filed}", result.document.source)))


def count_text(result: FilingRelations) -> str:
    valid = len(result.valid_relations)
    others = len(result.relations) - valid
    return counted(valid, "relation") + (f", and {others:,} unconfirmed" if others else "")


def notices(result: FilingRelations) -> list[str]:
    found = reading_notices(result.document.unread_pages, result.document.ocr_pages)
    if not result.filer:
        found.append("The filer is not named on the cover. Check that this is a filing.")
    return found
