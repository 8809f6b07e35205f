"""Each position's share of net assets."""

from collections.abc import Sequence
from decimal import Decimal

from regsift.compliance.holdings.model import Weighing, WeightScale
from regsift.errors import InputError

Figures = Sequence[Decimal | None]

HUNDRED = Decimal(100)
# No single portfolio's weights add up to more than this, unless the user says so.
MOST_INVESTED = 160
_FRACTIONS = (Decimal("0.8"), MOST_INVESTED / HUNDRED)
_SURELY_PERCENT = 3


def total(figures: Figures) -> Decimal:
    return sum(filter(None, figures), Decimal(0))


def implied_net_assets(weights: Figures, values: Figures) -> Decimal | None:
    """The net assets that the rows with both a weight and a value point to."""
    pairs = [
        (abs(w), abs(v)) for w, v in zip(weights, values, strict=True) if w is not None and v is not None
    ]
    weight, value = total([w for w, _ in pairs]), total([v for _, v in pairs])
    return value * HUNDRED / weight if weight and value else None


def weight_scale(weights: Figures, values: Figures, net_assets: Decimal | None) -> WeightScale | None:
    """Whether 5% is written as 5 or as 0.05, or None if the figures do not show it."""
    if net_assets and (implied := implied_net_assets(weights, values)):
        for scale, factor in (("percent", 1), ("fraction", 100)):
            if abs(implied / net_assets / factor - 1) < Decimal("0.1"):
                return "percent" if scale == "percent" else "fraction"
    if total(weights) > _SURELY_PERCENT or not any(weights):
        return "percent"
    return "fraction" if _FRACTIONS[0] <= total(weights) <= _FRACTIONS[1] else None


def weigh(
    source: str, weights: Figures, values: Figures, net_assets: Decimal | None
) -> tuple[Figures, Weighing]:
    """The file's weights in percent, with gaps filled from values; or else weights made from the values."""
    if any(weights) or not any(values):
        base = implied_net_assets(weights, values) if None in weights else None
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


def check_sum(source: str, weights: Figures, weighing: Weighing) -> None:
    if (found := total(weights)) <= MOST_INVESTED:
        return
    if weighing == "net_assets":
        advice = "Check that values and net assets are in the same currency and units, or give --net-assets."
    else:
        advice = (
            "Remove any subtotals, other funds and other dates. "
            "If the fund really is so leveraged, say --weights percent."
        )
    raise InputError(source, f"its positions add up to {found:,.1f}% of net assets. {advice}")
