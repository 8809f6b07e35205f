import os
import subprocess
import sys
import threading
import time

import psutil
import pytest

from regsift.batch.isolation import IsolatedWorker, JobError
from regsift.errors import InputError
from tests.support import jobs
from tests.support.waiting import is_gone, wait_until


@pytest.fixture
def worker():
    with IsolatedWorker() as worker:
        yield worker


def test_jobs_share_one_other_process_held_to_one_thread(worker):
    first = worker.run(os.getpid, timeout=60)
    assert first != os.getpid()
    assert worker.run(os.getpid, timeout=60) == first
    assert worker.run(os.getenv, "OMP_NUM_THREADS", timeout=60) == "1"


def test_progress_comes_back_and_printing_does_no_harm(worker):
    seen = []
    assert worker.run(jobs.count_to, 3, timeout=60, progress=lambda *step: seen.append(step)) == 3
    assert seen == [(1, 3), (2, 3), (3, 3)]


def test_errors_arrive_and_the_process_lives_on(worker):
    first = worker.run(os.getpid, timeout=60)
    with pytest.raises(InputError, match=r"a\.pdf: it is no good"):
        worker.run(jobs.refuse, "a.pdf", timeout=60)
    with pytest.raises(JobError, match="ValueError"):
        worker.run(int, "x", timeout=60)
    assert worker.run(os.getpid, timeout=60) == first


def test_a_crash_or_a_hang_costs_only_its_job(worker):
    with pytest.raises(JobError, match=r"crashed \(status 7\)"):
        worker.run(jobs.crash, timeout=60)
    with pytest.raises(JobError, match="longer than 1 seconds"):
        worker.run(jobs.hang_without_releasing_the_interpreter, timeout=1)
    assert worker.run(abs, -2, timeout=60) == 2


def test_another_thread_can_stop_a_job(worker):
    threading.Timer(0.5, worker.close).start()
    with pytest.raises(JobError):
        worker.run(time.sleep, 60, timeout=60)
    with pytest.raises(JobError, match="stopped"):
        worker.run(abs, 1, timeout=60)


def test_the_child_ends_with_a_killed_parent(tmp_path, pytestconfig):
    note = tmp_path / "pid"
    program = (
        "import sys; from regsift.batch.isolation import IsolatedWorker; from tests.support import jobs;"
        "IsolatedWorker().run(jobs.note_pid_and_sleep, sys.argv[1], timeout=60)"
    )
    environment = os.environ | {"PYTHONPATH": str(pytestconfig.rootpath)}
    with subprocess.Popen([sys.executable, "-c", program, note], env=environment) as parent:
        wait_until(lambda: note.exists() and note.read_text("utf-8"))
        child = psutil.Process(int(note.read_text("utf-8")))
        parent.kill()
    wait_until(lambda: is_gone(child), seconds=20)
