"""What a detector sees of a sentence: its text, and where it stands."""

from collections.abc import Callable
from dataclasses import dataclass

from regsift.document.model import Document, Sentence

# Work that can start from rough scores, one for each unit, while a detector refines them on other cores.
Meanwhile = Callable[[list[float]], None]


@dataclass(frozen=True, slots=True)
class Unit:
    text: str
    # The nearest heading, and the ones above it from the outermost down.
    heading: str = ""
    # What introduces its list or table. A table row's column headings come last.
    lead_in: str = ""
    parents: tuple[str, ...] = ()
    # The state of the tick box beside it, where there is one.
    ticked: bool | None = None


def units_of(document: Document) -> list[Unit]:
    """One unit for each of the document's sentences, in order."""
    return [_unit(sentence) for sentence in document.sentences]


def _unit(sentence: Sentence) -> Unit:
    section, lead_in = sentence.section, sentence.lead_in or ""
    if sentence.row:
        columns = dict.fromkeys(heading.text for cell in sentence.cells for heading in cell.headings)
        lead_in = " ".join([lead_in, *columns]).strip()
    return Unit(sentence.text, section[-1] if section else "", lead_in, section[:-1], sentence.block.ticked)
