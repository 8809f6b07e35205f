"""How a character is set: its font, size, weight and direction."""

import ctypes
import math
import re
from functools import lru_cache
from typing import NamedTuple

import pypdfium2
import pypdfium2.raw as raw

from regsift.document.markers import is_symbol_font

SLANTED = -1
_BOLD_NAME = re.compile(r"bold|black|heavy|demi|semi?b|[-,_ ]bd|[-,_ ]b$|[-,_ ]s?bi?$|medi", re.IGNORECASE)
_PLAIN_NAME = re.compile(
    r"regular|roman|light|book|normal|arial|calibri|times|helvetica|italic", re.IGNORECASE
)
_ITALIC_NAME = re.compile(r"ital|oblique|-\w*it$", re.IGNORECASE)
_ITALIC_FLAG, _BOLD_FLAG = 1 << 6, 1 << 18
_BOLD_WEIGHT = 600
_MOST_SLANT = math.radians(8)


class Style(NamedTuple):
    font: str
    size: float
    bold: bool = False
    italic: bool = False
    symbolic: bool = False
    # The quarter turns, clockwise, that bring the text upright; or SLANTED, as watermarks are.
    turns: int = 0


def style_at(text_page: pypdfium2.PdfTextPage, index: int) -> Style:
    handle = text_page.raw
    name, flags, matrix = ctypes.create_string_buffer(256), ctypes.c_int(), raw.FS_MATRIX()
    raw.FPDFText_GetFontInfo(handle, index, name, len(name), flags)
    raw.FPDFText_GetMatrix(handle, index, matrix)
    nominal = raw.FPDFText_GetFontSize(handle, index)
    font, bold, italic = _describe(name.value, flags.value, raw.FPDFText_GetFontWeight(handle, index))
    width_scale = math.hypot(matrix.a, matrix.b) or 1.0
    size = abs(nominal * (matrix.a * matrix.d - matrix.b * matrix.c)) / width_scale
    if not math.isfinite(size):
        return Style(font, 0.0)
    angle = math.atan2(matrix.b, matrix.a) + (math.pi if nominal < 0 else 0)
    quarters = round(angle / (math.pi / 2))
    turns = quarters % 4 if abs(angle - quarters * math.pi / 2) < _MOST_SLANT else SLANTED
    return Style(font, round(size, 1), bold, italic, is_symbol_font(font), turns)


@lru_cache(maxsize=512)
def _describe(name: bytes, flags: int, weight: int) -> tuple[str, bool, bool]:
    font = name.decode("latin-1").rpartition("+")[2]
    # The weight is PDFium's guess from the stem width, so the name comes first.
    bold = bool(_BOLD_NAME.search(font) or flags & _BOLD_FLAG) or (
        weight >= _BOLD_WEIGHT and not _PLAIN_NAME.search(font)
    )
    return font, bold, bool(_ITALIC_NAME.search(font) or flags & _ITALIC_FLAG)
