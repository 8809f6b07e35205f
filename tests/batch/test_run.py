import csv
import json
import os
import shutil
import sqlite3
from contextlib import closing
from datetime import date
from decimal import Decimal

import openpyxl
import pytest

from regsift.batch import combined, run
from regsift.batch.folder import names_in
from regsift.batch.ledger import FORMAT_VERSION, LEDGER, Entry, open_ledger
from regsift.batch.run import run_batch
from regsift.batch.tasks import Job, Task, perform
from regsift.cli.batch import progress_text
from regsift.errors import InputError, UsageError
from regsift.inference.folders import SHIPPED
from regsift.inference.manifest import MANIFEST
from regsift.output.sheets import Column, Sheet
from tests.support import jobs

NAMES = ["a.txt", "europe/a.txt", "europe/fr/é b.html"]


def statuses(folder, out, *task, **options):
    return [file.status for file in run_batch(folder, out, *task, workers=1, **options).files]


def table(path):
    with path.open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))


def test_each_file_gets_the_json_of_the_single_command_and_rows_in_the_tables(cli, folder, out, monkeypatch):
    done = cli("batch", folder, "--out", out, "--workers", 2)
    assert (done.status, done.out.strip()) == (0, "3 files: 3 done, 0 kept from an earlier run, 0 failed.")
    monkeypatch.chdir(folder)
    alone = json.loads(cli("rules", NAMES[1], "--json").out)
    assert alone["rules"] and json.loads((out / "europe/a.txt.json").read_text("utf-8")) == alone
    assert [row["File"] for row in table(out / "results.csv")] == NAMES
    book = openpyxl.load_workbook(out / "results.xlsx")
    assert [(sheet.title, sheet.max_row) for sheet in book] == [("Rules", 4), ("Files", 4)]


def test_a_second_run_redoes_only_what_is_new_changed_or_lost(folder, out):
    statuses(folder, out)
    before = (out / "results.csv").read_bytes()
    assert statuses(folder, out) == ["kept"] * 3
    assert (out / "results.csv").read_bytes() == before

    changed = folder / NAMES[0]
    stamp = changed.stat()
    changed.write_text(changed.read_text("utf-8").replace("10%", "15%"), "utf-8")
    os.utime(changed, ns=(stamp.st_atime_ns, stamp.st_mtime_ns))
    (out / "europe/a.txt.json").write_text("{", "utf-8")
    (folder / NAMES[2]).touch()
    shutil.copy(changed, folder / "new.txt")
    seen = []
    assert statuses(folder, out, progress=lambda *step: seen.append(step)) == ["done", "done", "kept", "done"]
    assert (seen[0], seen[-1]) == ((0, 3), (3, 3))
    assert "15%" in table(out / "results.csv")[0]["Text"]

    (folder / "new.txt").unlink()
    statuses(folder, out)
    assert [row["File"] for row in table(out / "results.csv")] == NAMES


def test_other_options_or_another_model_redo_everything(folder, out, tmp_path):
    model = shutil.copytree(SHIPPED / "default", tmp_path / "model")
    statuses(folder, out)
    assert statuses(folder, out, Task(model=str(model))) == ["kept"] * 3
    manifest = json.loads((model / MANIFEST).read_text("utf-8"))
    (model / MANIFEST).write_text(json.dumps(manifest | {"version": "retrained"}), "utf-8")
    assert statuses(folder, out, Task(model=str(model))) == ["done"] * 3
    assert statuses(folder, out, Task(model=str(model), threshold=0.2)) == ["done"] * 3


def test_a_bad_file_is_named_and_its_old_result_goes(cli, folder, out):
    statuses(folder, out)
    (folder / "a.txt").write_bytes(b"%PDF-1.7 cut off")
    (folder / "empty.pdf").touch()
    done = cli("batch", folder, "--out", out, "--json")
    assert done.status == 2
    assert "regsift: a.txt: " in done.err and "regsift: empty.pdf: the file is empty" in done.err
    assert (json.loads(done.out)["kept"], json.loads(done.out)["failed"]) == (2, 2)
    assert not (out / "a.txt.json").exists()
    assert [row["Status"] for row in table(out / "files.csv")] == ["failed", "failed", "done", "done"]
    assert openpyxl.load_workbook(out / "results.xlsx").sheetnames == ["Files", "Rules"]


def test_a_crash_costs_only_its_file(folder, out, monkeypatch):
    monkeypatch.setattr(run, "perform", jobs.perform_badly)
    (folder / "crash.txt").write_text("text", "utf-8")
    summary = run_batch(folder, out, workers=1)
    assert [(file.name, "crashed" in file.notices[0]) for file in summary.failed] == [("crash.txt", True)]
    assert len(summary.having("done")) == 3


def test_a_hang_costs_only_its_file(folder, out, monkeypatch):
    monkeypatch.setattr(run, "perform", jobs.perform_badly)
    statuses(folder, out)
    (folder / "hang.txt").write_text("text", "utf-8")
    summary = run_batch(folder, out, timeout=1)
    assert [(file.name, "longer than 1 s" in file.notices[0]) for file in summary.failed] == [
        ("hang.txt", True)
    ]
    assert len(table(out / "results.csv")) == 3


