"""When a rule holds: at purchase, in normal markets, provided that something is so."""

from bisect import bisect_left
from typing import NamedTuple, cast

from regsift.rules.cues import Cue
from regsift.rules.limits.bounds import Bound
from regsift.rules.limits.passage import Passage, Stretch
from regsift.rules.model import ConditionKind

_CLAUSES = ("proviso", "carve_out")
# No sentence has more, and the bound keeps the time linear on any text.
_MOST = 40


class FoundCondition(NamedTuple):
    kind: ConditionKind
    words: Stretch


def find_conditions(
    passage: Passage, bounds: list[Bound], subjects: list[Stretch | None]
) -> list[FoundCondition]:
    """The conditions of a rule and its lead-in. A proviso or a carve-out runs to the end of its clause."""
    found, starts = list[FoundCondition](), [bound.extent.start for bound in bounds]
    for cue in [cue for cue in passage.all("condition") if cue.kind != "none"][:_MOST]:
        end = cue.end
        if cue.kind in _CLAUSES:
            spans_commas = cue.kind == "proviso" or passage.word(cue.start - 1) == "("
            end = passage.clause_end(cue.end, len(passage), ";.¶:" if spans_commas else ";.¶:,")
            # After "provided that:", each item is itself a condition.
            if (
                bounds
                and cue.kind == "proviso"
                and end < passage.own
                and passage.word(end) == ":"
                and _is_empty(passage, cue, end)
            ):
                continue
            following = bisect_left(starts, cue.end)
            if following < len(starts) and starts[following] < end:
                if _states_bound(passage, cue, bounds[following]):
                    continue
                end = starts[following]
            # "Funds other than UCITS" is a subject, with nothing taken out of it.
            if cue.kind == "carve_out" and any(s and s.start < cue.start < s.end for s in subjects):
                continue
        while end > cue.end and (passage.word(end - 1) == "," or passage.ending("link", end, "and")):
            end -= 1
        found.append(FoundCondition(cast(ConditionKind, cue.kind), Stretch(cue.start, end)))
    return found


def _is_empty(passage: Passage, cue: Cue, end: int) -> bool:
    if "%" in passage.words[max(0, cue.start - 40) : cue.start]:
        # They are then the terms on which the lead-in's own figure is granted.
        return False
    return end - cue.end < 2 or passage.first("following", cue.end, end) is not None


def _states_bound(passage: Passage, cue: Cue, bound: Bound) -> bool:
    """ "Provided that no more than 10% is held" is the bound itself, and no condition on it."""
    if passage.first("exception", cue.start, cue.end, "derogation") or passage.at(
        "aside", cue.start, "scope"
    ):
        return False
    if bound.mood.held and bound.mood.origin < cue.start:
        return cue.kind == "proviso"
    between = passage.words[cue.end : bound.extent.start]
    if cue.kind == "carve_out":
        return bound.mood.origin > cue.start and "," not in between
    return not (bound.continues or "," in between or passage.ending("link", bound.extent.start, "and"))


def conditions_of(
    passage: Passage, bounds: list[Bound], index: int, found: list[FoundCondition]
) -> list[FoundCondition]:
    """The conditions that bear on one bound. Where it is unclear, a condition counts."""
    bound, (floor, ceiling) = bounds[index], room_of(passage, bounds, index)
    mine = []
    for condition in found:
        start = condition.words.start
        if start < bounds[0].extent.start:
            applies = condition.kind != "indicative" or not _is_firm(passage, start, bound)
        elif condition.kind not in _CLAUSES:
            applies = start < bound.extent.end or not passage.first("mood", bound.extent.end, start, "anew")
            is_next = bound.extent.end <= start < ceiling < len(passage) and ceiling - condition.words.end < 3
            applies = applies and not (is_next and passage.first("link", bound.extent.end, start, "and"))
            # "20%, and 100% on a temporary basis": the word marks the second bound off from the first.
            applies = applies and (condition.kind != "temporary" or floor <= start < ceiling)
        elif start < bound.extent.start:
            applies = floor <= start and not bound.continues
        else:
            applies = start < ceiling or (start >= bounds[-1].extent.end and not bounds[-1].continues)
        mine += [condition] if applies else []
    return mine


def _is_firm(passage: Passage, expectation: int, bound: Bound) -> bool:
    """ "Expects 90%, and in no case will it be less than two thirds": the second is a commitment."""
    denial = passage.last("mood", expectation, bound.extent.start, "none")
    return bool(
        denial and passage.at("opening", denial.start) and passage.ending("link", denial.start, "and")
    )


def room_of(passage: Passage, bounds: list[Bound], index: int) -> Stretch:
    """The words from the bound before to the bound after."""
    extent, neighbours = bounds[index].extent, bounds[max(0, index - 2) : index + 3]
    floor = max((b.extent.end for b in neighbours if b.extent.end <= extent.start), default=passage.own)
    ceiling = min((b.extent.start for b in neighbours if b.extent.start >= extent.end), default=len(passage))
    return Stretch(floor, ceiling)
