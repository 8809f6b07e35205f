"""What was measured against a bound, in words."""

from fractions import Fraction

from regsift.compliance.books.model import SHARES, BookRule, Bound
from regsift.compliance.books.wording import bound_text, figure_text, unit_of
from regsift.compliance.engine.figures import Figure
from regsift.compliance.ratings import RATINGS

MOST_NAMED = 4

_SUBJECTS = {
    ("rating", "min"): "The lowest rating is",
    ("rating", "max"): "The highest rating is",
    ("maturity", "min"): "The shortest time to maturity is",
    ("maturity", "max"): "The longest time to maturity is",
}
# A worst case this near to the figure is not worth a sentence.
_NEAR = Fraction(1, 2)


def shown(figure: Fraction, rule: BookRule, bound: Bound) -> str:
    """A figure with as many decimals as it takes to tell it from the bound."""
    if rule.measure == "rating":
        return RATINGS[-int(figure)]
    places = next((n for n in range(2, 12) if round(figure, n) != round(bound.number, n)), 2)
    return figure_text(figure, unit_of(rule), places)


def positions_text(count: int) -> str:
    return f"{count:,} position{'s' * (count != 1)}"


def finding(rule: BookRule, bound: Bound, figure: Figure, *, complies: bool) -> str:
    if bound == Bound("max", Fraction(0)) and rule.measure in SHARES:
        count = int(figure.behind.sum())
        return "No such position is held." if complies else f"It holds {positions_text(count)} of this kind."
    if figure.measured is None:
        return "Nothing that this rule counts is held."
    if bound.inclusive:
        against = f"against a {bound.op}imum of {figure_text(bound.value, unit_of(rule))}"
    else:
        against = f"and must be {bound_text(bound, unit_of(rule))}"
    return f"{_statement(rule, bound, figure, figure.measured)}, {against}."


def _statement(rule: BookRule, bound: Bound, figure: Figure, number: Fraction) -> str:
    measured = shown(number, rule, bound)
    if figure.is_ceiling:
        return f"Whatever the file leaves open, the figure is at most {measured}"
    if rule.counts_above is not None:
        return f"Those above {figure_text(rule.counts_above, 'percent')} come to {measured}"
    if not figure.groups:
        return f"{_SUBJECTS.get((rule.measure, bound.op), 'The figure is')} {measured}"
    outside = [share for share in figure.groups if not bound.allows(share.figure)]
    if not outside:
        return f"The largest is {figure.groups[0].name} at {measured}"
    named = [f"{share.name} at {shown(share.figure, rule, bound)}" for share in outside[:MOST_NAMED]]
    return f"It holds {', '.join(named)}" + " and others" * (len(outside) > MOST_NAMED)


def worst_case(rule: BookRule, bound: Bound, figure: Figure) -> str:
    """For a pass that rests on missing data, how near to the bound the figure could be."""
    worst = figure.high if bound.op == "max" else figure.low
    if not isinstance(worst, Fraction) or abs(worst - (figure.measured or 0)) < _NEAR:
        return ""
    end = "at most" if bound.op == "max" else "at least"
    return f"Whatever the file leaves open, it is {end} {shown(worst, rule, bound)}."
