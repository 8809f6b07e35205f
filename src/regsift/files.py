"""Reading users' files within the size limit, and writing files whole or not at all."""

import math
import os
import secrets
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from regsift.errors import InputError, TooLargeError

MEGABYTE = 1_000_000
MAX_FILE_BYTES = 500 * MEGABYTE
# What `scratch_beside` names, and a killed run leaves behind.
SCRATCH_GLOB = f".{'[0-9a-f]' * 12}.part"


def read_file(path: str | os.PathLike[str]) -> bytes:
    """The bytes of a file that exists, is not empty and is within the size limit."""
    try:
        with Path(path).open("rb") as file:
            if os.fstat(file.fileno()).st_size > MAX_FILE_BYTES:
                raise TooLargeError(
                    path, f"the file is larger than {MAX_FILE_BYTES // MEGABYTE} MB. Split it into parts."
                )
            data = file.read()
    except OSError as error:
        raise unopenable(path, error) from error
    if not data:
        raise InputError(path, "the file is empty. Save or download it again.")
    return data


def unopenable(path: str | os.PathLike[str], error: OSError) -> InputError:
    """The error for a file that cannot be read. Windows would call a folder a matter of permission."""
    if os.path.isdir(path):  # noqa: PTH112 - Path.is_dir raises on a name that is too long
        return InputError(path, "it is a folder. Give a file in it.")
    return InputError(path, f"it cannot be opened ({error.strerror}). Check the path.")


def unwritable(path: Path, error: OSError) -> InputError:
    return InputError(
        path, f"it cannot be written ({error.strerror}). Check the path, and close it if it is open."
    )


def decode_text(data: bytes, source: str | os.PathLike[str]) -> str:
    """Text as Unix, Windows and spreadsheets save it."""
    from charset_normalizer import from_bytes

    matches = from_bytes(
        data, cp_isolation=["utf_8", "utf_16", "cp1252"], threshold=math.inf, preemptive_behaviour=False
    )
    # Not `best()`, which goes by looks: "€600" looks messier to it than "â‚¬600".
    match = min(matches, key=lambda match: match.encoding == "cp1252", default=None)
    if match is None:
        raise InputError(
            source,
            "it is not text in UTF-8, UTF-16 or Windows-1252. If it is the right file, save it as UTF-8.",
        )
    return str(match)


def scratch_beside(path: Path) -> Path:
    """An unused name in the same folder, from which a move to `path` is atomic."""
    return path.parent / f".{secrets.token_hex(6)}.part"


@contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """A scratch path to write to, which takes the place of `path` only if the writing succeeds."""
    scratch = scratch_beside(path)
    try:
        scratch.touch()
        yield scratch
        scratch.replace(path)
    except OSError as error:
        raise unwritable(path, error) from error
    finally:
        scratch.unlink(missing_ok=True)
