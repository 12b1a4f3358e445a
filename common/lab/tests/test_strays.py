"""What an instructor has left lying about stays out of the kit. New work goes in."""

import re
import shutil

from answers import LAB, SOLUTION, TILED
from kits import Instructor, exercise_answers, files_of
from scripting import ROOT, main

UNMARKED = re.sub(r".*(answer\]|//>).*\n", "", SOLUTION)
KERNEL = UNMARKED[UNMARKED.index("__global__") : UNMARKED.index("void launch")]
HIDDEN = (LAB / "hidden.ini").read_text()
EXERCISES = (ROOT / "book/chapters/matmul/exercises.tex").read_text()
ANSWER = max(exercise_answers(), key=len)
STEP = (LAB.parent / "02_naive.cu").read_text()
QUESTION = (ROOT / "chapters/02_memory/exam/sectors.py").read_text()

STRAYS = {
    "chapters/02_memory/exam_old/sectors.py": QUESTION,
    "common/tools/exam/sectors.py": QUESTION,
    "book/docs/quiz.md": re.sub("(?m)^", "> ", QUESTION),
    "chapters/02_memory/quiz.py": "def question(draw: Draw) -> Question: ...",
    "book/docs/midterm_moodle.xml": "<quiz/>",
    "chapters/03_matmul/09_linear.cu": SOLUTION,
    "chapters/03_matmul/10_unmarked.cu": UNMARKED,
    "chapters/03_matmul/11_other_answer.cu": TILED,
    "chapters/03_matmul/12_pasted.cu": STEP + KERNEL.replace("\n", "\n\t"),
    "chapters/03_matmul/13_set_aside.cu": STEP + re.sub("(?m)^", "// ", KERNEL),
    "chapters/03_matmul/lab/mine.cu": UNMARKED,
    "chapters/03_matmul/lab/notes.md": "Use tiles.",
    "chapters/03_matmul/lab_old/linear.cu": SOLUTION,
    "chapters/03_matmul/tests/linear.cu": UNMARKED,
    "chapters/03_matmul/kernels/linear.cuh": KERNEL,
    "chapters/03_matmul/harness/linear.hpp": UNMARKED,
    "chapters/03_matmul/lab/kernels/tiles.cuh": "__device__ void hint() {}",
    "common/lab/grader/linear.py": UNMARKED,
    "chapters/03_matmul/linear.cu~": SOLUTION,
    "chapters/03_matmul/linear.txt": UNMARKED,
    "chapters/03_matmul/02_naive copy.cu": STEP,
    "chapters/scribble.cu": "__global__ void scribble() {}",
    "common/stepwise/kernel.hpp": KERNEL,
    "linear.cu": SOLUTION,
    "grades.csv": "student,score",
    "chapters/03_matmul/hidden.ini": HIDDEN,
    "chapters/03_matmul/hidden.txt": HIDDEN,
    "chapters/03_matmul/last_term.txt": "[task linear]\n# old\nhidden =\n  1x2x3\n",
    "book/docs/cases.md": HIDDEN.partition("=")[2],
    "book/exercises.tex": EXERCISES,
    "book/chapters/matmul/exercises_old.tex": EXERCISES,
    "book/chapters/matmul/exercises.txt": EXERCISES,
    "book/chapters/matmul/answers.tex": ANSWER,
    "book/quiz.tex": "\\exercise{Why?}{So.}",
    "book/stepwise-cuda-instructor.pdf": "%PDF",
}


