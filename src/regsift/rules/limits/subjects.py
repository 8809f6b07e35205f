"""What each bound limits, in the document's words.

A subject keeps all its qualifiers. Whoever tests it must see every word that narrows it.
"""

from typing import NamedTuple

from regsift.rules.cues import Cue
from regsift.rules.limits.bounds import Bound
from regsift.rules.limits.figures import Figure
from regsift.rules.limits.passage import REACH, Passage, Stretch

VERBS = ("not", "may", "must", "only")
_MARKS = {*",;:.(-¶*•[", "+"}
_ADVERBS = ("normal_markets", "temporary", "ancillary", "indicative", "at_purchase")


class Sides(NamedTuple):
    """The words on each side of a bound, up to its neighbours."""

    before: Stretch
    after: Stretch


def held_after(passage: Passage, bound: Bound, after: Stretch) -> Stretch | None:
    """The words after "in", as in "10% of its assets in convertible bonds"."""
    start, end = after
    if bound.figure.unit != "percent":
        return None
    # In "102% of the value of the loan", the words after "of" are the base.
    of_other = bound.base is not None and bound.base.kind == "other" and bound.base.stated
    start = min(_skip_remarks(passage, start), end)
    joint = None if of_other else passage.at("link", start, "of", *(("for",) if bound.is_raised else ()))
    while joint is None and start < min(end, after.start + 30):
        if remark := passage.at("condition", start, *_ADVERBS) or passage.at("purpose", start, "any"):
            start = remark.end
        elif (skipped := _skip_remarks(passage, start)) > start:
            start = skipped
        elif passage.at("link", start, "outside"):
            return _phrase(passage, start, end)
        elif passage.at("link", start, "and", "including") or passage.at("condition", start, "proviso"):
            return None
        elif passage.word(start) == "," and not passage.at("link", start + 1, "into"):
            # "Within a limit of 15%, the fund may buy bonds".
            opens = passage.clause_start(bound.extent.start, passage.own) == bound.extent.start
            return _object(passage, start, end) if opens and passage.at("link", start + 1, "owner") else None
        else:
            joint = passage.at("link", start, "into", *(("from",) if bound.is_about_issuer else ()))
            start += 1
    return _phrase(passage, joint.end, end) if joint else None


def held_after_word(passage: Passage, position: int) -> Stretch | None:
    """What is held, after a word such as "mainly"."""
    end = passage.clause_end(position, len(passage))
    joint = passage.first("link", position, min(end, position + 8), "into", "of")
    return _phrase(passage, joint.end, end) if joint else None


def predicate(passage: Passage, after: Stretch) -> Stretch | None:
    """All that is said of a share: "90% of the holdings have an ESG score", "at most 10% cash"."""
    is_aside = passage.word(after.start) in _MARKS or passage.at("total", after.start, "any")
    return None if is_aside else _phrase(passage, *after)


def label(passage: Passage, end: int) -> Stretch | None:
    """The words before the colon in "Securities lending: 10% expected; 20% maximum"."""
    words = passage.words[passage.own : min(end, passage.own + 14)]
    return trim(passage, passage.own, passage.own + words.index(":")) if ":" in words else None


def _skip_remarks(passage: Passage, position: int) -> int:
    """Skips "(plus borrowings)" and ", directly or indirectly,"."""
    position = passage.skip_aside(position)
    if passage.word(position) == "," and "," in (words := passage.words[position + 1 : position + 16]):
        closing = position + 1 + words.index(",")
        if passage.at("remark", position + 1):
            return closing + 1
    return position


def _phrase(passage: Passage, start: int, end: int) -> Stretch | None:
    """The words from `start` up to a condition, a purpose or a new clause."""
    ends = [end]
    for cue in (
        passage.first("condition", start + 1, end, "proviso"),
        passage.first("purpose", start + 1, end, "any"),
    ):
        # A purpose in the middle may be followed by more that narrows the subject.
        if (
            cue
            and (cue.kind == "proviso" or end - cue.end < 8)
            and passage.clause_end(start, cue.start, "") == cue.start
        ):
            ends.append(cue.start)
    for joint in passage.all("link", start, end):
        if joint.kind == "and" and _opens_clause(passage, joint.end):
            ends.append(joint.start)
            break
    if turn := passage.first("mood", start + 1, end, "anew"):
        ends.append(turn.start if _opens_clause(passage, turn.end) else end)
    return trim(passage, start, min(ends))


def _opens_clause(passage: Passage, position: int) -> bool:
    position = passage.skip_aside(position)
    owner = passage.at("link", position, "owner")
    if owner and passage.at("mood", owner.end, *VERBS):
        return True
    return (
        passage.at("mood", position, "may", "must", "not") is not None
        and passage.at("copula", position) is None
    )


def split_for_next(passage: Passage, subject: Stretch) -> Stretch | None:
    """The first subject of "20% in bonds, with emerging markets up to 10%"."""
    for position in range(subject.end - 1, subject.start, -1):
        if passage.words[position] in ",(" or passage.at("link", position, "including", "with"):
            return trim(passage, subject.start, position)
    joint = passage.last("link", *subject, "and")
    return trim(passage, subject.start, joint.start) if joint else subject


def held_before(passage: Passage, before: Stretch) -> Stretch | None:
    """The warrants in "may buy warrants up to 5%" and in "warrants may not exceed 5%"."""
    start, end = before
    verb = passage.last("mood", start, end, *VERBS)
    return (
        _object(passage, verb.start if verb else start, end)
        or _head(passage, start, end, verb)
        or (_object(passage, start, verb.start) if verb else None)
    )


