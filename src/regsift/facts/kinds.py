"""Telling a fund report from an enforcement release, and both from other documents."""

from typing import Literal

from regsift.document import Document
from regsift.errors import InputError
from regsift.facts.patterns import load_patterns

Kind = Literal["fund_report", "enforcement"]

_PATTERNS = load_patterns("", "kinds")
_OTHER_KINDS = load_patterns("", "other_kinds")
_TOP, _COVER = 2500, 8000
_WHAT_IS_READ = (
    "`regsift facts` reads fund reports, statements of additional information and SEC enforcement releases"
)


class OtherKindError(InputError):
    """A document is neither a fund report nor an enforcement release."""


def kind_of(document: Document) -> Kind:
    """Raises `OtherKindError`, which names the kind, for any other document."""
    text, form = document.text, document.metadata.get("form", "")
    # Running headers often hold the only title that a short schedule has.
    cover = "\n".join((*document.furniture.get(1, ()), *document.furniture.get(2, ()), text[:_COVER]))
    if _PATTERNS["report_form"].match(form):
        return "fund_report"
    if not form and _is_release(text, cover):
        return "enforcement"
    if not form and (company_form := _PATTERNS["company_cover"].search(text, 0, _TOP)):
        form = company_form[1].upper()
    if not form and _PATTERNS["report_form_cover"].search(text, 0, _TOP):
        return "fund_report"
    may_be_registration = not form or _PATTERNS["registration_form"].match(form)
    if may_be_registration and _holds_additional_information(text):
        return "fund_report"
    if not form and _is_shareholder_report(text, cover):
        return "fund_report"
    raise OtherKindError(document.source, _refusal(form, cover))


def _is_release(text: str, cover: str) -> bool:
    """Its number or caption opens a line. Other documents only cite one in passing."""
    return bool(_PATTERNS["release"].search(cover) and _PATTERNS["release_wording"].search(text))


def _holds_additional_information(text: str) -> bool:
    return all(
        _PATTERNS[name].search(text) for name in ("occupations", "board_wording", "additional_information")
    )


def _is_shareholder_report(text: str, cover: str) -> bool:
    """A prospectus speaks of annual reports and holdings too, but calls itself a prospectus first."""
    if not _PATTERNS["fund_wording"].search(text):
        return bool(_PATTERNS["schedule"].search(cover[:_TOP]) and _PATTERNS["schedule"].search(text))
    titles = [match for name in ("report_cover", "schedule") if (match := _PATTERNS[name].search(cover))]
    others = [match.start() for pattern in _OTHER_KINDS.values() if (match := pattern.search(cover))]
    first = min((title.start() for title in titles), default=None)
    if first is None or any(start < first for start in others):
        return bool(_PATTERNS["closing_totals"].search(text))
    return bool(_PATTERNS["schedule"].search(f"{cover}\n{text}") or _PATTERNS["fund_only"].search(text))


def _refusal(form: str, cover: str) -> str:
    places = {
        kind: match.start() for kind, pattern in _OTHER_KINDS.items() if (match := pattern.search(cover))
    }
    named = min(places, key=places.__getitem__, default=None)
    if _PATTERNS["company_cover"].match(f"Form {form}"):
        return f"it is a Form {form}. {_WHAT_IS_READ}. Try `regsift relations`."
    if named and named != "a proxy statement":
        return f"it is {named}{f' (Form {form})' if form else ''}. {_WHAT_IS_READ}. Try `regsift rules`."
    if kind := (f"a Form {form}" if form else named):
        return f"it is {kind}. {_WHAT_IS_READ}. Check that it is the right file."
    return f"it is of no kind that has such facts. {_WHAT_IS_READ}. Check that it is the right file."
