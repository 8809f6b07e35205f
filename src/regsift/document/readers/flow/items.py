"""Which passages are list items, and how deep they stand."""

import re

from regsift.document.breaks import is_unfinished
from regsift.document.markers import Marker, Numbering, find_marker, numberings
from regsift.document.readers.flow.headings import form_label
from regsift.document.readers.flow.passages import Passage

_LABEL = re.compile(r"\S{1,6} ")
# "J. Smith" and "T. Rowe" open no list: lettered lists seldom get that far.
_INITIAL = re.compile(r"[J-UWYZ]\.")
_INLINE_NUMBER = re.compile(r"(?<= )\(\w{1,4}\)(?= )")
# Indents closer than this, in points, are the same depth.
_INDENT_STEP = 6.0


def marker_of(passage: Passage) -> Marker | None:
    """A marker that the format declares is not in the text, and so ends at 0."""
    declared, written = passage.paragraph.marker, find_marker(passage.text)
    if declared and not (written and (written.ticked is not None or declared == "•")):
        box = find_marker(declared)
        return Marker(declared, 0, None) if box is None or box.ticked is None else box._replace(end=0)
    if not passage.paragraph.is_labelled:
        return None if written and _INITIAL.fullmatch(written.text) else written
    if written is None and not form_label(passage.text) and (label := _LABEL.match(passage.text)):
        return Marker(label[0].strip(), label.end(), None)
    return written


def is_bullet(marker: Marker) -> bool:
    return marker.text == "o" or not any(map(str.isalnum, marker.text))


def is_inline(marker: Marker, before: str) -> bool:
    """Whether a "(b)" only takes up the "(a)" within the unfinished sentence before it."""
    if not marker.end or not is_unfinished(before) or "; " in before[-6:]:
        return False
    earlier = {reading for found in _INLINE_NUMBER.findall(before) for reading in numberings(found)}
    return any(Numbering(style, number - 1) in earlier for style, number in numberings(marker.text))


class Depths:
    """The depth of each item, from the indents of the items before it."""

    def __init__(self) -> None:
        self._indents = list[float]()

    def start_afresh(self) -> None:
        self._indents = []

    def of(self, passage: Passage) -> int:
        if passage.paragraph.depth:
            return passage.paragraph.depth
        indent = passage.paragraph.indent
        while self._indents and self._indents[-1] > indent + _INDENT_STEP:
            self._indents.pop()
        if not self._indents or indent > self._indents[-1] + _INDENT_STEP:
            self._indents.append(indent)
        return len(self._indents)
