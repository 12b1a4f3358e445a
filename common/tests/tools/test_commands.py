"""The recording of chapter 16's scripts, with a stand-in for make pytorch."""

import contextlib
import io

from book.figures import command_definitions
from manifest import ToolError
from measure.commands import read_commands, record, wanted
from measure.staleness import is_stale
from scripting import Scratch, main

TIMING = "make pytorch E=timing"
TEXT = r"""
\newcommand{\ms}[2]{\rawscripted{timing}{#1}{#2}} \rawscripted{timing}{a}{b}
\shell{cpu}{make pytorch E=tensors}
% \rawscripted{unused}{a}{b}
"""


class Scripts(Scratch):
    def setUp(self):
        super().setUp()
        self.write("book/chapters/16_pytorch.tex", TEXT)
        self.write("book/results/commands.json", '{"format": 1, "commands": []}')
        self.write("chapters/16_pytorch/python/04_timing.py", "print()\n")
        self.write("build/gpu/steps.tsv", "")
        self.write("build/gpu/bin/stepwise-card", """#!/bin/sh\necho '{"name": "A"}'""")

    def recorded(self, recipe):
        self.write("Makefile", f"pytorch:\n\t{recipe}\n")
        with contextlib.redirect_stdout(io.StringIO()):
            record(self.folder, "gpu")
        return read_commands(self.folder)

    def test_a_script_whose_times_are_quoted_is_wanted_on_the_gpu(self):
        self.assertEqual(wanted(self.folder, "gpu"), [TIMING])
        self.assertEqual(wanted(self.folder, "cpu"), ["make pytorch E=tensors"])

    def test_its_times_reach_the_book(self):
        entries = self.recorded("echo '$(E) $(BACKEND) 4x32: ours 1.5, torch 2e-05'")
        lookups = command_definitions(entries, self.folder)
        for ending in ("ours}{1.5}", "torch}{2e-05}"):
            self.assertIn(f"raw/shell/gpu/{TIMING}/timing gpu 4x32/{ending}", lookups)

    def test_where_it_cannot_run_the_earlier_output_stays(self):
        self.assertEqual(self.recorded("exit 77"), [])
        earlier = self.recorded("echo times")
        self.assertEqual(earlier[0]["output"], f"$ {TIMING}\ntimes\n")
        self.assertEqual(self.recorded("exit 77"), earlier)

    def test_its_record_is_stale_once_a_kernel_or_the_binding_has_changed(self):
        step, binding = "chapters/15_a/01_b.cu", "chapters/16_pytorch/binding/c.cpp"
        self.write("chapters/16_pytorch/python/build.py", f'STEP = "{step}"')
        self.write(step, "int a;")
        for name in (step, binding):
            (entry,) = self.recorded("echo times")
            self.assertFalse(is_stale(self.folder, entry))
            self.write(name, "int b;")
            self.assertTrue(is_stale(self.folder, entry))

    def test_a_script_that_fails_stops_the_recording(self):
        with self.assertRaisesRegex(ToolError, "E=timing' failed"):
            self.recorded("exit 1")


if __name__ == "__main__":
    main("make")
