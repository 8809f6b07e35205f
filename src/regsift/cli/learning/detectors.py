"""`train` and `evaluate` for the rule detectors."""

from collections.abc import Mapping, Sequence
from dataclasses import asdict, replace
from itertools import product
from pathlib import Path
from typing import TYPE_CHECKING

from regsift import __version__
from regsift.cli.common import progress_bar
from regsift.cli.learning.figures import Figures, FigureTable
from regsift.cli.learning.options import NETWORKS, Choices, Model
from regsift.output.terminal import print_message
from regsift.rules.detection.loading import load_detector
from regsift.training import evaluation
from regsift.training.evaluation import MEASURES, Evaluation, Outcome
from regsift.training.labels import LabelledSentence, by_language, check_enough, describe, read_labels
from regsift.training.runs import RunLog, digest
from regsift.work import Progress

if TYPE_CHECKING:
    from regsift.training.published.vectors import Vectors


def train(model: Model, labels: Sequence[Path], choices: Choices, folder: Path) -> None:
    sentences = read_labels(labels, choices.language)
    if model != Model.GLOVE:
        check_enough(sentences)
    vectors = {} if model == Model.DEFAULT else _vectors(sentences, choices)
    with progress_bar(f"Training {model}") as progress:
        _fit(model, labels, sentences, vectors, choices, folder, progress)


def _vectors(sentences: Sequence[LabelledSentence], choices: Choices) -> dict[str, "Vectors"]:
    from regsift.training.published.corpus import read_corpora
    from regsift.training.published.detectors import check_corpora, vectors_for

    with progress_bar("Reading the corpus") as progress:
        corpora = read_corpora(choices.corpus or (), progress)
    check_corpora(corpora, sentences)
    vectors = {}
    for language in by_language(sentences):
        with progress_bar(f"GloVe ({language})") as progress:
            vectors[language] = vectors_for(
                language, sentences, corpora, choices.vectors, seed=choices.seed, progress=progress
            )
        print_message(f"GloVe ({language}): {len(vectors[language].words):,} words")
    return vectors


def _fit(
    model: Model,
    labels: Sequence[Path],
    sentences: Sequence[LabelledSentence],
    vectors: Mapping[str, "Vectors"],
    choices: Choices,
    folder: Path,
    progress: Progress | None = None,
) -> None:
    trained_on = {**describe(labels, sentences), "seed": choices.seed}
    if model == Model.DEFAULT:
        from regsift.training.default.fit import train_default

        train_default(
            sentences,
            folder,
            seed=choices.seed,
            trained_on=trained_on,
            progress=progress,
            encoder=choices.encoder,
            documents=choices.documents,
            written=not choices.no_written,
        )
        return

    from regsift.training.published.detectors import save_vectors, train_published
    from regsift.training.published.fitting import RATE, Recipe

    trained_on["corpus"] = [path.name for path in choices.corpus or ()]
    trained_on["vectors"] = choices.vectors and choices.vectors.name
    if model == Model.GLOVE:
        save_vectors(vectors, folder, trained_on)
        return
    recipe = Recipe(choices.rate or RATE, choices.epochs, choices.word_dropout or 0.0)
    train_published(
        model,
        sentences,
        vectors,
        folder,
        recipe=recipe,
        seed=choices.seed,
        trained_on=trained_on,
        progress=progress,
    )


def held_out(trained: str, labels: Sequence[Path], language: str | None) -> Figures:
    detector = load_detector(trained)
    groups = by_language(read_labels(labels, language))
    return _figures([
        Evaluation(detector.version, code, "held out", (evaluation.try_detector(detector, group),))
        for code, group in groups.items()
    ])  # fmt: skip


def cross_validated(
    models: Sequence[Model],
    labels: Sequence[Path],
    choices: Choices,
    ways: Sequence[str],
    count: int,
    sample: int | None,
    log: RunLog,
) -> Figures:
    sentences = read_labels(labels, choices.language)
    check_enough(sentences)
    groups = {
        language: evaluation.subsample(group, sample, choices.seed)
        for language, group in by_language(sentences).items()
    }
    plans = [
        (language, by, evaluation.make_folds(group, by, count, choices.seed))
        for language, group in groups.items()
        for by in ways or _ways(group)
    ]
    vectors = _vectors(sentences, choices) if set(models) & set(NETWORKS) else {}
    # The data decide a run, and not the names of their files.
    settings = replace(choices, corpus=None, vectors=None)
    results = []
    for (language, by, folds), model in product(plans, models):

        def trainer(part: Sequence[LabelledSentence], folder: Path, model: Model = model) -> None:
            _fit(model, labels, part, vectors, choices, folder)

        words = digest(vectors[language].values.tobytes()) if model in NETWORKS else None
        recipe = (__version__, str(model), settings, words)
        with progress_bar(f"{model}, {language}, {by} folds") as progress:
            outcomes = evaluation.cross_validate(trainer, groups[language], folds, log, recipe, progress)
        results.append(Evaluation(str(model), language, by, outcomes))
        print_message(f"Done: {model}, {language}, {by} folds ({len(results)} of {len(plans) * len(models)})")
    return _figures(results)


def _ways(sentences: Sequence[LabelledSentence]) -> list[str]:
    houses = {sentence.house.casefold() for sentence in sentences}
    return ["random", "house"] if len(houses) > 1 and "" not in houses else ["random"]


def _figures(results: Sequence[Evaluation]) -> Figures:
    columns = ["Language", "Folds", "Model", "Accuracy", "Precision", "Recall", "F1", "Pooled F1", "Seconds"]
    rows = [
        [
            result.language,
            result.folds if len(result.outcomes) == 1 else f"{len(result.outcomes)} {result.folds}",
            result.model,
            *(_percent(result, measure) for measure in MEASURES),
            None if (f1 := result.pooled.measure("f1")) is None else f"{100 * f1:.1f}",
            f"{_seconds(result.pooled):.1e}",
        ]
        for result in results
    ]
    note = (
        "In percent: mean ± standard deviation over the folds. Seconds are processor time for one sentence."
    )
    table = FigureTable("Rule detection", 3, columns, rows, note)
    return Figures({"results": [_result_json(result) for result in results]}, [table])


def _percent(result: Evaluation, measure: str) -> str | None:
    if (spread := result.spread(measure)) is None:
        return None
    return f"{100 * spread[0]:.1f}" + (f" ± {100 * spread[1]:.1f}" if len(result.outcomes) > 1 else "")


def _seconds(outcome: Outcome) -> float:
    return outcome.seconds / max(outcome.sentences, 1)


def _result_json(result: Evaluation) -> dict[str, object]:
    def measure_json(name: str) -> dict[str, float | None]:
        mean, deviation = result.spread(name) or (None, None)
        return {"mean": mean, "deviation": deviation, "pooled": result.pooled.measure(name)}

    return {
        "model": result.model,
        "language": result.language,
        "by": result.folds,
        "sentences": result.pooled.sentences,
        **{name: measure_json(name) for name in MEASURES},
        "seconds_a_sentence": _seconds(result.pooled),
        "folds": [asdict(outcome) for outcome in result.outcomes],
    }
