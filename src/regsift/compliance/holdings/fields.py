"""A table's columns as the fields of positions."""

from collections.abc import Callable, Sequence
from dataclasses import fields
from decimal import Decimal
from itertools import islice, repeat
from typing import Any

from regsift.compliance.holdings.columns import multiple
from regsift.compliance.holdings.identifiers import as_cusip, as_isin, as_lei, cusip_in
from regsift.compliance.holdings.labels import is_category
from regsift.compliance.holdings.model import AND, HoldingsOptions, Position
from regsift.compliance.holdings.words import codes, country_code, currency_code, pattern
from regsift.errors import InputError
from regsift.sheets import Table, label_key

Columns = dict[str, Sequence[Any]]

_AS_THEY_ARE = (
    "name",
    "issuer_type",
    "issuer",
    "counterparty",
    "ticker",
    "sector",
    "industry",
    "coupon",
)
_LONGEST_TEXT = 300


def read_descriptions(table: Table, options: HoldingsOptions, notes: list[str]) -> Columns:
    """What a holdings file or a reference file says of each security, by the field of `Position`."""

    def texts(field: str, convert: Callable[[str], str] = str) -> list[str]:
        cells = table.texts(field)
        if field not in table.columns:
            return cells
        converted = {cell: convert(cell[:_LONGEST_TEXT]) if cell else "" for cell in dict.fromkeys(cells)}
        return [converted[cell] for cell in cells]

    isins = _first(texts("isin", as_isin), texts("identifier", as_isin), texts("cusip", as_isin))
    columns: Columns = {field: texts(field) for field in _AS_THEY_ARE}
    columns |= {
        "isin": isins,
        "cusip": _first(
            [cusip_in(isin) for isin in isins],
            texts("cusip", as_cusip),
            texts("identifier", lambda text: as_cusip(text, labelled=False)),
        ),
        "lei": texts("lei", as_lei),
        # Custodians also call a column of asset classes "Group".
        "group": texts("group", lambda group: "" if is_category(group) else group),
        "issuer_name": texts("underlying"),
        "country": texts("country", country_code),
        "currency": texts("currency", currency_code),
        "type": _joined(
            texts("type"), texts("security_type"), texts("cic", _cic_label), texts("covered", _covered)
        ),
        "rating": _joined(
            *map(texts, ("rating", "rating_sp", "rating_moodys", "rating_fitch")),
            texts("credit_step", lambda step: codes("credit_step").get(step.partition(".")[0], "")),
        ),
    }
    return columns | _optional("maturity", lambda: table.dates("maturity", options.dates), notes)


def read_amounts(table: Table, options: HoldingsOptions, notes: list[str]) -> Columns:
    """The figures of each position, with a short's made negative. Weights are as printed."""
    mark = options.decimal
    weights = table.numbers("weight", mark, small=mark is None)

    def numbers(field: str) -> Columns:
        return _optional(
            field, lambda: table.numbers(field, mark, small=field == "duration" and not mark), notes
        )

    # Beside weights, the values only add detail.
    columns = numbers("value") if any(weights) else {"value": table.numbers("value", mark)}
    columns |= {"weight": weights} | numbers("quantity") | numbers("notional") | numbers("duration")
    for field in columns.keys() & table.columns.keys() & {"value", "notional"}:
        if (size := multiple(table.label(field))) > 1:
            columns[field] = [number and number * size for number in columns[field]]
    if "side" in table.columns:
        shorts = [pattern("patterns", "short").fullmatch(label_key(side)) for side in table.texts("side")]
        for field in columns.keys() - {"duration"}:
            columns[field] = [
                _signed(n, bool(short)) for n, short in zip(columns[field], shorts, strict=True)
            ]
    return columns


def make_positions(columns: Columns) -> tuple[Position, ...]:
    cells = (columns.get(field.name) or repeat(field.default) for field in fields(Position))
    return tuple(islice(map(Position, *cells), len(columns["name"])))


def _signed(number: Decimal | None, short: bool) -> Decimal | None:
    return -abs(number) if number and short else number


def _optional(field: str, read: Callable[[], Sequence[Any]], notes: list[str]) -> Columns:
    """A column that few rules need. If it cannot be read, those rules are undecided and the rest go on."""
    try:
        return {field: read()}
    except InputError as error:
        notes.append(f"The {field} column was not used: {error.problem}")
        return {}


def _first(*columns: Sequence[str]) -> Sequence[str]:
    first, *others = _used(columns)
    for other in others:
        first = [text or instead for text, instead in zip(first, other, strict=True)]
    return first


def _joined(*columns: Sequence[str]) -> list[str]:
    return [AND.join(filter(None, texts)) for texts in zip(*_used(columns), strict=True)]


def _used(columns: Sequence[Sequence[str]]) -> Sequence[Sequence[str]]:
    return [column for column in columns if any(column)] or columns[:1]


def _cic_label(code: str) -> str:
    labels, kind = codes("cic"), code.upper()[-2:]
    label = labels.get(kind) or labels.get(kind[:1], "")
    return f"unlisted {label}" if code.upper().startswith("XL") and kind[:1] in "12356" and label else label


def _covered(mark: str) -> str:
    return "covered bond" if mark.upper() in ("C", "COVERED") else ""
