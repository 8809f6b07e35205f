"""The patterns of a lexicon, compiled."""

import re
from collections.abc import Mapping

from regsift.lexicon import load_lexicon


def load_patterns(package: str, section: str) -> Mapping[str, re.Pattern[str]]:
    """Each is a pattern or a list of alternatives, blind to case. "{name}" is an entry of [parts]."""
    lexicon = load_lexicon(f"facts/{package}", "en")

    def expand(entry: str | list[str]) -> str:
        pattern = entry if isinstance(entry, str) else "|".join(entry)
        return re.sub(r"\{([a-z_]+)\}", lambda part: f"(?:{expand(lexicon['parts'][part[1]])})", pattern)

    return {name: re.compile(expand(entry), re.IGNORECASE) for name, entry in lexicon[section].items()}
