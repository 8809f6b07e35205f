"""A holding's name from its lines: wrapped words joined, the issuer's heading put first, marks set apart."""

import re
from collections.abc import Collection, Sequence
from dataclasses import dataclass

from regsift.document import Box
from regsift.facts.patterns import load_patterns
from regsift.facts.reports.schedule.rows import Row
from regsift.mentions.values.dates import find_dates

_PATTERNS = load_patterns("reports", "names")
_COST = load_patterns("reports", "labels")["cost"]
# Less than this, in points or characters, is no indent.
_LEAST_INDENT = 0.9
_OLDEST_MATURITY_YEARS = 15


@dataclass(frozen=True, slots=True)
class Name:
    text: str
    issuer: str | None
    marks: tuple[str, ...]


@dataclass(frozen=True, slots=True)
class _Issuer:
    text: str
    marks: tuple[str, ...]
    # The heading, if it had a line of its own.
    row: Row | None


class Namer:
    """Names holdings in their order, keeping the issuer whose heading stands over several of them."""

    def __init__(self, known_marks: Collection[str]) -> None:
        self._known = known_marks
        self._issuer: _Issuer | None = None

    def heading(self, title: str) -> None:
        """Under "U.S. Treasury Bills", holdings may give nothing but their terms."""
        self._issuer = _Issuer(title, (), None)

    def name(self, before: Sequence[Row], rows: Sequence[Row]) -> Name:
        first, issuer = [*before, *rows][0], self._issuer
        text, marks = self._joined([*before, *rows])
        if issuer and (_is_only_terms(first) or (issuer.row and is_indented(first, issuer.row))):
            return Name(f"{issuer.text} {text}".strip(), issuer_of(issuer.text), issuer.marks + marks)
        heading = [row for row in before if not _is_only_terms(row)] if not _is_only_terms(first) else []
        if heading and (_is_only_terms(rows[0]) or len(heading) < len(before) or is_indented(rows[0], first)):
            self._issuer = _Issuer(*self._joined(heading), first)
        else:
            self._issuer = _Issuer(_PATTERNS["from_coupon"].sub("", text), (), None)
        names = " ".join(
            self._unmarked(row.name)[0] for row in (*before, *rows) if not _COST.fullmatch(row.name)
        )
        return Name(text, issuer_of(names), marks)

    def _joined(self, rows: Sequence[Row]) -> tuple[str, tuple[str, ...]]:
        marks = [mark for row in rows for printed in row.marks for mark in single_marks(printed)]
        words = []
        for row in rows:
            text, found = self._unmarked(_PATTERNS["cost_inside"].sub("", row.name))
            words.append("" if _COST.fullmatch(row.name) else text)
            marks += found
        for row in rows:
            text, found = self._unmarked(row.terms)
            words.append(text)
            marks += found
        text = _PATTERNS["continued"].sub("", " ".join(filter(None, words)))
        return _PATTERNS["colon"].sub("", text).strip(" ,:"), tuple(marks)

    def _unmarked(self, text: str) -> tuple[str, list[str]]:
        found: list[str] = []

        def take(match: re.Match[str]) -> str:
            marks = single_marks(match[0])
            if match["doubtful"] and not all(mark in self._known for mark in marks):
                return match[0]
            found.extend(marks)
            return ""

        for place in ("leading_marks", "marks"):
            text = _PATTERNS[place].sub(take, text)
        return " ".join(text.split()), found


def single_marks(printed: str) -> list[str]:
    """ "*(a)(b)" is three marks, and "2,3" two."""
    return _PATTERNS["single_mark"].findall(printed)


def is_indented(row: Row, above: Row) -> bool:
    if row.line.frame != above.line.frame or not row.name:
        return False
    return row.start[0] - above.start[0] > _LEAST_INDENT or (
        row.start[0] == above.start[0] and row.start[1] - above.start[1] > _LEAST_INDENT
    )


def _is_only_terms(row: Row) -> bool:
    """Whether a line opens with a series, a coupon or a date, and so lacks its issuer."""
    return not row.name or bool(_PATTERNS["terms_first"].match(row.name))


def continues(row: Row, holding: Sequence[Row], following: Row | None) -> bool:
    """Whether a line of words ends the name above it, where figures stand on a holding's first line."""
    first, last = holding[0], holding[-1]
    here, above = row.line.place, last.line.place
    if (
        isinstance(here, Box)
        and isinstance(above, Box)
        and not last.name
        and above.top < here.top < above.bottom
    ):
        # The figures are set halfway between the two lines of a name.
        return True
    so_far = " ".join(line.name for line in holding)
    is_unfinished = so_far.count("(") > so_far.count(")") or _PATTERNS["unfinished"].search(so_far)
    if first.value is None or (_is_only_terms(first) and not is_unfinished):
        return False
    if is_unfinished or _PATTERNS["tail"].match(row.text):
        return following is None or following.value is None or following.quantity is not None
    hangs = is_indented(row, first) and (following is None or is_indented(row, following))
    return hangs or (len(holding) > 1 and row.start == last.start != first.start)


def issuer_of(name: str) -> str | None:
    """The name up to its share class, series or coupon."""
    return _PATTERNS["after_issuer"].sub("", name).strip(" ,:-–—") or None


def coupon_of(text: str) -> float | None:
    for match in _PATTERNS["coupon"].finditer(text):
        if text.count("(", 0, match.start()) <= text.count(")", 0, match.start()):
            whole, _, fraction = (match["rate"] or "0").replace("-", " ").partition(" ")
            numerator, _, denominator = fraction.partition("/")
            return float(whole) + (int(numerator) / int(denominator) if fraction else 0)
    return None


def maturity_of(text: str, year: int | None) -> str | None:
    """The last date of a debt security. `year` is the report's, which tells the century of "1/15/72"."""
    plain = _PATTERNS["not_maturity"].sub("", text)
    coupon = _PATTERNS["coupon"].search(plain)
    dates = [
        date
        for date in find_dates(
            _PATTERNS["dashed_date"].sub(r"\1/\2/\3", _PATTERNS["date_range"].sub(" ", plain))
        )
        if date.month
        or (coupon and date.start >= coupon.end())
        or _PATTERNS["due"].search(plain[: date.start])
    ]
    if not dates:
        return None
    last = dates[-1]
    is_too_old = (
        year is not None and last.year < year - _OLDEST_MATURITY_YEARS and str(last.year) not in last.text
    )
    return f"{last.year + 100 * is_too_old}{last.iso[4:]}"
