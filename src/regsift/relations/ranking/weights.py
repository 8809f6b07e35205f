"""A ranker's weights on disk: named arrays in one .npz file."""

from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

WEIGHTS = "weights.npz"
Arrays = Mapping[str, NDArray[Any]]


def save_weights(folder: Path, arrays: Arrays) -> None:
    named: dict[str, Any] = dict(arrays)
    np.savez_compressed(folder / WEIGHTS, **named)


def pack_names(names: Iterable[str]) -> NDArray[np.uint8]:
    """As lines of UTF-8, since NumPy would pad every string to the longest."""
    return np.frombuffer("\n".join(names).encode("utf-8", "replace"), np.uint8)


def unpack_names(packed: NDArray[np.uint8]) -> list[str]:
    return packed.tobytes().decode().split("\n")
