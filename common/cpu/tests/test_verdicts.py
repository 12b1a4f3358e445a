"""stepwise-cc refuses what nvcc refuses, at the user's line, and accepts the rest."""

import os
import re
import shutil
import unittest
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from scripting import Scratch, main, run, stepwise_cc

VERDICTS = Path(__file__).parent / "verdicts"


def programs(name):
    """Yields each one's heading, flags and text."""
    for case in (VERDICTS / f"{name}.txt").read_text().split("\n== ")[1:]:
        heading, text = case.split("\n", 1)
        words, _, flags = heading.partition(": ")
        yield words, flags.split(), f"#include <cassert>\n#include <cstdio>\n{text}"


class Verdicts(Scratch):
    def compile_all(self, name, compiler):
        def compile_one(numbered):
            number, (words, flags, text) = numbered
            source = self.write(f"{number}/a.cu", text)
            stage = [] if "int main" in text else ["-c"]
            return words, text, compiler(*flags, *stage, "a.cu", cwd=source.parent)

        with ThreadPoolExecutor(os.cpu_count()) as pool:
            outcomes = list(pool.map(compile_one, enumerate(programs(name))))
        self.assertGreater(len(outcomes), 15)
        return outcomes

    def test_refused(self):
        for words, text, done in self.compile_all("refused", stepwise_cc):
            with self.subTest(words, text=text):
                line = text[: text.index("// here")].count("\n") + 1
                self.assertEqual(done.returncode, 1, done.stderr)
                places = set(re.findall(r"^(\S+?:\d+):.* error: ", done.stderr, re.M))
                self.assertEqual(places, {f"a.cu:{line}"}, done.stderr)
                self.assertIn(words, done.stderr)

    def test_accepted(self):
        for words, _, done in self.compile_all("accepted", stepwise_cc):
            with self.subTest(words):
                self.succeeds(done)

    @unittest.skipUnless(shutil.which("nvcc"), "there is no nvcc")
    def test_nvcc_agrees(self):
        def nvcc(*arguments, cwd):
            return run("nvcc", "-std=c++17", "-arch=sm_75", *arguments, cwd=cwd)

        for name in ("refused", "accepted"):
            for words, text, done in self.compile_all(name, nvcc):
                with self.subTest(words, text=text):
                    self.assertEqual(
                        done.returncode == 0, name == "accepted", done.stderr
                    )


if __name__ == "__main__":
    main()
