"""The README's figures are those of the recorded results."""

import unittest

from book.headlines import HEADLINES, generated_files
from scripting import ROOT, main


class Headlines(unittest.TestCase):
    def test_the_readme_and_its_plot_are_current(self):
        files = generated_files()
        for name, text in files.items():
            remedy = "run PYTHONPATH=common/tools python3 -m book.headlines"
            self.assertEqual((ROOT / name).read_text(), text, remedy)
        self.assertEqual(files["README.md"].count(" at `--size "), len(HEADLINES))


if __name__ == "__main__":
    main()
