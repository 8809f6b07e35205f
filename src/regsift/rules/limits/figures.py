"""The figures of a passage: numbers with their units, and ratings, joined into ranges."""

from dataclasses import dataclass, replace
from fractions import Fraction
from itertools import pairwise

from regsift.mentions.numbers import Number, find_numbers
from regsift.rules.limits.passage import Passage
from regsift.rules.limits.ratings import RATING, tidy_rating
from regsift.rules.model import Unit

PERIODS = ("years", "months", "days")
# How far a word such as "sensitivity" or "rated" may stand from its figure.
_TOPIC_REACH = 45
_SIGNS = "-−–"
_UNITS: dict[str, Unit] = {"years": "years", "months": "months", "days": "days", "points": "percent"}


@dataclass(slots=True, eq=False)
class Figure:
    """A value at `words[start:end]`, its unit's words included."""

    start: int
    end: int
    value: Fraction | str
    # None for a bare number, until a range or its topic gives it one.
    unit: Unit | None
    currency: str | None = None
    in_words: bool = False
    # The other end of a range that starts here.
    other_end: "Figure | None" = None
    # It is a distance from an index, and says nothing of the portfolio alone: "within 2 years of the index".
    is_deviation: bool = False

    @property
    def is_zero_percent(self) -> bool:
        return self.value == 0 and self.unit == "percent"

    @property
    def last(self) -> int:
        return (self.other_end or self).end


def find_figures(passage: Passage) -> list[Figure]:
    """The figures in the passage's own words. A range is given by its first end."""
    text, offset = passage.text[passage.own_offset :], passage.own_offset
    ratings = _ratings(passage)
    taken = {position for rating in ratings for position in range(rating.start, rating.end)}
    numbers = [_with_unit(passage, number, offset) for number in find_numbers(text, passage.language)]
    numbers += [
        Figure(c.start, c.end, Fraction(c.kind), "number") for c in passage.all("multiple", passage.own)
    ]
    figures = sorted(
        [*ratings, *(n for n in numbers if n.start not in taken)], key=lambda figure: figure.start
    )
    figures = _join_ranges(passage, _join_parts(passage, figures))
    for figure in figures:
        _read_deviation(passage, figure)
    for figure, following in pairwise(figures):
        _borrow_unit(passage, figure, following)
    return [figure for figure in figures if figure.unit or _is_measured(passage, figure)]


def _with_unit(passage: Passage, number: Number, offset: int) -> Figure:
    start, end = passage.position(number.start + offset), passage.position(number.end + offset)
    value = -number.value if _is_negative(passage, number.start + offset, start) else number.value
    figure = Figure(start, end, value, None, in_words=number.form == "words")
    if number.percent:
        figure.unit = "percent"
    elif unit := passage.at("unit", end, "basis_points"):
        figure.unit, figure.end, figure.value = "percent", unit.end, value / 100
    elif unit := passage.at("unit", end):
        # "One issuer" and "une émission" group a limit; they count nothing.
        if unit.kind != "count" or (value > 2 and value.denominator == 1):
            figure.unit, figure.end = _UNITS.get(unit.kind, "number"), unit.end
    elif number.form == "fraction":
        # The article of "plus du tiers" belongs to the direction.
        figure.start += end - start > 1 and passage.ending("before", start + 1) is not None
        if _is_share(passage, figure):
            figure.unit, figure.value = "percent", value * 100
    else:
        _read_amount(passage, figure, value)
    return figure


def _is_share(passage: Passage, fraction: Figure) -> bool:
    """Whether a fraction is a part of something, and not "a third party" or a date."""
    start, end = fraction.start, fraction.end
    return bool(
        passage.at("link", passage.skip_aside(end), "of")
        or passage.at("after", end)
        or (passage.ending("range", start, "opens") and passage.at("range", end))
        or (passage.ending("before", start) and passage.at("link", end, "into"))
    )


