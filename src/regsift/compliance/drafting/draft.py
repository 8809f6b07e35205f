"""Every rule of a prospectus in a book: as a test if it is understood, and else with the reason."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import count
from pathlib import PurePath

from regsift.compliance.books.model import OCR_PAGES, SHARES, BookRule, Derogation, RuleBook
from regsift.compliance.drafting.claims import Claims
from regsift.compliance.drafting.counted import with_whole_subject
from regsift.compliance.drafting.exceptions import for_index_funds
from regsift.compliance.drafting.limits import (
    UntestableError,
    bound_of,
    limit_rule,
    skipped_phrases,
    with_subject,
)
from regsift.compliance.drafting.prohibitions import NONE_ALLOWED, only_what_is_rated, prohibition
from regsift.compliance.drafting.sentences import (
    is_cut_short,
    is_part,
    rules_out_others,
    stray_words,
    unread_text,
)
from regsift.compliance.drafting.statute import statutory
from regsift.compliance.drafting.subjects import read_subject
from regsift.compliance.drafting.terms import NotUnderstoodError
from regsift.compliance.drafting.words import Words
from regsift.document import Span
from regsift.rules.model import Findings, Limit, Override, PermittedList, Rule, Scope
from regsift.rules.repeats import merge_repeats
from regsift.sheets import label_key

# Each test reads the whole sentence, so this keeps the time linear.
_MOST_LIMITS = 40
_HEDGES = Derogation("Hedges reduce the exposure, and holdings do not show them in full.")
_STATUTE = BookRule(
    "",
    title="The legal limits of a UCITS",
    untestable="The document cites the directive without stating them. If the fund is a UCITS, test them "
    'with `regsift check ucits HOLDINGS`, or add `extends = "ucits"` to its rule book.',
)


def draft_book(findings: Findings, *, reviewed: bool = False) -> RuleBook:
    """`reviewed` says that people have confirmed the limits, which settles doubts about their reading."""
    document = findings.document
    rules = merge_repeats(findings.rules)
    drafter = _Drafter(findings, rules, reviewed)
    drafts = [list(drafter.from_rule(rule)) for rule in rules]
    drafts += [list(drafter.from_list(permitted)) for permitted in findings.permitted]
    if drafter.claims.cites_directive and not any(one.counts_above for rule in rules for one in rule.limits):
        drafts.append([_STATUTE])
    if document.unread_pages:
        pages = ", ".join(map(str, document.unread_pages))
        reason = "Any rules there are missing from this book. Add them, then delete this entry."
        drafts.insert(0, [BookRule("", title=f"Pages that could not be read: {pages}", untestable=reason)])
    numbered = [
        replace(one, id=f"{number}.{part}" if len(group) > 1 else str(number))
        for number, group in zip(count(1), filter(None, drafts))
        for part, one in enumerate(group, 1)
    ]
    named = [fund for one in numbered for fund in (*one.funds, *one.except_funds)]
    provenance = {"status": "draft", "model": findings.model_version}
    if document.ocr_pages:
        provenance[OCR_PAGES] = ", ".join(map(str, document.ocr_pages))
    return RuleBook(
        name=PurePath(document.source).name,
        rules=tuple(numbered),
        funds=tuple(dict.fromkeys([*findings.funds, *named, *filter(None, [findings.fund])])),
        fund=findings.fund or "",
        provenance=provenance,
    )


class _Drafter:
    def __init__(self, findings: Findings, rules: Sequence[Rule], reviewed: bool) -> None:
        self._reviewed, self._ocr_pages = reviewed, set(findings.document.ocr_pages)
        self._words = Words(findings.document.language)
        self.claims = Claims(findings, self._words)
        self._frame = self._words.among("frame")
        self._fund_names = sorted(filter(None, map(label_key, findings.funds)), key=len, reverse=True)
        self._lead_ins = {span.start for rule in rules for span in rule.sentence.lead_ins}
        self._starts = {place.start for rule in rules for place in rule.places}
        self._allowed = defaultdict[Scope, list[str]](list)
        for permitted in findings.permitted:
            self._allowed[permitted.scope] += [
                label_key(one.name) for one in permitted.entries if one.allowed
            ]
        tied = {
            override.limit.spans.value.start
            for rule in findings.rules
            for limit in rule.limits
            for override in limit.exceptions
            if override.limit
        }
        self._untied = [
            (rule, limit)
            for rule in rules
            for limit in rule.limits
            if limit.is_exception and limit.spans.value.start not in tied
        ]

    def from_rule(self, rule: Rule) -> Iterator[BookRule]:
        quote = " ".join(filter(None, [rule.lead_in, rule.text])).replace("\t", " | ")
        blank = self._blank(quote, rule.places, rule.scope)
        untied = [limit for other, limit in self._untied if other is rule]
        if len(rule.limits) > _MOST_LIMITS:
            blank = replace(blank, untestable="It has too many figures to be read as one sentence.")
        if blank.untestable:
            yield blank
        elif untied:
            yield replace(blank, untestable="It is an exception to a limit that was not found.")
        elif not rule.limits and not (rule.span.start in self._lead_ins and rule.text.endswith(":")):
            yield self._doubted(self._attempt(blank, rule, None), rule)
        unread = unread_text(rule)
        for limit in rule.limits if not blank.untestable else ():
            if not limit.is_exception and not _only_selects(limit, rule):
                draft = self._from_limit(blank, rule, self._with_untied(limit, rule), unread)
                yield for_index_funds(draft, self.claims, self._words)
                yield from only_what_is_rated(draft, rule, self._words)

    def _from_limit(self, blank: BookRule, rule: Rule, limit: Limit, unread: str) -> BookRule:
        is_currency_risk = self._words.phrase("currency_risk").fullmatch(label_key(limit.subject))
        if is_currency_risk and limit.op == "max" and (currency := self.claims.currency):
            blank = replace(blank, exceptions=(_HEDGES,))
            limit = replace(limit, subject=f"non {currency}", measure="commitment")
        whole = with_whole_subject(limit, rule, self.claims, self._words)
        draft = self._attempt(blank, rule, whole, unread)
        doubt = "" if draft.untestable else self._left_out(draft, rule, limit, unread)
        try:
            law = statutory(blank, rule, limit, self._words)
        except UntestableError:
            law = None
        if law and (draft.untestable or doubt or law.untestable):
            return self._doubted(law, rule)
        return self._doubted(draft, rule, doubt)

    def from_list(self, permitted: PermittedList) -> Iterator[BookRule]:
        blank = self._blank(permitted.title, [permitted.span], permitted.scope)
        reason = (
            " ".join(permitted.doubts)
            or "A person must compare the holdings with this list of what is permitted."
        )
        allowed = ", ".join(entry.name for entry in permitted.entries if entry.allowed) or "nothing"
        yield replace(blank, untestable=reason, note=f"Permitted: {allowed}.")
        if permitted.doubts or blank.untestable or self.claims.is_partial_list(permitted.span):
            return
        for entry in permitted.entries:
            # "Swaps" may be left unticked under one heading, and "Currency swaps" be ticked under another.
            is_contested = any(label_key(entry.name) in name for name in self._allowed[permitted.scope])
            if entry.allowed is False and entry.span.start not in self._starts and not is_contested:
                try:
                    subject = read_subject(entry.name, self._words)
                except NotUnderstoodError:
                    continue
                if subject.wide:
                    yield with_subject(
                        replace(blank, title=f"Not permitted: {entry.name}", bound=NONE_ALLOWED), subject
                    )

    def _blank(self, quote: str, places: Sequence[Span], scope: Scope) -> BookRule:
        pages = [f"page {span.page}" if span.page else f"character {span.start:,}" for span in places]
        return BookRule(
            id="",
            quote=quote,
            places=tuple(dict.fromkeys(pages)),
            funds=scope.funds if scope.kind == "funds" else (),
            except_funds=scope.funds if scope.kind == "all_but" else (),
            untestable="It applies to all the sub-funds taken together." if scope.kind == "umbrella" else "",
            note="Read by OCR: check the figures against the page."
            if places[0].page in self._ocr_pages
            else "",
        )

    def _with_untied(self, limit: Limit, rule: Rule) -> Limit:
        """An exception whose limit was not found may be an exception to any like it in its section."""
        loose = [
            Override(other.span, None, exception)
            for other, exception in self._untied
            if other.section == rule.section and (exception.op, exception.unit) == (limit.op, limit.unit)
        ]
        return replace(limit, exceptions=(*limit.exceptions, *loose))

    def _attempt(self, blank: BookRule, rule: Rule, limit: Limit | None, unread: str = "") -> BookRule:
        try:
            if limit:
                return limit_rule(blank, rule, limit, unread, self._words)
            known = self._frame.union(*(name.split() for name in self._fund_names))
            return prohibition(blank, rule, known, self._words)
        except NotUnderstoodError as error:
            reason = f'These words are not understood: "{error}".'
        except UntestableError as error:
            reason = str(error)
        return replace(_stated(blank, limit) if limit else blank, untestable=reason)

    def _left_out(self, draft: BookRule, rule: Rule, limit: Limit, unread: str) -> str:
        """What the sentence says that may change a limit, and that its test does not cover."""
        if is_cut_short(limit, rule):
            return "What it limits is described further than this test covers."
        if rules_out_others(limit, rule, self._words):
            return "The sentence may also rule out other investments, which this test does not cover."
        if limit.op == "min" and draft.measure in SHARES and self._words.phrase("apiece").search(unread):
            return "It may be a minimum for each one, and this test is of their total."
        is_vague = any("security" in one.type for one in draft.include)
        if limit.op == "min" and is_vague and is_part(limit, rule, unread, self._words):
            return "It is a part of what the sentence names before, which this test does not cover."
        for name in self._fund_names:
            unread = unread.replace(name, "")
        # The sentence may repeat the words of a subject, and may explain a threshold.
        known = self._frame.union(*(label_key(other.subject).split() for other in rule.limits))
        if draft.measure in ("maturity", "average_maturity", "duration"):
            known |= self._words.among("maturity", "average")
        if draft.measure == "borrowing":
            known |= self._words.among("borrowing")
        if any("fund" in one.type for one in draft.include):
            known |= self._words.among("funds")
        if any(other.counts_above is not None for other in rule.limits):
            known |= self._words.among("aggregate")
        stray = stray_words(unread, known, self._words, skipped_phrases(limit))
        return stray and f'The sentence says more than this test covers: "{stray}".'

    def _doubted(self, draft: BookRule, rule: Rule, doubt: str = "") -> BookRule:
        if draft.untestable or self._reviewed:
            return replace(draft, doubt="") if self._reviewed else draft
        heading = label_key(rule.section[-1]) if rule.section else ""
        if self._words.phrase("collateral").search(heading):
            doubt = doubt or "It stands under a heading on collateral, and may not limit the portfolio."
        return replace(
            draft,
            doubt=" ".join(filter(None, [draft.doubt, *rule.doubts, doubt])),
            exceptions=(*draft.exceptions, *_footnotes(rule)),
        )


def _footnotes(rule: Rule) -> Iterator[Derogation]:
    return (Derogation(f"Its footnote: {note.span.text}") for note in rule.sentence.footnotes)


def _only_selects(limit: Limit, rule: Rule) -> bool:
    """The rating in "20% in bonds rated below BBB-" is part of another limit's subject."""
    place = limit.spans.value.start
    subjects = [
        other.spans.subject for other in rule.limits if other is not limit and other.unit == "percent"
    ]
    return limit.unit != "percent" and any(span and span.start <= place < span.end for span in subjects)


def _stated(blank: BookRule, limit: Limit) -> BookRule:
    """An untestable limit keeps its bound, so that a person need only add the filter."""
    stated = replace(blank, bound=bound_of(limit))
    if limit.unit == "percent":
        return stated
    if limit.unit == "rating":
        return replace(stated, measure="rating")
    if limit.measure == "count" or limit.measure == "duration":
        return replace(stated, measure=limit.measure)
    if limit.unit == "years" or limit.unit == "months" or limit.unit == "days":
        return replace(
            stated,
            measure="average_maturity" if limit.measure == "average_maturity" else "maturity",
            unit=limit.unit,
        )
    return blank
