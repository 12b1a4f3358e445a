"""The limits on a job's time and memory, and its second try."""

import os
import signal
import subprocess
import sys
import tempfile
import time
import unittest

from grader.process import MIB, Limits, exceeds, family, run
from grader.sandbox import Sandbox
from scripting import main

GRADER = """
from grader.process import Limits, run
print(flush=True)
print(run(["/bin/sleep", "{}"], Limits(1), {{}}).fault())
"""
# Its child waits at a pipe, just before it would become another program.
STARTS = """
import os, sys
own = bytearray(b"x") * (60 << 20)
wait = (os.POSIX_SPAWN_OPEN, 0, sys.argv[1], os.O_RDONLY, 0)
os.posix_spawn("/bin/true", ["true"], {}, file_actions=[wait])
"""


class Clock(unittest.TestCase):
    def fault(self, job_seconds, pause):
        command = [sys.executable, "-c", GRADER.format(job_seconds)]
        with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as grader:
            grader.stdout.readline()
            time.sleep(0.3)
            grader.send_signal(signal.SIGSTOP)
            time.sleep(pause)
            grader.send_signal(signal.SIGCONT)
            return grader.stdout.read().strip()

    def test_a_job_that_sleeps_is_ended(self):
        self.assertEqual(self.fault(60, pause=0), "did not finish within 1 s")

    def test_a_suspended_grader_costs_the_job_nothing(self):
        self.assertEqual(self.fault(5, pause=4.2), "")


class Memory(unittest.TestCase):
    def fault(self, script):
        script = f"import os, time; own = bytearray(b'x') * (60 << 20); {script}"
        return run([sys.executable, "-c", script], Limits(5, 100 * MIB), {}).fault()

    def test_what_a_job_shares_with_its_children_counts_once(self):
        self.assertEqual(self.fault("os.fork(); time.sleep(0.7)"), "")

    def test_starting_other_programs_adds_nothing(self):
        script = "[os.system('') for _ in range(1000)]"
        self.assertEqual(self.fault(script), "")

    def test_a_program_that_is_caught_starting_has_no_memory(self):
        with tempfile.TemporaryDirectory() as folder:
            os.mkfifo(gate := f"{folder}/gate")
            with subprocess.Popen([sys.executable, "-c", STARTS, gate]) as job:
                while len(sizes := family(job.pid, None)) < 2 and job.poll() is None:
                    time.sleep(0.05)
                is_over = exceeds(family(job.pid, None), 100 * MIB)
                os.close(os.open(gate, os.O_WRONLY))
        self.assertEqual((len(sizes), is_over), (2, False))

    def test_a_process_that_ends_during_a_look_has_none(self):
        with subprocess.Popen(["true"]) as job:
            pass
        self.assertFalse(exceeds({job.pid: 200 * MIB}, 100 * MIB))

    def test_what_a_child_has_of_its_own_counts(self):
        script = "os.fork(); own = bytearray(b'y') * (60 << 20); time.sleep(9)"
        self.assertEqual(self.fault(script), "used more than 100 MiB of memory")


class SecondTry(unittest.TestCase):
    def test_a_job_that_is_killed_starts_again_from_the_same_streams(self):
        job = "cat >&$0; [ -e tried ] && exit; touch tried; echo more >&$0; kill -9 $$"
        with (
            Sandbox("none", ()).cell() as cell,
            tempfile.TemporaryFile(buffering=0) as question,
            tempfile.TemporaryFile() as reply,
        ):
            question.write(b"all")
            command = ["bash", "-c", job, str(reply.fileno())]
            self.assertEqual(cell.run(command, Limits(5), (question, reply)).status, 0)
            self.assertEqual(reply.read(), b"all")


if __name__ == "__main__":
    main()
