"""Detection time beside the reading of the same file. Run: python benchmarks/detection.py [FILE…]

Processor time on one thread. The time includes loading the model, and "read again" is the share of the
sentences that go on to the encoder.
"""

import os
import sys
import time
from pathlib import Path
from unittest.mock import patch

os.environ["OMP_NUM_THREADS"] = "1"

import onnxruntime  # noqa: F401 (its import is start-up, not detection)

from regsift import read
from regsift.inference.folders import SHIPPED
from regsift.inference.manifest import read_manifest
from regsift.rules.detection.default import DefaultDetector
from regsift.rules.detection.encoder import Encoder
from regsift.rules.detection.units import units_of

EXAMPLES = sorted((Path(__file__).resolve().parent.parent / "examples").glob("prospectus-??.pdf"))


def measure(path: Path) -> None:
    started = time.process_time()
    document = read(path)
    reading = time.process_time() - started
    with patch.object(Encoder, "logits", autospec=True, side_effect=Encoder.logits) as encoder:
        started = time.process_time()
        detector = DefaultDetector(SHIPPED / "default", read_manifest(SHIPPED / "default"))
        scores = detector.score(units_of(document), document.language)
        detecting = time.process_time() - started
    again = sum(len(call.args[1]) for call in encoder.call_args_list) / len(scores)
    print(
        f"{path.name}: {len(scores):,} sentences, {again:.1%} read again; "
        f"reading {reading:.2f} s, detection {detecting:.2f} s"
    )


if __name__ == "__main__":
    for name in sys.argv[1:] or EXAMPLES:
        measure(Path(name))
