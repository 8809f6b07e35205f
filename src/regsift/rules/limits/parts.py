"""Each bound's subject, grouping and measure, and a base that is stated elsewhere in its sentence."""

from typing import NamedTuple, cast

from regsift.rules.cues import Cue
from regsift.rules.limits import subjects
from regsift.rules.limits.bases import PORTFOLIO_BASES, BaseFound
from regsift.rules.limits.bounds import Bound
from regsift.rules.limits.passage import REACH, Passage, Stretch
from regsift.rules.limits.subjects import Sides
from regsift.rules.model import Base, Measure

_GROUPINGS = ("issuer", "fund", "industry", "country", "issue")
# Where the words around a share name several measures, the first of these holds.
_SHARE_MEASURES = ("value_at_risk", "leverage", "volatility", "other", "counterparty_exposure", "commitment")


class Parts(NamedTuple):
    base: BaseFound | None
    per: Cue | None
    subject: Stretch | None
    measure: Measure


class _Clause(NamedTuple):
    """A bound, or both ends of a range, with the words around it."""

    bound: Bound
    sides: Sides
    held: Stretch | None


def read_parts(passage: Passage, bounds: list[Bound]) -> list[Parts]:
    """The parts of each bound. The two ends of a range share theirs."""
    if not bounds:
        return []
    first_base = next((b.base for b in bounds if b.base and b.base.kind in PORTFOLIO_BASES), None)
    found: dict[Stretch, Parts] = {}
    last: tuple[Bound, Parts] | None = None
    for clause in _clauses(passage, list({bound.extent: bound for bound in bounds}.values())):
        alike = last[1] if last and last[0].figure.unit == clause.bound.figure.unit else None
        if clause.bound.figure.unit == "percent":
            parts = _parts_of_share(passage, clause, alike, first_base, is_first=last is None)
        else:
            parts = _parts_of_figure(passage, clause, alike)
        found[clause.bound.extent] = parts
        last = clause.bound, parts
    return [found[bound.extent] for bound in bounds]


def _clauses(passage: Passage, bounds: list[Bound]) -> list[_Clause]:
    clauses: list[_Clause] = []
    for index, bound in enumerate(bounds):
        start, end = bound.extent
        floor = bounds[index - 1].extent.end if index else passage.own
        ceiling = bounds[index + 1].extent.start if index + 1 < len(bounds) else len(passage)
        before = Stretch(min(passage.clause_start(start, floor, ";."), start), start)
        end += passage.word(end) == ")" and passage.at("link", end + 1, "into") is not None
        after = Stretch(end, max(passage.clause_end(end, ceiling), end))
        clause = _Clause(bound, Sides(before, after), subjects.held_after(passage, bound, after))
        if clauses and bound.figure.unit == "percent":
            clauses[-1], clause = _share_words(passage, clauses[-1], clause)
        clauses.append(clause)
    return clauses


def _share_words(passage: Passage, first: _Clause, second: _Clause) -> tuple[_Clause, _Clause]:
    """Parts the words between two bounds. The second takes as many as it needs for its subject."""
    floor, start = first.bound.extent.end, second.bound.extent.start
    if first.held is None:
        # "At least 70% and normally 75% in shares".
        joined = start - floor < 5 and (
            passage.first("link", floor, start, "and") or passage.at("mood", floor, "anew")
        )
        if (
            joined
            and first.bound.figure.unit == "percent"
            and not subjects.held_before(passage, first.sides.before)
        ):
            return first._replace(held=second.held), second
        return first, second
    held: Stretch | None = first.held
    limited = passage.last("link", max(floor, start - 20), start, "limited")
    if limited and passage.first("per", limited.end, start, "issuer"):
        # "50% in cash and securities limited, for any one issuer, to 5%": the grouping is the second's.
        after, before = Stretch(floor, limited.start), Stretch(limited.start, start)
        return (
            first._replace(sides=first.sides._replace(after=after)),
            second._replace(sides=second.sides._replace(before=before)),
        )
    if second.sides.before.start >= first.held.end:
        return first, second
    if not (second.held or second.bound.continues or _is_cut(passage, first.held, start)):
        held = subjects.split_for_next(passage, first.held)
    before = Stretch(min(held.end, start), start) if held else second.sides.before
    return first._replace(held=held), second._replace(sides=second.sides._replace(before=before))


def _is_cut(passage: Passage, subject: Stretch, next_bound: int) -> bool:
    """Whether a joint already stands between a subject and the next bound, or "which" ties them."""
    between = passage.words[subject.end : next_bound]
    joint = passage.first("link", subject.end, next_bound, "and", "including")
    return (
        len(between) > 6
        or "," in between
        or ";" in between
        or bool(joint or passage.at("subordinate", subject.end))
    )


def _parts_of_share(
    passage: Passage, clause: _Clause, last: Parts | None, first_base: BaseFound | None, is_first: bool
) -> Parts:
    bound, sides, subject = clause
    if subject is None and not bound.is_raised and not (last and bound.continues):
        subject = _subject_before(passage, clause, is_first)
    per = None if bound.counts_above else _grouping(passage, sides, last, is_first)
    base = bound.base or _borrowed_base(passage, bound, sides, last, first_base)
    is_brief = sides.before.end - sides.before.start < 8 or not passage.first("link", *sides.before, "owner")
    if last and subject is None and (bound.continues or (per is None and is_brief)):
        # "10% for banks, or 5% in other cases": the second bound leaves out all that the first one says.
        return Parts(base, per or last.per, last.subject, last.measure)
    if subject is None and not bound.is_raised:
        if is_first:
            subject = subjects.label(passage, bound.extent.start) or subjects.in_context(passage)
        subject = subject or (subjects.predicate(passage, sides.after) if per is None else None)
    measure = _measure_of_share(passage, base, sides, subject, is_first)
    if bound.figure.is_deviation:
        measure = "other"
    if last and measure == "market_value" and passage.first("link", *sides.before, "including"):
        # "Exposed up to 100% to shares, of which 20% small ones".
        measure = "commitment" if last.measure == "commitment" else measure
    return Parts(base, per, subjects.without_grouping(passage, subject, per), measure)


