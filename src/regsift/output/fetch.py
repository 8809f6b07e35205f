"""What `regsift fetch` did, as JSON and as lines for the terminal."""

from collections import Counter

from regsift.edgar.fetch import Fetched, FetchedFiling
from regsift.output.terminal import Styled, print_line


def fetched_json(result: Fetched) -> dict[str, object]:
    return {
        "wanted": result.wanted,
        "name": result.name,
        "cik": result.filer and result.filer.cik,
        "series": result.filer and result.filer.series,
        "complete": result.complete,
        "problem": result.problem,
        "filings": [
            {
                "accession": item.filing.accession,
                "form": item.filing.form,
                "filed": item.filing.filed,
                "url": item.url,
                "path": str(item.path),
                "status": item.status,
                "problem": item.problem,
            }
            for item in result.filings
        ],
    }


def show_filing(item: FetchedFiling) -> None:
    status = Styled(f"{item.status.replace('_', ' '):14}", "bad" if item.problem else "dim")
    place = item.url if item.status in ("listed", "failed") else item.path
    print_line(f"{item.filing.filed}  {item.filing.form:9} ", status, str(place))


def summarise_fetched(result: Fetched) -> None:
    if result.filer is None or result.name is None:
        return
    counts = Counter(item.status.replace("_", " ") for item in result.filings)
    done = ", ".join(f"{count:,} {status}" for status, count in counts.items())
    series = f", series {result.filer.series}" if result.filer.series else ""
    print_line(
        Styled(f"{result.name} (CIK {result.filer.cik}{series})", "bold"),
        f": {done or 'no filing of these forms and dates'}",
    )
