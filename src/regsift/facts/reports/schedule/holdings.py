"""A schedule's entries as holdings, with their names, categories and notes."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace

from regsift.document import Document
from regsift.facts.evidence import Evidence
from regsift.facts.patterns import load_patterns
from regsift.facts.reports.model import Holding
from regsift.facts.reports.printed.model import cite_lines
from regsift.facts.reports.schedule.categories import Categories
from regsift.facts.reports.schedule.entries import Entry
from regsift.facts.reports.schedule.names import Namer, continues, coupon_of, maturity_of
from regsift.facts.reports.schedule.quantities import with_scaled_quantities
from regsift.facts.reports.schedule.reading import Schedule
from regsift.facts.reports.schedule.rows import Row

_LABELS = load_patterns("reports", "labels")
_PATTERNS = load_patterns("reports", "schedule")
_LONGEST_TERMS = 1000


class HoldingWriter:
    """Turns a schedule's entries into holdings."""

    def __init__(
        self, document: Document, schedule: Schedule, notes: Mapping[str, str], year: int | None
    ) -> None:
        self._document, self._schedule, self._notes, self._year = document, schedule, notes, year

    def _holdings(self, entries: Sequence[Entry]) -> list[Holding]:
        found, categories, namer = list[tuple[Holding, Row]](), Categories(), Namer(self._notes)
        for entry, before, rows in _with_whole_names(entries):
            if entry.kind == "holding":
                categories.holding()
                found.append((self._holding(entry, before, rows, namer, categories.path), entry.rows[0]))
            elif entry.kind == "heading":
                categories.heading(entry.text)
                if not _LABELS["continued"].search(entry.text):
                    namer.heading(categories.path[-1])
            else:
                categories.total(entry.text)
        return with_scaled_quantities(found, self._schedule.scale_note)

    def before_total(self) -> list[Holding]:
        """The total's entry holds the lines above it, which may end the last name."""
        return self._holdings([*self._schedule.entries, *filter(None, [self._schedule.total])])

    def after_total(self) -> list[Holding]:
        """What stands between the total and the net assets. Short sales may lack their brackets."""
        found = []
        for holding in self._holdings(self._schedule.rest):
            is_short = any(_PATTERNS["short"].search(title) for title in holding.category)
            # Where no net assets close the schedule, only a heading tells its rows from other tables'.
            if holding.quantity is None or not (is_short or self._schedule.net_assets):
                continue
            short = replace(holding, value=-abs(holding.value), payoff_profile="short")
            found.append(short if is_short or holding.value < 0 else holding)
        return found

    def _holding(
        self, entry: Entry, before: Sequence[Row], rows: Sequence[Row], namer: Namer, path: tuple[str, ...]
    ) -> Holding:
        name = namer.name(before, rows)
        group = " ".join(row.group for row in (*before, *rows) if row.group)
        return Holding(
            name=name.text or "".join(path[-1:]) or "(unnamed)",
            quantity=entry.quantity,
            value=self._schedule.amount(entry),
            evidence=self.cite([*before, *rows]),
            issuer=name.issuer,
            category=(*path, group) if group else path,
            coupon=coupon_of(name.text[:_LONGEST_TERMS]),
            maturity=maturity_of(name.text[:_LONGEST_TERMS], self._year),
            footnotes=tuple(dict.fromkeys(self._notes[mark] for mark in name.marks if mark in self._notes)),
        )

    def cite(self, rows: Sequence[Row]) -> Evidence:
        return cite_lines(self._document, [row.line for row in rows])


def _with_whole_names(entries: Sequence[Entry]) -> Iterator[tuple[Entry, list[Row], list[Row]]]:
    """Each entry with the lines above that start its name, and its own with any that end it below."""
    taken = 0
    for entry, following in zip(entries, [*entries[1:], None], strict=False):
        before, rows, taken = entry.before[taken:], list(entry.rows), 0
        if entry.kind == "holding" and following:
            upcoming = following.rows[0] if following.kind == "holding" else None
            while taken < len(following.before) and (
                continues(following.before[taken], rows, upcoming)
                or (upcoming is None and rows[0].value is not None and following.kind == "subtotal")
            ):
                rows.append(following.before[taken])
                taken += 1
        yield entry, before, rows
