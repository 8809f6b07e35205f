"""`train` and `evaluate` for the rankers."""

from collections.abc import Sequence
from pathlib import Path

from regsift.cli.common import progress_bar
from regsift.cli.learning.figures import Figures, FigureTable
from regsift.cli.learning.ndcg import ndcg_cells, ndcg_json, ndcg_titles, role_table
from regsift.cli.learning.options import Choices, Model
from regsift.inference.manifest import Manifest, write_manifest
from regsift.output.terminal import print_message
from regsift.relations.ranking.hybrid.features import PARSER, hybrid_features, load_parser
from regsift.relations.ranking.weights import save_weights
from regsift.training.ranking import evaluation
from regsift.training.ranking.default import MIN_LINKS_OF_EACH_KIND, FeatureStore, enough_links, fit_default
from regsift.training.ranking.hybrid import BaseClassifiers, BaseRecipe, MetaRecipe
from regsift.training.ranking.ratings import Ratings, check_all_classes, check_rated, read_ratings


def _read(models: Sequence[Model], labels: Sequence[Path], choices: Choices) -> Ratings:
    ratings = read_ratings(labels, choices.links or (), choices.passages)
    check_rated(ratings.rated)
    if Model.HYBRID in models:
        check_all_classes(ratings.rated)
    if Model.RANKER in models and not enough_links(ratings.linked):
        print_message(
            f"Links are validated as regsift ships: refitting that takes {MIN_LINKS_OF_EACH_KIND} valid and "
            f"{MIN_LINKS_OF_EACH_KIND} invalid ones in a LINK column."
        )
    return ratings


def train(model: Model, labels: Sequence[Path], choices: Choices, folder: Path) -> None:
    ratings = _read([model], labels, choices)
    rated, linked = ratings.rated, ratings.linked
    trained_on = {"files": [path.name for path in (*labels, *(choices.links or ()))], "seed": choices.seed}
    print_message(f"Training {model} on {len(rated):,} rated rows")
    if model == Model.HYBRID:
        triples = [row.triple for row in rated]
        features = dict(zip(triples, hybrid_features(triples), strict=True))
        arrays = BaseClassifiers(rated, features, BaseRecipe(), choices.seed).ranker(MetaRecipe()).arrays()
        trained_on["rated"] = sum(row.agreed is not None for row in rated)
        trained_on["parser"] = f"{PARSER} {load_parser().meta['version']}"
    else:
        arrays = fit_default(rated, linked, FeatureStore([*rated, *linked]), choices.seed).arrays()
        trained_on |= {"rated": len(rated), "links": len(linked) if enough_links(linked) else "as shipped"}
    save_weights(folder, arrays)
    write_manifest(folder, Manifest(str(model), ("en",), trained_on))


def cross_validated(
    models: Sequence[Model],
    labels: Sequence[Path],
    choices: Choices,
    ways: Sequence[str],
    count: int,
    compare: bool,
) -> Figures:
    ratings = _read(models, labels, choices)
    several_filings = len({row.filing for row in ratings.rated}) > 1
    results: list[evaluation.RankerEvaluation] = []
    for model in models:
        make_trial = evaluation.hybrid_trial if model == Model.HYBRID else evaluation.default_trial
        trial = make_trial(ratings, choices.seed, compare=compare)
        for by in ways or (["random", "filing"] if several_filings else ["random"]):
            with progress_bar(f"{model}, {by} folds") as progress:
                results += evaluation.cross_validate(trial, ratings.rated, by, count, choices.seed, progress)
            print_message(f"Done: {model}, {by} folds")
    unlabelled = sum(row.agreed is not None and row.link is None for row in ratings.rated)
    return _figures(results, unlabelled)


def _figures(results: Sequence[evaluation.RankerEvaluation], unlabelled: int) -> Figures:
    columns = ["Model", "Folds", "Accuracy", "Macro F1", "Links", *ndcg_titles(results[0].ndcg)]
    rows = [
        [r.model, f"{r.count} {r.folds}", r.accuracy, r.macro_f1, r.link_accuracy, *ndcg_cells(r.ndcg)]
        for r in results
    ]
    note = f"On the {results[0].ndcg.rows:,} rows whose raters agree. V is a link labelled B."
    if unlabelled:
        note += f" Links without a label count as invalid: {unlabelled:,} here."
    whole = [result for result in results if result.model in tuple(Model)]
    by_role = role_table([f"{r.model}, {r.folds}" for r in whole], [r.ndcg for r in whole])
    objects = [
        {
            "model": result.model,
            "by": result.folds,
            "folds": result.count,
            "accuracy": result.accuracy,
            "macro_f1": result.macro_f1,
            "link_accuracy": result.link_accuracy,
            **ndcg_json(result.ndcg),
        }
        for result in results
    ]
    return Figures({"results": objects}, [FigureTable("Ranking", 2, columns, rows, note), by_role])
