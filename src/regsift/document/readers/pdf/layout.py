"""One page's lines become blocks in reading order."""

import re
from collections import Counter
from dataclasses import dataclass

from regsift.document.breaks import ends_sentence
from regsift.document.draft import DraftBlock, DraftTable, Fragment
from regsift.document.outline import reads_as_heading
from regsift.document.readers.pdf.asides import take_margin_notes
from regsift.document.readers.pdf.columns import find_flows
from regsift.document.readers.pdf.fonts import Style
from regsift.document.readers.pdf.grids import build_grid
from regsift.document.readers.pdf.labels import put_labels_first
from regsift.document.readers.pdf.lines import group_rows
from regsift.document.readers.pdf.page import Line, Page, Rows
from regsift.document.readers.pdf.paragraphs import Paragraph, find_paragraphs
from regsift.document.readers.pdf.zones import aligned_zones, ruled_zones
from regsift.document.wording import wording

_NOTE_START = re.compile(r"(\*{1,3}|[†‡]|\(\d{1,2}\)|\([a-z*]\)|\d{1,2}(?=\.? ))\.? ?")
_ONE_MARK = re.compile(r"\(?(?:\w+|[*†‡]+)\)?")
_LONGEST_RUN_IN = 90
_LEVEL_STEP = 5
_FEW_ROWS = 12
# A title is at least this much larger than ordinary text, if nothing else sets it off.
LARGER = 1.12


@dataclass(slots=True)
class Title:
    """A block that reads like a title. Whether it is one depends on how the whole document is set."""

    block: DraftBlock
    style: Style
    centred: bool
    # Whether its font alone sets it off from the text of its page.
    stands_out: bool


Item = DraftBlock | DraftTable | Title


def lay_out(page: Page) -> list[Item]:
    if not page.rows:
        return []
    if _is_contents(page.rows):
        lines = [line for flow in find_flows(page.rows, []) for row in flow.rows for line in row]
        return [DraftBlock("contents", line.fragments) for line in lines]
    notes = find_paragraphs(take_margin_notes(page))
    usage = Counter[Style]()
    for row in page.rows:
        usage[row[-1].style] += len(row[-1].text)
    builder = _BlockBuilder(page, usage.most_common(1)[0][0])
    _set_ruled_tables_aside(page)
    items = list[Item]()
    for index, flow in enumerate(find_flows(page.rows, page.horizontals)):
        found = builder.flow(flow.rows, flow.offset)
        first = found[0].block if isinstance(found[0], Title) else found[0]
        first.after_break = index == 0 or flow.continues
        items += found
    return items + [DraftBlock("footnote", note.fragments()) for note in notes]


def _is_contents(rows: Rows) -> bool:
    """Whether a page holds a table of contents and nothing else, in however many columns."""
    if not any(row[0].text.lower() in wording().contents_titles for row in rows[:3]):
        return False
    texts = [line.text for row in rows for line in row]
    entries = sum(text[-1].isdigit() for text in texts)
    return entries * 2 > len(rows) and not any(
        "%" in text or (text[0].islower() and text.endswith(".")) for text in texts
    )


def _set_ruled_tables_aside(page: Page) -> None:
    """Leaves one line in each table's place, so that its columns are not taken for the page's."""
    for zone in ruled_zones(page):
        if table := build_grid(zone, page):
            used, first = {line for row in zone for line in row}, zone[0][0]
            left, right = min(row[0].left for row in zone), max(row[-1].right for row in zone)
            place = Line("Table", left, right, first.baseline, first.size, first.style, [], table=table)
            page.rows = group_rows([place, *(line for row in page.rows for line in row if line not in used)])


