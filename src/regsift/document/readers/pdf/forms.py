"""The fields of a fillable form. What they show is not part of the page's own text or drawings."""

import ctypes
from typing import Any

import numpy as np
import pypdfium2
import pypdfium2.raw as raw

from regsift.document.cleaning import clean
from regsift.document.draft import Fragment
from regsift.document.markers import TICKED, UNTICKED
from regsift.document.readers.pdf.fonts import Style
from regsift.document.readers.pdf.page import Line
from regsift.document.readers.pdf.pdfium import Frame

_SIZE = 10.0
_STYLE = Style("", _SIZE)


def field_pieces(page: pypdfium2.PdfPage, frame: Frame, number: int) -> list[Line]:
    """A piece of text for each tick box and each filled-in field, as wide as the field."""
    if page.pdf.get_formtype() == raw.FORMTYPE_NONE:
        return []
    pieces = list[Line]()
    for index in range(raw.FPDFPage_GetAnnotCount(page)):
        annotation = raw.FPDFPage_GetAnnot(page, index)
        if text := _shown(annotation):
            box = raw.FS_RECTF()
            raw.FPDFAnnot_GetRect(annotation, box)
            corners = np.array([[box.left, box.bottom, box.right, box.top]])
            left, top, right, bottom = frame.rectangles(corners)[0].tolist()
            baseline = (top + bottom) / 2 + 0.3 * _SIZE
            pieces.append(Line(text, left, right, baseline, _SIZE, _STYLE, [Fragment(f" {text}", number)]))
        raw.FPDFPage_CloseAnnot(annotation)
    return pieces


def _shown(annotation: Any) -> str:
    is_hidden = raw.FPDFAnnot_GetFlags(annotation) & raw.FPDF_ANNOT_FLAG_HIDDEN
    if is_hidden or raw.FPDFAnnot_GetSubtype(annotation) != raw.FPDF_ANNOT_WIDGET:
        return ""
    if state := _entry(annotation, b"AS"):  # Only a box has states.
        return UNTICKED if state == "Off" else TICKED
    return _entry(annotation, b"V")


def _entry(annotation: Any, key: bytes) -> str:
    length = raw.FPDFAnnot_GetStringValue(annotation, key, None, 0)
    value = ctypes.create_string_buffer(length)
    raw.FPDFAnnot_GetStringValue(annotation, key, ctypes.cast(value, ctypes.POINTER(raw.FPDF_WCHAR)), length)
    return clean(value.raw.decode("utf-16-le", "replace"))
