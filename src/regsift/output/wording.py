"""Phrases that all outputs share."""

from collections.abc import Iterable, Sequence
from itertools import groupby


def counted(number: int, noun: str, plural: str | None = None) -> str:
    """As in "1 rule" and "1,200 rules"."""
    return f"{number:,} {noun if number == 1 else plural or noun + 's'}"


def page_ranges(pages: Iterable[int]) -> str:
    """As in "2, 5–7, 12"."""
    parts = []
    for _, run in groupby(enumerate(sorted(set(pages))), key=lambda pair: pair[1] - pair[0]):
        first, *rest = (page for _, page in run)
        parts.append(f"{first}–{rest[-1]}" if rest else str(first))
    return ", ".join(parts)


def section_text(section: Iterable[str]) -> str:
    return " › ".join(section)


def reading_notices(unread_pages: Sequence[int], ocr_pages: Sequence[int]) -> list[str]:
    """What a user must know of a document's reading before trusting a result. Every output shows these."""
    notices = []
    if unread_pages:
        notices.append(f"{_pages(unread_pages)} could not be read. Anything stated there is missing here.")
    if ocr_pages:
        notices.append(f"{_pages(ocr_pages)} had to be read by OCR. Check the figures against the page.")
    return notices


def _pages(pages: Sequence[int]) -> str:
    return f"{'Page' if len(pages) == 1 else 'Pages'} {page_ranges(pages)}"
