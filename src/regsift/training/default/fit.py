"""Training the default detector, from labelled sentences to a model folder."""

from collections.abc import Mapping, Sequence
from itertools import accumulate, pairwise
from pathlib import Path
from typing import Any

import numpy as np
from sklearn.linear_model import LogisticRegression

from regsift.inference.manifest import Manifest, write_manifest
from regsift.rules.detection.context import context_features, sigmoid
from regsift.rules.detection.default import KIND, WEIGHTS
from regsift.rules.detection.linear import Floats
from regsift.training.default.added import with_added_labels
from regsift.training.default.carrying import runs_of
from regsift.training.default.examples import Run
from regsift.training.default.regression import Regression
from regsift.training.default.writing import written_runs
from regsift.training.folds import Indices, grouped_folds, random_folds, splits
from regsift.training.labels import LabelledSentence
from regsift.work import Progress

# Below one half, because a missed rule costs an analyst more than a false one.
THRESHOLD = 0.4
_FOLDS = 5
_WEIGHT_LEVELS = 127


def train_default(
    sentences: Sequence[LabelledSentence],
    folder: Path,
    *,
    seed: int,
    trained_on: Mapping[str, Any],
    progress: Progress | None = None,
    encoder: bool = False,
    documents: Path | None = None,
    written: bool = True,
) -> None:
    """Writes one model for all the sentences' languages into an empty folder.

    With `documents`, labels are carried over to regsift's own sentences of each document found under it.
    `written` adds the packaged model-written sentences, and the packaged labels of documents found there.
    `encoder` downloads and fine-tunes the third pass.
    """
    languages = tuple(sorted({sentence.language for sentence in sentences}))
    added = [run for language in languages for run in written_runs(language)] if written else []
    real = runs_of(sentences, documents)
    given = _count_labelled(real)
    if written and documents:
        real = [run for run in with_added_labels(real, documents) if run.language in languages]
    runs = sorted([*real, *added], key=lambda run: run.language)
    unseen = fit_linear_passes(runs, folder, seed, None if encoder else progress)
    about = {
        **trained_on,
        "model_written_sentences": _count_labelled(added),
        "added_model_labels": _count_labelled(real) - given,
    }
    if encoder:
        about["encoder"] = fit_encoder(runs, unseen, folder, seed, progress)
    write_manifest(folder, Manifest(KIND, languages, about, {"threshold": THRESHOLD, "encoder": encoder}))


def fit_linear_passes(runs: Sequence[Run], folder: Path, seed: int, progress: Progress | None) -> Floats:
    """Saves the first two passes. Returns each example's first-pass logit from a fit that left it out.

    The second pass learns from those, so that its scores are calibrated for houses that it has never seen.
    """
    regression, folds = Regression(runs, seed), _folds(runs, seed)
    unseen = np.zeros(len(folds))
    for done, (train, test) in enumerate(splits(folds), 1):
        unseen[test] = regression.logits(test, *regression.fit(train))
        if progress:
            progress(done, _FOLDS)
    weights, bias = regression.fit(np.arange(len(folds)))
    table = regression.by_field(weights)
    scale = np.abs(table).max() / _WEIGHT_LEVELS
    ngrams = np.round(table / scale).astype(np.int8)
    np.savez_compressed(
        folder / WEIGHTS, ngrams=ngrams, scale=scale, bias=bias, context=_fit_context(runs, unseen)
    )
    return unseen


def _count_labelled(runs: Sequence[Run]) -> int:
    return sum(example.label is not None for run in runs for example in run.examples)


def _folds(runs: Sequence[Run], seed: int) -> Indices:
    """By fund house, where every fold then leaves both classes to learn from. Otherwise at random."""
    labels = [example.label for run in runs for example in run.examples]
    if len({run.house for run in runs if run.house}) >= _FOLDS:
        houses = [run.house or number for number, run in enumerate(runs) for _ in run.examples]
        folds = grouped_folds(houses, _FOLDS, seed)
        if all({True, False} <= {labels[index] for index in train} for train, _ in splits(folds)):
            return folds
    return random_folds(labels, _FOLDS, seed)


def _fit_context(runs: Sequence[Run], logits: Floats) -> Floats:
    """Written runs are left out: their sentences are lifelike, but their share of rules is not."""
    bounds = pairwise(accumulate((len(run.examples) for run in runs), initial=0))
    real = [(run, logits[start:end]) for run, (start, end) in zip(runs, bounds, strict=True) if run.house]
    features = np.vstack([context_features(run.units, part) for run, part in real])
    examples = [example for run, _ in real for example in run.examples]
    model = LogisticRegression(fit_intercept=False, solver="newton-cholesky")
    model.fit(features, [bool(e.label) for e in examples], sample_weight=[e.weight**2 for e in examples])
    return np.asarray(model.coef_[0])


def fit_encoder(
    runs: Sequence[Run], unseen: Floats, folder: Path, seed: int, progress: Progress | None
) -> str:
    """Returns the name of the model that it started from."""
    from regsift.training.default.export import export_encoder
    from regsift.training.default.pretrained import ENCODER, load_pretrained
    from regsift.training.default.tuning import tune

    examples = [example for run in runs for example in run.examples]
    errors = np.abs(sigmoid(unseen + 0.5) - [example.target for example in examples])
    labelled = [index for index, example in enumerate(examples) if example.label is not None]
    pretrained = load_pretrained(example.unit for example in examples)
    network = tune(pretrained, [examples[index] for index in labelled], errors[labelled], seed, progress)
    export_encoder(network, pretrained, folder)
    return ENCODER
