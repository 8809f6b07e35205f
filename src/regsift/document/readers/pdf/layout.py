"""One page's lines become blocks in reading order."""

import re
from collections import Counter
from dataclasses import dataclass

from regsift.document.breaks import ends_sentence
from regsift.document.draft import DraftBlock, DraftTable, Fragment
from regsift.document.outline import reads_as_heading
from regsift.document.readers.pdf.columns import Flow, find_flows
from regsift.document.readers.pdf.fonts import Style
from regsift.document.readers.pdf.grids import build_grid
from regsift.document.readers.pdf.page import Page
from regsift.document.readers.pdf.paragraphs import Paragraph, find_paragraphs
from regsift.document.readers.pdf.zones import find_zones

_NOTE_START = re.compile(r"(\*{1,3}|[†‡]|\(\d{1,2}\)|\([a-z*]\)|\d{1,2}(?=\.? ))\.? ?")
_LONGEST_RUN_IN = 90
_LEVEL_STEP = 5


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
    usage = Counter[Style]()
    for row in page.rows:
        usage[row[-1].style] += len(row[-1].text)
    if not usage:
        return []
    builder = _BlockBuilder(page, usage.most_common(1)[0][0])
    items = list[Item]()
    for index, flow in enumerate(find_flows(page.rows, page.horizontals)):
        found = builder.flow(flow)
        if found and isinstance(found[0], DraftBlock):
            found[0].after_break = index == 0 or flow.continues
        items += found
    return items


class _BlockBuilder:
    def __init__(self, page: Page, body: Style) -> None:
        self._page, self._body = page, body
        self._marks = {
            mark
            for row in page.rows
            for line in row
            for fragment in line.fragments
            if fragment.mark
            for mark in re.findall(r"\w+|[*†‡]+", fragment.mark)
        }
        self._left = self._right = 0.0

    def flow(self, flow: Flow) -> list[Item]:
        rows, page = flow.rows, self._page
        self._left, self._right = min(row[0].left for row in rows), max(row[-1].right for row in rows)
        horizontals = [
            rule for rule in page.horizontals if rule.start < self._right and self._left < rule.end
        ]
        verticals = [rule for rule in page.verticals if self._left - 40 < rule.at < self._right + 40]
        items, done = list[Item](), 0
        for start, end in find_zones(rows, horizontals, verticals):
            if table := build_grid(rows[start:end], horizontals):
                items += [*map(self._block, find_paragraphs(rows[done:start])), table]
                done = end
        return items + [self._block(paragraph) for paragraph in find_paragraphs(rows[done:])]

    def _block(self, paragraph: Paragraph) -> DraftBlock | Title:
        lines, marker = paragraph.lines, paragraph.marker
        first, fragments = lines[0], list[Fragment]()
        for line in lines:
            line.fragments[-1].text += "\n"
            fragments += line.fragments
        fragments[0].text = fragments[0].text.lstrip()
        if first.note_mark:
            return DraftBlock("footnote", fragments, marker=first.note_mark)
        if (note := _NOTE_START.match(first.text)) and self._is_note(note[1], first.size, first.baseline):
            return DraftBlock("footnote", _without_start(fragments, note.end()), marker=note[1])
        block = DraftBlock("paragraph", fragments)
        if title := self._as_title(paragraph, block):
            return title
        if marker is None:
            block.run_in = _run_in_length(paragraph)
            return block
        level = 1 + round((first.left - self._left) / _LEVEL_STEP)
        return DraftBlock("item", _without_start(fragments, marker.end), level, marker.text, marker.ticked)

    def _is_note(self, mark: str, size: float, baseline: float) -> bool:
        is_small = size < 0.93 * self._body.size
        if mark.strip("()") in self._marks:
            return is_small or not mark[0].isalnum() or baseline > 0.75 * self._page.height
        return is_small and mark[0] in "*†‡"

    def _as_title(self, paragraph: Paragraph, block: DraftBlock) -> Title | None:
        lines, marker, body = paragraph.lines, paragraph.marker, self._body
        first = lines[0]
        if len(lines) > 4 or (marker is not None and marker.ticked is not None):
            return None
        text = block.text[marker.end if marker else 0 :]
        is_bold = all(line.bold for line in lines)
        is_bare = (
            len(lines) == 1
            and len(text) < 80
            and (marker is None or marker.text[0].isalnum())
            and not first.bold_length
        )
        stands_out = (
            is_bold
            or (
                text.isupper()
                and len(text) > 5
                and not ends_sentence(text)
                and (marker is None or marker.text[0].isalnum())
            )
            or (
                is_bare
                and not text.endswith(".")
                and (first.style.font != body.font or self._is_underlined(paragraph))
                and first.size >= 0.95 * body.size
            )
        )
        if not (
            stands_out or (first.size > 1.12 * body.size or len(self._page.rows) < 12) and marker is None
        ) or not reads_as_heading(text):
            return None
        margins = first.left - self._left, self._right - first.right
        centred = margins[0] > 30 and abs(margins[0] - margins[1]) < 10
        return Title(block, first.style._replace(bold=is_bold), centred, stands_out)

    def _is_underlined(self, paragraph: Paragraph) -> bool:
        line = paragraph.lines[0]
        return any(
            0 <= at - line.baseline < 0.3 * line.size
            and abs(start - (line.hanging or line.left)) < 25
            and abs(end - line.right) < 8
            for at, start, end in self._page.horizontals
        )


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
    is_set_off = (
        not rest[:1].islower()
        or text[length - 1 : length + 2].strip().startswith((":", "–", "—"))
        or ":" in text[length - 1 : length + 2]
    )
    return (
        length
        if rest and is_set_off and not rest.startswith((",", "(")) and reads_as_heading(label.rstrip(".: "))
        else 0
    )


def _without_start(fragments: list[Fragment], length: int) -> list[Fragment]:
    for index, fragment in enumerate(fragments):
        if len(fragment.text) > length:
            fragment.text = fragment.text[length:]
            return fragments[index:]
        length -= len(fragment.text)
    return []
