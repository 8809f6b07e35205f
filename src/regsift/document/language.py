"""Which language a text is written in."""

import tomllib
import unicodedata
from collections import Counter
from pathlib import Path

from regsift.errors import InputError
from regsift.lexicon import lexicon_languages

_SAMPLES, _SAMPLE_LENGTH = 40, 1000
# A document of figures and names has too few common words to go by, and is read as English.
_FEWEST_WORDS, _SMALLEST_SHARE = 3, 0.06
_SCRIPTS = {"CJK": "Chinese or Japanese", "HIRAGANA": "Japanese", "KATAKANA": "Japanese", "HANGUL": "Korean"}


def supported_language(text: str, source: str) -> str:
    """The code of the text's language. Refuses, by name, a language that regsift cannot read."""
    languages = tomllib.loads(Path(__file__).with_name("languages.toml").read_text("utf-8"))
    supported = lexicon_languages("document")
    step = max(_SAMPLE_LENGTH, len(text) // _SAMPLES)
    sample = " ".join(text[start : start + _SAMPLE_LENGTH] for start in range(0, len(text), step)).lower()

    found = _other_script(sample)
    if found is None:
        words = Counter(sample.split())
        hits = {
            code: sum(words[word] for word in entry["words"].split()) for code, entry in languages.items()
        }
        best = max(hits, key=hits.__getitem__)
        if best in supported:
            return best
        if hits[best] < max(_FEWEST_WORDS, _SMALLEST_SHARE * words.total()):
            return max(supported, key=hits.__getitem__)
        found = languages[best]["name"]
    names = " and ".join(languages[code]["name"] for code in supported)
    raise InputError(source, f"it is written in {found}, and regsift reads {names} only. Use a translation.")


def _other_script(sample: str) -> str | None:
    scripts = Counter[str]()
    for character, count in Counter(sample).items():
        if character.isalpha():
            scripts[unicodedata.name(character, "LATIN").split()[0]] += count
    if not scripts or scripts["LATIN"] * 2 >= scripts.total():
        return None
    del scripts["LATIN"]
    script = scripts.most_common(1)[0][0]
    return _SCRIPTS.get(script, f"{script.title()} script")
