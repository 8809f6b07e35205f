"""From a flow to a draft: each paragraph becomes a heading, an item, a footnote or running text."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace

from regsift.document.breaks import ends_sentence, is_unfinished
from regsift.document.draft import Draft, DraftBlock, DraftTable, Format, Fragment
from regsift.document.markers import Marker, find_marker
from regsift.document.readers.flow import headings
from regsift.document.readers.flow.contents import mark_entries
from regsift.document.readers.flow.layout import unfold
from regsift.document.readers.flow.lines import join_lines
from regsift.document.readers.flow.model import PLAIN, Flow, Grid, Look
from regsift.document.readers.flow.pages import Page, pages_of
from regsift.document.readers.flow.passages import Passage, passage_of, split_fragments, text_of
from regsift.document.readers.flow.tables import extend_table, table_of

_NOTE_OPENING = re.compile(
    r"([*†‡#^+]{1,4}|\([*†‡]{1,3}\)|\(\w{1,2}\)|\[\d{1,2}\]|\d{1,2}[.)]?(?= )|[a-z][.)]?(?= )) ?"
)
_ANY_MARK = re.compile(r"[*†‡#^+]+|\w+")
_BRACKETED_MARK = re.compile(r"\((\w{1,2})\)")
_LABEL = re.compile(r"\S{1,6} ")
_RUNNING_TEXT, _CUT_LINE = 80, 60
# Indents closer than this, in points, are the same depth of list.
_INDENT_STEP = 6.0

Part = Passage | DraftTable


def draft_of(flow: Flow, format: Format, *, paged: bool = False) -> Draft:
    """`paged` says that the flow's breaks count the pages of the original."""
    pages = pages_of(join_lines(unfold(flow)))
    parts = [list(_parts(page)) for page in pages]
    passages = [part for page in parts for part in page if isinstance(part, Passage)]
    mark_entries(passages)
    builder = _Builder(_body_look(passages))
    stream = [(number, part) for number, page in enumerate(parts, start=1) for part in page]
    for index, (number, part) in enumerate(stream):
        following = stream[index + 1][1] if index + 1 < len(stream) else None
        builder.add(part, following, after_break=index > 0 and stream[index - 1][0] != number)
        if paged:
            builder.number_page(number)
    furniture = {number: page.furniture for number, page in enumerate(pages, start=1) if page.furniture}
    return Draft(format, builder.finish(), page_count=len(pages) if paged else None, furniture=furniture)


def _parts(page: Page) -> Iterator[Part]:
    for item in page.content:
        if isinstance(item, Grid):
            if (table := table_of(item)).cells:
                yield table
        elif (passage := passage_of(item)).text.strip("_=-–—*. "):
            yield from _split_title(passage)


def _split_title(passage: Passage) -> list[Passage]:
    length = headings.labelled_title_length(passage)
    if not 0 < length < len(passage.text) - 8 or passage.paragraph.is_contents:
        return [passage]
    title, rest = split_fragments(passage.fragments, length)
    return [
        Passage(passage.paragraph, title, text_of(title), passage.look._replace(bold=True)),
        Passage(replace(passage.paragraph, heading=0), rest, text_of(rest), passage.look),
    ]


def _body_look(passages: list[Passage]) -> Look:
    """How most of the running text is set."""
    lengths = Counter[Look]()
    for passage in passages:
        if len(passage.text) > _RUNNING_TEXT or ends_sentence(passage.text):
            lengths[passage.look] += len(passage.text)
    return max(lengths, key=lengths.__getitem__, default=PLAIN)


