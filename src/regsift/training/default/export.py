"""The tuned encoder as an 8-bit ONNX graph.

The graph is written out in ONNX Runtime's fused operators. A traced one would have to be fused
again at every start, which takes longer than a short document's whole detection.
"""

from pathlib import Path

import numpy as np
import onnx
from numpy.typing import NDArray
from onnx import TensorProto, helper
from torch import Tensor, nn

from regsift.rules.detection.encoder import GRAPH, VECTORS, VOCABULARY
from regsift.training.default.network import HEADS, NORM_EPSILON, Layer, Network
from regsift.training.default.pretrained import Pretrained
from regsift.training.graph import Graph

_FUSED = "com.microsoft"
_OPSET, _IR_VERSION = 17, 8
# Seven bits: with eight, sums overflow on processors without VNNI, and scores would differ by machine.
_WEIGHT_LEVELS, _VECTOR_LEVELS = 63, 127


def export_encoder(network: Network, pretrained: Pretrained, folder: Path) -> None:
    vectors, scales = _quantised(pretrained.vectors, _VECTOR_LEVELS)
    np.save(folder / VECTORS, vectors)
    np.savez(
        folder / VOCABULARY,
        pieces=np.frombuffer("\n".join(pretrained.pieces).encode(), np.uint8),
        scores=np.array(pretrained.scores, np.float32),
        scales=scales,
    )
    onnx.save(_model(network), folder / GRAPH)


def _quantised(rows: Tensor, levels: int) -> tuple[NDArray[np.int8], NDArray[np.float32]]:
    """Whole numbers, and the scale of each row."""
    values = rows.detach().numpy()
    scales = np.maximum(np.abs(values).max(axis=1), 1e-8) / levels
    return np.round(values / scales[:, None]).astype(np.int8), scales.astype(np.float32)


def _linear(graph: Graph, states: str, layer: nn.Linear) -> str:
    weights, scales = _quantised(layer.weight, _WEIGHT_LEVELS)
    return graph.add("DynamicQuantizeMatMul", states, weights.T, scales, "", layer.bias, domain=_FUSED)


def _norm(graph: Graph, states: str, change: str, norm: nn.LayerNorm) -> str:
    # Not "Add", which ONNX Runtime would fuse with the norm into a slower operator.
    total = graph.add("Sum", states, change)
    return graph.add("LayerNormalization", total, norm.weight, norm.bias, epsilon=NORM_EPSILON)


def _layer(graph: Graph, states: str, layer: Layer) -> str:
    parts = [_linear(graph, states, part) for part in (layer.query, layer.key, layer.value)]
    seen = graph.add("MultiHeadAttention", *parts, num_heads=HEADS, domain=_FUSED)
    states = _norm(graph, states, _linear(graph, seen, layer.mix), layer.mix_norm)
    wide = graph.add("Gelu", _linear(graph, states, layer.widen), domain=_FUSED)
    return _norm(graph, states, _linear(graph, wide, layer.narrow), layer.norm)


def _model(network: Network) -> onnx.ModelProto:
    graph = Graph()
    added = graph.add(
        "Add", graph.add("Gather", network.positions, "places"), graph.add("Mul", "own", network.own)
    )
    states = _norm(graph, "vectors", added, network.norm)
    for layer in network.layers:
        assert isinstance(layer, Layer)
        states = _layer(graph, states, layer)
    verdicts = graph.add("Mul", graph.add("MatMul", states, network.verdict.weight.T), "own")
    mean = graph.add("Div", graph.add("ReduceSum", verdicts), graph.add("ReduceSum", "own"))
    logit = graph.add("Add", mean, network.verdict.bias)
    inputs = [
        helper.make_tensor_value_info("vectors", TensorProto.FLOAT, [1, "length", len(network.own)]),
        helper.make_tensor_value_info("own", TensorProto.FLOAT, [1, "length", 1]),
        helper.make_tensor_value_info("places", TensorProto.INT64, ["length"]),
    ]
    outputs = [helper.make_tensor_value_info(logit, TensorProto.FLOAT, [1, 1, 1])]
    return helper.make_model(
        helper.make_graph(graph.nodes, "encoder", inputs, outputs, graph.constants),
        opset_imports=[helper.make_opsetid("", _OPSET), helper.make_opsetid(_FUSED, 1)],
        ir_version=_IR_VERSION,
    )
