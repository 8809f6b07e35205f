"""What all mentions have in common."""

from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Mention:
    """A stretch of the string that was searched: `text` equals `string[start:end]`."""

    start: int
    end: int
    text: str
