"""What the label of a row that is no position says: a total, or a heading."""

from regsift.compliance.holdings.words import country_code, first_key, pattern
from regsift.sheets import label_key

LONGEST_LABEL = 80


def _key(text: str) -> str:
    return label_key(text) if len(text) <= LONGEST_LABEL else ""


def type_heading(text: str) -> str:
    """The text, if it is a heading that names a type."""
    key = _key(text)
    return text if len(key.split()) <= 5 and first_key("types", key) else ""


def is_subheading(text: str) -> bool:
    return bool(country_code(text) or first_key("sectors", _key(text)))


def is_category(text: str) -> bool:
    """Whether a label is nothing but the name of a type, a sector or a country."""
    key = rest = _key(text)
    if len(key) <= 3 or key.count(" ") > 2 or not key.replace(" ", "").isalpha():
        return False
    for section in ("types", "sectors"):
        while found := first_key(section, rest):
            rest = pattern(section, found).sub("", rest)
    return not rest.strip() or bool(country_code(key))


def is_net_assets(text: str) -> bool:
    return bool(pattern("patterns", "net_assets").fullmatch(_key(text)))


def total_label(text: str) -> str | None:
    """What is left of a label without its "Total", or None if it has none."""
    if is_net_assets(text):
        return ""
    key = _key(text)
    word = pattern("patterns", "total").search(key)
    if word and (word.start() == 0 or word.end() == len(key)):
        return f"{key[: word.start()]} {key[word.end() :]}".strip()
    return None
