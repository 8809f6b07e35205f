"""Lists that stand side by side, put one after the other."""

from collections.abc import Iterator, Sequence
from itertools import groupby, pairwise

from regsift.facts.reports.stacks.model import Place, PlaceRow, StackedLine, Start, StartOf


def by_columns(rows: Sequence[PlaceRow], start_of: StartOf) -> Iterator[StackedLine]:
    for heads, band in _bands(rows, start_of):
        placed = [(_column(place, heads), number, place) for number, row in enumerate(band) for place in row]
        placed.sort(key=lambda entry: entry[:2])
        for _, entries in groupby(placed, key=lambda entry: entry[:2]):
            places = [place for *_, place in entries]
            for place in places:
                *lines, last = place.lines
                yield from (StackedLine(line, place.block) for line in lines)
                yield StackedLine(last, place.block, leads_row=place is not places[-1])


def _bands(rows: Sequence[PlaceRow], start_of: StartOf) -> Iterator[tuple[PlaceRow, list[PlaceRow]]]:
    """Rows that share their columns, each band with the places that head them.

    A line across the columns starts a new band. So does a change between names abreast and headings.
    """
    kind: Start | None = None
    heads: PlaceRow = []
    band: list[PlaceRow] = []
    for row in rows:
        new_kind, new_heads = heads_in(row, start_of)
        crosses = any(sum(map(place.overlaps, heads)) > 1 for place in row)
        is_heading = new_kind == "heading" or (len(row) == 1 and _start(row[0], start_of) == "heading")
        if crosses or (kind == "name" and is_heading) or (kind, new_kind) == (None, "name"):
            yield heads, band
            kind, heads, band = new_kind, new_heads, []
        elif len(new_heads) > len(heads):
            kind, heads = kind or new_kind, new_heads
        elif kind == "heading":
            # A column may start lower down than its neighbours.
            lower = [p for p in row if not any(map(p.overlaps, heads)) and _start(p, start_of) == "heading"]
            heads = sorted([*heads, *lower], key=lambda place: place.left)
        band.append(row)
    yield heads, band


def heads_in(row: PlaceRow, start_of: StartOf) -> tuple[Start | None, PlaceRow]:
    """Those of a row's places that head columns. If two are next to each other, so do all the rest."""
    starts = [_start(place, start_of) for place in row] if len(row) > 1 else []
    kinds: tuple[Start, ...] = ("heading", "name")
    for kind in kinds:
        if starts.count(kind) > 1:
            is_grid = (kind, kind) in pairwise(starts) and starts[0] == kind
            return kind, [place for place, start in zip(row, starts, strict=True) if is_grid or start == kind]
    # A heading at the right of several cells cannot be their label.
    return ("heading", row) if len(row) > 2 and starts[-1] == "heading" else (None, [])


def _column(place: Place, heads: PlaceRow) -> int:
    """The one whose head it stands under, which suits centred lines too, or else the nearest to its left."""
    under = (at for at, head in enumerate(heads) if head.overlaps(place))
    return next(under, sum(head.left <= place.left for head in heads[1:]))


def _start(place: Place, start_of: StartOf) -> Start | None:
    return start_of(place.lines[0].text)
