"""The parser's events, turned into a flow. No tree is built, so deep nesting cuts nothing off."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

from regsift.document.markers import TICKED, UNTICKED, decode_symbols
from regsift.document.readers.flow.model import Flow, PageBreak, Paragraph, Run
from regsift.document.readers.html.css import Stylesheet
from regsift.document.readers.html.lists import OpenList
from regsift.document.readers.html.placed import Placed, arrange
from regsift.document.readers.html.styles import Element, Style, styled
from regsift.document.readers.html.tables import TableBuilder
from regsift.document.readers.text.flow import text_flow
from regsift.errors import TooLargeError

# Old filings leave a <font> open in every paragraph, so real nesting runs into the thousands.
MAX_NESTING = 10_000
MAX_TABLE_NESTING = 100
_STYLING_ATTRIBUTES = ("style", "class", "align", "size", "face", "hidden")
_FACT_TAGS = ("ix:nonnumeric", "title", "style")
_PAGE_COMMENT = re.compile(r"\s{0,9}page ?break\s{0,9}$", re.IGNORECASE)
_TABLE_PARTS = ("thead", "tbody", "tfoot", "tr", "td", "th")
_STRUCTURAL_TAGS = frozenset((*_TABLE_PARTS, "table", "ul", "ol", "li", "pre", "br", "hr", "page", "input"))

Attributes = Mapping[str, str]


class _Open(NamedTuple):
    tag: str
    element: Element


@dataclass(slots=True)
class _Capture:
    """The text of an element that is wanted whether it is shown or not."""

    name: str
    depth: int
    parts: list[str] = field(default_factory=list)


class Walker:
    """A target for lxml's HTML parser."""

    def __init__(self, source: str) -> None:
        # The title, and the first value of each inline XBRL fact about the document ("dei:").
        self.facts: dict[str, str] = {}
        self.flow: Flow = []
        self._source = source
        self._style = Style()
        self._open = list[_Open]()
        self._elements: dict[tuple[object, ...], Element] = {}
        self._sheet = Stylesheet()
        self._captures = list[_Capture]()
        self._tables = list[TableBuilder]()
        self._lists = list[OpenList]()
        self._places = list[tuple[float, float]]()
        self._placed = list[Placed]()
        self._preformatted = 0
        self._runs = list[Run]()
        # The style at the paragraph's first visible character. None until there is one.
        self._opening: Style | None = None
        # Whether all its words so far are links. None until there is a word.
        self._linked: bool | None = None
        self._marker = ""
        self._after_break = False

    def start(self, tag: str, attributes: Attributes) -> None:
        if len(self._open) == MAX_NESTING:
            raise self._too_deep("elements", MAX_NESTING)
        element = self._element(tag, attributes)
        if tag in _FACT_TAGS:
            self._capture(attributes.get("name", tag).lower())
        if not element.style.removed:
            if element.is_block:
                self._end_paragraph()
            elif element.space_before:
                self._space(element)
            if element.break_before and not self._tables_in_progress():
                self._add_break(PageBreak())
            if element.place:
                left, top = self._places[-1] if self._places else (0.0, 0.0)
                self._places.append((left + element.place[0], top + element.place[1]))
            if tag in _STRUCTURAL_TAGS:
                self._start_structure(tag, attributes)
        self._open.append(_Open(tag, element))
        self._style = element.style

    def end(self, _: str) -> None:
        if not self._open:
            return
        tag, element = self._open.pop()
        if self._captures and self._captures[-1].depth == len(self._open):
            self._end_capture(self._captures.pop())
        if not element.style.removed:
            if element.is_block:
                self._end_paragraph()
            elif element.space_after:
                self._space(element)
            if element.place:
                self._places.pop()
            if tag in _STRUCTURAL_TAGS:
                self._end_structure(tag)
            if element.break_after and not self._tables_in_progress():
                self._add_break(PageBreak())
        self._style = self._open[-1].element.style if self._open else Style()

    def data(self, text: str) -> None:
        if self._captures:
            self._captures[-1].parts.append(text)
        style = self._style
        if style.removed:
            return
        if style.invisible:
            text = "\xa0" * len(text)
        elif style.symbol_font:
            text = decode_symbols(text, style.symbol_font)
        if not text.isspace():
            self._opening = self._opening or style
            if self._linked is not False and any(map(str.isalpha, text)):
                self._linked = style.linked
        self._runs.append(Run(text if self._preformatted else text.replace("\n", " "), style.look))

    def comment(self, text: str) -> None:
        if _PAGE_COMMENT.match(text) and not self._style.removed and not self._tables_in_progress():
            self._add_break(PageBreak())

    def close(self) -> None:
        while self._open:
            self.end("")
        self._end_paragraph()
        self._target()

    def _element(self, tag: str, attributes: Attributes) -> Element:
        """Filings repeat a few styles many thousands of times."""
        get = attributes.get
        key: tuple[object, ...] = (self._style, tag)
        if attributes:
            key += tuple(map(get, _STYLING_ATTRIBUTES))
        if tag == "a" or self._sheet:
            key += ("#" in get("href", ""), get("id") if self._sheet else None)
        element = self._elements.get(key)
        if element is None:
            sheet = self._sheet.of(tag, get("class", ""), get("id", "")) if self._sheet else {}
            element = self._elements[key] = styled(self._style, tag, attributes, sheet)
        return element

    def _capture(self, name: str) -> None:
        if name in ("title", "style") or name.startswith("dei:"):
            self._captures.append(_Capture(name, len(self._open)))

    def _end_capture(self, capture: _Capture) -> None:
        text = "".join(capture.parts)
        if capture.name == "style":
            self._sheet.add(text)
            self._elements.clear()
            return
        self.facts.setdefault(capture.name, text)
        if self._captures:
            self._captures[-1].parts.append(text[:200])

    def _too_deep(self, what: str, limit: int) -> TooLargeError:
        return TooLargeError(
            self._source,
            f"its HTML {what} are nested more than {limit:,} deep. Open it in a browser and save it as PDF.",
        )

    def _space(self, element: Element) -> None:
        if not element.style.look.raised or len(self._runs) <= 2:
            self._runs.append(Run(" ", self._style.look))

    def _tables_in_progress(self) -> bool:
        """Between a table's cells, a page break is only the place where its rows overflow."""
        return bool(self._tables) and self._tables[-1].content is None

    def _target(self) -> Flow:
        """Where content goes now. Positioned lines that were waiting go there first."""
        target = self._tables[-1].open_content() if self._tables else self.flow
        if self._placed:
            target += arrange(self._placed)
            self._placed = []
        return target

    def _add_break(self, page_break: PageBreak) -> None:
        self._end_paragraph()
        self._target().append(page_break)

    def _end_paragraph(self) -> None:
        if self._preformatted:
            return
        runs, style, linked, after_break = self._runs, self._opening, self._linked, self._after_break
        self._runs, self._opening, self._linked, self._after_break = [], None, None, False
        if style is None:
            return
        paragraph = Paragraph(
            runs,
            indent=style.margin + style.first_line + _leading_space(runs),
            centred=style.centred,
            heading=style.heading,
            marker=self._marker,
            depth=len(self._lists),
            linked=bool(linked),
            after_break=after_break,
        )
        self._marker = ""
        if self._places and not self._tables:
            self._placed.append(Placed(*self._places[-1], paragraph))
        else:
            self._target().append(paragraph)

    def _start_structure(self, tag: str, attributes: Attributes) -> None:
        match tag:
            case _ if tag in _TABLE_PARTS and self._tables:
                self._end_paragraph()
                self._tables[-1].start(tag, attributes)
            case "table":
                if len(self._tables) == MAX_TABLE_NESTING:
                    raise self._too_deep("tables", MAX_TABLE_NESTING)
                self._tables.append(TableBuilder(self._target(), self._style.margin))
            case "br" | "page" if self._preformatted:
                self._runs.append(Run("\n" if tag == "br" else "\f"))
            case "br":
                had_text = self._opening is not None
                self._end_paragraph()
                self._after_break = had_text
            case "page" | "hr" if not self._tables:
                self._add_break(PageBreak(certain=tag == "page"))
            case "input" if attributes.get("type", "").lower() in ("checkbox", "radio"):
                self.data(f"{TICKED if 'checked' in attributes else UNTICKED} ")
            case "pre":
                self._end_paragraph()
                self._preformatted += 1
            case "ul" | "ol":
                self._lists.append(OpenList.of(tag, attributes))
            case "li":
                self._marker = (self._lists[-1] if self._lists else OpenList()).next_marker(attributes)

    def _end_structure(self, tag: str) -> None:
        match tag:
            case "td" | "th" if self._tables:
                self._end_paragraph()
                self._tables[-1].end_cell()
            case "table":
                self._tables.pop().finish()
            case "ul" | "ol":
                self._lists.pop()
                self._marker = ""
            case "pre":
                self._end_preformatted()

    def _end_preformatted(self) -> None:
        self._preformatted -= 1
        if not self._preformatted:
            text = "".join([run.text for run in self._runs])
            self._runs, self._opening, self._linked = [], None, None
            self._target().extend(text_flow(text))


def _leading_space(runs: list[Run]) -> float:
    """The width of the fixed spaces with which a line is set in."""
    width = 0.0
    for text, look in runs:
        blank = text[: len(text) - len(text.lstrip())]
        width += look.size * (blank.count("\xa0") / 4 + blank.count("\u2002") / 2 + blank.count("\u2003"))
        if len(blank) < len(text):
            break
    return width
