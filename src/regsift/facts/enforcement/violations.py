"""The kinds of violation that are central to a case."""

from typing import cast

from regsift.facts.enforcement.model import Status, Violation, ViolationKind
from regsift.facts.enforcement.text import Passage, ReleaseText
from regsift.facts.patterns import load_patterns
from regsift.lexicon import load_lexicon

_STRONG = load_patterns("enforcement", "violation_names")
_WEAK = load_patterns("enforcement", "violation_signs")
_CHARGED = load_patterns("enforcement", "violation_provisions")
_RECITAL = load_patterns("enforcement", "provisions")["citation"]
_POWERS = load_patterns("enforcement", "provisions")["powers"]
# Kinds that, where they lead, explain the signs of others: an audit case always tells of accounts.
_EXPLAINS = load_lexicon("facts/enforcement", "en")["violation_explains"]
# Kinds that are a charge of their own beside another, however little is said of them.
_JOINS = load_lexicon("facts/enforcement", "en")["violation_joins"]
_WEIGHTS = load_lexicon("facts/enforcement", "en")["violation_weights"]
# The headline and the lead say what the case is about.
_LEAD_WEIGHT = 2
_STRONG_WEIGHT = 3
_MOST_SIGNS = 4
_LEAST_SCORE = 1
_LEAST_SECOND_SCORE = 3
_SECOND_SHARE = 0.6
# What is left of a kind's score where provisions are cited, and none of those that it is charged under.
_UNCHARGED_SHARE = 0.25
_PROVISION_WEIGHT = 1.5


def find_violations(release: ReleaseText, status: Status) -> tuple[Violation, ...]:
    headline = release.head.text.rstrip("\n").rpartition("\n")[2]
    passages = [Passage(release.head.text.rfind(headline), headline), *release.sentences]
    # An order opens with the Commission's powers, which say nothing of the charges.
    recitals = " ".join(
        sentence.text
        for sentence in release.sentences
        if _RECITAL.search(sentence.text) and not _POWERS.search(sentence.text)
    )
    scored = {kind: _score(kind, passages, recitals) for kind in _STRONG}
    first, *rest = sorted(scored, key=lambda kind: -scored[kind][0])
    top = scored[first][0]
    if top < _LEAST_SCORE:
        return tuple(Violation("other", status, release.quote(lead)) for lead in release.sentences[:1])
    seconds = [kind for kind in rest if _is_second(kind, scored[kind][0], first, top)]
    return tuple(
        Violation(cast(ViolationKind, kind), status, release.quote(scored[kind][1]))
        for kind in (first, *seconds)
    )


def _is_second(kind: str, score: float, first: str, top: float) -> bool:
    if kind == "other" or kind in _EXPLAINS.get(first, ()) or score < _LEAST_SECOND_SCORE:
        return False
    return kind in _JOINS.get(first, ()) or score >= top * _SECOND_SHARE


def _score(kind: str, passages: list[Passage], recitals: str) -> tuple[float, Passage]:
    """How strongly the text speaks of a kind, and the passage that does so most."""
    weights = []
    for number, passage in enumerate(passages):
        is_recital = _RECITAL.search(passage.text) is not None and number > 1 and kind != "unregistered"
        named = bool(_STRONG[kind].search(passage.text))
        signed = bool(_WEAK[kind].search(passage.text))
        weight = _STRONG_WEIGHT if named and not is_recital else int(named or signed)
        weights.append(weight * (_LEAD_WEIGHT if number < 2 else 1))
    score = sum(sorted(weights)[-_MOST_SIGNS:]) * _WEIGHTS.get(kind, 1)
    if recitals and kind in _CHARGED:
        cited = list(_CHARGED[kind].finditer(recitals))
        telling = {match.lastgroup for match in cited} - {None}
        score = score + _PROVISION_WEIGHT * len(telling) if cited else score * _UNCHARGED_SHARE
    return score, passages[weights.index(max(weights))]