def _is_negative(passage: Passage, offset: int, position: int) -> bool:
    """A dash is a minus after "between" or "to", but not in "5-10%" or as a bullet."""
    if sign := passage.ending("sign", position):
        return sign.kind == "minus" and passage.ending("range", position - 1) is not None
    before = passage.text[max(0, offset - 2) : offset].rstrip(" ")
    if not before or before[-1] not in _SIGNS:
        return False
    position -= passage.word(position - 1) in ("-", "−")
    spaced = len(before) == 1 and offset > 1
    if spaced:
        return (
            passage.ending("range", position, "opens", "and") is not None
            and passage.word(position - 1) != ";"
        )
    return (
        before[0] in " [("
        and not passage.word(position - 1)[:1].isdigit()
        and passage.word(position - 1) != "%"
    )


def _read_amount(passage: Passage, figure: Figure, value: Fraction) -> None:
    scale = passage.at("scale", figure.end)
    end = scale.end if scale else figure.end
    before, after = passage.ending("currency", figure.start), passage.at("currency", end)
    if currency := before or after:
        figure.unit, figure.currency = "amount", currency.kind
        figure.value = value * int(scale.kind if scale else 1)
        figure.start, figure.end = min(figure.start, currency.start), max(end, currency.end)
        # "Ten million euro (€10,000,000)" says it once.
        if figure.in_words:
            figure.end = passage.skip_aside(figure.end)


def _ratings(passage: Passage) -> list[Figure]:
    if not passage.first("topic", 0, len(passage), "rating"):
        return []
    found: list[Figure] = []
    for match in RATING.finditer(passage.text, passage.own_offset):
        start, end = passage.position(match.start()), passage.position(match.end())
        # A lone letter is more often an appendix, a share class or the French "à".
        reach = 7 if len(match[0]) == 1 else _TOPIC_REACH
        follows_rating = bool(found) and start - found[-1].end < 9
        # "B (including B+ and B-)" is one rating.
        explains = follows_rating and passage.first("link", found[-1].end, found[-1].end + 2, "including")
        if explains and start < passage.skip_aside(found[-1].end):
            continue
        if follows_rating or passage.first("topic", start - reach, end + min(reach, 6), "rating"):
            found.append(Figure(start, end, tidy_rating(match[0]), "rating"))
    return found


def _join_parts(passage: Passage, figures: list[Figure]) -> list[Figure]:
    joined: list[Figure] = []
    for figure in figures:
        last = joined[-1] if joined else None
        if last and figure.start < last.end:
            continue
        if last and (value := _value_of_both(passage, last, figure)):
            last.value, last.end = value, figure.end
        else:
            joined.append(figure)
    return joined


def _value_of_both(passage: Passage, first: Figure, second: Figure) -> Fraction | None:
    """ "Five years and six months" and "one half of 1%" are one figure each."""
    if isinstance(first.value, str) or isinstance(second.value, str) or second.start != first.end + 1:
        return None
    if (first.unit, second.unit) == ("years", "months") and passage.at("range", first.end, "and"):
        return first.value + second.value / 12
    if first.unit == second.unit == "percent" and second.value == 1 and passage.at("link", first.end, "of"):
        return first.value / 100
    return None


def _read_deviation(passage: Passage, figure: Figure) -> None:
    """Marks a distance from an index, and makes a range of "±2 years"."""
    if figure.other_end or isinstance(figure.value, str):
        return
    before = passage.ending("sign", figure.start, "both")
    if before or (passage.word(figure.end) == "(" and passage.at("sign", figure.end + 1, "both")):
        figure.start = before.start if before else figure.start
        figure.is_deviation = True
        figure.other_end = replace(figure, value=-figure.value)
    elif passage.ending("before", figure.start, "within"):
        end = passage.clause_end(figure.end, figure.end + 12, ",;.¶")
        figure.is_deviation = passage.first("deviation", figure.end, end, "reference") is not None
    else:
        clause = passage.clause_start(figure.start, figure.start - 14, ",;.¶")
        by = passage.first("deviation", figure.start - 5, figure.start, "by")
        figure.is_deviation = bool(by and passage.first("deviation", clause, by.start, "verb"))


