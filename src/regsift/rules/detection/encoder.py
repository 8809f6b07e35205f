"""The default detector's third pass: a small transformer, for the sentences that the first two leave open."""

from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import numpy as np

from regsift.inference.manifest import damaged
from regsift.inference.runtime import load_arrays, model_threads, open_session
from regsift.rules.detection.linear import Floats
from regsift.rules.detection.pieces import Encoded, Splitter
from regsift.rules.detection.units import Unit

GRAPH, VOCABULARY, VECTORS = "encoder.onnx", "pieces.npz", "vectors.npy"


class Encoder:
    def __init__(self, folder: Path) -> None:
        # One sentence is too little work to share out well, so the cores each take their own.
        self._session = open_session(folder / GRAPH, threads=1)
        arrays = load_arrays(folder / VOCABULARY)
        try:
            pieces = arrays["pieces"].tobytes().decode().split("\n")
            self._splitter = Splitter(pieces, arrays["scores"].tolist())
            self._scales = arrays["scales"]
        except (KeyError, ValueError) as error:
            raise damaged(folder / VOCABULARY) from error
        try:
            # Mapped, not read: a document uses few of the rows.
            self._vectors = np.asarray(np.load(folder / VECTORS, mmap_mode="r"))
        except (OSError, ValueError, EOFError) as error:
            raise damaged(folder / VECTORS) from error

    def logits(self, units: Sequence[Unit], meanwhile: Callable[[], None] | None = None) -> Floats:
        """ONNX Runtime lets go of the interpreter, so `meanwhile` runs in this thread at the same time."""
        encoded = [self._splitter.encode(unit) for unit in units]
        distinct = list(dict.fromkeys(encoded))
        with ThreadPoolExecutor(model_threads()) as pool:
            coming = pool.map(self._logit, distinct)
            if meanwhile:
                meanwhile()
            found = dict(zip(distinct, coming, strict=True))
        return np.array([found[item] for item in encoded])

    def _logit(self, item: Encoded) -> float:
        """One at a time: integer arithmetic is scaled to its input, so a batch would sway its members."""
        pieces = np.array([item.pieces])
        vectors = self._vectors[pieces] * self._scales[pieces, None]
        own = (np.arange(len(item.pieces)) >= item.own).astype(np.float32)[None, :, None]
        feed = {"vectors": vectors, "own": own, "places": np.arange(len(item.pieces), dtype=np.int64)}
        return float(self._session.run(None, feed)[0].item())
