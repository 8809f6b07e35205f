"""Entries of a table of contents that only their links or their Item labels give away."""

import re
from collections import Counter
from itertools import groupby

from regsift.document.outline import LONGEST_HEADING
from regsift.document.readers.flow.headings import form_label
from regsift.document.readers.flow.passages import Passage

_PAGE_AT_END = re.compile(r"[ .…](?:[A-Z]-)?\d{1,3}$")
_FEWEST_ENTRIES = 4


def mark_entries(passages: list[Passage]) -> None:
    labels = [(form_label(passage.text) or "").rstrip(" .:—–-").lower() for passage in passages]
    to_come = Counter(labels)
    announcing = list[bool]()
    for passage, label in zip(passages, labels, strict=True):
        to_come[label] -= 1
        is_short = len(passage.text) <= LONGEST_HEADING and "%" not in passage.text
        repeated = is_short and bool(label) and to_come[label] > 0
        if repeated and label.startswith("item") and _PAGE_AT_END.search(passage.text, len(label) + 2):
            passage.paragraph.is_contents = True
        announcing.append(repeated or (is_short and passage.paragraph.linked))
    for announces, group in groupby(zip(announcing, passages, strict=True), key=lambda pair: pair[0]):
        entries = [passage for _, passage in group]
        if announces and len(entries) >= _FEWEST_ENTRIES:
            for passage in entries:
                passage.paragraph.is_contents = True
    for before, passage, after in zip(passages, passages[1:], passages[2:], strict=False):
        if before.paragraph.is_contents and after.paragraph.is_contents and form_label(passage.text):
            passage.paragraph.is_contents = True
