"""The figures of a rule detector: on held-out sentences, and by cross-validation."""

import tempfile
import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from regsift.errors import UsageError
from regsift.rules.detection.loading import Detector, load_detector
from regsift.training.default.examples import by_document, units_from
from regsift.training.folds import Indices, grouped_folds, random_folds, splits
from regsift.training.labels import LabelledSentence, check_enough
from regsift.training.runs import RunLog, digest
from regsift.work import Progress

MEASURES = ("accuracy", "precision", "recall", "f1")
# Writes a model of these sentences into this empty folder.
Trainer = Callable[[Sequence[LabelledSentence], Path], None]


@dataclass(frozen=True, slots=True)
class Outcome:
    """One model on one set of sentences. A measure is None where it would divide by nothing."""

    found: int
    false_alarms: int
    missed: int
    passed_over: int
    seconds: float

    @property
    def sentences(self) -> int:
        return self.found + self.false_alarms + self.missed + self.passed_over

    def measure(self, name: str) -> float | None:
        part, whole = {
            "accuracy": (self.found + self.passed_over, self.sentences),
            "precision": (self.found, self.found + self.false_alarms),
            "recall": (self.found, self.found + self.missed),
            "f1": (2 * self.found, 2 * self.found + self.false_alarms + self.missed),
        }[name]
        return part / whole if whole else None


@dataclass(frozen=True, slots=True)
class Evaluation:
    model: str
    language: str
    # "random", "house", or "held out" for a model that was trained before.
    folds: str
    outcomes: tuple[Outcome, ...]

    @property
    def pooled(self) -> Outcome:
        """All the folds as one, so that a small fold counts for no more than its size."""
        return Outcome(
            sum(outcome.found for outcome in self.outcomes),
            sum(outcome.false_alarms for outcome in self.outcomes),
            sum(outcome.missed for outcome in self.outcomes),
            sum(outcome.passed_over for outcome in self.outcomes),
            sum(outcome.seconds for outcome in self.outcomes),
        )

    def spread(self, measure: str) -> tuple[float, float] | None:
        """The mean and standard deviation over the folds."""
        values = [value for outcome in self.outcomes if (value := outcome.measure(measure)) is not None]
        if not values:
            return None
        return float(np.mean(values)), float(np.std(values, ddof=1)) if len(values) > 1 else 0.0


def subsample(sentences: Sequence[LabelledSentence], size: int | None, seed: int) -> list[LabelledSentence]:
    """At most `size` of them at random, in their order."""
    kept = np.random.default_rng(seed).permutation(len(sentences))[:size]
    return [sentences[index] for index in sorted(kept)]


def try_detector(detector: Detector, sentences: Sequence[LabelledSentence]) -> Outcome:
    """Sentences of one language. Those marked unsure count neither way. Seconds are processor time."""
    documents, language = by_document(sentences), sentences[0].language
    # Loading the weights is no part of the time for a sentence.
    detector.score(units_from(sentences[:1]), language)
    started = time.process_time()
    scores = [detector.score(units_from(group), language) for group in documents]
    seconds = time.process_time() - started
    ordered = [sentence for group in documents for sentence in group]
    sure = np.array([not sentence.unsure for sentence in ordered])
    rule = np.array([sentence.label for sentence in ordered], bool)[sure]
    taken = np.concatenate(scores)[sure] >= detector.threshold
    counts = [int(cell.sum()) for cell in (taken & rule, taken & ~rule, ~taken & rule, ~taken & ~rule)]
    return Outcome(counts[0], counts[1], counts[2], counts[3], seconds * float(sure.mean()))


def make_folds(sentences: Sequence[LabelledSentence], by: str, count: int, seed: int) -> Indices:
    """Folds of one language's sentences, each of which leaves enough to train on."""
    if by == "random":
        folds = random_folds([sentence.label for sentence in sentences], count, seed)
    elif all(sentence.house for sentence in sentences):
        folds = grouped_folds([sentence.house.casefold() for sentence in sentences], count, seed)
    else:
        raise UsageError("Folds by fund house need a house for every sentence. Add it, or use --by random.")
    for train, _ in splits(folds):
        try:
            check_enough([sentences[index] for index in train])
        except UsageError as error:
            raise UsageError(f"One of the folds ({by}) leaves too little to train on. {error}") from error
    return folds


def cross_validate(
    trainer: Trainer,
    sentences: Sequence[LabelledSentence],
    folds: Indices,
    log: RunLog,
    recipe: object,
    progress: Progress | None = None,
) -> tuple[Outcome, ...]:
    """Each fold's model is saved, and run as `regsift rules` would run it.

    `recipe` is all that decides what `trainer` makes, so that the log never answers for another run.
    """
    outcomes: list[Outcome] = []
    stem = digest(recipe, sentences, folds.tolist())
    for number, (train, test) in enumerate(splits(folds)):
        key = f"{stem}-{number}"
        if (outcome := log.find(key, Outcome)) is None:
            with tempfile.TemporaryDirectory() as folder:
                trainer([sentences[index] for index in train], Path(folder))
                outcome = try_detector(load_detector(Path(folder)), [sentences[index] for index in test])
            log.add(key, outcome)
        outcomes.append(outcome)
        if progress:
            progress(len(outcomes), int(folds.max()) + 1)
    return tuple(outcomes)
