"""A check as a page that draws each figure against its limit."""

from dataclasses import dataclass
from fractions import Fraction
from pathlib import PurePath

from regsift.compliance.books.wording import describe, number_text
from regsift.compliance.results import Check, Result
from regsift.output.check import wording
from regsift.output.html import render_report
from regsift.rules.limits.ratings import rating_rank

_WORST_RATING = 22
# The room past the furthest mark.
_MARGIN = Fraction(115, 100)


@dataclass(frozen=True, slots=True)
class _Gauge:
    """Places along a bar, in percent of its length."""

    figure: float
    limit: float
    # The stretch in which the figure may lie, and the stretch that complies.
    possible: tuple[float, float]
    allowed: tuple[float, float]


def check_html(check: Check) -> str:
    return render_report(
        "check.html",
        check=check,
        title=check.fund or check.portfolio.name or PurePath(check.portfolio.source).name,
        wording=wording,
        describe=describe,
        number_text=number_text,
        gauge=_gauge,
    )


def _length(value: Fraction | str | None) -> Fraction:
    if isinstance(value, str):
        return Fraction(_WORST_RATING - (rating_rank(value) or 0))
    return max(value or Fraction(0), Fraction(0))


def _gauge(result: Result) -> _Gauge | None:
    if result.bound is None or not result.was_measured:
        return None
    figure, limit = _length(result.measured), _length(result.bound.value)
    whole = max(figure, limit) * _MARGIN or Fraction(1)

    def place(length: Fraction) -> float:
        return round(min(float(length / whole), 1) * 100, 2)

    is_open = result.status == "cannot_evaluate" and not result.excess
    high = _length(result.high) if result.high is not None else whole if is_open else figure
    low = figure if result.low is None else _length(result.low)
    allowed = (0.0, place(limit)) if result.bound.op == "max" else (place(limit), 100.0)
    return _Gauge(place(figure), place(limit), (place(low), place(high)), allowed)
