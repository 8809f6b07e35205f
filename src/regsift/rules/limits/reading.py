"""All that a passage says, as offsets into its text, so that a repeated sentence is read only once."""

import re
from collections.abc import Iterator
from fractions import Fraction
from typing import Literal, NamedTuple, cast

from regsift.rules.cues import Cue
from regsift.rules.limits.bounds import Bound, Bounds
from regsift.rules.limits.conditions import FoundCondition, conditions_of, find_conditions, room_of
from regsift.rules.limits.directions import find_bounds
from regsift.rules.limits.figures import Figure, find_figures
from regsift.rules.limits.moods import Moods
from regsift.rules.limits.parts import Parts, read_parts
from regsift.rules.limits.passage import REACH, Passage, Stretch
from regsift.rules.limits.subjects import held_after_word, split_list
from regsift.rules.model import Base, ConditionKind, Effect, Measure, Op, Per, Unit

Offsets = tuple[int, int]
# How a bound may be an exception: "is raised to", "by way of derogation", or a mere "however".
Departure = Literal["raised", "derogation", "contrast"]

_NEEDS_SUBJECT = ("market_value", "commitment", "rating", "maturity")
_TAIL = re.compile(r"(?<=[ABC])[-–‑](?!\w)|\s?»|[”\"]")
_MOST_DOUBTS = 8


class ReadCondition(NamedTuple):
    kind: ConditionKind
    offsets: Offsets


class ReadBound(NamedTuple):
    op: Op
    inclusive: bool
    value: Fraction | str
    unit: Unit
    currency: str | None
    base: Base | None
    per: Per | None
    measure: Measure
    counts_above: Fraction | None
    conditions: tuple[ReadCondition, ...]
    value_at: Offsets
    op_at: Offsets | None
    base_at: Offsets | None
    per_at: Offsets | None
    subject_at: Offsets | None
    # "Plus borrowings" or "excluding cash", just after the base.
    adjustment_at: Offsets | None
    excludes_cash: bool
    departure: Departure | None
    # The figure that it is raised from, if the sentence repeats it.
    replaces: Fraction | None
    # The words that say when it holds, and what kind of holding they speak of.
    case_at: Offsets | None
    case: str | None


class Waiver(NamedTuple):
    """ "This limit does not apply to deposits"."""

    offsets: Offsets
    plural: bool
    # The percentages that it names.
    mentioned: tuple[Fraction | str, ...]


class Vague(NamedTuple):
    """ "Mainly", with no figure beside it."""

    word: str
    offsets: Offsets
    subject_at: Offsets | None


class Reading(NamedTuple):
    effect: Effect
    bounds: tuple[ReadBound, ...]
    conditions: tuple[ReadCondition, ...]
    doubts: tuple[str, ...]
    waiver: Waiver | None
    vague: Vague | None


def read_passage(context: tuple[str, ...], text: str, language: str) -> Reading:
    """Reads a text after its lead-ins and headings. Offsets count through all, joined by line breaks."""
    passage = Passage(context, text, language)
    moods = Moods(passage)
    bounds = find_bounds(passage, find_figures(passage), moods)
    parts = read_parts(passage, bounds.found)
    conditions = find_conditions(passage, bounds.found, [part.subject for part in parts])
    read = tuple(
        bound
        for index, part in enumerate(parts)
        for bound in _read(passage, bounds.found, index, part, conditions)
    )
    return Reading(
        effect="limits" if read else _effect(passage, moods),
        bounds=read,
        conditions=_placed(passage, conditions),
        doubts=tuple(dict.fromkeys(_doubts(passage, bounds, parts)))[:_MOST_DOUBTS],
        waiver=_waiver(passage, bounds.mentioned),
        vague=_vague(passage, bounds.found),
    )


def _offsets(passage: Passage, words: Stretch | Cue | None) -> Offsets | None:
    return passage.offsets(words.start, words.end) if words and words.start < words.end else None


def _placed(passage: Passage, conditions: list[FoundCondition]) -> tuple[ReadCondition, ...]:
    return tuple(ReadCondition(kind, passage.offsets(*words)) for kind, words in conditions)


