"""What the look of a page adds to a list item or a table row, and when it cannot be trusted."""

import re
from bisect import bisect_left
from collections import Counter
from functools import cached_property

from regsift.document import Block, Document, Row, Sentence, Span
from regsift.rules.scope.names import NameIndex

_BARE_FIGURE = re.compile(r"\d{1,3}(?:[.,]\d{1,2})? ?%")
_SEVERAL_ROWS = "A figure in its table stands beside several rows, and may be a limit on them together."


class Layout:
    def __init__(self, document: Document, names: NameIndex) -> None:
        self._document, self._names = document, names
        self._sparse: dict[Block, set[int]] = {}

    @cached_property
    def _headings(self) -> dict[Block, Span]:
        found, heading = dict[Block, Span](), None
        for block in self._document.blocks:
            if block.kind == "heading":
                heading = block.span
            elif block.kind in ("item", "table"):
                if heading:
                    found[block] = heading
            elif block.span.end - block.span.start > 12:
                heading = None
        return found

    def context(self, sentence: Sentence) -> tuple[Span, ...]:
        """A sentence's lead-ins or, for a list or table right under a heading, that heading."""
        if sentence.block.kind not in ("item", "table"):
            return sentence.lead_ins or self._broken_off(sentence)
        introduced = any(lead_in.start < sentence.block.span.start for lead_in in sentence.lead_ins)
        heading = None if introduced else self._headings.get(sentence.block)
        return (heading, *sentence.lead_ins) if heading else sentence.lead_ins

    def _broken_off(self, sentence: Sentence) -> tuple[Span, ...]:
        """The lead-in of "may not combine: (a)... (b)...", for an "in excess of 20%" after the list."""
        if not self._document.text[sentence.span.start].islower():
            return ()
        sentences = self._document.sentences
        index = bisect_left(sentences, sentence.span.start, key=lambda other: other.span.start)
        previous = sentences[index - 1]
        if index == 0 or previous.block is sentence.block or previous.block.table:
            return ()
        # A sentence that a page or a picture cut in two goes on from its first half.
        return (
            previous.lead_ins
            if previous.block.kind == "item" or previous.text.endswith(".")
            else (previous.span,)
        )

    def label(self, row: Row) -> Span | None:
        """What a row is about. A fund's name says whose the row is, and not what it limits."""
        return None if self._names.find(row.cells[0].text) else row.cells[0].span

    @cached_property
    def _pages_with_strays(self) -> set[int | None]:
        """The pages on which a figure has fallen out of a table, as the figure of a bracket does."""
        blocks = self._document.blocks
        strays = {
            b.span.page
            for b in blocks
            if b.span.end - b.span.start < 9 and not b.table and _BARE_FIGURE.fullmatch(b.text)
        }
        return (strays - {None}) & {block.span.page for block in blocks if block.table}

    def doubts(self, sentence: Sentence) -> list[str]:
        if sentence.page in self._pages_with_strays:
            return [_SEVERAL_ROWS]
        if sentence.row is None:
            return []
        sparse = self._sparse_columns(sentence.block)
        mine = [
            c
            for c in sentence.row.cells[1:]
            if sentence.span.start <= c.span.start < sentence.span.end and "%" in c.text
        ]
        unclear = any(
            c.rows > 1 or c.column in sparse or re.fullmatch(r"(?:[\d.,]{1,6} ?% ?){2,9}", c.text)
            for c in mine
        )
        return [_SEVERAL_ROWS] if unclear else []

    def _sparse_columns(self, block: Block) -> set[int]:
        """The columns with a bare figure in few rows: a bracket's figure lands in one row of several."""
        if block not in self._sparse:
            rows = [row for row in block.table.rows if not row.is_header] if block.table else []
            cells = [cell for row in rows for cell in row.cells[1:]]
            filled = Counter(cell.column for cell in cells)
            bare = {cell.column for cell in cells if _BARE_FIGURE.fullmatch(cell.text)}
            self._sparse[block] = {column for column in bare if filled[column] * 2 < len(rows)}
        return self._sparse[block]
