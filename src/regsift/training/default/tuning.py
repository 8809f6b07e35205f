"""Fine-tuning the encoder, mostly on what the linear model finds hard: it will be shown nothing else."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor
from torch.nn import functional

from regsift.rules.detection.pieces import PADDING, Encoded, Splitter
from regsift.training.default.examples import Example
from regsift.training.default.network import Network
from regsift.training.default.pretrained import Pretrained
from regsift.work import Progress

DEPTH = 6
_EPOCHS, _BATCH = 3, 24
_RATE, _NEW_RATE, _WARM_UP = 1.2e-4, 1e-3, 0.05
_PIECE_DROPOUT, _HEADING_DROPOUT = 0.05, 0.15
# The chance that an epoch takes a rule or another sentence that the linear model got plainly right.
_EASY_RULE, _EASY_OTHER = 0.35, 0.06


def tune(
    pretrained: Pretrained,
    examples: Sequence[Example],
    errors: NDArray[np.float64],
    seed: int,
    progress: Progress | None = None,
) -> Network:
    """`errors` says, from 0 to 1, how wrong the linear model is on each example when it has not seen it."""
    torch.manual_seed(seed)
    random = np.random.default_rng(seed)
    splitter = Splitter(pretrained.pieces, pretrained.scores)
    chances = np.array([_EASY_RULE if example.label else _EASY_OTHER for example in examples]) + 3 * errors
    batches = [batch for _ in range(_EPOCHS) for batch in _epoch(examples, chances, splitter, random)]
    network = Network(pretrained.weights, DEPTH)
    new = [network.own, *network.verdict.parameters()]
    old = [parameter for parameter in network.parameters() if all(parameter is not other for other in new)]
    groups = [{"params": old, "lr": _RATE}, {"params": new, "lr": _NEW_RATE}]
    optimiser = torch.optim.AdamW(groups, fused=True)
    schedule = torch.optim.lr_scheduler.LambdaLR(
        optimiser,
        lambda step: min((step + 1) / _WARM_UP, (len(batches) - step) / (1 - _WARM_UP)) / len(batches),
    )
    for done, batch in enumerate(batches, 1):
        vectors, visible, own = padded([encoded for _, encoded in batch], pretrained.vectors)
        vectors = vectors * (torch.rand(*visible.shape, 1) > _PIECE_DROPOUT)
        targets, weights = torch.tensor([(example.target, example.weight) for example, _ in batch]).T
        loss = functional.binary_cross_entropy_with_logits(network(vectors, visible, own), targets, weights)
        loss.backward()  # type: ignore[no-untyped-call]
        torch.nn.utils.clip_grad_norm_(network.parameters(), 1.0)
        optimiser.step()
        schedule.step()
        optimiser.zero_grad()
        if progress:
            progress(done, len(batches))
    return network


def padded(batch: Sequence[Encoded], vectors: Tensor) -> tuple[Tensor, Tensor, Tensor]:
    """The arguments of `Network.forward`."""
    longest = max(len(item.pieces) for item in batch)
    pieces = torch.tensor([[*item.pieces, *[PADDING] * (longest - len(item.pieces))] for item in batch])
    visible = pieces != PADDING
    starts = torch.tensor([[item.own] for item in batch])
    return vectors[pieces], visible, visible & (torch.arange(longest) >= starts)


def _epoch(
    examples: Sequence[Example], chances: NDArray[np.float64], splitter: Splitter, random: np.random.Generator
) -> list[list[tuple[Example, Encoded]]]:
    """A sample of the examples, in batches of about one length, so that little time goes on padding."""
    chosen = []
    for index in np.flatnonzero(random.random(len(examples)) < chances).tolist():
        unit = examples[index].unit
        if random.random() < _HEADING_DROPOUT:
            unit = replace(unit, heading="")
        chosen.append((examples[index], splitter.encode(unit)))
    chosen.sort(key=lambda pair: len(pair[1].pieces) + 3 * random.random())
    return [chosen[start : start + _BATCH] for start in random.permutation(range(0, len(chosen), _BATCH))]
