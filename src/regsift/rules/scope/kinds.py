"""Rules that are written for money market funds, or for all other funds, and which funds those are."""

from functools import cached_property

from regsift.document import Document, Sentence, Span
from regsift.rules.cues import Cue, Phrasebook, Wording
from regsift.rules.model import Condition, Scope
from regsift.rules.scope.regions import Region, headings_of

# How much of a fund's own pages is searched for what kind it is.
_DESCRIPTION = 6000
_KINDS = ("money_market", "other")


class Kinds:
    def __init__(
        self, document: Document, funds: tuple[str, ...], regions: list[Region], book: Phrasebook
    ) -> None:
        self._document, self._funds, self._regions, self._book = document, funds, regions, book
        self._hints = book.lexicon["hints"]
        self._cues: dict[str, tuple[Wording, Cue] | None] = {}

    @cached_property
    def calls_them_sub_funds(self) -> bool:
        return any(word in self._document.text for word in self._book.lexicon["sub_fund_words"])

    @cached_property
    def _is_money_market(self) -> dict[str, bool]:
        """What each fund's own pages first say of it. A fund that they say nothing of is left out."""
        found: dict[str, bool] = {}
        for start, end, scope in self._regions:
            if scope.kind == "funds" and len(scope.funds) == 1 and scope.funds[0] not in found:
                text = self._document.text[start : min(end, start + _DESCRIPTION)]
                if any(hint in text for hint in self._hints):
                    for cue in Wording(text, self._book).all("money_market")[:1]:
                        found[scope.funds[0]] = cue.kind == "any"
        return found

    @cached_property
    def _headings(self) -> dict[str, Span]:
        return {heading.span.text: heading.span for heading in headings_of(self._document.sections)}

    def of(self, sentence: Sentence) -> tuple[Scope, Condition | None]:
        """A general sentence's scope, from a kind of fund in its subject, lead-ins or headings."""
        columns = (heading.span for cell in sentence.cells for heading in cell.headings)
        texts = [(span.text, span) for span in (sentence.span, *columns, *reversed(sentence.lead_ins))]
        for text, span in (*texts, *((title, None) for title in reversed(sentence.section))):
            if found := self._addressee(text):
                return self._scope(*found, span or self._headings[text])
        return Scope(), None

    def _scope(self, wording: Wording, cue: Cue, span: Span) -> tuple[Scope, Condition | None]:
        """A fund of unknown kind keeps the rule, on the condition that it is of the kind."""
        subkind = wording.first("subkind", cue.start - 8, cue.end + 12) or cue
        start, end = min(cue.start, subkind.start), max(cue.end, subkind.end)
        words = span if _is_label(wording, cue) else span.part(*wording.offsets(start, end))
        known, wanted = self._is_money_market, cue.kind == "money_market"
        funds = tuple(fund for fund in self._funds if known.get(fund, wanted) == wanted)
        scope = Scope("funds", funds, words) if 0 < len(funds) < len(self._funds) else Scope()
        is_settled = subkind is cue and funds and all(fund in known for fund in funds)
        return scope, None if is_settled else Condition("proviso", words)

    def _addressee(self, text: str) -> tuple[Wording, Cue] | None:
        """The kind of fund that a text speaks to. "May invest in money market funds" speaks to none."""
        if text not in self._cues:
            self._cues[text] = None
            if any(hint in text for hint in self._hints):
                wording = Wording(text, self._book)
                verb = wording.first("whose", 0, len(wording), "verb")
                cue = wording.first("kind", 0, verb.start if verb else len(wording), *_KINDS)
                if cue and _is_addressed(wording, cue, verb):
                    self._cues[text] = wording, cue
        return self._cues[text]


def _is_addressed(wording: Wording, cue: Cue, verb: Cue | None) -> bool:
    if wording.first("held", cue.start - 6, cue.start):
        return False
    if verb:
        return verb.start - cue.end < 12
    return _is_label(wording, cue) or wording.first("addressed", cue.start - 5, cue.start) is not None


def _is_label(wording: Wording, cue: Cue) -> bool:
    """A heading that is nothing but a kind of money market fund: "LVNAV MMF (short-term)"."""
    return len(wording) < 10 and wording.first("subkind", cue.start - 3, cue.end) is not None
