from html import escape

import pytest

from regsift.document import read_bytes
from regsift.relations.find import find_relations

COVER = "<p>Tern Industries, Inc.</p><p>(Exact name of registrant as specified in its charter)</p>"


@pytest.fixture
def analyse():
    """The relations of a filing of Tern Industries made of these paragraphs, or these pieces of HTML."""

    def run(*parts, cover=COVER):
        body = "".join(part if part.startswith("<") else f"<p>{escape(part)}</p>" for part in parts)
        opening = "<p>This is the report that the law asks for, and it is for the year that has ended.</p>"
        return find_relations(
            read_bytes(f"<html><body>{cover}{opening}{body}</body></html>".encode(), "a.html")
        )

    return run


@pytest.fixture
def valid(analyse):
    """The valid relations, as a set of "entity: role"."""
    return lambda *parts: {f"{r.entity}: {r.role}" for r in analyse(*parts).valid_relations}
