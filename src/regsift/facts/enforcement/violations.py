"""The kinds of violation that are central to a case."""

from typing import cast

from regsift.facts.enforcement.model import Status, Violation, ViolationKind
from regsift.facts.enforcement.text import Passage, ReleaseText
from regsift.facts.patterns import load_patterns
from regsift.lexicon import load_lexicon

_STRONG = load_patterns("enforcement", "violation_names")
_WEAK = load_patterns("enforcement", "violation_signs")
_RECITAL = load_patterns("enforcement", "provisions")["citation"]
# Kinds that, where they lead, explain the signs of others: an audit case always tells of accounts.
_EXPLAINS = load_lexicon("facts/enforcement", "en")["violation_explains"]
_WEIGHTS = load_lexicon("facts/enforcement", "en")["violation_weights"]
# The headline and the lead say what the case is about.
_LEAD_WEIGHT = 2
_STRONG_WEIGHT = 3
_MOST_SIGNS = 4
_LEAST_SCORE = 2
_LEAST_SECOND_SCORE = 3
_SECOND_SHARE = 0.6
# An unregistered offering or broker is a charge of its own, however little is said of it.
_STANDS_ALONE = ("unregistered", "bribery")


def find_violations(release: ReleaseText, status: Status) -> tuple[Violation, ...]:
    headline = release.head.text.rstrip("\n").rpartition("\n")[2]
    passages = [Passage(release.head.text.rfind(headline), headline), *release.sentences]
    scored = {kind: _score(kind, passages) for kind in _STRONG}
    first, *rest = sorted(scored, key=lambda kind: -scored[kind][0])
    top = scored[first][0]
    if top < _LEAST_SCORE:
        return tuple(Violation("other", status, release.quote(lead)) for lead in release.sentences[:1])
    seconds = [
        kind
        for kind in rest
        if kind not in _EXPLAINS.get(first, ()) and kind != "other"
        and scored[kind][0] >= max(_LEAST_SECOND_SCORE, 0 if kind in _STANDS_ALONE else top * _SECOND_SHARE)
    ]  # fmt: skip
    return tuple(
        Violation(cast(ViolationKind, kind), status, release.quote(scored[kind][1]))
        for kind in (first, *seconds)
    )


def _score(kind: str, passages: list[Passage]) -> tuple[float, Passage]:
    """How strongly the text speaks of a kind, and the passage that does so most."""
    weights = []
    for number, passage in enumerate(passages):
        is_recital = _RECITAL.search(passage.text) is not None and number > 1 and kind not in _STANDS_ALONE
        named = bool(_STRONG[kind].search(passage.text))
        signed = bool(_WEAK[kind].search(passage.text))
        weight = _STRONG_WEIGHT if named and not is_recital else int(named or signed)
        weights.append(weight * (_LEAD_WEIGHT if number < 2 else 1))
    return sum(sorted(weights)[-_MOST_SIGNS:]) * _WEIGHTS.get(kind, 1), passages[weights.index(max(weights))]
