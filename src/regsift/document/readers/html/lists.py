"""The bullets and numbers that a browser puts before the items of <ul> and <ol>."""

from collections.abc import Mapping
from dataclasses import dataclass

from regsift.document.readers.flow.counters import format_number
from regsift.document.readers.html.css import declarations
from regsift.document.readers.html.tables import whole_number

_NUMBERINGS = {
    "decimal": "1",
    "lower-alpha": "a",
    "lower-latin": "a",
    "upper-alpha": "A",
    "upper-latin": "A",
    "lower-roman": "i",
    "upper-roman": "I",
    "none": "none",
}


@dataclass(slots=True)
class OpenList:
    # Its first label, "none", or nothing for bullets.
    numbering: str = ""
    count: int = 0

    @classmethod
    def of(cls, tag: str, attributes: Mapping[str, str]) -> "OpenList":
        numbering = _numbering(attributes, "1" if tag == "ol" else "")
        return cls(numbering, whole_number(attributes.get("start"), 1) - 1)

    def next_marker(self, attributes: Mapping[str, str]) -> str:
        self.count = whole_number(attributes.get("value"), self.count + 1)
        numbering = _numbering(attributes, self.numbering)
        if numbering == "none":
            return ""
        return f"{format_number(self.count, numbering)}." if numbering else "•"


def _numbering(attributes: Mapping[str, str], inherited: str) -> str:
    css = declarations(attributes.get("style", ""))
    if named := css.get("list-style-type") or css.get("list-style"):
        return _NUMBERINGS.get(named.partition(" ")[0], "")
    return attributes["type"] if attributes.get("type") in ("1", "a", "A", "i", "I") else inherited
