"""Confines the compiling and running of a submission."""

import contextlib
import os
import pwd
import shutil
import socket
import subprocess
import tempfile
import time
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import IO

from grader import process
from grader.process import Ending, Limits
from manifest import ROOT, ToolError

KINDS = ("bubblewrap", "user", "none")
SYSTEM = ["/usr", "/bin", "/sbin", "/lib", "/lib32", "/lib64"]
SYSTEM += ["/etc/alternatives", "/etc/ld.so.cache"]
PASSED_ON = ("PATH", "LD_LIBRARY_PATH", "CUDA_VISIBLE_DEVICES", "NVCC_PREPEND_FLAGS")
SPARE_USERS = range(61000, 62000)
MOST_TASKS = 512
FIRST_READABLE = 'for file; do test -r "$file" && echo "$file" && exit; done; false'


@dataclass(frozen=True)
class Sandbox:
    kind: str
    shown: Sequence[Path]  # what compiling and running need, beyond the system
    secrets: Sequence[Path] = ()
    deadline: float = float("inf")  # nothing starts later, by time.monotonic()

    @contextlib.contextmanager
    def cell(self) -> Iterator["Cell"]:
        with contextlib.ExitStack() as stack:
            made = stack.enter_context(tempfile.TemporaryDirectory(prefix="stepwise-"))
            user = None
            if self.kind != "none" and os.geteuid() == 0:
                user = stack.enter_context(spare_user())
                os.chown(made, user, user)
            yield Cell(self, Path(made).resolve(), user)

    def obstacle(self) -> str:
        """Why this sandbox would not confine a program here, if it would not."""
        if self.kind == "user" and os.geteuid() != 0:
            return "only root can run a program as another user"
        if self.kind == "bubblewrap" and not shutil.which("bwrap"):
            return "bwrap is not installed"
        with self.cell() as cell:
            ending = cell.run(["true"], Limits(5))
            if ending.fault():
                return ending.output.strip() or f"a trial command {ending.fault()}"
            for secret in self.secrets if self.kind != "none" else ():
                files = [str(path) for path in secret.rglob("*") if path.is_file()]
                command = ["sh", "-c", FIRST_READABLE, "sh", *sorted(files)[:500]]
                ending = cell.run(command, Limits(5))
                if not ending.fault():
                    path = ending.output.strip()
                    return f"a submission could read {path}; chmod go-rwx {secret}"
        return ""

    def require(self) -> None:
        if self.kind not in KINDS:
            raise ToolError(f"SANDBOX is {' or '.join(KINDS)}, not '{self.kind}'")
        if obstacle := self.obstacle():
            raise ToolError(
                f"the sandbox '{self.kind}' does not work here: {obstacle}\n"
                "Submissions are untrusted, so none was run. As root, SANDBOX=user "
                "runs them as an unprivileged user; SANDBOX=none runs them as you."
            )


@contextlib.contextmanager
def spare_user() -> Iterator[int]:
    """A user ID without an account. The socket's name locks it against other cells."""
    for user in SPARE_USERS:
        with contextlib.suppress(KeyError):
            pwd.getpwuid(user)
            continue
        with socket.socket(socket.AF_UNIX) as lock:
            try:
                lock.bind(f"\0stepwise-user-{user}")
            except OSError:
                continue
            yield user
            return
    raise ToolError("no user ID is free for the sandbox")


def as_user(user: int) -> list[str]:
    flags = ["--clear-groups", "--inh-caps=-all", "--no-new-privs"]
    return ["setpriv", f"--reuid={user}", f"--regid={user}", *flags, "--"]


def own_tasks() -> int:
    """Older kernels count these too against a sandbox's limit on tasks."""
    count = 0
    for entry in Path("/proc").glob("[0-9]*/task"):
        with contextlib.suppress(OSError):
            count += len(list(entry.iterdir())) * (entry.stat().st_uid == os.getuid())
    return count


