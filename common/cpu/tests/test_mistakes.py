"""A beginner's mistake ends as it did on a card, and the checker names its lines."""

import json
import re
from pathlib import Path

from marks import marked_lines

from scripting import Scratch, main, run, stepwise_cc

FOLDER = Path(__file__).parent / "mistakes"
SOURCES = sorted(FOLDER.glob("*.cu"))


class Mistakes(Scratch):
    def outcomes(self, *flags):
        """Yields each case's name, the words that it expects, and its run."""
        program = self.folder / "mistakes"
        self.succeeds(stepwise_cc(*flags, "-arch=sm_90", *SOURCES, "-o", program))
        for line in run(program).stdout.splitlines():
            name, plain, checked = line.split("\t")
            yield name, checked if flags else plain, run(program, name)

    def test_a_plain_run_ends_as_on_the_card(self):
        recorded = json.loads((FOLDER / "recorded.json").read_text())["cases"]
        for name, words, done in self.outcomes():
            with self.subTest(name):
                outcome = {"status": done.returncode, "output": done.stdout}
                self.assertEqual(outcome, recorded.pop(name), done.stderr)
                self.assertIn(words, done.stderr)
                self.assertEqual(bool(words), bool(done.stderr), done.stderr)
        self.assertEqual(recorded, {})

    def test_the_checker_says_it_once_and_names_the_lines(self):
        marks = marked_lines(SOURCES)
        for name, words, done in self.outcomes("--check"):
            with self.subTest(name):
                self.assertIn(words, done.stderr)
                self.assertEqual(bool(words), bool(done.stderr), done.stderr)
                found = bool(marks[name]) and not words.startswith("note")
                self.assertEqual(done.returncode, 3 if found else 0, done.stderr)
                self.assertEqual(done.stderr.count("Usual mend"), bool(marks[name]))
                blamed = r"(?:by .*|in a kernel)\n    at .*?(\w+\.cu:\d+)"
                lines = set(re.findall(blamed, done.stderr))
                self.assertEqual(lines, marks[name], done.stderr)


if __name__ == "__main__":
    main()