def _subject_before(passage: Passage, clause: _Clause, is_first: bool) -> Stretch | None:
    subject, threshold = subjects.held_before(passage, clause.sides.before), clause.bound.counts_above
    if subject is None:
        return None
    if is_first and subject.end - subject.start < 4 and passage.first("heading", *subject):
        # A cell that says "Max exposure 10%" leaves the subject to its row.
        return subjects.in_context(passage) or subject
    if threshold and passage.first("pointer", subject.start, subject.start + 4):
        subject = subjects.counted_above(passage, threshold) or subject
        return subjects.without_grouping(passage, subject, passage.last("per", *subject, "issuer"))
    return subject


def _parts_of_figure(passage: Passage, clause: _Clause, last: Parts | None) -> Parts:
    bound, sides, _ = clause
    measure = _measure_of_figure(passage, bound)
    if measure == "count":
        unit = passage.ending("unit", bound.figure.last) or passage.ending("unit", bound.extent.end)
        return Parts(None, None, Stretch(unit.start, unit.end) if unit else None, measure)
    is_alternative = bound.continues or (
        bound.figure.unit == "rating" and not passage.first("mood", *sides.before)
    )
    subject = None if last and is_alternative else subjects.qualified(passage, sides.before)
    if (
        subject
        and measure == "maturity"
        and subject.end - subject.start < 4
        and passage.ending("measure", subject.end)
    ):
        # "Their residual maturity" is that of what the lead-in names, or of what "has" it.
        subject = subjects.in_context(passage) or subjects.holder(passage, sides.before) or subject
    return Parts(None, None, subject or (last.subject if last else subjects.in_context(passage)), measure)


def _borrowed_base(
    passage: Passage, bound: Bound, sides: Sides, last: Parts | None, first: BaseFound | None
) -> BaseFound | None:
    if bound.is_raised:
        return None
    if last and last.base and (last.base.kind in PORTFOLIO_BASES or bound.continues):
        return last.base
    if first and first.words.start - bound.extent.end < 14:
        return first
    explicit = ("net_assets", "total_assets")
    cue = (
        passage.first("base", sides.after.start, min(sides.after.end, sides.after.start + 10), "net_assets")
        or passage.last("base", *sides.before, *explicit)
        or passage.last("earlier_base", *sides.before)
        or passage.last("base", passage.own - REACH, passage.own, *explicit)
        or passage.last("heading_base", passage.own - REACH, passage.own)
    )
    return (
        BaseFound(cast(Base, cue.kind), Stretch(cue.start, cue.end), cue.end, stated=False) if cue else None
    )


def _grouping(passage: Passage, sides: Sides, last: Parts | None, is_first: bool) -> Cue | None:
    start, end = sides.after
    if proviso := passage.first("condition", start, end, "proviso"):
        end = proviso.start
    cue = passage.first("per", start - 3, end, *_GROUPINGS) or passage.last("per", *sides.before, *_GROUPINGS)
    if cue is None and is_first and not passage.first("link", *sides.before, "owner"):
        # A column heading, unless the cell says "in aggregate".
        in_total = passage.first("total", sides.before.start, end, "any")
        return None if in_total else passage.last("per", passage.own - REACH, passage.own, *_GROUPINGS)
    return None if last and cue == last.per else cue


def _measure_of_share(
    passage: Passage, base: BaseFound | None, sides: Sides, subject: Stretch | None, is_first: bool
) -> Measure:
    (start, end), after = sides
    if (base and base.of_issuer) or passage.first("held_funds", max(start, end - 10), end):
        return "issuer_figure"
    if is_first and not passage.first("link", start, end, "owner"):
        start = passage.own - 30
    stop = after.start + 2
    if subject and subject.start >= after.start:
        # In "gains exposure by investing 25% in bonds", only the last verb says what is counted.
        verb = passage.last("link", start, subject.start, "verb")
        start, stop = min(verb.start, end) if verb else start, min(subject.end, subject.start + 2)
    kinds = {cue.kind for cue in passage.all("measure", start, stop)}
    return cast(Measure, next((kind for kind in _SHARE_MEASURES if kind in kinds), "market_value"))


def _measure_of_figure(passage: Passage, bound: Bound) -> Measure:
    figure = bound.figure
    start = figure.start - 45
    if figure.is_deviation:
        return "other"
    if figure.unit == "amount":
        return "issuer_figure"
    if figure.unit == "rating":
        cue = passage.last("measure", start, figure.start, "average_rating", "other")
        return cast(Measure, cue.kind) if cue else "rating"
    if figure.unit == "number":
        if passage.ending("unit", figure.last, "count") or passage.ending("unit", bound.extent.end, "count"):
            return "count"
        cue = passage.last(
            "measure", start, figure.start, "duration", "leverage", "value_at_risk", "commitment", "other"
        )
    else:
        kinds = ("maturity", "average_maturity", "duration")
        cue = passage.last("measure", start, figure.start, *kinds)
        cue = cue or passage.first("measure", figure.end, figure.end + 4, *kinds)
        if cue and passage.last("topic", cue.end + 4, figure.start, "period"):
            return "other"
    return cast(Measure, cue.kind) if cue else "other"
