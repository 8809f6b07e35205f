"""Tells a sheet's positions from its titles, repeated headers, headings, totals and disclaimers."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from decimal import Decimal
from statistics import median_low

from regsift.compliance.holdings.columns import FIGURES, NAMING, is_header, recognise
from regsift.compliance.holdings.model import HoldingsOptions
from regsift.compliance.holdings.words import country_code, first_key, pattern, word_set
from regsift.errors import InputError
from regsift.sheets import Grid, Row, Table, find_table, is_missing, label_key, tidy
from regsift.sheets.dates import parse_date
from regsift.sheets.numbers import decimal_mark, parse_number

_LONGEST_LABEL = 80
_DEEPEST_TOTALS = 4


class NoTableError(InputError):
    """No row of a file is the header of a table of holdings."""


@dataclass(frozen=True, slots=True)
class Part:
    """The positions under one header."""

    table: Table
    # For each row, the heading that names its type, if any.
    headings: Sequence[str]
    # The rows around the positions, which may state the date and the net assets.
    margins: Sequence[Row]


def find_parts(grids: Sequence[Grid], source: str, options: HoldingsOptions) -> list[Part]:
    def recognise_header(labels: Sequence[str]) -> Mapping[str, int]:
        columns = recognise(labels, options.columns)
        mapped = all(field in columns for field, label in options.columns.items() if label)
        return columns if mapped and is_header(columns) else {}

    parts = []
    for grid in grids:
        if first := find_table(grid, recognise_header):
            parts += [_part(table, options) for table in _sections(first, grid, options)]
    if not parts:
        raise NoTableError(source, _why_no_header(grids, options))
    return parts


def _why_no_header(grids: Sequence[Grid], options: HoldingsOptions) -> str:
    tables = (find_table(grid, lambda labels: recognise(labels, options.columns)) for grid in grids)
    nearest = max(filter(None, tables), key=lambda table: len(table.columns), default=None)
    if nearest is None:
        return "no table of holdings was found in it. Name its columns, as in --map name=Titel --map weight=Quote."
    labels = ", ".join(label[:40] for label in nearest.header[:40] if label)
    for field, label in options.columns.items():
        if label and field not in nearest.columns:
            return f"it has no column {label!r} for --map {field}. Its columns are: {labels}."
    wanted = "name" if any(field in nearest.columns for field in FIGURES) else "weight"
    what = "the positions' names" if wanted == "name" else "weights or market values"
    return f"no column of {what} was recognised among: {labels}. Name it with --map {wanted}=COLUMN."


def _sections(best: Table, grid: Grid, options: HoldingsOptions) -> Iterator[Table]:
    """A table for each header of the sheet: some providers list shares, bonds and cash one under another."""
    start = len(grid.rows) - len(best.rows)
    headers = [(len(best.above), start, best.header, best.columns)]
    for index, row in enumerate(grid.rows):
        if len(best.above) <= index < start or (index >= start and _has_figure(best, row)):
            continue
        labels = tuple(tidy(cell)[:_LONGEST_LABEL] for cell in row.cells)
        # A column that is mapped by number would make a header of any row.
        known = recognise(labels, {f: label for f, label in options.columns.items() if not label.isdecimal()})
        if is_header(known) and (index >= start or len(known) > 2):
            headers.append((index, index + 1, labels, recognise(labels, options.columns)))
    headers.sort(key=lambda header: header[0])
    ends = [header[0] for header in headers[1:]] + [len(grid.rows)]
    for number, ((first, start, labels, columns), end) in enumerate(zip(headers, ends, strict=True)):
        above = grid.rows[first - 1 : first] if number else grid.rows[:first]
        yield replace(best, header=labels, columns=columns, rows=grid.rows[start:end], above=above)


def _has_figure(table: Table, row: Row) -> bool:
    return any(
        parse_number(row.cell(table.columns[field]), ".") is not None
        for field in FIGURES
        if field in table.columns
    )


def _filled(row: Row) -> list[str]:
    return [text for cell in row.cells if (text := tidy(cell))]


def _type_heading(text: str) -> str:
    key = label_key(text) if len(text) <= _LONGEST_LABEL else ""
    return text if len(key.split()) <= 5 and first_key("types", key) else ""


def _part(table: Table, options: HoldingsOptions) -> Part:
    has_figure = [_has_figure(table, row) for row in table.rows]
    inside = [index for index, found in enumerate(has_figure) if found] or [len(table.rows), -1]
    usual = median_low([len(_filled(table.rows[i])) for i in inside[:200] if 0 <= i < len(table.rows)] or [0])
    sums = _Sums(table, options, has_figure)
    heading = _type_heading(" ".join(_filled(table.above[-1]))) if table.above else ""
    # A title such as "Holdings of the Global Bond Fund" is no heading.
    heading = heading if first_key("types", label_key(heading)) != "fund" and len(heading.split()) < 3 else ""
    rows, headings, margins = [], [], list(table.above)
    for index, row in enumerate(table.rows):
        if has_figure[index]:
            is_position = not sums.is_sum(index)
            if not is_position and sums.heads_rows(index):
                heading = _type_heading(sums.label(index))
        else:
            is_position = _lacks_only_figure(table, row, usual, between=inside[0] < index < inside[-1])
            if not is_position and len(cells := _filled(row)) == 1:
                heading = _type_heading(cells[0]) or (heading if _is_subheading(cells[0]) else "")
        if is_position:
            rows.append(row)
            headings.append(heading)
        else:
            margins.append(row)
    positions = replace(table, rows=rows)
    positions.check_widths()
    return Part(positions, headings, margins)


def _is_subheading(text: str) -> bool:
    return len(text) <= _LONGEST_LABEL and bool(country_code(text) or first_key("sectors", label_key(text)))


def _lacks_only_figure(table: Table, row: Row, usual: int, *, between: bool) -> bool:
    """Whether a row with no weight or value is a position all the same."""
    cells = _filled(row)
    names = [tidy(row.cell(table.columns[field])) for field in NAMING if field in table.columns]
    if not any(names) or len(cells[0]) > 3 * _LONGEST_LABEL or _total_label(cells[0]) is not None:
        return False
    if len(cells) == 1:
        # Only a table of two columns has such positions. Elsewhere it is a heading or a remark.
        return (
            usual == 2
            and len(row.cells) > 1
            and between
            and not (_type_heading(cells[0]) or _is_subheading(cells[0]))
        )
    if between:
        return True
    figures = [row.cell(table.columns[field]) for field in FIGURES if field in table.columns]
    spoilt = all(
        is_missing(cell) or (len(tidy(cell)) < 20 and any(c.isdigit() for c in tidy(cell)) and not parse_date(cell, "dmy"))
        or label_key(tidy(cell)) in ("inf", "infinity")
        for cell in figures
    )  # fmt: skip
    return spoilt and 2 * len(cells) > usual and max(map(len, cells)) <= 2 * _LONGEST_LABEL


def _total_label(text: str) -> str | None:
    """What is left of a label without its "Total", or None if it has none."""
    key = label_key(text) if len(text) <= _LONGEST_LABEL else ""
    if pattern("patterns", "net_assets").fullmatch(key):
        return ""
    word = pattern("patterns", "total").search(key)
    if word and (word.start() == 0 or word.end() == len(key)):
        return f"{key[: word.start()]} {key[word.end() :]}".strip()
    return None


class _Sums:
    """Finds the rows that add up others. "Total SA" and "Cash" are positions, unless their figures say otherwise."""

    def __init__(self, table: Table, options: HoldingsOptions, has_figure: Sequence[bool]) -> None:
        self._table, self._has_figure = table, has_figure
        self._field = "value" if "weight" not in table.columns else "weight"
        self._mark = options.decimal or decimal_mark(table.cells(self._field)) or "."
        self._figures = [parse_number(cell, self._mark) or Decimal(0) for cell in table.cells(self._field)]
        self._naming = [table.columns[field] for field in NAMING if field in table.columns]
        # The sum and the number of the positions so far, and what they were at each of the last few totals.
        self._running = (Decimal(0), 0)
        self._starts = [self._running]

    def label(self, index: int) -> str:
        texts = (
            cell for cell in self._table.rows[index].cells if isinstance(cell, str) and not is_missing(cell)
        )
        return next((tidy(cell) for cell in texts if parse_number(cell, ".") is None), "")

    def is_sum(self, index: int) -> bool:
        """To be asked of each row with a figure, in order."""
        if self._is_total(index) or self.heads_rows(index):
            self._starts = [self._starts[0], *self._starts[1:][-_DEEPEST_TOTALS:], self._running]
            return True
        self._running = (self._running[0] + self._figures[index], self._running[1] + 1)
        return False

    def _names(self, index: int) -> list[str]:
        cells = map(self._table.rows[index].cell, self._naming)
        return [tidy(cell) for cell in cells if not is_missing(cell)]

    def _is_total(self, index: int) -> bool:
        names = self._names(index)
        if len(set(names)) > 1:
            return False
        rest = _total_label(names[0] if names else self.label(index))
        if rest is None:
            return not names and len(_filled(self._table.rows[index])) <= 4 and self._adds_up(index, fewest=2)
        words = [
            word
            for word in rest.split()
            if word not in word_set("summed") | word_set("units") and word.isalpha()
        ]
        if not words:
            # A company called just "Total" has a sector or a country beside it.
            return not self._is_described(index) or self._adds_up(index, fewest=1)
        return self._adds_up(index, fewest=1) or (
            not self._is_described(index)
            and first_key("types", rest) in ("equity", "bond", "cash", "fund", "derivative", "short_term")
        )

    def _is_described(self, index: int) -> bool:
        row, columns = self._table.rows[index], self._table.columns
        cells = [row.cell(columns[field]) for field in ("sector", "country", "maturity") if field in columns]
        return bool(self._names(index)) and not all(map(is_missing, cells))

    def _adds_up(self, index: int, fewest: int) -> bool:
        total, count = self._running
        return any(
            count - before >= fewest and _agree(self._figures[index], total - start, count - before)
            for start, before in self._starts
        )

    def heads_rows(self, index: int) -> bool:
        """Whether a row names a type, a country or a sector, and holds the sum of the rows under it."""
        if not self._may_head(index):
            return False
        total, count = Decimal(0), 0
        for following in range(index + 1, len(self._figures)):
            if not self._has_figure[following] or self._may_head(following):
                break
            if _total_label(self.label(following)) is not None:
                break
            total, count = total + self._figures[following], count + 1
        return count > 1 and _agree(self._figures[index], total, count)

    def _may_head(self, index: int) -> bool:
        names = self._names(index)
        if len(names) > 1 or self._is_described(index):
            return False
        key = label_key((names[0] if names else self.label(index))[:_LONGEST_LABEL])
        return len(key.split()) <= 3 and not any(map(str.isdigit, key)) and _is_category(key)


def _is_category(key: str) -> bool:
    """Whether a label is nothing but the name of a type, a sector or a country."""
    rest = key
    for section in ("types", "sectors"):
        while found := first_key(section, rest):
            rest = pattern(section, found).sub("", rest)
    return len(key) > 3 and (not rest.strip() or bool(country_code(key)))


def _agree(printed: Decimal, total: Decimal, count: int) -> bool:
    """Whether a printed sum is that of `count` rounded figures."""
    last_place = Decimal(1).scaleb(min(int(printed.as_tuple().exponent), -2))
    return bool(printed) and abs(printed - total) <= min(last_place * count, abs(printed) / 200)
