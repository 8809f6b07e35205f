"""A `Rule` as it was read, in JSON. A later release shows and exports what was approved, not its own reading.

A field that a later release adds needs a default. One that it renames needs a migration.
"""

from bisect import bisect_left
from dataclasses import fields, is_dataclass
from fractions import Fraction
from typing import Any

from regsift.document import Document, Sentence, Span
from regsift.rules import model
from regsift.rules.model import Rule

_TYPES = {name: kind for name, kind in vars(model).items() if isinstance(kind, type) and is_dataclass(kind)}


def reading_json(value: object) -> Any:
    """For a `Rule`, or any of its parts."""
    if isinstance(value, Span):
        return {"is": "span", "at": [value.start, value.end]}
    if isinstance(value, Sentence):
        return {"is": "sentence", "at": value.span.start}
    if isinstance(value, Fraction):
        return {"is": "fraction", "value": str(value)}
    if isinstance(value, tuple):
        return [reading_json(item) for item in value]
    if is_dataclass(value):
        parts = {part.name: reading_json(getattr(value, part.name)) for part in fields(value)}
        return {"is": type(value).__name__, **parts}
    return value


def stored_rule(stored: dict[str, Any], document: Document) -> Rule:
    rule: Rule = _decoded(stored, document)
    return rule


def _decoded(stored: Any, document: Document) -> Any:
    if isinstance(stored, list):
        return tuple(_decoded(item, document) for item in stored)
    if not isinstance(stored, dict):
        return stored
    match stored["is"]:
        case "span":
            return document.span(*stored["at"])
        case "sentence":
            return document.sentences[
                bisect_left(document.sentences, stored["at"], key=lambda s: s.span.start)
            ]
        case "fraction":
            return Fraction(stored["value"])
    kind = _TYPES[stored["is"]]
    return kind(**{f.name: _decoded(stored[f.name], document) for f in fields(kind) if f.name in stored})
