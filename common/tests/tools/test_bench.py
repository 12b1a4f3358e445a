"""What make bench runs and records."""

import json
import sys

from mock_build import MockBuild
from scripting import main, run


class Bench(MockBuild):
    def bench(self, *chosen):
        command = [
            sys.executable,
            "-m",
            "measure.bench",
            "--root",
            self.folder,
            *chosen,
        ]
        return run(*command, env={"PATH": str(self.folder)})

    def record(self, name):
        return json.loads(
            (self.folder / f"book/results/mock-gpu-1/{name}.json").read_text()
        )

    def test_steps_alternate_with_the_library(self):
        self.write(
            "book/a.tex", r"\transcript{sum_fast}{--size 3} % \transcript{sum_slow}{}"
        )
        other_card = self.write("book/results/other/sum_fast.json", "kept")
        self.assertIn("[2/3] sum_fast 16", self.succeeds(self.bench()).stdout)
        order = [call.split()[0] for call in self.calls() if "[8]" in call]
        self.assertEqual(
            order, ["sum_vendor", "sum_slow", "sum_vendor", "sum_fast", "sum_vendor"]
        )

        record = self.record("sum_fast")
        self.assertEqual(record["runs"][1]["baseline_ms"], [2, 2])
        self.assertEqual(record["card"]["toolkit"], "13.0")
        self.assertEqual(record["command"], "make bench")
        self.assertEqual(list(record["transcripts"]), ["--size 3"])
        self.assertIn("unavailable", self.record("sum_slow")["runs"][1])
        self.assertEqual(
            self.record("sum_intro")["transcripts"], {"": "speed-up: 2.5\n"}
        )
        self.assertEqual(other_card.read_text(), "kept")

    def test_further_runs_carry_their_flags(self):
        self.succeeds(self.bench("sum_fast"))
        for name in ("sum_fast", "sum_vendor"):
            call = f"{name} [--size] [16] [--terms] [equal] [--json]"
            self.assertIn(call, self.calls())
        run = self.record("sum_fast")["runs"][2]
        self.assertEqual((run["size"], run["flags"]), ("16", "--terms equal"))

    def test_counters_leave_out_the_warm_up_and_add_up_by_kernel(self):
        launches = [("a", 900), ("a", 900), ("b", 900), ("a", 1), ("a", 2), ("b", 7)]
        lines = ['"ID","Kernel Name","Metric Name","Metric Value"'] + [
            f'"{i}","void x::{name}<y::z>(int)","gpu__time_duration.sum","{time}"'
            for i, (name, time) in enumerate(launches)
        ]
        self.write("ncu", "#!/bin/sh\n" + "".join(f"echo '{x}'\n" for x in lines))
        self.succeeds(self.bench("sum_fast"))
        record = self.record("sum_fast")
        self.assertEqual(record["counters"], {"nanoseconds": 7})
        self.assertEqual(record["kernels"]["a"]["nanoseconds"], 3)

    def test_a_step_of_many_launches_gets_the_mean_of_its_first(self):
        lines = ['"ID","Kernel Name","Metric Name","Metric Value"'] + [
            f'"{i}","{"ab"[i % 2]}(int)","gpu__time_duration.sum","{i % 4}"'
            for i in range(300)
        ]
        self.write("ncu", "#!/bin/sh\n" + "".join(f"echo '{x}'\n" for x in lines))
        self.succeeds(self.bench("sum_fast"))
        record = self.record("sum_fast")
        self.assertEqual(record["counters"], {})
        self.assertEqual(record["kernels"]["b"], {"mean_nanoseconds": 2})

    def test_a_failure_that_the_book_shows_must_happen(self):
        self.write("book/a.tex", r"\failure{sum_intro}{bad}")
        self.assertIn("bad ended with status 0", self.bench("sum_intro").stderr)
        self.program("sum_intro", "[ $# = 0 ] || { echo a; echo why >&2; exit 2; }")
        self.succeeds(self.bench("sum_intro"))
        shown = self.record("sum_intro")["transcripts"]["bad"]
        self.assertEqual(shown, "a\nwhy\n[exit status 2]\n")

    def test_a_step_that_cannot_run_is_recorded_so(self):
        self.program("sum_fast", "echo too old >&2; exit 77")
        self.succeeds(self.bench("sum_fast"))
        self.assertEqual(self.record("sum_fast")["runs"][0]["unavailable"], "too old")

    def test_a_wrong_step_stops_the_run_and_leaves_the_old_record(self):
        self.succeeds(self.bench("sum"))
        before = self.record("sum_fast")
        self.program("sum_fast", "echo wrong result >&2; exit 1")
        done = self.bench("sum")
        self.assertEqual(done.returncode, 1)
        self.assertIn("status 1: wrong result", done.stderr)
        self.assertEqual(self.record("sum_fast"), before)


if __name__ == "__main__":
    main()
