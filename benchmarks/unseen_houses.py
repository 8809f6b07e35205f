"""The default detector on fund houses that it was not trained on.

    python benchmarks/unseen_houses.py [--encoder]

Five folds by house over all the training labels, both languages at once and on regsift's own sentences,
as the shipped model is trained. Only the label files are measured on: the added labels were picked for being
hard. With --encoder each fold also tunes the third pass, which takes a quarter of an hour.
"""

import sys
import tempfile
from collections import defaultdict
from itertools import pairwise
from pathlib import Path

import numpy as np

from regsift.inference.manifest import Manifest
from regsift.rules.detection.default import KIND, DefaultDetector
from regsift.training.default.added import with_added_labels
from regsift.training.default.carrying import runs_of
from regsift.training.default.fit import THRESHOLD, fit_encoder, fit_linear_passes
from regsift.training.default.writing import written_runs
from regsift.training.folds import grouped_folds
from regsift.training.labels import read_labels

DATA = Path(__file__).resolve().parent.parent.parent / "shared" / "data"
LANGUAGES, FOLDS, TARGET = ("en", "fr"), 5, 0.90
BANDS = (0, 0.05, 0.2, 0.4, 0.6, 0.8, 0.95, 1.001)


def held_out_scores(runs, training, encoder) -> dict[str, list[tuple[float, bool]]]:
    """The score and the label of each sure sentence, by language."""
    houses = [run.house for run in runs for example in run.examples if example.weight]
    fold_of = dict(zip(houses, grouped_folds(houses, FOLDS, seed=0), strict=True))
    manifest = Manifest(KIND, LANGUAGES, {}, {"threshold": THRESHOLD, "encoder": encoder})
    pairs = defaultdict(list)
    for fold in range(FOLDS):
        train = [run for run in training if fold_of.get(run.house) != fold]
        train.sort(key=lambda run: run.language)
        with tempfile.TemporaryDirectory() as folder:
            unseen = fit_linear_passes(train, Path(folder), 0, None)
            if encoder:
                fit_encoder(train, unseen, Path(folder), 0, None)
            detector = DefaultDetector(Path(folder), manifest)
            for run in (run for run in runs if fold_of[run.house] == fold):
                scored = zip(detector.score(run.units, run.language), run.examples, strict=True)
                pairs[run.language] += [(score, one.label) for score, one in scored if one.weight == 1]
    return pairs


def main(encoder) -> None:
    labels = read_labels([DATA / "rules" / f"{language}-train.jsonl" for language in LANGUAGES])
    written = [run for language in LANGUAGES for run in written_runs(language)]
    runs = runs_of(labels, DATA)
    pairs = held_out_scores(runs, with_added_labels(runs, DATA) + written, encoder)
    for language in LANGUAGES:
        scores, rules = np.array(pairs[language]).T
        for threshold in (0.2, 0.3, THRESHOLD, 0.5):
            taken = scores >= threshold
            right = rules[taken].sum()
            precision, recall = right / taken.sum(), right / rules.sum()
            f1 = 2 * precision * recall / (precision + recall)
            print(f"{language} at {threshold}: precision {precision:.3f}, recall {recall:.3f}, F1 {f1:.3f}")
    print(f"target: F1 {TARGET:.2f} at {THRESHOLD}, with the encoder")
    scores, rules = np.array([pair for language in LANGUAGES for pair in pairs[language]]).T
    for low, high in pairwise(BANDS):
        band = (scores >= low) & (scores < high)
        print(
            f"scores from {low} to {min(high, 1)}: {band.sum():,} sentences, {rules[band].mean():.1%} rules"
        )


if __name__ == "__main__":
    main(encoder="--encoder" in sys.argv)
