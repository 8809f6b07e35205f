"""Tells a sheet's positions from its titles, repeated headers, headings, totals and disclaimers."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise
from statistics import median_low

from regsift.compliance.holdings.columns import FIGURES, NAMING, is_header, names_figures, recognise
from regsift.compliance.holdings.labels import (
    LONGEST_LABEL,
    heading_of,
    is_category,
    is_net_assets,
    is_statistic,
    is_subheading,
    named_type,
    total_label,
    type_heading,
)
from regsift.compliance.holdings.model import HoldingsOptions
from regsift.compliance.holdings.sums import Sums
from regsift.compliance.holdings.unlabelled import name_column, taken_for, weight_column, with_names
from regsift.compliance.holdings.words import first_key, pattern
from regsift.errors import InputError
from regsift.sheets import Grid, Row, Table, find_table, is_missing, label_key, tidy
from regsift.sheets.dates import parse_date
from regsift.sheets.numbers import decimal_mark, parse_number

_SAMPLE = 200
_SPLITS = {"type", "security_type", "sector", "industry", "country", "currency", "rating", "maturity"}
_UNIT = re.compile(r"[(\[]?(?:in )?(?:%|percent|[$€£]|(?!NAN|INF)[A-Z]{3})[)\]]?")
_DIGITS = re.compile(r"\d|(?i:\binf)")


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


def find_parts(grids: Sequence[Grid], source: str, options: HoldingsOptions, notes: list[str]) -> list[Part]:
    if parts := _parts(grids, options, notes):
        return parts
    tables = (find_table(grid, lambda labels: recognise(labels, options.columns)) for grid in grids)
    nearest = max(filter(None, tables), key=lambda table: len(table.columns), default=None)
    if nearest and (mapping := _by_cells(nearest)):
        notes += [taken_for(field, label) for field, label in mapping.items()]
        parts = _parts(grids, replace(options, columns=mapping | dict(options.columns)), notes)
    if not parts:
        raise NoTableError(source, _why_no_header(nearest, options))
    return parts


def _by_cells(table: Table) -> dict[str, str]:
    """The labels or numbers of the columns that a header lacks, as far as their cells show them."""
    name = None if any(field in table.columns for field in NAMING) else name_column(table)
    has_figures = any(table.columns.get(field) not in (None, name) for field in FIGURES)
    found = {"name": name, "weight": None if has_figures else weight_column(table)}
    return {
        field: table.header[column] or str(column + 1)
        for field, column in found.items()
        if column is not None
    }


def _parts(grids: Sequence[Grid], options: HoldingsOptions, notes: list[str]) -> list[Part]:
    def recognise_header(labels: Sequence[str]) -> Mapping[str, int]:
        columns = recognise(labels, options.columns)
        mapped = all(field in columns for field, label in options.columns.items() if label)
        return columns if mapped and is_header(columns) else {}

    parts = []
    for grid in grids:
        if first := find_table(grid, recognise_header):
            first = _without_header(first, grid, options) if _is_first_position(first, options) else first
            tables = (block for table in _sections(first, grid, options) for block in _blocks(table))
            parts += [_part(with_names(table, options, notes), options) for table in tables]
    return parts


def _is_first_position(table: Table, options: HoldingsOptions) -> bool:
    """With columns mapped by number, the row that was taken for the header may be a position."""
    is_by_number = any(options.columns.get(field, "").isdecimal() for field in NAMING)
    named = {column for field, column in recognise(table.header, {}).items() if field in NAMING}
    is_labelled = any(table.columns.get(field) in named for field in NAMING)
    return is_by_number and not is_labelled and _has_figure(table, Row(0, table.header))


def _without_header(table: Table, grid: Grid, options: HoldingsOptions) -> Table:
    numbers = tuple(str(column + 1) for column in range(len(table.header)))
    return replace(
        table, header=numbers, columns=recognise(numbers, options.columns), rows=grid.rows[len(table.above) :]
    )


def _why_no_header(nearest: Table | None, options: HoldingsOptions) -> str:
    if nearest is None:
        return (
            "no table of holdings was found in it. Name its columns: --map name=COLUMN --map weight=COLUMN."
        )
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
        labels = tuple(tidy(cell)[:LONGEST_LABEL] for cell in row.cells)
        # A column that is mapped by number would make a header of any row.
        known = recognise(labels, {f: label for f, label in options.columns.items() if not label.isdecimal()})
        if is_header(known) and (index >= start or len(known) > 2):
            headers.append((index, index + 1, labels, recognise(labels, options.columns)))
        elif index >= start and _is_split(known, row):
            headers.append((index, index + 1, labels, {}))
    headers.sort(key=lambda header: header[0])
    ends = [header[0] for header in headers[1:]] + [len(grid.rows)]
    for number, ((first, start, labels, columns), end) in enumerate(zip(headers, ends, strict=True)):
        above = grid.rows[first - 1 : first] if number else grid.rows[:first]
        if columns:
            yield replace(best, header=labels, columns=columns, rows=grid.rows[start:end], above=above)


def _is_split(known: Mapping[str, int], row: Row) -> bool:
    """Whether a header is that of a split by sector, country or the like, which lists no positions."""
    others = known.keys() - FIGURES
    return len(known) == len(_filled(row)) > len(others) == 1 and others <= _SPLITS


def _blocks(table: Table) -> Iterator[Table]:
    """A list may go on in further columns, under the same labels."""
    labelled = [column for column, label in enumerate(table.header) if label]
    starts = [column for column in labelled if table.header[column] == table.header[labelled[0]]]
    spans = [slice(start, end) for start, end in pairwise([*starts, len(table.header)])]
    if len(spans) < 2 or len({tuple(filter(None, table.header[span])) for span in spans}) > 1:
        yield table
        return
    columns = {field: column - starts[0] for field, column in table.columns.items()}
    if not all(0 <= column < starts[1] - starts[0] for column in columns.values()):
        yield table
        return
    for span in spans:
        rows = [Row(number, cells[span]) for number, cells in table.rows]
        yield replace(table, header=table.header[span], columns=columns, rows=rows)


def _has_figure(table: Table, row: Row) -> bool:
    for field in FIGURES:
        if field in table.columns and parse_number(row.cell(table.columns[field]), ".") is not None:
            return True
    return False


def _filled(row: Row) -> list[str]:
    return [text for cell in row.cells if (text := tidy(cell))] or [""]


def _part(table: Table, options: HoldingsOptions) -> Part:
    weights, values = table.cells("weight"), table.cells("value")
    # Some statements give a weight only for each group.
    printed = values if len(values) - values.count("") > 2 * (len(weights) - weights.count("")) else weights
    mark = options.decimal or decimal_mark(printed) or "."
    figures = [parse_number(cell, mark) for cell in printed]
    has_figure = [
        figure is not None or _has_figure(table, row) for figure, row in zip(figures, table.rows, strict=True)
    ]
    with_figures = [row for row, found in zip(table.rows, has_figure, strict=True) if found]
    usual = median_low([len(_filled(row)) for row in with_figures[:_SAMPLE]] or [0])
    last = with_figures[-1].number if with_figures else 0
    sums = Sums(table, figures, has_figure, usual)
    # A title such as "Global Bond Fund" is no heading.
    heading = next(
        (type_heading(text) for row in table.above[-1:] if is_category(text := _filled(row)[0])), ""
    )
    heading = "" if first_key("types", label_key(heading)) == "fund" else heading
    rows, headings, margins = list[Row](), list[str](), list(table.above)
    for index, row in enumerate(table.rows):
        if has_figure[index]:
            role = sums.role(index)
            is_position = role == "position"
            if role == "total":
                heading = _heading_after_total(heading, sums.label(index))
            elif role == "heading" or (heading and sums.is_bare_category(index)):
                heading = _next_heading(heading, sums.label(index))
        else:
            is_apart = row.number > last and bool(rows) and row.number > rows[-1].number + 1
            is_position = _lacks_only_figure(table, row, usual, last) and not (
                is_apart and _is_remark(table, row, usual)
            )
            if not is_position and len(cells := _without_units(row)) == 1:
                heading = _next_heading(heading, cells[0])
                sums.start_group()
        if is_position:
            rows.append(row)
            headings.append(heading and heading_of(heading, sums.label(index)))
        else:
            margins.append(row)
    positions = replace(table, rows=rows)
    positions.check_widths()
    return Part(positions, headings, margins)


def _next_heading(heading: str, label: str) -> str:
    return type_heading(label) or (heading if is_subheading(label) else "")


def _heading_after_total(heading: str, label: str) -> str:
    """The total of a country or a sector leaves the type open. Any other named total closes it."""
    summed = total_label(label)
    summed = label if summed is None else summed
    return heading if not is_net_assets(label) and (not summed or is_subheading(summed)) else ""


def _without_units(row: Row) -> list[str]:
    """A heading's row may also hold a currency, a dash or the labels of the figures."""
    first, *others = _filled(row)
    return [first, *(text for text in others if not (is_missing(text) or _is_unit(text)))]


