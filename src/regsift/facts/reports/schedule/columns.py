"""What a schedule's header says of its columns, and which of a row's figures belongs to which."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import cache

from regsift.facts.patterns import load_patterns
from regsift.facts.reports.printed.figures import Figure, scale_of
from regsift.facts.reports.printed.model import Line, Piece

_PATTERNS = load_patterns("reports", "columns")
_SCALE_NOTE = load_patterns("reports", "stretches")["scale_note"]
_LONGEST_HEADER_CELL = 90
_WORDED = ("name", "group", "text")
# What it costs, in matching figures to columns, to leave a column empty.
_EMPTY = {"value": 3.0, "quantity": 1.0, "cost": 1.5}
_MISPLACED, _UNLIKELY, _IMPOSSIBLE = 4.0, 6.0, 100.0


@dataclass(slots=True)
class Layout:
    # The columns of figures from the left: quantity, cost, value, percent, rate, date or other.
    roles: tuple[str, ...] = ("quantity", "value")
    quantity_first: bool = False
    # Whether columns such as "Country" hold words too, and if so the names' place among those columns.
    name_place: int | None = None
    # The place among them of each holding's country or industry.
    group_place: int | None = None
    quantity_scale: int | None = None
    # Whether the title that gives that scale stands over other figures too.
    is_scale_shared: bool = False
    value_scale: int | None = None
    # Where each column was last seen in the current frame.
    frame: int | None = None
    anchors: dict[str, Piece] = field(default_factory=dict)

    def enter(self, frame: int | None) -> None:
        if frame is None or frame != self.frame:
            self.frame, self.anchors = frame, {}

    def assign(self, figures: Sequence[Figure], leading: int, absent: frozenset[str]) -> list[str | None]:
        """Each figure's column. The first `leading` stand before the name; `absent` columns hold none."""
        roles = tuple(role for role in self.roles if role not in absent)
        plain = len(figures) == len(roles) and "date" not in roles and leading <= self.quantity_first
        assigned = list[str | None](roles) if plain else self._aligned(figures, leading, roles)
        if "quantity" in assigned and "value" in assigned and self.frame is not None:
            self.anchors |= {
                role: figure.piece for role, figure in zip(assigned, figures, strict=True) if role
            }
        return assigned

    def _aligned(self, figures: Sequence[Figure], leading: int, roles: Sequence[str]) -> list[str | None]:
        @cache
        def best(at: int, column: int) -> tuple[float, tuple[str | None, ...]]:
            if at == len(figures):
                return sum(_EMPTY.get(role, 0.2) for role in roles[column:]), ()
            cost, rest = best(at + 1, column)
            options = [(cost + _cost_of_skipping(figures[at]), (None, *rest))]
            if column < len(roles):
                cost, rest = best(at, column + 1)
                options.append((cost + _EMPTY.get(roles[column], 0.2), rest))
                cost, rest = best(at + 1, column + 1)
                options.append(
                    (cost + self._misfit(figures[at], roles[column], at < leading), (roles[column], *rest))
                )
            return min(options, key=lambda option: option[0])

        return list(best(0, 0)[1])

    def _misfit(self, figure: Figure, role: str, leads: bool) -> float:
        text = figure.piece.text
        if leads and (role != "quantity" or not (self.quantity_first or figure.is_grouped)):
            return _IMPOSSIBLE
        if role == "date" and not _PATTERNS["year"].fullmatch(text):
            return _IMPOSSIBLE
        if role in ("rate", "percent") and (figure.is_grouped or not ("." in text or figure.is_dash)):
            return _UNLIKELY
        if role in self.anchors and self._nearest(figure.piece) not in (role, None):
            return _MISPLACED
        return 0.0

    def _nearest(self, piece: Piece) -> str | None:
        """Figures are set flush right."""
        if len(self.anchors) < 2:
            return None
        return min(self.anchors, key=lambda role: abs(self.anchors[role].right - piece.right))


def _cost_of_skipping(figure: Figure) -> float:
    """A figure in no column is a footnote mark, or part of the name."""
    if _PATTERNS["mark_in_brackets"].fullmatch(figure.piece.text):
        return 0.3
    return 3.5 if figure.is_grouped else 1.2


def header_pieces(line: Line) -> list[Piece]:
    """The pieces of a line that are column titles. Nothing, unless one of them can be nothing else."""
    titles = [
        piece
        for piece in line.pieces
        if len(piece.text) <= _LONGEST_HEADER_CELL
        and (
            _PATTERNS["header_cell"].fullmatch(piece.text) or _PATTERNS["scaled_title"].fullmatch(piece.text)
        )
    ]
    others = [piece for piece in line.pieces if piece not in titles]
    if any(_PATTERNS["amount"].fullmatch(piece.text) for piece in others):
        return []
    worded = [piece for piece in line.pieces if _PATTERNS["any_title"].fullmatch(piece.text)]
    sure = titles if len(titles) > 1 else _quantity_and_value(worded, line)
    if sure:
        # Among titles, any short cell is one, whatever its words.
        titles = [p for p in line.pieces if p in titles or (p in worded and p.left >= sure[0].left)]
    # "Contracts" or "Shares" alone at the left is the end of a wrapped name.
    is_wrapped = _PATTERNS["also_a_name"].fullmatch(line.text)
    is_note = _SCALE_NOTE.search(line.text) and line.pieces[0].left == 0
    return [] if len(line.pieces) == 1 and (is_wrapped or is_note) else titles


