"""Loading saved weights. Neither format can hold code."""

import os
import zipfile
import zlib
from pathlib import Path
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import NDArray

from regsift.inference.manifest import damaged
from regsift.work import usable_cores

if TYPE_CHECKING:
    from onnxruntime import InferenceSession

_FATAL_ONLY = 4


def model_threads() -> int:
    """One for each core, or as many as OMP_NUM_THREADS says."""
    asked = os.environ.get("OMP_NUM_THREADS", "")
    return (int(asked) if asked.isdecimal() else 0) or usable_cores()


def open_session(path: Path, threads: int | None = None) -> "InferenceSession":
    """An ONNX model on the CPU. Each run takes `threads`, by default `model_threads()`."""
    import onnxruntime
    from onnxruntime.capi import onnxruntime_pybind11_state as faults

    onnxruntime.disable_telemetry_events()
    options = onnxruntime.SessionOptions()
    options.log_severity_level = _FATAL_ONLY
    options.intra_op_num_threads = threads or model_threads()
    # Spinning threads would take the cores from the tokeniser and from other processes.
    options.add_session_config_entry("session.intra_op.allow_spinning", "0")
    try:
        return onnxruntime.InferenceSession(path, options, providers=["CPUExecutionProvider"])
    except (
        faults.Fail,
        faults.InvalidArgument,
        faults.InvalidGraph,
        faults.InvalidProtobuf,
        faults.NoSuchFile,
    ) as error:
        raise damaged(path) from error


def load_arrays(path: Path) -> dict[str, NDArray[Any]]:
    """The arrays of an .npz file."""
    try:
        with path.open("rb") as file, np.load(file, allow_pickle=False) as arrays:
            return dict(arrays)
    except (OSError, ValueError, EOFError, zipfile.BadZipFile, zlib.error) as error:
        raise damaged(path) from error