class _BlockBuilder:
    def __init__(self, page: Page, body: Style) -> None:
        self._page, self._body = page, body
        self._marks = {
            mark
            for row in page.rows
            for line in row
            for fragment in line.fragments
            if fragment.mark
            for printed in _ONE_MARK.findall(fragment.mark)
            for mark in (printed, printed.strip("()"))
        }
        self._left = self._right = self._offset = 0.0

    def flow(self, rows: Rows, offset: float) -> list[Item]:
        self._offset = offset
        self._left, self._right = min(row[0].left for row in rows), max(row[-1].right for row in rows)
        items, waiting = list[Item](), Rows()
        for row in rows:
            if tables := [line.table for line in row if line.table]:
                items += [*self._text(waiting), *tables]
                waiting, row = [], [line for line in row if not line.table]
            if row:
                waiting.append(row)
        return items + self._text(waiting)

    def _text(self, rows: Rows) -> list[Item]:
        items, done = list[Item](), 0
        for start, end in aligned_zones(rows):
            if table := build_grid(rows[start:end], self._page):
                items += [*self._paragraphs(rows[done:start]), table]
                done = end
        return items + self._paragraphs(rows[done:])

    def _paragraphs(self, rows: Rows) -> list[Item]:
        paragraphs = find_paragraphs(rows)
        labels = put_labels_first(paragraphs, self._page.horizontals)
        return [self._block(paragraph, is_label=paragraph in labels) for paragraph in paragraphs]

    def _block(self, paragraph: Paragraph, *, is_label: bool) -> DraftBlock | Title:
        first, marker, fragments = paragraph.lines[0], paragraph.marker, paragraph.fragments()
        if first.note_mark:
            return DraftBlock("footnote", fragments, marker=first.note_mark)
        if (note := _NOTE_START.match(first.text)) and self._is_note(note[1], first.size, first.baseline):
            return DraftBlock("footnote", _without_start(fragments, note.end()), marker=note[1])
        block = DraftBlock("paragraph", fragments)
        if title := self._as_title(paragraph, block, is_label=is_label):
            return title
        if marker is None:
            block.run_in = _run_in_length(paragraph)
            return block
        level = 1 + max(0, round((first.left - self._offset) / _LEVEL_STEP))
        run_in = max(0, _run_in_length(paragraph) - marker.end)
        return DraftBlock(
            "item", _without_start(fragments, marker.end), level, marker.text, marker.ticked, run_in
        )

    def _is_note(self, mark: str, size: float, baseline: float) -> bool:
        is_small = size < 0.93 * self._body.size
        if (bare := mark.strip("()")) in self._marks:
            # "(1)" opens an item, and not a note, where the mark in the text is a bare "1".
            is_unmistakable = not bare.isalnum() or (mark != bare and mark in self._marks)
            return is_small or is_unmistakable or baseline > 0.75 * self._page.height
        return is_small and mark[0] in "*†‡"

    def _as_title(self, paragraph: Paragraph, block: DraftBlock, *, is_label: bool) -> Title | None:
        lines, marker, body = paragraph.lines, paragraph.marker, self._body
        first = lines[0]
        if len(lines) > 4 or (marker is not None and marker.ticked is not None):
            return None
        text = block.text[marker.end if marker else 0 :]
        has_bullet = marker is not None and not marker.text[0].isalnum()
        in_capitals = text.isupper() and len(text) > 5 and not ends_sentence(text)
        is_phrase = len(lines) == 1 and len(text) < 80 and not first.bold_length and not text.endswith(".")
        in_other_font = is_phrase and first.style.font != body.font and first.size >= 0.95 * body.size
        stands_out = (
            is_label
            or all(line.bold for line in lines)
            or ((in_capitals or in_other_font) and not has_bullet)
        )
        # A page with little text, such as a cover, does not tell what size is ordinary.
        may_be_large = marker is None and (
            first.size > LARGER * body.size or len(self._page.rows) < _FEW_ROWS
        )
        if not ((stands_out or (may_be_large and not text.endswith("."))) and reads_as_heading(text)):
            return None
        margins = first.left - self._left, self._right - first.right
        centred = margins[0] > 30 and abs(margins[0] - margins[1]) < 10
        return Title(block, first.style, centred, stands_out)


def _run_in_length(paragraph: Paragraph) -> int:
    lines = paragraph.lines
    length = lines[0].bold_length
    if length and lines[0].bold and len(lines) > 1:
        length = (
            0
            if lines[1].bold or lines[0].text.endswith("-")
            else len(lines[0].text) + bool(lines[1].bold_length) + lines[1].bold_length
        )
    if not 2 < length <= _LONGEST_RUN_IN:
        return 0
    text = " ".join([line.text for line in lines[:3]])
    if text[length : length + 1] in (".", ":"):
        length += 1
    label, rest = text[:length], text[length:].lstrip(" :–—-")
    # A bold name that is the subject of its sentence is no heading.
    joint = text[length - 1 : length + 2].strip()
    is_set_off = not rest[:1].islower() or ":" in joint or joint.startswith(("–", "—"))
    if not rest or not is_set_off or rest.startswith((",", "(")):
        return 0
    title = label[paragraph.marker.end if paragraph.marker else 0 :].rstrip(".: ")
    return length if reads_as_heading(title) else 0


def _without_start(fragments: list[Fragment], length: int) -> list[Fragment]:
    for index, fragment in enumerate(fragments):
        if len(fragment.text) > length:
            fragment.text = fragment.text[length:]
            return fragments[index:]
        length -= len(fragment.text)
    return []