def _quantity_and_value(worded: Sequence[Piece], line: Line) -> list[Piece]:
    """The two titles of a line of short cells that has both, such as "Quantity Owned" and "Current Value"."""
    by_role = {match.lastgroup: piece for piece in worded for match in _PATTERNS["role"].finditer(piece.text)}
    quantity, value = by_role.get("quantity"), by_role.get("value")
    is_header = len(worded) == len(line.pieces) > 2
    return [quantity, value] if is_header and quantity and value and quantity.left < value.left else []


def is_foreign(header: Sequence[Piece]) -> bool:
    """Whether a header is that of another table: of fair values, affiliates or unsettled derivatives."""
    text = " ".join(piece.text for piece in header)
    return bool(_PATTERNS["foreign"].search(text))


def read_header(rows: Sequence[Sequence[Piece]], frame: int | None, known: Layout | None) -> Layout | None:
    """The layout that a header gives. One that names only some columns amends the layout so far."""
    columns = _stacked(rows)
    found = [
        (match.lastgroup or "", column)
        for column in columns
        for match in _PATTERNS["role"].finditer(column.text)
    ]
    found = [pair for at, pair in enumerate(found) if pair not in found[:at]]
    if frame is None and len(rows) > 1:
        # Lines of running text do not show which title stands over which. The value's is mostly last.
        found.sort(key=lambda pair: pair[0] in ("value", "percent"))
    roles = [role for role, _ in found]
    if "value" not in roles and "cost" in roles and known is None:
        # A money market fund values its holdings at amortised cost.
        found = [("value" if role == "cost" else role, column) for role, column in found]
    by_role = dict(found)
    if "value" not in by_role and not (known and "quantity" in by_role):
        return None
    layout = replace(
        known or Layout(), roles=_numeric_roles([role for role, _ in found]), anchors={}, frame=frame
    )
    if "quantity" in by_role:
        title = by_role["quantity"]
        layout.quantity_scale = scale_of(title.text)
        layout.is_scale_shared = title == by_role.get("value") or bool(
            _PATTERNS["shares_and_principal"].search(title.text)
        )
    if "value" in by_role:
        layout.value_scale = scale_of(by_role["value"].text) or layout.value_scale
    if "value" in by_role and "quantity" in by_role:
        layout.name_place, layout.group_place = _worded_places(found)
        layout.quantity_first = _is_quantity_first(roles, by_role, min(column.left for column in columns))
        if frame is not None and by_role["quantity"] != by_role["value"]:
            layout.anchors = {role: column for role, column in by_role.items() if role in layout.roles}
    return layout


def _worded_places(found: Sequence[tuple[str, Piece]]) -> tuple[int | None, int | None]:
    """Those of the names and of the groups. Names without a title come first, if there is room."""
    names = [column for role, column in found if role == "name"]
    others = {column: role for role, column in found if role in _WORDED and column not in names}
    if not others:
        return None, None
    name = sum(column.left < names[0].left if names else column.left == 0 for column in others)
    roles = list(others.values())
    roles.insert(name, "name")
    return name, roles.index("group") if "group" in roles else None


def _stacked(rows: Sequence[Sequence[Piece]]) -> list[Piece]:
    """A header's lines joined column by column."""
    columns: list[Piece] = []
    for row in reversed(rows):
        for piece in row:
            under = [
                at
                for at, column in enumerate(columns)
                if column.overlaps(piece.left, piece.right) and column not in row
            ]
            for at in under:
                columns[at] = replace(columns[at], text=f"{piece.text} {columns[at].text}")
            columns += [] if under else [piece]
    return sorted(columns, key=lambda column: column.left)


def _numeric_roles(roles: Sequence[str]) -> tuple[str, ...]:
    """Each schedule has one quantity and one value. Of two such columns, the first and the last count."""
    numeric = [role for role in roles if role not in _WORDED]
    if "value" not in numeric:
        numeric.append("value")
    if "quantity" not in numeric:
        numeric.insert(numeric.index("value"), "quantity")
    last_value = len(numeric) - 1 - numeric[::-1].index("value")
    kept = {numeric.index("quantity"), last_value}
    return tuple(
        "other" if role in ("quantity", "value") and at not in kept else role
        for at, role in enumerate(numeric)
    )


def _is_quantity_first(roles: Sequence[str], by_role: dict[str, Piece], margin: float) -> bool:
    if "name" in roles:
        return roles.index("quantity") < roles.index("name")
    quantity, value = by_role["quantity"], by_role["value"]
    if "group" in by_role and by_role["group"].left == 0:
        return True
    # Without a title over the names, it shows in the room that is left for them.
    room = value.left - quantity.right
    return quantity.left == margin and (
        quantity.left == 0 < room or room > 3 * (quantity.right - quantity.left) + 60
    )
