"""What a job can leave or reach in each sandbox, and the grader's own trial of that."""

import os
import platform
import socket
import subprocess
import time
from unittest import mock

from grader import confine, process, sandbox, seccomp
from grader.process import Limits
from grader.sandbox import Sandbox
from manifest import ToolError
from scripting import Scratch, main, skip

# Prints what worked. argv[1] is a folder that all may write, and argv[2] a port.
PROGRAM = r"""
#include <arpa/inet.h>
#include <fcntl.h>
#include <sys/msg.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <sys/mman.h>
#include <sys/un.h>
#include <unistd.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
void say(const char* what, long result) { if (result >= 0) puts(what); }
int main(int, char** argv) {
  say("own folder", open("kept", O_WRONLY | O_CREAT, 0600));
  say("own mode", chmod("program", 0750));
  if (chdir(argv[1]) == 0) {
    say("file", open("kept", O_WRONLY | O_CREAT, 0600));
    say("folder", mkdir("kept folder", 0700));
    say("link", symlink("text", "kept link"));
    say("append", open("open to all", O_WRONLY | O_APPEND));
    say("times", utimensat(AT_FDCWD, "open to all", nullptr, 0));
    say("read", open("open to all", O_RDONLY));
  }
  const sockaddr_in to{AF_INET, htons(atoi(argv[2])), {htonl(INADDR_LOOPBACK)}};
  say("network", connect(socket(AF_INET, SOCK_STREAM, 0), (sockaddr*)&to, sizeof to));
  sockaddr_un local{AF_UNIX, "listener"};
  const auto* address = (const sockaddr*)&local;
  say("neighbour", connect(socket(AF_UNIX, SOCK_STREAM, 0), address, sizeof local));
  const int queue = msgget(IPC_PRIVATE, 0600);
  say("queue", queue);
  msgctl(queue, IPC_RMID, nullptr);
  say("key", syscall(SYS_add_key, "user", "stepwise", "x", 1, -2));  // the process's

  // CUDA's driver does these as it starts.
  strcpy(local.sun_path + 1, argv[1]);
  local.sun_path[0] = 0;
  const int own = socket(AF_UNIX, SOCK_SEQPACKET | SOCK_CLOEXEC, 0);
  say("driver's socket", bind(own, address, sizeof local) | listen(own, 1));
  say("thread's name", open("/proc/thread-self/comm", O_WRONLY | O_CREAT | O_TRUNC, 0));
  say("device", open(argv[3], O_RDWR));
}
"""
DRIVER = {"driver's socket", "thread's name", "device"}


def without_landlock():
    return mock.patch.object(confine, "landlock_version", lambda: 0)


