"""One line of a schedule, as words, a quantity and a value."""

from dataclasses import dataclass

from regsift.facts.patterns import load_patterns
from regsift.facts.reports.printed.figures import Figure, cells_of, leading_figure
from regsift.facts.reports.printed.model import Line, Piece
from regsift.facts.reports.schedule.columns import Layout

_PATTERNS = load_patterns("reports", "rows")
_MOST_FIGURES = 12


@dataclass(frozen=True, slots=True)
class Row:
    line: Line
    # Its name's cell, and what other cells say of the security: coupon, maturity, rating.
    name: str
    terms: str
    # Its country or industry, where that has a column.
    group: str
    quantity: float | None
    value: float | None
    marks: tuple[str, ...]
    # Where the name starts. It compares only within a frame.
    start: tuple[float, float]
    bold: bool
    # As the header gives them, or None if it is silent.
    quantity_scale: int | None
    value_scale: int | None
    is_scale_shared: bool

    @property
    def text(self) -> str:
        return f"{self.name} {self.terms}".strip()


def read_row(line: Line, layout: Layout) -> Row:
    layout.enter(line.frame)
    cells, marks = _without_marks(_with_leading_quantity(cells_of(line), line, layout))
    cells = _without_weights(_without_inner_dashes(cells), layout)
    named, group = _worded_cells([cell for cell in cells if isinstance(cell, Piece)], layout)
    figures = [cell for cell in cells if isinstance(cell, Figure)][-_MOST_FIGURES:]
    leading = [figure for figure in figures if named and figure.piece.left < named.left]
    assigned = layout.assign(figures, len(leading), _absent(line, cells, named, layout)) if figures else []
    roles: dict[Piece | Figure, str | None] = dict(zip(figures, assigned, strict=True))
    # A number before the name that is no quantity is a footnote mark.
    marks += [figure.piece.text for figure in leading if roles[figure] is None]
    others = [cell for cell in cells if cell not in leading and cell is not group]
    words = [(_words(cell, roles.get(cell)), _is_term(cell, named, layout)) for cell in others]
    amounts = dict(zip(assigned, figures, strict=True))
    quantity, value = amounts.get("quantity"), amounts.get("value")
    return Row(
        line,
        name=" ".join(text for text, is_term in words if text and not is_term),
        terms=" ".join(text for text, is_term in words if text and is_term),
        group=group.text if group else "",
        quantity=quantity.number if quantity and not quantity.is_dash else None,
        value=value.number if value else None,
        marks=tuple(filter(None, (*line.marks, line.note_mark, *marks))),
        start=(named.left, named.indent) if named else (float("inf"), 0.0),
        bold=bool(named and named.bold),
        quantity_scale=layout.quantity_scale,
        value_scale=layout.value_scale,
        is_scale_shared=layout.is_scale_shared,
    )


def _without_marks(cells: list[Piece | Figure]) -> tuple[list[Piece | Figure], list[str]]:
    """The cells, and apart from them the footnote marks that have a cell of their own or follow a figure."""
    lone = [cell for cell in cells if isinstance(cell, Piece) and _PATTERNS["marks"].fullmatch(cell.text)]
    marks = [*(cell.text for cell in lone), *(cell.marks for cell in cells if isinstance(cell, Figure))]
    return [cell for cell in cells if cell not in lone], marks


def _absent(line: Line, cells: list[Piece | Figure], named: Piece | None, layout: Layout) -> frozenset[str]:
    """The columns in which this row has no bare number, as it prints "4.5%" or a whole date there."""
    is_absent = {
        "percent": "rate" not in layout.roles and any(piece.text.endswith("%") for piece in line.pieces),
        "rate": any(isinstance(cell, Piece) and cell is not named and "%" in cell.text for cell in cells),
        "date": not any(isinstance(c, Figure) and _PATTERNS["year"].fullmatch(c.piece.text) for c in cells),
    }
    return frozenset(role for role, absent in is_absent.items() if absent)


def _worded_cells(words: list[Piece], layout: Layout) -> tuple[Piece | None, Piece | None]:
    """The name, and its country or industry. Before the names, that is printed only where it changes."""
    worded = [piece for piece in words if _PATTERNS["name"].search(_words(piece, None))]
    if not worded:
        return None, None
    named = worded[min(layout.name_place or 0, len(worded) - 1)]
    group = dict(enumerate(worded)).get(-1 if layout.group_place is None else layout.group_place)
    return named, group if group and group is not named and _PATTERNS["group"].fullmatch(group.text) else None


def _is_term(cell: Piece | Figure, named: Piece | None, layout: Layout) -> bool:
    if cell is named:
        return False
    return (
        isinstance(cell, Figure)
        or layout.name_place is not None
        or bool(_PATTERNS["term"].fullmatch(cell.text))
    )


def _words(cell: Piece | Figure, role: str | None) -> str:
    if isinstance(cell, Piece):
        # The value's currency sign may stand closer to the name than to its figure.
        return "" if _PATTERNS["aside"].fullmatch(cell.text) else cell.text.removesuffix(" $")
    if cell.is_dash:
        return ""
    return f"{cell.piece.text}%" if role == "rate" else cell.piece.text if role in (None, "date") else ""


def _with_leading_quantity(cells: list[Piece | Figure], line: Line, layout: Layout) -> list[Piece | Figure]:
    """Where the quantity comes first, it may stand so close to the name that the two are one piece."""
    first = cells[0] if cells else None
    if not isinstance(first, Piece) or not (split := leading_figure(first)):
        return cells
    column = layout.anchors.get("quantity")
    if line.is_cells and column and column.overlaps(first.left, first.right) and split[0].is_grouped:
        # The header could not show it, as the two share a column.
        layout.quantity_first = True
    # A short figure set flush right may begin just past the end of its title.
    slack = 0 if line.is_cells else 2 * (first.right - first.left) / len(first.text)
    in_column = first.left < column.right + slack if column else line.frame is None or split[0].is_grouped
    return [*split, *cells[1:]] if layout.quantity_first and in_column else cells


def _without_inner_dashes(cells: list[Piece | Figure]) -> list[Piece | Figure]:
    """In "Energy | - | 9.7%" the dash is punctuation, and no figure."""
    match cells:
        case [Piece() as words, Figure(is_dash=True) as dash, Piece() as last]:
            return [words, Piece(f"- {last.text}", dash.piece.left, last.right)]
    return cells


def _without_weights(cells: list[Piece | Figure], layout: Layout) -> list[Piece | Figure]:
    """Drops the column of percentages of net assets, which would pass for coupons."""
    last_figure = max((at for at, cell in enumerate(cells) if isinstance(cell, Figure)), default=None)
    if last_figure is None:
        return cells
    first = 0 if "percent" in layout.roles and "rate" not in layout.roles else last_figure
    return [
        cell
        for at, cell in enumerate(cells)
        if at < first or isinstance(cell, Figure) or not _PATTERNS["percent"].fullmatch(cell.text)
    ]
