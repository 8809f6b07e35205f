"""Jobs that misbehave on purpose. They live here so that a worker process can import them."""

import os
import re
import time
from pathlib import Path

from regsift.errors import InputError


def count_to(total, progress):
    print("noise on standard output")
    for done in range(1, total + 1):
        progress(done, total)
    return total


def refuse(name):
    raise InputError(name, "it is no good.")


def crash():
    os._exit(7)


def hang_without_releasing_the_interpreter():
    re.fullmatch(r"(a+)+", "a" * 80 + "b")


def note_pid_and_sleep(path):
    Path(path).write_text(str(os.getpid()), "utf-8")
    time.sleep(60)


def perform_badly(job):
    """Does a batch's job, unless the file's name asks for trouble."""
    from regsift.batch.tasks import perform

    if "crash" in job.name:
        crash()
    if "hang" in job.name:
        hang_without_releasing_the_interpreter()
    return perform(job)


def perform_once_the_gate_opens(job):
    """A file named "slow" holds the path of a gate. The first worker to take it makes the gate, and waits."""
    from regsift.batch.tasks import perform

    if "slow" in job.name:
        gate = Path(job.data.decode())
        if not gate.exists():
            gate.touch()
            time.sleep(120)
    return perform(job)
