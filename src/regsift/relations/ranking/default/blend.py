"""One estimate from named features: a linear model and decision trees, added together."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, fields
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from regsift.relations.ranking.weights import Arrays, unpack_names

Floats = NDArray[np.floating[Any]]
Integers = NDArray[np.integer[Any]]


class Features(NamedTuple):
    # Words and facts, of which a row has a few among very many.
    terms: Mapping[str, float]
    # Lengths and shares, which every row has.
    measures: Mapping[str, float]


@dataclass(frozen=True, eq=False)
class Blend:
    """The columns are the terms, and after them the measures."""

    names: NDArray[np.uint8]
    # For each term. If there are any, a row's terms are multiplied by them and scaled to length 1 (tf-idf).
    rarities: Floats
    # For each measure: its mean, from which its effect is counted.
    centres: Floats
    weights: Floats
    bias: Floats
    # All the trees' nodes in one list. A leaf is its own child. A node's value is the mean of its leaves'.
    roots: Integers
    asks: Integers
    thresholds: Floats
    children: Integers
    values: Floats
    depth: Integers

    @classmethod
    def from_arrays(cls, arrays: Arrays, name: str) -> "Blend":
        return cls(**{field.name: arrays[f"{name}.{field.name}"] for field in fields(cls)})

    def arrays(self, name: str) -> Arrays:
        return {f"{name}.{field.name}": getattr(self, field.name) for field in fields(self)}

    @cached_property
    def _names(self) -> list[str]:
        return unpack_names(self.names)

    @cached_property
    def _columns(self) -> dict[str, int]:
        return {name: column for column, name in enumerate(self._names)}

    def estimate(self, features: Features) -> float:
        row = self._row(features)
        *_, leaves = self._descend(row)
        return float(self.bias + self.weights[row[0]] @ row[1] + self.values[leaves].sum())

    def shares(self, features: Features) -> dict[str, float]:
        """What each feature adds to the estimate. A tree's step is put down to what it asked for."""
        columns, values = row = self._row(features)
        found: dict[int, float] = defaultdict(
            float, zip(columns.tolist(), self.weights[columns] * values, strict=True)
        )
        above = self.roots
        for nodes in self._descend(row):
            steps = self.values[nodes] - self.values[above]
            for column, step in zip(self.asks[above].tolist(), steps, strict=True):
                found[column] += step
            above = nodes
        value_of = dict(zip(columns.tolist(), values, strict=True))
        return {self._described(at, value_of.get(at)): float(share) for at, share in found.items()}

    def _described(self, column: int, value: float | None) -> str:
        name = self._names[column]
        if value is None:
            return f"lacks: {name}"
        if column < len(self._names) - len(self.centres):
            return name
        return f"{name} {'above' if value > 0 else 'below'} average"

    def _row(self, features: Features) -> tuple[Integers, Floats]:
        known = {
            self._columns[term]: value for term, value in features.terms.items() if term in self._columns
        }
        columns, values = np.array(list(known), np.intp), np.array(list(known.values()))
        if len(self.rarities) and known:
            values *= self.rarities[columns]
            values /= np.linalg.norm(values)
        measured = np.arange(len(self._names) - len(self.centres), len(self._names))
        measures = np.array([features.measures.get(self._names[column], 0.0) for column in measured])
        return np.concatenate([columns, measured]), np.concatenate([values, measures - self.centres])

    def _descend(self, row: tuple[Integers, Floats]) -> Iterator[Integers]:
        """Where the row stands in every tree, level by level."""
        full = np.zeros(len(self._names), np.float32)
        full[row[0]] = row[1]
        nodes = self.roots
        yield nodes
        for _ in range(int(self.depth)):
            nodes = self.children[nodes, (full[self.asks[nodes]] > self.thresholds[nodes]).astype(np.intp)]
            yield nodes
