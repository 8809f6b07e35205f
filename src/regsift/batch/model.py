"""What a batch reports."""

from dataclasses import dataclass
from pathlib import Path
from typing import Literal


@dataclass(frozen=True, slots=True)
class FileOutcome:
    # The path within the folder, with "/" between its parts.
    name: str
    # "kept" is a result of an earlier run that still holds.
    status: Literal["done", "kept", "failed"]
    # Its rows in the combined table.
    rows: int = 0
    # Why it failed, or what the user must know of its reading.
    notices: tuple[str, ...] = ()


@dataclass(frozen=True, slots=True)
class BatchSummary:
    files: tuple[FileOutcome, ...]
    tables: tuple[Path, ...]

    def having(self, status: str) -> tuple[FileOutcome, ...]:
        return tuple(file for file in self.files if file.status == status)

    @property
    def failed(self) -> tuple[FileOutcome, ...]:
        return self.having("failed")
