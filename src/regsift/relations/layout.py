"""Links that layout makes: a name over or under its label, a column of names, a list under its lead-in."""

from collections.abc import Callable, Iterator, Sequence
from itertools import takewhile

from regsift.document import Sentence, Span
from regsift.relations.links import Link, find_links, part_pattern
from regsift.relations.parties import Reference
from regsift.relations.skeleton import RolePhrase, Skeleton
from regsift.relations.wording import pattern

Reduce = Callable[[Span], Skeleton]

_LONGEST_LINE = 250
_WEIGHT = 0.8
# A column of issuers is more often a list of investments than of parties to the filer's affairs.
_COLUMN_WEIGHTS = {"issuer": 0.3, "underwriter": 0.9}


def _label(span: Span, reduce: Reduce) -> list[RolePhrase]:
    """The roles of a line that holds nothing else, such as "Sponsor and Servicer"."""
    if span.end - span.start > _LONGEST_LINE:
        return []
    skeleton = reduce(span)
    label = part_pattern("layout", "label").fullmatch(skeleton.text)
    return skeleton.roles_in(*label.span("roles")) if label else []


def _names(span: Span, reduce: Reduce) -> list[Reference]:
    """The parties that a line starts with, if it goes on with no more than a description or an address."""
    if span.end - span.start > _LONGEST_LINE:
        return []
    skeleton = reduce(span)
    line = part_pattern("layout", "name").fullmatch(skeleton.text)
    return [ref for _, ref in skeleton.parties_in(*line.span("parties")) if ref.by_name] if line else []


def _links(names: Sequence[Reference], label: Sequence[RolePhrase], cue: str) -> Iterator[Link]:
    for phrase in label:
        if phrase.role:
            weight = _COLUMN_WEIGHTS.get(phrase.role, _WEIGHT) if cue == "table" else _WEIGHT
            for name in names if label[-1].plural else names[:1]:
                yield Link(name, phrase.role, phrase, cue, weight)


def labelled_lines(lines: Sequence[Span], at: int, reduce: Reduce) -> Iterator[Link]:
    """The links of the label, if it is one, on a line: to the names over it or under it."""
    # Leader dots end a sentence, so only the whole line shows a label with its name.
    if "...." in lines[at].text[:_LONGEST_LINE]:
        yield from (link for link in find_links(reduce(lines[at])) if link.cue == "label")
    if not (label := _label(lines[at], reduce)):
        return
    if _names_stand_first(lines, at, reduce):
        yield from _links(_names(lines[at - 1], reduce), label, "label")
        return
    heads_column = "\t" in lines[at].text
    # A table under a title may open with headings of its own.
    headed = label[-1].plural and any(_is_headings(line, reduce) for line in lines[at + 1 : at + 2])
    following = (_names(lines[index], reduce) for index in range(at + 1 + headed, len(lines)))
    for names in takewhile(bool, following):
        yield from _links(names, label, "table" if heads_column else "label")
        if not (heads_column or label[-1].plural):
            return


def _is_headings(line: Span, reduce: Reduce) -> bool:
    return (
        "\t" in line.text
        and bool(pattern("layout", "name_column").match(line.text))
        and not _names(line, reduce)
    )


def _names_stand_first(lines: Sequence[Span], at: int, reduce: Reduce) -> bool:
    """Where names and labels take turns, the one that opens the run stands first throughout."""
    text = lines[at].text
    if text.endswith(":") or at == 0 or not _names(lines[at - 1], reduce):
        return False
    if text.lower().startswith(("(", "as ")):
        return True
    for earlier in range(at - 2, max(-1, at - 22), -2):
        if not _label(lines[earlier], reduce):
            return True
        if earlier == 0 or not _names(lines[earlier - 1], reduce):
            return False
    return True


def listed_names(sentence: Sentence, reduce: Reduce) -> Iterator[Link]:
    """The links of a table row or list item: by its column's heading, or by the words that lead in to it."""
    for cell in sentence.cells:
        for heading in cell.headings:
            if label := _label(heading.span, reduce):
                yield from _links(_names(cell.span, reduce), label, "table")
    if not sentence.lead_ins:
        return
    skeleton = reduce(sentence.lead_ins[-1])
    if lead_in := part_pattern("layout", "lead_in").search(skeleton.text):
        first = sentence.cells[0].span if sentence.cells else sentence.span
        group = next(name for name, value in lead_in.groupdict().items() if value)
        yield from _links(_names(first, reduce), skeleton.roles_in(*lead_in.span(group)), "table")
