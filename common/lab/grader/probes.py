"""Tries, from inside a sandbox, what no submission may do. Each says what was open."""

import os
import select
import shutil
import socket
import subprocess
from collections.abc import Callable
from pathlib import Path

from grader.process import Ending

Job = Callable[[list[str]], Ending]

STARTED = "started"
FIRST_READABLE = 'for file; do { true <"$file"; } 2>&- && echo "$file" && exit; done'


def outcome(job: Job, script: str, *words: str) -> tuple[str, str]:
    """Why the script proved nothing, if so, and what it printed."""
    whole = f"echo {STARTED}; {script}; true"
    ending = job(["bash", "-c", whole, "bash", *words])
    before, started, printed = ending.output.partition(f"{STARTED}\n")
    if started and not ending.fault():
        return "", printed.strip()
    return before.strip() or f"a trial command {ending.fault() or 'did not run'}", ""


def network_and_files(job: Job, folders: list[Path]) -> str:
    """Both are judged from outside: by a listener of ours, and by what is left."""
    paths = [folder / f"stepwise-trial-{os.urandom(8).hex()}" for folder in folders]
    script = 'true >"/dev/tcp/127.0.0.1/$1"; shift; for file; do true >"$file"; done'
    with socket.create_server(("127.0.0.1", 0)) as listener:
        port = str(listener.getsockname()[1])
        failure, _ = outcome(job, script, port, *map(str, paths))
        reached = select.select([listener], [], [], 0)[0]
    left = [path for path in paths if path.exists()]
    for path in left:
        path.unlink()
    if reached:
        return "a submission could use the network"
    return f"a submission could leave a file in {left[0].parent}" if left else failure


def message_queues(job: Job) -> str:
    """For a job that shares the machine's System V IPC."""
    if not shutil.which("ipcmk"):
        return "ipcmk, of util-linux, is not installed"
    failure, printed = outcome(job, "ipcmk --queue 2>&-")
    if number := printed.rpartition(" ")[2]:
        subprocess.run(["ipcrm", "-q", number], capture_output=True, check=False)
        return "a submission could leave a message in System V IPC"
    return failure


def secret(job: Job, folder: Path) -> str:
    files = sorted(str(path) for path in folder.rglob("*") if path.is_file())
    failure, path = outcome(job, FIRST_READABLE, *files[:500])
    return f"a submission could read {path}; chmod go-rwx {folder}" if path else failure
