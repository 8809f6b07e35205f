"""Word's formatting, which passes from the defaults through chains of styles to each paragraph and run."""

from functools import cache

from regsift.document.readers.docx.archive import Node, W, whole
from regsift.document.readers.flow.model import Look

# Each property by its path, such as "numPr/ilvl" or "ind/left".
Properties = dict[str, str]
_OFF = ("0", "false", "off", "none")
_LONGEST_CHAIN = 30


def properties_of(node: Node | None) -> Properties:
    """What a `w:pPr` or `w:rPr` sets. Formatting that a tracked change replaced is left out."""
    found: Properties = {}
    for child in () if node is None else node.iterchildren(f"{W}*"):
        name = child.tag.removeprefix(W)
        if name == "numPr":
            found |= {f"numPr/{key}": value for key, value in properties_of(child).items()}
        elif name in ("ind", "rFonts"):
            found |= {f"{name}/{str(key).removeprefix(W)}": str(value) for key, value in child.attrib.items()}
        else:
            found[name] = child.get(f"{W}val", "")
    return found


def is_on(properties: Properties, name: str) -> bool:
    return name in properties and properties[name] not in _OFF


def look_of(run: Properties) -> Look:
    return Look(
        size=whole(run.get("sz"), 20) / 2,
        bold=is_on(run, "b"),
        italic=is_on(run, "i"),
        underlined=is_on(run, "u"),
        capitals=is_on(run, "caps"),
        raised=run.get("vertAlign") == "superscript" or whole(run.get("position")) >= 4,
    )


def indent_of(paragraph: Properties) -> float:
    """In points. Word counts in twentieths."""
    left = whole(paragraph.get("ind/left") or paragraph.get("ind/start"))
    return (left + whole(paragraph.get("ind/firstLine")) - whole(paragraph.get("ind/hanging"))) / 20


class Styles:
    def __init__(self, root: Node | None) -> None:
        nodes = [] if root is None else list(root.iterchildren(f"{W}style"))
        self._nodes = {node.get(f"{W}styleId", ""): node for node in nodes}
        usual = (
            node
            for node in nodes
            if node.get(f"{W}type") == "paragraph" and node.get(f"{W}default") in ("1", "true")
        )
        self.default_id = next((node.get(f"{W}styleId", "") for node in usual), "")
        self.default_run = properties_of(
            None if root is None else root.find(f"{W}docDefaults/{W}rPrDefault/{W}rPr")
        )
        self.resolved = cache(self._resolved)

    def _resolved(self, style: str, part: str) -> Properties:
        """A style's "pPr" or "rPr", with all that it inherits. Callers must not change it."""
        found: Properties = {}
        node = self._nodes.get(style)
        for _ in range(_LONGEST_CHAIN):
            if node is None:
                break
            own = properties_of(node)
            found = properties_of(node.find(W + part)) | {"name": own.get("name", "").lower()} | found
            node = self._nodes.get(own.get("basedOn", ""))
        return found
