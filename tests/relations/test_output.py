import json
from xml.etree import ElementTree

import openpyxl
import pytest
from lxml import html

from regsift.output.relations.drawing import MOST_ENTITIES, draw
from regsift.output.relations.html import relations_html
from regsift.output.relations.terminal import show_relations

GRAPHML = "{http://graphml.graphdrawing.org/xmlns}"


@pytest.fixture
def filings(examples):
    return examples / "filing-10-k.html", examples / "filing-trust-10-k.txt"


def test_json_has_one_entry_for_each_entity_and_role(cli, filings):
    parent, trust = map(json.loads, cli("relations", *filings, "--json").out.splitlines())
    assert parent["filer"] == "Larkhaven Equipment Corporation"
    assert [r["valid"] for r in parent["relations"]] == [True] * 10 + [False]
    assert {(r["entity"], r["role"]) for r in trust["relations"]} == {
        ("Larkhaven Lease Trust 2024-A", "issuer"),
        ("Larkhaven Credit, LLC", "servicer"),
        ("Ashgrove Trust Company", "trustee"),
        ("Corvane Bank, National Association", "trustee"),
    }
    (trustee,) = (r for r in parent["relations"] if r["role"] == "trustee")
    assert [p["place"] for p in trustee["passages"]] == ["Item 3. Legal Proceedings", "Item 15. Exhibits"]
    assert trustee["score"] == trustee["passages"][0]["score"]


def test_the_table_shows_unconfirmed_relations_on_request(cli, filings):
    assert "Thornwick" not in cli("relations", filings[0]).out
    assert "Thornwick" in cli("relations", filings[0], "--unconfirmed").out


def test_graphml_joins_the_filings_by_their_names(cli, filings, tmp_path):
    assert cli("relations", *filings, "-o", tmp_path / "a.graphml").status == 0
    graph = ElementTree.parse(tmp_path / "a.graphml").find(f"{GRAPHML}graph")
    names = {node.get("id"): node[0].text for node in graph.iter(f"{GRAPHML}node")}
    edges = [
        (names[e.get("source")], e[0].text, names[e.get("target")]) for e in graph.iter(f"{GRAPHML}edge")
    ]
    assert (len(names), len(edges)) == (9, 14)
    assert ("Corvane Bank, N.A.", "trustee", "Larkhaven Lease Trust 2024-A") in edges


def test_the_workbook_and_the_csv(cli, filings, tmp_path):
    cli("relations", *filings, "-o", tmp_path / "a.xlsx", "-o", tmp_path / "a.csv")
    book = openpyxl.load_workbook(tmp_path / "a.xlsx")
    assert book.sheetnames == ["Relations", "Passages", "By role", "Filings"]
    assert book["Relations"].max_row == 16
    assert {row[0]: row[1] for row in book["By role"].values}["trustee"] == 3
    assert (tmp_path / "a.csv").read_text("utf-8-sig").startswith("Filer,Role,Entity")


def test_the_report_marks_the_evidence_and_keeps_text_as_text(analyse):
    page = html.fromstring(
        relations_html([analyse("See <script>x</script> with Hale & Pike Bank, as trustee.")])
    )
    assert [mark.text for mark in page.iter("mark")] == ["Hale & Pike Bank", "trustee"]
    assert [text.text for text in page.iter("text")] == [
        "Tern Industries, Inc.",
        "Trustee",
        "Hale & Pike Bank",
    ]
    assert not list(page.iter("script"))


def test_a_report_without_relations_says_so(analyse, capsys):
    result = analyse()
    assert "No named entity was found" in relations_html([result])
    show_relations(result)
    assert "no organisation in any of the ten roles" in capsys.readouterr().out


def test_a_large_graph_counts_what_it_leaves_out(analyse):
    result = analyse(*(f"Tern Trust 2020-{number} is the issuer." for number in range(MOST_ENTITIES + 3)))
    drawing = draw("Tern", result.valid_relations)
    assert (drawing.left_out, len(drawing.boxes)) == (3, MOST_ENTITIES + 2)
    assert all(box.height / 2 <= box.middle <= drawing.height - box.height / 2 for box in drawing.boxes)
