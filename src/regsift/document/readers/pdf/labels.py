"""Side headings: a few words that stand to the left of the text that they head."""

from regsift.document.readers.pdf.page import Rule
from regsift.document.readers.pdf.paragraphs import Paragraph

_LONGEST_LABEL, _SHORTEST_TEXT_LINE = 60, 40


def put_labels_first(paragraphs: list[Paragraph], horizontals: list[Rule]) -> set[Paragraph]:
    """Gives the side headings, and moves each before its text: it may stand lower, or amid a ruled row."""
    labels = set[Paragraph]()
    for index, label in enumerate(paragraphs):
        if not _could_be_label(label):
            continue
        first = index
        while first and _is_right_of(paragraphs[first - 1], label):
            first -= 1
        if first < index and (ceiling := _top_of_row(label, horizontals)) is not None:
            start = next((at for at in range(first, index) if paragraphs[at].top > ceiling - 2), index)
        else:
            start = index - (first < index and paragraphs[index - 1].bottom > label.lines[0].baseline)
        if start < index:
            paragraphs.insert(start, paragraphs.pop(index))
        if start + 1 < len(paragraphs) and _heads(label, paragraphs[start + 1]):
            labels.add(label)
    return labels


def _could_be_label(paragraph: Paragraph) -> bool:
    """A short sentence is none."""
    if len(paragraph.lines[0].text) >= _LONGEST_LABEL:
        return False
    text = " ".join([line.text for line in paragraph.lines])
    return len(text) <= _LONGEST_LABEL and not (text.endswith(".") and text.count(" ") > 2)


def _is_right_of(text: Paragraph, label: Paragraph) -> bool:
    return all(words.right < text.lines[0].left for words in label.lines)


def _top_of_row(label: Paragraph, horizontals: list[Rule]) -> float | None:
    """The rule above a label that is centred between two rules."""
    line = label.lines[0]
    levels = [rule.at for rule in horizontals if rule.start < line.left + 2 and line.right + 40 < rule.end]
    above = max((at for at in levels if at < label.top), default=None)
    below = min((at for at in levels if at > label.bottom), default=None)
    if above is None or below is None or abs(above + below - label.top - label.bottom) > 2 * line.size:
        return None
    return above


def _heads(label: Paragraph, text: Paragraph) -> bool:
    words, opening = label.lines[0], text.lines[0]
    return (
        opening.baseline < words.baseline + 2
        and _is_right_of(text, label)
        and len(opening.text) > _SHORTEST_TEXT_LINE
    )
