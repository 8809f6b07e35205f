"""Reading a run of pages, which is the share of work that one process takes at a time."""

from collections import Counter
from dataclasses import dataclass, field

import pypdfium2

from regsift.document.readers.pdf import ocr
from regsift.document.readers.pdf.drawings import (
    add_drawn_markers,
    add_underlining,
    find_rules,
    read_drawings,
)
from regsift.document.readers.pdf.forms import field_pieces
from regsift.document.readers.pdf.geometry import render
from regsift.document.readers.pdf.layout import Item, lay_out
from regsift.document.readers.pdf.lines import build_rows
from regsift.document.readers.pdf.margins import remove_furniture
from regsift.document.readers.pdf.page import Page
from regsift.document.readers.pdf.pdfium import LOCK, Frame
from regsift.document.readers.pdf.pieces import read_pieces

# A picture over this share of a page, with next to no text beside it, may be a scan.
_SMALLEST_SCAN, _FEWEST_CHARACTERS = 0.15, 25
# So may one over all of a page that has a stamp or a heading on it, unless that page is the cover.
_WHOLE_SCAN, _LONGEST_STAMP = 0.8, 200


@dataclass(slots=True)
class Chapter:
    items: list[Item] = field(default_factory=list)
    furniture: dict[int, list[str]] = field(default_factory=dict)
    unread: list[int] = field(default_factory=list)
    scanned: dict[int, list[ocr.ScannedWord]] = field(default_factory=dict)
    # How many characters are set in each size.
    sizes: Counter[float] = field(default_factory=Counter)


def read_chapter(pdf: pypdfium2.PdfDocument, numbers: range) -> Chapter:
    chapter = Chapter()
    pages = _read_pages(pdf, numbers)
    chapter.furniture = remove_furniture(pages)
    unreadable = [page for page in pages if _lacks_text(page)]
    for page in unreadable:
        if words := _scan(pdf, page):
            chapter.scanned[page.number] = words
            page.rows = build_rows(ocr.scanned_pieces(words))
        else:
            chapter.unread.append(page.number)
            page.rows = [] if page.garbled else page.rows
    chapter.furniture |= remove_furniture([page for page in unreadable if page.number in chapter.scanned])
    for page in pages:
        for row in page.rows[::3]:
            chapter.sizes[row[0].size] += len(row[0].text)
        chapter.items += lay_out(page)
    return chapter


def _read_pages(pdf: pypdfium2.PdfDocument, numbers: range) -> list[Page]:
    pages, opened = list[Page](), list[pypdfium2.PdfPage]()
    with LOCK:
        try:
            for number in numbers:
                try:
                    # Pages stay open to the end of the run, or PDFium would load their fonts anew for each.
                    opened.append(pdf[number - 1])
                    pages.append(_read_page(opened[-1], number))
                except pypdfium2.PdfiumError:
                    pages.append(Page(number, garbled=True))
        finally:
            for page in opened:
                page.close()
    return pages


def _read_page(opened: pypdfium2.PdfPage, number: int) -> Page:
    text_page = opened.get_textpage()
    pieces = read_pieces(text_page, Frame.of(opened), number)
    text_page.close()
    drawings = read_drawings(opened, pieces.frame)
    rows = build_rows(pieces.lines + field_pieces(opened, pieces.frame, number))
    horizontals, verticals = find_rules(drawings)
    add_drawn_markers(rows, drawings)
    add_underlining(rows, horizontals)
    width, height = pieces.frame.size
    return Page(
        number, width, height, rows, pieces.stray, horizontals, verticals, drawings.pictured, pieces.garbled
    )


def _lacks_text(page: Page) -> bool:
    if page.garbled or page.pictured < _SMALLEST_SCAN:
        return page.garbled
    characters = sum(len(line.text) for row in page.rows for line in row)
    is_stamped_scan = page.number > 1 and page.pictured >= _WHOLE_SCAN and characters < _LONGEST_STAMP
    return is_stamped_scan or characters < _FEWEST_CHARACTERS


def _scan(pdf: pypdfium2.PdfDocument, page: Page) -> list[ocr.ScannedWord]:
    command = ocr.tesseract_command()
    if command is None or not page.width:
        return []
    with LOCK:
        opened = pdf[page.number - 1]
        page.width, page.height = opened.get_size()
        picture, scale = render(opened, ocr.SCALE, "PPM")
        opened.close()
    return ocr.recognise(command, picture, page.number, scale)
