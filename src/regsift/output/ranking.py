"""A ranked table of triples: as JSON, as sheets, and on the terminal."""

from collections import Counter
from pathlib import Path

from regsift.output.sheets import Column, Sheet, Value
from regsift.output.terminal import Cell, Styled, TableColumn, print_line, print_table
from regsift.output.wording import counted
from regsift.relations.ranking.tables import ID, RankedTable
from regsift.relations.ranking.triples import CLASSES, Ranking, Relevance, Triple
from regsift.sheets import label_key

_BEST_FIRST = CLASSES[::-1]
# Enough for two different passages never to tie.
_DIGITS = 6
_SHOWN_ROWS, _SHOWN_CHARACTERS = 10, 300


def ranking_json(ranked: RankedTable) -> dict[str, object]:
    rows = [
        {
            "id": key or None,
            "filer": triple.filer,
            "entity": triple.entity,
            "role": triple.plain_role,
            "score": round(ranking.score, _DIGITS),
            "relevance": ranking.relevance,
            "rating": round(ranking.rating, 4),
            "valid": ranking.valid,
            "validity": None if ranking.validity is None else round(ranking.validity, 4),
            "reasons": [{"feature": r.feature, "effect": round(r.effect, _DIGITS)} for r in ranking.reasons],
        }
        for key, triple, ranking in zip(ranked.table.texts(ID), ranked.triples, ranked.rankings, strict=True)
    ]
    by_role = {
        role: {name: counts[name] for name in _BEST_FIRST} for role, counts in ranked.by_role().items()
    }
    return {"source": ranked.table.source, "model": ranked.model, "by_role": by_role, "rows": rows}


def _added_columns(ranked: RankedTable) -> dict[str, list[Value]]:
    added: dict[str, list[Value]] = {
        "SCORE": [round(ranking.score, _DIGITS) for ranking in ranked.rankings],
        "RELEVANCE": [ranking.relevance for ranking in ranked.rankings],
    }
    if ranked.validates:
        added["VALID"] = [ranking.valid for ranking in ranked.rankings]
    if any(ranking.reasons for ranking in ranked.rankings):
        added["REASONS"] = [" | ".join(_reason_lines(ranking)) for ranking in ranked.rankings]
    return added


def _place_of(ranked: RankedTable, title: str) -> int | None:
    keys = [label_key(label) for label in ranked.table.header]
    return keys.index(title.lower()) if title.lower() in keys else None


def overwritten_columns(ranked: RankedTable) -> list[str]:
    """The user's columns that have values, and get new ones in the ranked sheet."""
    places = {title: _place_of(ranked, title) for title in _added_columns(ranked)}
    rows = ranked.table.rows
    return [title for title, at in places.items() if at is not None and any(row.cell(at) for row in rows)]


def ranked_sheet(ranked: RankedTable) -> Sheet:
    """The user's rows, in their order. A column of theirs such as SCORE is filled in its place."""
    width = max(len(ranked.table.header), *(len(row.cells) for row in ranked.table.rows))
    titles = [*ranked.table.header, *[""] * (width - len(ranked.table.header))]
    rows: list[list[Value]] = [[row.cell(index) for index in range(width)] for row in ranked.table.rows]
    for title, values in _added_columns(ranked).items():
        at = _place_of(ranked, title)
        if at is None:
            at = len(titles)
            titles.append(title)
        for row, value in zip(rows, values, strict=True):
            row[at : at + 1] = [value]
    return Sheet("Ranked", [Column(title) for title in titles], rows)


def role_sheet(ranked: RankedTable) -> Sheet:
    by_role = ranked.by_role()
    lines = [*by_role.items(), ("all roles", sum(by_role.values(), Counter[Relevance]()))]
    rows: list[list[Value]] = [
        [role, *(counts[name] for name in _BEST_FIRST), counts.total()] for role, counts in lines
    ]
    return Sheet("By role", [Column(title) for title in ("Role", *_BEST_FIRST, "Rows")], rows)


def print_roles(ranked: RankedTable) -> None:
    name, size = Path(ranked.table.source).name, counted(len(ranked.rankings), "row")
    print_line(Styled(name, "bold"), f": {size}, ranked by {ranked.model}")
    print_line()
    sheet = role_sheet(ranked)
    columns = [TableColumn(column.title, right=index > 0) for index, column in enumerate(sheet.columns)]
    print_table(columns, [[str(value) for value in row] for row in sheet.rows])
    print_line(Styled("H highly relevant, R relevant, N neutral, I irrelevant", "dim"))


def print_ranking(ranked: RankedTable) -> None:
    """The table by role, and the best rows."""
    print_roles(ranked)
    print_line()
    pairs = dict(zip(ranked.triples, ranked.rankings, strict=True))
    best = sorted(pairs.items(), key=lambda pair: -pair[1].score)[:_SHOWN_ROWS]
    columns = [
        TableColumn("Score", right=True),
        TableColumn("Class"),
        TableColumn("Entity and role", wrap=True),
        TableColumn("Passage", wrap=True),
    ]
    print_table(columns, [_row(*pair) for pair in best], spaced=True)
    if len(pairs) > len(best):
        print_line()
        print_line(Styled(f"These are the best {len(best)}. Write all the rows with -o ranked.csv.", "dim"))


def _row(triple: Triple, ranking: Ranking) -> list[Cell]:
    link: list[str | Styled] = [triple.entity, Styled(triple.plain_role, "accent")]
    if ranking.valid is not None:
        link.append(Styled("valid link", "good") if ranking.valid else Styled("doubtful link", "warn"))
    return [
        f"{ranking.score:.3f}",
        ranking.relevance,
        link,
        [_excerpt(triple), *(Styled(line, "dim") for line in _reason_lines(ranking))],
    ]


def _excerpt(triple: Triple) -> str:
    """The part of the passage around the role's word."""
    text = triple.passage
    middle = text.lower().find(triple.role.lower())
    start = max(0, min(middle - _SHOWN_CHARACTERS // 2, len(text) - _SHOWN_CHARACTERS))
    end = start + _SHOWN_CHARACTERS
    return ("…" if start else "") + text[start:end] + ("…" if end < len(text) else "")


def _reason_lines(ranking: Ranking) -> list[str]:
    return [f"{reason.feature} {reason.effect:+.3f}" for reason in ranking.reasons]
