"""Relations and their passages as sheets."""

from collections import Counter
from collections.abc import Sequence

from regsift.output.relations.wording import RELEVANCE, by_role, notices
from regsift.output.sheets import Column, Sheet, Value
from regsift.relations.model import FilingRelations, Relation

_SCORE = Column("Score", number_format="0.00")
_WHO = (Column("Filer", 28), Column("Role"), Column("Entity", 34))


def relations_sheets(results: Sequence[FilingRelations]) -> list[Sheet]:
    return [relations_table(results), _passages(results), _by_role(results), _filings(results)]


def relations_table(results: Sequence[FilingRelations]) -> Sheet:
    columns = (
        *_WHO,
        Column("Qualifiers", 20),
        Column("Valid"),
        Column("Confidence", number_format="0.00"),
        Column("Relevance"),
        _SCORE,
        Column("Passages"),
        Column("Place", 28),
        Column("Best passage", 70),
        Column("Reasons", 34),
        Column("Also called", 26),
        Column("Formerly", 22),
        Column("File", 26),
    )
    rows: list[list[Value]] = [
        [
            *(result.filer, relation.role, relation.entity, ", ".join(relation.qualifiers)),
            *(relation.valid, round(relation.confidence, 4), relation.relevance, round(relation.score, 4)),
            *(relation.mentions, relation.passages[0].place, relation.passages[0].text),
            *map("; ".join, (relation.reasons, relation.aliases, relation.former_names)),
            result.document.source,
        ]
        for result in results
        for relation in _in_order(result)
    ]
    return Sheet("Relations", columns, rows)


def _in_order(result: FilingRelations) -> list[Relation]:
    return sorted(result.relations, key=lambda relation: (not relation.valid, relation.role))


def _passages(results: Sequence[FilingRelations]) -> Sheet:
    columns = (
        *_WHO,
        Column("Relevance"),
        _SCORE,
        Column("Place", 28),
        Column("Page"),
        Column("Passage", 80),
        Column("Cue"),
        Column("Doubts", 30),
        Column("File", 26),
    )
    rows: list[list[Value]] = [
        [
            *(result.filer, relation.role, relation.entity, passage.relevance, round(passage.score, 4)),
            *(passage.place, passage.span.page, passage.text, passage.cue, "; ".join(passage.doubts)),
            result.document.source,
        ]
        for result in results
        for relation in _in_order(result)
        for passage in relation.passages
    ]
    return Sheet("Passages", columns, rows)


def _by_role(results: Sequence[FilingRelations]) -> Sheet:
    rows: list[list[Value]] = []
    for role, group in by_role(relation for result in results for relation in result.relations).items():
        classes = Counter(relation.relevance for relation in group if relation.valid)
        rows.append([role, classes.total(), *(classes[c] for c in RELEVANCE), len(group) - classes.total()])
    titles = ("Role", "Valid", *(name.capitalize() for name in RELEVANCE.values()), "Unconfirmed")
    return Sheet("By role", [Column(title) for title in titles], rows)


def _filings(results: Sequence[FilingRelations]) -> Sheet:
    rows: list[list[Value]] = [
        [
            result.filer,
            *(result.document.metadata.get(field) for field in ("cik", "form", "filed")),
            len(result.valid_relations),
            " ".join(notices(result)),
            result.document.source,
        ]
        for result in results
    ]
    titles = ("Filer", "CIK", "Form", "Filed", "Valid relations", "Notices", "File")
    return Sheet("Filings", [Column(title) for title in titles], rows)
