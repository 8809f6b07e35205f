"""A copy of a PDF with highlight annotations, which any reader shows, lists and lets one edit."""

import ctypes
import io
from collections import defaultdict
from collections.abc import Iterable, Sequence
from contextlib import closing
from dataclasses import dataclass
from typing import Any

import pypdfium2
import pypdfium2.raw as raw

from regsift.document import Box
from regsift.document.readers.pdf import opened_pdf
from regsift.output.wording import reading_notices

Colour = tuple[int, int, int]

YELLOW: Colour = (255, 229, 102)
BLUE: Colour = (191, 219, 250)
_ORANGE: Colour = (255, 150, 60)
# PDFium maps whole pixels only, so points are cut this fine.
_STEPS_IN_A_POINT = 100
_NOTE_MARGIN, _NOTE_SIZE = 8, 22


@dataclass(frozen=True, slots=True)
class Highlight:
    boxes: Sequence[Box]
    note: str
    colour: Colour = YELLOW


def highlighted_pdf(
    data: bytes,
    source: str,
    highlights: Iterable[Highlight],
    unread_pages: Sequence[int],
    ocr_pages: Sequence[int],
) -> bytes:
    """A page that was unread or read by OCR gets a note that says so. The first page names them all."""
    marks = defaultdict[int, list[Highlight]](list)
    for highlight in highlights:
        for number in dict.fromkeys(box.page for box in highlight.boxes):
            marks[number].append(highlight)
    notes = {number: reading_notices([number], []) for number in unread_pages}
    notes |= {number: reading_notices([], [number]) for number in ocr_pages}
    notes |= {1: reading_notices(unread_pages, ocr_pages)} if notes else {}
    copy = io.BytesIO()
    with opened_pdf(data, source) as pdf:
        for number in sorted({*marks, *notes}):
            # A page too damaged to load is among the unread ones, and can take no note.
            try:
                page = pdf[number - 1]
            except pypdfium2.PdfiumError:
                continue
            with closing(page):
                _annotate_page(page, number, marks[number], notes.get(number, []))
        pdf.save(copy)
    return copy.getvalue()


def _annotate_page(
    page: pypdfium2.PdfPage, number: int, marks: Iterable[Highlight], notes: Sequence[str]
) -> None:
    for mark in marks:
        quads = [_corners(page, box) for box in mark.boxes if box.page == number]
        _annotate(page, raw.FPDF_ANNOT_HIGHLIGHT, quads, mark.note, mark.colour)
    if notes:
        far = _NOTE_MARGIN + _NOTE_SIZE
        corner = _corners(page, Box(number, _NOTE_MARGIN, _NOTE_MARGIN, far, far))
        _annotate(page, raw.FPDF_ANNOT_TEXT, [corner], "\n".join(notes), _ORANGE)
    # Drawing a page makes PDFium store each annotation's appearance, which some readers need.
    # One pixel outside the page does it.
    with closing(pypdfium2.PdfBitmap.new_native(1, 1, raw.FPDFBitmap_BGRx)) as pixel:
        raw.FPDF_RenderPageBitmap(pixel, page, 100, 100, 100, 100, 0, raw.FPDF_ANNOT)


def _corners(page: pypdfium2.PdfPage, box: Box) -> list[float]:
    """Top left, top right, bottom left and bottom right, in the page's space before crop and rotation."""
    width, height = (round(side * _STEPS_IN_A_POINT) for side in page.get_size())
    corners, x, y = [], ctypes.c_double(), ctypes.c_double()
    for down in (box.top, box.bottom):
        for across in (box.left, box.right):
            shown = round(across * _STEPS_IN_A_POINT), round(down * _STEPS_IN_A_POINT)
            raw.FPDF_DeviceToPage(page, 0, 0, width, height, 0, *shown, x, y)
            corners += [x.value, y.value]
    return corners


def _annotate(
    page: pypdfium2.PdfPage, kind: int, quads: Sequence[list[float]], note: str, colour: Colour
) -> None:
    annotation = raw.FPDFPage_CreateAnnot(page, kind)
    xs, ys = ([value for quad in quads for value in quad[axis::2]] for axis in (0, 1))
    raw.FPDFAnnot_SetRect(annotation, raw.FS_RECTF(min(xs), max(ys), max(xs), min(ys)))
    if kind == raw.FPDF_ANNOT_HIGHLIGHT:
        for quad in quads:
            raw.FPDFAnnot_AppendAttachmentPoints(annotation, raw.FS_QUADPOINTSF(*quad))
    raw.FPDFAnnot_SetColor(annotation, raw.FPDFANNOT_COLORTYPE_Color, *colour, 255)
    raw.FPDFAnnot_SetFlags(annotation, raw.FPDF_ANNOT_FLAG_PRINT)
    raw.FPDFAnnot_SetStringValue(annotation, b"T", _wide("regsift"))
    raw.FPDFAnnot_SetStringValue(annotation, b"Contents", _wide(note))
    raw.FPDFPage_CloseAnnot(annotation)


def _wide(text: str) -> Any:
    buffer = ctypes.create_string_buffer((text + "\0").encode("utf-16-le", "replace"))
    return ctypes.cast(buffer, raw.FPDF_WIDESTRING)
