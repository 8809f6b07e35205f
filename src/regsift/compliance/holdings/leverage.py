"""Weights that add up to far more than a whole: a leveraged fund, or rows that are counted twice."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from decimal import Decimal
from heapq import nlargest
from itertools import accumulate, takewhile

from regsift.compliance.holdings.labels import is_contract
from regsift.compliance.holdings.model import Weighing
from regsift.compliance.holdings.sums import agree
from regsift.compliance.holdings.weights import MOST_INVESTED, Figures, gross, total
from regsift.errors import InputError

# What the securities of one fund without leverage add up to.
_ONE_FUND = (92, 103)
_MOST_LEVERAGED = 600
# Subtotals explain an excess if no more than this is left without them.
_MOST_LEFT = 115
_MOST_SUBTOTALS = 50


def without_contracts(weights: Figures, types: Sequence[str], names: Sequence[str]) -> Figures:
    """A leveraged fund's file may weigh its contracts at their notionals, on top of all that it holds."""
    size = gross(weights)
    # Reading every name is slow, and the weights of most funds need no explaining.
    if not size or any(_ONE_FUND[0] <= size * scale <= _ONE_FUND[1] for scale in (1, 100)):
        return weights
    rows = zip(weights, types, names, strict=True)
    return [None if is_contract(label, name) else weight for weight, label, name in rows]


def check_sum(source: str, held: Figures, names: Sequence[str], weighing: Weighing, notes: list[str]) -> None:
    """Refuses an excess that may be a mistake, and notes one that only leverage explains."""
    if (found := total(held)) <= MOST_INVESTED:
        return
    if weighing == "net_assets":
        advice = "Check that values and net assets are in the same currency and units, or give --net-assets."
    elif found > _MOST_LEVERAGED or _may_be_several_funds(found) or found - _twice(held, names) <= _MOST_LEFT:
        advice = (
            "Remove any subtotals, other funds and other dates. "
            "If the fund really is so leveraged, say --weights percent."
        )
    else:
        notes.append("The fund was taken to be leveraged: no subtotals or repeated rows explain its weights.")
        return
    raise InputError(source, f"its positions add up to {found:,.1f}% of net assets. {advice}")


def _may_be_several_funds(found: Decimal) -> bool:
    return _ONE_FUND[0] <= found / round(found / 100) <= _ONE_FUND[1]


def _twice(held: Figures, names: Sequence[str]) -> Decimal:
    """The weight of the rows that repeat a name, or that are the sum of the rows beside them."""
    weights = [weight or Decimal(0) for weight in held]
    by_name = defaultdict[str, list[Decimal]](list)
    for name, weight in zip(names, weights, strict=True):
        by_name[name].append(weight)
    repeated = [nlargest(2, named)[1] for named in by_name.values() if len(named) > 1]
    subtotals = [
        weights[row]
        for row in nlargest(_MOST_SUBTOTALS, range(len(weights)), key=weights.__getitem__)
        if _is_sum_of_first(weights[row], weights[row + 1 :])
        or _is_sum_of_first(weights[row], reversed(weights[:row]))
    ]
    return total(repeated) + total(subtotals)


def _is_sum_of_first(weight: Decimal, others: Iterable[Decimal]) -> bool:
    sums = takewhile(lambda found: found < weight + 1, accumulate(others))
    return any(count > 1 and agree(weight, found, count) for count, found in enumerate(sums, 1))
