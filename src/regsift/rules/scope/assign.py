"""Says whose each sentence is: by its words, its lead-in, its table row, or the pages that it is on."""

import difflib
from bisect import bisect_right
from typing import NamedTuple

from regsift.document import Document, Sentence, Span
from regsift.errors import UsageError
from regsift.rules.cues import Cue, Wording, phrasebook
from regsift.rules.model import Condition, Scope
from regsift.rules.scope.funds import find_funds
from regsift.rules.scope.kinds import Kinds
from regsift.rules.scope.names import Mention, funds_of, name_key
from regsift.rules.scope.regions import Region, find_regions

_GENERAL = Scope()
_PARTLY = "It names some funds in passing, so a part of it may hold for them alone."
_UNLISTED = "It is for the funds in a list, and that list could not be read."
# How many sentences back "It may also..." looks for the fund that it speaks of.
_CARRIED = 6
_LONGEST_GAP = 100


class Whose(NamedTuple):
    scope: Scope
    # It is for a kind of fund, and which funds are of that kind is not known.
    condition: Condition | None = None
    doubt: str | None = None


class Scopes:
    def __init__(self, document: Document) -> None:
        self._document, self._book = document, phrasebook("rules/scope", document.language)
        found = find_funds(document, self._book)
        self.funds, self.names = found.names, found.search
        regions = find_regions(document, found, self._book) if len(self.funds) > 1 else []
        self._starts, self._scopes = _flatten(regions)
        self._kinds = Kinds(document, self.funds, regions, self._book)
        self._hints = self._book.lexicon["hints"]
        self._wordings: dict[str, Wording] = {}

    def region_at(self, offset: int) -> Scope:
        """Whose the pages are."""
        return self._scopes[bisect_right(self._starts, offset) - 1]

    def whose(self, index: int, owns_issuer: bool = False) -> Whose:
        """Whose the sentence with an index is. `owns_issuer` says that it limits a share of an issuer."""
        if len(self.funds) < 2:
            return Whose(_GENERAL)
        sentence = self._document.sentences[index]
        region = self.region_at(sentence.span.start)
        if row := self._by_row(sentence):
            return row
        for span in (sentence.span, *reversed(sentence.lead_ins)):
            if found := self._by_words(span, region):
                return found
        if region.kind == "funds" and len(region.funds) == 1:
            return Whose(region)
        if carried := self._carried(index, region):
            return carried
        if region.kind != "all":
            return Whose(region)
        if owns_issuer and self._is_said_of_umbrella(sentence):
            return Whose(Scope("umbrella", span=sentence.span))
        return Whose(*self._kinds.of(sentence))

    def fund_named(self, name: str) -> str:
        """The fund that a user means by a name, or by enough of one."""
        key = name_key(name)
        words = f" {' '.join(key)} "
        exact = [fund for fund in self.funds if name_key(fund) == key]
        within = [fund for mention in self.names.find(name.upper()) for fund in mention.funds]
        partial = [fund for fund in self.funds if key and words in f" {' '.join(name_key(fund))} "]
        matches = exact or partial or list(dict.fromkeys(within))
        if len(matches) == 1:
            return matches[0]
        if len(self.funds) < 2 and key and words in f" {' '.join(name_key(self._document.text[:5000]))} ":
            return self.funds[0] if self.funds else name
        if matches:
            raise UsageError(f"“{name}” fits several funds: {'; '.join(matches)}. Give more of the name.")
        if not self.funds:
            raise UsageError(f"no fund is called “{name}”, and no sub-funds were found. Leave out the fund.")
        nearest = sorted(
            self.funds, key=lambda f: -difflib.SequenceMatcher(None, f.lower(), name.lower()[:200]).ratio()
        )
        raise UsageError(f"no fund is called “{name}”. The nearest names are: {'; '.join(nearest[:5])}.")

    def _wording(self, text: str) -> Wording:
        if text not in self._wordings:
            self._wordings[text] = Wording(text, self._book)
        return self._wordings[text]

    def _by_row(self, sentence: Sentence) -> Whose | None:
        if sentence.row is None:
            return None
        label = sentence.row.cells[0].span
        mentions = self.names.find(label.text)
        if mentions and sum(m.end - m.start for m in mentions) * 4 > label.end - label.start:
            return Whose(Scope("funds", funds_of(mentions), label))
        headings = [h.span for cell in sentence.cells for h in cell.headings if self.names.find(h.text)]
        if not headings:
            return None
        funds = funds_of([mention for heading in headings for mention in self.names.find(heading.text)])
        several = len(headings) > 1 and any(character.isdigit() for character in sentence.text)
        doubt = (
            "Its row has a column for each fund, so each figure holds for one of them only."
            if several
            else None
        )
        return Whose(Scope("funds", funds, headings[0]), doubt=doubt)

    def _by_words(self, span: Span, region: Scope) -> Whose | None:
        text = span.text
        mentions = self.names.find(text)
        if not mentions and not any(hint in text for hint in self._hints):
            return None
        wording = self._wording(text)
        if cue := wording.first("whose", 0, len(wording), "umbrella"):
            return Whose(Scope("umbrella", span=span.part(*wording.offsets(cue.start, cue.end))))
        listed = wording.first("whose", 0, len(wording), "listed")
        if listed and region.kind == "all":
            return self._by_list(span, wording, listed)
        return self._by_names(span, wording, mentions, region) if mentions else None

    def _by_names(self, span: Span, wording: Wording, mentions: list[Mention], region: Scope) -> Whose | None:
        first, funds = wording.position(mentions[0].start), funds_of(mentions)
        place = span.part(mentions[0].start, mentions[-1].end)
        left_out = wording.last("whose", first - 12, first, "except", "waived")
        if left_out and not wording.first("whose", left_out.end, first, "verb"):
            if left_out.kind == "waived" and not wording.first("whose", 0, left_out.start, "verb"):
                # "This limit does not apply to X" says something of X.
                return Whose(Scope("funds", funds, place))
            if region.kind != "funds":
                return Whose(Scope("all_but", funds, place))
            rest = tuple(fund for fund in region.funds if fund not in funds)
            return Whose(Scope("funds", rest, place)) if rest else None
        verb = wording.first("whose", 0, len(wording), "verb")
        if verb is None or first < verb.start:
            return Whose(Scope("funds", funds, place))
        if region.kind == "funds" and not set(funds) & set(region.funds):
            return None
        # After a figure, "in the case of X" more likely opens an exception than narrows the whole sentence.
        if wording.first("whose", first - 10, first, "only") and "%" not in wording.words[:first]:
            return Whose(Scope("funds", funds, place))
        return Whose(region, doubt=_PARTLY) if region.kind == "all" else None

    def _by_list(self, span: Span, wording: Wording, listed: Cue) -> Whose:
        """ "The following Sub-Funds invest at least 51% in equities:", and then their names."""
        text, names, mentions = self._document.text, self.names, list[Mention]()
        start = span.start + wording.offsets(listed.start, listed.end)[1]
        ahead = text[start : start + _LONGEST_GAP * (len(self.funds) + 4)]
        for mention in names.find(ahead):
            gap = ahead[mentions[-1].end if mentions else 0 : mention.start]
            # The list ends where more than an umbrella's name stands between two names.
            if len(gap) > (_LONGEST_GAP if mentions else 4 * _LONGEST_GAP) or (mentions and ":" in gap):
                break
            mentions.append(mention)
        if not mentions:
            return Whose(_GENERAL, doubt=_UNLISTED)
        left_out = wording.first("whose", 0, len(wording), "except")
        is_left_out = left_out and 0 <= listed.start - left_out.end < 4
        return Whose(Scope("all_but" if is_left_out else "funds", funds_of(mentions), span))

    def _carried(self, index: int, region: Scope) -> Whose | None:
        """The funds named earlier in the paragraph, unless a sentence since then speaks of every fund."""
        sentences = self._document.sentences
        block = sentences[index].block
        if block.table or not self.names.find(block.text):
            return None
        for other in range(index, max(-1, index - _CARRIED), -1):
            if sentences[other].block is not block:
                break
            span = sentences[other].span
            if other < index and (found := self._by_words(span, region)):
                return found if found.scope.kind == "funds" and not found.doubt else None
            if self._wording(span.text).first("whose", 0, 200, "every"):
                break
        return None

    def _is_said_of_umbrella(self, sentence: Sentence) -> bool:
        wording = self._wording(f"{sentence.lead_in or ''} {sentence.text}")
        kinds = {cue.kind for cue in wording.all("actor")}
        has_sub_funds = self._kinds.calls_them_sub_funds
        return "sub_fund" not in kinds and ("umbrella" in kinds or ("fund" in kinds and has_sub_funds))


def _flatten(regions: list[Region]) -> tuple[list[int], list[Scope]]:
    """Where the scope changes, and to what. The innermost region holds."""
    starts, scopes, open_regions = [0], [_GENERAL], list[Region]()
    for region in (*regions, Region(10**12, 10**12, _GENERAL)):
        while open_regions and open_regions[-1].end <= region.start:
            end = max(open_regions.pop().end, starts[-1])
            starts.append(end)
            scopes.append(next((r.scope for r in reversed(open_regions) if r.end > end), _GENERAL))
        open_regions.append(region)
        starts.append(region.start)
        scopes.append(region.scope)
    return starts, scopes
