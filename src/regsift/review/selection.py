"""Choosing a stretch of a stored document: by pointer, by keyboard or by search."""

import re
import unicodedata
from bisect import bisect_left, bisect_right
from collections.abc import Iterator
from typing import Literal

from regsift.document import Document, Sentence, Span
from regsift.review.cases import Extent
from regsift.review.errors import InvalidError

Step = Literal[
    "stay",
    "sentence",
    "next",
    "previous",
    "start_back",
    "start_on",
    "end_back",
    "end_on",
    "longer",
    "shorter",
]

LONGEST_RULE = 10_000

# No word is longer, and looking no further keeps a step quick.
_REACH = 200
_LAST_WORD, _FIRST_WORD = re.compile(r"(?<!\S)\S+\s*$"), re.compile(r"\s*\S+")
_ACCENTS = re.compile("[\u0300-\u036f]")


def checked_extent(document: Document, extent: Extent) -> Span:
    if not 0 <= extent.start < extent.end <= len(document.text) or not document.span(*extent).text.strip():
        raise InvalidError("Select some of the document's words.")
    if extent.end - extent.start > LONGEST_RULE:
        raise InvalidError(
            f"A rule has at most {LONGEST_RULE:,} characters. Select less, and add the rest apart."
        )
    return document.span(*extent)


def stepped(document: Document, extent: Extent, step: Step) -> Span:
    """A selection after one key. A step that would leave nothing selected changes nothing."""
    span = checked_extent(document, extent) if step != "sentence" else document.span(0, 0)
    start, end = _step(document, extent, step)
    if not 0 <= start < end <= len(document.text):
        return span
    text = document.text[start:end]
    return checked_extent(document, Extent(end - len(text.lstrip()), start + len(text.rstrip())))


def _step(document: Document, extent: Extent, step: Step) -> tuple[int, int]:
    text, sentences, (start, end) = document.text, document.sentences, extent
    first = bisect_right(sentences, start, key=lambda sentence: sentence.span.start) - 1
    last = bisect_left(sentences, end, key=lambda sentence: sentence.span.start) - 1

    def at(index: int) -> Span:
        return sentences[min(max(index, 0), len(sentences) - 1)].span

    def back(offset: int) -> int:
        word = _LAST_WORD.search(text, max(0, offset - _REACH), offset)
        return word.start() if word else offset

    def on(offset: int) -> int:
        word = _FIRST_WORD.match(text, offset, offset + _REACH)
        return word.end() if word else offset

    match step:
        case "sentence":
            inside = at(first).start <= start < at(first).end
            whole = at(first) if inside else document.block_at(start).span
            return whole.start, whole.end
        case "next" | "previous":
            other = at(last + 1 if step == "next" else first - (at(first).start == start))
            return other.start, other.end
        case "start_back" | "start_on":
            return (back if step == "start_back" else on)(start), end
        case "end_back" | "end_on":
            return start, (back if step == "end_back" else on)(end)
        case "longer":
            return start, max(end, at(last + (at(last).end <= end)).end)
        case "shorter":
            return start, min(end, at(last - 1).end)
        case "stay":
            return start, end


def repeats_of(document: Document, extent: Extent) -> Iterator[Span]:
    """The other sentences with just these words. Part of a sentence means too little to be repeated."""
    text = document.span(*extent).text
    return (s.span for s in document.sentences if s.span.start != extent.start and s.text == text)


def search(document: Document, query: str) -> Iterator[Sentence]:
    """The sentences that hold every word of the query, whatever the case and the accents."""
    words = _folded(query).split()
    return (s for s in document.sentences if words and all(map(_folded(s.text).__contains__, words)))


def _folded(text: str) -> str:
    return _ACCENTS.sub("", unicodedata.normalize("NFKD", text)).lower().replace("’", "'")
