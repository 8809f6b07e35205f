"""Word's automatic bullets and numbers, which the file does not spell out."""

import re
from collections import defaultdict

from regsift.document.cleaning import clean
from regsift.document.markers import decode_symbols
from regsift.document.readers.docx.archive import Node, W, value_of, whole
from regsift.document.readers.docx.styles import Properties, properties_of
from regsift.document.readers.flow.counters import format_number

_FORMATS = {"lowerLetter": "a", "upperLetter": "A", "lowerRoman": "i", "upperRoman": "I"}
_PLACEHOLDER = re.compile(r"%([1-9])")
_LONGEST_PATTERN = 60


class Numbering:
    def __init__(self, root: Node | None) -> None:
        # Lists that share a definition share its counters, unless they say that they start anew.
        self._definitions: dict[str, str] = {}
        self._levels: dict[tuple[str, int], Node] = {}
        self._overrides: dict[tuple[str, int], Node] = {}
        self._restarts: dict[tuple[str, int], int] = {}
        self._counts = defaultdict[str, dict[int, int]](dict)
        if root is not None:
            self._read(root)

    def advance(self, paragraph: Properties) -> tuple[str, Properties]:
        """A paragraph's marker, and the indents of its level. Call it for each paragraph in order."""
        name, depth = paragraph.get("numPr/numId", "0"), whole(paragraph.get("numPr/ilvl"))
        level = self._level(name, depth)
        if level is None:
            return "", {}
        counts = self._counts[self._definitions[name]]
        following = counts[depth] + 1 if depth in counts else whole(value_of(level, "start"), 1)
        counts[depth] = self._restarts.pop((name, depth), following)
        for deeper in [other for other in counts if other > depth]:
            del counts[deeper]
        pattern = (value_of(level, "lvlText") or "")[:_LONGEST_PATTERN]
        if value_of(level, "numFmt") == "bullet":
            marker = decode_symbols(pattern, properties_of(level.find(f"{W}rPr")).get("rFonts/ascii", ""))
            marker = "•" if "\ue000" <= marker <= "\uf8ff" else marker
        else:
            marker = _PLACEHOLDER.sub(lambda found: self._label(name, int(found[1]) - 1, level), pattern)
        return clean(marker), properties_of(level.find(f"{W}pPr"))

    def _label(self, name: str, depth: int, within: Node) -> str:
        level = self._level(name, depth)
        count = self._counts[self._definitions[name]].get(depth, whole(value_of(level, "start"), 1))
        numbering = "" if value_of(within, "isLgl") is not None else value_of(level, "numFmt") or ""
        return "" if numbering == "none" else format_number(count, _FORMATS.get(numbering, "1"))

    def _level(self, name: str, depth: int) -> Node | None:
        if name not in self._definitions:
            return None
        return self._overrides.get((name, depth), self._levels.get((self._definitions[name], depth)))

    def _read(self, root: Node) -> None:
        definitions = {
            node.get(f"{W}abstractNumId", ""): node for node in root.iterchildren(f"{W}abstractNum")
        }
        by_style = {value_of(node, "styleLink"): name for name, node in definitions.items()}
        for name, node in definitions.items():
            for level in node.iterchildren(f"{W}lvl"):
                self._levels[name, whole(level.get(f"{W}ilvl"))] = level
        for node in root.iterchildren(f"{W}num"):
            name, definition = node.get(f"{W}numId", ""), value_of(node, "abstractNumId") or ""
            linked_style = value_of(definitions.get(definition), "numStyleLink")
            self._definitions[name] = by_style.get(linked_style, definition) if linked_style else definition
            for override in node.iterchildren(f"{W}lvlOverride"):
                place = name, whole(override.get(f"{W}ilvl"))
                if (own := override.find(f"{W}lvl")) is not None:
                    self._overrides[place] = own
                if start := value_of(override, "startOverride"):
                    self._restarts[place] = whole(start, 1)
