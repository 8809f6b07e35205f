"""Typed values from the elements of an EDGAR XML form."""

from collections.abc import Iterator
from dataclasses import dataclass
from datetime import date
from math import isfinite
from xml.etree.ElementTree import Element

from regsift.errors import InputError
from regsift.facts.evidence import Evidence

# What filers write where a field does not apply or is not public.
_BLANKS = frozenset({"", "N/A", "NA", "NONE", "XXXX", "000000000"})


def _given(raw: str | None) -> str | None:
    text = " ".join((raw or "").split())
    return None if text.upper() in _BLANKS else text


@dataclass(frozen=True, slots=True)
class Node:
    """An element that knows its place. Tags carry no namespace; a path may end in "@attribute"."""

    element: Element
    place: str
    source: str

    def all(self, path: str) -> Iterator["Node"]:
        for number, element in enumerate(self.element.iterfind(path), 1):
            yield Node(element, f"{self.place}/{path}[{number}]", self.source)

    def first(self, path: str) -> "Node | None":
        element = self.element.find(path)
        return None if element is None else Node(element, f"{self.place}/{path}", self.source)

    def text(self, *paths: str) -> str | None:
        """The first of the paths that has a value."""
        for path in paths:
            tags, _, attribute = path.partition("@")
            element = self.element.find(tags) if tags else self.element
            if element is not None and (
                text := _given(element.get(attribute) if attribute else element.text)
            ):
                return text
        return None

    def number(self, *paths: str) -> float | None:
        text = self.text(*paths)
        if text is None:
            return None
        try:
            number = float(text)
        except ValueError:
            raise self._wrong(paths[0], text, "number") from None
        if not isfinite(number):
            raise self._wrong(paths[0], text, "number")
        return number

    def day(self, *paths: str) -> date | None:
        text = self.text(*paths)
        try:
            return date.fromisoformat(text) if text else None
        except ValueError:
            raise self._wrong(paths[0], text or "", "date") from None

    def flag(self, *paths: str) -> bool | None:
        return {"Y": True, "N": False}.get(self.text(*paths) or "")

    def cite(self, *paths: str) -> Evidence:
        """Evidence that quotes the first of the paths that has a value."""
        path = next((path for path in paths if self.text(path)), paths[0])
        return Evidence(self.text(path) or "", element=f"{self.place}/{path}")

    def _wrong(self, path: str, text: str, kind: str) -> InputError:
        return InputError(
            self.source,
            f"{self.place}/{path} is {text[:40]!r}, which is not a {kind}. Download the filing again.",
        )
