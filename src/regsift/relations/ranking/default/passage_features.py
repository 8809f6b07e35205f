"""What tells how much a passage matters: its words, and its shape."""

import math
from collections import Counter
from functools import lru_cache
from itertools import pairwise

from regsift.mentions.values.dates import find_dates
from regsift.mentions.values.money import find_amounts
from regsift.relations.ranking.default.blend import Features
from regsift.relations.ranking.words import plain_text, term_kinds, tokens_of

# A share is stretched before its logarithm is taken, or the logarithm would change nothing.
_STRETCH = 30


@lru_cache(maxsize=1024)
def passage_features(passage: str) -> Features:
    """The counts of words and pairs of words, and the measures of shape. Callers must not change them."""
    text = plain_text(passage)
    tokens = tokens_of(text)
    words = [token.word for token in tokens if token.word[0].isalnum() or token.word in "$%"]
    counts = Counter([*words, *map(" ".join, pairwise(words))])
    size = max(len(words), 1) / _STRETCH
    amounts = [float(amount.value) for amount in find_amounts(text)]
    shape = {
        "length": float(len(words)),
        "dollar signs": float(counts["$"]),
        "percentages": float(counts["%"]),
        "largest amount": math.log10(max([1.0, *amounts])),
        "dates": float(sum(date.month is not None for date in find_dates(text))),
        "share of numbers": counts["0"] / size,
        "share of capitalised words": sum(token.text[0].isupper() for token in tokens) / size,
        "share of brackets": text.count("(") / size,
    }
    kinds = Counter(map(term_kinds().get, words))
    for kind in dict.fromkeys(term_kinds().values()):
        name = f"{kind.replace('_', '-')} words"
        shape |= {name: float(kinds[kind]), f"share of {name}": kinds[kind] / size}
    return Features(
        {f"“{phrase}”": 1 + math.log(count) for phrase, count in counts.items()},
        {name: math.log1p(value) for name, value in shape.items()},
    )