def _borrow_unit(passage: Passage, figure: Figure, following: Figure) -> None:
    """The 20 of "at least 20 and at most 40 holdings" has the unit of the 40."""
    if (
        figure.unit is None
        and figure.other_end is None
        and following.unit not in ("rating", "amount")
        and passage.ending("before", figure.start)
        and passage.at("range", figure.end, "and")
        and following.start - figure.end < 6
        and passage.ending("before", following.start)
    ):
        figure.unit = following.unit


def _join_ranges(passage: Passage, figures: list[Figure]) -> list[Figure]:
    joined: list[Figure] = []
    for figure in figures:
        if figure.in_words and not figure.unit and joined and joined[-1].unit:
            continue
        if joined and not joined[-1].other_end:
            _read_sides(passage, joined[-1], figure)
        if joined and not joined[-1].other_end and _is_range(passage, joined[-1], figure):
            first = joined[-1]
            first.other_end, first.unit = figure, first.unit or figure.unit
            first.currency = first.currency or figure.currency
            figure.unit, figure.currency = figure.unit or first.unit, figure.currency or first.currency
            _share_scale(first, figure)
        else:
            joined.append(figure)
    return joined


def _read_sides(passage: Passage, first: Figure, second: Figure) -> None:
    """ "30% net short to 70% net long" is -30% to 70%. Alone, "30% short" is a size."""
    short, long = passage.at("side", first.end, "short"), passage.at("side", second.end, "long")
    if short and long and second.start == short.end + 1 and isinstance(first.value, Fraction):
        first.value, first.end, second.end = -abs(first.value), short.end, long.end


def _share_scale(first: Figure, second: Figure) -> None:
    """ "Between 1 and 5 billion euros" starts at one billion."""
    if first.unit == "amount" and isinstance(first.value, Fraction) and isinstance(second.value, Fraction):
        for scale in (10**9, 10**6):
            if first.value < 1000 and second.value >= scale and first.value * scale <= second.value:
                first.value *= scale


def _is_range(passage: Passage, first: Figure, second: Figure) -> bool:
    if (first.unit == "rating") != (second.unit == "rating") or second.start - first.end > 9:
        return False
    durations = {first.unit, second.unit} <= set(PERIODS)
    if first.unit and first.unit != second.unit and not durations and first.unit != "amount":
        return False
    signed = passage.word(second.start - 1) in ("+", "-", "−") or passage.ending("sign", second.start)
    joint = second.start - 1 if signed and second.start - 1 > first.end else second.start
    if joint == first.end:
        between = passage.text[
            passage.offsets(first.start, first.end)[1] : passage.offsets(joint, second.end)[0]
        ]
        return between.strip() in ("-", "–", "‑") and first.unit != "rating"
    opened = passage.first("range", first.start - 3, first.start, "opens") is not None
    link = passage.ending("range", joint)
    if not link or link.kind == "opens" or passage.ending("before", first.start, "raised"):
        return False
    if opened:
        return link.start == first.end or bool(first.unit)
    mention = passage.ending("aside", first.start, "mention") or passage.first(
        "before", first.start - 3, first.start, "raised"
    )
    return link.kind == "to" and link.start == first.end and not mention


def _is_measured(passage: Passage, figure: Figure) -> bool:
    """Gives a bare number its unit if it is a sensitivity, a leverage or a score."""
    closing = passage.word(figure.last)
    if (
        (figure.in_words and not figure.other_end)
        or closing in ("/", "°")
        or passage.word(figure.start - 1) == "/"
    ):
        return False
    if not isinstance(figure.value, Fraction) or abs(figure.value) > 100:
        return False
    start = figure.start - _TOPIC_REACH
    topic = passage.last("measure", start, figure.start, "duration", "leverage", "other")
    bounded = (
        figure.other_end
        or passage.first("before", figure.start - 4, figure.start)
        or passage.at("after", figure.end)
    )
    if not topic or not (bounded or passage.word(figure.start - 1) == "¶"):
        return False
    if topic.kind == "other" and figure.start - topic.end > 6:
        return False
    figure.unit = "number"
    if figure.other_end:
        figure.other_end.unit = "number"
    return True