class Strays(Instructor):
    def exported(self, name):
        said = self.succeeds(self.export(name)).stderr
        return files_of(self.folder / name), set(re.findall("Left out (.*?): ", said))

    def test_nothing_of_the_project_is_taken_for_a_stray(self):
        files, left = self.exported("kit")
        self.assert_leaks_nothing(self.folder / "kit")
        # A checkout may hold a developer's own files, which git does not know.
        known = set(files_of(self.tree))
        if (ROOT / ".git").exists():
            known &= set(self.git("ls-files", "-z", cwd=ROOT).split("\0"))
        private = r"hidden\.ini$|^common/lab/(.*/)?tests/|^\.ci/|_cache/|__pycache__"
        private += r"|/lab/answers/|^\.github/|^(chapters/\w+|common/tests)/exam/"
        missing = [name for name in known - set(files) if not re.search(private, name)]
        self.assertEqual((missing, left & known), ([], set()))

    def test_strays_stay_behind_and_are_named_even_if_committed(self):
        clean, left_before = self.exported("clean")
        for name, text in STRAYS.items():
            self.write(f"tree/{name}", text)
        (self.tree / "book/wide.txt").write_text(UNMARKED, encoding="utf-16")
        (self.tree / "book/link.md").symlink_to(LAB / "linear.cu")
        strays = {*STRAYS, "book/wide.txt", "book/link.md", *left_before}
        for kit in ("unpacked", "committed"):
            if kit == "committed":
                for words in ("init", "add .", "commit -m all"):
                    self.git(*words.split())
            files, left = self.exported(kit)
            self.assertEqual(left, strays)
            self.assertEqual(files.keys(), clean.keys())
            self.assertEqual([name for name in files if files[name] != clean[name]], [])

    def test_a_new_step_lab_and_chapter_go_out_uncommitted(self):
        self.git("init")
        lab = self.tree / "chapters/90_mine/lab"
        shutil.copytree(self.tree / "chapters/04_reduction/lab", lab)
        new = {
            "chapters/03_matmul/09_mine.cu": '#include "kernels/mine.cuh"\n' + STEP,
            "chapters/03_matmul/kernels/mine.cuh": "__device__ void mine() {}",
            "chapters/90_mine/00_intro.cu": '#include "harness/mine.hpp"\n',
            "chapters/90_mine/harness/mine.hpp": "int reference();",
            "chapters/90_mine/vendor.cu": STEP,
            "chapters/90_mine/tests/kernels.cu": "__global__ void test() {}",
            "book/chapters/90_mine.tex": "\\exercise{Why?}{So.}\\answers",
        }
        for name, text in new.items():
            self.write(f"tree/{name}", text)
        files, _ = self.exported("kit")
        new["book/chapters/90_mine.tex"] = "\\exercise{Why?}{}"
        self.assertEqual({name: files[name].decode() for name in new}, new)
        self.assertEqual(
            files_of(self.folder / "kit/chapters/90_mine/lab"),
            files_of(self.folder / "kit/chapters/04_reduction/lab"),
        )
        self.assert_leaks_nothing(self.folder / "kit")

    def test_a_lab_may_ask_for_a_kernel_that_the_book_prints(self):
        tiled = "chapters/03_matmul/03_tiled.cu"
        kernel = re.split(r"// \[/?kernel\]\n", (ROOT / tiled).read_text())[1]
        text = f"// [answer]\n{kernel}// [/answer]\n"
        self.write("tree/chapters/03_matmul/lab/linear.cu", text)
        self.assertIn(tiled, self.exported("kit")[0])

    def test_there_is_no_kit_if_it_needs_a_file_that_holds_an_answer(self):
        for name, text, message in [
            ("03_matmul/lab/cases.cpp", KERNEL, "students need .*cases.cpp"),
            ("03_matmul/02_naive.cu", STEP + KERNEL, "tex needs .*02_naive.cu"),
            ("03_matmul/matmul.hpp", KERNEL, "needs .*matmul.hpp.*linear.cu"),
            ("03_matmul/lab/linear.cu", UNMARKED, "its starter is the solution"),
        ]:
            with self.subTest(name):
                self.write(f"tree/chapters/{name}", text)
                done = self.export("kit")
                shutil.copy(ROOT / "chapters" / name, self.tree / "chapters" / name)
                self.assertRegex(self.exits(2, done).stderr, message)
                self.assertFalse((self.folder / "kit").exists())


if __name__ == "__main__":
    main("make", "git")
