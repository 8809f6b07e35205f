"""The default detector."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from regsift.inference.manifest import Manifest
from regsift.inference.runtime import load_arrays
from regsift.rules.detection.features import features
from regsift.rules.detection.units import Unit

KIND = "default"


class DefaultDetector:
    def __init__(self, folder: Path, manifest: Manifest) -> None:
        self.threshold, self.version = float(manifest.settings["threshold"]), manifest.version
        self._arrays = load_arrays(folder / "words.npz")

    def score(self, units: Sequence[Unit], language: str) -> NDArray[np.float32]:
        logits = np.full(len(units), self._arrays["bias"])
        for field, weights in zip(("text", "lead_in", "heading"), self._arrays["weights"], strict=True):
            found = features([getattr(unit, field) for unit in units], language)
            sums = np.bincount(found.rows, weights[found.columns] * found.values, len(units))
            logits += sums * self._arrays["scale"]
        return (1 / (1 + np.exp(-logits))).astype(np.float32)
