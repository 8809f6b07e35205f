"""A portfolio from a provider's or a custodian's table, or from the Tripartite Template."""

from collections.abc import Sequence
from decimal import Decimal

from regsift.compliance.holdings.choice import choose_parts
from regsift.compliance.holdings.fields import Columns, make_positions, read_amounts, read_descriptions
from regsift.compliance.holdings.layout import Part, find_parts
from regsift.compliance.holdings.leverage import check_sum, without_contracts
from regsift.compliance.holdings.margins import fund_name, holdings_date, stated_amount
from regsift.compliance.holdings.model import HoldingsOptions, Portfolio, WeightScale
from regsift.compliance.holdings.weights import HUNDRED, Figures, total, weigh, weight_scale
from regsift.compliance.holdings.words import pattern
from regsift.errors import InputError
from regsift.sheets import Grid, label_key


def read_tables(grids: Sequence[Grid], source: str, options: HoldingsOptions) -> Portfolio:
    notes: list[str] = []
    parts = choose_parts(find_parts(grids, source, options, notes), options, notes)
    first = parts[0]
    columns = _stacked([_columns(part, options, notes) for part in parts])
    values = columns.get("value") or [None] * len(columns["weight"])
    net_assets = options.net_assets or _stated(parts, "net_assets", options)
    held = without_contracts(columns["weight"], columns["type"], columns["name"])
    weights = _in_percent(parts, columns["weight"], held, values, net_assets, options)
    columns["weight"], weighing = weigh(source, weights, values, net_assets)
    if not (options.weights or (options.net_assets and weighing == "net_assets")):
        held = without_contracts(columns["weight"], columns["type"], columns["name"])
        check_sum(source, held, columns["name"], weighing, notes)
    label = first.table.label("weight") if "weight" in first.table.columns else ""
    if weighing == "weights" and pattern("patterns", "other_base").search(label_key(label)):
        notes.append(f"The weights are labelled {label!r}, and were taken for shares of net assets.")
    return Portfolio(
        source=source,
        positions=make_positions(columns),
        name=fund_name(first),
        as_of=options.as_of or holdings_date(first, options, notes),
        weighing=weighing,
        net_assets=net_assets,
        total_assets=options.total_assets or _stated(parts, "total_assets", options),
        columns={field: part.table.label(field) for part in reversed(parts) for field in part.table.columns},
        notes=tuple(dict.fromkeys(notes)),
    )


def _columns(part: Part, options: HoldingsOptions, notes: list[str]) -> Columns:
    columns = read_descriptions(part.table, options, notes) | read_amounts(part.table, options, notes)
    if not any(columns["type"]):
        columns["type"] = part.headings
    return columns


def _stacked(parts: Sequence[Columns]) -> Columns:
    fields = dict.fromkeys(field for part in parts for field in part)
    return {
        field: [cell for part in parts for cell in part.get(field) or [None] * len(part["name"])]
        for field in fields
    }


def _stated(parts: Sequence[Part], key: str, options: HoldingsOptions) -> Decimal | None:
    return next(filter(None, (stated_amount(part, key, options) for part in parts)), None)


def _in_percent(
    parts: Sequence[Part],
    weights: Figures,
    held: Figures,
    values: Figures,
    net_assets: Decimal | None,
    options: HoldingsOptions,
) -> Figures:
    signed = [isinstance(cell, str) and "%" in cell for part in parts for cell in part.table.cells("weight")]
    scale = options.weights or (
        _beside_signs(weights, signed) if any(signed) else weight_scale(weights, held, values, net_assets)
    )
    if scale is None and "cic" not in parts[0].table.columns:
        raise InputError(
            parts[0].table.source,
            f"its weights add up to {total(weights):.4g}, so they may be percentages or fractions of 1. "
            "Say which with --weights percent or --weights fraction.",
        )
    if scale == "percent":
        return weights
    return [w if w is None or sign else w.scaleb(2) for w, sign in zip(weights, signed, strict=True)]


def _beside_signs(weights: Figures, signed: Sequence[bool]) -> WeightScale:
    """A workbook may hold "5%" as text beside numbers that it only shows as percentages."""
    bare = total([weight for weight, sign in zip(weights, signed, strict=True) if not sign])
    as_percent, as_fractions = total(weights), total(weights) + 99 * bare
    return "fraction" if abs(as_fractions - HUNDRED) < 1 and as_percent < 90 else "percent"
