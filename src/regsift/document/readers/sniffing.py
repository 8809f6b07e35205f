"""Telling HTML from plain text, for a whole file and for a document within a submission."""

import re

_HEAD_LENGTH, _LONGEST_PREAMBLE = 4096, 1_000_000
# EDGAR's plain text has <TABLE>, <CAPTION> and <PAGE> too, so those say nothing.
_TAG = re.compile(
    r"<(?:!doctype html|html|body|head|div|p|font|span|br|h[1-6]|tr|td|ul|ol)[\s>/]", re.IGNORECASE
)


def is_html(text: str) -> bool:
    """Comments may push the first tag far down, but then the text opens as markup."""
    opens_as_markup = text[:_HEAD_LENGTH].lstrip().startswith(("<!", "<?"))
    return _TAG.search(text, 0, _LONGEST_PREAMBLE if opens_as_markup else _HEAD_LENGTH) is not None
