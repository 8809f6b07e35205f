"""The text of a Word paragraph as it reads with all tracked changes accepted."""

from collections.abc import Iterator
from dataclasses import dataclass, field

from regsift.document.markers import TICKED, UNTICKED, decode_symbols
from regsift.document.readers.docx.archive import Node, W
from regsift.document.readers.docx.styles import Properties, Styles, is_on, look_of, properties_of
from regsift.document.readers.flow.model import Run

_CHARACTERS = {
    "tab": "\t",
    "ptab": "\t",
    "br": "\n",
    "cr": "\n",
    "noBreakHyphen": "-",
    "softHyphen": "\u00ad",
}
_SKIPPED = ("del", "moveFrom", "pPr", "rPr", "sdtPr", "tblPr", "tcPr", "trPr", "Fallback")
_NOTES = {"footnoteReference": "footnote", "endnoteReference": "endnote"}


def name_of(node: Node) -> str:
    return node.tag.rpartition("}")[2]


def descendants(node: Node, *names: str) -> Iterator[Node]:
    """The outermost elements of some names, through links, content controls and insertions."""
    for child in node.iterchildren("{*}*"):
        name = name_of(child)
        if name in names:
            yield child
        elif name not in _SKIPPED:
            yield from descendants(child, *names)


@dataclass(slots=True)
class Content:
    runs: list[Run] = field(default_factory=list)
    # The notes that it cites: their kind, their identifier and the mark that is shown.
    notes: list[tuple[str, str, str]] = field(default_factory=list)
    text_boxes: list[Node] = field(default_factory=list)


class RunReader:
    def __init__(self, styles: Styles) -> None:
        self._styles = styles
        self._notes_cited = 0

    def content(self, paragraph: Node, inherited: Properties) -> Content:
        content = Content()
        for run in descendants(paragraph, "r"):
            own = properties_of(run.find(f"{W}rPr"))
            properties = inherited | self._styles.resolved(own.get("rStyle", ""), "rPr") | own
            if not is_on(properties, "vanish"):
                self._add_run(run, properties, content)
        return content

    def _add_run(self, run: Node, properties: Properties, content: Content) -> None:
        look, font = look_of(properties), properties.get("rFonts/ascii", "")
        for child in run.iterchildren("{*}*"):
            name = name_of(child)
            if name == "t":
                content.runs.append(Run(decode_symbols((child.text or "").replace("\n", " "), font), look))
            elif name in _CHARACTERS:
                content.runs.append(Run(_CHARACTERS[name], look))
            elif name == "sym":
                content.runs.append(Run(_symbol(child), look))
            elif name == "fldChar" and (box := child.find(f"{W}ffData/{W}checkBox")) is not None:
                state = properties_of(box)
                ticked = is_on(state, "checked" if "checked" in state else "default")
                content.runs.append(Run(f"{TICKED if ticked else UNTICKED} ", look))
            elif name in _NOTES:
                self._notes_cited += 1
                content.notes.append((_NOTES[name], child.get(f"{W}id", ""), str(self._notes_cited)))
                content.runs.append(Run(f"({self._notes_cited})", look._replace(raised=True)))
                # A mark of the author's own follows in the same run, and this one stands for it.
                return
            else:
                content.text_boxes += descendants(child, "txbxContent")


def _symbol(node: Node) -> str:
    code = node.get(f"{W}char", "")
    is_hex = 0 < len(code) <= 4 and all(digit in "0123456789abcdef" for digit in code.lower())
    return decode_symbols(chr(int(code, 16)), node.get(f"{W}font", "")) if is_hex else ""
