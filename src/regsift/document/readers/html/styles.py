"""What an element's tag, attributes and CSS make of the style that it inherits."""

from collections.abc import Mapping
from typing import NamedTuple

from regsift.document.markers import is_symbol_font
from regsift.document.readers.flow.model import PLAIN, Look
from regsift.document.readers.html.css import Declarations, declarations, is_bold, points

_BLOCKS = """address article aside blockquote body caption center dd details dir div dl dt fieldset figcaption
figure footer form h1 h2 h3 h4 h5 h6 header hr legend li main menu nav ol p pre section summary table tbody td
tfoot th thead tr ul"""
_UNSEEN = "script style title template svg iframe object select textarea noembed noframes ix:header ix:hidden"
_HEADING_SIZES = {"h1": "2em", "h2": "1.5em", "h3": "1.17em", "h4": "1em", "h5": "0.83em", "h6": "0.67em"}
_DEFAULTS = {
    **dict.fromkeys(_BLOCKS.split(), "display:block"),
    **dict.fromkeys(_UNSEEN.split(), "display:none"),
    **dict.fromkeys(("b", "strong"), "font-weight:bold"),
    **dict.fromkeys(("i", "em", "cite"), "font-style:italic"),
    **dict.fromkeys(("ul", "ol", "dd", "blockquote"), "display:block;margin-left:30pt"),
    **{tag: f"display:block;font-weight:bold;font-size:{size}" for tag, size in _HEADING_SIZES.items()},
    "th": "display:block;font-weight:bold",
    "dt": "display:block;font-weight:bold",
    "center": "display:block;text-align:center",
    "table": "display:block;text-align:left",
    "u": "text-decoration:underline",
    "sup": "vertical-align:super",
    "small": "font-size:smaller",
    "big": "font-size:larger",
    # Deleted words of a marked-up version are no longer part of the text.
    "del": "display:none",
}
_FONT_STEPS = ("xx-small", "small", "medium", "large", "x-large", "xx-large", "xxx-large")
_NAMED_SIZES = {
    **dict(zip(_FONT_STEPS, ("7.5pt", "10pt", "12pt", "13.5pt", "18pt", "24pt", "36pt"), strict=True)),
    "x-small": "8pt",
    "smaller": "0.83em",
    "larger": "1.2em",
}
_BLOCK_DISPLAYS = ("block", "flex", "grid", "list-item", "table", "table-row", "table-cell")
_PAGE_BREAKS = ("always", "page", "left", "right")
_SMALLEST_GAP = 2.0


class Style(NamedTuple):
    """What passes from an element to its children."""

    look: Look = PLAIN
    symbol_font: str = ""
    # `display: none` is final, but a child may undo `visibility: hidden`.
    removed: bool = False
    invisible: bool = False
    margin: float = 0.0
    first_line: float = 0.0
    centred: bool = False
    heading: int = 0
    linked: bool = False


class Element(NamedTuple):
    """An element's style, and what concerns it alone."""

    style: Style
    is_block: bool
    # Whether its margins or its width part it from the words beside it.
    space_before: bool
    space_after: bool
    break_before: bool
    break_after: bool
    # Left and top in points, of an absolutely positioned element.
    place: tuple[float, float] | None


def styled(parent: Style, tag: str, attributes: Mapping[str, str], sheet: Declarations) -> Element:
    css = (
        declarations(_DEFAULTS.get(tag, ""))
        | _presentation(tag, attributes)
        | sheet
        | declarations(attributes.get("style", ""))
    )
    display, place = css.get("display", ""), _place(css)
    is_block = display in _BLOCK_DISPLAYS or place is not None or (tag == "table" and display != "none")
    look = _look(parent.look, css, is_block)
    left = sum(points(css.get(name, ""), look.size) or 0.0 for name in ("margin-left", "padding-left"))
    font = css.get("font-family", "").partition(",")[0]
    style = Style(
        look=look,
        symbol_font=(font if is_symbol_font(font) else "") if font else parent.symbol_font,
        removed=parent.removed or display == "none",
        invisible=css["visibility"] in ("hidden", "collapse") if "visibility" in css else parent.invisible,
        margin=(0.0 if tag in ("td", "th") else parent.margin) + (left if is_block else 0.0),
        first_line=_first_line(parent, tag, css),
        centred="center" in css["text-align"] if "text-align" in css else parent.centred,
        heading=int(tag[1]) if tag in _HEADING_SIZES else parent.heading,
        linked=parent.linked or (tag == "a" and "#" in attributes.get("href", "")),
    )
    right = sum(points(css.get(name, ""), look.size) or 0.0 for name in ("margin-right", "padding-right"))
    is_box = css.get("float", "none") != "none" or (display == "inline-block" and _has_width(css))
    return Element(
        style=style,
        is_block=is_block,
        space_before=is_box or left >= _SMALLEST_GAP,
        space_after=is_box or right >= _SMALLEST_GAP,
        break_before=css.get("page-break-before", css.get("break-before")) in _PAGE_BREAKS,
        break_after=css.get("page-break-after", css.get("break-after")) in _PAGE_BREAKS,
        place=place,
    )


def _presentation(tag: str, attributes: Mapping[str, str]) -> Declarations:
    """The attributes that did the work of CSS before there was any."""
    css: Declarations = {}
    if "hidden" in attributes:
        css["display"] = "none"
    if "align" in attributes and tag != "table":
        css["text-align"] = attributes["align"].lower()
    if tag == "font" and "face" in attributes:
        css["font-family"] = attributes["face"]
    size = attributes.get("size", "").strip()
    if tag == "font" and (step := points(f"{size}pt")) is not None:
        step += 3 if size[0] in "+-" else 0
        css["font-size"] = _FONT_STEPS[min(max(int(step), 1), len(_FONT_STEPS)) - 1]
    return css


def _look(parent: Look, css: Declarations, is_block: bool) -> Look:
    size = css.get("font-size", "")
    return Look(
        size=round(points(_NAMED_SIZES.get(size, size), parent.size, parent.size) or parent.size, 1),
        bold=is_bold(css["font-weight"]) if "font-weight" in css else parent.bold,
        italic=css["font-style"] != "normal" if "font-style" in css else parent.italic,
        underlined=parent.underlined or "underline" in css.get("text-decoration", ""),
        capitals=css["text-transform"] == "uppercase" if "text-transform" in css else parent.capitals,
        raised=not is_block and (parent.raised or _is_raised(css, parent.size)),
    )


def _is_raised(css: Declarations, size: float) -> bool:
    align = css.get("vertical-align", "")
    if align == "super" or (points(align, size, size) or 0) >= 1:
        return True
    if align in ("top", "text-top"):
        return (points(css.get("font-size", ""), size, size) or size) < 0.85 * size
    lift = (points(css.get("bottom", ""), size) or 0) - (points(css.get("top", ""), size) or 0)
    return css.get("position") == "relative" and lift >= 1.5


def _first_line(parent: Style, tag: str, css: Declarations) -> float:
    if "text-indent" in css:
        return points(css["text-indent"]) or 0.0
    return 0.0 if tag == "table" else parent.first_line


def _has_width(css: Declarations) -> bool:
    return (points(css.get("width", css.get("min-width", ""))) or 0) >= _SMALLEST_GAP


def _place(css: Declarations) -> tuple[float, float] | None:
    if css.get("position") != "absolute":
        return None
    left, top, bottom = (points(css.get(name, "")) for name in ("left", "top", "bottom"))
    if top is None and bottom is not None:
        top = -bottom
    return None if left is None or top is None else (left, top)
