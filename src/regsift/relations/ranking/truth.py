"""Scored triples against a label file in the format of the challenge's organisers."""

from pathlib import Path

from regsift.errors import InputError
from regsift.relations.ranking.ndcg import Judged
from regsift.relations.ranking.tables import ID, ROLE
from regsift.relations.ranking.triples import Relevance, plain_role, relevance_named
from regsift.sheets import read_grids, read_table, tidy

# Its header is free text over several lines, so the columns are known by their places.
_ID, _FINAL_RATING, _VALIDATED = 0, 2, 5
_FORMAT = (
    "Its columns must be: id, all ratings, final rating (H, R, N or I), all validations, "
    "final validation, H+V or R+V."
)


def read_truth(path: Path) -> dict[str, tuple[Relevance, bool]]:
    """The final rating of each id, and whether its link was validated. Rows not yet rated are left out."""
    truth: dict[str, tuple[Relevance, bool]] = {}
    for row in (row for grid in read_grids(path)[:1] for row in grid.rows):
        key, rating = tidy(row.cell(_ID)), tidy(row.cell(_FINAL_RATING))
        if relevance := relevance_named(rating):
            if key in truth:
                raise InputError(path, f"the id {key!r} is there twice. Remove one of its rows.")
            truth[key] = relevance, tidy(row.cell(_VALIDATED)).upper().endswith("V")
        elif rating and truth:
            raise InputError(path, f"the final rating on line {row.number} is {rating[:40]!r}. {_FORMAT}")
    if not truth:
        raise InputError(path, f"it holds no final ratings. {_FORMAT}")
    return truth


def judge_file(ranked: Path, labels: Path) -> tuple[list[Judged], int]:
    """The rows that have both a score and a label, and the number of labels that have no score."""
    truth = read_truth(labels)
    table = read_table(ranked, (ID, ROLE, "SCORE"))
    judged = {}
    for key, role, score in zip(
        table.texts(ID), table.texts(ROLE), table.numbers("SCORE", small=True), strict=True
    ):
        if key in judged:
            raise InputError(ranked, f"the id {key!r} is there twice. Remove one of its rows.")
        if key in truth and score is not None:
            judged[key] = Judged(float(score), plain_role(role), *truth[key])
    if not judged:
        raise InputError(ranked, f"no row with a SCORE has an id of {labels}. Score it with `regsift rank`.")
    return list(judged.values()), len(truth) - len(judged)
