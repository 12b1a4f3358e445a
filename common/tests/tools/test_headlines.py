"""The README's figures are those of the recorded results."""

import unittest

from book.headlines import HEADLINES, IN_README, generated_files
from scripting import ROOT, main


class Headlines(unittest.TestCase):
    def test_the_readme_and_its_plot_are_current(self):
        files = generated_files()
        for name, text in files.items():
            remedy = "run PYTHONPATH=common/tools python3 -m book.headlines"
            self.assertEqual((ROOT / name).read_text(), text, remedy)
        for name, rows in ("README.md", IN_README), ("book/docs/results.md", HEADLINES):
            self.assertEqual(files[name].count(" at `--size "), len(rows))


if __name__ == "__main__":
    main()
