"""A user's table of triples, with the columns of the FEIII 2017 challenge, and ranking all its rows."""

import os
from collections import Counter
from collections.abc import Collection, Mapping
from dataclasses import dataclass

from regsift.errors import InputError
from regsift.relations.ranking.loading import load_ranker
from regsift.relations.ranking.triples import Ranking, Relevance, Triple
from regsift.sheets import Table, read_table
from regsift.work import Progress

ID, FILER, ENTITY, ROLE, PASSAGE = (
    "UNIQUE_ID",
    "FILER_NAME",
    "MENTIONED_FINANCIAL_ENTITY",
    "ROLE",
    "THREE_SENTENCES",
)
_RANKED_TOGETHER = 200


@dataclass(frozen=True, slots=True)
class RankedTable:
    """`triples` and `rankings` have one entry for each of the table's rows, in its order."""

    table: Table
    triples: tuple[Triple, ...]
    rankings: tuple[Ranking, ...]
    model: str

    @property
    def validates(self) -> bool:
        return any(ranking.validity is not None for ranking in self.rankings)

    def by_role(self) -> Mapping[str, Counter[Relevance]]:
        """How many rows of each role fall in each class."""
        counts: dict[str, Counter[Relevance]] = {}
        for triple, ranking in zip(self.triples, self.rankings, strict=True):
            counts.setdefault(triple.plain_role, Counter())[ranking.relevance] += 1
        return dict(sorted(counts.items()))


def read_triples(path: str | os.PathLike[str], optional: Collection[str] = ()) -> tuple[Table, list[Triple]]:
    table = read_table(path, (ENTITY, ROLE, PASSAGE), (ID, FILER, *optional))
    if not table.rows:
        raise InputError(path, "it has column names, but no rows. Check that it is the right file.")
    columns = (table.texts(field) for field in (FILER, ENTITY, ROLE, PASSAGE))
    return table, [Triple(*cells) for cells in zip(*columns, strict=True)]


def rank_file(
    path: str | os.PathLike[str],
    *,
    model: str | os.PathLike[str] | None = None,
    reasons: int = 0,
    progress: Progress | None = None,
) -> RankedTable:
    """Ranks every row of a CSV file or workbook. A row without a passage gets the score 0."""
    table, triples = read_triples(path)
    ranker = load_ranker(model)
    # Rows of one passage go together, so that it is analysed once.
    distinct = sorted({triple for triple in triples if triple.passage}, key=lambda triple: triple.passage)
    if not distinct:
        raise InputError(path, f"the column {PASSAGE} is empty. Put each row's passage there.")
    found: dict[Triple, Ranking] = {}
    for start in range(0, len(distinct), _RANKED_TOGETHER):
        part = distinct[start : start + _RANKED_TOGETHER]
        found |= zip(part, ranker.rank(part, reasons=reasons), strict=True)
        if progress:
            progress(len(found), len(distinct))
    nothing = Ranking(0.0, "I", 0.0, None if found[distinct[0]].validity is None else 0.0)
    rankings = tuple(found.get(triple, nothing) for triple in triples)
    return RankedTable(table, tuple(triples), rankings, ranker.version)
