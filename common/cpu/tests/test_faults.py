"""Each faulty kernel is caught at its marked lines, and its mended twin is clean."""

import re
from pathlib import Path

from marks import marked_lines

from scripting import Scratch, main, run, stepwise_cc

SOURCES = sorted((Path(__file__).parent / "faults").glob("*.cu"))


class Faults(Scratch):
    def test_every_case(self):
        program = self.folder / "faults"
        self.succeeds(stepwise_cc("--check", *SOURCES, "-o", program))
        cases = dict(line.split("\t") for line in run(program).stdout.splitlines())
        marks = marked_lines(SOURCES)
        self.assertEqual(cases.keys(), marks.keys())
        self.assertGreaterEqual(len(cases), 25)

        for name, headline in cases.items():
            with self.subTest(name):
                faulty = run(program, name, "faulty")
                self.assertEqual(faulty.returncode, 3, faulty.stderr)
                self.assertIn(headline, faulty.stderr)
                self.assertIn("Usual mend: ", faulty.stderr)
                blamed = (
                    r"(?:thread \d+ of block \d+.*|the host)\n    at .*?(\w+\.cu:\d+)"
                )
                lines = set(re.findall(blamed, faulty.stderr))
                self.assertEqual(lines, marks[name], faulty.stderr)
                self.assertLess(
                    faulty.stderr.count("checker: "), 6, "repeats are folded"
                )

                mended = run(program, name, "mended")
                self.assertEqual((mended.returncode, mended.stderr), (0, ""))


if __name__ == "__main__":
    main()
