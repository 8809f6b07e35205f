"""The way back from text to the page. Character boxes are fetched only for what is asked about."""

import io
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager
from difflib import SequenceMatcher

import pypdfium2

from regsift.document.cleaning import clean
from regsift.document.readers.pdf import pdfium
from regsift.document.readers.pdf.lines import build_rows
from regsift.document.readers.pdf.ocr import ScannedWord, scanned_pieces
from regsift.document.readers.pdf.page import unpack_origin
from regsift.document.readers.pdf.pdfium import LOCK, Floats, Frame, opened_pdf
from regsift.document.readers.pdf.pieces import page_text, read_pieces
from regsift.document.spans import Box, TextRun

_LONGEST_SIDE_PIXELS = 6000
_PAGES_KEPT = 4


def render(page: pypdfium2.PdfPage, scale: float, image_format: str) -> tuple[io.BytesIO, float]:
    """A picture of a page, and the scale that it got: a poster is not drawn at full size."""
    scale = min(scale, _LONGEST_SIDE_PIXELS / max(page.get_size()))
    picture = io.BytesIO()
    with closing(page.render(scale=scale, may_draw_forms=False)) as bitmap:
        bitmap.to_pil().save(picture, image_format, compress_level=3)
    return picture, scale


def render_page(data: bytes, source: str, page: int, scale: float) -> bytes:
    """A page of a PDF, counted from 1, as PNG with `scale` pixels to a point. Safe to call from threads."""
    with opened_pdf(data, source) as pdf:
        return render(pdf[page - 1], scale, "PNG")[0].getvalue()


class PdfGeometry:
    def __init__(self, data: bytes, source: str, scanned: dict[int, list[ScannedWord]]) -> None:
        self._data, self._source, self._scanned = data, source, scanned
        self._characters: dict[int, tuple[str, Floats]] = {}

    def boxes(self, origin: int, text: str, ranges: Sequence[tuple[int, int]]) -> list[list[Box]]:
        page, start, end = unpack_origin(origin)
        if page in self._scanned:
            return [[self._scanned[page][start].box] if text[a:b].strip() else [] for a, b in ranges]
        printed, rectangles = self._page_characters(page)
        sources = _align(text, printed[start:end])
        found = list[list[Box]]()
        for first, last in ranges:
            chosen = rectangles[[start + index for index in sources[first:last] if index is not None]]
            if len(chosen):
                (left, top), (right, bottom) = (
                    chosen[:, :2].min(axis=0).tolist(),
                    chosen[:, 2:].max(axis=0).tolist(),
                )
                found.append([Box(page, left, top, right, bottom)])
            else:
                found.append([])
        return found

    def runs(self, page: int) -> list[TextRun]:
        if page in self._scanned:
            pieces = scanned_pieces(self._scanned[page])
        else:
            with self._open(page) as opened:
                pieces = read_pieces(opened.get_textpage(), Frame.of(opened), page).lines
        return [
            TextRun(
                line.text,
                Box(page, line.left, line.top, line.right, line.bottom),
                line.size,
                line.bold,
                "".join(fragment.mark for fragment in line.fragments),
                line.note_mark,
            )
            for row in build_rows(pieces)
            for line in row
        ]

    def size(self, page: int) -> tuple[float, float]:
        with opened_pdf(self._data, self._source) as pdf:
            width, height = pdf.get_page_size(page - 1)
        return width, height

    @contextmanager
    def _open(self, page: int) -> Iterator[pypdfium2.PdfPage]:
        # Opened anew each time: a handle left to the garbage collector would be closed outside the lock.
        with opened_pdf(self._data, self._source) as pdf:
            yield pdf[page - 1]

    def _page_characters(self, page: int) -> tuple[str, Floats]:
        with LOCK:
            if page not in self._characters:
                if len(self._characters) == _PAGES_KEPT:
                    del self._characters[next(iter(self._characters))]
                with self._open(page) as opened:
                    text_page = opened.get_textpage()
                    text = page_text(text_page, pdfium.character_codes(text_page))
                    corners = pdfium.character_boxes(text_page, list(range(len(text))))
                    self._characters[page] = text, Frame.of(opened).rectangles(corners)
            return self._characters[page]


def _align(text: str, printed: str) -> list[int | None]:
    """For each character of a cleaned text, the printed character that it came from."""
    wanted = [index for index, character in enumerate(text) if not character.isspace()]
    spelled = [
        (letter, index)
        for index, character in enumerate(printed)
        for letter in (character.strip() if character.isascii() else clean(character))
    ]
    ours, theirs = "".join(text.split()), "".join([letter for letter, _ in spelled])
    sources: list[int | None] = [None] * len(text)
    if (place := theirs.rfind(ours)) >= 0:
        matches = [(0, len(ours), place, place + len(ours))]
    else:
        matches = [code[1:] for code in SequenceMatcher(None, ours, theirs, autojunk=False).get_opcodes()]
    for start, end, their_start, their_end in matches:
        if their_end > their_start:
            for step in range(end - start):
                sources[wanted[start + step]] = spelled[min(their_start + step, their_end - 1)][1]
    return sources
