"""Reading a large 10-K and finding its relations, beside edgartools parsing the same file.

    python benchmarks/filing.py [FILING.html ...] [--peer-python PYTHON] [--runs N]

The peer comes with the `bench` extra, or from another environment through --peer-python. It is given a local
file, and fetches nothing. Each run is a fresh process, timed from after its imports, so nothing is warm.
"""

import argparse
import json
import os
import subprocess
import sys
import tempfile
from pathlib import Path

FILINGS = Path(__file__).resolve().parent.parent.parent / "shared" / "data" / "filings"

TIMED = """
import json, pathlib, sys, time
{imports}
path = pathlib.Path(sys.argv[1])
wall, cpu = time.perf_counter(), time.process_time()
{work}
print(json.dumps([time.perf_counter() - wall, time.process_time() - cpu]))
"""
PEER = TIMED.format(
    imports="from edgar.documents import parse_html", work="parse_html(path.read_text('utf-8', 'replace'))"
)
# Each job's code, and the most that it may take as a multiple of the peer's time.
JOBS = {
    "regsift reads it": (TIMED.format(imports="from regsift import read", work="read(path)"), 1),
    "and finds its relations": (
        TIMED.format(imports="from regsift import find_relations, read", work="find_relations(read(path))"),
        3,
    ),
}


def best_of(runs: int, python: str, code: str, path: Path, home: str) -> tuple[float, float]:
    """The least wall-clock and CPU seconds."""
    environment = {**os.environ, "EDGAR_LOCAL_DATA_DIR": home}
    times = []
    for _ in range(runs):
        done = subprocess.run([python, "-c", code, path], capture_output=True, text=True, env=environment)
        if done.returncode:
            sys.exit(f"{done.stderr.strip().splitlines()[-1]}\nCheck the file, and install regsift[bench].")
        times.append(json.loads(done.stdout.splitlines()[-1]))
    return min(wall for wall, _ in times), min(cpu for _, cpu in times)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("files", nargs="*", type=Path, default=[FILINGS / "general-electric-10-k-2024.html"])
    parser.add_argument("--peer-python", default=sys.executable)
    parser.add_argument("--runs", type=int, default=3)
    options = parser.parse_args()
    missed = False
    with tempfile.TemporaryDirectory() as home:
        for path in options.files:
            peer, peer_cpu = best_of(options.runs, options.peer_python, PEER, path, home)
            print(f"{path.name}, {path.stat().st_size / 1e6:.1f} MB")
            print(f"  {'edgartools parses it':24} {peer:5.2f} s ({peer_cpu:.2f} s of CPU)")
            for name, (code, target) in JOBS.items():
                wall, cpu = best_of(options.runs, sys.executable, code, path, home)
                missed |= wall > target * peer
                ratio = f"{wall / peer:.2f} x the peer, target {target} x"
                print(f"  {name:24} {wall:5.2f} s ({cpu:.2f} s of CPU)  {ratio}")
    return int(missed)


if __name__ == "__main__":
    sys.exit(main())
