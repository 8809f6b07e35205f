"""Access to PDFium: its one lock, opening a file, page coordinates, and calls in bulk."""

import ctypes
import threading
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from contextlib import closing, contextmanager
from dataclasses import dataclass
from itertools import repeat
from typing import Any, TypeVar

import numpy as np
import pypdfium2
import pypdfium2.raw as raw
from numpy.typing import NDArray

from regsift.errors import InputError, TooLargeError

# PDFium must not be called from two threads at once, even for different documents.
LOCK = threading.RLock()
MAX_PAGES = 20_000

Floats = NDArray[np.float64]
Indexes = NDArray[np.intp]
Coordinate = TypeVar("Coordinate", float, Floats)


def open_pdf(data: bytes, source: str) -> pypdfium2.PdfDocument:
    """Call it, use its result and close that under `LOCK`."""
    damaged = "the PDF is damaged or cut off. Download it again."
    # PDFium opens some files that are cut off, and shows the lost pages as blank.
    if data.rfind(b"startxref") < data.rfind(b" obj"):
        raise InputError(source, damaged)
    try:
        pdf = pypdfium2.PdfDocument(data)
    except pypdfium2.PdfiumError as error:
        if error.err_code in (raw.FPDF_ERR_PASSWORD, raw.FPDF_ERR_SECURITY):
            problem = "the PDF is protected by a password. Save a copy without the password."
            raise InputError(source, problem) from error
        raise InputError(source, damaged) from error
    if len(pdf) > MAX_PAGES:
        pdf.close()
        raise TooLargeError(source, f"the PDF has more than {MAX_PAGES:,} pages. Split it into parts.")
    return pdf


@contextmanager
def opened_pdf(data: bytes, source: str) -> Iterator[pypdfium2.PdfDocument]:
    """Holds the lock while the PDF is open, and closes all of it before letting go."""
    with LOCK, closing(open_pdf(data, source)) as pdf:
        yield pdf


@dataclass(frozen=True, slots=True)
class Frame:
    """Turns PDF coordinates into points from the top left of a page that is turned clockwise by quarters."""

    left: float
    bottom: float
    right: float
    top: float
    turns: int

    @classmethod
    def of(cls, page: pypdfium2.PdfPage) -> "Frame":
        """The page as a viewer shows it."""
        left, bottom, right, top = page.get_bbox()
        return cls(left, bottom, right, top, page.get_rotation() // 90)

    @property
    def size(self) -> tuple[float, float]:
        width, height = self.right - self.left, self.top - self.bottom
        return (height, width) if self.turns % 2 else (width, height)

    def point(self, x: Coordinate, y: Coordinate) -> tuple[Coordinate, Coordinate]:
        match self.turns:
            case 0:
                return x - self.left, self.top - y
            case 1:
                return y - self.bottom, x - self.left
            case 2:
                return self.right - x, y - self.bottom
        return self.top - y, self.right - x

    def rectangles(self, corners: Floats) -> Floats:
        """Rows of two opposite corners become rows of left, top, right and bottom."""
        x0, y0 = self.point(corners[:, 0], corners[:, 1])
        x1, y1 = self.point(corners[:, 2], corners[:, 3])
        return np.array([np.minimum(x0, x1), np.minimum(y0, y1), np.maximum(x0, x1), np.maximum(y0, y1)]).T


def address(handle: Any) -> int:
    return ctypes.cast(handle, ctypes.c_void_p).value or 0


def bulk(function: Any, result: Any) -> Callable[..., Any]:
    """A PDFium function that checks no argument and keeps the interpreter lock. Wrap addresses in `pointer`.

    Driven by `map`, it costs a fraction of the ordinary binding. A long prospectus needs millions of calls.
    """
    return ctypes.PYFUNCTYPE(result)(address(function))


pointer = ctypes.c_void_p.from_param
_loose_box = bulk(raw.FPDFText_GetLooseCharBox, None)
_origin = bulk(raw.FPDFText_GetCharOrigin, None)
_unicode = bulk(raw.FPDFText_GetUnicode, ctypes.c_uint)
_text_object = bulk(raw.FPDFText_GetTextObject, ctypes.c_size_t)
_font = bulk(raw.FPDFTextObj_GetFont, ctypes.c_size_t)


def slots(array: NDArray[Any], columns: int = 1) -> list[Iterator[Any]]:
    """For each of an array's first columns, its address in each row, for PDFium to write to."""
    start, size = array.ctypes.data, array.itemsize
    end, step = start + array.nbytes, array.shape[1] * size
    return [map(pointer, range(start + column * size, end, step)) for column in range(columns)]


def exhaust(calls: Iterable[object]) -> None:
    deque(calls, maxlen=0)


def character_codes(text_page: pypdfium2.PdfTextPage) -> NDArray[np.uint32]:
    """One code for each character index of the page."""
    count = max(0, raw.FPDFText_CountChars(text_page))
    units = np.zeros(2 * count + 1, np.uint16)
    written = raw.FPDFText_GetText(text_page, 0, count, units.ctypes.data_as(ctypes.POINTER(ctypes.c_ushort)))
    if written - 1 == count:
        return units[:count].astype(np.uint32)
    # The page's text leaves out some characters, so its offsets are not character indexes.
    codes = np.fromiter(map(_unicode, _each_time(text_page), range(count)), np.uint32, count)
    return np.where(codes > 0x10FFFF, 0xFFFD, codes).astype(np.uint32)


def character_boxes(text_page: pypdfium2.PdfTextPage, indexes: list[int]) -> Floats:
    """Two opposite corners of each character, as high as its font and as wide as its advance."""
    boxes = np.zeros((len(indexes), 4), np.float32)
    exhaust(map(_loose_box, _each_time(text_page), indexes, *slots(boxes)))
    boxes[~np.isfinite(boxes)] = 0
    return boxes.astype(np.float64)


def character_origins(text_page: pypdfium2.PdfTextPage, indexes: list[int]) -> Floats:
    origins = np.zeros((len(indexes), 2), np.float64)
    exhaust(map(_origin, _each_time(text_page), indexes, *slots(origins, 2)))
    return origins


def character_fonts(text_page: pypdfium2.PdfTextPage, indexes: list[int]) -> NDArray[np.int64]:
    """A handle on each character's font, the same for the same font while the page is open."""
    objects = np.fromiter(map(_text_object, _each_time(text_page), indexes), np.int64, len(indexes))
    is_new = np.ones(len(objects), bool)
    is_new[1:] = objects[1:] != objects[:-1]
    fonts = np.fromiter(map(_font, map(pointer, objects[is_new].tolist())), np.int64)
    return np.asarray(fonts[is_new.cumsum() - 1])


def _each_time(text_page: pypdfium2.PdfTextPage) -> Iterator[Any]:
    return repeat(pointer(address(text_page.raw)))
