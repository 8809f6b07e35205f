"""Choosing and loading a rule detector."""

from collections.abc import Sequence
from functools import lru_cache
from pathlib import Path
from typing import Protocol

import numpy as np
from numpy.typing import NDArray

from regsift.errors import InputError
from regsift.inference.folders import find_model
from regsift.inference.manifest import read_manifest
from regsift.rules.detection import default
from regsift.rules.detection.units import Meanwhile, Unit

SHIPPED_MODELS = ("default", "cnn")


class Detector(Protocol):
    @property
    def threshold(self) -> float:
        """The score from which a sentence is taken for a rule."""

    @property
    def version(self) -> str:
        """The kind of model and a digest of its weights."""

    def score(
        self, units: Sequence[Unit], language: str, meanwhile: Meanwhile | None = None
    ) -> NDArray[np.float32]:
        """The chance that each unit is a rule. The units are one document's, in its order.

        A detector with a slow last pass calls `meanwhile` during it.
        """


def load_detector(model: str | Path | None = None) -> Detector:
    """A shipped detector by name, or the one in a folder that `regsift train` wrote."""
    folder = find_model("default" if model is None else model, SHIPPED_MODELS)
    return _load(folder.absolute(), read_manifest(folder).version)


@lru_cache(maxsize=4)
def _load(folder: Path, version: str) -> Detector:
    """The version is part of the key, so that a folder that was trained anew is loaded anew."""
    manifest = read_manifest(folder)
    if manifest.kind == default.KIND:
        return default.DefaultDetector(folder, manifest)
    from regsift.rules.detection import published

    if manifest.kind in published.KINDS:
        return published.PublishedDetector(folder, manifest)
    raise InputError(
        folder, f"this is a model of kind {manifest.kind}, which finds no rules. Give a rule detector."
    )
