"""Times the reading of limits and scope, and `diff`, beside the reading of the same files.

    python benchmarks/limits.py LONG.pdf [MORE.pdf ...]

Times are processor seconds on one core.
"""

import sys
import time

from regsift import find_rules, read
from regsift.rules.diff.compare import diff_findings
from regsift.rules.limits.reading import read_passage
from regsift.rules.reader import RuleReader

LONG_LINE = "The Fund may invest up to 10% of its net assets in bonds rated at least BBB-, and "


def timed(work, *arguments):
    start = time.process_time()
    result = work(*arguments)
    return time.process_time() - start, result


def read_rules(findings):
    reader = RuleReader(findings.document)
    return [reader.read(rule.span) for rule in (*findings.rules, *findings.near_misses)]


def report(name, figure, target, detail):
    print(f"{name:<38}{figure:6.2f}   target {target:<6}{'met' if figure <= target else 'MISSED':<8}{detail}")


def main(files):
    reading, documents = timed(lambda: [read(file) for file in files])
    found = [find_rules(document) for document in documents]
    pages = sum(document.page_count or 0 for document in documents)
    ours = min(timed(lambda: [read_rules(findings) for findings in found])[0] for _ in range(3))
    peer = f"{ours:.2f} s for {pages} pages, which take {reading:.2f} s to read"
    report("Limits and scope, s per 516 pages", ours / pages * 516, 0.6, peer)
    same = sum(timed(diff_findings, findings, findings)[0] for findings in found)
    print(f"{'Diff of each with itself, s':<38}{same:6.2f}")
    short, long = (
        timed(read_passage, (), LONG_LINE * (size // len(LONG_LINE)), "en")[0] for size in (10**5, 10**6)
    )
    report("A line ten times as long, growth", long / short, 15, f"{long:.1f} s for 1 MB")


if __name__ == "__main__":
    main(sys.argv[1:] or sys.exit(__doc__))
