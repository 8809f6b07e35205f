"""Who plays which role for a filer, with the evidence."""

from dataclasses import dataclass, field

from regsift.document import Document, Span
from regsift.relations.ranking.triples import Relevance
from regsift.relations.roles import Role


@dataclass(frozen=True, slots=True)
class Passage:
    """A sentence or table row that ties an entity to a role, or that speaks of it by its defined term."""

    span: Span
    # The sentence with its neighbours: what the ranker reads.
    context: Span
    # The words for the entity and the role.
    marks: tuple[Span, ...]
    # The Item, Note or exhibit that it stands in or, failing those, its section.
    place: str
    section: tuple[str, ...]
    # The kind of wording or layout that makes the link.
    cue: str
    # How far this passage alone proves the relation, from 0 to 1, and what lowered that.
    weight: float
    doubts: tuple[str, ...]
    score: float
    relevance: Relevance

    @property
    def text(self) -> str:
        return self.span.text


@dataclass(frozen=True, slots=True)
class Relation:
    entity: str
    role: Role
    # Such as "indenture trustee".
    qualifiers: tuple[str, ...]
    aliases: tuple[str, ...]
    former_names: tuple[str, ...]
    is_filer: bool
    valid: bool
    # The weight of the whole document's evidence, from 0 to 1, and that evidence in words.
    confidence: float
    reasons: tuple[str, ...]
    # How many passages the filing has. `passages` holds the best of them, best first.
    mentions: int
    passages: tuple[Passage, ...]

    @property
    def score(self) -> float:
        return self.passages[0].score

    @property
    def relevance(self) -> Relevance:
        return self.passages[0].relevance


@dataclass(frozen=True, slots=True)
class NamedOrganisation:
    name: str
    mentions: int


@dataclass(frozen=True, slots=True)
class FilingRelations:
    document: Document = field(repr=False)
    filer: str | None
    # Valid ones first, then by score.
    relations: tuple[Relation, ...]
    # Every organisation that the filing names with a legal form or gives a role, the most often named first.
    organisations: tuple[NamedOrganisation, ...]

    @property
    def valid_relations(self) -> tuple[Relation, ...]:
        return tuple(relation for relation in self.relations if relation.valid)
