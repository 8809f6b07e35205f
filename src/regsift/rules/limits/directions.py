"""The direction of each figure that is a bound."""

from dataclasses import replace
from fractions import Fraction

from regsift.rules.cues import Cue
from regsift.rules.limits.asides import is_mention, may_be_limit
from regsift.rules.limits.bases import BaseFound, read_base
from regsift.rules.limits.bounds import Bound, Bounds, is_greater
from regsift.rules.limits.direction_cues import (
    COMPARISONS,
    cue_after,
    cue_after_alternatives,
    cue_after_base,
    cue_before,
    cue_in_heading,
)
from regsift.rules.limits.figures import PERIODS, Figure
from regsift.rules.limits.moods import Mood, Moods
from regsift.rules.limits.passage import REACH, Passage, Stretch
from regsift.rules.limits.ratings import LOWEST_INVESTMENT_GRADE, rating_rank, short_term_rank
from regsift.rules.limits.selectors import attach_thresholds, lowest_alternatives, without_selectors
from regsift.rules.model import Op

# The direction that each kind of cue gives in a positive clause, and whether the edge complies.
_DIRECTIONS: dict[str, tuple[Op, bool]] = {
    "up_to": ("max", True),
    "within": ("max", True),
    "raised": ("max", True),
    "lowered": ("max", True),
    "at_or_below": ("max", True),
    "below": ("max", False),
    "at_least": ("min", True),
    "removed": ("min", True),
    "at_or_above": ("min", True),
    "above": ("min", False),
}


def find_bounds(passage: Passage, figures: list[Figure], moods: Moods) -> Bounds:
    return _Reader(passage, moods).read(figures)


