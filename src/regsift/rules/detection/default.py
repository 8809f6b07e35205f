"""The default detector: three passes, each dearer than the last and spent on fewer doubts.

A linear model scores every sentence. A second one corrects each score by its neighbours'. An encoder,
where the model has one, then reads the few sentences that are still open.
"""

from collections.abc import Sequence
from functools import cached_property, partial
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from regsift.inference.manifest import MANIFEST, Manifest, check_language, damaged
from regsift.inference.runtime import load_arrays
from regsift.rules.detection.context import context_features, sigmoid
from regsift.rules.detection.encoder import Encoder
from regsift.rules.detection.linear import linear_logits
from regsift.rules.detection.signs import cannot_be_rule, states_bound
from regsift.rules.detection.units import Meanwhile, Unit

KIND = "default"
WEIGHTS = "linear.npz"

# The logits between which a sentence is open. The encoder seldom overturns one outside them.
_OPEN_FROM, _OPEN_TO = -1.4, 0.6
_ENCODER_SHARE = 0.4
# A numeric bound is the worst thing to miss: it is read again from further down, and given the doubt.
_BOUND_OPEN_FROM, _BOUND_BENEFIT = -3.5, 0.6


class DefaultDetector:
    def __init__(self, folder: Path, manifest: Manifest) -> None:
        self.version, self.languages, self._folder = manifest.version, manifest.languages, folder
        try:
            self.threshold = float(manifest.settings["threshold"])
            self._has_encoder = bool(manifest.settings["encoder"])
        except (KeyError, TypeError, ValueError) as error:
            raise damaged(folder / MANIFEST) from error
        arrays = load_arrays(folder / WEIGHTS)
        try:
            self._ngrams, self._scale, self._bias = (
                arrays["ngrams"],
                float(arrays["scale"]),
                float(arrays["bias"]),
            )
            self._context = arrays["context"]
        except KeyError as error:
            raise damaged(folder / WEIGHTS) from error

    def score(
        self, units: Sequence[Unit], language: str, meanwhile: Meanwhile | None = None
    ) -> NDArray[np.float32]:
        check_language(self._folder, self.languages, language)
        if not units:
            return np.zeros(0, np.float32)
        first = linear_logits(units, language, self._ngrams) * self._scale + self._bias
        logits = context_features(units, first) @ self._context
        logits[[cannot_be_rule(unit) for unit in units]] = -np.inf
        low = np.flatnonzero((logits > _BOUND_OPEN_FROM) & (logits < _OPEN_TO)).tolist()
        bounds = [place for place in low if states_bound(units[place], language)]
        places = sorted({*bounds, *(place for place in low if logits[place] > _OPEN_FROM)})
        if self._has_encoder and places:
            ahead = partial(meanwhile, sigmoid(logits).tolist()) if meanwhile else None
            read = self._encoder.logits([units[place] for place in places], ahead)
            logits[places] += _ENCODER_SHARE * (read - logits[places])
        logits[bounds] += _BOUND_BENEFIT
        return sigmoid(logits).astype(np.float32)

    @cached_property
    def _encoder(self) -> Encoder:
        return Encoder(self._folder)