def _read(
    passage: Passage, bounds: list[Bound], index: int, parts: Parts, conditions: list[FoundCondition]
) -> list[ReadBound]:
    """One bound or, for "10% each in A, B and C", one for each."""
    bound, room = bounds[index], room_of(passage, bounds, index)
    mine = conditions_of(passage, bounds, index, conditions)
    # "Up to 100%, provided that no issue exceeds 30%": the 30% binds only a fund that uses the derogation.
    granted = next((b for b in bounds[max(0, index - 3) : index] if _is_granted(passage, b)), None)
    if granted and passage.first("mood", granted.extent.end, bound.extent.start, "anew"):
        mine = [*mine, FoundCondition("proviso", granted.extent)]
    case = Stretch(bound.extent.end, passage.clause_end(bound.extent.end, room.end))
    case = case if case.end - case.start > 2 else Stretch(room.start, bound.extent.start)
    holding = passage.first("case", bound.extent.end, room.end) or passage.last("case", *room)
    adjustment = _adjustment(passage, parts)
    read = ReadBound(
        op=bound.op,
        inclusive=bound.inclusive,
        value=bound.figure.value,
        unit=bound.figure.unit or "number",
        currency=bound.figure.currency,
        base=parts.base.kind if parts.base else None,
        per=cast(Per, parts.per.kind) if parts.per else None,
        measure=parts.measure,
        counts_above=Fraction(bound.counts_above.value) if bound.counts_above else None,
        conditions=_placed(passage, mine),
        value_at=_value_offsets(passage, bound.figure),
        op_at=_offsets(passage, bound.cue),
        base_at=_offsets(passage, parts.base.words if parts.base else None),
        per_at=_offsets(passage, parts.per),
        subject_at=_subject_offsets(passage, parts.subject),
        adjustment_at=_offsets(passage, adjustment),
        excludes_cash=bool(
            adjustment
            and passage.at("definition", adjustment.start, "leaves_out")
            and passage.first("definition", *adjustment, "cash")
        ),
        departure=_departure(passage, bound, room, mine),
        replaces=bound.replaces,
        case_at=_offsets(passage, case),
        case=holding.kind if holding else None,
    )
    each = parts.subject and passage.first("link", bound.extent.end, parts.subject.start, "each")
    if parts.subject and each and passage.at("link", each.end, "into", "of"):
        return [
            read._replace(subject_at=_subject_offsets(passage, s)) for s in split_list(passage, parts.subject)
        ] or [read]
    return [read]


def _adjustment(passage: Passage, parts: Parts) -> Stretch | None:
    if parts.base is None or not parts.base.stated:
        return None
    cue = passage.first("definition", parts.base.words.end, parts.base.end + 2, "leaves_out", "adds")
    thing = cue and passage.first("definition", cue.end, cue.end + 6, "cash", "borrowings")
    if not cue or not thing or passage.first("link", parts.base.end, cue.start, "into"):
        return None
    joint = passage.first("link", thing.end, thing.end + 30, "into")
    end = passage.clause_end(thing.end, joint.start if joint else len(passage), ",;.¶")
    return Stretch(cue.start, end)


def _is_granted(passage: Passage, bound: Bound) -> bool:
    """Whether a bound is a raised one, or the 100% that is allowed in many issues of one government."""
    reach = bound.extent.start - REACH, bound.extent.end + REACH
    return bound.is_raised or (
        bound.figure.value == 100 and passage.first("case", *reach, "risk_spreading") is not None
    )


def _departure(
    passage: Passage, bound: Bound, room: Stretch, conditions: list[FoundCondition]
) -> Departure | None:
    if bound.is_raised:
        return "raised"
    # "Notwithstanding the above, the fund may not" adds a limit; it lifts none.
    if bound.mood.kind == "not" and not passage.first("mood", room.start, bound.extent.start, "may"):
        return None
    if passage.first("exception", room.start, bound.extent.start, "derogation"):
        return "derogation"
    if _is_granted(passage, bound):
        return "derogation"
    temporary = any(kind == "temporary" and words.start >= room.start for kind, words in conditions)
    return (
        "contrast"
        if temporary or passage.first("exception", room.start, bound.extent.start, "contrast")
        else None
    )


