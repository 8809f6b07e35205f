"""The lower layers of a pretrained BERT encoder, with a rule score on top."""

from collections.abc import Mapping

import torch
from torch import Tensor, nn
from torch.nn import functional

HEADS = 12
NORM_EPSILON = 1e-12
_BERT_NAMES = {
    "query": "attention.self.query",
    "key": "attention.self.key",
    "value": "attention.self.value",
    "mix": "attention.output.dense",
    "mix_norm": "attention.output.LayerNorm",
    "widen": "intermediate.dense",
    "narrow": "output.dense",
    "norm": "output.LayerNorm",
}


class Layer(nn.Module):
    """One BERT layer, without dropout: on a CPU its random numbers cost more than they give."""

    def __init__(self, width: int, inner: int) -> None:
        super().__init__()
        self.query, self.key = nn.Linear(width, width), nn.Linear(width, width)
        self.value, self.mix = nn.Linear(width, width), nn.Linear(width, width)
        self.widen, self.narrow = nn.Linear(width, inner), nn.Linear(inner, width)
        self.mix_norm, self.norm = nn.LayerNorm(width, NORM_EPSILON), nn.LayerNorm(width, NORM_EPSILON)

    def forward(self, states: Tensor, visible: Tensor) -> Tensor:
        query, key, value = (
            part(states).unflatten(-1, (HEADS, -1)).transpose(1, 2)
            for part in (self.query, self.key, self.value)
        )
        seen = functional.scaled_dot_product_attention(query, key, value, visible[:, None, None, :])
        states = self.mix_norm(states + self.mix(seen.transpose(1, 2).flatten(2)))
        result: Tensor = self.norm(states + self.narrow(functional.gelu(self.widen(states))))
        return result


class Network(nn.Module):
    """From word-piece vectors, which stay frozen outside it, to a logit."""

    def __init__(self, pretrained: Mapping[str, Tensor], depth: int) -> None:
        super().__init__()
        inner, width = pretrained["encoder.layer.0.intermediate.dense.weight"].shape
        first_part = pretrained["embeddings.token_type_embeddings.weight"][0]
        self.positions = nn.Parameter(pretrained["embeddings.position_embeddings.weight"][:128] + first_part)
        # Added to the sentence's own pieces, to tell them from its heading and lead-in.
        self.own = nn.Parameter(torch.zeros(width))
        self.norm = nn.LayerNorm(width, NORM_EPSILON)
        self.layers = nn.ModuleList(Layer(width, inner) for _ in range(depth))
        self.verdict = nn.Linear(width, 1)
        names = {"norm": "embeddings.LayerNorm"} | {
            f"layers.{index}.{ours}": f"encoder.layer.{index}.{theirs}"
            for index in range(depth)
            for ours, theirs in _BERT_NAMES.items()
        }
        for ours, theirs in names.items():
            state = {kind: pretrained[f"{theirs}.{kind}"] for kind in ("weight", "bias")}
            self.get_submodule(ours).load_state_dict(state)

    def forward(self, vectors: Tensor, visible: Tensor, own: Tensor) -> Tensor:
        """`visible` marks what is not padding, and `own` the pieces of the sentence itself."""
        share = own.unsqueeze(-1).to(vectors.dtype)
        states = self.norm(vectors + self.positions[: vectors.shape[1]] + share * self.own)
        for layer in self.layers:
            states = layer(states, visible)
        logits: Tensor = self.verdict((states * share).sum(1) / share.sum(1))
        return logits[:, 0]
