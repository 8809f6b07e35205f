"""A line of fixed-width text, and the cells into which wide gaps and dot leaders cut it."""

import re
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise
from typing import NamedTuple

from regsift.document.markers import is_lone_marker
from regsift.document.readers.flow.figures import CURRENCY_SIGNS, is_figure
from regsift.document.readers.flow.headings import form_label
from regsift.document.readers.flow.model import PLAIN, Look, Run
from regsift.document.wording import wording

_LEADER = re.compile(r"\.(?: ?\.){2,200}|\.\.(?= )")
_CELL = re.compile(r"\S+(?: \S+)*")
_TWO_FIGURES = re.compile(r"(?<=[\d)%]) (?=[$(-]{0,2}\d[\d,.]{0,20}[)%]{0,2}(?: |$)|\$ )")
_RULE = re.compile(r"[-=_~+| ]+|[. ]{8,}")
_COLUMN_TAGS = re.compile(r"<[SC]>", re.IGNORECASE)
# "/1/" and "<F1>" are how filings in plain text raise a mark.
_RAISED = re.compile(
    r"(?<![\d/])/(\(?[\d*]{1,2}[.)]?(?:, ?\(?\d{1,2}\)?){0,4})/(?!\w)|<F(\d{1,2})>"
    r"|(?<=[a-zA-Z]{2}|\d%)(\(\d{1,2}\))(?![\w(])"
)
_WIDEST_TABLE, _WIDE_GAP = 400, 4


class Cell(NamedTuple):
    start: int
    end: int
    text: str


@dataclass
class Line:
    # With tabs expanded, and without trailing spaces.
    raw: str
    text: str
    # Whether it bore EDGAR's <S> and <C> tags, which stand between a table's header and its body.
    starts_body: bool = False
    # Its cells where tabs or bars part them.
    tabbed: tuple[str, ...] = ()

    @property
    def indent(self) -> int:
        return len(self.raw) - len(self.raw.lstrip())

    @cached_property
    def is_rule(self) -> bool:
        return len(self.text) > 2 and _RULE.fullmatch(self.text) is not None

    @property
    def has_leader(self) -> bool:
        return not self.is_rule and _LEADER.search(self.raw) is not None

    @cached_property
    def cells(self) -> list[Cell]:
        if len(self.raw) > _WIDEST_TABLE:
            return [Cell(self.indent, len(self.raw), self.text)]
        spaced = _LEADER.sub(_blanked, self.raw).replace("|", " ")
        cells = list[Cell]()
        for found in _CELL.finditer(spaced):
            for cell in _split_figures(Cell(*found.span(), found[0])):
                before = cells[-1] if cells else None
                if before and (
                    before.text in CURRENCY_SIGNS
                    or (cell.start - before.end == 2 and _is_sentence_gap(before, cell))
                ):
                    cells[-1] = Cell(before.start, cell.end, f"{before.text} {cell.text}")
                else:
                    cells.append(cell)
        return cells

    @cached_property
    def is_tabular(self) -> bool:
        """Justified prose has gaps too, but narrow ones, and a list has only the gap after its bullet."""
        if self.is_rule or not (
            "  " in self.raw.lstrip() or ".." in self.raw or "|" in self.raw or self.tabbed
        ):
            return False
        cells = self.cells
        if len(cells) > 1 and _is_label(cells[0].text) and not is_figure(cells[1].text):
            cells = cells[1:]
        if len(cells) < 2:
            return False
        gaps = [after.start - before.end for before, after in pairwise(cells)]
        if (
            len(self.tabbed) > 1
            or "|" in self.raw
            or (max(gaps) >= _WIDE_GAP and not _is_justified(cells, gaps))
        ):
            return True
        return is_figure(cells[-1].text) and (len(cells) == 2 or is_figure(cells[-2].text))


def line_of(raw: str) -> Line:
    raw = raw.replace("\xa0", " ")
    tabbed = tuple(raw.rstrip().split("\t")) if "\t" in raw.strip() else ()
    if raw.lstrip().startswith("|"):
        tabbed = tuple(raw.strip().strip("|").split("|"))
    starts_body = "<" in raw and _COLUMN_TAGS.search(raw) is not None
    if starts_body:
        raw = _COLUMN_TAGS.sub("   ", raw)
    raw = raw.expandtabs().rstrip()
    return Line(raw, " ".join(raw.split()), starts_body, tabbed)


def opens_note(text: str) -> bool:
    return text[0] in "*†" or _RAISED.match(text) is not None


def runs_of(text: str, look: Look = PLAIN) -> list[Run]:
    runs, done = list[Run](), 0
    for found in _RAISED.finditer(text):
        runs += [
            Run(text[done : found.start()], look),
            Run(found[found.lastindex or 0], look._replace(raised=True)),
        ]
        done = found.end()
    return [*runs, Run(text[done:], look)]


def _blanked(dots: re.Match[str]) -> str:
    """The first dot may belong to "Inc."."""
    word = dots.string[max(0, dots.start() - 8) : dots.start()].rpartition(" ")[2].lower()
    kept = "." if word in wording().closing_abbreviations or word[-2:-1] == "." else ""
    return kept.ljust(len(dots[0]))


def _split_figures(cell: Cell) -> list[Cell]:
    """Wide figures leave only one space between their columns."""
    parts = _TWO_FIGURES.split(cell.text)
    if len(parts) == 1 or not all(map(is_figure, parts)) or all(part.isdigit() for part in parts):
        return [cell]
    cells, start = list[Cell](), cell.start
    for part in parts:
        cells.append(Cell(start, start + len(part), part))
        start += len(part) + 1
    return cells


def _is_sentence_gap(before: Cell, after: Cell) -> bool:
    """Typists put two spaces after a full stop."""
    return (
        before.text[-1] in ".:"
        and " " in before.text
        and before.text[-5:-1].islower()
        and after.text[0].isupper()
    )


def _is_label(text: str) -> bool:
    return is_lone_marker(text) or not text.strip("*†") or form_label(text) == text


def _is_justified(cells: list[Cell], gaps: list[int]) -> bool:
    return (
        len(cells) > 3
        and max(gaps) - min(gaps) <= 2
        and 2 * sum(cell.text.islower() for cell in cells) >= len(cells)
    )