def _is_unit(text: str) -> bool:
    """Whether a cell is a unit, a label of figures or a page's number."""
    return bool(_UNIT.fullmatch(text)) or names_figures(text[:LONGEST_LABEL]) or is_statistic(text)


def _lacks_only_figure(table: Table, row: Row, usual: int, last: int) -> bool:
    """Whether a row with no figure is a position all the same. `last` is the last row that has one."""
    cells, is_below = _filled(row), row.number > last
    is_named = not all(
        is_missing(row.cell(table.columns[field])) for field in NAMING if field in table.columns
    )
    if not is_named or max(map(len, cells), default=0) > 2 * LONGEST_LABEL or 2 * len(cells) < usual:
        return False
    figures = [tidy(row.cell(table.columns[field])) for field in FIGURES if field in table.columns]
    if total_label(cells[0]) is not None or any(map(_is_unit, figures)):
        return False
    if len(_without_units(row)) == 1 and is_category(cells[0]) and not named_type(cells[0]):
        return False
    if len(cells) == 1:
        return len(row.cells) > 1 and not (is_below or type_heading(cells[0]) or is_subheading(cells[0]))
    has_slipped = any(parse_number(cell, ".") is not None for cell in row.cells[len(table.header) :])
    # Two cells may be "Source, Oak Bank", but a remark does not fill a wider table.
    is_full = len(cells) >= usual > 2 and row.number == last + 1
    return not is_below or has_slipped or is_full or all(map(_is_spoilt_figure, figures))


def _is_remark(table: Table, row: Row, usual: int) -> bool:
    """Whether a row such as "Number of records, 30" lacks more of a position's cells than its figures."""
    return len(_filled(row)) < usual - sum(field in table.columns for field in FIGURES)


def _is_spoilt_figure(text: str) -> bool:
    if is_missing(text) or pattern("patterns", "unpriced").search(label_key(text[:LONGEST_LABEL])):
        return True
    return len(text) < 20 and bool(_DIGITS.search(text)) and not parse_date(text, "dmy")
