"""An ONNX graph, written out node by node."""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray
from onnx import NodeProto, TensorProto, helper, numpy_helper
from torch import Tensor


class Graph:
    def __init__(self) -> None:
        self.nodes, self.constants = list[NodeProto](), list[TensorProto]()

    def add(
        self, operator: str, *inputs: str | Tensor | NDArray[np.generic], output: int = 0, **attributes: Any
    ) -> str:
        """A node on named values and constants. Returns the name of its result number `output`."""
        names = [item if isinstance(item, str) else self._store(item) for item in inputs]
        result = f"{operator}{len(self.nodes)}"
        self.nodes.append(helper.make_node(operator, names, [""] * output + [result], **attributes))
        return result

    def constant(self, value: ArrayLike, dtype: type = np.int64) -> str:
        return self._store(np.asarray(value, dtype))

    def weight(self, value: ArrayLike) -> str:
        return self.constant(value, np.float32)

    def _store(self, values: Tensor | NDArray[np.generic]) -> str:
        array = values.detach().numpy() if isinstance(values, Tensor) else values
        self.constants.append(numpy_helper.from_array(array, f"constant{len(self.constants)}"))
        return self.constants[-1].name
