"""The officer who signs an XML form."""

import re

from regsift.facts.forms.elements import Node
from regsift.facts.reports.model import Person, Position


def signer(form: Node, name_path: str, title_path: str) -> tuple[Person, ...]:
    name, title = form.text(name_path), form.text(title_path)
    if not name or not title:
        return ()
    titles = re.split(r" ?(?:[,/&]| and ) ?", title.lower())
    positions = tuple(Position(title.removeprefix("and ")) for title in titles if title)
    return (Person(name.removeprefix("/s/").strip(), positions, form.cite(name_path)),)
