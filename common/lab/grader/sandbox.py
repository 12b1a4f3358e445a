"""Confines the compiling and running of a submission."""

import contextlib
import functools
import os
import platform
import pwd
import re
import shutil
import socket
import sys
import tempfile
import time
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import IO

from grader import confine, leftovers, probes, process, seccomp
from grader.process import Ending, Limits
from manifest import ROOT, ToolError

KINDS = ("bubblewrap", "user", "none")
SYSTEM = ["/usr", "/bin", "/sbin", "/lib", "/lib32", "/lib64"]
SYSTEM += ["/etc/alternatives", "/etc/ld.so.cache"]
PASSED_ON = ("PATH", "LD_LIBRARY_PATH", "CUDA_VISIBLE_DEVICES", "NVCC_PREPEND_FLAGS")
SPARE_USERS = range(61000, 62000)
MOST_TASKS = 512
DEVICES = Path("/dev")
GPU_DEVICES = ("nvidia*", "dxg")  # the second is WSL2's, whose libraries are in /usr
APPARMOR = Path("/proc/sys/kernel/apparmor_restrict_unprivileged_userns")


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
            owner = runner = None
            if self.kind != "none" and os.geteuid() == 0:
                owner = runner = stack.enter_context(spare_user())
                os.chown(made, owner, owner)
                if self.kind == "user":
                    runner = stack.enter_context(spare_user())
                    Path(made).chmod(0o750)
            yield Cell(self, Path(made).resolve(), owner, runner)

    def obstacle(self) -> str:
        """Why this sandbox would not confine a program here, if it would not."""
        if self.kind == "user" and os.geteuid() != 0:
            return "only root can run a program as another user"
        if self.kind == "bubblewrap" and not shutil.which("bwrap"):
            return "bwrap is not installed"
        if self.kind != "none" and platform.machine() not in seccomp.MACHINES:
            return f"there is no seccomp filter for {platform.machine()}"
        with self.cell() as cell:
            ending = cell.run(["true"], Limits(5))
            if ending.fault():
                said = ending.output.strip() or f"a trial command {ending.fault()}"
                return said + cure_for(said)
            return "" if self.kind == "none" else next(filter(None, cell.gaps()), "")

    def require(self) -> None:
        if self.kind not in KINDS:
            raise ToolError(f"SANDBOX is {' or '.join(KINDS)}, not '{self.kind}'")
        if obstacle := self.obstacle():
            raise ToolError(
                f"the sandbox '{self.kind}' does not work here: {obstacle}\n"
                "Submissions are untrusted, so none was run. As root, SANDBOX=user "
                "runs them as an unprivileged user; SANDBOX=none runs them as you."
            )


def cure_for(complaint: str) -> str:
    """Ubuntu, from 24.04 on, lets only root and listed programs use a namespace."""
    refused = re.search(r"^bwrap: .*(Permission denied|RTM_NEW)", complaint, re.M)
    with contextlib.suppress(OSError):
        if refused and os.geteuid() != 0 and APPARMOR.read_text().strip() == "1":
            return (
                "\nAppArmor forbids its namespaces. To allow them until the machine "
                f"restarts:\n  sudo sysctl -w kernel.{APPARMOR.name}=0"
            )
    return ""


