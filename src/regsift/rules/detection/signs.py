"""What can be said of a unit without a trained model."""

from zlib import crc32

from regsift.document.markers import TICKED
from regsift.lexicon import load_lexicon
from regsift.rules.detection.tokens import hashes, split_words
from regsift.rules.detection.units import Unit


def cannot_be_rule(unit: Unit) -> bool:
    """An option whose box is left empty, or a stray mark."""
    if TICKED in unit.text:
        return False
    return unit.ticked is False or not any(map(str.isalnum, unit.text))


def states_bound(unit: Unit, language: str) -> bool:
    """Whether it sets a word such as "at most" beside a quantity, and does not speak of fees or tax."""
    words = split_words(unit.text)
    found = {hashes(word, language)[2] for word in words}

    def has(*concepts: str) -> bool:
        return any(crc32(concept.encode()) in found for concept in concepts)

    reaches = not set(words).isdisjoint(load_lexicon("rules/detection", language)["reaching"])
    quantity = has("percent", "fraction") or (has("number", "decimal") and has("measure", "period"))
    # "May not exceed the net assets" and "a minimum rating of BBB" are bounds with no figure.
    in_words = has("bound") and (has("rating") or (has("not") and has("assets")))
    return (in_words or (quantity and (reaches or has("bound", "more")))) and not has("fee", "tax")