def _value_offsets(passage: Passage, figure: Figure) -> Offsets:
    """The figure with the dash of a minus sign or a notch, which is no word."""
    start, end = passage.offsets(figure.start, figure.end)
    if isinstance(figure.value, str):
        return start, end + (figure.value.endswith("-") and passage.text[end : end + 1] in ("-", "–", "‑"))
    return start - (figure.value < 0 and passage.text[start - 1] in "-–"), end


def _subject_offsets(passage: Passage, subject: Stretch | None) -> Offsets | None:
    """The subject with the notch or the closing quotation mark at its end."""
    if subject is None:
        return None
    start, end = passage.offsets(*subject)
    tail = _TAIL.match(passage.text, end)
    return start, tail.end() if tail else end


def _effect(passage: Passage, moods: Moods) -> Effect:
    """What the first verb says, or else what the lead-in says."""
    if _is_refusal(passage):
        return "forbids"
    verb = passage.first("mood", passage.own, len(passage), "not", "none", "may", "must", "only")
    if verb is None or (passage.own and passage.first("relative", passage.own, verb.start + 1)):
        mood = moods.at(passage.own)
        if mood.kind == "not":
            return "permits" if mood.suspended else "forbids"
        if passage.all("exclusion"):
            return "forbids"
        return "limits" if mood.kind in ("must", "only") or passage.all("vague") else "permits"
    if verb.kind in ("not", "none"):
        if passage.first("exception", verb.start - 1, verb.end, "waiver"):
            return "permits"
        return "limits" if passage.first("before", verb.start, len(passage), "above") else "forbids"
    if verb.kind == "may":
        narrows = passage.first("mood", verb.end, verb.end + 6, "only")
        hedging = passage.first("condition", verb.start, verb.end + 12, "hedging_only")
        return "limits" if narrows and not hedging else "permits"
    if passage.first("exclusion", passage.own, len(passage)):
        return "forbids"
    # "The Fund may not: purchase property, but will..." is still the lead-in's prohibition.
    return "forbids" if moods.at(passage.own).kind == "not" and verb.start > passage.own + 6 else "limits"


def _is_refusal(passage: Passage) -> bool:
    """ "No warrants" and "Warrants: none" forbid. "No limit" and "Maximum: none" do not."""
    end = len(passage)
    is_terse = passage.at("refusal", passage.own, "opens") or passage.ending("refusal", end, "closes")
    return bool(is_terse) and not (
        passage.first("exception", passage.own, end, "limit") or passage.all("heading")
    )


def _waiver(passage: Passage, mentioned: list[Figure]) -> Waiver | None:
    cue = passage.first("exception", passage.own, len(passage), "waiver")
    if cue is None or not passage.first("exception", cue.start - 40, cue.end + 8, "limit"):
        return None
    words = Stretch(cue.start, passage.clause_end(cue.end, len(passage), "."))
    plural = passage.first("reference", max(passage.own, cue.start - 20), cue.end + 8, "many") is not None
    return Waiver(passage.offsets(*words), plural, tuple(figure.value for figure in mentioned))


def _vague(passage: Passage, bounds: list[Bound]) -> Vague | None:
    """ "Invests mainly in", where no floor in the sentence says how much that is."""
    if any(bound.op == "min" and bound.figure.unit == "percent" for bound in bounds):
        return None
    for cue in passage.all("vague", passage.own):
        if passage.first("link", cue.start - 3, cue.end + 5, "verb") and not passage.first(
            "relative", cue.start - 3, cue.start
        ):
            subject = _subject_offsets(passage, held_after_word(passage, cue.end))
            return Vague(
                " ".join(passage.words[cue.start : cue.end]), passage.offsets(cue.start, cue.end), subject
            )
    return None


def _doubts(passage: Passage, bounds: Bounds, parts: list[Parts]) -> Iterator[str]:
    def quote(figure: Figure) -> str:
        return passage.text[slice(*_value_offsets(passage, figure))]

    for figure in bounds.unread:
        yield f"The figure {quote(figure)} was not understood."
    for bound, part in zip(bounds.found, parts, strict=True):
        if bound.guessed:
            yield f"The wording does not say plainly whether {quote(bound.figure)} is a ceiling or a floor."
        if part.measure in _NEEDS_SUBJECT and not (
            part.subject or part.per or bound.counts_above or bound.is_raised
        ):
            yield f"The sentence does not say by itself what {quote(bound.figure)} applies to."
