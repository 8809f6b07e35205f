"""A sentence with what introduces it, as one text to read."""

from typing import NamedTuple

from regsift.rules.cues import Wording, phrasebook

# The most words that are searched on either side of a figure. It keeps the time linear on any text.
REACH = 160


class Stretch(NamedTuple):
    """Some words of a passage, by position."""

    start: int
    end: int


class Passage(Wording):
    """Lead-ins and column headings come first, a line each. The rule's words start at `own`."""

    def __init__(self, context: tuple[str, ...], text: str, language: str) -> None:
        super().__init__("\n".join((*context, text)), phrasebook("rules/limits", language))
        self.language = language
        self.own_offset = len(self.text) - len(text)
        self.own = self.position(self.own_offset)

    def skip_aside(self, position: int) -> int:
        """The position after a remark in brackets that starts here, or the same position."""
        if self.word(position) == "(":
            depth = 0
            for index in range(position, min(position + 60, len(self))):
                depth += {"(": 1, ")": -1}.get(self.words[index], 0)
                if depth == 0:
                    return index + 1
        return position

    def clause_end(self, start: int, limit: int, stops: str = ";.¶") -> int:
        """Where the words from `start` end: at a stop, at a bracket opened earlier, or at `limit`."""
        depth, limit = 0, min(limit, start + REACH, len(self))
        for index in range(start, limit):
            word = self.words[index]
            depth += {"(": 1, ")": -1}.get(word, 0)
            if depth < 0 or (depth == 0 and word in stops and self._is_stop(index)):
                return index
        return limit

    def clause_start(self, end: int, limit: int, stops: str = ";.¶") -> int:
        """Where the words before `end` start: after a stop, or at `limit`."""
        limit = max(limit, end - REACH, 0)
        for index in range(end - 1, limit - 1, -1):
            if self.words[index] in stops and self._is_stop(index):
                return index + 1
        return limit

    def _is_stop(self, index: int) -> bool:
        # The full stops of "U.S." and "min." end nothing.
        return self.words[index] != "." or len(self.word(index - 1)) > 3 or index == len(self) - 1
