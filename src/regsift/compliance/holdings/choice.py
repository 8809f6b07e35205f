"""Choosing one fund's holdings from a file that has several funds, sheets or tables."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from decimal import Decimal
from itertools import accumulate

from regsift.compliance.holdings.labels import is_category, type_heading
from regsift.compliance.holdings.layout import Part
from regsift.compliance.holdings.model import HoldingsOptions
from regsift.compliance.holdings.weights import HUNDRED, total
from regsift.compliance.holdings.words import pattern
from regsift.errors import InputError
from regsift.sheets import label_key
from regsift.sheets.dates import parse_date

_WHOLE = (90, 115)
_MOST_LISTED = 30


def match_name(wanted: str, names: Sequence[str]) -> str | None:
    """The one name that is the wanted one, or else the only one that holds all its words."""
    words = label_key(wanted).split()
    exact = [name for name in names if label_key(name).split() == words]
    near = exact or [name for name in names if words and set(words) <= set(label_key(name).split())]
    return near[0] if len(set(near)) == 1 else None


def listed(names: Sequence[str]) -> str:
    more = f"; and {len(names) - _MOST_LISTED} more" if len(names) > _MOST_LISTED else ""
    return "; ".join(names[:_MOST_LISTED]) + more


def choose_fund(source: str, names: Sequence[str], wanted: str | None, what: str = "funds") -> str:
    if wanted is None:
        raise InputError(
            source,
            f"it has the holdings of {len(names)} {what}. Choose one with --holdings-fund: {listed(names)}.",
        )
    if found := match_name(wanted, names):
        return found
    raise InputError(
        source, f"{wanted!r} is not one of its {what}. Choose with --holdings-fund: {listed(names)}."
    )


def choose_parts(parts: Sequence[Part], options: HoldingsOptions, notes: list[str]) -> list[Part]:
    """The parts that together are one portfolio on one day."""
    parts = [part for part in parts if part.table.rows] or parts[:1]
    if len(own := [part for part in parts if not _is_index(part, options)]) not in (0, len(parts)):
        notes.append("The sheet of the index's constituents was left out.")
        parts = own
    if len(funds := _funds(parts)) > 1:
        label = choose_fund(parts[0].table.source, list(funds.values()), options.fund)
        parts = [_keep(part, [funds.get(key) == label for key in _fund_keys(part)]) for part in parts]
        parts = [part for part in parts if part.table.rows]
    parts = [_one_day(part, options) for part in parts]
    if len(parts) > 1:
        parts = _without_summaries(parts, options, notes)
    sheets = list(dict.fromkeys(part.table.sheet or "" for part in parts))
    if len(sheets) > 1 and (sheet := _one_sheet(parts, sheets, options)) is not None:
        parts = [part for part in parts if part.table.sheet == sheet]
        notes.append(f"Of the sheets with holdings, only {sheet!r} was read.")
    if len(parts) > 1 and _is_whole(parts[:1], options) and _share(parts, options) > _WHOLE[1]:
        notes.append("Only the first table was read, as its weights make a whole portfolio.")
        return list(parts[:1])
    if len(parts) > 1:
        notes.append(f"The file's {len(parts)} tables were read as one portfolio.")
    return list(parts)


def _is_index(part: Part, options: HoldingsOptions) -> bool:
    sheet = label_key(part.table.sheet or "")
    return bool(pattern("patterns", "index_sheet").fullmatch(sheet)) and sheet != label_key(
        options.fund or ""
    )


def _funds(parts: Sequence[Part]) -> dict[str, str]:
    """Each fund's code and name, by the key of its code."""
    return {
        label_key(code): f"{code} {name}".strip()
        for part in parts
        if "fund" in part.table.columns
        for code, name in zip(part.table.texts("fund"), part.table.texts("fund_name"), strict=True)
        if label_key(code)
    }


def _fund_keys(part: Part) -> Iterator[str]:
    """An export may name the fund on its first row only."""
    return accumulate(map(label_key, part.table.texts("fund")), lambda above, key: key or above)


def _keep(part: Part, wanted: Sequence[bool]) -> Part:
    kept = [index for index, keep in enumerate(wanted) if keep]
    table = replace(part.table, rows=[part.table.rows[index] for index in kept])
    # What stands around the rows may be another fund's or another day's.
    return Part(table, [part.headings[index] for index in kept], ())


def _one_day(part: Part, options: HoldingsOptions) -> Part:
    table = part.table
    if "date" not in table.columns:
        return part
    days = [parse_date(cell, options.dates or "dmy") for cell in table.cells("date")]
    if len(set(days) - {None}) < 2:
        return part
    names = [name or code for name, code in zip(table.texts("name"), table.texts("isin"), strict=True)]
    if len(set(zip(names, days, strict=True))) == len(set(names)):
        return part
    days = table.dates("date", options.dates)
    if options.as_of not in days or options.as_of is None:
        dates = listed(sorted(str(day) for day in set(days) if day))
        raise InputError(
            table.source,
            f"it has holdings for several dates: {dates}. Choose one with --as-of, or if column "
            f"{table.label('date')!r} is not the holdings' date, say --map date=",
        )
    return _keep(part, [day == options.as_of for day in days])


def _share(parts: Sequence[Part], options: HoldingsOptions) -> Decimal:
    found = total([w for part in parts for w in part.table.numbers("weight", options.decimal, small=True)])
    return found * HUNDRED if found < 4 else found


def _is_whole(parts: Sequence[Part], options: HoldingsOptions) -> bool:
    return _WHOLE[0] <= _share(parts, options) <= _WHOLE[1]


def _without_summaries(parts: Sequence[Part], options: HoldingsOptions, notes: list[str]) -> list[Part]:
    """Beside the full list, leaves out its ten largest positions and its split by country or sector."""
    longest = max(parts, key=lambda part: len(part.table.rows))
    if "weight" not in longest.table.columns:
        return list(parts)
    held = set(_weighted_names(longest, options))

    def is_summary(part: Part) -> bool:
        if _is_whole([part], options):
            return _is_whole([longest], options) and all(map(is_category, part.table.texts("name")))
        return held.issuperset(_weighted_names(part, options))

    kept = [part for part in parts if part is longest or not is_summary(part)]
    if len(kept) < len(parts):
        notes.append("Tables that only summarise the holdings were left out.")
    return kept


def _weighted_names(part: Part, options: HoldingsOptions) -> Iterator[tuple[str, Decimal | None]]:
    weights = part.table.numbers("weight", options.decimal, small=True)
    return zip(part.table.texts("name"), weights, strict=True)


def _one_sheet(parts: Sequence[Part], sheets: Sequence[str], options: HoldingsOptions) -> str | None:
    """The sheet to read, or None if the sheets are the parts of one portfolio."""
    if options.fund and (named := match_name(options.fund, sheets)):
        return named
    names = [set(part.table.texts("name")) - {""} for part in parts]
    overlap = sum(map(len, names)) > len(set[str]().union(*names))
    whole = [s for s in sheets if _is_whole([part for part in parts if part.table.sheet == s], options)]
    # A leveraged fund's sheets make no whole, but may be named "Bonds" and "Derivatives".
    is_by_type = len(whole) < 2 and all(is_category(sheet) and type_heading(sheet) for sheet in sheets[1:])
    if (_is_whole(parts, options) or is_by_type) and not overlap:
        return None
    if len(whole) == 1:
        return whole[0]
    return choose_fund(parts[0].table.source, sheets, options.fund, "sheets")
