"""What is drawn on a page: rules and shading that bound cells, tick boxes and bullets, and pictures."""

import ctypes
import re
from bisect import bisect_left
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import repeat
from typing import Any

import numpy as np
import pypdfium2
import pypdfium2.raw as raw
from numpy.typing import NDArray

from regsift.document.draft import Fragment
from regsift.document.markers import TICKED, UNTICKED, find_marker
from regsift.document.readers.pdf.page import Line, Rule
from regsift.document.readers.pdf.pdfium import Floats, Frame, address, bulk, exhaust, pointer, slots

_page_object = bulk(raw.FPDFPage_GetObject, ctypes.c_size_t)
_form_object = bulk(raw.FPDFFormObj_GetObject, ctypes.c_size_t)
_form_size = bulk(raw.FPDFFormObj_CountObjects, ctypes.c_int)
_kind = bulk(raw.FPDFPageObj_GetType, ctypes.c_int)
_bounds = bulk(raw.FPDFPageObj_GetBounds, None)
_matrix = bulk(raw.FPDFPageObj_GetMatrix, None)
_segments = bulk(raw.FPDFPath_CountSegments, ctypes.c_int)
_draw_mode = bulk(raw.FPDFPath_GetDrawMode, None)
_fill_colour = bulk(raw.FPDFPageObj_GetFillColor, None)

_LABEL_END = re.compile(r"(?<=\D\D)[:.](?= )|$")
_DEEPEST_FORM = 3
_THIN, _TOLERANCE = 3.0, 2.5
_SMALLEST_BOX, _LARGEST_BOX = 5.5, 16.0
_RECTANGLE_SEGMENTS = 6
# Shaded areas are compared in pairs. A page with more of them is a chart.
_MOST_AREAS = 600
# A page of text that was turned into outlines has at least this many segments.
_OUTLINED_TEXT = 3000


@dataclass(slots=True)
class Drawings:
    # One row for each path: left, top, right, bottom, its segments, and whether it is stroked.
    paths: Floats
    pictured: float


def read_drawings(page: pypdfium2.PdfPage, frame: Frame) -> Drawings:
    count = raw.FPDFPage_CountObjects(page)
    objects = list(map(_page_object, repeat(pointer(address(page.raw))), range(count)))
    found_paths, found_pictures = [np.zeros((0, 6))], [np.zeros((0, 4))]
    for kind, handles, transform in _walk(objects, np.eye(3), 0):
        if kind == raw.FPDF_PAGEOBJ_PATH:
            found_paths.append(_visible_paths(handles, transform))
        else:
            found_pictures.append(_placed(handles, transform))
    paths, pictures = np.concatenate(found_paths), np.concatenate(found_pictures)
    paths[:, :4] = frame.rectangles(paths)
    width, height = frame.size
    sides = np.abs(pictures[:, 2:] - pictures[:, :2])
    pictured = float(sides.prod(axis=1).sum()) / max(1.0, width * height)
    return Drawings(paths, 1.0 if paths[:, 4].sum() > _OUTLINED_TEXT else pictured)


def _walk(objects: list[int], transform: Floats, depth: int) -> Iterator[tuple[int, list[int], Floats]]:
    """The paths and the pictures of a page and of each form in it, with what places them on the page."""
    handles = np.array(objects, np.int64)
    kinds = np.fromiter(map(_kind, map(pointer, objects)), np.int64, len(objects))
    for kind in (raw.FPDF_PAGEOBJ_PATH, raw.FPDF_PAGEOBJ_IMAGE):
        if found := handles[kinds == kind].tolist():
            yield kind, found, transform
    if depth < _DEEPEST_FORM:
        for form in map(pointer, handles[kinds == raw.FPDF_PAGEOBJ_FORM].tolist()):
            matrix = np.zeros((3, 2), np.float32)
            _matrix(form, pointer(matrix.ctypes.data))
            inner = list(map(_form_object, repeat(form), map(ctypes.c_ulong, range(_form_size(form)))))
            yield from _walk(inner, np.column_stack([matrix, [0, 0, 1]]) @ transform, depth + 1)


def _visible_paths(paths: list[int], transform: Floats) -> Floats:
    is_filled, is_stroked = (_outputs(_draw_mode, paths, 2, np.int32) > 0).T
    colours = _outputs(_fill_colour, paths, 4, np.uint32)[:, :3]
    is_inked = is_filled & (colours.min(axis=1) < 250)
    segments = list(map(_segments, map(pointer, paths)))
    found: Floats = np.column_stack([_placed(paths, transform), segments, is_stroked])
    width, height = np.abs(found[:, 2:4] - found[:, :2]).T
    areas = np.flatnonzero(is_inked & (width > _LARGEST_BOX) & (height > _THIN))[:_MOST_AREAS]
    if len(areas) > 1:
        is_inked[areas] = ~_blend_in(found[areas, :4], colours[areas] @ (1 << 16, 1 << 8, 1))
    return np.asarray(found[is_inked | is_stroked])


