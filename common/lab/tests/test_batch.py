"""make grade as a whole: folders, the table, resuming, shards and refusals."""

import shutil
import signal
import subprocess

from answers import BROKEN, NAIVE, SOLUTION, Course
from classes import CANVAS, table, zipped
from scripting import INHERITED, ROOT, main, run

CUBLAS = "#include <cublas_v2.h>\n"  # is graded at once
SBATCH = """
for word; do case $word in --array=0-*) last=${word#*=0-} ;; esac; done
for task in $(seq 0 "$last"); do SLURM_ARRAY_TASK_ID=$task sh "$word"; done
"""
FRAGILE = """
for word; do
  grep -qs -- 'breaks the machine' "$word/linear.cu" && echo 'bwrap: no' && exit 1
done
exec {bwrap} "$@"
"""


class Batch(Course):
    def test_a_download_through_make_then_resumed_then_in_shards(self):
        includes = '#include "kernels.cuh"\r\n'
        download = {
            "önestudent_101_1_linear.cu": BROKEN,
            "önestudent_LATE_101_2_linear-1.cu": includes,
            "önestudent_LATE_101_3_kernels-1.cuh": SOLUTION.replace("\n", "\r\n"),
            "twostudent_102_4_work.zip": zipped({"work/linear.cu": CUBLAS}),
            "threestudent_103_5_essay.pdf": "%PDF",
        }
        path = self.folder / "su $(x) 'bmissions.zip"
        path.write_bytes(zipped(download))
        roster = self.folder / "gra $des.csv"
        roster.write_bytes(CANVAS.replace("Quiz", "The $5 matmul").encode())
        out = self.folder / "term" / "o $(x) 'ut"
        given = {"submissions": path, "roster": roster, "assignment": "The $5 matmul"}
        settings = [f"{name.upper()}={value}" for name, value in given.items()]
        settings += [f"OUT={out}", "L=matmul", "SEED=term", "BACKEND=cpu", "INSTALL=0"]
        self.succeeds(run("make", "grade", *settings, cwd=ROOT))

        marks = [row["The $5 matmul (500)"] for row in table(out / "upload.csv")]
        self.assertEqual(marks[1:], ["5", "0", "", ""])
        grades = self.grades(out)
        self.assertEqual(grades["Öne, Student"]["late"], "yes")
        self.assertIn("cuBLAS", grades["Two, Student"]["note"])
        self.assertIn("only essay.pdf", grades["Three, Student"]["review"])
        self.succeeds(run("make", "totals", f"OUT={out.parent}", "INSTALL=0", cwd=ROOT))
        totals = [row["total"] for row in table(out.parent / "totals.csv")]
        self.assertEqual(totals, ["", "0", "100"])

        written = (out / "grades.csv").read_bytes()
        flags = [f"--{name}={value}" for name, value in given.items()]
        self.assertNotIn("[1/", self.succeeds(self.grade(*flags, out=out)).stderr)

        self.tool("sbatch", SBATCH)
        said = self.succeeds(self.grade(*flags, "--shards=2", out="sharded")).stderr
        self.assertRegex(said, r"\[2/2\] (.|\n)*\[1/1\] ")
        self.assertEqual((self.folder / "sharded" / "grades.csv").read_bytes(), written)

        refused = self.exits(2, self.grade(*flags, out=out, seed="other"))
        self.assertIn("another seed", refused.stderr)
        self.assertEqual((out / "grades.csv").read_bytes(), written)

    def test_an_interruption_marks_no_one_wrongly(self):
        self.hand_in("a", CUBLAS)
        self.hand_in("b", SOLUTION)
        self.hand_in("c", CUBLAS)
        with subprocess.Popen(
            self.command("--jobs=1"),
            env=INHERITED | {"SEED": "term"},
            stderr=subprocess.PIPE,
            text=True,
        ) as grader:
            next(line for line in grader.stderr if line.startswith("[1/3]"))
            grader.send_signal(signal.SIGTERM)
            self.assertIn("1 of 3 are graded", grader.stderr.read())
        self.assertEqual(grader.returncode, 130)
        self.assertEqual(
            [row["score"] for row in self.grades().values()], ["0", "", ""]
        )

        self.assertIn("[2/2] ", self.succeeds(self.grade()).stderr)
        self.assertEqual(self.grades()["b"]["score"], "100")

    def test_a_sandbox_that_breaks_down_marks_no_one(self):
        self.hand_in("a", NAIVE + "// breaks the machine")
        self.tool("bwrap", FRAGILE.format(bwrap=shutil.which("bwrap")))
        done = self.exits(1, self.grade())
        self.assertIn("not graded: the sandbox has failed: bwrap: no", done.stderr)
        self.assertEqual(self.grades()["a"]["score"], "")

    def test_without_a_sandbox_it_refuses_unless_told(self):
        self.hand_in("a", BROKEN)
        self.tool("bwrap", "echo no namespaces here; exit 1")
        refused = self.exits(2, self.grade())
        self.assertRegex(refused.stderr, "no namespaces here(.|\n)*SANDBOX=none")
        self.assertFalse((self.folder / "out" / "grades.csv").exists())
        self.succeeds(self.grade("--sandbox=none"))
        self.assertIn("does not compile", self.grades()["a"]["note"])

    def test_bad_settings_are_named(self):
        self.hand_in("a", BROKEN)
        self.write("mine/grades.csv", "by hand")
        for flag, cause in {
            "--lab=matmull": "no lab 'matmull'. The labs are: first_kernels",
            f"--submissions={self.folder / 'absent'}": "absent is not a folder",
            f"--submissions={self.folder / 'mine'}": "holds no student's folder",
            f"--out={self.folder / 'in' / 'out'}": "outside SUBMISSIONS",
            f"--out={self.folder / 'mine'}": "holds other files",
            "--out=": "OUT=... must name a folder",
            "--roster=absent.csv": "absent.csv is not a file",
            "--assignment=Lab": "ASSIGNMENT names a column of ROSTER",
            "--jobs=0": "JOBS is a positive whole number",
            "--sandbox=docker": "not 'docker'",
        }.items():
            with self.subTest(flag):
                self.assertIn(cause, self.exits(2, self.grade(flag)).stderr)
        self.assertEqual((self.folder / "mine" / "grades.csv").read_text(), "by hand")


if __name__ == "__main__":
    main("bwrap")
