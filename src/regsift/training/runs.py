"""A record of finished runs, so that a long evaluation can be interrupted and resumed."""

import hashlib
import json
from dataclasses import asdict
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeVar

from regsift.errors import InputError
from regsift.files import read_file, replacing

if TYPE_CHECKING:
    from _typeshed import DataclassInstance

FORMAT_VERSION = 1
_Result = TypeVar("_Result", bound="DataclassInstance")


def digest(*parts: object) -> str:
    return hashlib.sha256(repr(parts).encode()).hexdigest()[:16]


class RunLog:
    """Results by key. With a path, each is saved as it comes."""

    def __init__(self, path: Path | None) -> None:
        self._path = path
        self._runs = _read(path) if path and path.exists() else {}
        self._save()

    def find(self, key: str, kind: type[_Result]) -> _Result | None:
        return kind(**self._runs[key]) if key in self._runs else None

    def add(self, key: str, result: "DataclassInstance") -> None:
        self._runs[key] = asdict(result)
        self._save()

    def _save(self) -> None:
        if self._path:
            with replacing(self._path) as scratch:
                scratch.write_text(
                    json.dumps({"format_version": FORMAT_VERSION, "runs": self._runs}), "utf-8"
                )


def _read(path: Path) -> dict[str, Any]:
    try:
        record = json.loads(read_file(path))
        if record["format_version"] > FORMAT_VERSION:
            raise InputError(path, "a newer release wrote it. Upgrade regsift, or give --resume a new name.")
        return dict(record["runs"])
    except (ValueError, KeyError, TypeError) as error:
        raise InputError(path, "it is not a record of runs. Give --resume a new name.") from error
