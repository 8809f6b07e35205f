"""The rating scales of S&P, Moody's and Fitch."""

import re

_LETTERS = "AAA AA+ AA AA- A+ A A- BBB+ BBB BBB- BB+ BB BB- B+ B B- CCC+ CCC CCC- CC C D"
_MOODYS = "AAA AA1 AA2 AA3 A1 A2 A3 BAA1 BAA2 BAA3 BA1 BA2 BA3 B1 B2 B3 CAA1 CAA2 CAA3 CA C"
_RANKS = {name: rank for scale in (_LETTERS, _MOODYS) for rank, name in enumerate(scale.split())}
# Moody's categories without a notch stand at their middle, as "BBB" does.
_RANKS |= {
    "BAA": _RANKS["BAA2"],
    "BA": _RANKS["BA2"],
    "CAA": _RANKS["CAA2"],
    "SD": _RANKS["D"],
    "RD": _RANKS["D"],
}
_SHORT_TERM = re.compile(r"(?:[APF]|Prime)-?([1-3])(\+?)")
_DASHES = str.maketrans({"–": "-", "−": "-", "‑": "-", "‐": "-", " ": None, "\u00a0": None})

LOWEST_INVESTMENT_GRADE = _RANKS["BBB-"]

# Short-term ratings come first: A-1 is not A minus. A dash before a word or another rating is no notch.
RATING = re.compile(
    r"(?<![\w&.])(?:(?:[APF]|Prime)[-‑–]?[1-3]\+?|(?:Aa|Baa|Ba|Caa|BAA|BA|AA|B)[1-3]|Aaa|Aa|Baa|Ba|Caa|AAA"
    r"|(?:AA|A|BBB|BB|B|CCC)(?:\+|[-‑–−](?![A-Z]|[a-z]{3})| [-–−+](?= ?[a-zà(,.;)]| ?$))?|CC|C|D)"
    r"(?:(?<=[-‑–−+])|(?![\w’'&]))"
)


def tidy_rating(rating: str) -> str:
    """A rating as printed, with a plain hyphen and no space before its notch."""
    return rating.translate(_DASHES)


def rating_rank(rating: str) -> int | None:
    """The place of a long-term rating on all three scales: 0 is AAA, and larger is worse.

    None for anything else, short-term ratings included: A-1 is not A1.
    """
    return _RANKS.get(tidy_rating(rating).upper())


def short_term_rank(rating: str) -> int | None:
    """The place of a short-term rating: 0 is A-1+, and larger is worse. None for anything else."""
    match = _SHORT_TERM.fullmatch(tidy_rating(rating))
    return int(match[1]) - len(match[2]) if match and rating_rank(rating) is None else None


def rating_ranks(first: str, second: str) -> tuple[int, int] | None:
    """The places of two ratings, if both are long-term or both are short-term."""
    for rank in (rating_rank, short_term_rank):
        if (one := rank(first)) is not None and (other := rank(second)) is not None:
            return one, other
    return None
