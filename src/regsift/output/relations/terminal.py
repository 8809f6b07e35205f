"""A filing's relations on the terminal: a table by role."""

from collections.abc import Iterator

from regsift.output.relations.wording import by_role, count_text, filer_text, filing_text, notices
from regsift.output.terminal import Cell, Group, Styled, TableColumn, print_line, print_table
from regsift.relations.model import FilingRelations, Passage, Relation

_COLUMNS = (
    TableColumn("Entity", wrap=True),
    TableColumn("Score", right=True),
    TableColumn("Passages", right=True),
    TableColumn("Best passage", wrap=True),
)
_EXCERPT_LENGTH = 260
_BEFORE_FIRST_MARK = 90


def summarise_relations(result: FilingRelations) -> None:
    print_line(
        Styled(filer_text(result), "bold"),
        f": {count_text(result)} ",
        Styled(f"({filing_text(result)})", "dim"),
    )
    for notice in notices(result):
        print_line(Styled(notice, "warn"))


def show_relations(result: FilingRelations, *, unconfirmed: bool = False) -> None:
    summarise_relations(result)
    if not result.relations:
        print_line("It names no organisation in any of the ten roles. Exhibits filed apart are not read.")
    shown = result.relations if unconfirmed else result.valid_relations
    if shown:
        print_line()
        print_table(_COLUMNS, _rows(shown), spaced=True)
    if len(shown) < len(result.relations):
        print_line()
        print_line(Styled("--unconfirmed lists the relations that the filing only suggests.", "dim"))


def _rows(relations: tuple[Relation, ...]) -> Iterator[list[Cell] | Group]:
    for role, group in by_role(relations).items():
        yield Group(role.capitalize())
        for relation in group:
            best = relation.passages[0]
            entity: list[str | Styled] = [Styled(relation.entity, "bold"), ", ".join(relation.qualifiers)]
            if not relation.valid:
                entity.append(Styled(f"unconfirmed: {'; '.join(best.doubts) or 'weak wording'}", "warn"))
            score = f"{relation.relevance} {relation.score:.2f}"
            yield [entity, score, relation.mentions, [_excerpt(best), Styled(best.place, "dim")]]


def _excerpt(passage: Passage) -> str:
    """The part of a long passage that holds the entity and the role, cut at spaces."""
    text = passage.text
    if len(text) <= _EXCERPT_LENGTH:
        return text
    start = text.rfind(" ", 0, max(0, passage.marks[0].start - passage.span.start - _BEFORE_FIRST_MARK)) + 1
    end = text.find(" ", start + _EXCERPT_LENGTH)
    return ("… " if start else "") + (text[start:] if end < 0 else text[start:end] + " …")