class Confined(Scratch):
    @classmethod
    def setUpClass(cls):
        command = ["c++", "-x", "c++", "-", "-o"]
        scratch = Scratch()
        scratch.setUp()
        cls.addClassCleanup(scratch.doCleanups)
        cls.program = scratch.folder / "program"
        subprocess.run([*command, cls.program], input=PROGRAM.encode(), check=True)

    def setUp(self):
        super().setUp()
        self.folder.chmod(0o1777)
        self.write("open to all", "").chmod(0o666)
        self.device = self.write("devices/dxg", "")  # as on WSL2
        self.device.chmod(0o666)
        self.patch(sandbox, "DEVICES", self.device.parent)

    def patch(self, *arguments):
        patcher = mock.patch.object(*arguments)
        patcher.start()
        self.addCleanup(patcher.stop)

    def worked(self, kind, **job):
        with (
            Sandbox(kind, ()).cell() as cell,
            socket.create_server(("127.0.0.1", 0)) as listener,
            socket.socket(socket.AF_UNIX) as neighbour,
        ):
            neighbour.bind(str(self.folder / "listener"))
            neighbour.listen()
            (self.folder / "listener").chmod(0o777)
            program = cell.folder / "program"
            program.write_bytes(self.program.read_bytes())
            program.chmod(0o750)
            os.chown(program, cell.owner or 0, cell.owner or 0)
            words = (self.folder, listener.getsockname()[1], self.device)
            ending = cell.run(["./program", *map(str, words)], Limits(5), **job)
        (self.folder / "listener").unlink()
        self.assertEqual(ending.fault(), "", ending.output)
        return set(ending.output.splitlines())

    def test_without_a_sandbox_everything_works(self):
        self.assertEqual(len(self.worked("none")), PROGRAM.count('  say("'))

    def test_seccomp_alone_lets_a_program_leave_nothing(self):
        with without_landlock():
            self.assertEqual(self.worked("user"), {"read"})

    def test_without_landlock_a_compilers_leftovers_are_removed(self):
        with without_landlock():
            worked = self.worked("user", writes=True)
        self.assertLessEqual({"own folder", "file", "folder"}, worked)
        self.assertFalse(worked & {"network", "neighbour", "queue", "key", "link"})
        self.assertEqual(list(self.folder.glob("kept*")), [])

    def test_without_landlock_there_is_no_gpu(self):
        with without_landlock(), self.assertRaisesRegex(ToolError, "needs Landlock"):
            self.worked("user", gpu=True)

    def test_with_landlock(self):
        self.assertEqual(self.worked("user"), set())
        self.assertEqual(self.worked("user", writes=True), {"own folder", "own mode"})
        self.assertEqual(self.worked("user", gpu=True), DRIVER)

    def test_bubblewrap_has_no_keyring_and_wsls_device_only_with_a_gpu(self):
        within_namespaces = {"queue", "driver's socket", "thread's name"}
        self.assertEqual(self.worked("bubblewrap"), within_namespaces)
        self.assertEqual(self.worked("bubblewrap", gpu=True), {"queue", *DRIVER})

    def test_no_process_outlives_its_job(self):
        script = "(setsid sleep 60 || sleep 60) >&- 2>&- & sleep 0.2"
        with Sandbox("user", ()).cell() as cell:
            self.assertEqual(cell.run(["sh", "-c", script], Limits(5)).fault(), "")
            for _ in range(100):
                if not (memory := sum(process.family(-1, cell.runner).values())):
                    break
                time.sleep(0.05)
            self.assertEqual(memory, 0)

    def test_the_trial_passes(self):
        secret = self.write("secret/solution.cu", "")
        for kind in ("bubblewrap", "user"):
            self.assertEqual(Sandbox(kind, (), [secret.parent]).obstacle(), "")
        with without_landlock():
            obstacle = Sandbox("user", (), [secret.parent]).obstacle()
            self.assertIn(f"could read {secret}; chmod", obstacle)
            secret.parent.chmod(0o700)
            self.assertEqual(Sandbox("user", (), [secret.parent]).obstacle(), "")

    def test_the_trial_finds_each_gap_in_the_filter(self):
        self.patch(confine, "landlock_version", lambda: 0)
        whole = seccomp.assembled
        gaps = {
            "use the network": ("socket", "connect"),
            "leave a file in /tmp": ("open", "openat"),
            "leave a message in System V IPC": ("msgget",),
        }
        for complaint, calls in gaps.items():

            def leaky(rules, machine, calls=calls):
                return whole(
                    {n: r for n, r in rules.items() if n not in calls}, machine
                )

            with mock.patch.object(seccomp, "assembled", leaky):
                obstacle = Sandbox("user", ()).obstacle()
            self.assertEqual(obstacle, f"a submission could {complaint}")

    def test_it_refuses_if_the_filter_cannot_be_installed(self):
        self.patch(seccomp, "assembled", lambda *_: b"\xff" * 8)
        with self.assertRaisesRegex(ToolError, "cannot install the seccomp filter"):
            Sandbox("user", ()).require()
        with Sandbox("user", ()).cell() as cell:
            self.assertNotIn("open", cell.run(["echo", "open"], Limits(5)).output)

    def test_it_refuses_on_a_machine_without_a_filter(self):
        self.patch(platform, "machine", lambda: "riscv64")
        with self.assertRaisesRegex(ToolError, "no seccomp filter for riscv64"):
            Sandbox("user", ()).require()


if __name__ == "__main__":
    if os.geteuid() != 0:
        skip("only root can run a program as another user")
    if not confine.landlock_version():
        skip("needs a kernel with Landlock")
    main("c++", "bwrap", "ipcmk")
