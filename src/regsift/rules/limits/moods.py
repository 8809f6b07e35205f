"""Whether each part of a passage forbids, permits, requires, or only supposes."""

from bisect import bisect_right
from typing import Literal, NamedTuple

from regsift.rules.limits.passage import Passage

Kind = Literal["plain", "not", "may", "must", "only", "if"]


class Mood(NamedTuple):
    kind: Kind
    # Where it was set. Figures with the same origin stand under one verb.
    origin: int
    # A prohibition that is broken off by "except": "may not buy, except in a merger, more than 5%".
    suspended: bool = False
    # Inside a clause such as "issuers in which it invests more than 5%".
    relative: bool = False
    # After "no fund" or "may not, if": a later "will" or "may" does not undo the prohibition.
    held: bool = False


class Moods:
    """The mood at each position, found in one pass from the lead-in on."""

    def __init__(self, passage: Passage) -> None:
        self._positions, self._moods = [0], [Mood("plain", 0)]
        brackets = [(index, word) for index, word in enumerate(passage.words) if word in {"(", ")", "¶"}]
        events = sorted([*brackets, *((cue.start, cue.kind) for cue in passage.all("mood"))])
        mood, outer = self._moods[0], list[Mood]()
        for position, kind in events:
            if kind == "(":
                outer.append(mood)
            elif kind == ")":
                mood = outer.pop() if outer else mood
            elif kind == "¶":
                mood, outer = mood._replace(held=False, relative=False), []
            elif not (kind in ("may", "must") and mood.kind == "not" and _is_subordinate(passage, position)):
                mood = _after(mood, kind, position)
            self._positions.append(position)
            self._moods.append(mood)

    def at(self, position: int) -> Mood:
        return self._moods[bisect_right(self._positions, position) - 1]


def _is_subordinate(passage: Passage, verb: int) -> bool:
    """The "will" of "may not buy bonds that will" undoes no prohibition."""
    joint = passage.last("subordinate", verb - 9, verb)
    if joint is None or passage.first("mood", joint.start - 1, verb, "anew", "except"):
        return False
    return "," not in passage.words[joint.end : verb] and not passage.first("link", joint.end, verb, "and")


def _after(mood: Mood, cue: str, position: int) -> Mood:
    forbidding = mood.kind == "not"
    match cue:
        case "not":
            return Mood("not", position)
        case "none":
            return Mood("not", position, held=True)
        case "if":
            return Mood("not", mood.origin, held=True) if forbidding else Mood("if", position)
        case "whose":
            return mood._replace(relative=True)
        case "except":
            return mood._replace(suspended=forbidding)
        case "anew":
            return Mood("plain", position)
        case "only" if not forbidding or mood.suspended:
            return Mood("only", position)
        case "may" | "must" if not mood.held:
            # The verb of "if it invests more than 5%" is part of the supposition.
            supposing = mood.kind == "if" and position - mood.origin < 8
            if supposing or (mood.relative and position - mood.origin < 200 and cue == "must" and forbidding):
                return mood
            return Mood("may" if cue == "may" else "must", position, relative=mood.relative)
    return mood
