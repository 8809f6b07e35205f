"""The PDF reader: characters to pieces, lines, flows, tables and paragraphs, and last to headings."""

from collections import Counter

from regsift.document.cleaning import clean
from regsift.document.draft import Draft
from regsift.document.readers.pdf.geometry import PdfGeometry, render_page
from regsift.document.readers.pdf.headings import settle_headings
from regsift.document.readers.pdf.ocr import tesseract_command
from regsift.document.readers.pdf.pdfium import LOCK, open_pdf, opened_pdf
from regsift.document.readers.pdf.sharing import read_chapters
from regsift.errors import InputError
from regsift.work import Progress

__all__ = ["opened_pdf", "read_pdf", "render_page"]


def read_pdf(data: bytes, source: str, progress: Progress | None, workers: int) -> Draft:
    with LOCK:
        pdf = open_pdf(data, source)
        pages, title = len(pdf), clean(pdf.get_metadata_value("Title"))
    try:
        chapters = read_chapters(pdf, pages, data, source, progress, workers)
    finally:
        with LOCK:
            pdf.close()
    sizes = sum((chapter.sizes for chapter in chapters), Counter[float]())
    items = [item for chapter in chapters for item in chapter.items]
    unread = [number for chapter in chapters for number in chapter.unread]
    if unread and not items:
        remedy = (
            "Ask for a copy with text." if tesseract_command() else "Install Tesseract to read it by OCR."
        )
        raise InputError(source, f"its pages are pictures or have unreadable fonts. {remedy}")
    scanned = {number: words for chapter in chapters for number, words in chapter.scanned.items()}
    return Draft(
        "pdf",
        settle_headings(items, max(sizes, key=sizes.__getitem__, default=0.0), pages),
        page_count=pages,
        furniture={number: texts for chapter in chapters for number, texts in chapter.furniture.items()},
        unread_pages=unread,
        ocr_pages=list(scanned),
        metadata={"title": title} if title else {},
        geometry=PdfGeometry(data, source, scanned),
    )
