"""The layout of a filing's graph: the filer, its roles and their holders, in three columns."""

from collections.abc import Sequence
from dataclasses import dataclass
from statistics import fmean
from textwrap import wrap

from regsift.output.relations.wording import by_role
from regsift.relations.model import Relation

MOST_ENTITIES = 40
WIDTH = 1100
_ROW_HEIGHT, _LINE_HEIGHT, _PADDING = 46, 17, 17
# Each column's left edge, its width, and the characters that fit on one of its lines.
_FILER, _ROLE, _ENTITY = (4, 236, 26), (380, 130, 14), (680, 416, 56)


@dataclass(frozen=True, slots=True)
class Box:
    kind: str
    title: str
    lines: tuple[str, ...]
    left: int
    width: int
    middle: float

    @property
    def height(self) -> int:
        return _PADDING + _LINE_HEIGHT * len(self.lines)

    def baseline(self, line: int) -> float:
        return self.middle + _LINE_HEIGHT * (line - (len(self.lines) - 1) / 2) + 4.5


@dataclass(frozen=True, slots=True)
class Curve:
    role: str
    path: str


@dataclass(frozen=True, slots=True)
class Drawing:
    height: int
    boxes: tuple[Box, ...]
    curves: tuple[Curve, ...]
    left_out: int


def draw(filer: str, relations: Sequence[Relation]) -> Drawing:
    """The first `MOST_ENTITIES` entities are drawn, each level with its roles, so that few lines cross."""
    names = list(dict.fromkeys(relation.entity for relation in relations))
    drawn = names[:MOST_ENTITIES]
    roles = by_role(relation for relation in relations if relation.entity in drawn)
    rank = {
        name: fmean(at for at, group in enumerate(roles.values()) if any(r.entity == name for r in group))
        for name in drawn
    }
    height = _ROW_HEIGHT * max(len(drawn), len(roles), 2)
    entities = {
        name: _box("entity", name, _ENTITY, (at + 0.5) * height / len(drawn), most_lines=1)
        for at, name in enumerate(sorted(drawn, key=rank.__getitem__))
    }
    boxes, curves = [_box("filer", filer, _FILER, height / 2, most_lines=4)], []
    for at, (role, group) in enumerate(roles.items()):
        box = _box(f"role {role}", role.capitalize(), _ROLE, (at + 0.5) * height / len(roles), most_lines=1)
        boxes.append(box)
        curves += [_curve(role, boxes[0], box), *(_curve(role, box, entities[r.entity]) for r in group)]
    return Drawing(height, (*boxes, *entities.values()), tuple(curves), len(names) - len(drawn))


def _box(kind: str, title: str, column: tuple[int, int, int], middle: float, *, most_lines: int) -> Box:
    left, width, characters = column
    return Box(
        kind,
        title,
        tuple(wrap(title, characters, max_lines=most_lines, placeholder="…")),
        left,
        width,
        middle,
    )


def _curve(role: str, start: Box, end: Box) -> Curve:
    left, first, last = start.left + start.width, round(start.middle, 1), round(end.middle, 1)
    halfway = (left + end.left) / 2
    return Curve(role, f"M{left} {first}C{halfway} {first} {halfway} {last} {end.left} {last}")
