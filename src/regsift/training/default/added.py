"""Model-made labels for sentences that the label files leave out, kept in `added.txt`.

The documents belong to others, so a sentence is known only by its digest.

@ file.pdf house en             a document; the house is "-" where it mixes several
0a1b2c3d4e5f 1?                 1 a rule, 0 not a rule, ? unsure
"""

from collections.abc import Iterable
from dataclasses import replace
from hashlib import sha256
from pathlib import Path

from regsift.document import read
from regsift.rules.detection.units import units_of
from regsift.training.default.carrying import files_under, squeezed
from regsift.training.default.examples import Example, Run

_LABELS = Path(__file__).with_name("added.txt")


def digest(text: str) -> str:
    return sha256(squeezed(text).encode()).hexdigest()[:12]


def with_added_labels(runs: Iterable[Run], documents: Path, labels: Path = _LABELS) -> list[Run]:
    """The runs with more of their sentences labelled, and a run for each other labelled document at hand."""
    files, result = files_under(documents), list(runs)
    for part in labels.read_text("utf-8").split("\n@ ")[1:]:
        header, *lines = part.splitlines()
        name, house, language = header.split()
        if name not in files:
            continue
        if all(run.document != name for run in result):
            examples = tuple(Example(unit, None) for unit in units_of(read(files[name])))
            result.append(Run(language, house.strip("-"), examples, name))
        marks = dict(line.split() for line in lines)
        result = [_marked(run, marks) if run.document == name else run for run in result]
    return result


def _marked(run: Run, marks: dict[str, str]) -> Run:
    """Uses up each mark, so that a sentence that the document repeats counts once."""
    examples = list(run.examples)
    for place, example in enumerate(examples):
        if example.label is None and (mark := marks.pop(digest(example.unit.text), None)):
            examples[place] = Example(example.unit, mark.startswith("1"), unsure=mark.endswith("?"))
    return replace(run, examples=tuple(examples))
