"""Lines chained into paragraphs and list items. A line only ever joins the line right above it."""

from collections import Counter
from dataclasses import dataclass
from itertools import pairwise

from regsift.document.breaks import ends_sentence, is_unfinished
from regsift.document.draft import Fragment
from regsift.document.markers import BULLETS, Marker, find_marker
from regsift.document.readers.pdf.page import Line

# Distances are in units of the font size.
USUAL_LEADING, WIDEST_LEADING = 1.2, 2.4
_WIDEST_INDENT = 5.0
_EDGE_STEP = 12


@dataclass(slots=True, eq=False)
class Paragraph:
    lines: list[Line]
    marker: Marker | None

    @property
    def top(self) -> float:
        return self.lines[0].top

    @property
    def bottom(self) -> float:
        return self.lines[-1].bottom

    def fragments(self) -> list[Fragment]:
        """Marks the end of each line in its fragments, and so is called once."""
        fragments: list[Fragment] = []
        for line in self.lines:
            line.fragments[-1].text += "\n"
            fragments += line.fragments
        fragments[0].text = fragments[0].text.lstrip()
        return fragments


def find_paragraphs(rows: list[list[Line]]) -> list[Paragraph]:
    """In the order in which they start. A note in the margin so falls between paragraphs, not into one."""
    leading, edges = _leading(rows), _right_edges(rows)
    paragraphs, open_paragraphs = list[Paragraph](), list[Paragraph]()
    for row in rows:
        for line in row:
            marker = find_marker(line.text, stands_apart=line.hanging is not None)
            above = [
                p for p in open_paragraphs if p.lines[-1].left < line.right and line.left < p.lines[-1].right
            ]
            nearest = above[0] if len(above) == 1 else _lowest(above or _indented(open_paragraphs, line))
            if nearest and _continues(nearest, line, marker, leading, edges, open_paragraphs):
                nearest.lines.append(line)
                continue
            paragraph = Paragraph([line], marker if marker and marker.end < len(line.text) else None)
            paragraphs.append(paragraph)
            open_paragraphs = [
                p
                for p in open_paragraphs
                if p not in above and line.baseline - p.lines[-1].baseline < 3 * line.size
            ]
            open_paragraphs.append(paragraph)
    return paragraphs


def _indented(paragraphs: list[Paragraph], line: Line) -> list[Paragraph]:
    """Those whose first line is set in so far that a short second line ends before it starts."""
    return [
        paragraph
        for paragraph in paragraphs
        if len(paragraph.lines) == 1
        and line.text[0].islower()
        and ends_sentence(line.text)
        and line.right <= paragraph.lines[0].left < line.left + _WIDEST_INDENT * line.size
    ]


def _lowest(paragraphs: list[Paragraph]) -> Paragraph | None:
    """None if they end side by side. An indented first line leaves a short line above it uncovered."""
    lowest = max(paragraphs, key=lambda paragraph: paragraph.bottom, default=None)
    if lowest and all(other is lowest or other.lines[-1].baseline < lowest.top for other in paragraphs):
        return lowest
    return None


def _leading(rows: list[list[Line]]) -> float:
    """The usual distance between the lines of a sentence."""
    steps = Counter(
        round((below[-1].baseline - row[-1].baseline) / row[-1].size, 1)
        for row, below in pairwise(rows)
        if below[-1].text[0].islower() and len(row[-1].text) > 30
    )
    return min(WIDEST_LEADING, max(USUAL_LEADING, max(steps, key=steps.__getitem__, default=0.0)))


