"""Spaces that PDFium misses. Some producers part words by character spacing: "not morethan 10%"."""

import numpy as np
import pypdfium2
from numpy.typing import NDArray

from regsift.document.readers.pdf.pdfium import Indexes, character_boxes

# In units of a character's height.
_NARROWEST_SPACE = 0.13
_WORDS_TRIED = 6


def missed_spaces(
    text_page: pypdfium2.PdfTextPage, printed: NDArray[np.bool_], starts: Indexes, ends: Indexes
) -> Indexes:
    """The characters that start a word with no space before them.

    Measuring every character is slow, so it is done only if the page's longest words hide a gap.
    """
    longest = np.argsort(starts - ends, kind="stable")[:_WORDS_TRIED]
    bounds = zip(starts[longest].tolist(), ends[longest].tolist(), strict=True)
    found = _gaps(text_page, np.array([index for start, end in bounds for index in range(start, end)]))
    return _gaps(text_page, np.flatnonzero(printed)) if len(found) else found


def _gaps(text_page: pypdfium2.PdfTextPage, indexes: Indexes) -> Indexes:
    left, top, right, bottom = character_boxes(text_page, indexes.tolist()).T
    heights = np.maximum(np.abs(top - bottom), 1.0)[1:]
    within = (np.diff(indexes) == 1) & (np.abs(np.diff(top + bottom)) < heights / 2)
    gaps = ((left[1:] - right[:-1]) / heights)[within]
    # In letter-spaced text all gaps are wide, so a space must be wider than a gap next to it.
    padded = np.concatenate([[np.inf], np.maximum(gaps, 0), [np.inf]])
    is_space = gaps > np.minimum(padded[:-2], padded[2:]) + _NARROWEST_SPACE
    found: Indexes = indexes[1:][within][is_space]
    return found
