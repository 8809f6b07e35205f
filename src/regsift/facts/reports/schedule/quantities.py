"""Whether a schedule's "(000)" is meant for its quantities as well as for its values."""

from collections.abc import Sequence
from dataclasses import replace
from statistics import median

from regsift.facts.patterns import load_patterns
from regsift.facts.reports.model import Holding
from regsift.facts.reports.printed.figures import scale_of
from regsift.facts.reports.schedule.rows import Row

_PATTERNS = load_patterns("reports", "schedule")
# A scale that puts the typical price lower is not meant. A unit of principal may be a yen.
_LEAST_SHARE_PRICE, _LEAST_DEBT_PRICE = 0.6, 0.003

_Printed = Sequence[tuple[Holding, Row]]


def with_scaled_quantities(printed: _Printed, note: str) -> list[Holding]:
    """A scale in the column's own title holds. One in a note or a shared title must give likely prices."""
    is_likely = {
        is_debt: _gives_likely_prices([pair for pair in printed if _is_debt(pair[0]) == is_debt], note)
        for is_debt in (False, True)
    }
    return [
        replace(holding, quantity=round(holding.quantity * _stated_scale(holding, row, note), 4))
        if holding.quantity and (_has_own_scale(row) or is_likely[_is_debt(holding)])
        else holding
        for holding, row in printed
    ]


def _is_debt(holding: Holding) -> bool:
    return holding.maturity is not None


def _has_own_scale(row: Row) -> bool:
    return row.quantity_scale is not None and not row.is_scale_shared


def _stated_scale(holding: Holding, row: Row, note: str) -> int:
    """A note such as "dollars in thousands" covers a bond's principal, but not a number of shares."""
    is_excepted = _PATTERNS["only_values"].search(note) or (
        not _is_debt(holding) and _PATTERNS["not_shares"].search(note)
    )
    return row.quantity_scale or (None if is_excepted else scale_of(note)) or 1


def _gives_likely_prices(printed: _Printed, note: str) -> bool:
    """Of shares alone, or of debt alone."""
    prices = [
        abs(holding.value / (holding.quantity * _stated_scale(holding, row, note)))
        for holding, row in printed
        if holding.quantity and not _has_own_scale(row)
    ]
    if not prices:
        return True
    return median(prices) >= (_LEAST_DEBT_PRICE if _is_debt(printed[0][0]) else _LEAST_SHARE_PRICE)
