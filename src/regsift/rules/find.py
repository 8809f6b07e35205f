"""From a document to its rules."""

from pathlib import Path

from regsift.document import Document
from regsift.rules.detection.loading import load_detector
from regsift.rules.detection.units import units_of
from regsift.rules.model import Findings
from regsift.rules.reader import RuleReader

# A sentence that scores at least this share of the threshold is a near miss.
NEAR_MISS = 0.4


def find_rules(
    document: Document,
    *,
    model: str | Path | None = None,
    threshold: float | None = None,
    fund: str | None = None,
) -> Findings:
    """A document's investment rules. With `fund`, that sub-fund's rules together with the general ones."""
    detector = load_detector(model)
    cut = detector.threshold if threshold is None else threshold
    scores = detector.score(units_of(document), document.language).tolist()
    reader = RuleReader(document)
    scored = list(zip(document.sentences, scores, strict=True))
    rules = tuple(reader.read(sentence.span, score) for sentence, score in scored if score >= cut)
    near = tuple(reader.read(s.span, score) for s, score in scored if cut * NEAR_MISS <= score < cut)
    return Findings(document, rules, near, reader.funds, cut, detector.version, fund=fund)
