"""Where the words stand that give a figure its direction.

Words before `floor` belong to the figure before, and the next figure begins at `next_start`.
"""

from itertools import pairwise

from regsift.rules.cues import Cue
from regsift.rules.limits.figures import Figure
from regsift.rules.limits.passage import REACH, Passage

COMPARISONS = ("above", "below", "at_or_above", "at_or_below")


def cue_after(passage: Passage, position: int, next_start: int) -> Cue | None:
    bracketed = passage.word(position) == "("
    cue = passage.at("after", position + bracketed)
    if cue and cue.kind == "none":
        return None
    # In "min 50% max 100%", the second word belongs to the second figure.
    if cue and cue.kind in ("up_to", "at_least") and next_start < len(passage):
        between = passage.words[cue.end : min(next_start, cue.end + 3)]
        if cue.end + len(between) == next_start and all(word in ":." for word in between):
            return None
    return cue


def cue_after_base(passage: Passage, position: int, next_start: int) -> Cue | None:
    """The direction in "5% of its assets or less", but not in "5% of its assets or more liquid ones"."""
    cue = cue_after(passage, position, next_start)
    if cue is None or cue.kind in ("up_to", "at_least"):
        return cue
    closes = passage.word(cue.end) in ("", ".", ",", ";", ")") or passage.at("link", cue.end, "into")
    return cue if closes and cue.kind in COMPARISONS else None


def cue_before(passage: Passage, start: int, floor: int) -> Cue | None:
    """The direction just before a position, past small words and a remark between commas."""
    position, weak = start, None
    for _ in range(12):
        if position <= floor:
            break
        if cue := passage.ending("before", position):
            # "As set out below:" points down the page, and compares nothing.
            if passage.at("place", cue.start) and not {".", ":", "¶"}.isdisjoint(
                passage.words[position:start]
            ):
                break
            if weak and weak.kind != "as_much":
                return cue if cue.kind == "raised" else weak
            if cue.kind not in ("as_much", "up_to"):
                return cue
            weak, position = cue, cue.start
        elif filler := passage.ending("filler", position):
            position = filler.start
        elif passage.word(position - 1) in (",", ")") and not weak:
            opening = "," if passage.word(position - 1) == "," else "("
            words = passage.words[max(floor, position - 16) : position - 1]
            if opening not in words:
                break
            position -= words[::-1].index(opening) + 2
        else:
            break
    return weak


def cue_in_heading(passage: Passage, figure: Figure, floor: int) -> Cue | None:
    """A direction from earlier in the clause or, for an item or a cell, from what introduces it."""
    start = passage.clause_start(figure.start, max(floor, passage.own), ";.")
    cue = passage.last("heading", start, figure.start)
    if cue is None and not passage.first("mood", start, figure.start, "may", "must", "not"):
        return passage.last("heading", max(0, passage.own - REACH), passage.own)
    return cue


def cue_after_alternatives(passage: Passage, figure: Figure, following: list[Figure]) -> Cue | None:
    """The "or better" of "A-1/P-1 or better" holds for both ratings."""
    for rating, other in pairwise((figure, *following)):
        if not rating.unit == other.unit == "rating" or other.start - rating.end > 6:
            break
        if passage.first("before", rating.end, other.start):
            break
        if cue := passage.at("after", other.end, "at_or_above", "at_or_below"):
            return cue
    return None
