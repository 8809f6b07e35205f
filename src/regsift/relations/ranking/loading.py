"""Choosing and loading a ranker."""

import os
from functools import lru_cache
from pathlib import Path

from regsift.errors import InputError
from regsift.inference.folders import SHIPPED, find_model
from regsift.inference.manifest import damaged, read_manifest
from regsift.inference.runtime import load_arrays
from regsift.relations.ranking.default import ranker as default
from regsift.relations.ranking.hybrid import ranker as hybrid
from regsift.relations.ranking.triples import Ranker
from regsift.relations.ranking.weights import WEIGHTS


def load_ranker(model: str | os.PathLike[str] | None = None) -> Ranker:
    """The default ranker, "hybrid", or the one in a folder that `regsift train` wrote."""
    # The default's folder is named after its kind, since "default" is the detector's.
    if model is None or model in ("default", default.KIND):
        folder = SHIPPED / default.KIND
    else:
        folder = find_model(model, ("default", hybrid.KIND))
    manifest = read_manifest(folder)
    return _load(folder.absolute(), manifest.kind, manifest.version)


@lru_cache(maxsize=4)
def _load(folder: Path, kind: str, version: str) -> Ranker:
    if kind not in (default.KIND, hybrid.KIND):
        raise InputError(folder, f"this is a model of kind {kind}, which ranks no triples. Give a ranker.")
    arrays = load_arrays(folder / WEIGHTS)
    try:
        if kind == hybrid.KIND:
            return hybrid.HybridRanker.from_arrays(arrays, version)
        return default.DefaultRanker.from_arrays(arrays, version)
    except KeyError as error:
        raise damaged(folder / WEIGHTS) from error
