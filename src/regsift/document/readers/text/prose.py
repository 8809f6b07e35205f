"""Lines of prose joined into paragraphs."""

from collections.abc import Iterator

from regsift.document.breaks import ends_sentence, is_unfinished
from regsift.document.furniture import is_page_number
from regsift.document.markers import find_marker
from regsift.document.readers.flow.headings import form_label, is_title
from regsift.document.readers.flow.lines import continues
from regsift.document.readers.flow.model import Look, Paragraph
from regsift.document.readers.text.cells import Line, opens_note, runs_of

_WIDEST_WRAP, _NARROWEST_WRAP, _USUAL_WRAP = 160, 55, 80
# Typists break a line a little before it is full.
_SLACK = 0.8
_POINTS_PER_CHARACTER = 6.0


def wrap_width(lines: list[str]) -> int | None:
    """The width at which the text is wrapped, or None where each paragraph has one line."""
    lengths = sorted(len(line.rstrip()) for line in lines if "   " not in line.strip() and line.strip(" -=_"))
    if 4 * sum(length for length in lengths if length > _WIDEST_WRAP) > sum(lengths):
        return None
    return max(lengths[len(lengths) * 9 // 10], _NARROWEST_WRAP) if lengths else _USUAL_WRAP


def paragraphs_of(lines: list[Line], width: int | None) -> Iterator[Paragraph]:
    block = list[Line]()
    for line in [*lines, Line("", "")]:
        if line.text and not line.is_rule:
            block.append(line)
        elif block:
            groups = _split(block, width)
            for group in groups:
                underlined = line.is_rule and group is groups[-1] and len(group) <= 2
                yield _paragraph(group, width or _USUAL_WRAP, underlined)
            block = []


def _split(block: list[Line], width: int | None) -> list[list[Line]]:
    """The paragraphs of lines that no blank line parts."""
    widest = max(_NARROWEST_WRAP, *(len(line.raw) for line in block))
    groups = [[block[0]]]
    for line in block[1:]:
        above = groups[-1][-1]
        room = len(above.raw) + 1 + len(line.text.partition(" ")[0])
        full = width is not None and room >= _SLACK * widest and not _is_centred(above, width)
        if _goes_on(groups[-1], line, full):
            groups[-1].append(line)
        else:
            groups.append([line])
    return groups


def _goes_on(group: list[Line], line: Line, full: bool) -> bool:
    first, above = group[0], group[-1]
    if line.indent > 20 + above.indent and (is_page_number(line.text) or _is_title_line(above, line)):
        return False
    in_item = find_marker(first.text) is not None or opens_note(first.text) or bool(form_label(first.text))
    hangs = in_item and line.indent > first.indent
    if (marker := find_marker(line.text)) or opens_note(line.text):
        is_number = marker is not None and marker.text[-1] in ".)"
        # A number in the middle of a sentence may happen to open a line.
        in_sentence = len(group) > 1 and line.indent == above.indent and (hangs or not in_item)
        if full and is_number and in_sentence and not above.text.endswith((":", ".")):
            return True
        return is_number and continues(above.text, line.text, full=full)
    ended = above.text.endswith(":") or (form_label(first.text) and (ends_sentence(above.text) or not full))
    if hangs and line.indent <= first.indent + 12 and not ended:
        return True
    if ends_sentence(above.text) and not line.text[0].islower():
        if line.indent > above.indent + 1 or (in_item and above.indent > first.indent >= line.indent):
            return False
        if len(group) == 1 and form_label(above.text):
            return False
    if len(group) == 1 and above.text.isupper() and not line.text.isupper() and not line.text[0].islower():
        # A title, unless the line is full and its capitals run on.
        return full and " ".join(line.text.split()[:2]).isupper() and not ends_sentence(above.text)
    return continues(above.text, line.text, full=full)


def _is_title_line(above: Line, line: Line) -> bool:
    return is_title(line.text) and not is_unfinished(above.text)


def _is_centred(line: Line, width: int) -> bool:
    return line.indent >= 10 and abs(line.indent - (width - len(line.raw))) <= 14


def _paragraph(lines: list[Line], width: int, underlined: bool) -> Paragraph:
    centred = all(_is_centred(line, width) for line in lines)
    return Paragraph(
        runs_of("\n".join([line.text for line in lines]), Look(underlined=underlined)),
        indent=lines[0].indent * _POINTS_PER_CHARACTER,
        centred=centred,
    )
