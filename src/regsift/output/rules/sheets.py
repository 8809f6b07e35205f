"""Rules for spreadsheets: a workbook of several sheets, or one flat table for CSV."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from regsift.output.rules.json import json_number
from regsift.output.rules.wording import (
    BASES,
    findings_notices,
    limit_notes,
    limit_text,
    rule_notes,
)
from regsift.output.sheets import Column, Sheet, Value
from regsift.output.wording import page_ranges, section_text
from regsift.rules.model import Findings, Limit, Rule

# A sheet is printed one page wide, so each character of width makes the print smaller.
_FILE, _FUNDS, _TEXT = Column("File", 16), Column("Funds", 16), Column("Text", 54)
_LEAD_IN, _CONDITIONS, _SECTION = Column("Lead-in", 24), Column("Conditions", 22), Column("Section", 60)
# A row cannot grow past about 27 lines, and what does not fit is hidden or printed over the next row.
_MOST_LINES, _WIDEST = 27, 90
_RULE_COLUMNS = (
    _FILE,
    Column("Rule"),
    Column("Page"),
    _FUNDS,
    _LEAD_IN,
    _TEXT,
    Column("Limits", 30),
    Column("Effect"),
    _CONDITIONS,
    Column("Needs a person", 18),
    _SECTION,
    Column("Score", number_format="0.00"),
)
_BOUND_COLUMNS = (
    Column("Direction"),
    Column("Value"),
    Column("Unit"),
    Column("Edge included"),
    Column("Base", 13),
    Column("Per"),
    Column("Counts above"),
    Column("Subject", 26),
    Column("Measure", 15),
)


def findings_sheets(results: Sequence[Findings], *, near_misses: bool = False) -> list[Sheet]:
    rules = [row for findings in results for row in _rule_rows(findings, findings.rules)]
    printed = _printed(results, _RULE_COLUMNS, _SECTION)
    sheets = [Sheet("Rules", _RULE_COLUMNS, rules, printed), _limits_sheet(results)]
    if any(findings.permitted for findings in results):
        sheets.append(_permitted_sheet(results))
    if near_misses:
        rows = [row for findings in results for row in _rule_rows(findings, findings.near_misses)]
        sheets.append(Sheet("Near misses", _RULE_COLUMNS, rows, printed))
    sheets = [_with_room(sheet) for sheet in sheets]
    # The first sheet is the one that opens, so a warning goes in front.
    warned = any(findings_notices(findings) for findings in results)
    sheets.insert(0 if warned else len(sheets), _documents_sheet(results))
    return sheets


def findings_table(results: Sequence[Findings], *, near_misses: bool = False) -> Sheet:
    """One row for each rule. A CSV file has no second sheet, so notices and near misses are rows too."""
    rows: list[Sequence[Value]] = []
    for findings in results:
        for notice in findings_notices(findings):
            filled = {_FILE: findings.document.source, _TEXT: notice}
            rows.append(["notice", *(filled.get(column) for column in _RULE_COLUMNS)])
        rows += [["rule", *row] for row in _rule_rows(findings, findings.rules)]
        if near_misses:
            rows += [["near miss", *row] for row in _rule_rows(findings, findings.near_misses)]
    return Sheet("Rules", (Column("Kind"), *_RULE_COLUMNS), rows)


def _printed(results: Sequence[Findings], columns: Sequence[Column], end: Column) -> range:
    """The columns before `end`. That of the file is left out where it always says the same."""
    return range(0 if len(results) > 1 else 1, columns.index(end))


def _with_room(sheet: Sheet) -> Sheet:
    """Widens each column whose longest text would need more lines than a row can have."""

    def widened(index: int, column: Column) -> Column:
        longest = max((len(str(row[index])) for row in sheet.rows), default=0)
        needed = min(longest // _MOST_LINES, _WIDEST)
        return replace(column, width=needed) if column.width and column.width < needed else column

    return replace(sheet, columns=[widened(index, column) for index, column in enumerate(sheet.columns)])


def _bound_cells(limit: Limit) -> list[Value]:
    return [
        limit.op,
        json_number(limit.value),
        limit.currency or limit.unit,
        limit.inclusive,
        limit.base and BASES[limit.base],
        limit.per,
        json_number(limit.counts_above),
        limit.subject,
        limit.measure.replace("_", " "),
    ]


def _rule_rows(findings: Findings, rules: Sequence[Rule]) -> Iterator[list[Value]]:
    for number, rule in enumerate(rules, start=1):
        notes = [*rule_notes(rule), *(note for limit in rule.limits for note in limit_notes(limit))]
        yield [
            findings.document.source,
            number,
            rule.page,
            str(rule.scope),
            rule.lead_in,
            rule.text.replace("\t", " | "),
            "\n".join(map(limit_text, rule.limits)),
            rule.effect,
            "\n".join(dict.fromkeys(notes)),
            "\n".join(rule.doubts),
            section_text(rule.section),
            round(rule.score, 4),
        ]


def _limits_sheet(results: Sequence[Findings]) -> Sheet:
    place = _FILE, Column("Rule"), Column("Page"), _FUNDS
    columns = *place, *_BOUND_COLUMNS, Column("Exception"), _CONDITIONS, _TEXT
    rows = [
        [
            *(findings.document.source, number, rule.page, str(rule.scope)),
            *_bound_cells(limit),
            *(limit.is_exception, "\n".join(limit_notes(limit)), rule.text.replace("\t", " | ")),
        ]
        for findings in results
        for number, rule in enumerate(findings.rules, start=1)
        for limit in rule.limits
    ]
    return Sheet("Limits", columns, rows, _printed(results, columns, _TEXT))


def _permitted_sheet(results: Sequence[Findings]) -> Sheet:
    columns = _FILE, Column("Page"), _FUNDS, Column("List", 36), Column("Entry", 50), Column("Permitted")
    rows = [
        [
            *(findings.document.source, entry.span.page, str(listed.scope), listed.title, entry.name),
            "unclear" if entry.allowed is None else entry.allowed,
            "\n".join(listed.doubts),
        ]
        for findings in results
        for listed in findings.permitted
        for entry in listed.entries
    ]
    return Sheet("Permitted", (*columns, Column("Needs a person", 40)), rows)


def _documents_sheet(results: Sequence[Findings]) -> Sheet:
    titles = "Language", "Pages", "Rules", "Unread pages", "OCR pages"
    columns = _FILE, *map(Column, titles), Column("Notices", 50), Column("Funds", 50)
    rows = [
        [
            findings.document.source,
            findings.document.language,
            findings.document.page_count,
            len(findings.rules),
            page_ranges(findings.document.unread_pages),
            page_ranges(findings.document.ocr_pages),
            "\n".join(findings_notices(findings)),
            findings.fund or "; ".join(findings.funds),
            findings.model_version,
            findings.threshold,
        ]
        for findings in results
    ]
    return Sheet("Documents", (*columns, Column("Model"), Column("Threshold")), rows)
