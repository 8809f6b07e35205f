"""Which passages are headings, and of what rank."""

import re
from typing import NamedTuple

from regsift.document.breaks import ends_sentence
from regsift.document.outline import LONGEST_HEADING, HeadingStyle, rank_styles, reads_as_heading
from regsift.document.readers.flow.model import Look
from regsift.document.readers.flow.passages import Passage

# The labels that the SEC's forms prescribe. What follows must be a title: "Item 1A describes" is not one.
_FORM_LABEL = re.compile(
    r"(?:(?P<part>(?i:part) (?:[IV]{1,4}|[A-C]))|(?P<item>(?i:item) ?\d{1,4}(?:\.\d\d)?(?: ?[A-D](?![a-zA-Z]))?(?:\([a-z]\)){0,2})"
    r"|(?P<note>(?i:note) \d{1,2}[A-Z]?))(?: ?[.:—–-]{1,2}(?!\d)|(?= [A-Z\[(])|$)(?= ?[A-Z\[(]|$)"
)
_SECTION_NUMBER = re.compile(r"\d{1,2}(?:\.\d{1,2}){0,3}(?=\.? )")
_RUN_IN_END = re.compile(r"(?<=[.:?])(?= )|(?<=[—–])|(?<=--)| ?(?:[.:](?= )|[—–]|--?(?= ))")
_CAPITALS_LEAD = re.compile(r"[A-Z][A-Z0-9 ,&/'’\"()-]{3,90}(?:[.:]| ?--| -|—) (?=[A-Z][a-z ])")
_TITLE_LEAD = re.compile(
    r"[A-Z][\w'’/-]{1,25}(?:,? (?:[A-Z][\w'’/-]{1,25}|and|of|in|on|the|for|to|&)){0,6} [A-Z][a-z-]{3,25}\. (?=[A-Z][a-z ])"
)
_LONGEST_RUN_IN, _LONGEST_ITEM_TITLE, _MOST_TITLE_WORDS = 110, 220, 10
_PART_LEVEL, _ITEM_LEVEL, _LEVELS_PER_STYLE = 1, 2, 6


class Heading(NamedTuple):
    style: HeadingStyle
    # "part", "item" or "note" for a form's label.
    label: str | None
    # The level that the file declares, or 0.
    declared: int
    # How many parts its number has: 2 for "3.1".
    depth: int


def form_label(text: str) -> str | None:
    """The "Item 1A." or "Part II" with which a text opens."""
    found = _FORM_LABEL.match(text)
    return found[0] if found else None


def is_title(text: str) -> bool:
    """Whether a short text has a capital on each word that matters."""
    words = text.split()
    long_words = [word for word in words if len(word) > 4]
    return (
        len(words) <= _MOST_TITLE_WORDS
        and not text[0].islower()
        and not any(word[0].islower() for word in long_words)
    )


def as_heading(passage: Passage, body: Look, *, stands_alone: bool) -> Heading | None:
    """`stands_alone` says that a finished sentence precedes the passage, and that running text follows."""
    text, look, paragraph = passage.text, passage.look, passage.paragraph
    labelled = _FORM_LABEL.match(text)
    label = labelled.lastgroup if labelled else None
    capitals = look.capitals or (text.isupper() and sum(map(str.isalpha, text)) > 3)
    emphasised = (look.bold and not body.bold) or look.size >= body.size + 1
    if label in ("part", "item") and labelled:
        title = text[labelled.end() :].strip()
        if len(title) > _LONGEST_ITEM_TITLE or not (emphasised or capitals or _is_item_title(title)):
            return None
    elif not reads_as_heading(text):
        return None
    elif not (
        paragraph.heading or emphasised or _is_set_off(passage, body, capitals, stands_alone or bool(label))
    ):
        return None
    number = _SECTION_NUMBER.match(text)
    style = HeadingStyle(round(look.size), capitals, paragraph.centred, look.bold, not look.italic)
    return Heading(style, label, paragraph.heading, number[0].count(".") + 1 if number else 0)


def _is_item_title(title: str) -> bool:
    words = [word for word in title.split() if len(word) > 4]
    return ". " not in title and (
        len(words) <= 4 or 2 * sum(word[0].isupper() for word in words) > len(words)
    )


def _is_set_off(passage: Passage, body: Look, capitals: bool, stands_alone: bool) -> bool:
    """Weaker signs than bold or large type need the text to look like a title too."""
    text, look = passage.text, passage.look
    if (
        look.size < body.size - 1.5
        or text[0] in "(["
        or text.endswith(")")
        and not capitals
        and not stands_alone
    ):
        return False
    if look.underlined and not passage.paragraph.linked:
        return True
    if capitals:
        return not text.endswith(".") or text.count(" ") < 4
    if look.italic and not body.italic:
        return stands_alone or (is_title(text) and not text.endswith("."))
    if not stands_alone or ": " in text or (ends_sentence(text) and not text.endswith("?")):
        return False
    return is_title(text) or text.count(" ") < 5


def levels(headings: list[Heading]) -> list[int]:
    """Parts and Items outrank all else. Declared levels come next, then what the type suggests."""
    ranks = rank_styles(heading.style for heading in headings)
    # A declared level takes the rank of the grandest style in which it is set, but stays below its parent.
    declared: dict[int, int] = {}
    for heading in headings:
        if heading.declared:
            rank = ranks[heading.style] * _LEVELS_PER_STYLE
            declared[heading.declared] = min(rank, declared.get(heading.declared, rank))
    floor = 0
    for level in sorted(declared):
        floor = declared[level] = max(declared[level], floor + 1)

    def level_of(heading: Heading) -> int:
        if heading.declared:
            return declared[heading.declared]
        if heading.label in ("part", "item"):
            return _PART_LEVEL if heading.label == "part" else _ITEM_LEVEL
        within = 0 if heading.label == "note" else heading.depth or _LEVELS_PER_STYLE - 1
        return ranks[heading.style] * _LEVELS_PER_STYLE + within

    return [level_of(heading) for heading in headings]


def run_in_length(passage: Passage) -> int:
    """The length of a heading that opens its paragraph, as in "Credit Risk. The Fund may lose money"."""
    text, length = passage.text, passage.lead
    if length:
        if (closing := _RUN_IN_END.match(text, length)) is not None:
            length = closing.end()
        elif not (_starts_sentence(text[length:]) and is_title(text[:length])):
            return 0
    elif opening := _CAPITALS_LEAD.match(text) or _TITLE_LEAD.match(text):
        length = opening.end() - 1
    title = text[:length].rstrip(" .:–—-")
    return length if length < len(text) and length <= _LONGEST_RUN_IN and reads_as_heading(title) else 0


def _starts_sentence(rest: str) -> bool:
    return rest.startswith((" The ", " A ", " An ", " We ", " If ", " In "))


def labelled_title_length(passage: Passage) -> int:
    """The length of an Item's or a Note's heading, where its text follows in the same paragraph."""
    label = form_label(passage.text)
    if label is None:
        return 0
    if len(label) + 2 < passage.lead <= _LONGEST_ITEM_TITLE:
        return passage.lead + passage.text.startswith((".", ":"), passage.lead)
    stop = passage.text.find(". ", len(label) + 1, LONGEST_HEADING)
    return stop + 1 if stop > 0 and _is_item_title(passage.text[len(label) : stop]) else 0
