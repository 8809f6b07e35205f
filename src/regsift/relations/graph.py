"""The valid relations of several filings as one graph, in which each organisation is one node."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import PurePath

from regsift.mentions.names.matching import name_key, name_parts, same_name
from regsift.relations.model import FilingRelations, Relation


@dataclass(frozen=True, slots=True)
class Edge:
    """From the entity that plays a role to the filer, as indexes into the nodes."""

    entity: int
    filer: int
    relation: Relation
    filing: FilingRelations


@dataclass(frozen=True, slots=True)
class Graph:
    nodes: tuple[str, ...]
    filers: frozenset[int]
    edges: tuple[Edge, ...]


def relation_graph(filings: Iterable[FilingRelations]) -> Graph:
    nodes: list[str] = []
    by_key: dict[str, list[int]] = defaultdict(list)

    def node(name: str) -> int:
        group = by_key[name_key(name)]
        found = next((at for at in group if _same_body(name, nodes[at])), None)
        if found is None:
            group.append(found := len(nodes))
            nodes.append(name)
        return found

    filers, edges = set(), []
    for filing in filings:
        filers.add(filer := node(filing.filer or PurePath(filing.document.source).name))
        edges += [
            Edge(filer if r.is_filer else node(r.entity), filer, r, filing) for r in filing.valid_relations
        ]
    return Graph(tuple(nodes), frozenset(filers), tuple(edges))


def _same_body(one: str, other: str) -> bool:
    """Across filings, nothing says whether "Acme" is "Acme & Co. LLC" or its parent, so they stay apart."""
    return same_name(one, other) and bool(name_parts(one).forms) == bool(name_parts(other).forms)
