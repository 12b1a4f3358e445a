"""Runs a command, and ends it if it takes too much time, memory or output."""

import contextlib
import os
import re
import select
import signal
import subprocess
import threading
import time
from collections.abc import Container, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import IO

MIB = 1 << 20
PAGE_BYTES = os.sysconf("SC_PAGE_SIZE")
MOST_OUTPUT = MIB
WALL_FACTOR = 4  # a busy machine must not cost marks, so processor time is the limit
POLL_SECONDS = 0.1
LOOKS_AT_MEMORY = 3  # a look takes time, in which a job may change

# Set on an interrupt. Whatever is running then ends without a mark.
stopping = threading.Event()


class StoppedError(Exception):
    pass


@dataclass(frozen=True)
class Limits:
    seconds: int  # of processor time
    memory: int = 512 * MIB
    file_bytes: int = 512 * MIB
    address_space: int | None = 4096 * MIB

    def prefix(self, tasks: int | None) -> list[str]:
        flags = [f"--cpu={self.seconds}:{self.seconds + 1}", "--core=0"]
        flags += [f"--fsize={self.file_bytes}", "--nofile=256"]
        flags += [f"--as={self.address_space}"] if self.address_space else []
        flags += [f"--nproc={tasks}"] if tasks else []
        return ["prlimit", *flags, "--"]


@dataclass(frozen=True)
class Ending:
    status: int
    output: str
    breach: str = ""  # the limit that it broke

    def fault(self) -> str:
        if self.breach or self.status == 0:
            return self.breach
        if number := signal_of(self.status):
            return f"was ended by a signal ({signal.strsignal(number)})"
        return f"ended with status {self.status}"

    def may_be_the_machine(self) -> bool:
        """Whether it ended as jobs do when memory or processes run short."""
        signs = r"^(bwrap|sandbox): |Killed signal|(temporarily|busy or) unavailable"
        killed = signal_of(self.status) == signal.SIGKILL
        suspect = killed or bool(re.search(signs, self.output, re.M))
        return suspect and self.status != 0 and not self.breach


def signal_of(status: int) -> int:
    """Bubblewrap reports a signal as a shell does."""
    return -status if status < 0 else status - 128 if 128 < status < 160 else 0


def family(first: int, user: int | None, known: Container[int] = ()) -> dict[int, int]:
    """The resident bytes of a process, its descendants, and all that the user runs.

    While a process starts another, as the profiler does addr2line, both show all of its
    memory. So one that is not yet `known`, and is as large as its parent, has none.
    """
    parents, spans, sizes, found = {}, {}, {}, {first}
    for entry in Path("/proc").glob("[0-9]*"):
        with contextlib.suppress(OSError, IndexError):
            pid = int(entry.name)
            fields = (entry / "stat").read_bytes().rpartition(b")")[2].split()
            parents[pid], spans[pid] = int(fields[1]), int(fields[20])
            sizes[pid] = int(fields[21]) * PAGE_BYTES
            if user and f"\nUid:\t{user}\t".encode() in (entry / "status").read_bytes():
                found.add(pid)
    while more := {pid for pid, parent in parents.items() if parent in found} - found:
        found |= more
    for pid, parent in parents.items():
        if pid not in known and parent in found and spans[pid] == spans.get(parent):
            sizes[pid] = 0
    return {pid: sizes.get(pid, 0) for pid in found}


def share_of_memory(pid: int) -> int:
    """A page that processes share after a fork is divided among them."""
    folder = Path(f"/proc/{pid}")
    with contextlib.suppress(OSError):
        totals = (folder / "smaps_rollup").read_bytes()
        if found := re.search(rb"^Pss: +(\d+) kB", totals, re.M):
            return int(found[1]) << 10
    with contextlib.suppress(OSError):  # it may keep that to itself, or have ended
        return int((folder / "statm").read_bytes().split()[1]) * PAGE_BYTES
    return 0


def exceeds(sizes: dict[int, int], limit: int) -> bool:
    """The first sum is the quicker, and is never the smaller."""
    shares = (share_of_memory(pid) for pid, size in sizes.items() if size)
    return sum(sizes.values()) > limit and sum(shares) > limit


def watch(
    child: subprocess.Popen[bytes], limits: Limits, user: int | None
) -> tuple[bytes, str]:
    """Collects the output until the child ends or breaks a limit."""
    assert child.stdout is not None
    pipe, output, is_open = child.stdout.fileno(), b"", True
    elapsed, last_turn, next_look = 0.0, time.monotonic(), POLL_SECONDS
    looks_over, sizes = 0, dict[int, int]()
    while not stopping.is_set():
        if not is_open:
            with contextlib.suppress(subprocess.TimeoutExpired):
                child.wait(POLL_SECONDS)
                return output, ""
        elif select.select([pipe], [], [], POLL_SECONDS)[0]:
            piece = os.read(pipe, MOST_OUTPUT)
            output, is_open = output + piece, bool(piece)
        elif child.poll() is not None and not select.select([pipe], [], [], 0)[0]:
            return output, ""
        if len(output) > MOST_OUTPUT:
            return output, f"printed more than {MOST_OUTPUT // MIB} MiB"
        # A long gap means that the grader itself stood still, as after Ctrl-Z.
        now = time.monotonic()
        elapsed, last_turn = elapsed + min(now - last_turn, 5 * POLL_SECONDS), now
        if elapsed > WALL_FACTOR * limits.seconds and child.poll() is None:
            return output, too_slow(limits)
        if elapsed > next_look:
            sizes = family(child.pid, user, known=sizes)
            looks_over = looks_over + 1 if exceeds(sizes, limits.memory) else 0
            if looks_over == LOOKS_AT_MEMORY:
                return output, f"used more than {limits.memory // MIB} MiB of memory"
            next_look = elapsed + POLL_SECONDS
    raise StoppedError


def too_slow(limits: Limits) -> str:
    return f"did not finish within {limits.seconds} s"


def run(
    command: Sequence[str],
    limits: Limits,
    environment: dict[str, str],
    streams: Sequence[IO[bytes]] = (),
    user: int | None = None,
    others: Sequence[IO[bytes]] = (),
) -> Ending:
    """`streams` are its stdin, then files that it may write by their descriptors.

    It also gets the descriptors of `others`, which are for its sandbox.
    """
    with subprocess.Popen(
        command,
        cwd="/",
        env=environment,
        stdin=streams[0] if streams else subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        pass_fds=[stream.fileno() for stream in (*streams[1:], *others)],
        start_new_session=True,
    ) as child:
        try:
            output, breach = watch(child, limits, user)
        finally:
            with contextlib.suppress(ProcessLookupError, PermissionError):
                os.killpg(child.pid, signal.SIGKILL)
    if signal_of(child.returncode) == signal.SIGXCPU:
        breach = too_slow(limits)
    return Ending(child.returncode, output.decode(errors="replace"), breach)
