"""All the facts of an enforcement release."""

from regsift.document import Document
from regsift.facts.enforcement.heading import cases, issue_date, release_numbers
from regsift.facts.enforcement.model import Release, ReliefDefendant, Respondent
from regsift.facts.enforcement.outcomes import furthest, party_statuses
from regsift.facts.enforcement.period import find_period
from regsift.facts.enforcement.provisions import find_provisions
from regsift.facts.enforcement.respondents import find_parties
from regsift.facts.enforcement.sanctions import find_bars, find_payments
from regsift.facts.enforcement.text import ReleaseText
from regsift.facts.enforcement.violations import find_violations


def release_facts(document: Document) -> Release:
    release = ReleaseText(document)
    roll = find_parties(release)
    statuses = party_statuses(release, roll)
    respondents = tuple(
        Respondent(
            party.name, party.kind or "person", statuses[party], release.quote(party.place), party.aliases
        )
        for party in roll.respondents
    )
    standing = [respondent.status for respondent in respondents if respondent.status != "dismissed"]
    return Release(
        source=document.source,
        issued=issue_date(release),
        numbers=release_numbers(release),
        proceeding="administrative_proceeding" if release.is_order else "civil_action",
        cases=cases(release),
        respondents=respondents,
        relief_defendants=tuple(
            ReliefDefendant(party.name, party.kind or "person", release.quote(party.place))
            for party in roll.parties
            if party.is_relief
        ),
        violations=find_violations(
            release, "dismissed" if respondents and not standing else furthest(standing)
        ),
        provisions=find_provisions(release),
        period=find_period(release),
        payments=find_payments(release, roll),
        bars=find_bars(release, roll),
        unread_pages=document.unread_pages,
        ocr_pages=document.ocr_pages,
    )
