"""Reading a scanned page with Tesseract, if it is on PATH."""

import io
import os
import shutil
import subprocess
from functools import cache
from itertools import groupby
from statistics import median
from typing import NamedTuple

from regsift.document.cleaning import clean
from regsift.document.draft import Fragment
from regsift.document.readers.pdf.fonts import Style
from regsift.document.readers.pdf.page import Line, pack_origin
from regsift.document.spans import Box
from regsift.lexicon import lexicon_languages, load_lexicon

SCALE = 300 / 72
_SECONDS_A_PAGE = 180
# Below this mean confidence, in percent, the words are noise: a photograph, or a page upside down.
_LEAST_CONFIDENCE = 60


class ScannedWord(NamedTuple):
    text: str
    box: Box
    line: tuple[str, ...]


@cache
def tesseract_command() -> list[str] | None:
    program = shutil.which("tesseract")
    if program is None:
        return None
    listing = subprocess.run([program, "--list-langs"], capture_output=True, check=False)
    wanted = [load_lexicon("document", code)["tesseract"] for code in lexicon_languages("document")]
    languages = [name for name in wanted if name.encode() in listing.stdout.split()]
    return (
        [program, "stdin", "stdout", "-l", "+".join(languages), "--dpi", "300", "tsv"] if languages else None
    )


def recognise(command: list[str], picture: io.BytesIO, page: int, scale: float) -> list[ScannedWord]:
    """The words of a page's picture. None at all if Tesseract fails or is unsure of them."""
    try:
        done = subprocess.run(
            command,
            input=picture.getvalue(),
            capture_output=True,
            check=True,
            timeout=_SECONDS_A_PAGE,
            env={**os.environ, "OMP_THREAD_LIMIT": "1"},
        )
    except (subprocess.CalledProcessError, subprocess.TimeoutExpired):
        return []
    words, confidence = list[ScannedWord](), 0.0
    for row in done.stdout.decode("utf-8", "replace").splitlines()[1:]:
        fields = row.split("\t")
        if len(fields) == 12 and (text := clean(fields[11])):
            left, top, width, height = (int(field) / scale for field in fields[6:10])
            words.append(
                ScannedWord(text, Box(page, left, top, left + width, top + height), tuple(fields[2:5]))
            )
            confidence += float(fields[10])
    return words if confidence >= _LEAST_CONFIDENCE * len(words) else []


def scanned_pieces(words: list[ScannedWord]) -> list[Line]:
    """One piece for each word, on the baseline of its line."""
    pieces = list[Line]()
    lines = [list(line) for _, line in groupby(words, key=lambda word: word.line)]
    heights = [median(word.box.bottom - word.box.top for word in line) for line in lines]
    usual = median(heights) if heights else 0.0
    for line, height in zip(lines, heights, strict=True):
        # A word's height depends on its letters, so only a clear difference is a change of size.
        style = Style("", round(1.3 * (height if height > 1.45 * usual else usual), 1))
        bottoms = sorted(word.box.bottom for word in line)
        baseline = bottoms[len(bottoms) // 3]
        for text, box, _ in line:
            origin = pack_origin(box.page, len(pieces), len(pieces) + 1)
            pieces.append(
                Line(
                    text,
                    box.left,
                    box.right,
                    baseline,
                    style.size,
                    style,
                    [Fragment(f" {text}", box.page, origin)],
                )
            )
    return pieces
