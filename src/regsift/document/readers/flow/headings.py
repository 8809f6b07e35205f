"""Which passages are headings, and of what rank."""

import re
from typing import NamedTuple

from regsift.document.breaks import ends_sentence
from regsift.document.outline import LONGEST_HEADING, HeadingStyle, rank_styles, reads_as_heading
from regsift.document.readers.flow.model import Look
from regsift.document.readers.flow.passages import Passage
from regsift.document.readers.flow.words import words

# The labels that the SEC's forms prescribe. What follows must be a title: "Item 1A describes" is not one.
_FORM_LABEL = re.compile(
    r"""(?: (?P<part>(?i:part)\ (?:[IV]{1,4}|[A-C1-4]))
          | (?P<item>(?i:item)\ ?\d{1,4}(?:\.\d\d)?(?:\ ?[A-D](?![a-zA-Z]))?(?:\ ?\(\w\)){0,3}
                     (?:\ of\ Regulation\ AB)?)
          | (?P<note>(?i:note)\ \d{1,2}[A-Z]?) )
        (?:\ ?[.:—–-]{1,2}(?!\d)|(?=\ [A-Z\[(])|$)(?=\ ?[A-Z\[(]|$)""",
    re.VERBOSE,
)
_SECTION_NUMBER = re.compile(
    r"(?P<roman>[IVX]{1,5}\.) |(?P<letter>[A-Z]\.) |\d{1,2}(?:\.\d{1,2}){0,3}(?=\.? )"
)
_NO_HEADING = re.compile(r"[☒☐]|/s/|^\([^()]*\)$|www\.|@")
_CAPTION = re.compile(r"(?i:table|tableau|figure|chart) \d")
_RUN_IN_END = re.compile(r"(?<=[.:?])(?= )|(?<=[—–])|(?<=--)| ?(?:[.:](?= )|[—–]|--?(?= ))")
_DOTTED = r"[A-Z]\.[A-Z]\."
_CAPITALS_LEAD = re.compile(
    rf"(?=[A-Z])(?:{_DOTTED}|[A-Z0-9 ,&/'’\"()-]){{4,91}}(?:[.:]| ?--| -|—)"
    rf" (?=[A-Z][a-z ]|{_DOTTED} [A-Za-z][a-z])"
)
_TITLE_LEAD = re.compile(
    rf"(?:{_DOTTED} )?"
    r"[A-Z][\w'’/-]{1,25}(?:,? (?:[A-Z][\w'’/-]{1,25}|and|of|in|on|the|for|to|&)){0,6}"
    r" [A-Z][a-z-]{3,25}\. (?=[A-Z][a-z ])"
)
_LONGEST_RUN_IN, _LONGEST_ITEM_TITLE, _MOST_TITLE_WORDS = 110, 220, 10
_PAGES_AFTER_COVER = 12
_PART_LEVEL, _ITEM_LEVEL, _LEVELS_PER_STYLE = 1, 2, 7


class Heading(NamedTuple):
    style: HeadingStyle
    # "part", "item" or "note" for a form's label.
    label: str | None
    # The level that the file declares, or 0.
    declared: int
    # How deep its number puts it, or 0: "II." stands above "3.", and that above "3.1".
    depth: int
    is_caption: bool


def form_label(text: str) -> str | None:
    """The "Item 1A." or "Part II" with which a text opens."""
    found = _FORM_LABEL.match(text)
    return found[0] if found else None


def is_title(text: str) -> bool:
    """Whether a short text has a capital on each word that matters."""
    parts = text.split()
    long_words = [word for word in parts if len(word) > 4]
    return (
        len(parts) <= _MOST_TITLE_WORDS
        and not text[0].islower()
        and not any(word[0].islower() for word in long_words)
    )


def as_heading(passage: Passage, body: Look, *, stands_alone: bool, above_table: bool) -> Heading | None:
    """`stands_alone` says that a finished sentence precedes the passage, and that running text follows."""
    text, look, paragraph = passage.text, passage.look, passage.paragraph
    if len(text) > _LONGEST_ITEM_TITLE:
        return None
    labelled = _FORM_LABEL.match(text)
    label = labelled.lastgroup if labelled else None
    capitals = look.capitals or (text.isupper() and sum(map(str.isalpha, text)) > 3)
    emphasised = (look.bold and not body.bold) or (look.size >= body.size + 1 and not text.endswith("."))
    if labelled and (label != "note" or emphasised):
        is_heading = emphasised or capitals or _is_item_title(text[labelled.end() :].strip())
    else:
        is_heading = _could_head(text) and bool(
            paragraph.heading
            or emphasised
            or _is_set_off(passage, body, capitals, stands_alone or bool(label))
        )
    if not is_heading:
        return None
    style = HeadingStyle(round(look.size), capitals, paragraph.centred, look.bold, not look.italic)
    is_caption = above_table and (look.size <= body.size or _CAPTION.match(text) is not None)
    return Heading(style, label, paragraph.heading, _number_depth(text), is_caption)


