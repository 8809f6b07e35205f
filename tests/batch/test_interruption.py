"""Ctrl-C and `kill -9` in the middle of a run."""

import os
import signal
import subprocess
import sys

import psutil
import pytest

from regsift.batch.run import run_batch
from tests.support.waiting import is_gone, wait_until

PROGRAM = """
import signal
from regsift.batch import run
from regsift.cli.main import main
from tests.support import jobs
signal.signal(signal.SIGINT, signal.default_int_handler)
run.perform = jobs.perform_once_the_gate_opens
main()
"""


@pytest.mark.skipif(sys.platform == "win32", reason="sends Unix signals")
@pytest.mark.parametrize("name", ["SIGINT", "SIGKILL"])
def test_finished_work_is_kept_and_no_worker_is_left(folder, out, tmp_path, pytestconfig, name):
    gate = tmp_path / "gate"
    (folder / "z-slow.txt").write_text(str(gate), "utf-8")
    command = [sys.executable, "-c", PROGRAM, "batch", folder, "--out", out, "--workers", "2"]
    environment = os.environ | {"PYTHONPATH": str(pytestconfig.rootpath)}
    with subprocess.Popen(command, env=environment, stderr=subprocess.PIPE, text=True) as batch:
        wait_until(lambda: gate.exists() and len(list(out.rglob("*.json"))) == 3)
        workers = psutil.Process(batch.pid).children()
        batch.send_signal(getattr(signal, name))
        message = batch.communicate(timeout=30)[1]
    wait_until(lambda: len(workers) == 2 and all(map(is_gone, workers)), seconds=20)
    if name == "SIGINT":
        assert (batch.returncode, message.split(".")[0]) == (130, "Stopped")

    (out / ".0123456789ab.part").touch()
    assert [file.status for file in run_batch(folder, out, workers=1).files] == ["kept"] * 3 + ["done"]
    assert not list(out.rglob("*.part"))
