"""The paper's three networks. Each maps padded word ids to one logit for each sentence."""

import torch
from torch import Tensor, nn

from regsift.rules.detection.published import PADDING

WIDTHS = (3, 4, 5)
FILTERS = 100
LSTM_SIZE = 64
DROPOUT = 0.5
# Large enough to shut a gate or a ReLU completely, whatever else feeds it.
SHUT = 1e4


class Network(nn.Module):
    """Word vectors, which are fine-tuned; an encoder; dropout; one linear output."""

    def __init__(self, vectors: Tensor, features: int) -> None:
        super().__init__()
        self.vectors = nn.Parameter(vectors.clone())
        self.dropout = nn.Dropout(DROPOUT)
        self.output = nn.Linear(features, 1)

    def encode(self, words: Tensor, real: Tensor) -> Tensor:
        """`words` is sentence × token × dimension. `real` is 1 at a word and 0 at padding."""
        raise NotImplementedError

    def forward(self, ids: Tensor) -> Tensor:
        real = (ids != PADDING).unsqueeze(2).float()
        words = self.vectors.index_select(0, ids.flatten()).view(*ids.shape, -1) * real
        logits: Tensor = self.output(self.dropout(self.encode(words, real)))
        return logits.squeeze(1)


class Linear(Network):
    def __init__(self, vectors: Tensor) -> None:
        super().__init__(vectors, vectors.shape[1])

    def encode(self, words: Tensor, real: Tensor) -> Tensor:
        return words.sum(1) / real.sum(1)


class Cnn(Network):
    """A window starts at every word. Those that start in the padding do not count."""

    def __init__(self, vectors: Tensor) -> None:
        super().__init__(vectors, FILTERS * len(WIDTHS))
        self.convolutions = nn.ModuleList(nn.Conv1d(vectors.shape[1], FILTERS, width) for width in WIDTHS)

    def encode(self, words: Tensor, real: Tensor) -> Tensor:
        length = words.shape[1]
        channels = nn.functional.pad(words.transpose(1, 2), (0, max(WIDTHS) - 1))
        shut = (real.transpose(1, 2) - 1) * SHUT
        peaks = [
            (convolution(channels[:, :, : length + width - 1]) + shut).max(2).values
            for convolution, width in zip(self.convolutions, WIDTHS, strict=True)
        ]
        return torch.cat(peaks, 1).relu()


class BiLstm(Network):
    """The last cell states of a forward and a backward LSTM.

    One more input marks the padding. It shuts the input gate and opens the forget gate, so that the
    cell passes through padding unchanged. That equals packed sequences, and runs on the fast dense kernel.
    """

    def __init__(self, vectors: Tensor) -> None:
        super().__init__(vectors, 2 * LSTM_SIZE)
        self.lstm = nn.LSTM(vectors.shape[1] + 1, LSTM_SIZE, batch_first=True, bidirectional=True)
        with torch.no_grad():
            for direction in ("l0", "l0_reverse"):
                gates = self.lstm.get_parameter(f"weight_ih_{direction}")[:, -1].view(4, LSTM_SIZE)
                gates[0], gates[1] = -SHUT, SHUT
                # The usual start: a cell remembers until it learns to forget.
                self.lstm.get_parameter(f"bias_ih_{direction}").view(4, LSTM_SIZE)[1] += 1

    def encode(self, words: Tensor, real: Tensor) -> Tensor:
        _, (_, cells) = self.lstm(torch.cat([words, 1 - real], 2))
        return torch.cat([cells[0], cells[1]], 1)


NETWORKS: dict[str, type[Linear | Cnn | BiLstm]] = {"linear": Linear, "cnn": Cnn, "bilstm": BiLstm}
