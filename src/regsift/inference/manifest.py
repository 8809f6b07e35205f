"""`model.json`: what a model folder holds, and how it came to be."""

import hashlib
import json
from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from regsift.errors import InputError
from regsift.files import read_file

FORMAT_VERSION = 1
MANIFEST = "model.json"


@dataclass(frozen=True, slots=True)
class Manifest:
    # Says which code runs the folder, such as "cnn" or "hybrid".
    kind: str
    languages: tuple[str, ...]
    # For people: the files, the numbers of examples, the seed.
    trained_on: Mapping[str, Any]
    # For the code that runs it: thresholds and the like.
    settings: Mapping[str, Any] = field(default_factory=dict)
    # The kind and a digest of the folder, set on writing. Results cite it.
    version: str = ""


def write_manifest(folder: Path, manifest: Manifest) -> None:
    """Call it last: the version is a digest of the settings and of the files that are there by then."""
    digest = hashlib.sha256(json.dumps(dict(manifest.settings), sort_keys=True).encode())
    for path in sorted(folder.rglob("*")):
        if path.is_file() and path.name != MANIFEST:
            digest.update(path.read_bytes())
    record = {
        "format_version": FORMAT_VERSION,
        "kind": manifest.kind,
        "version": f"{manifest.kind}-{digest.hexdigest()[:12]}",
        "languages": list(manifest.languages),
        "trained_on": dict(manifest.trained_on),
        "settings": dict(manifest.settings),
    }
    (folder / MANIFEST).write_text(json.dumps(record, indent=2, ensure_ascii=False) + "\n", "utf-8")


def read_manifest(folder: Path) -> Manifest:
    path = folder / MANIFEST
    try:
        record = json.loads(read_file(path))
        if record["format_version"] > FORMAT_VERSION:
            raise InputError(
                folder,
                f"the model has format version {record['format_version']}, and this release reads "
                f"up to {FORMAT_VERSION}. Upgrade regsift.",
            )
        return Manifest(
            kind=str(record["kind"]),
            languages=tuple(map(str, record["languages"])),
            trained_on=dict(record["trained_on"]),
            settings=dict(record["settings"]),
            version=str(record["version"]),
        )
    except (ValueError, KeyError, TypeError, RecursionError) as error:
        raise damaged(path) from error


def check_language(folder: Path, languages: tuple[str, ...], language: str) -> None:
    """A model would find nothing in a language that it never saw, and that would pass for "no rules"."""
    if language not in languages:
        raise InputError(
            folder,
            f"this model was trained on {' and '.join(languages)}, and the document is in {language}. "
            "Train it on that language too, or leave out --model.",
        )


def damaged(path: Path) -> InputError:
    """The error for a file of a model that cannot be loaded."""
    return InputError(path, "this part of the model is missing or damaged. Copy or train the model again.")