class _Reader:
    def __init__(self, passage: Passage, moods: Moods) -> None:
        self.passage, self.moods, self.bounds = passage, moods, Bounds()
        self.excludes = bool(passage.all("exclusion"))
        # The percentages that say which holdings another bound counts.
        self.thresholds: list[Figure] = []
        # Where the words that belong to the figure before end.
        self.floor = 0
        self.next_start = len(passage)
        self.following: list[Figure] = []

    def read(self, figures: list[Figure]) -> Bounds:
        for index, figure in enumerate(figures):
            self.following = figures[index + 1 : index + 4]
            self.next_start = self.following[0].start if self.following else len(self.passage)
            self.floor = max(self.floor, figure.start - REACH)
            self._read_figure(figure)
        attach_thresholds(self.passage, self.bounds, self.thresholds)
        self.bounds.found = without_selectors(self.passage, lowest_alternatives(self.bounds.found))
        return self.bounds

    def _read_figure(self, figure: Figure) -> None:
        passage = self.passage
        after = cue_after(passage, figure.last, self.next_start)
        base = None
        if figure.unit == "percent":
            base = read_base(
                passage, figure, after.end if after else figure.last, self.next_start, self.floor
            )
            base = self._issuers_base(figure, base) or base
        end = max(figure.last, after.end if after else 0, base.end if base else 0)
        if base and not after and (after := cue_after_base(passage, end, self.next_start)):
            end = after.end
        before = cue_before(passage, figure.start, self.floor)
        if is_mention(passage, figure, before, after):
            self.bounds.mentioned += [figure] if figure.unit == "percent" else []
        elif may_be_limit(passage, figure, before, after, self.floor):
            extent = Stretch(before.start if before else figure.start, end)
            if figure.other_end:
                self._read_range(figure, base, extent)
            else:
                self._read_single(figure, before, after, base, extent)
        self.floor = min(end, self.next_start)

    def _issuers_base(self, figure: Figure, own: BaseFound | None) -> BaseFound | None:
        """In "5% of their revenue from tobacco or over 25% from coal", the 25% is of revenue too."""
        last = self.bounds.found[-1] if self.bounds.found else None
        if last is None or last.base is None or not last.base.of_issuer or (own and own.kind != "other"):
            return None
        joint = self.passage.last("link", max(self.floor, figure.start - 5), figure.start, "and")
        if joint is None or self.moods.at(figure.start).origin != last.mood.origin:
            return None
        return last.base._replace(end=figure.last, stated=False) if last.op == "max" else None

    def _read_range(self, figure: Figure, base: BaseFound | None, extent: Stretch) -> None:
        passage, other = self.passage, figure.other_end
        heading = cue_in_heading(passage, figure, self.floor)
        if other is None or (heading and heading.kind == "expected" and self._is_forecast(figure, heading)):
            return
        low, high = (other, figure) if is_greater(figure, other) else (figure, other)
        opener = passage.last("range", figure.start - 3, figure.start, "opens")
        extent = Stretch(min(extent.start, opener.start if opener else extent.start), extent.end)
        bound = Bound(low, "min", True, opener, base, extent, self.moods.at(figure.start))
        bound.guessed = self._is_denied(bound)
        if not low.is_zero_percent:
            self.bounds.found.append(bound)
        self.bounds.found.append(replace(bound, figure=high, op="max"))

    def _is_denied(self, bound: Bound) -> bool:
        """Whether a "not" that no earlier bound has spent may turn a range or an "at least" around."""
        mood = bound.mood
        if mood.kind != "not" or mood.suspended or mood.relative or bound.figure.unit != "percent":
            return False
        return self._earlier_under(mood) is None

    def _earlier_under(self, mood: Mood) -> Bound | None:
        """The last bound that stands under the same verb."""
        return next((b for b in reversed(self.bounds.found[-8:]) if b.mood.origin == mood.origin), None)

    def _is_forecast(self, figure: Figure, heading: Cue) -> bool:
        """An expected leverage or use of swaps commits to nothing; an expected allocation is the policy."""
        passage = self.passage
        labelled = heading.start < passage.own or ":" in passage.words[heading.end : figure.start][:6]
        near = heading.start - 12, figure.start
        return labelled or bool(
            passage.first("measure", *near, "leverage", "volatility") or passage.first("technique", *near)
        )

    def _read_single(
        self, figure: Figure, before: Cue | None, after: Cue | None, base: BaseFound | None, extent: Stretch
    ) -> None:
        cue = (
            after
            if after and after.kind in _DIRECTIONS and not (before and before.kind == "raised")
            else before
        )
        cue = cue or cue_after_alternatives(self.passage, figure, self.following)
        bound = Bound(figure, "max", True, cue, base, extent, self._mood_of(figure, extent))
        if cue and cue.kind in _DIRECTIONS:
            known = self._direct(bound, cue)
        else:
            known = self._continue(bound) or self._infer(bound)
        if known and not (bound.op == "min" and figure.is_zero_percent) and not self._repeats_raised(bound):
            self._mark_raised(bound, cue)
            self.bounds.found.append(bound)

    def _mood_of(self, figure: Figure, extent: Stretch) -> Mood:
        """The verb comes after in "more than 10% may not be lent" and "bonds rated below B may be kept"."""
        passage, mood = self.passage, self.moods.at(figure.start)
        banned = passage.first("banned", extent.end, passage.clause_end(extent.end, self.next_start, ",;.¶"))
        if banned and mood.kind == "plain" and not passage.first("mood", extent.end, banned.start):
            return Mood("not", banned.start)
        verb = passage.first("mood", extent.end, extent.end + 3, "not", "may")
        if (
            mood.kind != "plain"
            or verb is None
            or passage.first("link", extent.start - 30, extent.start, "verb")
        ):
            return mood
        opens = passage.word(extent.start - 1) in ("", "¶", ",")
        is_alone = figure.unit != "percent" and self.next_start == len(passage)
        return self.moods.at(verb.start) if opens or is_alone else mood

    def _mark_raised(self, bound: Bound, cue: Cue | None) -> None:
        """ "The limit of 10% is raised to 35%", or only "shall be 35%"."""
        passage, start = self.passage, bound.figure.start
        last = self.bounds.found[-1].figure.start if self.bounds.found else passage.own - 1
        mentioned = next((figure for figure in self.bounds.mentioned[-1:] if figure.start > last), None)
        restated = mentioned or passage.last("earlier_limit", max(last + 1, self.floor), start)
        is_new_figure = (
            restated is not None
            and bound.mood.kind != "not"
            and "," not in passage.words[max(restated.end, start - 12) : start]
            and passage.first("copula", restated.end, start) is not None
            and not passage.first("link", restated.end, start, "verb")
        )
        if (
            bound.op == "max"
            and not bound.continues
            and (is_new_figure or (cue and cue.kind in ("raised", "lowered")))
        ):
            bound.is_raised = True
            bound.replaces = mentioned.value if mentioned and isinstance(mentioned.value, Fraction) else None

    def _repeats_raised(self, bound: Bound) -> bool:
        """ "Is raised to 35%, but up to 35% is allowed for one issuer only" gives one figure."""
        return any(
            last.is_raised and last.figure.value == bound.figure.value for last in self.bounds.found[-1:]
        )

    def _direct(self, bound: Bound, cue: Cue) -> bool:
        """Sets a bound's direction from its cue and its mood. False where the figure bounds nothing."""
        bound.op, bound.inclusive = _DIRECTIONS[cue.kind]
        if cue.kind == "within":
            return bound.figure.unit in PERIODS or bound.figure.is_deviation
        if (
            bound.is_about_issuer
            and (self.excludes or bound.mood.kind == "not")
            and self._is_shut_out(bound, cue)
        ):
            _turn(bound)
            # "Selects the best issuers, or excludes others, by these criteria" may mean either.
            selects = self.passage.first("link", bound.figure.start - REACH, bound.figure.start, "verb")
            bound.guessed = (
                bound.mood.kind != "not" and selects is not None and selects.start >= self.passage.own
            )
            return True
        bound.guessed = cue.kind == "at_least" and self._is_denied(bound)
        return cue.kind not in COMPARISONS or self._compare(bound)

    def _compare(self, bound: Bound) -> bool:
        """ "More than" is a ceiling after "may not", a floor after "will", and nothing after "may"."""
        figure, mood = bound.figure, bound.mood
        is_floor_of_share = bound.op == "min" and figure.unit == "percent"
        earlier = self._earlier_under(mood)
        if mood.kind == "not" and not (mood.relative and earlier):
            # "No more than 10% in bonds and less than 5% in shares": the "no" may be spent.
            is_next = earlier and earlier.op == bound.op and earlier.extent.start - mood.origin < 2
            if earlier and is_next and not self.passage.ending("alternative", bound.extent.start):
                bound.guessed = earlier.figure.unit == figure.unit
            elif is_floor_of_share or not mood.suspended:
                _turn(bound)
            return True
        if is_floor_of_share and (mood.kind in ("if", "may", "not") or mood.relative):
            self.thresholds.append(figure)
            return False
        bound.guessed = is_floor_of_share and mood.kind == "plain" and self._may_be_ceiling(bound)
        # "May buy bonds rated below BBB" and "may hold bonds of over ten years" widen what is allowed.
        widens = (bound.op == "max") == (figure.unit == "rating") and figure.unit not in ("percent", "amount")
        if (
            widens
            and mood.kind == "plain"
            and not self.passage.first("link", figure.start - 30, figure.start, "verb")
        ):
            # "Bonds rated below BBB" with no verb before it may head any sentence about such bonds.
            bound.guessed = not bound.inclusive and not self.passage.first(
                "copula", figure.start - 6, figure.start
            )
        return mood.kind != "if" and not (mood.kind == "may" and widens)

    def _may_be_ceiling(self, bound: Bound) -> bool:
        """A floor with no verb is what a ceiling looks like when its "not" was missed."""
        passage, start = self.passage, bound.extent.start
        if self.excludes or passage.first("mood", start - REACH, start, "not", "none"):
            return True
        is_said = passage.first("link", start - 12, start, "verb") or passage.first(
            "copula", start - 6, start
        )
        return not is_said and not passage.first("mood", bound.extent.end, bound.extent.end + 4, "must")

    def _is_shut_out(self, bound: Bound, cue: Cue) -> bool:
        """Whether a figure describes the issuers that are excluded, and not those that are kept."""
        if bound.figure.unit == "percent":
            return bound.op == "min" and cue.kind != "removed" and not self._is_sought(bound)
        return bound.op == "max" and cue.kind in COMPARISONS and not bound.mood.suspended

    def _is_sought(self, bound: Bound) -> bool:
        """ "Invests in companies that", with nothing excluded since."""
        passage, start = self.passage, bound.figure.start
        verb = passage.last("link", start - 30, start, "verb")
        return (
            bound.mood.kind != "not"
            and verb is not None
            and not passage.first("exclusion", verb.start - 4, start)
        )

    def _continue(self, bound: Bound) -> bool:
        """Takes the direction of the bound before, in a list such as "10% for banks or 5% in other cases"."""
        passage, figure = self.passage, bound.figure
        last = self.bounds.found[-1] if self.bounds.found else None
        if not last or last.figure.unit != figure.unit or self.floor > last.extent.end or bound.cue:
            return False
        position = figure.start
        for _ in range(6):
            joined = passage.ending("link", position, "and") or passage.word(position - 1) in (
                ",",
                ";",
                "(",
                ":",
            )
            if joined:
                break
            position -= 1
        else:
            return False
        if figure.unit == "rating" and figure.value == last.figure.value:
            return False
        heading = passage.last("heading", self.floor, figure.start)
        if heading and _DIRECTIONS.get(heading.kind, ("",))[0] != last.op:
            return False
        bound.op, bound.inclusive, bound.cue, bound.continues = last.op, last.inclusive, last.cue, True
        bound.mood = last.mood
        return True

    def _infer(self, bound: Bound) -> bool:
        """Finds the direction of a figure that has none beside it."""
        figure, mood = bound.figure, bound.mood
        heading = cue_in_heading(self.passage, figure, self.floor)
        if (
            heading
            and heading.kind in _DIRECTIONS
            and (figure.unit != "rating" or figure.start - heading.end < 14)
        ):
            bound.cue, (bound.op, bound.inclusive) = bound.cue or heading, _DIRECTIONS[heading.kind]
            return True
        if figure.unit == "rating":
            return self._require_rating(bound)
        if figure.unit != "percent" or (heading and self._is_forecast(figure, heading)):
            return False
        passage = self.passage
        if self.bounds.mentioned or passage.ending("aside", figure.start, "applies"):
            return True
        if bound.is_about_issuer and self.excludes:
            bound.guessed = True
            return True
        of_portfolio = bound.base is not None and bound.base.stated and bound.base.kind != "other"
        if mood.kind in ("may", "only") and (of_portfolio or bound.cue):
            return True
        labelled = figure.start == passage.own or passage.word(figure.start - 1) == ":"
        if (of_portfolio or bound.cue or labelled) and mood.kind != "if":
            # "Invests 100% in bonds" is a floor, and "funds of funds: 10% of net assets" a ceiling.
            most = isinstance(figure.value, Fraction) and 50 < figure.value < 100
            required = mood.kind == "must" and not labelled and (bound.cue is None or most)
            required = required or (figure.start == 0 and figure.value == 100)
            bound.op, bound.guessed = "min" if required else "max", True
            return True
        self.bounds.unread.append(figure)
        return False

    def _require_rating(self, bound: Bound) -> bool:
        """ "Must be rated A-1" is a floor, since nobody shuts out a better rating than a good one."""
        rating, start = str(bound.figure.value), bound.figure.start
        is_of_share = any(other.figure.unit == "percent" for other in self.bounds.found[-4:])
        if self.excludes or is_of_share or not self.passage.first("topic", start - 12, start, "rating"):
            return False
        if (rank := rating_rank(rating)) is None:
            is_required = short_term_rank(rating) is not None and bound.mood.kind in ("must", "only", "plain")
        else:
            is_required = rank <= LOWEST_INVESTMENT_GRADE and bound.mood.kind in ("must", "only")
        bound.op, bound.guessed = "min", bound.mood.kind == "plain"
        return is_required


def _turn(bound: Bound) -> None:
    bound.op, bound.inclusive = "min" if bound.op == "max" else "max", not bound.inclusive