class _Builder:
    def __init__(self, body: Look) -> None:
        self._body = body
        self._blocks = list[DraftBlock | DraftTable]()
        self._headings = list[tuple[DraftBlock, headings.Heading]]()
        self._last: DraftBlock | DraftTable | None = None
        self._last_text = ""
        self._new_fragments = list[Fragment]()
        # Marks that wait for their note.
        self._cited = set[str]()
        self._indents = list[float]()

    def add(self, part: Part, following: Part | None, *, after_break: bool) -> None:
        if isinstance(part, DraftTable):
            self._new_fragments = [fragment for cell in part.cells for fragment in cell.fragments]
            for fragment in self._new_fragments:
                self._cited.update(_BRACKETED_MARK.findall(fragment.text) if ")" in fragment.text else ())
            if not (after_break and isinstance(self._last, DraftTable) and extend_table(self._last, part)):
                self._append(part, "")
        else:
            block = self._block(part, following, after_break)
            self._new_fragments = block.fragments
            self._append(block, part.text)
        for fragment in self._new_fragments:
            if fragment.mark:
                self._cited.update(_ANY_MARK.findall(fragment.mark))

    def number_page(self, page: int) -> None:
        """Gives the part that was added last its page."""
        for fragment in self._new_fragments:
            fragment.page = page

    def finish(self) -> list[DraftBlock | DraftTable]:
        levels = headings.levels([heading for _, heading in self._headings])
        for (block, _), level in zip(self._headings, levels, strict=True):
            block.level = level
        return self._blocks

    def _append(self, block: DraftBlock | DraftTable, text: str) -> None:
        self._blocks.append(block)
        self._last, self._last_text = block, text

    def _last_is(self, *kinds: str) -> bool:
        return ("table" if isinstance(self._last, DraftTable) else self._last and self._last.kind) in kinds

    def _block(self, passage: Passage, following: Part | None, after_break: bool) -> DraftBlock:
        paragraph = passage.paragraph
        if paragraph.is_contents:
            return DraftBlock("contents", passage.fragments)
        if note := self._as_note(passage):
            return note
        marker = self._marker(passage)
        is_cut = self._last_is("paragraph", "item") and self._is_cut(passage.text)
        if not (marker and _is_bullet(marker) and not paragraph.heading) and not is_cut:
            stands_alone = self._stands_alone(following) and not marker
            if heading := headings.as_heading(passage, self._body, stands_alone=stands_alone):
                number = [Fragment(f"{paragraph.marker} ")] if marker and not _is_bullet(marker) else []
                block = DraftBlock("heading", number + passage.fragments)
                self._headings.append((block, heading))
                self._indents = []
                return block
        if marker and marker.end < len(passage.text):
            fragments = split_fragments(passage.fragments, marker.end)[1] if marker.end else passage.fragments
            return DraftBlock("item", fragments, self._depth(passage), marker.text, marker.ticked)
        if passage.text.endswith(":") and not self._last_is("item"):
            self._indents = []
        run_in = 0 if is_cut else headings.run_in_length(passage)
        return DraftBlock("paragraph", passage.fragments, run_in=run_in, after_break=after_break or is_cut)

    def _is_cut(self, text: str) -> bool:
        """Converters often give each printed line, or each column, a paragraph of its own."""
        last = self._last_text
        if len(last) < _CUT_LINE or ends_sentence(last) or last.endswith((", and", ", or", "; and", "; or")):
            return False
        return text[0].islower() or is_unfinished(last)

    def _stands_alone(self, following: Part | None) -> bool:
        if self._last_is("paragraph", "item") and not self._last_text.rstrip('"”’) ').endswith("."):
            return False
        return (
            isinstance(following, Passage)
            and not following.text[0].islower()
            and (len(following.text) > _RUNNING_TEXT or ends_sentence(following.text))
        )

    def _marker(self, passage: Passage) -> Marker | None:
        declared, written = passage.paragraph.marker, find_marker(passage.text)
        if declared and not (written and (written.ticked is not None or declared == "•")):
            box = find_marker(declared)
            return Marker(declared, 0, None) if box is None or box.ticked is None else box._replace(end=0)
        if written is None and passage.paragraph.is_labelled and not headings.form_label(passage.text):
            label = _LABEL.match(passage.text)
            return label and Marker(label[0].strip(), label.end(), None)
        if written and _is_initial(written, passage.text) and not passage.paragraph.is_labelled:
            return None
        return written

    def _depth(self, passage: Passage) -> int:
        if passage.paragraph.depth:
            return passage.paragraph.depth
        indent = passage.paragraph.indent
        while self._indents and self._indents[-1] > indent + _INDENT_STEP:
            self._indents.pop()
        if not self._indents or indent > self._indents[-1] + _INDENT_STEP:
            self._indents.append(indent)
        return len(self._indents)

    def _as_note(self, passage: Passage) -> DraftBlock | None:
        mark, fragments = passage.note_mark, passage.fragments
        if passage.paragraph.is_note:
            return DraftBlock("footnote", fragments, marker=passage.paragraph.marker)
        if not mark:
            opening = _NOTE_OPENING.match(passage.text)
            if opening is None or opening.end() == len(passage.text) or not self._awaits(opening[1], passage):
                return None
            mark, fragments = opening[1], split_fragments(fragments, opening.end())[1]
        self._cited.discard(mark.strip("()[]."))
        return DraftBlock("footnote", fragments, marker=mark)

    def _awaits(self, mark: str, passage: Passage) -> bool:
        """Whether an opening that might as well number a list is the mark of a note."""
        if self._last_text.endswith(":") or passage.look.bold:
            return False
        cited, placed = mark.strip("()[].") in self._cited, self._last_is("table", "footnote")
        if mark[0] in "*†‡":
            return (cited and not self._last_is("item")) or placed or mark != "*"
        is_small = passage.look.size <= self._body.size - 1 and not self._last_is("item")
        return cited and (placed or is_small or find_marker(passage.text) is None and mark.isdigit())


def _is_bullet(marker: Marker) -> bool:
    return marker.text == "o" or not any(map(str.isalnum, marker.text))


def _is_initial(marker: Marker, text: str) -> bool:
    """ "J. Smith" and "T. Rowe" open no list: lettered lists seldom get that far."""
    return (
        len(marker.text) == 2
        and "J" <= marker.text[0] <= "Z"
        and marker.text not in ("V.", "X.")
        and text[1] == "."
    )
