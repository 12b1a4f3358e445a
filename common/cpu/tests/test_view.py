"""The view counts as the profiler does, and finds what the checker finds."""

import re
import signal
from pathlib import Path

from marks import marked_lines
from pages import counts_in_page, counts_in_table, data_of

from scripting import Scratch, main, run, stepwise_cc

HERE = Path(__file__).parent


class View(Scratch):
    maxDiff = None

    def build(self, flag, *sources):
        program = self.folder / flag.strip("-")
        self.succeeds(stepwise_cc(flag, *sources, "-o", program))
        return program

    def test_counts_equal_the_profilers_line_by_line(self):
        as_on_ubuntu = ["-Xcompiler", "-fstack-protector-strong"]
        source = HERE / "view" / "control.cu"
        csv = self.folder / "launches.csv"
        rows = {"STEPWISE_PROFILE_CSV": csv}
        profiler = self.build("--profile", *as_on_ubuntu, source)
        table = self.succeeds(run(profiler, env=rows)).stderr
        profiled = csv.read_text()
        done = self.succeeds(
            run(self.build("--view", source), cwd=self.folder, env=rows)
        )
        self.assertEqual(csv.read_text(), profiled, "with the predicted times")
        self.assertEqual(done.stderr, "view: wrote view.html; open it in a browser\n")
        counts = counts_in_page(self.folder / "view.html")
        self.assertEqual(dict(counts), dict(counts_in_table(table)))
        self.assertGreater(len(counts), 40)

    def test_the_checkers_cases_are_blamed_on_the_same_lines(self):
        sources = sorted((HERE / "faults").glob("*.cu"))
        program, marks = self.build("--view", *sources), marked_lines(sources)
        page = self.folder / "view.html"
        for case in run(program, cwd=self.folder).stdout.splitlines():
            name, headline = case.split("\t")
            lines = marks.pop(name)
            if name == "grid_barrier_too_large":
                continue  # it fills the predicted card, with more threads than fit here
            with self.subTest(name):
                faulty = self.exits(3, run(program, name, "faulty", cwd=self.folder))
                self.assertIn(headline, faulty.stderr)
                blamed = r"(?:of block \d+.*|the host)\n    at .*?(\w+\.cu:\d+)"
                self.assertEqual(set(re.findall(blamed, faulty.stderr)), lines)
                printed = re.findall(r"^checker: (\D.*)", faulty.stderr, re.M)
                shown = data_of(page)["findings"]["kept"]
                for line, finding in zip(printed, shown, strict=True):
                    self.assertIn(finding["headline"], line)

                self.succeeds(run(program, name, "mended", cwd=self.folder))
                self.assertEqual(data_of(page)["findings"]["kept"], [])
        self.assertEqual(marks, {})

    def test_every_ending_leaves_a_page_and_harms_no_other_file(self):
        program = self.build("--view", HERE / "view" / "endings.cu")
        statuses = {"wrong": 1, "assert": 3, "division": 3, "abort": -signal.SIGABRT}
        for way, status in statuses.items():
            with self.subTest(way):
                page = self.folder / f"{way}.html"
                self.exits(status, run(program, way, env={"STEPWISE_VIEW": page}))
                self.assertEqual(len(data_of(page)["rows"]["kept"]), 1)
                self.assertEqual(
                    data_of(page)["isCutShort"], way in ("division", "abort")
                )

        own = self.write("own.html", "<!DOCTYPE html>\n<p>Mine")
        for path in (own, self.folder, self.folder / "absent" / "page.html"):
            with self.subTest(path.name):
                done = self.exits(2, run(program, env={"STEPWISE_VIEW": path}))
                self.assertIn(f"cannot write the page to {path}", done.stderr)
        self.assertEqual(own.read_text(), "<!DOCTYPE html>\n<p>Mine")


if __name__ == "__main__":
    main()
