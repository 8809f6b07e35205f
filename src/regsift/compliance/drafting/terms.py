"""A subject's words as terms: types, criteria, and the words that join them."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from fractions import Fraction

from regsift.compliance.countries import country_codes
from regsift.compliance.drafting.words import Words
from regsift.compliance.ratings import RATINGS, category_of
from regsift.rules.limits.ratings import RATING, rating_rank
from regsift.sheets import label_key

LONGEST_SUBJECT = 600
_LONGEST_COUNTRY = 4


class NotUnderstoodError(ValueError):
    """A subject has words, or an order of words, that no filter is known for."""


@dataclass(frozen=True, slots=True)
class Term:
    # A field of `Filter`, or "or", "not" or "except".
    kind: str
    value: object = None
    mark: str | None = None
    # The value in a second reading that takes in more positions.
    wider: object = None


def read_terms(subject: str, words: Words, fillers: frozenset[str], skipped: Sequence[str]) -> list[Term]:
    if len(subject) > LONGEST_SUBJECT:
        raise NotUnderstoodError(subject[:60] + "…")
    text, terms, unknown, at = _plain(subject, words), list[Term](), list[str](), 0
    for phrase in skipped:
        text = " ".join(words.phrase(phrase).sub(" ", text).split())
    while at < len(text):
        end, found = max(_matches(text, at, words), key=lambda match: match[0], default=(0, []))
        if not end:
            word = text[at:].partition(" ")[0]
            unknown += [word] * (word not in fillers and not (fillers and word.isdecimal()))
            end = at + len(word)
        terms += found
        at = end + (text[end : end + 1] == " ")
    if unknown:
        raise NotUnderstoodError(" ".join(unknown[:8]) + "…" * (len(unknown) > 8))
    return terms


def _plain(subject: str, words: Words) -> str:
    """Ratings become words that keep their notch, and every way of listing becomes one word for "or"."""

    def ranked(match: re.Match[str]) -> str:
        rank = rating_rank(match[0])
        # The "A-" of "A- Shares" is no rating either.
        is_letter = len(match[0].rstrip("- ")) == 1
        is_rating = rank is not None and (not is_letter or words.phrase("rated").search(label_key(subject)))
        return f" rating{rank} " if is_rating else match[0]

    conjunction = words.patterns("grammar")["or"]
    text = label_key(re.sub(r"[,;/]", f" {words.conjunction} ", RATING.sub(ranked, subject)))
    text = conjunction.sub(words.conjunction, text)
    return re.sub(rf"\b{words.conjunction}(?: {words.conjunction})+\b", words.conjunction, text)


def _matches(text: str, at: int, words: Words) -> Iterator[tuple[int, list[Term]]]:
    for key, pattern in words.patterns("terms").items():
        if match := pattern.match(text, at):
            yield match.end(), [_term(part) for part in key.split(" & ")]
    for key, pattern in words.patterns("grammar").items():
        if match := pattern.match(text, at):
            number = next(filter(None, match.groups()), "")
            yield match.end(), [] if key == "filler" else [_grammar_term(key, number)]
    following = text[at:].split(" ", _LONGEST_COUNTRY)
    for size in range(1, _LONGEST_COUNTRY + 1):
        if code := country_codes(words.language).get(name := " ".join(following[:size])):
            yield at + len(name), [Term("country", (code,))]


def _term(key: str) -> Term:
    criterion, _, mark = key.partition(":")
    kind, *values = criterion.split()
    if kind == "rated":
        return Term(kind, values == ["true"])
    is_single = kind in ("marked", "side", "rating_at_least", "rating_at_most")
    return Term(kind, values[0] if is_single else tuple(values), mark or None)


def _grammar_term(key: str, number: str) -> Term:
    if not key.startswith("rating"):
        return Term(key, Fraction(number) if number else None)
    last = len(RATINGS) - 1
    rank = min(int(number), last)
    best, worst = category_of(rank)
    if key == "rating_below":
        return Term("rating_at_most", RATINGS[min(worst + 1, last)], wider=RATINGS[min(rank + 1, last)])
    return Term(key, RATINGS[rank], wider=RATINGS[worst if key == "rating_at_least" else best])
