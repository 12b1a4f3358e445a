"""The grader's readers and writers, without compiling anything."""

import io
import shutil
import time
import zipfile

from answers import LAB
from grader.catalogue import find_lab, read_lab
from grader.counts import bytes_loaded, read_kernels
from grader.exercises import without_answers
from grader.gradebook import Gradebook
from grader.lms.student import Student
from grader.marks import share_of_bands
from grader.rules import check_sources
from grader.starter import public_starter, starter
from grader.submissions import read_submission
from manifest import ToolError
from scripting import Scratch, main

MATMUL = find_lab("matmul")


class Submissions(Scratch):
    def work(self):
        return read_submission(MATMUL, self.folder)["linear"]

    def test_any_usual_encoding_gives_the_same_text(self):
        for encoding in ("utf-8", "utf-8-sig", "utf-16"):
            (self.folder / "linear.cu").write_bytes("// é\r\nx\r\n".encode(encoding))
            self.assertEqual(self.work().files, {"linear.cu": "// é\nx\n"})

    def test_a_whole_tree_yields_the_edited_file_and_its_headers(self):
        self.write("kit/chapters/lab/linear.cu", starter(LAB / "linear.cu"))
        self.write("kit/chapters/02_naive.cu", "a step")
        self.write("kit/work/Linear.CU", "mine")
        self.write("kit/work/tiles.cuh", "my header")
        self.write("__MACOSX/kit/work/linear.cu", "litter")
        self.assertEqual(
            self.work().files, {"linear.cu": "mine", "tiles.cuh": "my header"}
        )

    def test_a_platforms_renaming_is_seen_through(self):
        self.write("ada_17_linear-2.cu", "mine")
        self.write("scratch.cu", "other")
        self.assertEqual(self.work().files, {"linear.cu": "mine"})

    def test_what_lies_beside_an_answer_does_not_spoil_it(self):
        self.write("linear.cu", starter(LAB / "linear.cu"))
        self.write("linearFixed.cu", "mine")
        self.write("report.zip", "not an archive")
        self.write("extra/json.hpp", " " * (2 << 20))
        self.assertEqual(self.work().files, {"linear.cu": "mine"})

    def test_two_candidates_are_not_guessed_between(self):
        self.write("old/linear.cu", "one")
        self.write("new/linear.cu", "two")
        self.assertIn("new/linear.cu, old/linear.cu", self.work().fault)

    def test_links_are_not_followed(self):
        (self.folder / "linear.cu").symlink_to(LAB / "linear.cu")
        (self.folder / "lab").symlink_to(LAB)
        self.assertEqual(self.work().fault, "linear.cu was not handed in")

    def test_bad_archives_are_named(self):
        path = self.write("a.zip", "not an archive")
        self.assertEqual(self.work().fault, "a.zip is not a zip file that can be read")
        with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as big:
            big.writestr("linear.cu", " " * (2 << 20))
        self.assertEqual(self.work().fault, "a.zip/linear.cu is larger than 1 MiB")
        with zipfile.ZipFile(path, "w", zipfile.ZIP_BZIP2) as unbounded:
            unbounded.writestr("linear.cu", "mine")
        self.assertIn("not a zip file that can be read", self.work().fault)

    def test_unclosed_comments_are_read_in_linear_time(self):
        start = time.process_time()
        check_sources(["/* " * 300_000, '"\\' * 300_000])
        self.assertLess(time.process_time() - start, 2)


class Table(Scratch):
    def test_settings_are_fixed_by_the_first_mark(self):
        Gradebook(self.folder, MATMUL, "gpu", "seed")
        Gradebook(self.folder, MATMUL, "cpu", "").store(Student("1", "a"), "key", [])
        with self.assertRaisesRegex(ToolError, "graded with L=matmul BACKEND=cpu"):
            Gradebook(self.folder, MATMUL, "gpu", "seed")

    def test_counts_that_the_profiler_cannot_have_sent_are_void(self):
        good = b'{"name": "k", "limit": "DRAM", "global loads cost": 3}\n'
        self.assertEqual(bytes_loaded(read_kernels(io.BytesIO(good * 2))), 192)
        numbers = [good.replace(b"3", n) for n in (b"-3", b"NaN", b'"3"', b"9" * 400)]
        for bad in (*numbers, b"[" * 10**5, b"7", b"{}", b"\xff", good * 10**5):
            self.assertEqual(read_kernels(io.BytesIO(good + bad)), [])

    def test_a_later_format_is_refused(self):
        self.write("settings.json", '{"format": 2}')
        with self.assertRaisesRegex(ToolError, "has format 2"):
            Gradebook(self.folder, MATMUL, "cpu", "seed")

    def test_a_bands_limit_belongs_to_it(self):
        shares = [share_of_bands(ratio, (2, 4)) for ratio in (0.1, 2, 2.01, 4, 4.01)]
        self.assertEqual(shares, [1, 1, 0.5, 0.5, 0])


class Authoring(Scratch):
    def test_hidden_cases_follow_the_seed(self):
        task = MATMUL.tasks[0]
        self.assertEqual(task.hidden("one"), task.hidden("one"))
        self.assertFalse(set(task.hidden("one")) & set(task.hidden("two")))
        self.assertNotEqual(*([c.text for c in task.hidden(seed)] for seed in "12"))

    def test_a_faulty_description_is_named(self):
        for name, right, wrong, cause in [
            ("lab.ini", "hours", "hour", "lab.ini: 'hours' is missing"),
            ("lab.ini", "bands", "band", "no setting 'band'"),
            ("lab.ini", "sms = 2", "weights = cache 1", "'cache 1' is not one of sec"),
            ("lab.ini", "2x3x4", "2 by 3", "'2 by 3' is not a case"),
            ("lab.ini", "1.5 3 6", "3 2", "bands are rising"),
            ("hidden.ini", "2..9x2", "9..2x2", "hidden.ini.*range 9..2 is empty"),
        ]:
            shutil.copytree(LAB, self.folder, dirs_exist_ok=True)
            self.write(name, (LAB / name).read_text().replace(right, wrong))
            with self.subTest(cause), self.assertRaisesRegex(ToolError, cause):
                read_lab("matmul", self.folder)

    def test_the_starter(self):
        text = "a\n  // [answer]\n  //> b\n  secret\n  // [/answer]\nc\n"
        self.assertEqual(starter(self.write("a.cu", text)), "a\n  b\nc\n")
        for faulty in ("x\n", "// [answer]\nx\n", "//[answer]\nx\n// [/answer]\n"):
            with self.subTest(faulty), self.assertRaises(ToolError):
                public_starter(self.write("a.cu", faulty))

    def test_answers_are_cut_whatever_their_braces(self):
        text = "\\exercise{Q {a} \\}}\n  {A \\{ {b} % }\n c}\nOn.\n\\answers\n"
        self.assertEqual(without_answers(text), "\\exercise{Q {a} \\}}{}\nOn.\n")


if __name__ == "__main__":
    main()
