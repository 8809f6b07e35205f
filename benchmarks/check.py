"""`regsift check`: 100,000 positions against 200 rules, and how the time grows with the positions.

    python benchmarks/check.py

It times the whole command, from start-up to JSON, beside a plain pass of the csv module over the same file.
"""

import csv
import itertools
import random
import subprocess
import sys
import tempfile
import time
from pathlib import Path

SIZES = (25_000, 50_000, 100_000)
RULES = 200
MOST_SECONDS, MOST_GROWTH = 10, 2.2

PLACES = {
    "US": "USD",
    "JP": "JPY",
    "GB": "GBP",
    "FR": "EUR",
    "DE": "EUR",
    "BR": "BRL",
    "IN": "INR",
    "KR": "KRW",
}
SECTORS = ("energy", "financials", "technology", "utilities", "materials")
RATINGS = ("AAA", "AA-", "A", "BBB+", "BBB-", "BB", "B", "")
SYLLABLES = [consonant + vowel for consonant in "bdfgklmnprstvz" for vowel in "aeiou"]


def write_holdings(path: Path, size: int) -> None:
    """About four securities for each issuer, every one under a name of its own."""
    draw = random.Random(0)
    issuers = ["".join(draw.choices(SYLLABLES, k=4)).title() + " Corp" for _ in range(size // 4)]
    values = [draw.randrange(10_000, 9_000_000) for _ in range(size)]
    whole = sum(values)
    with path.open("w", newline="", encoding="utf-8") as file:
        writer = csv.writer(file)
        writer.writerow(["Holdings as of", "2026-06-30"])
        header = "Name,ISIN,Asset Class,Sector,Country,Currency,Rating,Maturity,Market Value,Weight (%)"
        writer.writerow(header.split(","))
        for number, value in enumerate(values):
            issuer, country, year = (
                draw.choice(issuers),
                draw.choice(list(PLACES)),
                draw.randrange(2027, 2060),
            )
            is_bond = number % 4 > 0
            name = f"{issuer} {draw.randrange(900) / 100:.2f}% {year}" if is_bond else issuer
            terms = [draw.choice(RATINGS), f"{year}-{draw.randrange(1, 13):02}-15"] if is_bond else ["", ""]
            kind = ["Fixed Income" if is_bond else "Equity", draw.choice(SECTORS), country, PLACES[country]]
            writer.writerow(
                [name, f"XS{number + 1:09}0", *kind, *terms, f"{value:,}.00", f"{100 * value / whole:.8f}"]
            )


def write_book(path: Path) -> None:
    filters = itertools.product(("equity", "bond"), (*PLACES, "emerging", "europe"), SECTORS, ("", "BB+"))
    shapes = itertools.cycle(
        ("", 'per = "issuer"', 'per = "country"', 'per = "issuer"\ncounts_above = 0.001')
    )
    rules = ["format = 1"]
    for number, (kind, place, sector, rating) in enumerate(itertools.islice(filters, RULES)):
        rated = f', rating_at_most = "{rating}"' if rating else ""
        include = f'include = [{{ type = "{kind}", country = "{place}", sector = "{sector}"{rated} }}]'
        rules.append(f"[[rule]]\n{include}\n{next(shapes)}\nat_most = {number % 7 / 4 + 0.25}")
    path.write_text("\n".join(rules), "utf-8")


def seconds_to_check(book: Path, holdings: Path) -> float:
    started = time.perf_counter()
    done = subprocess.run(
        [sys.executable, "-m", "regsift", "check", book, holdings, "--json"], capture_output=True
    )
    if not done.stdout:
        sys.exit(done.stderr.decode())
    return time.perf_counter() - started


def seconds_to_read(holdings: Path) -> float:
    started = time.perf_counter()
    with holdings.open(newline="", encoding="utf-8") as file:
        list(csv.DictReader(file))
    return time.perf_counter() - started


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        book, holdings, times = Path(folder, "book.toml"), Path(folder, "holdings.csv"), []
        write_book(book)
        for size in SIZES:
            write_holdings(holdings, size)
            times.append(seconds_to_check(book, holdings))
            peer = seconds_to_read(holdings)
            print(f"{size:>7,} positions, {RULES} rules: {times[-1]:5.1f} s (csv alone: {peer:.2f} s)")
    print(f"{SIZES[-1]:,} positions: {times[-1]:.1f} s (target: at most {MOST_SECONDS} s)")
    print(f"Twice the positions: {times[-1] / times[-2]:.2f} times the time (target: at most {MOST_GROWTH})")


if __name__ == "__main__":
    main()
