"""What `evaluate` returns, whatever it measured: one JSON object, and the same figures as tables."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from regsift.output.sheets import Column, Sheet, Value
from regsift.output.terminal import Styled, TableColumn, print_line, print_table


@dataclass(frozen=True, slots=True)
class FigureTable:
    title: str
    # The first `labels` columns name a row. The rest hold its figures.
    labels: int
    columns: Sequence[str]
    rows: Sequence[Sequence[Value]]
    note: str = ""

    def sheet(self) -> Sheet:
        return Sheet(self.title, [Column(title) for title in self.columns], self.rows)


@dataclass(frozen=True, slots=True)
class Figures:
    json: Mapping[str, object]
    tables: Sequence[FigureTable]


def print_figures(figures: Figures) -> None:
    for number, table in enumerate(figures.tables):
        if number:
            print_line()
        print_line(Styled(table.title, "accent"))
        columns = [
            TableColumn(title, right=index >= table.labels) for index, title in enumerate(table.columns)
        ]
        print_table(columns, [[_shown(value) for value in row] for row in table.rows])
        if table.note:
            print_line(Styled(table.note, "dim"))


def _shown(value: Value) -> str:
    return "–" if value is None else f"{value:.4f}" if isinstance(value, float) else str(value)
