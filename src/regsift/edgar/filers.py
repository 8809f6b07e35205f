"""From a ticker or a CIK to the filer that it means."""

import re
from dataclasses import dataclass
from functools import cached_property

from regsift.edgar.client import Edgar, EdgarError, NotFoundError


@dataclass(frozen=True, slots=True)
class Filer:
    cik: int
    # For a fund's ticker, the fund's series. The CIK is then its trust's, which files for many funds.
    series: str | None = None


class Directory:
    """EDGAR's two lists of tickers. Each is fetched once, and only if it is needed."""

    def __init__(self, edgar: Edgar) -> None:
        self._edgar = edgar

    def find(self, wanted: str) -> Filer:
        if cik := re.fullmatch(r"(?:CIK)? ?([0-9]{1,10})", wanted.strip(), re.IGNORECASE):
            return Filer(int(cik[1]))
        ticker = _ticker_key(wanted)
        try:
            filer = self._companies.get(ticker) or self._funds.get(ticker)
        except (KeyError, TypeError, ValueError, AttributeError) as error:
            raise EdgarError(
                "EDGAR's list of tickers is not in its usual form. Give the CIK instead."
            ) from error
        if filer is None:
            raise NotFoundError(
                "EDGAR lists no such ticker. It lists current ones only: give the CIK instead."
            )
        return filer

    @cached_property
    def _companies(self) -> dict[str, Filer]:
        rows = self._edgar.get_json(f"{self._edgar.files_url}/files/company_tickers.json").values()
        return {_ticker_key(row["ticker"]): Filer(int(row["cik_str"])) for row in rows}

    @cached_property
    def _funds(self) -> dict[str, Filer]:
        table = self._edgar.get_json(f"{self._edgar.files_url}/files/company_tickers_mf.json")
        rows = (dict(zip(table["fields"], row, strict=True)) for row in table["data"])
        return {
            _ticker_key(row["symbol"]): Filer(int(row["cik"]), row["seriesId"])
            for row in rows
            if row["symbol"] and re.fullmatch("S[0-9]{9}", row["seriesId"])
        }


def _ticker_key(ticker: str) -> str:
    """EDGAR writes a share class as "ABC-B", where others write "ABC.B" or "ABC/B"."""
    return re.sub("[./ ]", "-", ticker.strip().upper())
