"""Checks of holdings against an approved rule book. Each is kept with its file and its report."""

import tempfile
from dataclasses import asdict, dataclass, replace
from datetime import datetime
from pathlib import Path
from typing import Any

import sqlalchemy as sa

from regsift.compliance.books.reading import parse_book
from regsift.compliance.checking import check_portfolio
from regsift.compliance.holdings.model import HoldingsOptions, Portfolio
from regsift.compliance.holdings.reading import holdings_from_bytes
from regsift.errors import InputError
from regsift.output.check.html import check_html
from regsift.output.check.json import check_json
from regsift.output.check.sheets import check_sheets
from regsift.output.sheets import workbook_bytes
from regsift.review import audit
from regsift.review.approval import frozen_book
from regsift.review.errors import InvalidError, NotFoundError
from regsift.review.people import User, require_worker
from regsift.review.reviews import Review, load_profile, open_review
from regsift.review.service import Service
from regsift.review.store.schema import checks, now, users
from regsift.review.uploads import Upload, keep_file


@dataclass(frozen=True, slots=True)
class CheckRequest:
    holdings: Upload
    reference: Upload | None
    # The sub-fund whose rules apply.
    fund: str | None
    options: HoldingsOptions


@dataclass(frozen=True, slots=True)
class StoredCheck:
    id: int
    review_id: int
    at: datetime
    filename: str
    fund: str | None
    verdict: str
    by: str


_CHECKS = sa.select(
    checks.c.id,
    checks.c.review_id,
    checks.c.at,
    checks.c.filename,
    checks.c.fund,
    checks.c.verdict,
    users.c.name,
).join_from(checks, users)


def run_check(service: Service, user: User, review_id: int, request: CheckRequest) -> int:
    require_worker(user)
    with service.database.reading() as connection:
        review = open_review(connection, user, review_id)
        book = frozen_book(connection, review)
        if request.fund and request.fund not in load_profile(connection, review).funds:
            raise InvalidError("Choose the sub-fund from the list.")
    made = service.jobs.run(request.holdings.name, checked, book, review.title, request)
    with service.database.writing() as connection:
        sha256 = keep_file(connection, request.holdings)
        row = {
            "review_id": review.id,
            "user_id": user.id,
            "at": now(),
            "sha256": sha256,
            "fund": request.fund,
        }
        row |= {"filename": request.holdings.name, **made}
        after = {"verdict": made["verdict"], "fund": request.fund, "holdings_sha256": sha256}
        if given := _given(request.options):
            after["options"] = given
        if request.reference:
            after["reference_sha256"] = keep_file(connection, request.reference)
        audit.record(connection, user, "checked holdings", request.holdings.name, review=review, after=after)
        return int(connection.execute(checks.insert().returning(checks.c.id), row).scalar_one())


def _given(options: HoldingsOptions) -> str:
    """What the user said of the file, on which the verdict rests as well."""
    return ", ".join(f"{name} {value}" for name, value in asdict(options).items() if value)


def checked(book: str, title: str, request: CheckRequest) -> dict[str, Any]:
    """The stored forms of a check. This runs in a process of its own."""
    check = check_portfolio(parse_book(book, title), _portfolio(request), request.fund)
    return {
        "verdict": check.verdict,
        "result": check_json(check),
        "report": check_html(check).replace("\0", ""),
        "workbook": workbook_bytes(check_sheets(check)),
    }


def _portfolio(request: CheckRequest) -> Portfolio:
    holdings, reference = request.holdings, request.reference
    if reference is None:
        return holdings_from_bytes(holdings.content, holdings.name, request.options)
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "uploaded")
        path.write_bytes(reference.content)
        try:
            return holdings_from_bytes(
                holdings.content, holdings.name, replace(request.options, reference=path)
            )
        except InputError as error:
            raise InputError(
                reference.name if error.source == str(path) else error.source, error.problem
            ) from error


def checks_of(connection: sa.Connection, review: Review) -> list[StoredCheck]:
    query = _CHECKS.where(checks.c.review_id == review.id).order_by(checks.c.id.desc())
    return [StoredCheck(*row) for row in connection.execute(query)]


def open_check(connection: sa.Connection, user: User, check_id: int) -> tuple[StoredCheck, Review]:
    row = connection.execute(_CHECKS.where(checks.c.id == check_id)).first()
    if row is None:
        raise NotFoundError("There is no such check.")
    return StoredCheck(*row), open_review(connection, user, row.review_id)


def check_part(connection: sa.Connection, check: StoredCheck, part: str) -> Any:
    """The "result", the "report" or the "workbook", as it was made at the time."""
    return connection.scalar(sa.select(checks.c[part]).where(checks.c.id == check.id))
