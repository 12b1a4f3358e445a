"""A build folder whose programs are small scripts, to test the tools on."""

import json

from scripting import Scratch

COLUMNS = "name chapter kind operation source largest baseline sweep also core survey"
MANIFEST = (
    "\t".join(COLUMNS.split())
    + """
sum_intro\tsum\tprogram\t-\tchapters/01_sum/00_intro.cu\t-\t\t\t\tyes\t
sum_slow\tsum\tstep\tsum\tchapters/01_sum/01_slow.cu\t8\t\t8 16\t16 --terms equal\tno\t
sum_fast\tsum\tstep\tsum\tchapters/01_sum/02_fast.cu\t-\t\t8 16\t16 --terms equal\tno\t
sum_vendor\tsum\tlibrary\tsum\tchapters/01_sum/lib.cu\t-\t\t8 16\t16 --terms equal\tno\t
"""
)
USUAL = {"device": "Mock", "size": "8", "seed": 1, "error": 0, "unit": "GB/s"}


class MockBuild(Scratch):
    def setUp(self):
        super().setUp()
        self.write("build/gpu/steps.tsv", MANIFEST)
        for row in MANIFEST.splitlines()[1:]:
            self.write(row.split("\t")[4], "int kernel;")
        self.reports("stepwise-card", name="Mock GPU/1", toolkit="13.0")
        self.program("sum_intro", "echo 'speed-up: 2.5'")
        for name, ms in (("sum_slow", 8), ("sum_fast", 1), ("sum_vendor", 2)):
            self.reports(name, **USUAL, ms=ms, rate=8 / ms)

    def program(self, name, command):
        log = f'echo "{name}$(printf " [%s]" "$@")" >>"{self.folder}/calls"'
        self.write(f"build/gpu/bin/{name}", f"#!/bin/sh\n{log}\n{command}\n")

    def reports(self, program, **fields):
        self.program(program, f"printf '%s\\n' '{json.dumps(fields)}'")

    def calls(self):
        return (self.folder / "calls").read_text().splitlines()
