"""A paragraph's runs as clean fragments, with its footnote marks taken out and its emphasis summed up."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import groupby

from regsift.document.cleaning import clean, printed_line
from regsift.document.draft import Fragment
from regsift.document.readers.flow.model import PLAIN, Look, Paragraph, Run

_ONE_MARK = (
    r"(?:[(\[] ?(?:\d{1,3}|[a-zA-Z]{1,2}|[*†‡§#+^]{1,4}) ?[)\]]|(?:\d{1,3}|[a-z])(?![a-z\d])[.)]?|[*†‡§#+^])"
)
_MARKS = re.compile(rf"{_ONE_MARK}(?:[, ]{{0,2}}{_ONE_MARK}){{0,7}},?")
# Stars and daggers are marks even where they are not raised.
_SIGNS = re.compile(r"(?<=[\w%).])([*†‡]{1,4})(?![\w*(])")


@dataclass(slots=True)
class Passage:
    paragraph: Paragraph
    fragments: list[Fragment]
    text: str
    # The emphasis that all its words share, and the size of most of them.
    look: Look
    # The length of the bold, italic or underlined words that open it, where plainer ones follow.
    lead: int = 0
    # The raised mark with which it opens, as a footnote does.
    note_mark: str = ""


def passage_of(paragraph: Paragraph) -> Passage:
    runs = paragraph.runs
    fragments = list[Fragment]()
    for raw, mark in _marked_stretches(runs):
        fragments += _fragments(raw, mark)
    note_mark = ""
    while fragments and fragments[0].text.strip() in ("", "(", "[") and fragments[0].mark:
        note_mark += fragments.pop(0).mark
        if fragments:
            fragments[0].text = fragments[0].text.lstrip(" )]")
    worded = runs if len(runs) == 1 else [run for run in runs if _is_worded(run)]
    look = _common_look(worded or runs)
    passage = Passage(paragraph, fragments, text_of(fragments), look, note_mark=note_mark)
    if len(worded) > 1 and _emphasis(worded[0].look) - _emphasis(look):
        passage.lead = _lead_length(runs, worded[0], look)
    return passage


def text_of(fragments: list[Fragment]) -> str:
    return " ".join("".join([fragment.text for fragment in fragments]).split())


def split_fragments(fragments: list[Fragment], length: int) -> tuple[list[Fragment], list[Fragment]]:
    """Cuts after so many characters of `text_of(fragments)`."""
    left = len(text_of(fragments)[:length].replace(" ", ""))
    for index, fragment in enumerate(fragments):
        for offset, character in enumerate(fragment.text):
            if not character.isspace():
                left -= 1
            if left < 0:
                head = Fragment(fragment.text[:offset], fragment.page)
                tail = Fragment(fragment.text[offset:], fragment.page, mark=fragment.mark)
                return [*fragments[:index], head], [tail, *fragments[index + 1 :]]
    return fragments, []


def _marked_stretches(runs: list[Run]) -> Iterator[tuple[str, str]]:
    """Each stretch of text with the mark that follows it."""
    groups = [
        (raised, "".join([run.text for run in group]))
        for raised, group in groupby(runs, key=lambda run: run.look.raised)
    ]
    parts = list[str]()
    for index, (raised, text) in enumerate(groups):
        before = parts[-1] if parts else ""
        after = groups[index + 1][1] if index + 1 < len(groups) else ""
        if not raised:
            parts.append(text)
        elif text.strip().isdigit() and after.lstrip().startswith(("/", "⁄")):  # 33⅓, with a raised 1
            parts.append(f" {text.strip()}")
        elif _is_mark(mark := clean(text), before):
            yield "".join(parts), mark.rstrip(",")
            parts = [" "] if text[-1].isspace() or after[:1].isalnum() else []
        else:
            parts.append(f" {text}" if text in ("SM", "TM") else text)
    if parts:
        yield "".join(parts), ""


def _is_mark(raised: str, before: str) -> bool:
    is_ordinal = (raised == "e" and before[-1:].isdigit()) or (raised == "o" and before.endswith(("n", "N")))
    return not is_ordinal and _MARKS.fullmatch(raised) is not None


def _fragments(raw: str, mark: str) -> list[Fragment]:
    pieces = _SIGNS.split(raw) if "*" in raw or "†" in raw or "‡" in raw else [raw]
    fragments = list[Fragment]()
    for text, piece_mark in zip(pieces[::2], [*pieces[1::2], mark], strict=True):
        *lines, last = text.split("\n")
        first = len(fragments)
        fragments += [Fragment(printed_line(line)) for line in lines]
        fragments.append(Fragment(clean(last) + (" " if last[-1:].isspace() else ""), mark=piece_mark))
        if text[:1].isspace():
            fragments[first].text = f" {fragments[first].text.lstrip(' ')}"
    return fragments


def _is_worded(run: Run) -> bool:
    return not run.look.raised and any(map(str.isalnum, run.text))


def _emphasis(look: Look) -> set[str]:
    return {name for name in ("bold", "italic", "underlined") if getattr(look, name)}


def _common_look(runs: list[Run]) -> Look:
    if len(runs) < 2:
        return runs[0].look if runs else PLAIN
    looks = {run.look for run in runs}
    # Small capitals are often made of two sizes, of which the larger is the heading's.
    in_capitals = len(looks) > 1 and all(run.text.isupper() for run in runs)
    return Look(
        size=max(look.size for look in looks)
        if in_capitals
        else max(runs, key=lambda run: len(run.text)).look.size,
        bold=all(look.bold for look in looks),
        italic=all(look.italic for look in looks),
        underlined=all(look.underlined for look in looks),
        capitals=all(look.capitals for look in looks),
    )


def _lead_length(runs: list[Run], first: Run, common: Look) -> int:
    wanted = _emphasis(first.look) - _emphasis(common)
    lead = list[str]()
    for run in runs:
        if _is_worded(run) and not wanted & _emphasis(run.look):
            break
        if not (run.look.raised and _MARKS.fullmatch(clean(run.text))):
            lead.append(run.text)
    return len(clean(_SIGNS.sub("", "".join(lead))))
