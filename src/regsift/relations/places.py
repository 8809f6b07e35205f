"""Where in a filing an offset lies: in which Item, Note or exhibit."""

from bisect import bisect_right
from dataclasses import dataclass, replace

from regsift.document import Document
from regsift.relations.wording import pattern

_LONGEST_TITLE = 90


@dataclass(frozen=True, slots=True)
class _Headings:
    item: str = ""
    note: str = ""
    exhibit: str = ""
    in_notes: bool = False


class Places:
    """Follows the headings in order, since filings seldom print Items and Notes at their true ranks."""

    def __init__(self, document: Document) -> None:
        self._document = document
        self._starts, self._headings = [0], [_Headings()]
        for block in document.blocks:
            if block.kind == "heading":
                self._starts.append(block.span.start)
                self._headings.append(_after(self._headings[-1], block.text))

    def name(self, offset: int) -> str:
        """Such as "Item 1. Business" or "Note 12. Debt". Failing those, the nearest headings."""
        now = self._headings[bisect_right(self._starts, offset) - 1]
        named = ", ".join(filter(None, (now.exhibit, now.note or now.item)))
        return named or " › ".join(map(_short, self._document.block_at(offset).section[-2:])) or "Cover"

    def is_in(self, kind: str, offset: int) -> bool:
        """Whether an offset lies in a kind of section that the lexicon knows, such as "risk_factors"."""
        now = self._headings[bisect_right(self._starts, offset) - 1]
        titles = () if now.note else (now.item, *self._document.block_at(offset).section)
        return any(pattern("places", kind).search(title[: 2 * _LONGEST_TITLE]) for title in titles)


def _after(now: _Headings, title: str) -> _Headings:
    if pattern("places", "item").match(title):
        return _Headings(item=_short(title), exhibit=now.exhibit)
    if exhibit := pattern("places", "exhibit").match(title):
        return _Headings(exhibit=f"Exhibit {exhibit[1]}")
    if pattern("places", "notes").match(title):
        return replace(now, in_notes=True)
    if pattern("places", "note").match(title):
        return replace(now, note=_short(title))
    if now.in_notes and (number := pattern("places", "numbered_note").match(title)):
        return replace(now, note=_short(f"Note {number[1]}. {title[number.end() :]}"))
    if pattern("places", "after_notes").match(title):
        # Where a filing numbers no Items, its exhibit list is still worth naming.
        lists = not now.item and pattern("places", "exhibit_list").match(title)
        return replace(now, note="", in_notes=False, item=_short(title) if lists else now.item)
    return now


def _short(title: str) -> str:
    title = pattern("places", "continued").sub("", title[: 2 * _LONGEST_TITLE]).rstrip(" .")
    return title if len(title) <= _LONGEST_TITLE else title[:_LONGEST_TITLE].rsplit(" ", 1)[0] + "…"
