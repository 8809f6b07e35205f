"""The HTML report: each filing's graph, its table by role, and the evidence."""

from collections.abc import Iterator, Sequence

from regsift.output.html import render_report
from regsift.output.relations import wording
from regsift.output.relations.drawing import WIDTH, draw
from regsift.relations.model import FilingRelations, Passage


def relations_html(results: Sequence[FilingRelations]) -> str:
    return render_report(
        "relations.html", results=results, wording=wording, draw=draw, width=WIDTH, pieces=_pieces
    )


def _pieces(passage: Passage) -> Iterator[tuple[str, bool]]:
    """A passage's text in pieces, each with whether it is marked. Cells and lines are set apart."""
    text, at = passage.span.body.text, passage.span.start
    for mark in passage.marks:
        if mark.start >= at:
            yield _spaced(text[at : mark.start]), False
            yield mark.text, True
            at = mark.end
    yield _spaced(text[at : passage.span.end]), False


def _spaced(text: str) -> str:
    return text.replace("\t", " · ").replace("\n", " · ")
