"""Form N-PORT: one fund's net assets and holdings."""

from collections.abc import Mapping, Sequence
from math import fsum

from regsift.errors import InputError
from regsift.facts.evidence import Evidence
from regsift.facts.forms.elements import Node
from regsift.facts.forms.signers import signer
from regsift.facts.reports.model import Counterparty, Derivative, FairValueLevels, Fund, FundReport, Holding

_HOLDINGS = "formData/invstOrSecs/invstOrSec"
_FIELDS = {
    "name": ("formData/genInfo/seriesName", "formData/genInfo/regName"),
    # repPdEnd is the end of the fiscal year, not the date of the holdings.
    "as_of": ("formData/genInfo/repPdDate",),
    "net_assets": ("formData/fundInfo/netAssets",),
    "total_assets": ("formData/fundInfo/totAssets",),
    "total_liabilities": ("formData/fundInfo/totLiabs",),
    "cash": ("formData/fundInfo/cshNotRptdInCorD",),
}
_BORROWINGS = tuple(
    f"formData/fundInfo/amtPay{term}{lender}"
    for term in ("OneYr", "AftOneYr")
    for lender in ("BanksBorr", "CtrldComp", "OthAffil", "Other")
)
_MATURITIES = (
    "debtSec/maturityDt",
    "repurchaseAgrmt/maturityDt",
    *(f"derivativeInfo/*/{tag}" for tag in ("expDate", "expDt", "settlementDt", "terminationDt")),
)
_UNDERLYINGS = (
    "descRefInstrmnt/otherRefInst/issuerName",
    "descRefInstrmnt/otherRefInst/issueTitle",
    "descRefInstrmnt/indexBasketInfo/indexName",
    "descRefInstrmnt/nestedDerivInfo/*/derivAddlInfo/title",
)


def read_nport(form: Node) -> FundReport:
    rates = _exchange_rates(form)
    holdings = tuple(_holding(node, rates) for node in form.all(_HOLDINGS))
    borrowed = [amount for path in _BORROWINGS if (amount := form.number(path)) is not None]
    fund = Fund(
        name=form.text(*_FIELDS["name"]),
        as_of=form.day(*_FIELDS["as_of"]),
        net_assets=form.number(*_FIELDS["net_assets"]),
        total_investments=round(fsum(holding.value for holding in holdings), 2),
        holdings=holdings,
        schedule="filed_as_data",
        fair_value_levels=_levels(holdings, form),
        total_assets=form.number(*_FIELDS["total_assets"]),
        total_liabilities=form.number(*_FIELDS["total_liabilities"]),
        borrowings=fsum(borrowed) if borrowed else None,
        cash=form.number(*_FIELDS["cash"]),
        evidence={field: form.cite(*paths) for field, paths in _FIELDS.items() if form.text(*paths)},
    )
    return FundReport(
        source=form.source,
        form=form.text("headerData/submissionType") or "NPORT-P",
        registrant=form.text("formData/genInfo/regName"),
        people=signer(form, "formData/signature/signerName", "formData/signature/title"),
        funds=(fund,),
    )


def _exchange_rates(form: Node) -> dict[str, float]:
    """Units of each currency to the dollar, from the holdings that state one."""
    rates = {
        currency: rate
        for node in form.all(f"{_HOLDINGS}/currencyConditional")
        if (currency := node.text("@curCd")) and (rate := node.number("@exchangeRt"))
    }
    return rates | {"USD": 1.0}


def _holding(node: Node, rates: Mapping[str, float]) -> Holding:
    value = node.number("valUSD")
    if value is None:
        raise InputError(node.source, f"{node.place} has no value (valUSD). Download the filing again.")
    maturity, level = node.day(*_MATURITIES), node.text("fairValLevel")
    contract = node.first("derivativeInfo/*")
    return Holding(
        name=node.text("title", "name") or "(unnamed)",
        quantity=node.number("balance"),
        value=value,
        evidence=node.cite("title", "name", "valUSD"),
        issuer=node.text("name"),
        coupon=node.number("debtSec/annualizedRt", "repurchaseAgrmt/repurchaseRt"),
        maturity=maturity.isoformat() if maturity else None,
        weight=node.number("pctVal"),
        lei=node.text("lei"),
        cusip=node.text("cusip"),
        isin=node.text("identifiers/isin@value"),
        ticker=node.text("identifiers/ticker@value"),
        units=node.text("units"),
        asset_category=node.text("assetCat", "assetConditional@assetCat"),
        issuer_category=node.text("issuerCat", "issuerConditional@issuerCat"),
        country=node.text("invCountry"),
        currency=node.text("curCd", "currencyConditional@curCd"),
        payoff_profile=_lower(node.text("payoffProfile")),
        restricted=node.flag("isRestrictedSec"),
        in_default=node.flag("debtSec/isDefault"),
        on_loan=node.flag("securityLending/isLoanByFund", "securityLending/loanByFundCondition@isLoanByFund"),
        fair_value_level=int(level) if level in ("1", "2", "3") else None,
        derivative=_derivative(contract, rates) if contract else None,
        repo_counterparty=_repo_counterparty(node),
    )


def _derivative(contract: Node, rates: Mapping[str, float]) -> Derivative:
    notional, currency = _notional(contract)
    rate = rates.get(currency or "")
    return Derivative(
        category=contract.text("@derivCat") or "OTH",
        counterparties=tuple(
            Counterparty(name, party.text("counterpartyLei"))
            for party in contract.all("counterparties")
            if (name := party.text("counterpartyName"))
        ),
        notional=notional,
        notional_currency=currency,
        notional_usd=round(notional / rate, 2) if notional is not None and rate else None,
        side=_lower(contract.text("payOffProf", "writtenOrPur")),
        put_or_call=_lower(contract.text("putOrCall")),
        underlying=contract.text(*_UNDERLYINGS),
        unrealized=contract.number("unrealizedAppr"),
    )


def _notional(contract: Node) -> tuple[float | None, str | None]:
    nested = "descRefInstrmnt/nestedDerivInfo/*/"
    legs = [("amtCurPur", "curPur"), ("amtCurSold", "curSold")]
    if contract.text("curSold") == "USD":
        legs.reverse()
    for amount, currency in (
        ("notionalAmt", "curCd"),
        *legs,
        ("principalAmt", "curCd"),
        (f"{nested}notionalAmt", f"{nested}curCd"),
        ("notionalAmts/notionalAmt@amt", "notionalAmts/notionalAmt@curCd"),
    ):
        if (number := contract.number(amount)) is not None:
            return number, contract.text(currency)
    return None, None


def _repo_counterparty(node: Node) -> Counterparty | None:
    party = "repurchaseAgrmt/notClearedCentCparty/counterpartyInfos/counterpartyInfo"
    name = node.text(f"{party}@name", "repurchaseAgrmt/clearedCentCparty@centralCounterparty")
    return Counterparty(name, node.text(f"{party}@lei")) if name else None


def _levels(holdings: Sequence[Holding], form: Node) -> FairValueLevels | None:
    if not any(holding.fair_value_level for holding in holdings):
        return None
    first, second, third = (
        round(fsum(holding.value for holding in holdings if holding.fair_value_level == level), 2)
        for level in (1, 2, 3)
    )
    return FairValueLevels(
        first, second, third, Evidence("", element=f"{form.place}/{_HOLDINGS}/fairValLevel")
    )


def _lower(text: str | None) -> str | None:
    return text.lower() if text else None
