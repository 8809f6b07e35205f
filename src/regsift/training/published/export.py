"""Writes a trained network as ONNX. The graphs are written out here, so they can do less work than torch."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np
import onnx
from numpy.typing import NDArray
from onnx import TensorProto, helper
from torch import Tensor

from regsift.rules.detection.published import FIRST_WORD, PADDING
from regsift.training.graph import Graph
from regsift.training.published.networks import FILTERS, LSTM_SIZE, SHUT, WIDTHS, BiLstm, Cnn, Network

_OPSET, _IR_VERSION = 17, 8
# Torch keeps an LSTM's gates as input, forget, cell, output; ONNX as input, output, forget, cell.
_ONNX_GATES = [0, 3, 1, 2]


def export_network(network: Network, words: Sequence[str], folder: Path, language: str) -> None:
    graph = Graph()
    vectors = graph.add("Cast", graph.constant(_array(network.vectors), np.float16), to=TensorProto.FLOAT)
    if isinstance(network, Cnn):
        features = _convolve(graph, vectors, network)
    elif isinstance(network, BiLstm):
        features = _recur(graph, vectors, network)
    else:
        features = _average(graph, vectors)
    products = graph.add("MatMul", features, graph.weight(_array(network.output.weight)[0]))
    scores = graph.add("Sigmoid", graph.add("Add", products, graph.weight(_array(network.output.bias))))
    inputs = [helper.make_tensor_value_info("ids", TensorProto.INT64, ["sentences", "tokens"])]
    outputs = [helper.make_tensor_value_info(scores, TensorProto.FLOAT, ["sentences"])]
    model = helper.make_model(
        helper.make_graph(graph.nodes, type(network).__name__, inputs, outputs, graph.constants),
        opset_imports=[helper.make_opsetid("", _OPSET)],
        ir_version=_IR_VERSION,
    )
    helper.set_model_props(model, {"words": str(len(network.vectors) - FIRST_WORD)})
    onnx.save(model, folder / f"{language}.onnx")
    (folder / f"{language}.words.txt").write_text("\n".join(words) + "\n", "utf-8", newline="\n")


def _array(tensor: Tensor) -> NDArray[np.float32]:
    return tensor.detach().numpy()


def _is_padding(graph: Graph, ids: str) -> str:
    return graph.add("Cast", graph.add("Equal", ids, graph.constant(PADDING)), to=TensorProto.FLOAT)


def _average(graph: Graph, vectors: str) -> str:
    tokens = graph.constant([1])
    real = graph.add("Sub", graph.weight(1), _is_padding(graph, "ids"))
    total = graph.add("ReduceSum", graph.add("Gather", vectors, "ids"), tokens, keepdims=0)
    return graph.add("Div", total, graph.add("ReduceSum", real, tokens))


def _convolve(graph: Graph, vectors: str, network: Cnn) -> str:
    """A convolution over word vectors is a sum of table rows, one for each word in the window.

    The tables (every word times every column of the filters) are constants that ONNX Runtime computes
    once, on loading. Scoring then multiplies nothing.
    """
    padded = graph.add("Pad", "ids", graph.constant([0, 0, 0, max(WIDTHS)]))
    shifted = [
        graph.add("Slice", padded, *(graph.constant([n]) for n in (offset, offset - max(WIDTHS), 1)))
        for offset in range(max(WIDTHS))
    ]
    every_id = graph.add("Range", *(graph.constant(n) for n in (0, len(network.vectors), 1)))
    padding_row = graph.add("Unsqueeze", _is_padding(graph, every_id), graph.constant([1]))
    peaks, biases = [], []
    for convolution in network.convolutions:
        columns = _array(convolution.get_parameter("weight")).transpose(2, 1, 0)
        tables = [graph.add("MatMul", vectors, graph.weight(column)) for column in columns]
        tables[0] = graph.add("Sub", tables[0], graph.add("Mul", padding_row, graph.weight([SHUT] * FILTERS)))
        rows = [graph.add("Gather", table, ids) for table, ids in zip(tables, shifted, strict=False)]
        peaks.append(graph.add("ReduceMax", graph.add("Sum", *rows), axes=[1], keepdims=0))
        biases.append(_array(convolution.get_parameter("bias")))
    joined = graph.add("Concat", *peaks, axis=1)
    return graph.add("Relu", graph.add("Add", joined, graph.weight(np.concatenate(biases))))


def _recur(graph: Graph, vectors: str, network: BiLstm) -> str:
    def both_ways(name: str) -> NDArray[np.float32]:
        pair = np.stack([_array(network.lstm.get_parameter(name + way)) for way in ("_l0", "_l0_reverse")])
        return pair.reshape(2, 4, LSTM_SIZE, -1)[:, _ONNX_GATES].reshape(pair.shape)

    real = graph.add("Sub", graph.weight(1), _is_padding(graph, "ids"))
    lengths = graph.add("ReduceSum", real, graph.constant([1]), keepdims=0)
    cells = graph.add(
        "LSTM",
        graph.add("Gather", vectors, graph.add("Transpose", "ids")),
        # ONNX takes the sentences' lengths, and so has no use for the input that marks the padding.
        graph.weight(both_ways("weight_ih")[:, :, :-1]),
        graph.weight(both_ways("weight_hh")),
        graph.weight(np.concatenate([both_ways("bias_ih"), both_ways("bias_hh")], axis=1)),
        graph.add("Cast", lengths, to=TensorProto.INT32),
        output=2,
        direction="bidirectional",
        hidden_size=LSTM_SIZE,
    )
    return graph.add("Flatten", graph.add("Transpose", cells, perm=[1, 0, 2]))
