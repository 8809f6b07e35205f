"""Says how two versions of one rule differ."""

from collections.abc import Iterator

from regsift.rules.diff.bounds import bound_changes
from regsift.rules.diff.meaning import context, definitions, marks, reading
from regsift.rules.diff.model import Change, Piece
from regsift.rules.diff.versions import Version
from regsift.rules.diff.words import marked_words
from regsift.rules.model import Rule

_BOXES = {True: "☒ ", False: "☐ ", None: ""}


def describe(old: Rule | None, before: Version, new: Rule | None, after: Version) -> Change:
    bounds = bound_changes(old, new)
    if old and new:
        with_context = before.key(context(old)) != after.key(context(new)) and reading(old) != reading(new)
        words = marked_words(_text(old, with_context), _text(new, with_context))
        notes = tuple(_notes(old, before, new, after))
        return Change("changed", old, new, after.scope(new.scope), *words, bounds, notes)
    if old:
        return Change("removed", old, None, before.scope(old.scope), (Piece(_text(old), True),), (), bounds)
    assert new is not None
    return Change("added", None, new, after.scope(new.scope), (), (Piece(_text(new), True),), bounds)


def _text(rule: Rule, with_context: bool = False) -> str:
    lead_in = f"{context(rule)} " if with_context and context(rule) else ""
    return f"{lead_in}{_BOXES[rule.sentence.block.ticked]}{rule.text}"


def _notes(old: Rule, before: Version, new: Rule, after: Version) -> Iterator[str]:
    if before.owner(old.scope) != after.owner(new.scope):
        yield f"It was for: {before.scope(old.scope)}. It is now for: {after.scope(new.scope)}."
    was, now = marks(old), marks(new)
    turned = {name: allowed for name, allowed in now.items() if was.get(name, allowed) != allowed}
    for allowed, words in ((True, "Now permitted"), (False, "No longer permitted")):
        if names := [name for name, mark in turned.items() if mark is allowed]:
            yield f"{words}: {'; '.join(names)}."
    if not turned and {old.effect, new.effect} == {"permits", "forbids"}:
        yield (
            "What it permitted is now forbidden."
            if new.effect == "forbids"
            else "What it forbade is now permitted."
        )
    if list(map(before.key, definitions(old))) != list(map(after.key, definitions(new))):
        quoted = [" ".join(f"“{text}”" for text in definitions(rule)) or "none" for rule in (old, new)]
        yield f"The definition that it rests on was {quoted[0]}, and is now {quoted[1]}."
