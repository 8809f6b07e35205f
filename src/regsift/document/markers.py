"""Bullets, list numbers and tick boxes, also as symbol fonts encode them."""

import re
from functools import lru_cache
from typing import NamedTuple

TICKED, UNTICKED = "☒", "☐"
BULLETS = "•●○◦▪▫■◆◇♦❖►▶▸‣⁃∙·➢➣➤➔→⇒✓✔√"
_TICKS = {
    "☒": True,
    "☑": True,
    "⊠": True,
    "🗹": True,
    "🗷": True,
    "☐": False,
    "□": False,
    "❑": False,
    "◻": False,
}

# Symbol fonts put pictures at the codes of letters, and each family puts them somewhere else.
_SYMBOL_FONTS = {
    "wingdings2": {"QRSTUV": TICKED, "£*\x99": UNTICKED, "P": "✓", "O": "✗"},
    "wingdings3": {},
    "pictures": {},
    "wingdings": {"xýþ": TICKED, "opqr¨": UNTICKED, "ü": "✓", "û": "✗"},
    "webdings": {"c": UNTICKED, "a": "✓", "r": "✗"},
    "dingbats": {"opqr": UNTICKED, "34": "✓", "5678": "✗"},
    "monotypesorts": {"opqr": UNTICKED, "34": "✓", "5678": "✗"},
}
# The Symbol font keeps digits and punctuation in place. Its comparison signs carry a limit's direction.
_SYMBOL = {
    "£": "≤",
    "³": "≥",
    "´": "×",
    "¸": "÷",
    "®": "→",
    "Þ": "⇒",
    "¨": "♦",
    "¾": "—",
    "·": "•",
    "x": "•",  # What some printer drivers call Word's bullet.
    "Ò": "®",
    "Ô": "™",
}
# Other fonts of pictures. Those that have letters as well keep to Unicode, and need no decoding.
_PICTURE_FONT = re.compile(
    r"(?<!ui)(?<!open)(?<!sans)(?<!apple)symbol|dingbat|ornament|bullet|europeanpi|icons?$|awesome"
)
_PRIVATE_USE = range(0xF020, 0xF100)

_MARKER = re.compile(
    rf"""(?P<box>[{"".join(_TICKS)}]|\[[xX ]\])\ ?
      | (?P<bullet>[{BULLETS}\ue000-\uf8ff]\ ?|[-–—−*o§>]\ (?!\d+\ ?$)|[-–](?=[^\W\d]))
      | (?P<number>
            \((?:\d{{1,2}}|[a-zA-Z]|[ivx]{{2,5}}|[IVX]{{2,5}})\)\.?
          | (?:\d{{1,2}}|[a-zA-Z]|[ivx]{{2,5}}|[IVX]{{2,5}})(?:°\)?|\.?\)|\.|/|\ ?[-–](?=\ [^\W\d]))
          | \d{{1,2}}(?:\.\d{{1,2}}){{1,3}}(?:[.)]|(?=\ [A-ZÀ-Ý(]))
          | [1-9]\d?(?:\.[1-9]\d?){{2,4}}(?=\ \w)  # Unlike "2.5", "2.5.1" is no amount.
        )(?:\ |$|(?<=\))(?=[^\W\d]))""",
    re.VERBOSE,
)
_OUTLINE_NUMBER = re.compile(r"[1-9]\d?\.\d{1,2} (?=\w)")
_ROMAN = {"i": 1, "v": 5, "x": 10}


class Marker(NamedTuple):
    text: str
    # Where the item's own text starts.
    end: int
    ticked: bool | None


class Numbering(NamedTuple):
    """A way to read a marker: "(c)" is number 3 in the style "(a)". A bullet has number 0."""

    style: str
    number: int


def is_lone_marker(text: str) -> bool:
    """Whether a bullet or list number stands apart from its item's words."""
    marker = find_marker(f"{text} Word")
    return marker is not None and marker.end >= len(text)


def find_marker(text: str, *, stands_apart: bool = False) -> Marker | None:
    """The bullet, number or tick box that opens a clean line.

    Of "• ☒ swaps" it is the box. Of "(B) (1) Each Fund" it is both numbers, which open two lists at once.
    In "2.5 years" there is none, unless the number `stands_apart` from the words.
    """
    match = _MARKER.match(text)
    if match is None:
        number = _OUTLINE_NUMBER.match(text) if stands_apart else None
        return Marker(number[0].strip(), number.end(), None) if number else None
    inner = None if match["box"] else _MARKER.match(text, match.end())
    if inner and inner["box"]:
        match = inner
    elif inner and match["number"] and (inner["number"] or "").endswith(")"):
        return Marker(f"{match['number']} {inner['number']}", inner.end(), None)
    if box := match["box"]:
        ticked = _TICKS.get(box, box != "[ ]")
        return Marker(TICKED if ticked else UNTICKED, match.end(), ticked)
    marker = match[0].strip()
    return Marker("•" if "\ue000" <= marker <= "\uf8ff" else marker, match.end(), None)


@lru_cache(maxsize=1024)
def numberings(marker: str) -> tuple[Numbering, ...]:
    """Each way to read a marker. "(i)" is the first of a Roman list or the ninth of a lettered one."""
    match = re.search(r"\d{1,3}(?:\.\d{1,3})*|[a-zA-Z]+", marker)
    if match is None or marker == "o":
        return (Numbering(UNTICKED if marker == TICKED else marker, 0),)
    label, found = match[0], list[Numbering]()
    if label[0].isdigit():
        parts = label.split(".")
        style = ".".join("1" * len(parts))
        return (Numbering(style if len(parts) > 1 else marker.replace(label, style), int(parts[-1])),)
    if all(letter in _ROMAN for letter in label.lower()):
        values = [_ROMAN[letter] for letter in label.lower()]
        number = sum(-a if a < b else a for a, b in zip(values, [*values[1:], 0], strict=True))
        found.append(Numbering(marker.replace(label, "i" if label.islower() else "I"), number))
    if len(label) == 1:
        style = marker.replace(label, "a" if label.islower() else "A")
        found.append(Numbering(style, ord(label.lower()) - ord("a") + 1))
    return tuple(found) or (Numbering(marker, 0),)


@lru_cache(maxsize=1024)
def _symbol_family(font: str) -> str | None:
    name = re.sub(r"[^a-z0-9]", "", font.rpartition("+")[2].lower())
    if re.fullmatch("symbol(mt|ps|std|regular|prop|bt)*", name):
        return "symbol"
    known = next((family for family in _SYMBOL_FONTS if family in name), None)
    return known or ("pictures" if _PICTURE_FONT.search(name) else None)


def is_symbol_font(font: str) -> bool:
    return _symbol_family(font) is not None


def decode_symbols(text: str, font: str) -> str:
    """What a text shows when set in a font: Wingdings "þ" is a ticked box. Other fonts change nothing."""
    family = _symbol_family(font)
    return text if family is None else "".join(_decode_symbol(character, family) for character in text)


def _decode_symbol(character: str, family: str) -> str:
    code = ord(character)
    if code in _PRIVATE_USE:
        character = chr(code - 0xF000)
    elif code > 0xFF or (family == "symbol" and character in "®±×÷°"):
        return character
    if character.isspace():
        return " "
    if family == "symbol":
        return _SYMBOL.get(character, character if character.isascii() or character in "±°" else "•")
    return next((shown for codes, shown in _SYMBOL_FONTS[family].items() if character in codes), "•")