def _right_edges(rows: list[list[Line]]) -> dict[int, float]:
    """How far the lines reach that start at about each place."""
    edges: dict[int, float] = {}
    for row in rows:
        for line in row:
            place = int(line.left // _EDGE_STEP)
            if line.right > edges.get(place, 0.0):
                edges[place] = line.right
    return edges


def _continues(
    paragraph: Paragraph,
    line: Line,
    marker: Marker | None,
    leading: float,
    edges: dict[int, float],
    neighbours: list[Paragraph],
) -> bool:
    last = paragraph.lines[-1]
    step = (line.baseline - last.baseline) / max(line.size, last.size)
    if not 0.5 < step <= WIDEST_LEADING + 0.1 or line.note_mark:
        return False
    in_mid_sentence = line.text[0].islower() and not last.text.endswith((":", ";"))
    if abs(line.size - last.size) > 0.12 * last.size and not (in_mid_sentence and marker is None):
        return False
    is_close = step <= leading * 1.15 + 0.05
    if (
        is_close
        and in_mid_sentence
        and marker is None
        and last.right - last.left > 0.9 * (line.right - line.left) > 12 * line.size
    ):
        return True
    is_full = _is_full(paragraph, line, edges, neighbours)
    if marker is not None:
        return is_close and is_full and _is_false_marker(paragraph, line, marker)
    if is_unfinished(last.text) and not last.text.endswith(","):
        return is_close or is_full
    if not is_close:
        return in_mid_sentence and is_full and not ends_sentence(last.text)
    if in_mid_sentence:
        return is_full or not _starts_unmarked_item(paragraph, line)
    return _continues_with_capital(paragraph, line, is_full)


def _is_full(paragraph: Paragraph, line: Line, edges: dict[int, float], neighbours: list[Paragraph]) -> bool:
    """Whether the first word of a line would not have fitted on the line above."""
    last = paragraph.lines[-1]
    if len(paragraph.lines) > 2:
        edge = max(line.right, paragraph.lines[-2].right, paragraph.lines[-3].right)
    else:
        place = int(last.left // _EDGE_STEP)
        edge = max([line.right, *(edges.get(near, 0.0) for near in range(place - 3, place + 2))])
    # A side heading has only the room up to its text.
    if last.bold and line.bold and not ends_sentence(last.text):
        beside = [other.lines[-1] for other in neighbours if other.bottom > last.top]
        edge = min([edge, *(text.left for text in beside if text.left > last.right and not text.bold)])
    # Non-breaking spaces tie a number to what follows it, so allow for a few characters more.
    word = (len(line.text.partition(" ")[0]) + 4) * (line.right - line.left) / len(line.text)
    return last.right + word + line.size > edge - 0.06 * (edge - last.left)


def _is_false_marker(paragraph: Paragraph, line: Line, marker: Marker) -> bool:
    """A wrapped line may start with "(b)" or a dash by chance."""
    last = paragraph.lines[-1]
    if marker.text in BULLETS or marker.ticked is not None or line.hanging is not None:
        return False
    if (
        paragraph.marker is not None
        and abs(paragraph.lines[0].left - line.left) < 2
        and (len(paragraph.lines) == 1 or last.left > line.left + 2)
    ):
        return False
    if abs(line.left - last.words_left) > 2 and not (len(paragraph.lines) == 1 and line.left < last.left):
        return False
    return not ends_sentence(last.text) and not (marker.text in "-–—" and last.text.endswith(","))


def _starts_unmarked_item(paragraph: Paragraph, line: Line) -> bool:
    last = paragraph.lines[-1]
    return ends_sentence(last.text) or (
        abs(last.left - line.left) < 2 and last.text[0].islower() and len(paragraph.lines) == 1
    )


def _continues_with_capital(paragraph: Paragraph, line: Line, is_full: bool) -> bool:
    last, first = paragraph.lines[-1], paragraph.lines[0]
    ended = ends_sentence(last.text)
    if first.bold and last.bold and line.bold and not ended and last.style == line.style:
        is_centred = abs(last.left + last.right - line.left - line.right) < 4 < abs(last.left - line.left)
        return is_full or is_centred or last.size > 13 or line.text[0] == "("
    if last.bold and not line.bold_length and (not is_full or ended or first is last):
        return False
    if line.bold_length and not last.bold and (ended or not is_full):
        return False
    if (
        ended
        and abs(line.left - last.words_left) > 0.8 * line.size
        and (first is not last or line.left > last.left)
    ):
        return paragraph.marker is not None and first is last and is_full
    return is_full or (not ended and line.text[0] in "(%")
