"""The tree of sections, from headings in reading order."""

from dataclasses import dataclass, field

from regsift.document.model import Section
from regsift.document.spans import Body, Span

# Below every heading that has a line of its own.
RUN_IN_LEVEL = 10_000
_DEEPEST = 12


@dataclass(slots=True)
class _OpenSection:
    heading: Span
    level: int
    path: tuple[str, ...]
    children: list[Section] = field(default_factory=list)


class SectionTracker:
    def __init__(self, body: Body) -> None:
        self._body = body
        self._open = list[_OpenSection]()
        self._top = list[Section]()

    @property
    def path(self) -> tuple[str, ...]:
        return self._open[-1].path if self._open else ()

    def open(self, heading: Span, level: int) -> None:
        self.leave_level(level, heading.start - 1)
        if len(self._open) == _DEEPEST:
            self._close(heading.start - 1)
        self._open.append(_OpenSection(heading, level, (*self.path, heading.text)))

    def leave(self, title: str, end: int) -> None:
        """Ends the section of this title, and those within it, before a heading does."""
        while title in self.path:
            self._close(end)

    def leave_level(self, level: int, end: int) -> None:
        while self._open and self._open[-1].level >= level:
            self._close(end)

    def finish(self) -> tuple[Section, ...]:
        while self._open:
            self._close(len(self._body.text))
        return tuple(self._top)

    def _close(self, end: int) -> None:
        done = self._open.pop()
        section = Section(
            done.heading, Span(self._body, done.heading.start, end), done.path, tuple(done.children)
        )
        (self._open[-1].children if self._open else self._top).append(section)
