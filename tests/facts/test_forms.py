"""Forms N-PORT and N-CEN."""

# ruff: noqa: E501  (each row or sentence of a fixture stays on one line)

from datetime import date

import pytest

from regsift.errors import InputError
from regsift.facts.find import facts_from_bytes, read_facts
from regsift.facts.forms.reading import read_form
from regsift.facts.reports.model import Counterparty

NPORT = """<edgarSubmission xmlns="http://www.sec.gov/edgar/nport"><formData>
<genInfo><regName>Marlow Trust</regName><seriesName>Marlow Bond Fund</seriesName>
<repPdEnd>2023-06-30</repPdEnd><repPdDate>2022-12-31</repPdDate></genInfo>
<fundInfo><netAssets>1000.00</netAssets><amtPayOneYrBanksBorr>40</amtPayOneYrBanksBorr></fundInfo>
<invstOrSecs>
<invstOrSec><name>Dunmore Power</name><lei>N/A</lei><title>Dunmore 4.25 2029</title><cusip>000000000</cusip>
<identifiers><isin value="XS0000000001"/></identifiers><balance>900</balance><units>PA</units>
<currencyConditional curCd="EUR" exchangeRt="0.8"/><valUSD>990.5</valUSD><pctVal>99.05</pctVal>
<payoffProfile>Long</payoffProfile><assetCat>DBT</assetCat><issuerCat>CORP</issuerCat><invCountry>FR</invCountry>
<fairValLevel>2</fairValLevel><debtSec><maturityDt>2029-03-01</maturityDt><annualizedRt>4.25</annualizedRt></debtSec>
</invstOrSec>
<invstOrSec><name>N/A</name><title>Swap</title><valUSD>-.5</valUSD><assetConditional assetCat="OTHER" desc="x"/>
<derivativeInfo><swapDeriv derivCat="SWP"><counterparties><counterpartyName>Harlow Bank</counterpartyName></counterparties>
<terminationDt>2030-01-02</terminationDt><notionalAmt>400</notionalAmt><curCd>EUR</curCd></swapDeriv></derivativeInfo>
</invstOrSec></invstOrSecs></formData></edgarSubmission>"""

NCEN = """<edgarSubmission xmlns="http://www.sec.gov/edgar/ncen"><formData>
<generalInfo reportEndingPeriod="2024-11-30"/>
<registrantInfo><registrantFullName>Marlow Trust</registrantFullName>
<directors><director><directorName>Sara J. Lind</directorName></director></directors>
<publicAccountants><publicAccountant><publicAccountantName>Orr &amp; Pike LLP</publicAccountantName></publicAccountant></publicAccountants>
</registrantInfo>
<managementInvestmentQuestionSeriesInfo><managementInvestmentQuestion><mgmtInvFundName>Marlow Bond Fund</mgmtInvFundName>
<subAdvisersTerminated><subAdviserTerminated><subAdviserTerminatedName>Elm LLC</subAdviserTerminatedName></subAdviserTerminated></subAdvisersTerminated>
<custodians><custodian><custodianName>Harlow Bank</custodianName><isSubCustodian>N</isSubCustodian></custodian>
<custodian><custodianName>Ivy Bank</custodianName><isSubCustodian>Y</isSubCustodian></custodian></custodians>
<mnthlyAvgNetAssets>5000.5</mnthlyAvgNetAssets></managementInvestmentQuestion></managementInvestmentQuestionSeriesInfo>
<signature signature="Sara J. Lind" title="President and Treasurer"/></formData></edgarSubmission>"""


@pytest.mark.parametrize(
    "data",
    [
        NPORT.encode(),
        f'\n<?xml version="1.0" encoding="UTF-8"?>{NPORT}'.encode("utf-8-sig"),
        NPORT.encode("utf-16"),
        f"<SEC-DOCUMENT>\n<DOCUMENT>\n<TYPE>NPORT-P\n<TEXT>\n<XML>\n{NPORT}\n</XML>\n</TEXT>\n</DOCUMENT>".encode(),
    ],
    ids=["bare", "declared", "utf-16", "submission"],
)
def test_nport(data):
    (fund,) = facts_from_bytes(data, "form").funds
    assert (fund.name, fund.as_of, fund.net_assets, fund.borrowings) == (
        "Marlow Bond Fund",
        date(2022, 12, 31),
        1000,
        40,
    )
    assert (fund.total_investments, fund.complete, fund.fair_value_levels.level_2) == (990, True, 990.5)
    bond, swap = fund.holdings
    assert (bond.issuer, bond.lei, bond.cusip, bond.isin, bond.currency) == (
        "Dunmore Power",
        None,
        None,
        "XS0000000001",
        "EUR",
    )
    assert (bond.weight, bond.coupon, bond.maturity, bond.payoff_profile) == (
        99.05,
        4.25,
        "2029-03-01",
        "long",
    )
    assert bond.evidence.element == "edgarSubmission/formData/invstOrSecs/invstOrSec[1]/title"
    assert (swap.derivative.counterparties, swap.derivative.notional_usd) == (
        (Counterparty("Harlow Bank"),),
        500,
    )


def test_ncen():
    report = read_form(NCEN.encode(), "form")
    assert [(person.name, person.roles) for person in report.people] == [
        ("Sara J. Lind", ("director", "president", "treasurer"))
    ]
    assert [(p.role, p.name, p.funds) for p in report.providers] == [
        ("custodian", "Harlow Bank", ("Marlow Bond Fund",)),
        ("auditor", "Orr & Pike LLP", ()),
    ]
    assert [provider.name for provider in report.former_providers] == ["Elm LLC"]
    (fund,) = report.funds
    assert (fund.net_assets, fund.average_net_assets, fund.complete) == (None, 5000.5, False)


def test_entities_are_never_expanded(tmp_path):
    (tmp_path / "secret.txt").write_text("hidden", "utf-8")
    doctype = f'<!DOCTYPE x [<!ENTITY e SYSTEM "{(tmp_path / "secret.txt").as_uri()}"><!ENTITY i "inner">]>'
    for entity in ("&e;", "&i;"):
        with pytest.raises(InputError, match="not valid"):
            read_form((doctype + NPORT.replace("Marlow Trust", entity)).encode(), "form")


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (NPORT[:500], "cut short"),
        (NPORT.replace("990.5", "nan"), "not a number"),
        (NPORT.replace("2022-12-31", "31/12"), "not a date"),
        (NPORT.replace("<valUSD>-.5</valUSD>", ""), "has no value"),
    ],
    ids=["cut", "number", "date", "value"],
)
def test_a_damaged_form_is_refused(text, message):
    with pytest.raises(InputError, match=message):
        read_form(text.encode(), "form")


def test_other_files_are_not_forms():
    assert read_form(b"<html>The edgarSubmission element</html>", "page") is None


def test_a_real_nport(shared_data):
    (fund,) = read_facts(shared_data / "holdings" / "goldman-sachs-bond-fund-n-port-2023.xml").funds
    assert len(fund.holdings) == 1685
    assert sum(holding.weight for holding in fund.holdings) == pytest.approx(103.93, abs=0.01)
