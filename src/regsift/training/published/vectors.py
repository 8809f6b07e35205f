"""Word vectors, and GloVe's text format for them: a word and its numbers on each line."""

from collections.abc import Container
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from regsift.errors import InputError
from regsift.rules.detection.published import tokenise
from regsift.training.published.streams import text_lines

_NOT_GLOVE = "Give a GloVe text file, with a word and its numbers on each line."


@dataclass(frozen=True, slots=True, eq=False)
class Vectors:
    words: tuple[str, ...]
    values: NDArray[np.float32]


def write_vectors(path: Path, vectors: Vectors) -> None:
    with path.open("w", encoding="utf-8", newline="\n") as file:
        for word, row in zip(vectors.words, vectors.values.tolist(), strict=True):
            file.write(" ".join([word, *(f"{number:.5f}" for number in row)]) + "\n")


def read_vectors(path: Path, wanted: Container[str], others: int) -> Vectors:
    """The `wanted` words of a file, and its first `others`: such files put the common words first."""
    rows: dict[str, NDArray[np.float32]] = {}
    size = 0
    for number, line in enumerate(text_lines(path), 1):
        if not line.strip():
            continue
        size = size or _size(line)
        if not size:
            continue
        tokens = tokenise(line.split(maxsplit=1)[0])
        if len(tokens) != 1 or tokens[0] in rows or not (len(rows) < others or tokens[0] in wanted):
            continue
        fields = line.split()
        # Some published files have "words" with spaces in them, which no token can match.
        if len(fields) <= size + 1:
            rows[tokens[0]] = _numbers(fields[1:], size, path, number)
    if not rows:
        raise InputError(path, f"it holds no word vectors. {_NOT_GLOVE}")
    return Vectors(tuple(rows), np.stack(list(rows.values())))


def _size(line: str) -> int:
    """The vectors' size, or 0 for the line of two counts that word2vec and fastText put first."""
    fields = line.split()
    return 0 if len(fields) == 2 and all(field.isdecimal() for field in fields) else len(fields) - 1


def _numbers(fields: list[str], size: int, path: Path, line: int) -> NDArray[np.float32]:
    problem = InputError(path, f"line {line} is not a word and {size} numbers. {_NOT_GLOVE}")
    try:
        numbers = np.array(fields, np.float32)
    except ValueError as error:
        raise problem from error
    if len(numbers) != size or not np.isfinite(numbers).all():
        raise problem
    return numbers