def _could_head(text: str) -> bool:
    if not reads_as_heading(text) or _NO_HEADING.search(text) or text.rstrip(".").lower() in words().answers:
        return False
    pattern = words().prohibition if is_title(text) and not text.isupper() else words().policy
    return text.endswith("?") or not pattern.search(text)


def _number_depth(text: str) -> int:
    number = _SECTION_NUMBER.match(text)
    if number is None:
        return 0
    return {"roman": 1, "letter": 3}.get(number.lastgroup or "", 2 + number[0].count("."))


def _is_item_title(title: str) -> bool:
    long_words = [word for word in title.split() if len(word) > 4]
    capitalised = sum(word[0].isupper() for word in long_words)
    return ". " not in title and (len(long_words) <= 4 or 2 * capitalised > len(long_words))


def _is_set_off(passage: Passage, body: Look, capitals: bool, stands_alone: bool) -> bool:
    """Weaker signs than bold or large type need the text to look like a title too."""
    text, look = passage.text, passage.look
    if look.size < body.size - 1.5 or text[0] in "([":
        return False
    if look.underlined and not passage.paragraph.linked:
        return True
    if capitals:
        return not text.endswith(".") or text.count(" ") < 4
    if look.italic and not body.italic:
        return stands_alone or (is_title(text) and not text.endswith((".", ")")))
    if not stands_alone or ": " in text or "%" in text or (ends_sentence(text) and not text.endswith("?")):
        return False
    if any(map(str.isdigit, text)):
        return (is_title(text) and not text[-1].isdigit()) or form_label(text) is not None
    return is_title(text) or text.count(" ") < 5


def levels(headings: list[Heading], pages: list[int]) -> list[int]:
    """Parts and Items outrank all else. Other headings rank by their type, then by their numbers."""
    # A style that only ever heads tables opens no chapter, even if it is centred.
    chapter_styles = {heading.style for heading in headings if not heading.is_caption}
    ranks = rank_styles(chapter_styles)
    cover = _cover_styles(headings, pages) - {max(chapter_styles, default=None)}
    tops = [
        _LEVELS_PER_STYLE
        * (
            len(ranks) + 1
            if heading.style in cover and page == 1
            else ranks.get(heading.style, len(ranks) + 1)
        )
        for heading, page in zip(headings, pages, strict=True)
    ]
    notes = min(
        (top for top, heading in zip(tops, headings, strict=True) if heading.label == "note"), default=0
    )
    by_label = {"part": _PART_LEVEL, "item": _ITEM_LEVEL, "note": notes}
    declared = _declared_levels(headings, tops)
    return [
        declared.get(heading.declared)
        or by_label.get(heading.label or "")
        or top + (heading.depth or _LEVELS_PER_STYLE - 1)
        for top, heading in zip(tops, headings, strict=True)
    ]


def _cover_styles(headings: list[Heading], pages: list[int]) -> set[HeadingStyle]:
    """A long document's cover has large lines that head nothing. The next pages use other styles."""
    if not pages or pages[-1] <= _PAGES_AFTER_COVER:
        return set()
    placed = list(zip(headings, pages, strict=True))
    later = {heading.style for heading, page in placed if 1 < page <= _PAGES_AFTER_COVER}
    return {heading.style for heading, page in placed if page == 1} - later


def _declared_levels(headings: list[Heading], tops: list[int]) -> dict[int, int]:
    """A declared level ranks as its grandest style does, but stays below its parent."""
    found: dict[int, int] = {}
    for heading, top in zip(headings, tops, strict=True):
        if heading.declared:
            found[heading.declared] = min(top, found.get(heading.declared, top))
    floor = 0
    for level in sorted(found):
        floor = found[level] = max(found[level], floor + 1)
    return found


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


def item_run_in_length(passage: Passage, start: int, introducer: str) -> int:
    """The same for an item whose words begin at `start`. Under "may not:", its title is the rule itself."""
    if not passage.lead or words().prohibition.search(introducer) or words().policy.search(introducer):
        return 0
    length = run_in_length(passage)
    title = passage.text[start:length]
    return len(title) if title.endswith(".") and is_title(title) else 0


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