def mounted(flag: str, path: Path) -> list[str]:
    """Bubblewrap would make the missing parents for its own user alone."""
    parents = [word for folder in path.parents[-2::-1] for word in ("--dir", folder)]
    return [*map(str, parents), flag, str(path), str(path)]


def rewind(streams: Sequence[IO[bytes]]) -> None:
    """By descriptor, since other processes have moved them."""
    for stream in streams:
        os.lseek(stream.fileno(), 0, os.SEEK_SET)


@dataclass(frozen=True)
class Cell:
    """The folder and the user of one answer."""

    sandbox: Sandbox
    folder: Path
    user: int | None

    def put(self, name: str, text: str) -> None:
        (self.folder / name).write_text(text, encoding="utf-8")
        (self.folder / name).chmod(0o644)

    def bubblewrap(self, writes: bool, gpu: bool) -> list[str]:
        words = ["bwrap", "--die-with-parent", "--unshare-ipc", "--unshare-pid"]
        words += ["--unshare-net", "--unshare-uts", "--cap-drop", "ALL"]
        if self.user:
            words += ["--cap-add", "CAP_SETUID", "--cap-add", "CAP_SETGID"]
        else:
            words += ["--unshare-user"]
        words += ["--proc", "/proc", "--dev", "/dev"]
        shown = [*map(Path, SYSTEM), *self.sandbox.shown]
        secrets = [path.resolve() for path in self.sandbox.secrets if path.is_dir()]
        secrets = [ROOT, *(path for path in secrets if not path.is_relative_to(ROOT))]
        secrets = [path for path in secrets if any(map(path.is_relative_to, shown))]
        masked = [path for path in shown if any(map(path.is_relative_to, secrets))]
        for path in shown:
            words += mounted("--ro-bind-try", path) if path not in masked else []
        for path in secrets:
            words += ["--tmpfs", str(path)]
        for path in masked:
            words += mounted("--ro-bind-try", path)
        words += mounted("--bind" if writes else "--ro-bind", self.folder)
        if gpu:
            words += ["--ro-bind-try", "/sys", "/sys"]
            for device in Path("/dev").glob("nvidia*"):
                words += ["--dev-bind", str(device), str(device)]
        for path in (*secrets, Path("/dev"), Path("/")):
            words += ["--remount-ro", str(path)]
        return [*words, "--"]

    def run(
        self,
        command: Sequence[str],
        limits: Limits,
        streams: Sequence[IO[bytes]] = (),
        writes: bool = False,
        gpu: bool = False,
    ) -> Ending:
        """A job that ends as if the machine were at fault is tried once more."""
        kind = self.sandbox.kind
        words = self.bubblewrap(writes, gpu) if kind == "bubblewrap" else []
        words += as_user(self.user) if self.user else []
        tasks = MOST_TASKS if self.user else MOST_TASKS + own_tasks()
        words += limits.prefix(None if kind == "none" else tasks)
        words += ["env", "-C", str(self.folder), *command]
        ending = self.once(words, limits, streams)
        if ending.may_be_the_machine():
            for stream in streams[1:]:
                stream.truncate(0)
            ending = self.once(words, limits, streams)
        return ending

    def once(
        self, words: list[str], limits: Limits, streams: Sequence[IO[bytes]]
    ) -> Ending:
        if time.monotonic() > self.sandbox.deadline:
            return Ending(1, "", "was not started: the time for grading had run out")
        environment = {key: os.environ[key] for key in PASSED_ON if key in os.environ}
        environment |= {"TMPDIR": str(self.folder), "LC_ALL": "C"}
        rewind(streams)
        try:
            return process.run(words, limits, environment, streams, self.user)
        finally:
            rewind(streams)
            if self.sandbox.kind == "user" and self.user:  # whatever it left running
                sweep = [*as_user(self.user), "sh", "-c", "kill -9 -1"]
                subprocess.run(sweep, capture_output=True, check=False)
