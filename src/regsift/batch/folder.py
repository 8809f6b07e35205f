"""The documents in a folder and its subfolders."""

import os
from collections.abc import Iterator
from pathlib import Path

from regsift.batch.ledger import LEDGER

# What Windows and Office leave in folders. Names that start with a dot are skipped too.
_LITTER = ("thumbs.db", "desktop.ini", "__macosx")


def names_in(folder: Path, *, leaving_out: Path) -> list[str]:
    """Paths relative to the folder, sorted. A subfolder that cannot be listed is given like a file."""
    found = _walk(folder, {leaving_out.resolve()})
    return sorted(path.relative_to(folder).as_posix() for path in found)


def _walk(top: Path, seen: set[Path]) -> Iterator[Path]:
    """Follows links to folders, but enters each folder once."""
    unlisted = list[OSError]()
    seen.add(top.resolve())
    for parent, folders, files in os.walk(top, onerror=unlisted.append, followlinks=True):
        if LEDGER in files and Path(parent) != top:
            # Another batch's results quote the documents, and would count as more of them.
            folders.clear()
            continue
        # Real folders come first, so that their files are not named after a link to them.
        candidates = sorted(
            filter(_is_wanted, folders), key=lambda name: (Path(parent, name).is_symlink(), name)
        )
        folders.clear()
        for name in candidates:
            if (target := Path(parent, name).resolve()) not in seen:
                seen.add(target)
                folders.append(name)
        yield from (Path(parent, name) for name in files if _is_wanted(name))
    yield from (Path(error.filename) for error in unlisted)


def _is_wanted(name: str) -> bool:
    return not name.startswith((".", "~$")) and name.lower() not in _LITTER
