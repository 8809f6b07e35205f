"""`evaluate --truth`: a ranking against the challenge's labels. It needs no extra."""

from collections.abc import Sequence
from pathlib import Path

from regsift.cli.learning.figures import Figures, FigureTable
from regsift.output.terminal import print_message
from regsift.output.wording import counted
from regsift.relations.ranking.ndcg import Ndcg, measure
from regsift.relations.ranking.truth import judge_file


def against_truth(ranked: Sequence[Path], truth: Path) -> Figures:
    results, objects = [], []
    for path in ranked:
        judged, unscored = judge_file(path, truth)
        if unscored:
            print_message(f"{path}: left out {counted(unscored, 'labelled row')} without a score.", "warn")
        results.append(measure(judged))
        objects.append({"source": str(path), "unscored": unscored, **ndcg_json(results[-1])})
    names = [path.name for path in ranked]
    rows = [[name, result.rows, *ndcg_cells(result)] for name, result in zip(names, results, strict=True)]
    overall = FigureTable("NDCG", 1, ["File", "Rows", *ndcg_titles(results[0])], rows)
    return Figures({"results": objects}, [overall, role_table(names, results)])


def ndcg_json(result: Ndcg) -> dict[str, object]:
    return {
        "rows": result.rows,
        **result.variants,
        "official": result.official,
        "by_role": dict(result.by_role),
    }


def ndcg_titles(result: Ndcg) -> list[str]:
    return [*result.variants, "Official"]


def ndcg_cells(result: Ndcg) -> list[float | None]:
    return [*result.variants.values(), result.official]


def role_table(names: Sequence[str], results: Sequence[Ndcg]) -> FigureTable:
    roles = sorted({role for result in results for role in result.by_role})
    rows = [[role, *(result.by_role.get(role) for result in results)] for role in roles]
    return FigureTable("Official NDCG by role", 1, ["Role", *names], rows, "H gains 2, and R gains 1.")
