"""From a document to its rules."""

import re
from collections.abc import Iterator
from dataclasses import replace
from functools import cache, partial
from pathlib import Path

from regsift.document import Document, Sentence
from regsift.errors import InputError, UsageError
from regsift.rules.detection.loading import load_detector
from regsift.rules.detection.units import units_of
from regsift.rules.model import Findings
from regsift.rules.reader import RuleReader

# A sentence that scores at least this share of the threshold is a near miss.
NEAR_MISS = 0.4
# Most words of prose are in lower case, and few in a list of names and figures. One line tells nothing.
_PROSE_SHARE, _FEWEST_WORDS = 0.15, 12
_IF_HOLDINGS = "If it lists holdings, give it last: regsift check RULES HOLDINGS."


def find_rules(
    document: Document,
    *,
    model: str | Path | None = None,
    threshold: float | None = None,
    fund: str | None = None,
) -> Findings:
    """A document's investment rules. With `fund`, that sub-fund's rules together with the general ones."""
    check_threshold(threshold)
    _check_kind(document)
    detector = load_detector(model)
    cut = detector.threshold if threshold is None else threshold
    reader = cache(partial(RuleReader, document))
    chosen = None if fund is None else reader().scopes.fund_named(fund)
    read_rule = cache(lambda sentence: reader().read(sentence.span))

    def candidates(scores: list[float]) -> Iterator[tuple[Sentence, float]]:
        for sentence, score in zip(document.sentences, scores, strict=True):
            if score >= cut * NEAR_MISS and not _is_column_headings(sentence):
                yield sentence, score

    def read_ahead(rough_scores: list[float]) -> None:
        for sentence, _ in candidates(rough_scores):
            read_rule(sentence)

    scores = detector.score(units_of(document), document.language, read_ahead).tolist()
    if not any(score >= cut for score in scores):
        _check_prose(document)
    read = (replace(read_rule(sentence), score=score) for sentence, score in candidates(scores))
    kept = [rule for rule in read if chosen is None or rule.scope.covers(chosen)]
    return Findings(
        document,
        rules=tuple(rule for rule in kept if rule.score >= cut),
        near_misses=tuple(rule for rule in kept if rule.score < cut),
        funds=reader().scopes.funds,
        threshold=cut,
        model_version=detector.version,
        permitted=tuple(one for one in reader().permitted if chosen is None or one.scope.covers(chosen)),
        fund=chosen,
    )


def check_threshold(threshold: float | None) -> None:
    if threshold is not None and not 0 <= threshold <= 1:
        raise UsageError(f"--threshold is {threshold:g}, but scores run from 0 to 1. Try 0.3.")


def _check_kind(document: Document) -> None:
    """The other files that regsift takes are text too, and have lines that read like rules."""
    if document.format != "text":
        return
    if Path(document.source).suffix.lower() in (".csv", ".tsv"):
        raise InputError(document.source, f"it is a table, and no prospectus. {_IF_HOLDINGS}")
    if "[[rule]]" in document.text:
        raise InputError(
            document.source,
            "it is a rule book, and no prospectus. With a name that ends in .toml, regsift check takes it.",
        )


def _check_prose(document: Document) -> None:
    """ "No rules" is an answer for a text, but for a file of holdings it would hide a mistake."""
    words = re.split(r"[\s,;]+", document.text)
    in_lower_case = sum(word.isalpha() and word.islower() for word in words)
    is_list = len(words) >= _FEWEST_WORDS and in_lower_case < _PROSE_SHARE * len(words)
    if is_list and not document.unread_pages:
        raise InputError(
            document.source, f"it has no rules and hardly any prose, so it is no prospectus. {_IF_HOLDINGS}"
        )


def _is_column_headings(sentence: Sentence) -> bool:
    """ "Minimum (% of net assets)" reads like a limit, but only heads the rows that are."""
    return bool(sentence.row and sentence.row.is_header) and not any(map(str.isdigit, sentence.text))
