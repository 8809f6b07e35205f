"""The table of trustees and officers that Form N-1A prescribes."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import groupby

from regsift.document import Document
from regsift.facts.patterns import load_patterns
from regsift.facts.reports.model import Person, Standing
from regsift.facts.reports.people.names import cell_name, opening_name
from regsift.facts.reports.people.posts import BOARD, dated, jobs_in, only_titles, standing_in, titles_in
from regsift.facts.reports.people.sections import Section, section_of
from regsift.facts.reports.printed.model import Line, Piece, cite_lines

_PATTERNS = load_patterns("reports/people", "tables")
_LONGEST_HEADER_CELL = 220
# Lines after which a header no longer holds. Notes stand between the pages of one table.
_MOST_LINES_BETWEEN = 45
_MOST_ROWS_OF_A_RECORD = 40
_LONGEST_TERM = 60


@dataclass(frozen=True, slots=True)
class _Header:
    titles: Sequence[Piece]
    frame: int | None

    @property
    def text(self) -> str:
        return " | ".join(title.text for title in self.titles)

    def over(self, cell: Piece) -> str:
        return " ".join(title.text for title in self.titles if title.overlaps(cell.left, cell.right))


@dataclass(slots=True)
class _Record:
    """One person's cells. Where each printed line is a row, they are joined from several rows."""

    cells: list[Piece]
    header: _Header
    section: Section | None
    lines: list[Line]

    def title_of(self, cell: Piece) -> str:
        """A table that goes on over a page may have other columns, but keeps their order."""
        titles = self.header.titles
        if self.lines[0].frame != self.header.frame and len(self.cells) == len(titles):
            return titles[self.cells.index(cell)].text
        return self.header.over(cell)

    @property
    def top_line(self) -> str:
        first, *below = self.name_lines
        return "".join((first, *below[:1])) if first.endswith("-") else first

    @property
    def name_lines(self) -> list[str]:
        """The printed lines of its first column."""
        name = self.cells[0]
        return [
            text
            for line in self.lines
            if line.pieces[0].overlaps(name.left, name.right)
            for text in line.first_cell or (line.pieces[0].text,)
        ]


def tabled_people(document: Document, lines: Sequence[Line]) -> Iterator[Person]:
    reader = _RecordReader()
    for line, following in zip(lines, [*lines[1:], None], strict=False):
        reader.read(line, following.pieces if following and following.frame == line.frame else ())
    for _, records in groupby(reader.records, key=lambda record: id(record.section)):
        names_seats = False
        for record in records:
            names_seats |= any(cell.text.lower() in BOARD for cell in record.cells)
            if person := _person(document, record, names_seats):
                yield person


class _RecordReader:
    def __init__(self) -> None:
        self.records: list[_Record] = []
        self._header: _Header | None = None
        self._section: Section | None = None
        self._open: _Record | None = None
        # The lines so far of what may be a header.
        self._titles: list[Piece] = []
        self._frame: int | None = None
        self._gap = 0
        self._is_under_heading = False

    def read(self, line: Line, following: Sequence[Piece]) -> None:
        line = _without_bullet(line)
        cells = line.pieces
        if line.frame != self._frame or line.frame is None:
            self._frame, self._open, self._titles = line.frame, None, []
        self._gap += 1
        if self._gap > _MOST_LINES_BETWEEN:
            self._header = self._section = None
        if heading := _heading(cells, self._open):
            self._section, self._open, self._titles, self._gap = heading, None, [], 0
        elif self._header and self._starts_record(line, following, self._header):
            self._start_record(_Record(list(cells), self._header, self._section, [line]))
        elif self._open and not _is_header(cells) and _belongs(line, self._open):
            self._open.cells, self._gap = _joined(self._open.cells, cells), 0
            self._open.lines.append(line)
        elif line.frame is not None:
            self._read_titles(line)
        self._is_under_heading = heading is not None

    def _start_record(self, record: _Record) -> None:
        self._open, self._titles, self._gap = record, [], 0
        self.records.append(record)

    def _starts_record(self, line: Line, following: Sequence[Piece], header: _Header) -> bool:
        """A name in the first column. A town on the address's last line has no post or date beside it."""
        cells = line.pieces
        if not _is_roster(header) or not _fits(cells, following, header):
            return False
        below = (
            following[0].text if following and following[0].overlaps(cells[0].left, cells[0].right) else ""
        )
        under_posts = [cell for cell in cells[3:] if _PATTERNS["posts_title"].match(header.over(cell))]
        has_post = any(only_titles(cell.text) for cell in (*cells[1:3], *under_posts))
        has_term = any(_PATTERNS["term"].match(cell.text) for cell in cells[1:3])
        opening = cell_name(cells[0].text, "".join(line.first_cell[:1])) or (
            opening_name(f"{cells[0].text} {below}") if has_post or has_term else None
        )
        if opening is None or _PATTERNS["town"].match(opening.rest):
            return False
        has_date = _PATTERNS["year"].search(cells[0].text) or _PATTERNS["age"].fullmatch(below)
        return opening.is_marked or has_post or has_term or bool(has_date) or self._is_under_heading

    def _read_titles(self, line: Line) -> None:
        self._open = None
        is_prose = len(line.pieces) == 1 and len(line.text) > _LONGEST_TERM
        self._titles = [] if is_prose else _joined(self._titles, line.pieces)
        if _is_header(line.pieces) and not _is_header(self._titles):
            self._titles = list(line.pieces)
        if _is_header(self._titles):
            self._header, self._gap = _Header(self._titles, line.frame), 0


