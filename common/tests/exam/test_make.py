"""make exam as an instructor uses it, and its choice of questions."""

import re
import shutil
from collections import Counter

from banks import KINDS
from exam.draw import Draw
from exam.plan import make_plan
from manifest import ToolError
from scripting import ROOT, Scratch, main, run

SEED = """s\N{LATIN SMALL LETTER E WITH ACUTE}cret $(id) `id` 100% ../"a'b\\{#}"""
KIND = """from exam.markup import Array, Code
from exam.question import Question, whole
def question(draw):
    return Question([{}], [whole("How many?", draw.integer(1, 99), "So.", "no.")])
"""


class Tree(Scratch):
    def setUp(self):
        super().setUp()
        (self.folder / "book").mkdir()
        self.copy_in("Makefile", "common/tools", "book/stepwise-exam.cls")
        self.copy_in(*(str(x.relative_to(ROOT)) for x in ROOT.glob("chapters/*/exam")))

    def plan(self, seed=b"seed", **settings):
        return make_plan(self.folder, Draw(seed), settings)


class Choosing(Tree):
    def test_the_numbers_are_the_same_in_every_python(self):
        """Worked out with openssl kdf and openssl mac."""
        digest = Draw.from_seed(b"seed").named("a").digest("number 1")
        self.assertEqual(digest.hex()[:16], "dcf767d271e2f745")
        drawn = Draw.from_seed(b"seed").named("a").integer(0, 255)
        self.assertEqual(drawn, digest[-1])

    def test_chapters_are_covered_evenly_and_versions_are_alike(self):
        for seed in range(5):
            plan = self.plan(bytes([seed + 1]), CHAPTERS="1-6", MINUTES="50")
            counts = Counter(kind.chapter for kind in plan.kinds)
            self.assertEqual(sorted(counts.values()), [1, 1, 2, 2, 2, 2])
            papers = plan.papers(3)
            self.assertEqual(len({(x.points, *x.questions) for x in papers}), 1)
            self.assertEqual(plan.papers(1), papers[:1])
        self.assertEqual(len(self.plan(CHAPTERS="scan").kinds), 2)
        self.assertEqual(len(self.plan(CHAPTERS="1-6", QUESTIONS="4").left_out), 2)

    def test_a_new_kind_changes_the_mark_but_no_others_numbers(self):
        settings = {"CHAPTERS": "2", "ONLY": "all", "MINUTES": "40"}
        (before,) = self.plan(**settings).papers(1)
        self.write("chapters/02_memory/exam/added.py", KIND.format('"New."'))
        (after,) = self.plan(**settings).papers(1)
        self.assertEqual(
            {x: after.questions[x] for x in before.questions}, before.questions
        )
        self.assertEqual(len(after.questions), len(before.questions) + 1)
        self.assertNotEqual(after.file, before.file)

    def test_other_settings_give_other_numbers_and_files(self):
        only = {"ONLY": "scan_doubling"}
        plans = [self.plan(**only), self.plan(b"other", **only)]
        plans.append(self.plan(**only, MINUTES="7"))
        exams = [x for plan in plans for x in (*plan.papers(2), plan.pool(1))]
        self.assertEqual(len({exam.file for exam in exams}), 9)
        self.assertEqual(len({repr(exam.questions) for exam in exams}), 9)

    def test_bad_settings_are_named(self):
        (self.folder / "chapters/90_empty").mkdir()
        for settings, words in [
            ({"CHAPTERS": "77"}, "no chapter '77'"),
            ({"CHAPTERS": "1,90"}, "90_empty/exam has no questions"),
            ({"CHAPTERS": "1", "MINUTES": "600"}, "takes 120 questions"),
            ({"MINUTES": "1h"}, "MINUTES must be a whole number from 5 to 600"),
            ({"QUESTIONS": "0"}, "QUESTIONS must be"),
            ({"CHAPTERS": "2", "ONLY": "scan_race"}, "no 'scan_race'.*memory_banks"),
        ]:
            with self.subTest(settings), self.assertRaisesRegex(ToolError, words):
                self.plan(**settings)


class Making(Tree):
    def make(self, *settings, env=None):
        return run("make", "exam", "INSTALL=0", *settings, cwd=self.folder, env=env)

    def files(self):
        return {x.name: x.read_bytes() for x in self.folder.glob("build/exams/*")}

    def text(self, ending):
        (pdf,) = self.folder.glob(f"build/exams/*{ending}.pdf")
        about = run("pdfinfo", pdf).stdout
        return about + self.succeeds(run("pdftotext", pdf, "-")).stdout

    def test_every_kind_is_printed_and_only_the_key_has_answers(self):
        self.succeeds(self.make(f"SEED={SEED}", "ONLY=all", "VARIANTS=1"))
        paper, key = self.text("paper"), self.text("key")
        (mark,) = set(re.findall(r"\bA-[A-Z2-7]{8}\b", paper + key))
        self.assertEqual(sum(mark in name for name in self.files()), 2)
        self.assertIn(f"Question {len(KINDS)}", paper)
        for word in ("Half marks", *(kind.name for kind in KINDS)):
            self.assertIn(word, key)
            self.assertNotIn(word, paper)
        self.assertNotIn("cret $", paper + key)
        self.assertEqual([name for name in self.files() if "cret" in name], [])

    def test_a_seed_is_text_and_gives_the_same_files_again(self):
        self.succeeds(self.make(f"SEED={SEED}", "CHAPTERS=2"))
        first = self.files()
        shutil.rmtree(self.folder / "build")
        env = {"LC_ALL": "C", "PYTHONHASHSEED": "1"}
        self.succeeds(self.make(f"SEED={SEED}", "CHAPTERS=memory", env=env))
        self.assertEqual((len(first), self.files()), (4, first))
        self.succeeds(self.make(f"SEED={SEED.replace('$(id)', '')}", "CHAPTERS=2"))
        self.assertEqual(len(self.files().items() | first.items()), 8)

    def test_too_little_time_gets_a_warning(self):
        done = self.make("SEED=x", "CHAPTERS=2", "QUESTIONS=2", "MINUTES=5")
        self.assertIn("about 10 minutes, not 5", self.succeeds(done).stderr)

    def test_there_is_no_default_seed(self):
        done = self.exits(2, self.make("CHAPTERS=1", env={"SEED": "for the labs"}))
        self.assertRegex(done.stderr, "needs a secret SEED.*SEED=[0-9a-f]{20}")

    def test_what_overflows_fails_the_build_and_leaves_nothing(self):
        for block in ('Code("x" * 120)', 'Array("a", range(20))', 'Code("x\\n" * 80)'):
            self.write("chapters/02_memory/exam/large.py", KIND.format(block))
            done = self.exits(2, self.make("SEED=x", "ONLY=memory_large"))
            self.assertIn("memory_large does not fit the page", done.stderr)
            self.assertEqual(self.files(), {})

    def test_it_says_if_latex_is_missing(self):
        self.tool("kpsewhich", "exit 1")
        done = self.exits(2, self.make("SEED=x", env=self.tools_first))
        self.assertIn("LaTeX is missing", done.stderr)


if __name__ == "__main__":
    main("make", "pdflatex", "latexmk", "biber", "pdftotext")
