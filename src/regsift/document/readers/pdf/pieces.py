"""A page's characters, cut into pieces wherever place or font changes.

PDFium is asked about the first and last character of each word only, and the words are compared as
arrays. Asking about every character would take several times as long as all the rest of regsift.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace

import numpy as np
import pypdfium2
import pypdfium2.raw as raw
from numpy.typing import NDArray

from regsift.document.cleaning import SOFT_HYPHEN, clean
from regsift.document.draft import Fragment
from regsift.document.markers import decode_symbols
from regsift.document.readers.pdf import pdfium
from regsift.document.readers.pdf.fonts import SLANTED, Style, style_at
from regsift.document.readers.pdf.page import Line, pack_origin
from regsift.document.readers.pdf.pdfium import Floats, Frame, Indexes
from regsift.document.readers.pdf.spacing import missed_spaces

# Distances are in units of the font size.
WIDE_GAP, _BASELINE_SHIFT, _STEP_BACK = 0.75, 0.15, 0.6
_LINE_END_HYPHENS = (0xFFFE, 0x02)
_SPACE, _ALONE, _LAST, _ODD = 1, 2, 4, 8
_KINDS = np.zeros(0x10000, np.uint8)
_KINDS[[*range(0x09), *range(0x0E, 0x20), *range(0x80, 0xA0), 0xFFFD]] = _ODD
_KINDS[[0, *range(0x09, 0x0E), 0x20, 0xA0, *range(0x2000, 0x200C), 0x202F, 0x3000]] = _SPACE
# Footnote marks and symbols are often glued to a word, so each is measured alone.
_KINDS[[ord(character) for character in "0123456789*†‡(☐☑☒"]] = _ALONE
_KINDS[0xE000:0xF900] = _ALONE | _ODD
_KINDS[list(_LINE_END_HYPHENS)] = _LAST
_GARBLED_SHARE, _FEWEST_CHARACTERS = 0.15, 30
# Typesetters hide their own notes in print too small to see.
_SMALLEST_PRINT = 1.6
_GLYPH_CODE = re.compile(r"\(cid:\d{1,5}\)")
_PLAIN_WORD = re.compile(r"\b[A-Z]?[a-zà-ÿ]{0,20}[aeiouyé][a-zà-ÿ]{1,20}\b")


@dataclass(slots=True)
class Pieces:
    frame: Frame
    lines: list[Line]
    stray: list[str]
    garbled: bool = False


@dataclass(slots=True)
class _Words:
    starts: Indexes
    ends: Indexes
    origins: Floats
    last_boxes: Floats
    # An index into the page's styles.
    styles: Indexes
    opens_piece: NDArray[np.bool_]

    def where(self, chosen: NDArray[np.bool_]) -> "_Words":
        return _Words(
            self.starts[chosen],
            self.ends[chosen],
            self.origins[chosen],
            self.last_boxes[chosen],
            self.styles[chosen],
            self.opens_piece[chosen],
        )


def page_text(text_page: pypdfium2.PdfTextPage, codes: NDArray[np.uint32]) -> str:
    """One character for each code. PDFium flags a hyphen at a line's end with a code of its own."""
    soft = np.flatnonzero(codes == ord(SOFT_HYPHEN))
    if len(soft):  # Some fonts call their ordinary hyphen soft: the one in "BBB-" must not vanish.
        boxes = pdfium.character_boxes(text_page, soft.tolist())
        codes = codes.copy()
        codes[soft[np.abs(boxes[:, 2] - boxes[:, 0]) > 0.5]] = ord("-")
    text = codes.astype("<u4").tobytes().decode("utf-32-le", "surrogatepass")
    return text.replace("\ufffe", "-").replace("\x02", "-")


def read_pieces(text_page: pypdfium2.PdfTextPage, shown: Frame, number: int) -> Pieces:
    """The frame of the result is turned so that most of the text is upright."""
    codes = pdfium.character_codes(text_page)
    kinds = _KINDS[np.minimum(codes, 0xFFFF)]
    starts, ends = _word_bounds(kinds)
    if not len(starts):
        return Pieces(shown, [], [])
    missed = missed_spaces(text_page, kinds != _SPACE, starts, ends)
    if len(missed):
        starts, ends = np.union1d(starts, missed), np.union1d(ends, missed)
    text = page_text(text_page, codes)
    words, styles = _measure(text_page, starts, ends)
    # PDFium's line breaks are guesses, and may stand between all the letters of a word. Place decides.
    words.opens_piece[:] = codes[starts - 1] == ord("\n")
    words.opens_piece[np.searchsorted(starts, missed)] = True
    turns = np.array([style.turns for style in styles])[words.styles]
    counts = np.bincount(turns - SLANTED, ends - starts, minlength=5)
    result = Pieces(replace(shown, turns=int(counts[1:].argmax())), [], [])
    for direction in (np.flatnonzero(counts) + SLANTED).tolist():
        chosen = words if counts[direction - SLANTED] == counts.sum() else words.where(turns == direction)
        if direction == SLANTED and counts[0] * 2 < counts.sum():
            result.stray.append(clean(text[chosen.starts[0] : chosen.ends[-1]])[:200])
            continue
        frame = result.frame if direction == SLANTED else replace(shown, turns=direction)
        lines = list(_cut(text, chosen, styles, frame, number))
        if frame == result.frame:
            result.lines += lines
        else:
            _place_sideways(lines, frame, result)
    legible = [line for line in result.lines if line.size >= _SMALLEST_PRINT]
    if len(legible) * 2 > len(result.lines):
        result.lines = legible
    symbolic = np.array([style.symbolic for style in styles])[words.styles]
    odd = int(np.count_nonzero(kinds & _ODD)) - int((ends - starts)[symbolic].sum())
    result.garbled = _is_garbled(text_page, text, starts, odd, int(counts.sum()))
    return result


