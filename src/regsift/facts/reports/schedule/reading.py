"""The schedules of a report, each added up and set against its printed total."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import accumulate
from math import fsum

from regsift.facts.patterns import load_patterns
from regsift.facts.reports.model import TOLERANCE, Holding, ScheduleStatus
from regsift.facts.reports.printed.figures import scale_of
from regsift.facts.reports.printed.model import Line
from regsift.facts.reports.schedule.entries import Entry, entries_of
from regsift.facts.reports.schedule.stretches import Opening, Stretch, find_stretches

_LABELS = load_patterns("reports", "labels")
_PATTERNS = load_patterns("reports", "schedule")
# Of a schedule that has no total, or no quantities.
_LEAST_HOLDINGS = 3
# More than a list of the largest holdings has.
_LEAST_HOLDINGS_WITHOUT_A_TITLE = 26


@dataclass(frozen=True, slots=True)
class Schedule:
    """Entries between two places in the report's lines. Their figures are still as printed."""

    start: int
    end: int
    entries: Sequence[Entry]
    total: Entry | None
    # The entries after the total, down to the net assets.
    rest: Sequence[Entry]
    scale_note: str

    @property
    def net_assets(self) -> Entry | None:
        return next((entry for entry in self.rest if entry.kind == "net_assets"), None)

    def scale(self, entry: Entry) -> int:
        return entry.rows[-1].value_scale or scale_of(self.scale_note) or 1

    def amount(self, entry: Entry) -> float:
        return round(entry.value * self.scale(entry), 2)


def find_schedules(lines: Sequence[Line]) -> list[Schedule]:
    return [schedule for stretch in find_stretches(lines) for schedule in _schedules(stretch)]


def _schedules(stretch: Stretch) -> Iterator[Schedule]:
    """A stretch may begin with a list of the largest holdings, or hold several funds. The sums tell."""
    entries = entries_of(stretch.rows, frozenset(opening.row for opening in stretch.openings))
    openings = stretch.openings
    while openings:
        entries = [entry for entry in entries if entry.index >= openings[0].row]
        total, opening = _total(entries, openings)
        titles = [other.title for other in openings if other.title and other.row <= opening.row]
        stop = total.index if total else len(stretch.rows)
        before = [entry for entry in entries if opening.row <= entry.index < stop]
        following = _next_fund(entries, openings, stop)
        rest = [
            entry
            for entry in entries
            if stop < entry.index < (following[0].row if following else len(stretch.rows))
        ]
        if total is None:
            before, rest = _split_at_close(before)
        if _is_schedule(before, total, titles):
            end = following[0].line if following else stretch.end
            yield Schedule(opening.line, end, before, total, rest, stretch.scale_note)
        openings = following


def _is_schedule(entries: Sequence[Entry], total: Entry | None, titles: Sequence[str]) -> bool:
    """As apart from a list of the largest holdings, or a table of sums by industry."""
    holdings = [entry for entry in entries if entry.kind == "holding"]
    counted = sum(holding.quantity is not None for holding in holdings)
    is_so_titled = any(
        _PATTERNS["full_title"].search(title) and not _LABELS["continued"].search(title) for title in titles
    )
    if total is None:
        return is_so_titled and counted >= _LEAST_HOLDINGS
    adds_up = agrees(_sum(entries), total.value)
    if not counted:
        # Interests in private funds have no quantities.
        return is_so_titled and adds_up and len(holdings) >= _LEAST_HOLDINGS
    return bool(titles) or adds_up or counted >= _LEAST_HOLDINGS_WITHOUT_A_TITLE


def _next_fund(entries: Sequence[Entry], openings: Sequence[Opening], stop: int) -> list[Opening]:
    """The openings after a total, if a second total follows: a fund's schedule may end without net assets."""
    later = [opening for opening in openings if opening.row > stop]
    totals = [
        e
        for e in entries
        if later
        and e.index > later[0].row
        and e.kind == "total_investments"
        and not _LABELS["qualified"].search(e.text)
    ]
    return later if totals else []


def _split_at_close(entries: Sequence[Entry]) -> tuple[list[Entry], list[Entry]]:
    close = next(
        (at for at, e in enumerate(entries) if e.kind in ("other_assets", "net_assets")), len(entries)
    )
    return list(entries[:close]), list(entries[close:])


def _sum(entries: Sequence[Entry]) -> float:
    return fsum(entry.value for entry in entries if entry.kind == "holding")


def agrees(found: float, printed: float) -> bool:
    return abs(found - printed) <= TOLERANCE * abs(printed)


def _total(entries: Sequence[Entry], openings: Sequence[Opening]) -> tuple[Entry | None, Opening]:
    """The printed total, and the opening from which the holdings add up to it."""
    sums = dict(
        zip(
            (e.index for e in entries),
            accumulate(e.value * (e.kind == "holding") for e in entries),
            strict=True,
        )
    )
    skipped = _sums_before(entries, openings)
    first = next((opening for opening in openings if opening.title), openings[0])
    candidates = _candidates(entries)
    fits = [
        (round(abs(sums[total.index] - skipped[opening] - total.value)), total, opening)
        for total in candidates
        for opening in openings
        if opening.row < total.index and agrees(sums[total.index] - skipped[opening], total.value)
    ]
    if not fits:
        return (candidates[0] if candidates else None), first
    start = min(
        fits, key=lambda fit: (fit[1].index, fit[0], not fit[2].title, -fit[2].row if fit[2].title else 0)
    )[2]
    # "Total investments in securities" may be followed by affiliates, and then by the real total.
    return max(
        (total for _, total, opening in fits if opening == start),
        key=lambda total: (sums[total.index], -total.index),
    ), start


def _sums_before(entries: Sequence[Entry], openings: Sequence[Opening]) -> dict[Opening, float]:
    skipped, total, remaining = {}, 0.0, list(reversed(entries))
    for opening in openings:
        while remaining and remaining[-1].index < opening.row:
            entry = remaining.pop()
            total += entry.value * (entry.kind == "holding")
        skipped[opening] = total
    return skipped


def _candidates(entries: Sequence[Entry]) -> list[Entry]:
    totals = [entry for entry in entries if entry.kind == "total_investments"]
    if totals:
        return [total for total in totals if not _LABELS["qualified"].search(total.text)] or totals
    # With one kind of security, its subtotal is the total. The lines down to the net assets bear that out.
    if not entries or entries[-1].kind != "net_assets":
        return []
    others = 0.0
    for entry in reversed(entries[:-1]):
        if entry.kind == "subtotal" and agrees(entry.value + others, entries[-1].value):
            return [entry]
        if entry.quantity is not None:
            break
        others += entry.value
    return []


def status_of(schedule: Schedule, holdings: Sequence[Holding], title: str) -> ScheduleStatus:
    if schedule.total is None:
        return "no_total"
    if not agrees(fsum(holding.value for holding in holdings), schedule.amount(schedule.total)):
        return "disagrees"
    return checked_status(holdings, title)


def checked_status(holdings: Sequence[Holding], title: str) -> ScheduleStatus:
    """For a schedule that adds up."""
    lumps = any(holding.quantity is None and _PATTERNS["lump"].match(holding.name) for holding in holdings)
    return "summary" if lumps or _PATTERNS["summary"].search(title) else "agrees"
