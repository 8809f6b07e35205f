"""A portfolio as its file states it. An empty text or None is a field that the file does not give."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from datetime import date
from decimal import Decimal
from pathlib import Path
from typing import Literal

from regsift.sheets.dates import DateOrder
from regsift.sheets.numbers import DecimalMark

WeightScale = Literal["percent", "fraction"]
# Where the weights come from: the file's own, or values against net assets, or against the sum of the rows.
Weighing = Literal["weights", "net_assets", "sum_of_rows"]
# Joins what several columns say of one field, such as two agencies' ratings.
AND = " | "


@dataclass(frozen=True, slots=True)
class Position:
    name: str = ""
    # In percent of net assets.
    weight: Decimal | None = None
    value: Decimal | None = None
    quantity: Decimal | None = None
    # A derivative's notional, in the currency of `value`. Negative for a short.
    notional: Decimal | None = None
    type: str = ""
    issuer_type: str = ""
    # The issuer as the user or the provider groups it.
    issuer: str = ""
    # The issuer as a filing happens to spell it, or what a derivative is written on.
    issuer_name: str = ""
    group: str = ""
    counterparty: str = ""
    lei: str = ""
    isin: str = ""
    cusip: str = ""
    ticker: str = ""
    # ISO codes.
    country: str = ""
    currency: str = ""
    sector: str = ""
    industry: str = ""
    rating: str = ""
    maturity: date | None = None
    coupon: str = ""
    duration: Decimal | None = None


@dataclass(frozen=True, slots=True, kw_only=True)
class Portfolio:
    source: str
    positions: tuple[Position, ...] = field(repr=False)
    name: str = ""
    as_of: date | None = None
    weighing: Weighing = "weights"
    net_assets: Decimal | None = None
    total_assets: Decimal | None = None
    borrowings: Decimal | None = None
    # Cash that is not among the positions.
    cash: Decimal | None = None
    # True for a filing that must list every investment: the rest of its net assets is cash and the like.
    lists_all: bool = False
    # The fields that only a reference file gives. It states them where needed, so an empty one is no gap.
    from_reference: frozenset[str] = frozenset()
    # Titles of tables of derivatives whose rows were not read.
    unread_derivatives: tuple[str, ...] = ()
    # Why the positions cannot be relied on, so that no rule is decided.
    doubt: str = ""
    # The file's label of each field that was read.
    columns: Mapping[str, str] = field(default_factory=dict)
    notes: tuple[str, ...] = ()

    @property
    def weight_sum(self) -> Decimal:
        return sum((position.weight for position in self.positions if position.weight), Decimal(0))


@dataclass(frozen=True, slots=True, kw_only=True)
class HoldingsOptions:
    """What a holdings file does not say itself."""

    # The file's column for a field, by label or number. An empty label ignores the field.
    columns: Mapping[str, str] = field(default_factory=dict)
    reference: Path | None = None
    # The fund or sheet to read, where the file has several.
    fund: str | None = None
    as_of: date | None = None
    net_assets: Decimal | None = None
    total_assets: Decimal | None = None
    weights: WeightScale | None = None
    decimal: DecimalMark | None = None
    dates: DateOrder | None = None
