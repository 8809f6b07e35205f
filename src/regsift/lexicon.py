"""Word lists and patterns, kept as data files by language: `<package>/lexicon/<language>.toml`."""

import tomllib
import unicodedata
from functools import cache
from pathlib import Path
from typing import Any

_ROOT = Path(__file__).parent


@cache
def load_lexicon(package: str, language: str) -> dict[str, Any]:
    """The lexicon of a package, such as "document" or "rules/limits". Callers must not change it."""
    return tomllib.loads((_ROOT / package / "lexicon" / f"{language}.toml").read_text("utf-8"))


@cache
def lexicon_languages(package: str) -> tuple[str, ...]:
    """The languages for which a package has a lexicon."""
    return tuple(sorted(path.stem for path in (_ROOT / package / "lexicon").glob("*.toml")))


def unaccented(text: str) -> str:
    """Letters without their accents, and ligatures spelt out: the form in which words are compared."""
    if text.isascii():
        return text
    return "".join(sign for sign in unicodedata.normalize("NFKD", text) if not unicodedata.combining(sign))
