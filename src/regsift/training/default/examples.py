"""Training examples: runs of units in document order, with what the labels say of each."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

from regsift.document.markers import find_marker
from regsift.rules.detection.units import Unit
from regsift.training.labels import LabelledSentence


@dataclass(frozen=True, slots=True)
class Example:
    unit: Unit
    # None where the unit is there only as its neighbours' context.
    label: bool | None
    unsure: bool = False

    @property
    def target(self) -> float:
        if self.unsure:
            return 0.65 if self.label else 0.35
        return float(bool(self.label))

    @property
    def weight(self) -> float:
        if self.label is None:
            return 0.0
        return 0.5 if self.unsure else 1.0


@dataclass(frozen=True, slots=True)
class Run:
    """Examples that follow one another in one document."""

    language: str
    # Empty for model-written text and text of mixed houses, which are trained on and never measured on.
    house: str
    examples: tuple[Example, ...]
    document: str | None = None

    @property
    def units(self) -> list[Unit]:
        return [example.unit for example in self.examples]


def units_from(sentences: Sequence[LabelledSentence]) -> list[Unit]:
    """Labelled sentences as regsift's readers would give them: without their bullets and numbers."""
    units = []
    for sentence in sentences:
        marker = find_marker(sentence.text)
        text, ticked = (sentence.text[marker.end :], marker.ticked) if marker else (sentence.text, None)
        units.append(Unit(text or sentence.text, sentence.heading, sentence.lead_in, ticked=ticked))
    return units


def by_document(sentences: Sequence[LabelledSentence]) -> list[list[LabelledSentence]]:
    documents = defaultdict(list)
    for sentence in sentences:
        documents[sentence.document, sentence.language].append(sentence)
    return [sorted(group, key=lambda sentence: sentence.position) for group in documents.values()]


def run_of(sentences: Sequence[LabelledSentence]) -> Run:
    """One document's labelled sentences, as they are."""
    first = sentences[0]
    examples = (
        Example(unit, sentence.label, sentence.unsure)
        for unit, sentence in zip(units_from(sentences), sentences, strict=True)
    )
    return Run(first.language, first.house or first.document or "unnamed", tuple(examples), first.document)
