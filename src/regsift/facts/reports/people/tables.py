"""The table of trustees and officers that Form N-1A prescribes."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from regsift.document import Block, Cell, Document, Row
from regsift.facts.evidence import cite
from regsift.facts.patterns import load_patterns
from regsift.facts.reports.model import Person, Standing
from regsift.facts.reports.people.names import opening_name
from regsift.facts.reports.people.posts import BOARD, dated, only_titles, standing_in, titles_in
from regsift.facts.reports.people.sections import Section, section_of
from regsift.facts.reports.printed.lines import split_lines

_PATTERNS = load_patterns("reports/people", "tables")
_LONGEST_HEADER_CELL = 220
# Paragraphs after which a header no longer holds. Notes stand between the pages of one table.
_MOST_BLOCKS_BETWEEN = 14
_SHORTEST_JOB = 8


@dataclass(slots=True)
class _State:
    header: Sequence[Cell] = ()
    section: Section | None = None
    since_table: int = 0

    @property
    def header_text(self) -> str:
        return " | ".join(cell.text for cell in self.header)


def tabled_people(document: Document, blocks: Sequence[Block]) -> Iterator[Person]:
    state = _State()
    for block in blocks:
        if block.table is None:
            _read_between(block, state)
            continue
        after_header = False
        for row in block.table.rows:
            cells = [cell for cell in row.cells if cell.span.start >= row.span.start and cell.text]
            if len(cells) == 1 and (section := section_of(cells[0].text)):
                state.section, state.since_table = section, 0
            elif _is_header(cells):
                state.header = [*state.header, *cells] if after_header else cells
                after_header, state.since_table = True, 0
                continue
            elif state.header and cells and (person := _person(document, row, cells, state)):
                state.since_table = 0
                yield person
            after_header = False


def _read_between(block: Block, state: _State) -> None:
    state.since_table += 1
    if section := section_of(block.text):
        state.section, state.since_table = section, 0
    elif state.since_table > _MOST_BLOCKS_BETWEEN:
        state.header, state.section = (), None


def _is_header(cells: Sequence[Cell]) -> bool:
    if (
        len(cells) < 2
        or any(len(cell.text) > _LONGEST_HEADER_CELL for cell in cells)
        or opening_name(cells[0].text)
    ):
        return False
    return sum(bool(_PATTERNS["header_cell"].search(cell.text)) for cell in cells) >= 2


def _person(document: Document, row: Row, cells: Sequence[Cell], state: _State) -> Person | None:
    header = state.header_text
    if not _PATTERNS["roster"].search(header) or _PATTERNS["another_table"].search(header) or len(cells) < 2:
        return None
    opening = opening_name(cells[0].text) or opening_name(split_lines(cells[0].span)[0].text)
    if (
        opening is None
        or cells[0].column > state.header[0].column + state.header[0].columns
        or any(_PATTERNS["money"].match(cell.text) for cell in cells)
    ):
        return None
    others = [(cell, _title_of(cell, cells, state.header)) for cell in cells[1:]]
    posts = [cell.text for at, (cell, title) in enumerate(others) if _holds_posts(cell, title, at)]
    jobs = [cell.text for cell, title in others if cell.text not in posts and _holds_jobs(cell, title)]
    terms = [
        cell.text
        for cell, _ in others[:3]
        if cell.text not in jobs and not _is_birth(cell, cells, state.header)
    ]
    own = _PATTERNS["jobs_follow"].split(opening.rest)[0]
    titles = titles_in(own, trusting=True) + [
        title for text in posts for title in titles_in(text, trusting=True)
    ]
    standing = _standing([own, *posts], state)
    seat = _seat(state) if standing != "advisory" else None
    if (
        seat
        and not set(BOARD) & set(titles)
        and (not titles or (state.section and state.section.seat) or "chair" in titles[0])
    ):
        titles.insert(0, seat)
    if not titles and standing == "current":
        return None
    if _PATTERNS["start_beside_name"].search(state.header[0].text) or "since" in own.lower():
        terms.append(own)
    jobs = [job for text in jobs for job in _jobs(text)]
    evidence = cite(document, row.span.start, row.span.end)
    return Person(opening.name, dated(dict.fromkeys(titles), terms), evidence, tuple(jobs), standing)


def _title_of(cell: Cell, cells: Sequence[Cell], header: Sequence[Cell]) -> str:
    """The header above a cell. A table that goes on over a page may have other columns, but keeps their order."""
    first_row = [title for title in header if title.row == header[0].row]
    if len(cells) == len(first_row):
        cell = first_row[cells.index(cell)]
    return " ".join(
        t.text for t in header if t.column < cell.column + cell.columns and cell.column < t.column + t.columns
    )


def _holds_posts(cell: Cell, title: str, index: int) -> bool:
    if _PATTERNS["jobs_title"].search(title) and not _PATTERNS["posts_title"].match(title):
        return False
    if _PATTERNS["posts_title"].search(title):
        return not _PATTERNS["jobs_title"].search(title) or only_titles(cell.text)
    return index < 3 and only_titles(cell.text) and not _PATTERNS["term_title"].search(title)


def _holds_jobs(cell: Cell, title: str) -> bool:
    return bool(_PATTERNS["jobs_title"].search(title)) or (
        not _PATTERNS["term_title"].search(title) and len(cell.text) > 60
    )


def _is_birth(cell: Cell, cells: Sequence[Cell], header: Sequence[Cell]) -> bool:
    return bool(_PATTERNS["birth_title"].search(_title_of(cell, cells, header)))


def _standing(texts: Sequence[str], state: _State) -> Standing:
    if _PATTERNS["future_header"].search(state.header_text):
        return "nominee"
    own = next((standing for text in texts if (standing := standing_in(text))), None)
    # A sitting trustee who stands again is still a trustee.
    if own == "nominee" and any("since" in text.lower() for text in texts):
        own = None
    return own or (state.section.standing if state.section else "current")


def _seat(state: _State) -> str | None:
    if state.section and state.section.seat:
        return state.section.seat
    named = _PATTERNS["seat_in_header"].search(state.header_text)
    return named[1].lower() if named else None


def _jobs(text: str) -> Iterator[str]:
    for job in _PATTERNS["between_jobs"].split(text):
        if len(job := job.strip(" ;,")) >= _SHORTEST_JOB and not _PATTERNS["no_job"].match(job):
            yield job
