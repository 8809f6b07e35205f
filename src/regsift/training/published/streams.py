"""Files too large to read whole, such as a Wikipedia dump or published vectors, compressed or not."""

import bz2
import gzip
import io
import lzma
import zlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO, Any

from regsift.errors import InputError

COMPRESSED: dict[str, Callable[[Path, str], Any]] = {".bz2": bz2.open, ".gz": gzip.open, ".xz": lzma.open}
_MAX_LINE = 1_000_000


@contextmanager
def opened(path: Path) -> Iterator[IO[bytes]]:
    try:
        with COMPRESSED.get(path.suffix.lower(), open)(path, "rb") as file:
            yield file
    except (OSError, EOFError, lzma.LZMAError, zlib.error) as error:
        cause = getattr(error, "strerror", None) or "it is damaged or cut short"
        raise InputError(
            path, f"it cannot be read ({cause}). Check the path, or download it again."
        ) from error


def text_lines(path: Path) -> Iterator[str]:
    """The lines of a UTF-8 file. An endless one comes in pieces."""
    try:
        with opened(path) as file, io.TextIOWrapper(file, "utf-8-sig") as text:
            yield from iter(lambda: text.readline(_MAX_LINE), "")
    except UnicodeDecodeError as error:
        raise InputError(path, "it is not text in UTF-8. Unpack it, or save it as UTF-8.") from error