def _object(passage: Passage, start: int, end: int) -> Stretch | None:
    action = passage.first("link", start, end, "act") or passage.last("link", start, end, "verb")
    if action is None or passage.first("mood", start, action.start, "whose"):
        return None
    if action.kind == "act":
        return Stretch(action.start, action.end) if passage.first("mood", start, action.start) else None
    # "Bonds, including local government bonds (up to 5%)" limits only the last.
    part = passage.last("link", action.end, end, "including")
    return (part and _phrase(passage, part.end, end)) or _phrase(passage, action.end, end)


def _head(passage: Passage, start: int, end: int, verb: Cue | None) -> Stretch | None:
    if (
        verb
        and (inverted := passage.ending("mood", verb.start, "none"))
        and passage.at("opening", inverted.start)
    ):
        # "In no event will cash exceed".
        return trim(passage, verb.end, end)
    if verb:
        end = verb.start
        earlier = passage.last("mood", start, end, "not")
        joint = earlier and passage.first("link", earlier.end, end, "and")
        start = joint.end if joint else start
    elif copula := passage.last("copula", start, end):
        end = copula.start
    if opening := passage.last("mood", start, end, "anew", "if", "none"):
        start = opening.start if opening.kind == "none" else opening.end
        supposition = (opening.kind == "if" or passage.at("opening", opening.start)) and "," in passage.words[
            start:end
        ]
        start = end - passage.words[start:end][::-1].index(",") if supposition else start
    elif passage.at("opening", start) and "," in passage.words[start:end]:
        start = passage.words.index(",", start) + 1
    if (actor := passage.last("link", start, end, "owner")) and passage.word(actor.start - 1) == ":":
        start = actor.start
    if report := passage.last("report", start, end):
        start = report.end
    head = trim(passage, start, end)
    if head is None:
        return None
    owner = passage.first("link", head.start - 2, head.start + 1, "owner")
    if owner and (owner.end >= head.end or passage.first("mood", owner.end, head.end, *VERBS)):
        return None
    return head


def counted_above(passage: Passage, threshold: Figure) -> Stretch | None:
    """What "such investments" are, after "if it invests more than 5% in bonds of one issuer"."""
    end = passage.clause_end(threshold.end, len(passage), ",;.")
    if joint := passage.first("link", threshold.end, end, "into"):
        return _phrase(passage, joint.end, end)
    relative = passage.last("mood", threshold.start - 12, threshold.start, "whose")
    return relative and _object(passage, passage.clause_start(relative.start, passage.own), relative.start)


def qualified(passage: Passage, before: Stretch) -> Stretch | None:
    """What is rated or matures: the words before "rated" or "with a maturity of"."""
    qualifier = passage.first("qualifier", *before)
    return (qualifier and held_before(passage, Stretch(before.start, qualifier.start))) or held_before(
        passage, before
    )


def holder(passage: Passage, before: Stretch) -> Stretch | None:
    """The bonds of "bonds must have a maturity of"."""
    verb = passage.last("mood", *before, *VERBS)
    return verb and _head(passage, *before, verb)


def in_context(passage: Passage) -> Stretch | None:
    """A table's row label, or what a lead-in says may be bought."""
    end = passage.own - 1
    while end > 0 and passage.own - end < REACH:
        start = passage.clause_start(end, 0, "¶")
        verb = passage.first("mood", start, end, "not", "may", "must")
        is_noun = verb is None or passage.first("relative", start, verb.start + 1)
        if is_noun and (passage.word(end - 1) == ")" or not passage.first("heading", start, end)):
            return trim(passage, start, end)
        if verb and (bought := _object(passage, verb.start, end)):
            return bought
        end = start - 1
    return None


def without_grouping(passage: Passage, subject: Stretch | None, per: Cue | None) -> Stretch | None:
    """ "Securities issued by the same body" limits "securities", for each body."""
    if subject and per and subject.start <= per.end and per.start < subject.end:
        rest = trim(passage, per.end, subject.end)
        if rest is None or passage.first("condition", per.end, per.end + 3, "carve_out"):
            return trim(passage, subject.start, per.start) or (subject if per.kind == "fund" else None)
    return subject


def split_list(passage: Passage, subject: Stretch) -> list[Stretch]:
    pieces, start, position = [], subject.start, subject.start
    while position < subject.end:
        word = passage.words[position]
        if word == "," or (word != "/" and passage.at("link", position, "and")):
            pieces.append(trim(passage, start, position))
            start = position + 1
        position = max(position + 1, passage.skip_aside(position))
    return [piece for piece in (*pieces, trim(passage, start, subject.end)) if piece]


def _is_list_number(passage: Passage, position: int) -> bool:
    """ "(a)" anywhere, or "B." at the start of a line. "U.S." is none."""
    word, closing = passage.word(position), passage.word(position + 1)
    if closing == "." and passage.word(position - 1) in ("", "¶") and passage.word(position + 3) != ".":
        return len(word) == 1 or word.isdigit()
    return closing == ")" and len(word) < 4


def trim(passage: Passage, start: int, end: int) -> Stretch | None:
    """A stretch without the small words, marks and conditions at its edges. None if nothing is left."""
    while start < end:
        cue = passage.at("condition", start, *_ADVERBS) or passage.at("edge", start, "any")
        if _is_list_number(passage, start):
            cue = Cue(start, start + 2, "")
        if cue is None and passage.words[start] not in _MARKS and passage.words[start] != ")":
            break
        start = cue.end if cue else start + 1
    while start < end:
        cue = passage.ending("condition", end, *_ADVERBS) or passage.ending("edge", end, "any")
        # A capital is a name: "China A", "rated A".
        if passage.text[slice(*passage.offsets(end - 1, end))] in ("A", "+"):
            break
        if cue is None and passage.words[end - 1] not in _MARKS:
            break
        end = cue.start if cue else end - 1
    return Stretch(start, end) if start < end else None
