"""Threads that repeat each other's work are not parallel. Those that share it are."""

import unittest
from dataclasses import replace

from grader.catalogue import Case, find_lab
from grader.grader import Grader
from grader.marks import total
from grader.sandbox import Sandbox
from grader.submissions import Work
from grader.toolchain import Toolchain
from scripting import main

LAB = find_lab("memory")
SERIAL = (LAB.folder / "answers" / "serial.cu").read_text()
REPEATS = SERIAL.replace("<<<1, 1>>>", "<<<2, 32>>>")
# One thread of this is right too, and its blocks store the same values.
IN_A_BLOCK = REPEATS.replace("i = 0;", "i = threadIdx.x;").replace(
    "++i", "i += blockDim.x"
)


def marked(text):
    grader = Grader(LAB, Toolchain(gpu=False), Sandbox("none", ()))
    task = LAB.tasks[0]
    small = replace(task, visible=task.visible[:4], counted=Case("1x64x64"))
    return grader.grade_task(small, Work({"turn.cu": text}))


class Parallel(unittest.TestCase):
    def test_repeating_the_whole_work_earns_what_one_thread_earns(self):
        items = marked(REPEATS)
        self.assertIn("one thread does as much as it would alone", items[0].summary)
        self.assertEqual(total(items), total(marked(SERIAL)))

    def test_sharing_it_within_each_block_is_only_slow(self):
        items = marked(IN_A_BLOCK)
        self.assertIn("It has a note", [item.summary[:13] for item in items])
        self.assertNotIn("not parallel", [item.kind for item in items])


if __name__ == "__main__":
    main()
