"""What long jobs share: how they report progress, and how many cores they may take."""

import os
from collections.abc import Callable

# Called with how much is done, and how much there is in all.
Progress = Callable[[int, int], None]


def usable_cores() -> int:
    """A container or a job scheduler may allow fewer cores than the machine has."""
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
