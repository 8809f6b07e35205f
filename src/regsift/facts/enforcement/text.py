"""A release's text, in a head and sentences, with the lines that scraping ran together set apart again."""

from bisect import bisect_left
from collections.abc import Iterator
from dataclasses import dataclass

from regsift.document import Document
from regsift.document.sentences import split_sentences
from regsift.facts.evidence import Evidence, cite
from regsift.facts.patterns import load_patterns

_PATTERNS = load_patterns("enforcement", "text")
_LONGEST_HEAD = 6000
# A longer sentence is cut up, which keeps every search within it short.
_LONGEST_SENTENCE = 2000


@dataclass(frozen=True, slots=True)
class Passage:
    start: int
    text: str

    @property
    def end(self) -> int:
        return self.start + len(self.text)


class ReleaseText:
    def __init__(self, document: Document) -> None:
        self._document = document
        pieces = _PATTERNS["glue"].split(document.text)
        self.text = "\n".join(pieces)
        self._breaks = list(_offsets_of_breaks(pieces))
        # A saved web page has the site's own sentences before the release.
        number = _PATTERNS["first_number"].search(self.text, 0, _LONGEST_HEAD)
        start = number.end() if number else 0
        lead = _PATTERNS["lead"].search(self.text, start, start + _LONGEST_HEAD)
        # The release numbers, captions and headline.
        self.head = Passage(0, self.text[: lead.start() if lead else 0])
        self.is_order = bool(_PATTERNS["order"].search(self.head.text or self.text[:_LONGEST_HEAD])) and (
            not _PATTERNS["litigation"].search(self.head.text)
        )
        links = _PATTERNS["links"].search(self.text, self.head.end)
        # Those that credit the staff name people, but say nothing of the case.
        self.sentences = [
            sentence
            for sentence in self._split(self.head.end, links.start() if links else len(self.text))
            if not _PATTERNS["credits"].search(sentence.text)
        ]
        # Those on the Commission's own case, and not on a criminal or another one.
        self.civil = [sentence for sentence in self.sentences if not _is_of_another_case(sentence.text)]

    def cite(self, start: int, end: int) -> Evidence:
        first, last = (offset - bisect_left(self._breaks, offset) for offset in (start, end))
        return cite(self._document, first, last)

    def quote(self, passage: Passage) -> Evidence:
        return self.cite(passage.start, passage.end)

    def _split(self, start: int, end: int) -> Iterator[Passage]:
        for line in _PATTERNS["wrapped_lines" if self.is_order else "line"].finditer(self.text, start, end):
            text = line[0].replace("\n", " ")
            for first, last in split_sentences(text):
                for at in range(first, last, _LONGEST_SENTENCE):
                    yield Passage(line.start() + at, text[at : min(last, at + _LONGEST_SENTENCE)])


def _offsets_of_breaks(pieces: list[str]) -> Iterator[int]:
    offset = -1
    for piece in pieces[:-1]:
        offset += len(piece) + 1
        yield offset


def _is_of_another_case(sentence: str) -> bool:
    """A sentence that opens on the Commission's case may still mention a criminal one further on."""
    other, own = _PATTERNS["another_case"].search(sentence), _PATTERNS["own_case"].search(sentence)
    return other is not None and (own is None or other.start() < own.start())
