"""Rows of named features as sparse matrices."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from itertools import chain

import numpy as np
from scipy import sparse


def common_names(rows: Iterable[Iterable[str]], least: int) -> list[str]:
    """The features that at least so many rows have."""
    return sorted(name for name, count in Counter(chain.from_iterable(rows)).items() if count >= least)


def matrix_of(rows: Sequence[Mapping[str, float]], names: Sequence[str]) -> sparse.csr_array:
    column_of = {name: column for column, name in enumerate(names)}
    known = [{column_of[name]: value for name, value in row.items() if name in column_of} for row in rows]
    # scikit-learn takes only 32-bit indices.
    starts = np.cumsum([0, *map(len, known)], dtype=np.int32)
    columns = np.fromiter(chain.from_iterable(known), np.int32)
    values = np.fromiter(chain.from_iterable(row.values() for row in known), np.float64)
    return sparse.csr_array((values, columns, starts), shape=(len(rows), len(names)))