def _without_bullet(line: Line) -> Line:
    if len(line.pieces) > 1 and _PATTERNS["bullet"].fullmatch(line.pieces[0].text):
        return replace(line, pieces=line.pieces[1:], first_cell=())
    return line


def _fits(cells: Sequence[Piece], following: Sequence[Piece], header: _Header) -> bool:
    """Whether a line belongs to the header's table, and not to one of pay or a list of names that follows."""
    has_money = any(_PATTERNS["money"].match(cell.text) for cell in cells)
    is_pay = has_money and not _PATTERNS["pay_title"].search(header.text)
    if len(cells) < 2 or cells[0].left > header.titles[0].right or is_pay:
        return False
    is_pair = len(cells) == 2 < len(header.titles) - 2 and len(following) <= 2
    return not is_pair or bool(_PATTERNS["year"].search(f"{cells[0].text} {cells[1].text}"))


def _belongs(line: Line, record: _Record) -> bool:
    """A line that runs across the columns is a note under the table, unless it is the person's biography."""
    spanned = sum(cell.overlaps(line.pieces[0].left, line.pieces[0].right) for cell in record.cells)
    is_note = line.is_furniture or line.note_mark or (spanned > 1 and len(line.pieces) == 1)
    return len(record.lines) < _MOST_ROWS_OF_A_RECORD and (
        not is_note or bool(_PATTERNS["jobs_follow"].match(line.text))
    )


def _heading(cells: Sequence[Piece], record: _Record | None) -> Section | None:
    """ "Trustee" alone on a line is someone's post. So is "Executive Officer" in a record's later columns."""
    if len(cells) != 1:
        return None
    cell = cells[0]
    if not _PATTERNS["surely_heading"].search(cell.text):
        is_beside_name = record and not cell.overlaps(record.cells[0].left, record.cells[0].right)
        if " " not in cell.text or is_beside_name:
            return None
    return section_of(cell.text)


def _joined(cells: Sequence[Piece], more: Sequence[Piece]) -> list[Piece]:
    """Each further cell goes under the one that it starts in. One that spans the table is a biography."""
    joined = list(cells)
    for piece in more:
        under = [at for at, cell in enumerate(joined) if cell.overlaps(piece.left, piece.right)]
        if _PATTERNS["jobs_follow"].match(piece.text) and len(more) == 1:
            joined.append(Piece(_PATTERNS["jobs_label"].sub("", piece.text), float("inf"), float("inf")))
        elif under:
            cell = joined[under[0]]
            right = max(cell.right, piece.right) if len(under) == 1 else cell.right
            gap = "" if _PATTERNS["hyphen_at_end"].fullmatch(cell.text[-2:]) else " "
            joined[under[0]] = Piece(f"{cell.text}{gap}{piece.text}", min(cell.left, piece.left), right)
        else:
            joined.append(piece)
    return sorted(joined, key=lambda cell: cell.left)