def _word_bounds(kinds: NDArray[np.uint8]) -> tuple[Indexes, Indexes]:
    printed = kinds != _SPACE
    cut = np.ones(len(kinds) + 1, bool)
    cut[1:-1] = ((kinds[:-1] & (_SPACE | _ALONE | _LAST)) | (kinds[1:] & (_SPACE | _ALONE))) > 0
    return np.flatnonzero(printed & cut[:-1]), np.flatnonzero(printed & cut[1:]) + 1


def _measure(text_page: pypdfium2.PdfTextPage, starts: Indexes, ends: Indexes) -> tuple[_Words, list[Style]]:
    firsts = starts.tolist()
    boxes = pdfium.character_boxes(text_page, (ends - 1).tolist())
    origins = pdfium.character_origins(text_page, firsts)
    # Words in one font whose boxes are equally high share a style, which is then looked up once.
    heights = np.minimum(np.abs(boxes[:, 1] - boxes[:, 3]) * 8, 4095).round().astype(np.int64)
    is_level = (np.abs(boxes[:, 1] + boxes[:, 3] - 2 * origins[:, 1]) * 8 <= heights + 1).astype(np.int64)
    keys = (pdfium.character_fonts(text_page, firsts) << 13) + (heights << 1) + is_level
    _, examples, groups = np.unique(keys, return_index=True, return_inverse=True)
    found = [style_at(text_page, firsts[example]) for example in examples.tolist()]
    for group, style in enumerate(found):
        if style.size < 2:  # Type 3 fonts carry their size in their glyphs.
            found[group] = style._replace(size=max(1.0, float(heights[examples[group]]) / 8))
    styles = {style: index for index, style in enumerate(dict.fromkeys(found))}
    word_styles = np.array([styles[style] for style in found])[groups]
    return _Words(starts, ends, origins, boxes, word_styles, np.zeros(len(starts), bool)), list(styles)


def _cut(text: str, words: _Words, styles: list[Style], frame: Frame, number: int) -> Iterator[Line]:
    lefts, baselines = frame.point(words.origins[:, 0], words.origins[:, 1])
    rights = frame.rectangles(words.last_boxes)[:, 2]
    sizes, bold, symbolic = np.array([(s.size, s.bold, s.symbolic) for s in styles])[words.styles].T
    scale, gaps = np.minimum(sizes[1:], sizes[:-1]), lefts[1:] - rights[:-1]
    breaks = (
        (np.abs(baselines[1:] - baselines[:-1]) > _BASELINE_SHIFT * scale)
        | (gaps > WIDE_GAP * scale)
        | (gaps < -_STEP_BACK * scale)
        | (np.abs(sizes[1:] - sizes[:-1]) > 0.2 * scale)
        | (bold[1:] != bold[:-1])
        | words.opens_piece[1:]
        | (symbolic[1:] + symbolic[:-1] > 0)
        | (words.starts[1:] - words.ends[:-1] > 40)
    )
    first = np.concatenate([[0], np.flatnonzero(breaks) + 1])
    last = np.concatenate([first[1:], [len(lefts)]]) - 1
    width, height = frame.size
    columns = (
        words.starts[first],
        words.ends[last],
        lefts[first],
        rights[last],
        baselines[first],
        words.styles[(first + last) // 2],
    )
    for start, end, left, right, baseline, style_index in zip(
        *(column.tolist() for column in columns), strict=True
    ):
        if not (right > 0 and left < width and 0 < baseline < height + 5):
            continue
        style, printed = styles[style_index], text[start:end]
        shown = decode_symbols(printed, style.font) if style.symbolic else printed
        if cleaned := clean(shown[:-1] + "-" if shown[-1] == SOFT_HYPHEN else shown):
            spaced = f" {cleaned}" if start and text[start - 1] in " \xa0" else cleaned
            fragments = [Fragment(spaced, number, pack_origin(number, start, end))]
            yield Line(
                cleaned,
                left,
                max(left, right),
                baseline,
                style.size,
                style,
                fragments,
                len(cleaned) * style.bold,
            )


def _place_sideways(lines: list[Line], own: Frame, page: Pieces) -> None:
    """Text at right angles to the rest, such as a narrow column's heading, counts as standing at its foot."""
    width = page.frame.size[0]
    for line in lines:
        corners = [(line.left, line.top), (line.right, line.bottom)]
        across, down = own.size
        for _ in range((page.frame.turns - own.turns) % 4):
            corners, across, down = [(down - y, x) for x, y in corners], down, across
        (line.left, line.right), (_, line.baseline) = (sorted(axis) for axis in zip(*corners, strict=True))
        if line.right < 0.07 * width or line.left > 0.93 * width:
            page.stray.append(line.text)
        else:
            page.lines.append(line)


def _is_garbled(text_page: pypdfium2.PdfTextPage, text: str, starts: Indexes, odd: int, printed: int) -> bool:
    """Whether the fonts give glyph codes where letters should be."""
    if printed < _FEWEST_CHARACTERS:
        return False
    if "(cid:" in text:
        odd += len(text) - len(_GLYPH_CODE.sub("", text))
    if odd > _GARBLED_SHARE * printed:
        return True
    # Without a map PDFium passes the codes on as they are, which is right for some fonts.
    samples = starts[:: max(1, len(starts) // 12)].tolist()
    unmapped = [index for index in samples if raw.FPDFText_HasUnicodeMapError(text_page, index) == 1]
    around = " ".join(text[index : index + 40] for index in unmapped)
    return len(unmapped) * 4 > len(samples) and sum(map(len, _PLAIN_WORD.findall(around))) * 4 < len(around)
