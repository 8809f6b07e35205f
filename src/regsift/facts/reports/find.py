"""All the facts of a printed fund report."""

from regsift.document import Document
from regsift.facts.reports.funds import find_funds
from regsift.facts.reports.model import FundReport
from regsift.facts.reports.own_blocks import own_blocks
from regsift.facts.reports.people.find import report_people
from regsift.facts.reports.providers.find import report_providers
from regsift.facts.reports.titles import registrant


def report_facts(document: Document) -> FundReport:
    blocks = own_blocks(document)
    people = report_people(document, blocks)
    providers, former_providers = report_providers(document, blocks)
    return FundReport(
        source=document.source,
        form=document.metadata.get("form"),
        registrant=registrant(document),
        people=tuple(person for person in people if person.standing == "current"),
        not_current=tuple(person for person in people if person.standing != "current"),
        providers=tuple(providers),
        former_providers=tuple(former_providers),
        funds=find_funds(document),
        unread_pages=document.unread_pages,
        ocr_pages=document.ocr_pages,
    )
