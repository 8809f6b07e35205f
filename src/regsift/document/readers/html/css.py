"""The little of CSS that bears on reading: what is hidden, what is a block, and how text is set."""

import re
from collections import defaultdict
from functools import lru_cache

Declarations = dict[str, str]

_LENGTH = re.compile(r"([-+]?(?:\d{1,9}(?:\.\d{0,20})?|\.\d{1,20}))\s{0,3}([a-z%]{0,3})")
_POINTS = {"pt": 1.0, "px": 0.75, "": 0.75, "in": 72.0, "cm": 28.35, "mm": 2.835, "pc": 12.0, "rem": 12.0}
_FONT_SIZE = re.compile(r"(?<![\w.])\d{1,4}(?:\.\d{1,20})?(?:pt|px|em|%)")
_BOLD = re.compile(r"\b(?:bold|bolder|[6-9]00)\b(?![.%])")
_SIMPLE_SELECTOR = re.compile(r"[a-z0-9]{0,20}(?:[.#][\w-]{1,100})?")


def points(value: str, em: float = 12.0, whole: float = 500.0) -> float | None:
    """A length in points. A percentage is of `whole`."""
    found = _LENGTH.match(value)
    if found is None:
        return None
    scale = {"em": em, "%": whole / 100}.get(found[2]) or _POINTS.get(found[2])
    return None if scale is None else float(found[1]) * scale


def is_bold(weight: str) -> bool:
    return _BOLD.search(weight) is not None


@lru_cache(maxsize=4096)
def declarations(style: str) -> Declarations:
    """The properties of a style attribute, with shorthands spelled out. Callers must not change them."""
    found: Declarations = {}
    for declaration in style.lower().replace("!important", "").split(";"):
        name, _, value = declaration.partition(":")
        name, value = name.strip(), value.strip()
        if name == "font":
            found |= _font(value)
        elif name in ("margin", "padding") and (sides := value.split()[:4]):
            found[f"{name}-left"] = sides[(0, 1, 1, 3)[len(sides) - 1]]
            found[f"{name}-right"] = sides[min(1, len(sides) - 1)]
        elif value:
            found[name] = value
    return found


def _font(value: str) -> Declarations:
    size = _FONT_SIZE.search(value)
    if size is None:
        return {}
    before = value[: size.start()]
    return {
        "font-size": size[0],
        "font-weight": "bold" if is_bold(before) else "normal",
        "font-style": "italic" if "italic" in before else "normal",
        "font-family": value[size.end() :],
    }


class Stylesheet:
    """The rules of a page's own <style> elements whose selector is one tag, class or id."""

    def __init__(self) -> None:
        self._rules: defaultdict[str, Declarations] = defaultdict(dict)

    def __bool__(self) -> bool:
        return bool(self._rules)

    def add(self, css: str) -> None:
        first, *rest = css.replace("<!--", "").replace("-->", "").split("/*")
        css = first + "".join(part.partition("*/")[2] for part in rest)
        depth, selectors, before = 0, "", ""
        for token in re.split(r"([{}])", css):
            if token == "{":
                depth += 1
                # Rules inside @media hold only in print or on some screens.
                selectors = before.rpartition(";")[2] if depth == 1 else ""
            elif token == "}":
                self._add_rule(selectors, before)
                depth, selectors = max(0, depth - 1), ""
            before = token

    def _add_rule(self, selectors: str, body: str) -> None:
        for selector in selectors.lower().split(","):
            if selector.strip() and _SIMPLE_SELECTOR.fullmatch(selector.strip()):
                self._rules[selector.strip()].update(declarations(body))

    def of(self, tag: str, classes: str, identifier: str) -> Declarations:
        names = classes.lower().split()
        selectors = [tag, *(f".{name}" for name in names), *(f"{tag}.{name}" for name in names)]
        found: Declarations = {}
        for selector in (*selectors, f"#{identifier.lower()}", f"{tag}#{identifier.lower()}"):
            found |= self._rules.get(selector, {})
        return found
