"""make grade as a whole: folders, the table, resuming, shards and refusals."""

import shutil
import signal
import subprocess
import zipfile

from answers import BROKEN, NAIVE, Course
from scripting import INHERITED, main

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
    def test_an_export_through_make_then_resumed_then_in_shards(self):
        self.hand_in("Zoë O'Neil, jr_17_file", NAIVE.replace("\n", "\r\n"), "a/b/x.cu")
        self.hand_in("=1+1", CUBLAS)
        self.hand_in("nothing", "", "essay.pdf")
        with zipfile.ZipFile(self.folder / "in" / "Li.zip", "w") as archive:
            archive.writestr("work/linear.cu", CUBLAS)
        self.write("in/index.html", "")
        out = "o $(x) 'ut"
        said = self.make_grade("cpu", out).stderr
        self.assertRegex(said, r"Skipped index.html(.|\n)*\[4/4\] ")

        table = (self.folder / out / "grades.csv").read_bytes()
        self.assertTrue(table.startswith(b"student,score,max_score,"))
        grades = self.grades(out)
        scores = {
            name: (row["score"], row["max_score"]) for name, row in grades.items()
        }
        zeros = dict.fromkeys(("'=1+1", "Li", "nothing"), ("0", "100"))
        self.assertEqual(scores, zeros | {"Zoë O'Neil, jr_17_file": ("80", "100")})
        self.assertIn("linear.cu was not handed in", grades["nothing"]["note"])
        self.assertIn("cuBLAS", grades["Li"]["note"])
        self.assertNotIn("[1/", self.succeeds(self.grade(out=out)).stderr)

        self.tool("sbatch", SBATCH)
        said = self.succeeds(self.grade("--shards=2", out="sharded")).stderr
        self.assertEqual(said.count("[2/2] "), 2, said)
        self.assertEqual((self.folder / "sharded" / "grades.csv").read_bytes(), table)

        refused = self.exits(2, self.grade(out=out, seed="other"))
        self.assertIn("another seed", refused.stderr)
        self.assertEqual((self.folder / out / "grades.csv").read_bytes(), table)

    def test_an_interruption_marks_no_one_wrongly(self):
        self.hand_in("a", CUBLAS)
        self.hand_in("b", NAIVE)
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
        self.assertEqual(self.grades()["b"]["score"], "80")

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
            "--jobs=0": "JOBS is a positive whole number",
            "--sandbox=docker": "not 'docker'",
        }.items():
            with self.subTest(flag):
                self.assertIn(cause, self.exits(2, self.grade(flag)).stderr)
        self.assertEqual((self.folder / "mine" / "grades.csv").read_text(), "by hand")


if __name__ == "__main__":
    main("bwrap")
