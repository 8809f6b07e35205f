"""The model-written training text in `written/<language>/*.txt`.

# A comment
@                               a new document
= Chapter > Section             the headings from here on
0 The Fund may hold:            1 a rule, 0 not a rule, ? either
1- bonds                        an item, whose lead-in is the last line with one dash fewer
1- Equities | 10%               a table row
"""

import re
from pathlib import Path

from regsift.rules.detection.units import Unit
from regsift.training.default.examples import Example, Run

_FOLDER = Path(__file__).parent / "written"
_LINE = re.compile(r"([01?])(-*) (.+)")


def written_runs(language: str) -> list[Run]:
    paths = sorted((_FOLDER / language).glob("*.txt"))
    documents = [part for path in paths for part in path.read_text("utf-8").split("\n@\n")]
    return [Run(language, "", parse_written(document)) for document in documents]


def parse_written(document: str) -> tuple[Example, ...]:
    examples, headings, above = list[Example](), [""], list[str]()
    for line in document.splitlines():
        if line.startswith("= "):
            headings, above = line[2:].split(" > "), []
        elif match := _LINE.fullmatch(line):
            mark, depth, text = match[1], len(match[2]), match[3].replace(" | ", "\t")
            unit = Unit(text, headings[-1], " ".join(above[:depth]), tuple(headings[:-1]))
            examples.append(Example(unit, mark != "0", unsure=mark == "?"))
            above[depth:] = [text]
        elif line and not line.startswith("#"):
            raise ValueError(f"Not a heading, a labelled line or a comment: {line!r}")
    return tuple(examples)
