"""The graph of several filings as GraphML, for Gephi, yEd, Cytoscape or NetworkX."""

import re
from collections.abc import Mapping, Sequence
from xml.etree.ElementTree import Element, SubElement, indent, tostring

from regsift.relations.graph import relation_graph
from regsift.relations.model import FilingRelations

_KEYS = {
    "node": {"label": "string", "filer": "boolean"},
    "edge": {
        **dict.fromkeys(
            ("role", "qualifiers", "relevance", "form", "filed", "file", "place", "passage"), "string"
        ),
        "score": "double",
        "weight": "double",
        "mentions": "int",
    },
}
_NOT_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")


def relations_graphml(results: Sequence[FilingRelations]) -> bytes:
    """An edge runs from entity to filer, once for each filing and role. Its weight is the confidence."""
    root = Element("graphml", xmlns="http://graphml.graphdrawing.org/xmlns")
    for owner, keys in _KEYS.items():
        for name, kind in keys.items():
            SubElement(root, "key", {"id": name, "for": owner, "attr.name": name, "attr.type": kind})
    graph, drawn = relation_graph(results), SubElement(root, "graph", id="relations", edgedefault="directed")
    for index, name in enumerate(graph.nodes):
        values = {"label": name, "filer": str(index in graph.filers).lower()}
        _fill(SubElement(drawn, "node", id=f"n{index}"), values)
    for index, edge in enumerate(graph.edges):
        relation, document = edge.relation, edge.filing.document
        _fill(
            SubElement(drawn, "edge", id=f"e{index}", source=f"n{edge.entity}", target=f"n{edge.filer}"),
            {
                "role": relation.role,
                "qualifiers": ", ".join(relation.qualifiers),
                "relevance": relation.relevance,
                "form": document.metadata.get("form", ""),
                "filed": document.metadata.get("filed", ""),
                "file": document.source,
                "place": relation.passages[0].place,
                "passage": relation.passages[0].text,
                "score": f"{relation.score:.4f}",
                "weight": f"{relation.confidence:.4f}",
                "mentions": str(relation.mentions),
            },
        )
    indent(root)
    return bytes(tostring(root, encoding="utf-8", xml_declaration=True))


def _fill(element: Element, values: Mapping[str, str]) -> None:
    for key, value in values.items():
        if value:
            SubElement(element, "data", key=key).text = _NOT_XML.sub(" ", value)
