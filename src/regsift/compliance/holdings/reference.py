"""The user's reference file, which adds issuer, group, rating, country and type to the holdings."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

from regsift.compliance.holdings.columns import NAMING, recognise
from regsift.compliance.holdings.fields import make_positions, read_descriptions
from regsift.compliance.holdings.model import HoldingsOptions, Portfolio, Position
from regsift.compliance.holdings.names import parse_name
from regsift.errors import InputError
from regsift.sheets import Table, find_table, label_key, read_grids

_OF_THE_ISSUER = ("issuer", "group", "lei", "issuer_type", "country", "sector", "industry")
_ADDED = (*_OF_THE_ISSUER, "isin", "type", "rating", "currency", "maturity")
_IDENTIFIERS = ("isin", "cusip", "ticker")

_Key = tuple[str, str]
_Facts = dict[str, Any]


def add_reference(portfolio: Portfolio, path: Path, options: HoldingsOptions) -> Portfolio:
    """The portfolio with what the reference file says, which takes precedence over the holdings file."""
    notes: list[str] = []
    known = _read(_table(path), options, notes)
    positions, matched = [], 0
    for position in portfolio.positions:
        facts: _Facts = {}
        for key in _security_keys(position):
            facts = _shared(known.get(key, {}), position, key) | facts
        for key in _issuer_keys(replace(position, **facts) if facts else position):
            facts = known.get(key, {}) | facts
        matched += bool(facts)
        positions.append(replace(position, **facts) if facts else position)
    notes.append(f"The reference file {path.name} describes {matched:,} of the {len(positions):,} positions.")
    added = frozenset(
        field for field in _ADDED if not any(getattr(one, field) for one in portfolio.positions)
    )
    return replace(
        portfolio, positions=tuple(positions), from_reference=added, notes=(*portfolio.notes, *notes)
    )


def _shared(facts: _Facts, position: Position, key: _Key) -> _Facts:
    """A row with another ISIN is another security, whatever its name: only its issuer's facts carry over."""
    if key[0] in ("isin", "cusip") or facts.get("isin", position.isin) == position.isin or not position.isin:
        return facts
    return {field: value for field, value in facts.items() if field in _OF_THE_ISSUER}


def _table(path: Path) -> Table:
    def recognise_header(labels: Sequence[str]) -> Mapping[str, int]:
        columns = recognise(labels, {})
        return columns if len(columns) > 1 and any(field in columns for field in (*NAMING, "lei")) else {}

    for grid in read_grids(path):
        if table := find_table(grid, recognise_header):
            table.check_widths()
            return table
    raise InputError(
        path,
        "it is not a reference file. It needs a column that names the security (ISIN, CUSIP, Ticker, Name or "
        "Issuer), and one or more of Issuer, Group, Rating, Country and Type.",
    )


def _security_keys(position: Position) -> Iterator[_Key]:
    for field in (*_IDENTIFIERS, "name"):
        if text := getattr(position, field):
            yield field, label_key(text)


def _issuer_keys(position: Position) -> Iterator[_Key]:
    if position.lei:
        yield "lei", position.lei
    if name := position.issuer or position.issuer_name or position.name:
        yield "issuer", parse_name(name).key


def _read(table: Table, options: HoldingsOptions, notes: list[str]) -> dict[_Key, _Facts]:
    lines = make_positions(read_descriptions(table, options, notes))
    known: dict[_Key, _Facts] = {}
    for row, line in zip(table.rows, lines, strict=True):
        facts = {field: value for field in _ADDED if (value := getattr(line, field))}
        # A row's best key must be its own. A lesser one, such as a name that several bonds share, keeps
        # only what all its rows agree on.
        for rank, key in enumerate(list(_security_keys(line)) or _issuer_keys(line)):
            earlier = known.setdefault(key, dict(facts))
            clashes = [field for field in facts if earlier.get(field, facts[field]) != facts[field]]
            if clashes and rank == 0:
                raise InputError(
                    table.source,
                    f"{table.place(row)} gives another {clashes[0]} than before for the same {key[0]}. "
                    "Keep one of them.",
                )
            known[key] = (
                facts | earlier if rank == 0 else {f: v for f, v in earlier.items() if facts.get(f) == v}
            )
    return known
