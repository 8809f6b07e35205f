"""Which line breaks only wrap a paragraph, and which end one."""

from regsift.document.breaks import ends_item, ends_sentence, is_unfinished
from regsift.document.cleaning import clean
from regsift.document.markers import find_marker, is_lone_marker
from regsift.document.readers.flow.model import Flow, Paragraph, Run
from regsift.document.readers.flow.passages import Passage, passage_of
from regsift.document.readers.flow.words import words
from regsift.document.wording import wording

# A line this long was probably broken because it was full.
_FULL_LINE = 60


def continues(line: str, following: str, *, full: bool) -> bool:
    """Whether a sentence runs on from one clean line into the next. An address or a title does not."""
    if not line or not following:
        return False
    if marker := find_marker(following):
        wraps = is_unfinished(line) and not (line.endswith(",") or ends_item(line))
        refers = line.rpartition(" ")[2].lower() in words().referring
        return full and (wraps or refers) and marker.text[-1] in ".)"
    if line.endswith((":", ";")):
        return full
    if following[0].islower() or is_unfinished(line):
        return True
    if ends_sentence(line):
        return full
    return full and following.partition(" ")[0] not in wording().sentence_starters


def join_lines(flow: Flow) -> Flow:
    """Joins wrapped lines, and a bullet or a note's mark that stands alone to the text beside it."""
    joined: Flow = []
    above: Passage | None = None
    for item in flow:
        if not isinstance(item, Paragraph):
            above = None
            joined.append(item)
            continue
        last = joined[-1] if joined else None
        if isinstance(last, Paragraph) and not item.marker:
            if _is_only_a_mark(last) and not _is_only_a_mark(item):
                last.runs = [*last.runs, Run(" "), *item.runs]
                last.centred, last.linked, above = item.centred, item.linked, None
                continue
            if item.after_break:
                upper, lower = above or passage_of(last), passage_of(item)
                if _wraps(upper, lower):
                    last.runs += [Run("\n"), *item.runs]
                    above = lower
                    continue
        above = None
        joined.append(item)
    return joined


def _is_only_a_mark(paragraph: Paragraph) -> bool:
    if len(paragraph.runs) > 8 or len(text := clean(paragraph.text)) > 8 or not text:
        return False
    if all(run.look.raised for run in paragraph.runs if run.text.strip()) or not text.strip("(*†‡)"):
        return True
    return is_lone_marker(text)


def _wraps(upper: Passage, lower: Passage) -> bool:
    if lower.note_mark:
        return False
    alike = upper.look._replace(underlined=False) == lower.look._replace(underlined=False)
    if (not alike or lower.lead) and not lower.text[:1].islower():
        return is_unfinished(upper.text)
    return continues(upper.text, lower.text, full=len(upper.text) >= _FULL_LINE)
