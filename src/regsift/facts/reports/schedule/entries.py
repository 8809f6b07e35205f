"""A schedule's rows gathered into entries, each a heading, a holding or a total."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import pairwise
from typing import Literal

from regsift.facts.patterns import load_patterns
from regsift.facts.reports.schedule.rows import Row

_LABELS = load_patterns("reports", "labels")
_TERMS_FIRST = load_patterns("reports", "names")["terms_first"]
_MOST_LINES_BEFORE = 12
_LARGEST_PERCENTAGE = 100
# Sums of figures in thousands may be off by one or two.
_ROUNDING = (0, -1, 1, -2, 2)

Kind = Literal["heading", "holding", "subtotal", "total_investments", "other_assets", "net_assets"]


@dataclass(slots=True)
class Entry:
    kind: Kind
    # The index of its last row in the stretch.
    index: int
    rows: list[Row] = field(default_factory=list)
    # Lines of words above it: an issuer's heading, the start of its name, or the end of the name before.
    before: list[Row] = field(default_factory=list)

    @property
    def text(self) -> str:
        return " ".join(row.text for row in self.rows if row.text)

    @property
    def quantity(self) -> float | None:
        return next((row.quantity for row in self.rows if row.quantity is not None), None)

    @property
    def value(self) -> float:
        return next((row.value for row in reversed(self.rows) if row.value is not None), 0.0)


def entries_of(rows: Sequence[Row], breaks: frozenset[int]) -> list[Entry]:
    """`breaks` are the rows before which a header stood."""
    entries = list(_gathered(rows, breaks))
    _mark_lone_figures(entries)
    _mark_headings_with_sums(entries)
    _mark_subtotals(entries)
    return entries


def _gathered(rows: Sequence[Row], breaks: frozenset[int]) -> Iterator[Entry]:
    waiting: list[Row] = []
    for index, (row, following) in enumerate(zip(rows, [*rows[1:], None], strict=False)):
        is_open = any(other.quantity is not None for other in waiting)
        is_heading = row.value is None and row.quantity is None and _is_heading(row, following, waiting)
        if is_open and (row.quantity is not None or is_heading or _LABELS["total"].match(row.text)):
            # A holding whose value is left blank.
            yield _entry(waiting, index - 1)
            waiting = []
        elif waiting and _is_total_above_its_holdings(waiting, row):
            yield Entry("heading", index - 1, waiting[:-1] or waiting)
            waiting = []
        elif index in breaks and not is_open:
            waiting = [other for other in waiting if _LABELS["total"].match(other.text)]
        if is_heading:
            wrapped = waiting[-1:] if waiting and _starts_heading(waiting[-1], row) else []
            yield Entry("heading", index, [*wrapped, row], waiting[: len(waiting) - len(wrapped)])
            waiting = []
        elif row.value is not None:
            yield _entry([*waiting, row], index)
            waiting = []
        elif waiting or row.quantity is not None or not _LABELS["cost"].fullmatch(row.text):
            waiting = [*waiting[-_MOST_LINES_BEFORE:], row]


def _is_heading(row: Row, following: Row | None, waiting: Sequence[Row]) -> bool:
    text = row.text
    if _is_label(text) or (
        waiting and _is_label(waiting[0].text) and not _LABELS["ends_label"].search(waiting[-1].text)
    ):
        return False
    goes_on = following is not None and _lacks_a_name(following)
    if heading := _LABELS["heading"].fullmatch(text):
        # "Treasury Note 4.25%" may be the first line of a bond.
        is_coupon = (
            not heading["link"]
            and not row.bold
            and (goes_on or any(r.quantity is not None for r in waiting) or _LABELS["coupon"].search(text))
        )
        return not is_coupon
    if any(other.quantity is not None for other in waiting) or (
        goes_on and not _LABELS["asset_class"].fullmatch(text)
    ):
        return False
    stands_out = following is not None and (
        (row.bold and not following.bold)
        or (text.isupper() and len(text) > 5 and not following.text.isupper() and not waiting)
    )
    return stands_out or bool(_LABELS["asset_class"].fullmatch(text) or _LABELS["continued"].search(text))


def _is_total_above_its_holdings(waiting: Sequence[Row], row: Row) -> bool:
    """A label that ends with its cost, but has no value, and is followed by a name."""
    label = waiting[0].text
    is_part = _LABELS["total"].match(label) and not _LABELS["total_investments"].match(label)
    return bool(is_part and _LABELS["ends_label"].search(waiting[-1].text) and row.name[:1].isalpha())


def _lacks_a_name(row: Row) -> bool:
    return not row.name or bool(
        _TERMS_FIRST.match(row.text) or (row.quantity and _LABELS["cost"].fullmatch(row.name))
    )


def _is_label(text: str) -> bool:
    return any(_LABELS[name].match(text) for name in ("total", "net_assets", "other_assets"))


def _starts_heading(above: Row, row: Row) -> bool:
    is_alike = (above.bold and row.bold) or (above.text.isupper() and row.text.isupper())
    return (is_alike and not _is_label(above.text) and not _LABELS["cost"].fullmatch(above.text)) or not any(
        map(str.isalpha, row.text)
    )


def _entry(rows: list[Row], index: int) -> Entry:
    own = next((at for at, row in enumerate(rows) if row.quantity is not None), len(rows) - 1)
    entry = Entry("holding", index, rows[own:], rows[:own])
    # A column of percentages often has its sign only on its first and last lines.
    has_quantity = abs(entry.quantity or 0) > _LARGEST_PERCENTAGE
    kinds: tuple[Kind, ...] = ("total_investments", "net_assets", "other_assets")
    for at in range(len(rows) - 1, -1, -1):
        label = " ".join(row.text for row in rows[at:])
        for kind in kinds:
            is_labelled = is_net_assets(rows[at:]) if kind == "net_assets" else _LABELS[kind].match(label)
            if is_labelled and not (has_quantity and kind == "other_assets"):
                return Entry(kind, index, rows[at:], rows[:at])
        # "Total SA" and "Total System Services" are holdings, and have quantities.
        if _LABELS["total"].match(label) and (
            entry.quantity is None or _LABELS["surely_total"].search(label)
        ):
            return Entry("subtotal", index, rows[at:], rows[:at])
    is_bare = all(not row.text or _LABELS["cost"].fullmatch(row.text) for row in rows)
    if entry.quantity is None and is_bare:
        entry.kind = "subtotal"
    return entry


def is_net_assets(rows: Sequence[Row]) -> bool:
    """ "Net assets" alone may head a list of their parts, whose first line is not their sum."""
    return bool(_LABELS["net_assets"].match(rows[0].text)) and all(
        _LABELS["net_assets_tail"].match(row.text) for row in rows[1:2]
    )


def _is_sum(total: float, value: float, sums: set[int]) -> bool:
    return any(round(total - value) + error in sums for error in _ROUNDING)


def _mark_lone_figures(entries: Sequence[Entry]) -> None:
    """A bare figure straight under a heading is its one holding: repurchase agreements are often given so."""
    for above, entry in pairwise(entries):
        if above.kind == "heading" and entry.kind == "subtotal" and not entry.text:
            entry.kind = "subtotal" if _LABELS["continued"].search(above.text) else "holding"


def _mark_headings_with_sums(entries: Sequence[Entry]) -> None:
    """Some schedules print a group's sum on its heading, above its holdings."""
    total, sums = 0.0, set[int]()
    for entry in reversed(entries):
        if entry.kind != "holding":
            continue
        looks_like_one = entry.quantity is None and (
            entry.rows[-1].bold or _LABELS["heading"].fullmatch(entry.text)
        )
        if looks_like_one and _is_sum(total, entry.value, sums):
            entry.kind = "heading"
        else:
            sums.add(round(total))
            total += entry.value


def _mark_subtotals(entries: Sequence[Entry]) -> None:
    """A figure that is the sum of the holdings just above it is no holding, whatever its label."""
    total, sums, latest = 0.0, set[int](), None
    for entry in entries:
        if entry.kind != "holding":
            continue
        is_unnamed = not entry.text and not entry.before
        may_be_one = (
            (entry.quantity is None and not _LABELS["coupon"].search(entry.text))
            or is_unnamed
            or _LABELS["total"].match(entry.text)
        )
        of_one = entry.quantity is None and latest is not None and _is_sum(total, entry.value, {latest})
        if may_be_one and entry.value and (of_one or _is_sum(total, entry.value, sums)):
            entry.kind = "subtotal"
        else:
            if latest is not None:
                sums.add(latest)
            latest = round(total)
            total += entry.value