def gpu_devices() -> list[Path]:
    return [device for name in GPU_DEVICES for device in sorted(DEVICES.glob(name))]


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
    """The folder and the users of one answer."""

    sandbox: Sandbox
    folder: Path
    owner: int | None  # compiles
    runner: int | None  # runs, and is in the owner's group

    def put(self, name: str, text: str) -> None:
        (self.folder / name).write_text(text, encoding="utf-8")
        (self.folder / name).chmod(0o644)

    def gaps(self) -> Iterator[str]:
        """What each probe finds open: to a program, to CUDA, and to a compiler."""
        namespaces = self.sandbox.kind == "bubblewrap"
        run = functools.partial(self.run, limits=Limits(5))
        shared = leftovers.shared_folders()
        jobs = [(run, [*shared, self.folder])]
        jobs += [(functools.partial(run, writes=True), shared)]
        if gpu_devices() and (namespaces or confine.landlock_version()):
            jobs += [(functools.partial(run, gpu=True), [*shared, self.folder])]
        for job, closed in jobs:
            yield probes.network_and_files(job, closed)
            yield "" if namespaces else probes.message_queues(job)
        for secret in self.sandbox.secrets:
            yield probes.secret(run, secret)

    def bubblewrap(self, writes: bool, gpu: bool, calls: IO[bytes]) -> list[str]:
        """`calls` is an empty file, in which the seccomp filter gets to it."""
        calls.write(seccomp.within_namespaces(platform.machine()))
        calls.flush()
        words = ["bwrap", "--die-with-parent", "--unshare-ipc", "--unshare-pid"]
        words += ["--unshare-net", "--unshare-uts", "--cap-drop", "ALL"]
        words += ["--seccomp", str(calls.fileno())]
        if self.owner:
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
            for device in gpu_devices():
                words += mounted("--dev-bind", device)
        for path in (*secrets, Path("/dev"), Path("/")):
            words += ["--remount-ro", str(path)]
        return [*words, "--", *(as_user(self.owner) if self.owner else [])]

    def grants(self, writes: bool, gpu: bool) -> list[str]:
        """For Landlock: what bubblewrap would show."""
        read = [*SYSTEM, *self.sandbox.shown, "/dev/urandom", "/proc/self"]
        changed: list[str | Path] = ["/dev/null", "/dev/zero"]
        if gpu:  # CUDA's driver names its threads through /proc, or does not start
            read += ["/sys"]
            changed += ["/proc", *gpu_devices()]
        grants = [f"read:{path}" for path in read]
        grants += [f"change:{path}" for path in changed]
        return [*grants, f"{'own' if writes else 'read'}:{self.folder}"]

    def confinement(self, user: int, writes: bool, gpu: bool) -> list[str]:
        has_landlock = confine.landlock_version() > 0
        if gpu and not has_landlock:
            raise ToolError(
                "with a GPU, SANDBOX=user needs Landlock (Linux 5.13 or later) to keep "
                "a submission from writing files, and it is absent here. "
                "Use bubblewrap, or BACKEND=cpu."
            )
        calls = seccomp.without_namespaces(platform.machine(), writes, gpu)
        words = [sys.executable, "-I", "-S", confine.__file__]
        words += [str(user), str(self.owner), calls.hex()]
        return [*words, *(self.grants(writes, gpu) if has_landlock else []), "--"]

    def run(
        self,
        command: Sequence[str],
        limits: Limits,
        streams: Sequence[IO[bytes]] = (),
        writes: bool = False,
        gpu: bool = False,
    ) -> Ending:
        """A job that ends as if the machine were at fault is tried once more."""
        ending = self.once(command, limits, streams, writes, gpu)
        if ending.may_be_the_machine():
            for stream in streams[1:]:
                stream.truncate(0)
            ending = self.once(command, limits, streams, writes, gpu)
        return ending

    def once(
        self,
        command: Sequence[str],
        limits: Limits,
        streams: Sequence[IO[bytes]],
        writes: bool,
        gpu: bool,
    ) -> Ending:
        if time.monotonic() > self.sandbox.deadline:
            return Ending(1, "", "was not started: the time for grading had run out")
        kind, user = self.sandbox.kind, self.owner if writes else self.runner
        environment = {key: os.environ[key] for key in PASSED_ON if key in os.environ}
        environment |= {"TMPDIR": str(self.folder), "LC_ALL": "C"}
        with contextlib.ExitStack() as stack:
            words, others = [], list[IO[bytes]]()
            if kind == "bubblewrap":
                others.append(stack.enter_context(tempfile.TemporaryFile()))
                words = self.bubblewrap(writes, gpu, others[0])
            elif kind == "user":
                if user is None:
                    raise ToolError("only root can run a program as another user")
                words = self.confinement(user, writes, gpu)
                if writes and not confine.landlock_version():
                    stack.callback(self.sweep, user)
            tasks = MOST_TASKS if user else MOST_TASKS + own_tasks()
            words += limits.prefix(None if kind == "none" else tasks)
            words += ["env", "-C", str(self.folder), *command]
            rewind([*streams, *others])
            stack.callback(rewind, streams)
            return process.run(words, limits, environment, streams, user, others)

    def sweep(self, user: int) -> None:
        """Without Landlock, nothing keeps a compiler's files within this folder."""
        for shared in leftovers.shared_folders():
            leftovers.remove(user, shared, but=self.folder)
