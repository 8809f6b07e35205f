"""Times the whole `regsift rules` command beside its peers.

    python benchmarks/rules.py LONG.pdf [MORE.pdf ...]

The files are joined into one long prospectus. Needs `pdftotext` and `pdfunite`.
"""

import subprocess
import sys
import tempfile
import time
from pathlib import Path

import psutil
import pypdfium2

REGSIFT = str(Path(sys.executable).with_name("regsift"))
EXAMPLE = Path(__file__).parent.parent / "examples" / "prospectus-en.pdf"


def seconds(command):
    start = time.perf_counter()
    subprocess.run(command, check=True, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
    return time.perf_counter() - start


def best_of(runs, *commands):
    """The commands take turns, so that a busy moment slows them alike."""
    timings = [[seconds(command) for command in commands] for _ in range(runs)]
    return [min(column) for column in zip(*timings, strict=True)]


def peak_megabytes(command):
    """The most resident memory that the command and its workers held together."""
    process, peak = psutil.Popen(command, stdout=subprocess.DEVNULL), 0
    while process.poll() is None:
        try:
            peak = max(peak, sum(each.memory_info().rss for each in (process, *process.children(True))))
        except psutil.NoSuchProcess:
            continue
        time.sleep(0.01)
    return peak / 1e6


def report(name, figure, target, detail):
    print(f"{name:<34}{figure:8.2f}   target {target:<6}{'met' if figure <= target else 'MISSED':<8}{detail}")


def main(files):
    with tempfile.TemporaryDirectory() as folder:
        joined, tenfold, short = (Path(folder, name) for name in ("joined.pdf", "tenfold.pdf", "short.pdf"))
        subprocess.run(["pdfunite", *files, joined], check=True)
        subprocess.run(["pdfunite", *[joined] * 10, tenfold], check=True)
        three_pages = pypdfium2.PdfDocument.new()
        three_pages.import_pages(pypdfium2.PdfDocument(EXAMPLE), [3, 4, 5])
        three_pages.save(short)

        ours, peer = best_of(5, [REGSIFT, "rules", joined], ["pdftotext", joined, "-"])
        pages = len(pypdfium2.PdfDocument(joined))
        report(f"{pages} pages, times pdftotext", ours / peer, 4, f"{ours:.2f} s against {peer:.2f} s")
        report("Memory, MB", peak_megabytes([REGSIFT, "rules", joined]), 600, "all processes together")
        longer = seconds([REGSIFT, "rules", tenfold])
        report("Ten times the pages, growth", longer / ours, 12, f"{longer:.1f} s")
        imports = [sys.executable, "-c", "import numpy, onnxruntime, pypdfium2"]
        ours, peer = best_of(15, [REGSIFT, "rules", short], imports)
        report("Three pages, times the imports", ours / peer, 3, f"{ours:.2f} s against {peer:.2f} s")


if __name__ == "__main__":
    main(sys.argv[1:] or sys.exit(__doc__))
