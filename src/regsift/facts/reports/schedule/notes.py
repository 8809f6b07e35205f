"""The footnotes to a schedule."""

from collections.abc import Sequence

from regsift.facts.patterns import load_patterns
from regsift.facts.reports.printed.model import Line
from regsift.facts.reports.schedule.names import single_marks

_PATTERNS = load_patterns("reports", "notes")
_MOST_LINES = 12


def notes_in(lines: Sequence[Line]) -> dict[str, str]:
    """Each note's text by its mark. Where a mark comes twice, the later note is to another table."""
    notes: dict[str, str] = {}
    for number, line in enumerate(lines):
        mark, text = _opening(line)
        if not mark or mark in notes:
            continue
        for following in lines[number + 1 : number + _MOST_LINES]:
            if not _goes_on(text, following):
                break
            text = f"{text} {following.text}".strip()
        if _PATTERNS["wording"].search(text):
            notes[mark] = text
    return notes


def _opening(line: Line) -> tuple[str, str]:
    if len(line.pieces) > 2:
        return "", ""
    if line.note_mark:
        return "".join(single_marks(line.note_mark)[:1]), line.text
    match = _PATTERNS["mark"].match(line.text)
    return ("".join(single_marks(match[0])[:1]), line.text[match.end() :]) if match else ("", "")


def _goes_on(text: str, line: Line) -> bool:
    if _opening(line)[0] or len(line.pieces) > 1 or line.is_furniture or line.pieces[0].bold:
        return False
    return not text.endswith(".") or (
        not _PATTERNS["after_the_notes"].match(line.text) and (line.text.endswith(".") or len(line.text) > 50)
    )
