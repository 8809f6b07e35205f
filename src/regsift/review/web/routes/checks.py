"""Checks of holdings."""

from datetime import date
from decimal import Decimal
from pathlib import PurePath
from typing import Literal

from fastapi import APIRouter, Request, Response
from fastapi.responses import HTMLResponse

from regsift.compliance.holdings.columns import parse_mapping
from regsift.compliance.holdings.model import HoldingsOptions
from regsift.output.json import json_text
from regsift.review.checks import CheckRequest, check_part, open_check, run_check
from regsift.review.errors import InvalidError
from regsift.review.web.context import Fields, Form, Id, Me, service_of
from regsift.review.web.responses import exported, go, page
from regsift.sheets.dates import DateOrder
from regsift.sheets.numbers import DecimalMark, typed_amount

router = APIRouter()

# The report is regsift's own page and has its styles inline. It may run nothing and load nothing.
_REPORT_POLICY = "sandbox; default-src 'none'; style-src 'unsafe-inline'; frame-ancestors 'self'"
_PARTS = {"html": "report", "xlsx": "workbook", "json": "result"}
_WEIGHTS: dict[str, Literal["percent", "fraction"]] = {"percent": "percent", "fraction": "fraction"}
_MARKS: dict[str, DecimalMark] = {"point": ".", "comma": ","}
_ORDERS: dict[str, DateOrder] = {"dmy": "dmy", "mdy": "mdy"}


@router.post("/reviews/{review_id}/checks")
def check(request: Request, me: Me, review_id: Id, form: Form) -> Response:
    holdings = form.upload("file")
    if holdings is None:
        raise InvalidError("Choose a file of holdings.")
    asked = CheckRequest(holdings, form.upload("reference"), form.text("fund") or None, _options(form))
    return go(request, f"/checks/{run_check(service_of(request), me, review_id, asked)}")


def _options(form: Fields) -> HoldingsOptions:
    return HoldingsOptions(
        columns=parse_mapping([pair for pair in form.text("map").split(";") if pair.strip()]),
        fund=form.text("holdings_fund").strip() or form.text("fund") or None,
        as_of=_day(form.text("as_of")),
        net_assets=_amount(form.text("net_assets")),
        total_assets=_amount(form.text("total_assets")),
        weights=_WEIGHTS.get(form.text("weights")),
        decimal=_MARKS.get(form.text("decimal")),
        dates=_ORDERS.get(form.text("dates")),
    )


def _day(text: str) -> date | None:
    try:
        return date.fromisoformat(text) if text else None
    except ValueError as error:
        raise InvalidError(f"“{text}” is not a date. Write it as 2026-03-31.") from error


def _amount(text: str) -> Decimal | None:
    if not text.strip():
        return None
    amount = typed_amount(text)
    if amount is None:
        raise InvalidError(f"“{text}” is not an amount. Write it in plain digits, such as 250000000.")
    return amount


@router.get("/checks/{check_id}")
def check_page(request: Request, me: Me, check_id: Id) -> Response:
    with service_of(request).database.reading() as connection:
        check, review = open_check(connection, me, check_id)
    return page(request, "holdings.html", check=check, review=review)


@router.get("/checks/{check_id}/report")
def report(request: Request, me: Me, check_id: Id) -> Response:
    with service_of(request).database.reading() as connection:
        text = check_part(connection, open_check(connection, me, check_id)[0], "report")
    # The page around it has a masthead already.
    framed = text.replace("</style>", ".masthead { display: none; }</style>", 1)
    return HTMLResponse(framed, headers={"Content-Security-Policy": _REPORT_POLICY})


@router.get("/checks/{check_id}/export.{ending}")
def export(request: Request, me: Me, check_id: Id, ending: Literal["html", "xlsx", "json"]) -> Response:
    with service_of(request).database.reading() as connection:
        check, review = open_check(connection, me, check_id)
        part = check_part(connection, check, _PARTS[ending])
    content = part if ending == "xlsx" else (json_text(part) if ending == "json" else part).encode()
    return exported(request, content, f"{PurePath(check.filename).stem} check.{ending}", review)
