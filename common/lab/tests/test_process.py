"""The clock that limits a job."""

import signal
import subprocess
import sys
import time
import unittest

from scripting import main

GRADER = """
from pathlib import Path
from grader.process import Limits, run
print(flush=True)
print(run(["/bin/sleep", "{}"], Limits(1), Path("/"), {{}}).fault())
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


if __name__ == "__main__":
    main()
