"""Figures that are no bounds at all: fees, rough levels, and mentions of a limit that is set elsewhere."""

from regsift.rules.cues import Cue
from regsift.rules.limits.figures import PERIODS, Figure
from regsift.rules.limits.passage import Passage


def is_mention(passage: Passage, figure: Figure, before: Cue | None, after: Cue | None) -> bool:
    """Whether a figure only names a limit that is set elsewhere."""
    aside = passage.ending("aside", figure.start)
    if aside and aside.kind == "applies" and aside.start > passage.own:
        return passage.first("exception", aside.start - 1, aside.end, "waiver") is not None
    if passage.ending("before", figure.start, "raised_from"):
        return True
    if aside and aside.kind == "mention":
        return not (before and before.kind == "up_to" and before.start < aside.start)
    if aside and aside.kind == "pointer" and passage.first("before", figure.end, figure.end + 4, "raised"):
        return True
    return after is not None and after.kind == "mention"


def may_be_limit(passage: Passage, figure: Figure, before: Cue | None, after: Cue | None, floor: int) -> bool:
    """Whether a figure is about the portfolio at all. The words before `floor` are another figure's."""
    if after and after.kind in ("expected", "confidence"):
        return False
    # A rate a year is a fee or a return, unless it is a volatility.
    is_rate = after is not None and after.kind == "rate"
    if is_rate and not passage.last("measure", figure.start - 14, figure.start, "volatility"):
        return False
    if not before and passage.ending("aside", figure.start, "rough", "scope", "rank"):
        return False
    if _is_unrelated(passage, figure, floor):
        return False
    if figure.unit in PERIODS:
        start, kinds = figure.start - 45, ("maturity", "average_maturity", "duration")
        timed = passage.first("measure", start, figure.last + 4, *kinds)
        return bool(timed or passage.first("topic", start, figure.start, "period"))
    if figure.unit == "amount":
        return passage.first("topic", figure.start - 14, figure.last + 5, "size") is not None
    return True


def _is_unrelated(passage: Passage, figure: Figure, floor: int) -> bool:
    """Whether a figure is a fee, a holding period or the like."""
    clause = passage.clause_start(figure.start, max(floor, figure.start - 14))
    topic = passage.last("topic", clause, figure.last + 2, "unrelated")
    return topic is not None and not passage.first("link", topic.end, figure.start, "verb", "act")
