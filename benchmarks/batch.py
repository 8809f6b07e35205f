"""`regsift batch`: two workers against one, memory from 100 to 1,000 files, and the cost of a page.

    python benchmarks/batch.py [FOLDER_OF_PDFS]

The default folder is ../shared/data/prospectuses/en. Run it on a quiet machine with two cores or more.
"""

import json
import shutil
import subprocess
import sys
import tempfile
import time
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

import psutil

ROOT = Path(__file__).resolve().parent.parent
COPIES = 6
LEAST_SPEED_UP, MOST_MEMORY_GROWTH = 1.7, 1.1


class Cost(NamedTuple):
    seconds: float
    # Of the command's own process, which is all that is not shared out on a cluster, and of its workers.
    own_cpu: float
    workers_cpu: float
    # The peak of all its processes together.
    megabytes: float


def measure(folder: Path, out: Path, workers: int) -> Cost:
    command = [sys.executable, "-m", "regsift", "batch", folder, "--out", out, "--workers", str(workers)]
    started, peak, cpu = time.perf_counter(), 0, dict[int, float]()
    batch = psutil.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
    while batch.poll() is None:
        with suppress(psutil.Error):
            processes = [batch, *batch.children()]
            peak = max(peak, sum(process.memory_info().rss for process in processes))
            cpu |= {process.pid: sum(process.cpu_times()[:2]) for process in processes}
        time.sleep(0.1)
    if batch.wait():
        sys.exit(f"regsift batch failed on {folder}")
    return Cost(time.perf_counter() - started, cpu.pop(batch.pid), sum(cpu.values()), peak / 1e6)


def filled(folder: Path, files: list[Path]) -> Path:
    folder.mkdir()
    for number, file in enumerate(files):
        shutil.copyfile(file, folder / f"{number:04}-{file.name}")
    return folder


def speed(scratch: Path, prospectuses: list[Path]) -> bool:
    folder = filled(scratch / "real", prospectuses * COPIES)
    one, two = (measure(folder, scratch / f"real-{workers}", workers) for workers in (1, 2))
    again = measure(folder, scratch / "real-2", 2)
    results = [json.loads(path.read_text("utf-8")) for path in (scratch / "real-1").glob("*.json")]
    pages, rules = sum(result["pages"] for result in results), sum(len(result["rules"]) for result in results)
    megabytes = sum(path.stat().st_size for path in folder.iterdir()) / 1e6
    print(f"{len(results)} prospectuses, {pages:,} pages, {megabytes:.0f} MB, {rules:,} rules")
    print(f"  one worker {one.seconds:.1f} s, two {two.seconds:.1f} s, a second run {again.seconds:.1f} s")
    print(f"  speed-up {one.seconds / two.seconds:.2f} (target: at least {LEAST_SPEED_UP})")
    shared_out, central = (1000 * seconds / pages for seconds in (one.workers_cpu, one.own_cpu))
    print(f"  CPU for a page: {shared_out:.1f} ms in a worker, {central:.2f} ms in the command")
    return one.seconds / two.seconds >= LEAST_SPEED_UP


def memory(scratch: Path) -> bool:
    example = ROOT / "examples" / "prospectus-en.pdf"
    few, many = (
        measure(filled(scratch / f"copies-{count}", [example] * count), scratch / f"out-{count}", 2)
        for count in (100, 1000)
    )
    print(f"Peak memory: {few.megabytes:.0f} MB for 100 files, {many.megabytes:.0f} MB for 1,000")
    print(f"  growth {many.megabytes / few.megabytes:.2f} (target: at most {MOST_MEMORY_GROWTH})")
    return many.megabytes / few.megabytes <= MOST_MEMORY_GROWTH


def main() -> int:
    source = Path(sys.argv[1]) if len(sys.argv) > 1 else ROOT.parent / "shared/data/prospectuses/en"
    if not (prospectuses := sorted(source.glob("*.pdf"))):
        sys.exit(f"{source} holds no PDF files")
    with tempfile.TemporaryDirectory() as scratch:
        return int(not all([speed(Path(scratch), prospectuses), memory(Path(scratch))]))


if __name__ == "__main__":
    sys.exit(main())
