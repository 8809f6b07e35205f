"""Form N-CEN: a registrant's directors, compliance officers, providers and funds."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from regsift.facts.forms.elements import Node
from regsift.facts.forms.signers import signer
from regsift.facts.reports.model import Fund, FundReport, Person, Position, Provider, ProviderRole, ShareValue

_REGISTRANT = "formData/registrantInfo"
_FUNDS = "formData/managementInvestmentQuestionSeriesInfo/managementInvestmentQuestion"
_PER_SHARE = "formData/closedEndManagementInvestment/netAssetValuePerShare"
_AS_OF = "formData/generalInfo@reportEndingPeriod"


class _Entry(NamedTuple):
    """An element that lists a provider. Its name is in the child "<tag>Name"."""

    role: ProviderRole
    tag: str
    # The flag that makes it a sub-agent, which does not count.
    sub_agent: str | None = None


_CURRENT = (
    _Entry("adviser", "investmentAdviser"),
    _Entry("sub_adviser", "subAdviser"),
    _Entry("administrator", "admin", "isAdminSubAdmin"),
    _Entry("custodian", "custodian", "isSubCustodian"),
    _Entry("transfer_agent", "transferAgent", "isTransferAgentSubAgent"),
    _Entry("distributor", "principalUnderwriter"),
    _Entry("auditor", "publicAccountant"),
)
_TERMINATED = (
    _Entry("adviser", "investmentAdviserTerminated"),
    _Entry("sub_adviser", "subAdviserTerminated"),
)


def read_ncen(form: Node) -> FundReport:
    funds = list(form.all(_FUNDS))
    owners = [*form.all(_REGISTRANT), *funds]
    return FundReport(
        source=form.source,
        form=form.text("headerData/submissionType") or "N-CEN",
        registrant=form.text(f"{_REGISTRANT}/registrantFullName"),
        people=_merged(_people(form)),
        providers=_providers(owners, _CURRENT),
        former_providers=_providers(owners, _TERMINATED),
        funds=tuple(_fund(fund, form) for fund in funds),
    )


def _people(form: Node) -> Iterator[Person]:
    for path, name_tag, title in (
        ("directors/director", "directorName", "director"),
        ("chiefComplianceOfficers/chiefComplianceOfficer", "ccoName", "chief compliance officer"),
    ):
        for node in form.all(f"{_REGISTRANT}/{path}"):
            if name := node.text(name_tag):
                yield Person(name, (Position(title),), node.cite(name_tag))
    yield from signer(form, "formData/signature@signature", "formData/signature@title")


def _merged(people: Iterator[Person]) -> tuple[Person, ...]:
    merged: dict[str, Person] = {}
    for person in people:
        first = merged.setdefault(person.name.casefold(), person)
        positions = tuple(dict.fromkeys(first.positions + person.positions))
        merged[person.name.casefold()] = replace(first, positions=positions)
    return tuple(merged.values())


def _providers(owners: Sequence[Node], entries: Sequence[_Entry]) -> tuple[Provider, ...]:
    found: dict[tuple[str, str], Provider] = {}
    for entry in entries:
        for owner in owners:
            fund = owner.text("mgmtInvFundName")
            for node in owner.all(f"*/{entry.tag}"):
                name = node.text(f"{entry.tag}Name")
                if not name or (entry.sub_agent and node.flag(entry.sub_agent)):
                    continue
                key = entry.role, name.casefold()
                known = found.setdefault(key, Provider(name, entry.role, node.cite(f"{entry.tag}Name")))
                if fund and fund not in known.funds[-1:]:
                    found[key] = replace(known, funds=(*known.funds, fund))
    return tuple(found.values())


def _fund(node: Node, form: Node) -> Fund:
    averages = "mnthlyAvgNetAssets", "dailyAvgNetAssets"
    evidence = {"name": node.cite("mgmtInvFundName"), "as_of": form.cite(_AS_OF)}
    if node.text(*averages):
        evidence["average_net_assets"] = node.cite(*averages)
    # Only a closed-end fund reports its value per share.
    per_share = form.number(_PER_SHARE)
    return Fund(
        name=node.text("mgmtInvFundName"),
        as_of=form.day(_AS_OF),
        average_net_assets=node.number(*averages),
        values_per_share=(ShareValue(None, per_share, form.cite(_PER_SHARE)),) if per_share else (),
        evidence=evidence,
    )
