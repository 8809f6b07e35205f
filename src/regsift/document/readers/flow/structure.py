"""From a flow to a draft: each paragraph becomes a heading, an item, a footnote or running text."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace

from regsift.document.breaks import ends_item, ends_sentence, is_unfinished
from regsift.document.draft import Draft, DraftBlock, DraftTable, Format, Fragment
from regsift.document.lists import announces
from regsift.document.markers import Marker
from regsift.document.readers.flow import headings
from regsift.document.readers.flow.contents import mark_entries
from regsift.document.readers.flow.items import Depths, is_bullet, is_inline, marker_of
from regsift.document.readers.flow.layout import unfold
from regsift.document.readers.flow.lines import join_lines
from regsift.document.readers.flow.model import PLAIN, Flow, Grid, Look
from regsift.document.readers.flow.notes import Notes
from regsift.document.readers.flow.pages import Page, pages_of
from regsift.document.readers.flow.passages import Passage, passage_of, split_fragments, text_of
from regsift.document.readers.flow.tables import extend_table, table_of

# Lengths of a passage that is surely running text, of a full printed line, and of a paragraph.
_RUNNING_TEXT, _CUT_LINE, _CUT_PARAGRAPH = 80, 60, 150
_INTRODUCTION = 200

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
        after_break = index > 0 and stream[index - 1][0] != number
        if paged:
            for fragment in part.fragments if isinstance(part, Passage) else _fragments(part):
                fragment.page = number
        if isinstance(part, Passage):
            builder.add_passage(part, following, number, after_break=after_break)
        else:
            builder.add_table(part, after_break=after_break)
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
        self._headings = list[tuple[DraftBlock, headings.Heading, int]]()
        self._page = 1
        self._notes = Notes(body)
        self._depths = Depths()
        self._last_kind = self._last_text = self._introducer = ""

    def add_table(self, table: DraftTable, *, after_break: bool) -> None:
        self._notes.note_marks(_fragments(table), in_table=True)
        last = self._blocks[-1] if self._blocks else None
        if not (isinstance(last, DraftTable) and extend_table(last, table, after_break=after_break)):
            self._blocks.append(table)
        self._last_kind, self._last_text = "table", ""

    def add_passage(self, passage: Passage, following: Part | None, page: int, *, after_break: bool) -> None:
        self._page = page
        block, last = self._block(passage, following, after_break), self._blocks[-1] if self._blocks else None
        self._notes.note_marks(block.fragments, in_table=False)
        goes_on = block.kind == "paragraph" and not after_break and self._is_cut(passage.text)
        if goes_on and isinstance(last, DraftBlock) and last.kind == "footnote":
            last.fragments += [Fragment("\n"), *block.fragments]
        else:
            self._blocks.append(block)
            self._last_kind = block.kind
        self._last_text = passage.text
        if passage.text.endswith(":") or block.kind != "item":
            introduces = not passage.text.endswith(".") or announces(passage.text)
            self._introducer = passage.text[-_INTRODUCTION:] if introduces else ""

    def finish(self) -> list[DraftBlock | DraftTable]:
        levels = headings.levels(
            [heading for _, heading, _ in self._headings], [page for *_, page in self._headings]
        )
        for (block, *_), level in zip(self._headings, levels, strict=True):
            block.level = level
        return self._blocks

    def _block(self, passage: Passage, following: Part | None, after_break: bool) -> DraftBlock:
        if passage.paragraph.is_contents:
            return DraftBlock("contents", passage.fragments)
        if note := self._notes.as_note(passage, self._last_kind, self._last_text):
            return note
        marker, is_cut = marker_of(passage), self._is_cut(passage.text)
        if marker and after_break and self._last_kind == "paragraph" and is_inline(marker, self._last_text):
            return DraftBlock("paragraph", passage.fragments, after_break=True)
        if not is_cut and (heading := self._as_heading(passage, marker, following)):
            return heading
        if marker and marker.end < len(passage.text):
            fragments = split_fragments(passage.fragments, marker.end)[1] if marker.end else passage.fragments
            run_in = headings.item_run_in_length(passage, marker.end, self._introducer)
            if run_in and marker.end and marker.text in "-–—" and not self._introducer:
                # With nothing to introduce a list, the dash only decorates the heading.
                return DraftBlock("paragraph", fragments, run_in=run_in)
            return DraftBlock("item", fragments, self._depths.of(passage), marker.text, marker.ticked, run_in)
        if passage.text.endswith(":") and self._last_kind != "item":
            self._depths.start_afresh()
        may_go_on = len(self._last_text) >= _CUT_PARAGRAPH and self._last_kind == "paragraph"
        return DraftBlock(
            "paragraph",
            passage.fragments,
            run_in=0 if is_cut else headings.run_in_length(passage),
            after_break=after_break or is_cut or (may_go_on and self._last_text[-1].isalpha()),
        )

    def _as_heading(
        self, passage: Passage, marker: Marker | None, following: Part | None
    ) -> DraftBlock | None:
        paragraph = passage.paragraph
        if marker and is_bullet(marker) and not paragraph.heading:
            return None
        heading = headings.as_heading(
            passage,
            self._body,
            stands_alone=not marker and self._stands_alone(passage, following),
            above_table=isinstance(following, DraftTable),
        )
        if heading is None:
            return None
        number = [Fragment(f"{paragraph.marker} ")] if marker and not is_bullet(marker) else []
        block = DraftBlock("heading", number + passage.fragments)
        self._headings.append((block, heading, self._page))
        self._depths.start_afresh()
        return block

    def _is_cut(self, text: str) -> bool:
        """Converters often give each printed line, or each column, a paragraph of its own."""
        last = self._last_text
        if (
            self._last_kind not in ("paragraph", "item", "footnote")
            or len(last) < _CUT_LINE
            or ends_sentence(last)
        ):
            return False
        if self._last_kind == "item" and ends_item(last):
            return False
        return (text[0].islower() or is_unfinished(last)) and "; " not in last[-6:]

    def _stands_alone(self, passage: Passage, following: Part | None) -> bool:
        if self._last_kind in ("paragraph", "item") and not self._last_text.rstrip('"”’) ').endswith("."):
            return False
        if self._last_text.endswith(":") or following is None:
            return False
        if isinstance(following, DraftTable) or following.text.isupper():
            return headings.is_title(passage.text)
        text = following.text
        return not text[0].islower() and (len(text) > _RUNNING_TEXT or ends_sentence(text))


def _fragments(table: DraftTable) -> list[Fragment]:
    return [fragment for cell in table.cells for fragment in cell.fragments]