def _blend_in(areas: Floats, colours: NDArray[np.int64]) -> NDArray[np.bool_]:
    """Which areas lie on an earlier one of their colour. Word shades each line of a shaded cell again."""
    low, high = np.minimum(areas[:, :2], areas[:, 2:]), np.maximum(areas[:, :2], areas[:, 2:])
    order = np.arange(len(areas))
    lies_on = (order[:, None] > order) & (colours[:, None] == colours)
    for start, end in zip(low.T, high.T, strict=True):
        lies_on &= (start[:, None] >= start - 1) & (end[:, None] <= end + 1)
    return np.asarray(lies_on.any(axis=1))


def _outputs(function: Any, objects: list[int], count: int, dtype: Any) -> Any:
    values = np.zeros((len(objects), count), dtype)
    exhaust(map(function, map(pointer, objects), *slots(values, count)))
    return values


def _placed(objects: list[int], transform: Floats) -> Floats:
    corners: Floats = _outputs(_bounds, objects, 4, np.float32).reshape(-1, 2)
    return (corners @ transform[:2, :2] + transform[2, :2]).reshape(-1, 4)


def find_rules(drawings: Drawings) -> tuple[list[Rule], list[Rule]]:
    """The horizontal and the vertical rules, each sorted by place, with touching ones joined."""
    horizontals, verticals = list[Rule](), list[Rule]()
    for left, top, right, bottom, segments, _ in drawings.paths.tolist():
        width, height = right - left, bottom - top
        if height <= _THIN < width:
            horizontals.append(Rule((top + bottom) / 2, left, right))
        elif width <= _THIN < height:
            verticals.append(Rule((left + right) / 2, top, bottom))
        elif 3 < segments <= _RECTANGLE_SEGMENTS and width > _LARGEST_BOX and height > _THIN:
            horizontals += (Rule(top, left, right), Rule(bottom, left, right))
            verticals += (Rule(left, top, bottom), Rule(right, top, bottom))
    return _joined(horizontals), _joined(verticals)


def _joined(rules: list[Rule]) -> list[Rule]:
    levelled, level = list[Rule](), -1e9
    for rule in sorted(rules):
        if rule.at - level > _TOLERANCE:
            level = rule.at
        levelled.append(Rule(level, rule.start, rule.end))
    joined = list[Rule]()
    for rule in sorted(levelled):
        if joined and joined[-1].at == rule.at and rule.start <= joined[-1].end + _TOLERANCE:
            joined[-1] = Rule(rule.at, joined[-1].start, max(joined[-1].end, rule.end))
        else:
            joined.append(rule)
    return joined


def add_underlining(rows: list[list[Line]], horizontals: list[Rule]) -> None:
    """Underlined words at the start of a line count as bold: both set off a heading."""
    for at, start, end in horizontals:
        index = bisect_left(rows, at + 0.5, key=lambda row: row[0].baseline)
        for line in rows[index - 1] if index else ():
            left = line.left if start < line.left + 2 else line.words_left
            if not (
                -0.5 < at - line.baseline < 0.3 * line.size
                and abs(start - left) < 2
                and end < line.right + line.size / 2
            ):
                continue
            estimate = round(len(line.text) * (end - line.left) / max(1.0, line.right - line.left))
            stops = [
                stop.end()
                for stop in _LABEL_END.finditer(line.text)
                if abs(stop.end() - estimate) <= 3 + estimate // 8
            ]
            line.bold_length = max(line.bold_length, stops[0] if stops else 0)


def add_drawn_markers(rows: list[list[Line]], drawings: Drawings) -> None:
    """Puts a tick box or a bullet that is drawn just left of a line into that line's text."""
    paths = drawings.paths
    widths, heights = paths[:, 2] - paths[:, 0], paths[:, 3] - paths[:, 1]
    small = paths[(np.minimum(widths, heights) > 1.5) & (np.maximum(widths, heights) <= _LARGEST_BOX)]
    if not len(small):
        return
    shapes = sorted(small.tolist(), key=lambda shape: shape[1] + shape[3])
    middles = [(shape[1] + shape[3]) / 2 for shape in shapes]
    for row in rows:
        edge = 0.0
        for line in row:
            level = shapes[bisect_left(middles, line.top) : bisect_left(middles, line.bottom)]
            edge = max(edge, line.left - 4 * line.size)
            beside = [shape for shape in level if edge <= shape[0] and shape[2] <= line.left + 1]
            edge = line.right
            if beside and (marker := _drawn_marker(beside, line.size)) and find_marker(line.text) is None:
                line.hanging, line.left = line.left, min(shape[0] for shape in beside)
                line.text = f"{marker} {line.text}"
                line.bold_length += 2 if line.bold_length else 0
                line.fragments.insert(0, Fragment(f"{marker} ", line.fragments[0].page))


def _drawn_marker(shapes: list[list[float]], size: float) -> str | None:
    left, top, right, bottom, segments, stroked = max(shapes, key=lambda s: (s[4] > 3, s[2] - s[0]))
    width = right - left
    if abs(width - (bottom - top)) > 0.2 * width:
        return None
    if width < max(_SMALLEST_BOX, 0.6 * size):
        return "•"
    if not stroked or not 3 < segments <= _RECTANGLE_SEGMENTS:
        return None
    # A cross or a tick is any other shape in the square that is not the square drawn again.
    inside = [
        s for s in shapes if s[2] > left and s[0] < right and (s[4] != segments or s[2] - s[0] < 0.8 * width)
    ]
    return TICKED if inside else UNTICKED
