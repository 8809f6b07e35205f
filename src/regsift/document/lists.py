"""Which sentences introduce a list item: "The Fund may not:" gives "borrow money" its meaning."""

from dataclasses import dataclass

from regsift.document.breaks import ends_item, ends_sentence
from regsift.document.markers import Numbering, is_lone_marker, numberings
from regsift.document.model import Block
from regsift.document.spans import Span
from regsift.document.wording import wording

LeadIns = tuple[Span, ...]
_DEEPEST = 6
_UNMARKED = Numbering("", 0)
_LONGEST_UNMARKED_ITEM, _ANNOUNCEMENT_REACH = 120, 200


@dataclass(slots=True)
class _OpenList:
    numbering: Numbering
    level: int
    lead_ins: LeadIns
    # The last sentence of its latest item, which would introduce a list nested in that item.
    latest: Span | None = None

    @property
    def latest_text(self) -> str:
        return self.latest.text if self.latest else ""

    def lead_ins_below(self) -> LeadIns:
        if self.latest is None or not _introduces(self.latest.text):
            return self.lead_ins
        return (*self.lead_ins, self.latest)[-_DEEPEST:]


class ListTracker:
    """Follows the blocks in order. Nesting comes from depth, from numbering and from colons together."""

    def __init__(self) -> None:
        self._open = list[_OpenList]()
        # Numbered lists that other text interrupted, by style. "(4)" takes up where "(3)" stopped.
        self._paused: dict[str, list[_OpenList]] = {}
        # The last sentence before the open lists. It may or may not introduce them.
        self._before: Span | None = None

    def heading(self, block: Block) -> None:
        self._pause()
        self._before = block.span if block.text.endswith(":") else None

    def table(self) -> LeadIns:
        before = self._open[-1].latest if self._open else self._before
        self._pause()
        self._before = None
        return (before,) if before and announces(before.text) else ()

    def paragraph(self, block: Block, last_sentence: Span) -> LeadIns:
        """A paragraph has lead-ins where it is an item whose bullet is missing or was only drawn."""
        text = block.text
        lead_ins: LeadIns = ()
        if len(text) < 8 and (text.lower().strip(" ,;:") in wording().connectors or is_lone_marker(text)):
            return lead_ins
        if (
            self._open
            and self._open[-1].numbering == _UNMARKED
            and _continues_unmarked(self._open[-1].latest_text, text)
        ):
            self._open[-1].latest = last_sentence
            return self._open[-1].lead_ins
        if self._open and self._open[-1].latest_text.endswith(":"):
            lead_ins = self._open[-1].lead_ins_below()
        elif not self._open and self._before and self._before.text.endswith(":"):
            lead_ins = (self._before,)
        if lead_ins and not text.endswith(":"):
            self._open.append(_OpenList(_UNMARKED, _DEEPEST + 1, lead_ins, last_sentence))
            return lead_ins
        if self._open and not lead_ins and text[0].islower():
            # The sentence that the list broke into goes on: "… in excess of 20% of its assets."
            lead_ins = self._open[-1].lead_ins
        self._pause()
        self._before = last_sentence
        return lead_ins

    def item(self, block: Block, last_sentence: Span) -> LeadIns:
        outer, _, inner = block.marker.partition(" (")
        if inner:
            self._take(outer, block.level, None)
        self._take(f"({inner}" if inner else outer, block.level, last_sentence)
        return self._open[-1].lead_ins

    def _take(self, marker: str, level: int, last_sentence: Span | None) -> None:
        readings = numberings(marker)
        place = self._continued(readings, level)
        if place is None:
            self._start_list(min(readings, key=lambda reading: reading.number), level)
        else:
            del self._open[place + 1 :]
            self._open[-1].numbering = next(r for r in readings if r.style == self._open[-1].numbering.style)
        self._open[-1].latest = last_sentence

    def _continued(self, readings: tuple[Numbering, ...], level: int) -> int | None:
        """The place in the stack of the list that an item belongs to."""
        places = range(len(self._open) - 1, -1, -1)
        for place in places:
            if _follows(self._open[place].numbering, readings):
                return place
        for reading in readings:
            paused = self._paused.get(reading.style)
            if paused and _follows(paused[-1].numbering, readings):
                self._open = self._paused.pop(reading.style)
                return len(self._open) - 1
        if any(reading.number == 1 for reading in readings):
            return None
        alike = [
            place for place in places if any(r.style == self._open[place].numbering.style for r in readings)
        ]
        if alike and level > self._open[alike[0]].level:
            return None
        return next(
            (place for place in alike if self._open[place].level <= level), alike[-1] if alike else None
        )

    def _start_list(self, numbering: Numbering, level: int) -> None:
        if self._open and self._open[-1].numbering == _UNMARKED:
            self._before = self._open.pop().latest
        while self._open and not _nests(self._open[-1], numbering, level):
            self._open.pop()
        if self._open:
            lead_ins = self._open[-1].lead_ins_below()
        else:
            lead_ins = (self._before,) if self._before and _introduces(self._before.text) else ()
        del self._open[_DEEPEST:]
        self._open.append(_OpenList(numbering, level, lead_ins))

    def _pause(self) -> None:
        for place, open_list in enumerate(self._open):
            if open_list.numbering.number:
                self._paused[open_list.numbering.style] = self._open[: place + 1]
        self._open = []


def _follows(previous: Numbering, readings: tuple[Numbering, ...]) -> bool:
    return previous.number > 0 and Numbering(previous.style, previous.number + 1) in readings


def _nests(parent: _OpenList, numbering: Numbering, level: int) -> bool:
    if level > parent.level or parent.latest_text.endswith(":"):
        return True
    return level == parent.level and numbering.style != parent.numbering.style and parent.numbering.number > 0


def announces(text: str) -> bool:
    return (
        text.endswith(":")
        or wording().announces_list.search(text, max(0, len(text) - _ANNOUNCEMENT_REACH)) is not None
    )


def _introduces(text: str) -> bool:
    return not ends_sentence(text) or text.endswith(";") or announces(text)


def _continues_unmarked(previous: str, text: str) -> bool:
    if text.endswith(":"):
        return False
    if text[0].islower() or previous.endswith((";", ",")) or ends_item(previous):
        return True
    return not ends_sentence(previous) and len(text) <= _LONGEST_UNMARKED_ITEM