def _is_header(cells: Sequence[Piece]) -> bool:
    short = [cell.text for cell in cells if len(cell.text) <= _LONGEST_HEADER_CELL]
    is_titled = sum(bool(_PATTERNS["header_cell"].search(text)) for text in short) >= 2
    return (
        is_titled
        and len(short) == len(cells)
        and not any(_PATTERNS["year"].search(text) for text in short[:3])
    )


def _is_roster(header: _Header) -> bool:
    text = header.text
    return bool(_PATTERNS["roster"].search(text)) and not _PATTERNS["another_table"].search(text)


def _person(document: Document, record: _Record, names_seats: bool) -> Person | None:
    opening = cell_name(record.cells[0].text, record.top_line)
    if opening is None:
        return None
    columns = [(cell.text, record.title_of(cell)) for cell in record.cells[1:]]
    posts = [text for at, (text, title) in enumerate(columns) if _holds_posts(text, title, at)]
    jobs = [text for text, title in columns if text not in posts and _holds_jobs(text, title)]
    terms = [
        text for text, title in columns[:3] if text not in jobs and not _PATTERNS["birth_title"].search(title)
    ]
    own, *jobs_below = _under_name(opening.rest, record)
    if _PATTERNS["start_beside_name"].search(record.header.titles[0].text) or "since" in own.lower():
        terms.append(own)
    standing = _standing([own, *posts], record)
    titles = [title for text in (own, *posts) for title in titles_in(text, trusting=True)]
    titles = _with_seat(titles, record, names_seats) if standing != "advisory" else titles
    if not titles and standing == "current":
        return None
    evidence = cite_lines(document, record.lines)
    elsewhere = tuple(job for text in (*jobs_below, *jobs) for job in jobs_in(text))
    return Person(opening.name, dated(dict.fromkeys(titles), terms), evidence, elsewhere, standing)


def _under_name(rest: str, record: _Record) -> tuple[str, ...]:
    """What the name's cell says of the fund, and then any jobs, which the header may put there too."""
    own = _PATTERNS["jobs_follow"].split(rest)[0]
    if own != rest or not _PATTERNS["jobs_title"].search(record.header.titles[0].text):
        return (own,)
    lines = record.name_lines
    count = max((at for at in range(2, len(lines) + 1) if only_titles(" ".join(lines[1:at]))), default=1)
    jobs = " ".join(lines[count:])
    return rest.removesuffix(jobs), jobs


def _holds_posts(text: str, title: str, index: int) -> bool:
    if _PATTERNS["jobs_title"].search(title):
        return bool(_PATTERNS["posts_title"].match(title)) and only_titles(text)
    if _PATTERNS["posts_title"].search(title):
        return True
    return index < 3 and only_titles(text) and not _PATTERNS["term_title"].search(title)


def _holds_jobs(text: str, title: str) -> bool:
    is_long = len(text) > _LONGEST_TERM and not _PATTERNS["term_title"].search(title)
    return is_long or bool(_PATTERNS["jobs_title"].search(title))


def _standing(texts: Sequence[str], record: _Record) -> Standing:
    if _PATTERNS["future_header"].search(record.header.text):
        return "nominee"
    standing = next(
        filter(None, map(standing_in, texts)), record.section.standing if record.section else "current"
    )
    # A sitting trustee who stands again is still a trustee.
    is_sitting = any(_PATTERNS["sitting"].search(cell.text) for cell in record.cells[:3])
    return "current" if standing == "nominee" and is_sitting else standing


def _with_seat(titles: list[str], record: _Record, names_seats: bool) -> list[str]:
    """The heading or the header may be all that says that someone is on the board."""
    if set(BOARD) & set(titles):
        return titles
    named = _PATTERNS["seat_in_header"].search(record.header.text)
    is_on_board = not titles or any(_PATTERNS["board_post"].search(title) for title in titles)
    under_heading = record.section.seat if record.section else None
    # Officers often follow with no heading of their own. They oversee no portfolios, or lack the word
    # "Trustee" that the rows above them have.
    oversees_none = any(_PATTERNS["not_applicable"].fullmatch(cell.text) for cell in record.cells)
    is_officer = not is_on_board and (oversees_none or names_seats)
    if under_heading and not is_officer and not _PATTERNS["officers_header"].search(record.header.text):
        return [under_heading, *titles]
    return [named[1].lower(), *titles] if named and is_on_board else titles
