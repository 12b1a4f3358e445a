"""Shares the cores and the GPU among the programs that are being graded."""

import contextlib
import fcntl
import os
import tempfile
import threading
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

programs_on_core: Counter[int] = Counter()
choosing = threading.Lock()


@contextlib.contextmanager
def one_core() -> Iterator[None]:
    """The CPU backend then runs blocks in a fixed order, so even a race repeats."""
    cores = sorted(os.sched_getaffinity(0))
    first = os.getpid() % len(cores)  # another grader is likely to start elsewhere
    with choosing:
        core = min(cores[first:] + cores[:first], key=programs_on_core.__getitem__)
        programs_on_core[core] += 1
    os.sched_setaffinity(0, {core})
    try:
        yield
    finally:
        os.sched_setaffinity(0, cores)
        with choosing:
            programs_on_core[core] -= 1


@contextlib.contextmanager
def the_gpu(alone: bool) -> Iterator[None]:
    """Cases share it, but a timed run waits for all of this user's graders."""
    path = Path(tempfile.gettempdir(), f"stepwise-gpu-{os.getuid()}.lock")
    lock = os.open(path, os.O_RDWR | os.O_CREAT | os.O_NOFOLLOW, 0o600)
    try:
        fcntl.flock(lock, fcntl.LOCK_EX if alone else fcntl.LOCK_SH)
        yield
    finally:
        os.close(lock)
