"""Joining a draft's fragments into the document's one text, while keeping where each came from."""

from collections.abc import Iterator, Sequence

from regsift.document.cleaning import Hyphens
from regsift.document.draft import Draft, DraftBlock, Fragment
from regsift.document.spans import Body


class BodyWriter:
    def __init__(self, draft: Draft) -> None:
        self._geometry = draft.geometry
        self._hyphens = Hyphens(_texts(draft))
        self._parts = list[str]()
        self._starts = list[int]()
        self._pages = list[int | None]()
        self._origins = list[int | None]()
        self._length = 0
        self._line_starts = list[int]()
        self._marks = list[tuple[int, str]]()

    def write(self, fragments: Sequence[Fragment], separator: str) -> tuple[int, int]:
        """Appends a block's or a cell's text after a separator, and gives its bounds."""
        start: int | None = None
        gap, previous = "", ""
        for fragment in fragments:
            raw = fragment.text
            if text := raw.strip():
                if start is None:
                    gap = separator if self._length else ""
                    start = self._length + len(gap)
                elif gap == "\n":
                    gap = self._line_end(previous, text)
                    self._line_starts.append(self._length + len(gap))
                elif raw[0].isspace():
                    gap = " "
                self._append(gap, text, fragment)
                gap, previous = "", text
            if raw[-1:].isspace():
                gap = "\n" if raw[-1] == "\n" else gap or " "
            if fragment.mark:
                self._marks.append((self._length, fragment.mark))
        return self._length if start is None else start, self._length

    def body(self) -> Body:
        if not self._starts:
            return Body("", [0], [None], [None])
        text = "".join(self._parts)
        return Body(
            text, self._starts, self._pages, self._origins, self._geometry, self._line_starts, self._marks
        )

    def _append(self, gap: str, text: str, fragment: Fragment) -> None:
        self._parts += (gap, text)
        self._length += len(gap)
        if (
            fragment.origin is not None
            or not self._starts
            or fragment.page != self._pages[-1]
            or self._origins[-1] is not None
        ):
            self._starts.append(self._length)
            self._pages.append(fragment.page)
            self._origins.append(fragment.origin)
        self._length += len(text)

    def _line_end(self, line: str, following: str) -> str:
        """What stands between two printed lines. Takes back a hyphen that only split a word."""
        if len(line) < 2 or line[-1] != "-" or not line[-2].isalnum():
            return " "
        if following.startswith(("and ", "or ", "et ", "ou ")):  # "short- and long-term"
            return " "
        if self._hyphens.splits_a_word(line, following):
            self._parts[-1] = line[:-1]
            self._length -= 1
        return ""


def _texts(draft: Draft) -> Iterator[str]:
    for block in draft.blocks:
        for holder in [block] if isinstance(block, DraftBlock) else block.cells:
            yield "".join([fragment.text for fragment in holder.fragments])
