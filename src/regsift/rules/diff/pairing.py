"""Pairs each rule that only one version has with the sentence that it most likely became."""

import re
from collections import Counter, defaultdict
from collections.abc import Hashable, Sequence
from typing import NamedTuple

from rapidfuzz.distance import Indel

_WORD = re.compile(r"[^\W\d_]{2,}")
# Words that more sentences share tell little, and looking at them all would take quadratic time.
_COMMON, _CANDIDATES = 60, 8
# The share of their words that two versions of a rule have in common. It is higher where one is no rule.
_ALIKE, _ALIKE_UNSURE = 0.5, 0.7


class Loose(NamedTuple):
    """A sentence without a twin."""

    text: str
    owner: Hashable
    section: str
    # False for a sentence that was not taken for a rule, and for a spare copy of a repeated one.
    is_rule: bool


def pair(old: Sequence[Loose], new: Sequence[Loose]) -> list[tuple[int, int]]:
    """The indexes of the pairs, the most alike first. Each has a rule on one side at least."""
    words = [[_WORD.findall(one.text.lower()) for one in side] for side in (old, new)]
    found = set(_candidates(old, words[0], new, words[1]))
    found |= {(i, j) for j, i in _candidates(new, words[1], old, words[0])}
    ranked = []
    for i, j in found:
        likeness = _likeness(words[0][i], words[1][j], same_section=old[i].section == new[j].section)
        if likeness >= (_ALIKE if old[i].is_rule and new[j].is_rule else _ALIKE_UNSURE):
            figures = Indel.normalized_similarity(old[i].text[:2000], new[j].text[:2000])
            ranked.append((-(likeness + figures / 10 + (old[i].is_rule and new[j].is_rule) / 20), i, j))
    pairs, taken = dict[int, int](), set[int]()
    for _, i, j in sorted(ranked):
        if i not in pairs and j not in taken:
            pairs[i] = j
            taken.add(j)
    return list(pairs.items())


def _likeness(old: list[str], new: list[str], same_section: bool) -> float:
    share = Indel.normalized_similarity(old[:1000], new[:1000])
    shorter, longer = sorted((len(old), len(new)))
    # A sentence that gains a long proviso keeps all its words, but they are a small share of the new one.
    kept = share * (shorter + longer) / (2 * shorter) if shorter >= 5 else 0
    return max(share, 0.72 if kept >= 0.9 else 0) + 0.04 * same_section


def _candidates(
    these: Sequence[Loose], words: list[list[str]], others: Sequence[Loose], other_words: list[list[str]]
) -> list[tuple[int, int]]:
    places: dict[tuple[Hashable, str], list[int]] = defaultdict(list)
    for index, other in enumerate(others):
        for word in set(other_words[index]):
            places[other.owner, word].append(index)
    found = []
    for index, one in enumerate(these):
        if one.is_rule:
            lists = sorted((places.get((one.owner, word), []) for word in sorted(set(words[index]))), key=len)
            rare = [listed for listed in lists if 0 < len(listed) <= _COMMON][:30]
            votes = Counter(
                other for listed in rare or [listed[:_COMMON] for listed in lists[-3:]] for other in listed
            )
            found += [(index, other) for other, _ in votes.most_common(_CANDIDATES)]
    return found
