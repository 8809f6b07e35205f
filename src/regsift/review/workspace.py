"""What the workspace asks of the server besides decisions: its contents, searches, and the form of limits."""

from collections import Counter
from dataclasses import replace
from textwrap import shorten
from typing import Any, get_args

import sqlalchemy as sa

from regsift.compliance.books.wording import describe
from regsift.output.rules.wording import BASES, definition_notes, override_text
from regsift.review.approval import reviewed_book
from regsift.review.cases import Extent, load_cases
from regsift.review.errors import NotFoundError
from regsift.review.library import Library, Volume
from regsift.review.pages import text_sheets
from regsift.review.people import User
from regsift.review.quotes import extent_of, load_rules, quote_summary
from regsift.review.reviews import REVIEWERS, Profile, Review, load_profile
from regsift.review.selection import search
from regsift.review.store.schema import reviews
from regsift.review.terms import CONDITION_LABELS, Terms, limit_lines, terms_held, with_terms
from regsift.review.views import case_json, extents_shown
from regsift.rules.model import Effect, Measure, Override, Per, Rule, Unit

_MOST_HITS = 100
_EXCEPTION = "An exception is not tested alone, but with the limit that it replaces."


def _labelled(kinds: object) -> dict[str, str]:
    return {kind: kind.replace("_", " ") for kind in get_args(kinds)}


_CHOICES = {
    "effect": _labelled(Effect),
    "scope": {
        "all": "All funds, each alone",
        "funds": "These sub-funds",
        "all_but": "All but these sub-funds",
        "umbrella": "The umbrella as a whole",
    },
    "unit": _labelled(Unit),
    "base": {"": "not stated"} | {str(base): words for base, words in BASES.items()},
    "per": {"": "in total", **_labelled(Per)},
    "measure": _labelled(Measure),
    "conditions": CONDITION_LABELS,
}


def workspace_json(connection: sa.Connection, library: Library, review: Review, user: User) -> dict[str, Any]:
    profile, seat = load_profile(connection, review), review.seat_of(user)
    name = seat.name if seat else None
    cases = load_cases(connection, review, name)
    summaries = library.summaries(review.document_id, extents_shown(cases.values()))
    return {
        "stage": review.stage,
        "editable": review.is_turn_of(user),
        "revision": seat and seat.revision,
        "reviewers": [review.seats[reviewer].holder for reviewer in REVIEWERS],
        "funds": profile.funds,
        "sheets": _sheets(library, review, profile),
        "cases": [case_json(case, review, name, summaries) for case in cases.values()],
        "removed": removed_rules(connection, review),
        "choices": _CHOICES,
    }


def removed_rules(connection: sa.Connection, review: Review) -> list[dict[str, Any]]:
    """The previous version's rules that this document no longer states."""
    return connection.scalar(sa.select(reviews.c.removed).where(reviews.c.id == review.id)) or []


def change_counts(connection: sa.Connection, review: Review) -> dict[str, int]:
    """How the rules stand to those of the previous version."""
    cases = load_cases(connection, review, None).values()
    kinds = Counter(case.change["kind"] for case in cases if case.change)
    return {
        "carried": sum(bool(case.carried and case.carried.extent and not case.change) for case in cases),
        "changed": kinds["changed"],
        "new": kinds["new"],
        "removed": len(removed_rules(connection, review)),
    }


def _sheets(library: Library, review: Review, profile: Profile) -> list[dict[str, Any]]:
    if not profile.page_sizes:
        return [
            {"start": sheet[0].span.start}
            for sheet in text_sheets(library.volume(review.document_id).document)
        ]
    warnings = dict.fromkeys(profile.ocr_pages, "Read by OCR") | dict.fromkeys(
        profile.unread_pages, "Not read"
    )
    return [
        {"width": width, "height": height, "warning": warnings.get(number)}
        for number, (width, height) in enumerate(profile.page_sizes, start=1)
    ]


def found_sentences(volume: Volume, query: str, fund: str) -> list[dict[str, Any]]:
    """Sentences that match a search, in the shape of cases, so that one key makes each a rule."""
    found = []
    for sentence in search(volume.document, query):
        extent = extent_of(sentence.span)
        rule = volume.read(extent)
        if not fund or rule.scope.covers(fund):
            found.append(
                {"passage": extent, "extent": extent, "origin": "found", "score": None, "verdict": "reject"}
                | {"quote": quote_summary(rule)}
            )
        if len(found) == _MOST_HITS:
            break
    return found


def settled_rule(
    connection: sa.Connection, volume: Volume, review: Review, passage: Extent
) -> tuple[Rule, Terms]:
    """An accepted passage's rule as it was read, and its terms as they now stand."""
    case = load_cases(connection, review, None, like=passage).get(passage) if review.is_unsealed else None
    mark = case and case.mark("settler")
    if not mark or not mark.extent:
        raise NotFoundError("This passage has not been accepted as a rule.")
    rule = load_rules(connection, review.document_id, volume.document, [mark.extent])[mark.extent]
    return rule, terms_held(rule, mark.terms)


def form_json(rule: Rule, terms: Terms, volume: Volume, profile: Profile) -> dict[str, Any]:
    read = [
        {
            "notes": definition_notes(limit),
            "exceptions": [_exception_label(one, rule) for one in limit.exceptions],
        }
        for limit in rule.limits
    ]
    preview = preview_json(rule, terms, volume, profile)
    return {"terms": terms.model_dump(), "read": read, "doubts": rule.doubts, **preview}


def _exception_label(exception: Override, rule: Rule) -> str:
    label = f"With the {override_text(exception)}"
    is_elsewhere = exception.span.start < rule.span.start or rule.span.end < exception.span.end
    return f"{label} (“{shorten(exception.span.text, 200, placeholder=' …')}”)" if is_elsewhere else label


def preview_json(rule: Rule, terms: Terms, volume: Volume, profile: Profile) -> dict[str, Any]:
    return {"lines": limit_lines(terms.model_dump()), "tests": _tests(rule, terms, volume, profile)}


def _tests(rule: Rule, terms: Terms, volume: Volume, profile: Profile) -> list[dict[str, Any]]:
    """How a check would test the rule with these terms. A subject can be reworded until it is understood."""
    confirmed = with_terms(rule, terms)
    own = tuple(limit for limit in confirmed.limits if not limit.is_exception)
    tests = [{"text": _EXCEPTION, "testable": True}] if len(own) < len(confirmed.limits) else []
    if own or not tests:
        alone = replace(confirmed, limits=own, permitted=())
        entries = reviewed_book(volume.document, profile, "", [alone]).rules
        # An entry without a quote is about the whole document.
        for entry in (entry for entry in entries if entry.quote):
            text = f"Not tested. {entry.untestable}" if entry.untestable else f"Tested as: {describe(entry)}"
            tests.append({"text": text, "testable": not entry.untestable})
    return tests
