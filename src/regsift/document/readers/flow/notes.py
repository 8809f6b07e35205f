"""Which passages are footnotes. "(1)" may as well number a list, so it takes a mark that cites it."""

import re
from collections.abc import Iterable

from regsift.document.draft import DraftBlock, Fragment
from regsift.document.markers import find_marker
from regsift.document.readers.flow.model import Look
from regsift.document.readers.flow.passages import Passage, split_fragments

_OPENING = re.compile(r"([*†‡#^+]{1,4}|\([*†‡]{1,3}\)|\(\w{1,2}\)|\[\d{1,2}\]|(?:\d{1,2}|[a-z])[.)]?(?= )) ?")
_ANY_MARK = re.compile(r"[*†‡#^+]+|\w+")
_BRACKETED_MARK = re.compile(r"\((\w{1,2})\)")


class Notes:
    def __init__(self, body: Look) -> None:
        self._body = body
        self._awaited = set[str]()

    def note_marks(self, fragments: Iterable[Fragment], *, in_table: bool) -> None:
        """Tables often cite a note without raising its mark."""
        for fragment in fragments:
            if fragment.mark:
                self._awaited.update(_ANY_MARK.findall(fragment.mark))
            if in_table and ")" in fragment.text:
                self._awaited.update(_BRACKETED_MARK.findall(fragment.text))

    def as_note(self, passage: Passage, kind_before: str, text_before: str) -> DraftBlock | None:
        mark, fragments = passage.note_mark, passage.fragments
        if passage.paragraph.is_note:
            return DraftBlock("footnote", fragments, marker=passage.paragraph.marker)
        if not mark:
            opening = _OPENING.match(passage.text)
            if opening is None or opening.end() == len(passage.text) or text_before.endswith(":"):
                return None
            if passage.look.bold or not self._is_mark(opening[1], passage, kind_before):
                return None
            mark, fragments = opening[1], split_fragments(fragments, opening.end())[1]
        self._awaited.discard(mark.strip("()[]."))
        return DraftBlock("footnote", fragments, marker=mark)

    def _is_mark(self, opening: str, passage: Passage, kind_before: str) -> bool:
        cited, in_place = opening.strip("()[].") in self._awaited, kind_before in ("table", "footnote")
        if opening == "*":
            return in_place or (cited and kind_before != "item")
        if opening.lstrip("(")[0] in "*†‡":
            return True
        is_small = passage.look.size <= self._body.size - 1 and kind_before != "item"
        return cited and (in_place or is_small or (opening.isdigit() and find_marker(passage.text) is None))
