"""Each position's share of net assets."""

from collections.abc import Sequence
from decimal import Decimal

from regsift.compliance.holdings.model import Weighing, WeightScale
from regsift.errors import InputError

Figures = Sequence[Decimal | None]

HUNDRED = Decimal(100)
# Weights that add up to more than this need an explanation.
MOST_INVESTED = 160
_FRACTIONS = (Decimal("0.8"), MOST_INVESTED / HUNDRED)
_SURELY_PERCENT = 3
# How far rounded weights may put the net assets from those that the file states.
_ROUNDING = Decimal("0.1")
# A leveraged or inverse fund's contracts, as multiples of its net assets.
_EXPOSURES = (Decimal("0.5"), 15)


def total(figures: Figures) -> Decimal:
    return sum(filter(None, figures), Decimal(0))


def gross(figures: Figures) -> Decimal:
    return sum(map(abs, filter(None, figures)), Decimal(0))


def implied_net_assets(weights: Figures, values: Figures) -> Decimal | None:
    """The net assets that the rows with both a weight and a value point to."""
    pairs = [
        (abs(w), abs(v)) for w, v in zip(weights, values, strict=True) if w is not None and v is not None
    ]
    weight, value = total([w for w, _ in pairs]), total([v for _, v in pairs])
    return value * HUNDRED / weight if weight and value else None


def weight_scale(
    weights: Figures, held: Figures, values: Figures, net_assets: Decimal | None
) -> WeightScale | None:
    """Whether 5% is written as 5 or as 0.05, or None if the figures do not show it.

    `held` is the weights without those of contracts.
    """
    if net_assets and (implied := implied_net_assets(weights, values)):
        for scale, factor in (("percent", 1), ("fraction", 100)):
            if abs(implied / net_assets / factor - 1) < _ROUNDING:
                return "percent" if scale == "percent" else "fraction"
    # Shorts can bring percentages down to a sum of 1, and contracts can take fractions far above it.
    exposure = gross(weights) - gross(held)
    is_large = max(map(abs, filter(None, held)), default=0) > _SURELY_PERCENT or exposure > _EXPOSURES[1]
    if is_large or total(held) > _SURELY_PERCENT or not any(weights):
        return "percent"
    if exposure >= _EXPOSURES[0] and total(held) <= _FRACTIONS[1]:
        return "fraction"
    return "fraction" if _FRACTIONS[0] <= total(weights) <= _FRACTIONS[1] else None


def weigh(
    source: str, weights: Figures, values: Figures, net_assets: Decimal | None
) -> tuple[Figures, Weighing]:
    """The file's weights in percent, with gaps filled from values; or else weights made from the values."""
    if any(weights) or not any(values):
        base = implied_net_assets(weights, values) if None in weights else None
        if base and net_assets and abs(base / net_assets - 1) < _ROUNDING:
            base = net_assets
        filled = [
            v * HUNDRED / base if w is None and v is not None and base else w
            for w, v in zip(weights, values, strict=True)
        ]
        return filled, "weights"
    base = net_assets or total(values)
    if base <= 0:
        raise InputError(
            source, "its values add up to nothing or less. Give the fund's size with --net-assets."
        )
    shares = [None if value is None else value * HUNDRED / base for value in values]
    return shares, "net_assets" if net_assets else "sum_of_rows"
