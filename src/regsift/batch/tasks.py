"""What a batch does to one file. This runs in a worker's process, perhaps on another machine."""

from dataclasses import dataclass
from typing import Literal, NamedTuple

from regsift import __version__
from regsift.errors import UsageError
from regsift.output.json import json_text
from regsift.output.sheets import Sheet
from regsift.output.wording import reading_notices

TaskName = Literal["rules", "relations", "facts"]


@dataclass(frozen=True, slots=True)
class Task:
    """The command to run on each file, with its options."""

    name: TaskName = "rules"
    model: str | None = None
    threshold: float | None = None
    near_misses: bool = False

    def __post_init__(self) -> None:
        if self.name not in _TASKS:
            raise UsageError(f"There is no task {self.name!r}. Choose from {', '.join(_TASKS)}.")
        if self.name != "rules" and (self.threshold is not None or self.near_misses):
            raise UsageError("--threshold and --near-misses go with --task rules only. Leave them out.")
        if self.name == "facts" and self.model:
            raise UsageError("--task facts uses no model. Leave --model out.")
        if self.threshold is not None:
            from regsift.rules.find import check_threshold

            check_threshold(self.threshold)

    def engine(self) -> str:
        """The release and the model that do the work on this machine. Fails on a model that is bad."""
        if self.name == "rules":
            from regsift.rules.detection.loading import load_detector

            return f"regsift {__version__} with {load_detector(self.model).version}"
        if self.name == "relations":
            from regsift.relations.ranking.loading import load_ranker

            return f"regsift {__version__} with {load_ranker(self.model).version}"
        return f"regsift {__version__}"


class Job(NamedTuple):
    task: Task
    # What `task.engine()` gave where the batch was started.
    engine: str
    name: str
    data: bytes


class Result(NamedTuple):
    json: str
    table: Sheet
    # What the user must know of the file's reading, such as pages that could not be read.
    notices: list[str]


def perform(job: Job) -> Result:
    if (engine := job.task.engine()) != job.engine:
        raise UsageError(f"A worker runs {engine}, and this machine {job.engine}. Install the same on both.")
    return _TASKS[job.task.name](job)


def _rules(job: Job) -> Result:
    from regsift.document import read_bytes
    from regsift.output.rules.json import findings_json
    from regsift.output.rules.sheets import findings_table
    from regsift.rules.find import find_rules

    task, document = job.task, read_bytes(job.data, job.name)
    findings = find_rules(document, model=task.model, threshold=task.threshold)
    notices = reading_notices(document.unread_pages, document.ocr_pages)
    if not findings.rules:
        # It has no row in the table, so nothing else would draw attention to it.
        notices.append("No rule was found in it. Check that it is a prospectus.")
    return Result(
        json_text(findings_json(findings, near_misses=task.near_misses)),
        findings_table([findings], near_misses=task.near_misses),
        notices,
    )


def _relations(job: Job) -> Result:
    from regsift.document import read_bytes
    from regsift.output.relations.json import relations_json
    from regsift.output.relations.sheets import relations_table
    from regsift.relations.find import find_relations

    document = read_bytes(job.data, job.name)
    relations = find_relations(document, model=job.task.model)
    notices = reading_notices(document.unread_pages, document.ocr_pages)
    return Result(json_text(relations_json(relations)), relations_table([relations]), notices)


def _facts(job: Job) -> Result:
    from regsift.facts.find import facts_from_bytes
    from regsift.facts.reports.model import FundReport
    from regsift.output.facts.json import facts_json
    from regsift.output.facts.sheets import facts_table
    from regsift.output.facts.wording import report_notices

    facts = facts_from_bytes(job.data, job.name)
    if isinstance(facts, FundReport):
        notices = report_notices(facts)
    else:
        notices = reading_notices(facts.unread_pages, facts.ocr_pages)
    return Result(json_text(facts_json(facts)), facts_table([facts]), notices)


_TASKS = {"rules": _rules, "relations": _relations, "facts": _facts}