@pytest.mark.parametrize(
    ("task", "pattern", "key"),
    [("relations", "filing-10-k.html", "relations"), ("facts", "*release*", "kind")],
)
def test_the_other_tasks(cli, examples, tmp_path, out, task, pattern, key):
    (tmp_path / "in").mkdir()
    example = next(examples.glob(pattern))
    shutil.copy(example, tmp_path / "in")
    assert cli("batch", tmp_path / "in", "--out", out, "--task", task).status == 0
    assert json.loads((out / f"{example.name}.json").read_text("utf-8"))[key]
    assert {row["File"] for row in table(out / "results.csv")} == {example.name}


def test_rows_past_a_sheets_limit_go_on_in_another(folder, out, monkeypatch):
    monkeypatch.setattr(combined, "MAX_ROWS", 2)
    statuses(folder, out)
    book = openpyxl.load_workbook(out / "results.xlsx")
    assert [(sheet.title, sheet.max_row) for sheet in book][:2] == [("Rules", 3), ("Rules 2", 2)]


def test_litter_results_and_loops_are_not_documents(folder):
    for name in (".DS_Store", "~$a.docx", "Thumbs.db", "results/a.txt.json", ".git/config"):
        (folder / name).parent.mkdir(exist_ok=True)
        (folder / name).touch()
    (folder / "europe/again").symlink_to(folder)
    (folder / "alias").symlink_to(folder / "europe")
    assert names_in(folder, leaving_out=folder / "results") == NAMES


def test_the_results_of_another_batch_are_not_documents(folder):
    statuses(folder, folder / "first")
    assert names_in(folder, leaving_out=folder / "second") == NAMES


def test_a_file_without_rules_is_named(cli, folder, out):
    (folder / "letter.txt").write_text("Dear shareholder, the annual report is enclosed with this letter.")
    for _ in range(2):
        done = cli("batch", folder, "--out", out)
        assert done.status == 0 and done.err.count("No rule was found") == 1
        assert "letter.txt: No rule was found" in done.err


@pytest.mark.skipif(not hasattr(os, "mkfifo"), reason="needs named pipes and names that are not Unicode")
def test_odd_files_cost_only_themselves(cli, folder, out):
    os.mkfifo(folder / "pipe")
    (folder / "broken").symlink_to(folder / "nowhere")
    shutil.copy(folder / "a.txt", folder / ("n" * 253))
    shutil.copy(folder / "a.txt", folder / os.fsdecode(b"cr\xe9ance.txt"))
    summary = json.loads(cli("batch", folder, "--out", out, "--workers", 1, "--json").out)
    assert [file["name"][:4] for file in summary["files"] if file["status"] == "failed"] == [
        "brok",
        "nnnn",
        "pipe",
    ]
    assert summary["done"] == 4


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        (["--workers", 0], "1 or more"),
        (["--timeout", 0], "seconds"),
        (["--threshold", 7], "0 to 1"),
        (["--task", "facts", "--near-misses"], "rules only"),
        (["--model", "missing"], "no such model"),
        (["--workers", 2, "--cluster", "tcp://127.0.0.1:1"], "one of them"),
    ],
)
def test_bad_options_are_refused_before_anything_is_written(cli, folder, out, options, cause):
    done = cli("batch", folder, "--out", out, *options)
    assert done.status == 2 and cause in done.err and not out.exists()


def test_bad_folders_are_refused(cli, folder, out, tmp_path):
    (tmp_path / "empty").mkdir()
    assert "not a folder" in cli("batch", folder / "a.txt", "--out", out).err
    assert "no files" in cli("batch", tmp_path / "empty", "--out", out).err
    assert "itself" in cli("batch", folder, "--out", folder).err
    assert "cannot be made" in cli("batch", folder, "--out", folder / "a.txt").err


def test_two_runs_cannot_share_a_folder(folder, out):
    out.mkdir()
    for _ in ("a new ledger", "one that exists"):
        with open_ledger(out), pytest.raises(InputError, match="another batch"):
            run_batch(folder, out)


def test_a_newer_or_damaged_ledger_is_refused(folder, out):
    out.mkdir()
    with closing(sqlite3.connect(out / LEDGER)) as connection:
        connection.execute(f"PRAGMA user_version = {FORMAT_VERSION + 1}")
    with pytest.raises(InputError, match="later release"):
        run_batch(folder, out)
    (out / LEDGER).write_text("not a database" * 20, "utf-8")
    with pytest.raises(InputError, match="delete it"):
        run_batch(folder, out)


def test_the_ledger_keeps_the_kind_of_each_value(tmp_path):
    sheet = Sheet(
        "S", [Column("A", 9, "0.0")], [["=1", 2, 0.5, Decimal("1.10"), True, None, date(2024, 6, 30)]]
    )
    with open_ledger(tmp_path) as ledger:
        ledger.record("a", Entry("f", "d", 1, ()), sheet)
        assert repr(ledger.table("a")) == repr(sheet)


def test_a_worker_with_another_release_or_model_is_refused():
    with pytest.raises(UsageError, match="Install the same"):
        perform(Job(Task(), "regsift 0.0.1", "a.txt", b"text"))


def test_progress_shows_the_time_left():
    assert progress_text(0, 2000, 5) == "0 of 2,000 files"
    assert progress_text(500, 2000, 1300) == "500 of 2,000 files, about 1:05:00 left"
