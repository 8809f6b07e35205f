"""The shipped CNN beside the same network in eager torch. Run: python benchmarks/cnn.py [DOCUMENT]

Both score the same tokenised sentences on one thread, in batches by length. Torch gets the best of
several batch sizes.
"""

import os
import sys
import time
from pathlib import Path

os.environ["OMP_NUM_THREADS"] = "1"

import numpy as np
import onnx
import torch
from onnx import numpy_helper

from regsift import read
from regsift.inference.folders import SHIPPED
from regsift.rules.detection.published import (
    MAX_TOKENS,
    SavedNetwork,
    batches_by_length,
    encode,
    pad,
    sentence_tokens,
)
from regsift.rules.detection.units import units_of
from regsift.training.published.networks import FILTERS, WIDTHS, Cnn

TARGET = 2.0
SENTENCES, REPEATS = 4000, 3
TORCH_BATCH_TOKENS = (512, 2048, 8192)
EXAMPLE = Path(__file__).resolve().parent.parent / "examples" / "prospectus-en.pdf"


def torch_twin(path: Path) -> Cnn:
    """The network whose weights are in an exported file."""
    arrays = [numpy_helper.to_array(array) for array in onnx.load(path).graph.initializer]
    vectors, *rest = (torch.tensor(array).float() for array in arrays if array.dtype.kind == "f")
    columns = [array for array in rest if array.ndim == 2]
    *_, biases, output_weight, output_bias = rest
    network = Cnn(vectors)
    weights = {"vectors": vectors, "output.weight": output_weight[None], "output.bias": output_bias}
    for number, (width, bias) in enumerate(zip(WIDTHS, biases.split(FILTERS), strict=True)):
        weights[f"convolutions.{number}.weight"] = torch.stack(columns[:width]).permute(2, 1, 0)
        weights[f"convolutions.{number}.bias"] = bias
        del columns[:width]
    network.load_state_dict(weights)
    return network.eval()


@torch.inference_mode()
def torch_scores(network: Cnn, sentences: list[list[int]], tokens: int) -> np.ndarray:
    scores = np.empty(len(sentences), np.float32)
    for batch in batches_by_length(sentences, tokens):
        scores[batch] = (
            network(torch.from_numpy(pad([sentences[index] for index in batch]))).sigmoid().numpy()
        )
    return scores


def best_time(work, *arguments) -> float:
    times = []
    for _ in range(REPEATS):
        started = time.process_time()
        work(*arguments)
        times.append(time.process_time() - started)
    return min(times)


def main() -> int:
    document = read(sys.argv[1] if len(sys.argv) > 1 else EXAMPLE)
    shipped = SavedNetwork.load(SHIPPED / "cnn", document.language)
    twin = torch_twin(SHIPPED / "cnn" / f"{document.language}.onnx")
    sentences = [
        encode(sentence_tokens(u.text, u.lead_in), shipped.ids)[:MAX_TOKENS] for u in units_of(document)
    ]
    sentences *= max(1, SENTENCES // len(sentences))
    np.testing.assert_allclose(shipped.score(sentences), torch_scores(twin, sentences, 2048), atol=1e-4)

    ours = best_time(shipped.score, sentences)
    peer = min(best_time(torch_scores, twin, sentences, tokens) for tokens in TORCH_BATCH_TOKENS)
    print(f"{len(sentences):,} sentences, with equal scores")
    print(f"shipped CNN  {ours / len(sentences):.1e} s a sentence")
    print(f"eager torch  {peer / len(sentences):.1e} s a sentence")
    print(f"{peer / ours:.1f} times as fast (target: at least {TARGET:.0f})")
    return int(peer / ours < TARGET)


if __name__ == "__main__":
    sys.exit(main())
