"""The headings that stand over a holding."""

from dataclasses import dataclass

from regsift.facts.patterns import load_patterns

_LABELS = load_patterns("reports", "labels")
_DEEPEST = 6


@dataclass(slots=True)
class _Heading:
    title: str
    percent: float | None
    # The percentages of its subheadings so far, and how many they are.
    used: float = 0.0
    parts: int = 0


class Categories:
    """Headings are nested by their percentages, which works whatever the type that they are set in."""

    def __init__(self) -> None:
        self._open: list[_Heading] = []
        self._after_heading = False

    @property
    def path(self) -> tuple[str, ...]:
        return tuple(heading.title for heading in self._open)

    def holding(self) -> None:
        self._after_heading = False

    def heading(self, text: str) -> None:
        match = _LABELS["heading"].fullmatch(text)
        title = _LABELS["beside_title"].sub("", match["title"] if match else text).strip(" -–—:")
        percent = abs(float(match["percent"])) if match else None
        known = [heading.title.casefold() for heading in self._open]
        if _LABELS["continued"].search(text) and title.casefold() in known:
            return
        if not self._after_heading:
            self._close_finished(title, percent)
        if self._open and percent is not None:
            self._open[-1].used += percent
            self._open[-1].parts += 1
        self._open = [*self._open[-_DEEPEST:], _Heading(title, percent)]
        self._after_heading = True

    def total(self, text: str) -> None:
        """ "Total Common Stocks" closes that heading."""
        for depth, heading in enumerate(self._open):
            if text.casefold().startswith(f"total {heading.title.casefold()}"):
                self._open[depth + 1 :] = []
                return

    def _close_finished(self, title: str, percent: float | None) -> None:
        self._open = self._open[:-1]
        while self._open and _is_full(self._open[-1], percent):
            self._open.pop()
        if self._open and self._open[0].percent is None and _LABELS["asset_class"].fullmatch(title):
            self._open = []


def _is_full(heading: _Heading, percent: float | None) -> bool:
    if heading.percent is None:
        return False
    # Each percentage is rounded, mostly to one decimal.
    slack = 0.05 * (heading.parts + 2)
    return (
        heading.used >= heading.percent - slack
        if percent is None
        else heading.used + percent > heading.percent + slack
    )
