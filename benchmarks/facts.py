"""Checks `regsift facts` on more files than the reference answers cover.

python benchmarks/facts.py [../shared/data]
"""

import json
import re
import sys
import time
from pathlib import Path

from regsift.facts.enforcement.model import Release
from regsift.facts.find import facts_from_bytes, read_facts
from regsift.facts.reports.model import FundReport
from regsift.mentions.names.matching import name_parts

_NOT_A_NAME = {"et", "al", "cpa", "esq", "jr", "relief", "defendant", "defendants", "no", "respondents"}


def _words(name: str) -> set[str]:
    return {word for word in name_parts(name).words if len(word) > 1} - _NOT_A_NAME


def schedules(data: Path) -> None:
    checked = agreeing = 0
    for path in sorted((data / "fund-reports").iterdir()):
        start = time.process_time()
        report = read_facts(path)
        assert isinstance(report, FundReport)
        printed = [fund for fund in report.funds if fund.schedule != "absent"]
        checked += len(printed)
        agreeing += sum(fund.complete for fund in printed)
        holdings = sum(len(fund.holdings) for fund in printed)
        print(f"{time.process_time() - start:5.1f} s  {holdings:5} holdings  {path.name}")
    print(f"Schedules that add up within 0.1%: {agreeing} of {checked} (target: nine in ten)")


def releases(data: Path) -> None:
    """A title names some of a case's defendants, so it measures recall only."""
    lines = (data / "enforcement" / "releases.jsonl").read_text("utf-8").splitlines()
    named = found = 0
    start = time.process_time()
    for record in map(json.loads, lines):
        release = facts_from_bytes(record["text"].encode(), record["release"])
        assert isinstance(release, Release)
        parties = [_words(" ".join((party.name, *party.aliases))) for party in release.respondents]
        parties += [_words(party.name) for party in release.relief_defendants]
        titled = [words for name in re.split(r";|,| and ", record["title"]) if len(words := _words(name)) > 1]
        named += len(titled)
        found += sum(any(len(words & party) > 1 for party in parties) for words in titled)
    each = 1000 * (time.process_time() - start) / len(lines)
    print(f"Names in the titles of {len(lines)} releases that are found: {found} of {named}")
    print(f"{each:.0f} ms a release")


if __name__ == "__main__":
    folder = Path(sys.argv[1] if sys.argv[1:] else "../shared/data")
    schedules(folder)
    releases(folder)
