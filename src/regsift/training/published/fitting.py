"""Training one network as the paper does: binary cross-entropy, Adadelta, batches of 50."""

from collections.abc import Iterator, Sequence
from copy import deepcopy
from dataclasses import dataclass
from itertools import chain

import numpy as np
import torch
from numpy.typing import NDArray
from torch.nn.functional import binary_cross_entropy_with_logits
from torch.optim.swa_utils import AveragedModel

from regsift.rules.detection.published import FIRST_WORD, MAX_TOKENS, PADDING, UNKNOWN, batches_by_length, pad
from regsift.training.folds import random_folds
from regsift.training.published.networks import NETWORKS, Network
from regsift.training.published.vectors import Vectors
from regsift.work import Progress

BATCH = 50
# Adadelta's own rate. At the paper's 0.001 the networks hardly move; docs/published-detectors.md shows it.
RATE = 1.0
MAX_EPOCHS = {"linear": 80, "cnn": 20, "bilstm": 20}
PATIENCE = 3
_HELD_OUT_SHARE = 10
_BATCHES_SORTED_TOGETHER = 16
_SCORING_TOKENS = 4096

Encoded = Sequence[Sequence[int]]


@dataclass(frozen=True, slots=True)
class Recipe:
    rate: float = RATE
    # So many epochs on all the sentences. Without it, training stops when a held-out tenth stops improving.
    epochs: int | None = None
    # The share of words hidden in training, so that no one word decides. The paper hides none.
    word_dropout: float = 0.0


@dataclass(frozen=True, slots=True)
class Fitted:
    network: Network
    epochs: int


def fit_network(
    kind: str,
    vectors: Vectors,
    sentences: Encoded,
    labels: Sequence[bool],
    recipe: Recipe,
    seed: int,
    progress: Progress | None = None,
) -> Fitted:
    table = torch.cat([torch.zeros(FIRST_WORD, vectors.values.shape[1]), torch.tensor(vectors.values)])
    # A word that no sentence holds gets no gradient, so the optimiser is spared its row.
    used = np.unique([PADDING, UNKNOWN, *chain.from_iterable(sentences)])
    compact = [np.searchsorted(used, sentence[:MAX_TOKENS]).tolist() for sentence in sentences]
    torch.manual_seed(seed)
    trainer = _Trainer(NETWORKS[kind](table[used]), compact, labels, recipe, seed)
    if (epochs := recipe.epochs) is None:
        held_out = random_folds(labels, _HELD_OUT_SHARE, seed) == 0
        epochs = trainer.stop_early(held_out, MAX_EPOCHS[kind], progress)
    else:
        trainer.average(epochs, progress)
    table[used] = trainer.network.vectors.detach()
    # The vectors are saved in half precision; rounding them here keeps the saved network equal to this one.
    trainer.network.vectors = torch.nn.Parameter(table.half().float())
    return Fitted(trainer.network.eval(), epochs)


@torch.no_grad()
def logits_of(network: Network, sentences: Encoded) -> torch.Tensor:
    network.eval()
    logits = torch.empty(len(sentences))
    for batch in batches_by_length(sentences, _SCORING_TOKENS):
        logits[batch] = network(torch.from_numpy(pad([sentences[index] for index in batch])))
    return logits


class _Trainer:
    def __init__(
        self, network: Network, sentences: Encoded, labels: Sequence[bool], recipe: Recipe, seed: int
    ) -> None:
        self.network, self._sentences = network, sentences
        self._labels = torch.tensor(labels, dtype=torch.float32)
        self._lengths = np.array([len(sentence) for sentence in sentences])
        self._random = np.random.default_rng(seed)
        self._optimiser = torch.optim.Adadelta(network.parameters(), recipe.rate, rho=0.95)
        self._word_dropout = recipe.word_dropout

    def epoch(self, rows: NDArray[np.intp]) -> None:
        self.network.train()
        for batch in self._batches(rows):
            ids = torch.from_numpy(pad([self._sentences[row] for row in batch]))
            ids[(torch.rand(ids.shape) < self._word_dropout) & (ids != PADDING)] = UNKNOWN
            self._optimiser.zero_grad()
            torch.autograd.backward(binary_cross_entropy_with_logits(self.network(ids), self._labels[batch]))
            self._optimiser.step()

    def average(self, epochs: int, progress: Progress | None) -> None:
        """Leaves the mean of the weights over the later epochs, which is steadier than the last one's."""
        mean = AveragedModel(self.network)
        for epoch in range(1, epochs + 1):
            self.epoch(np.arange(len(self._sentences)))
            if epoch > epochs // 2:
                mean.update_parameters(self.network)
            if progress:
                progress(epoch, epochs)
        self.network.load_state_dict(mean.module.state_dict())

    def stop_early(self, held_out: NDArray[np.bool_], limit: int, progress: Progress | None) -> int:
        """Leaves the network as it was after its best epoch, and returns that epoch."""
        sentences = [self._sentences[row] for row in np.flatnonzero(held_out).tolist()]
        labels = self._labels[torch.from_numpy(held_out)]
        best_loss, best_epoch, best_state = float("inf"), 0, self.network.state_dict()
        for epoch in range(1, limit + 1):
            self.epoch(np.flatnonzero(~held_out))
            logits = logits_of(self.network, sentences)
            loss = float(binary_cross_entropy_with_logits(logits, labels))
            if loss < best_loss:
                best_loss, best_epoch, best_state = loss, epoch, deepcopy(self.network.state_dict())
            if progress:
                progress(epoch, limit)
            if epoch - best_epoch >= PATIENCE:
                break
        self.network.load_state_dict(best_state)
        return best_epoch

    def _batches(self, rows: NDArray[np.intp]) -> Iterator[NDArray[np.intp]]:
        """Random batches of sentences of about one length, so that little work goes on padding."""
        shuffled, pool = self._random.permutation(rows), BATCH * _BATCHES_SORTED_TOGETHER
        by_length = shuffled[np.lexsort((self._lengths[shuffled], np.arange(len(rows)) // pool))]
        for start in self._random.permutation(np.arange(0, len(rows), BATCH)):
            yield by_length[start : start + BATCH]
