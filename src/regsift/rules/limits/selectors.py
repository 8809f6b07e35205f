"""Figures that set no limit, but say which holdings another limit counts."""

from bisect import bisect_left
from itertools import pairwise

from regsift.rules.cues import Cue
from regsift.rules.limits.bounds import Bound, Bounds, is_greater
from regsift.rules.limits.figures import Figure
from regsift.rules.limits.passage import REACH, Passage
from regsift.rules.limits.ratings import LOWEST_INVESTMENT_GRADE, rating_rank


def attach_thresholds(passage: Passage, bounds: Bounds, thresholds: list[Figure]) -> None:
    """Gives "holdings above 5%" to the total that counts them."""
    if not thresholds and len(bounds.found) < 2:
        return
    taken_for_floors = {first for first, second in pairwise(bounds.found) if _is_threshold_of(first, second)}
    bounds.found = [bound for bound in bounds.found if bound not in taken_for_floors]
    ceilings = [bound for bound in bounds.found if (bound.op, bound.figure.unit) == ("max", "percent")]
    for figure in sorted(
        [*thresholds, *(b.figure for b in taken_for_floors)], key=lambda figure: figure.start
    ):
        index = bisect_left(ceilings, figure.start, key=lambda bound: bound.figure.start)
        near = [*ceilings[index : index + 1], *ceilings[max(0, index - 1) : index]]
        total = next((bound for bound in near if is_greater(bound.figure, figure)), None)
        if total and total.counts_above is None:
            total.counts_above = figure
        elif bounds.found or passage.first("mood", figure.start - REACH, figure.start, "not", "none"):
            bounds.unread.append(figure)


def _is_threshold_of(bound: Bound, total: Bound) -> bool:
    if (bound.op, bound.figure.unit, total.op) != ("min", "percent", "max") or bound.is_about_issuer:
        return False
    is_subject = bound.mood.kind == "plain" and total.mood.origin > bound.figure.start
    return (
        not bound.inclusive
        and is_greater(total.figure, bound.figure)
        and (is_subject or bound.figure.value == 5)
    )


def without_selectors(passage: Passage, bounds: list[Bound]) -> list[Bound]:
    """Drops figures that only say what a share counts, as in "at most 20% in bonds rated BB+ or lower"."""
    shares = [bound for bound in bounds if _is_share(bound)]
    if not shares:
        return bounds
    kept = []
    for bound in bounds:
        index = bisect_left(shares, bound.figure.start, key=lambda share: share.figure.start)
        if _is_share(bound) or _stands_alone(passage, bound, shares[max(0, index - 1)]):
            kept.append(bound)
    return kept


def _is_share(bound: Bound) -> bool:
    return bound.figure.unit == "percent" and not bound.is_about_issuer


def _is_verb_of(passage: Passage, share: Bound, verb: Cue) -> bool:
    """The "will" of "at least 80% will be invested in bonds rated A or better" is not the rating's."""
    is_first = not passage.first("mood", share.extent.end, verb.start, "must", "not", "may")
    invests = passage.first("link", verb.start, verb.end + 3, "verb") is not None
    return share.mood.kind == "plain" and is_first and invests


def _is_turned_with(passage: Passage, share: Bound, rating: Bound) -> bool:
    """The "not" of "may not invest more than 10% in bonds rated below BBB-" is spent on the share."""
    if rating.cue is None or rating.cue.kind not in ("below", "at_or_below"):
        return False
    if share.mood.origin != rating.mood.origin or share.figure.start > rating.figure.start:
        return False
    # "Or buy bonds rated below B" is a second prohibition.
    verb = passage.last("link", share.extent.end, rating.figure.start, "verb")
    return not (verb and passage.ending("alternative", verb.start))


def _stands_alone(passage: Passage, bound: Bound, share: Bound) -> bool:
    figure = bound.figure
    of_portfolio = ("duration", "average_maturity", "average_rating")
    if figure.unit == "number" or passage.last("measure", figure.start - 14, figure.start, *of_portfolio):
        return True
    # It has a verb of its own, after the share or before the share's.
    if figure.start > share.figure.start:
        between = max(share.extent.end, figure.start - 40), figure.start
        verb = passage.last("mood", *between, "must", "not")
        is_relative = verb and passage.first("relative", verb.start - 3, verb.start)
        if verb and not is_relative and not _is_verb_of(passage, share, verb):
            return True
    elif (
        bound.mood.kind in ("must", "not", "only")
        and share.mood.origin > figure.start
        and share.mood.kind != "not"
    ):
        return True
    elif figure.unit != "rating" and bound.cue and bound.cue.kind == "up_to":
        # "May make deposits of at most twelve months, within a limit of 20%": one verb sets both.
        return bound.mood.kind == "may" and share.mood.origin == bound.mood.origin
    if figure.unit != "rating" or (share.op == "min" and share.figure.start < figure.start):
        return False
    if _is_turned_with(passage, share, bound):
        return False
    # A floor holds for all that the share allows. A range of high yield only says what the share is of.
    if bound.cue is not None and bound.cue.kind != "opens":
        return bound.op == "min"
    return (rating_rank(str(figure.value)) or 0) <= LOWEST_INVESTMENT_GRADE


def lowest_alternatives(bounds: list[Bound]) -> list[Bound]:
    """ "Rated A-1 or A-2" has one floor."""
    higher = {
        first
        for first, second in pairwise(bounds)
        if first.cue is None
        and second.continues
        and first.figure.unit == "rating"
        and second.figure.start - first.figure.end < 2
        and is_greater(first.figure, second.figure)
    }
    return [bound for bound in bounds if bound not in higher]
