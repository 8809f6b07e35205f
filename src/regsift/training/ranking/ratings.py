"""Triples with people's ratings, and with labels for their links."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path

from regsift.errors import InputError, UsageError
from regsift.lexicon import load_lexicon
from regsift.mentions.names.matching import name_key
from regsift.relations.ranking.tables import ID, read_triples
from regsift.relations.ranking.triples import CLASSES, Triple, relevance_named
from regsift.sheets import Row, Table, is_missing, label_key, read_table, tidy

MIN_RATED, MIN_OF_A_CLASS = 30, 5
_NOT_ALPHANUMERIC = re.compile(r"[^0-9A-Za-z]+")
_FILING = ("FILING_DATE", "FILING_INTERVAL", "DOCUMENT_TYPE")
_LINK_COLUMNS = ("LINK", "VALID")
_TABLE_SUFFIXES = (".csv", ".tsv", ".xlsx", ".xls")


@dataclass(frozen=True)
class Rated:
    triple: Triple
    filing: str
    # One for each person who rated it, from 0 (I) to 3 (H).
    ratings: tuple[int, ...]
    # B: entity and role are both right. E: only the entity. R: only the role. U: neither.
    link: str | None

    @property
    def agreed(self) -> int | None:
        """The rating, if everyone gave the same."""
        return self.ratings[0] if len(set(self.ratings)) == 1 else None

    @property
    def filer(self) -> str:
        return name_key(self.triple.filer)

    @cached_property
    def wording(self) -> str:
        """The passage's letters and digits, which survive every way of saving its quotation marks."""
        return _NOT_ALPHANUMERIC.sub("", self.triple.passage)


@dataclass(frozen=True, slots=True)
class Ratings:
    rated: Sequence[Rated]
    linked: Sequence[Rated]


def read_ratings(paths: Sequence[Path], links: Sequence[Path] = (), passages: Path | None = None) -> Ratings:
    """A folder stands for its tables. A rated row takes its link's label from `links`, if it has none."""
    rows = [row for path in _tables(paths) for row in _rated_rows(path)]
    linked = [row for row in rows if row.link]
    linked += [row for path in _tables(links) for row in _linked_rows(path, passages)]
    label_of = {_identity(row): row.link for row in linked}
    rated = [replace(row, link=row.link or label_of.get(_identity(row))) for row in rows if row.ratings]
    return Ratings([row for row in rated if row.triple.passage], linked)


def check_rated(rated: Sequence[Rated]) -> None:
    if len(rated) < MIN_RATED:
        raise UsageError(
            f"Only {len(rated)} rows are rated. Rate at least {MIN_RATED}; some hundreds are better."
        )
    if len({rating for row in rated for rating in row.ratings}) == 1:
        raise UsageError(f"Every row is rated {CLASSES[rated[0].ratings[0]]}. Add rows of the other classes.")


def check_all_classes(rated: Sequence[Rated]) -> None:
    counts = Counter(row.agreed for row in rated)
    for rating, name in enumerate(CLASSES):
        if counts[rating] < MIN_OF_A_CLASS:
            raise UsageError(
                f"The hybrid ranker needs {MIN_OF_A_CLASS} rows of each class on which the raters agree, and "
                f"{name} has {counts[rating]}. Rate more, or use --model ranker."
            )


def _identity(row: Rated) -> tuple[str, str, str]:
    return name_key(row.triple.entity), row.triple.plain_role, row.wording


def _tables(paths: Sequence[Path]) -> Iterator[Path]:
    for path in paths:
        if not path.is_dir():
            yield path
        elif found := sorted(file for file in path.iterdir() if file.suffix.lower() in _TABLE_SUFFIXES):
            yield from found
        else:
            raise InputError(path, "the folder holds no CSV file or workbook. Check the path.")


def _rated_rows(path: Path) -> Iterator[Rated]:
    table, triples = read_triples(path, (*_FILING, *_LINK_COLUMNS, "RELEVANCE"))
    # Several raters' columns may share one name, so they are found by place.
    columns = [index for index, label in enumerate(table.header) if label_key(label).startswith("rating")]
    if not columns and "RELEVANCE" not in table.columns:
        raise InputError(path, "it has no column of ratings. Add RATING, with H, R, N or I for each row.")
    filings = zip(*(table.texts(field) for field in _FILING), strict=True)
    for row, triple, filing in zip(table.rows, triples, filings, strict=True):
        ratings = tuple(_ratings(table, row, columns or [table.columns["RELEVANCE"]]))
        name = " ".join([name_key(triple.filer), *(filing if any(filing) else [path.name])])
        yield Rated(triple, name, ratings, _link(table, row))


def _ratings(table: Table, row: Row, columns: Sequence[int]) -> Iterator[int]:
    for cell in (row.cell(column) for column in columns):
        if is_missing(cell):
            continue
        if (relevance := relevance_named(tidy(cell))) is None:
            raise InputError(
                table.source,
                f"the rating on {table.place(row)} is {tidy(cell)[:40]!r}. "
                "Write Highly relevant, Relevant, Neutral or Irrelevant, or their first letters.",
            )
        yield CLASSES.index(relevance)


def _link(table: Table, row: Row) -> str | None:
    cell = next((row.cell(table.columns[name]) for name in _LINK_COLUMNS if name in table.columns), "")
    if is_missing(cell):
        return None
    for link, spellings in load_lexicon("relations/ranking", "en")["links"].items():
        if tidy(cell).lower() in spellings:
            return str(link)
    raise InputError(
        table.source,
        f"the link on {table.place(row)} is {tidy(cell)[:40]!r}. Write B, E, R or U, or yes or no.",
    )


def _linked_rows(path: Path, passages: Path | None) -> Iterator[Rated]:
    table = read_table(path, ["LINK"], [ID, "THREE_SENTENCES"])
    if "THREE_SENTENCES" in table.columns:
        triples = read_triples(path)[1]
    elif passages is None or ID not in table.columns:
        raise InputError(
            path, f"it has no passages. Add them, or give {ID} here and their file as --passages."
        )
    else:
        source, all_triples = read_triples(passages)
        triple_of = dict(zip(source.texts(ID), all_triples, strict=True))
        if unknown := [key for key in table.texts(ID) if key not in triple_of]:
            raise InputError(path, f"the id {unknown[0]!r} is not in {passages}. Check --passages.")
        triples = [triple_of[key] for key in table.texts(ID)]
    for row, triple in zip(table.rows, triples, strict=True):
        if link := _link(table, row):
            yield Rated(triple, "", (), link)
