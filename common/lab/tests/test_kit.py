"""The student kit leaks nothing, and works by itself."""

import json
import re
import sys

from answers import RACY, SOLUTION, lab_command
from grader.catalogue import find_lab, lab_folders
from grader.starter import starter
from scripting import ROOT, Scratch, main, run


class Kit(Scratch):
    def setUp(self):
        super().setUp()
        self.kit = self.folder / "the kit"
        self.succeeds(run("make", "student-kit", f"OUT={self.kit}", cwd=ROOT))

    def make_lab(self, *settings):
        settings = ["L=matmul", "BACKEND=cpu", "INSTALL=0", *settings]
        return run("make", "lab", *settings, cwd=self.kit)

    def test_it_has_starters_and_no_private_folder(self):
        files = [path for path in self.kit.rglob("*") if path.is_file()]
        names = {part for path in files for part in path.relative_to(self.kit).parts}
        self.assertFalse(names & {"hidden.ini", "seed.txt", ".git", "work", "build"})
        self.assertFalse(names & {"answers", "slips.ini", "technique.cu"})
        self.assertFalse((self.kit / "common" / "lab" / "tests").exists())
        exams = [path.relative_to(self.kit) for path in self.kit.rglob("exam")]
        self.assertEqual(list(map(str, exams)), ["common/tools/exam"])
        done = run("make", "exam", "SEED=any", "INSTALL=0", cwd=self.kit)
        self.assertIn("A student kit has none", self.exits(2, done).stderr)

        for lab in map(find_lab, lab_folders()):
            for task in lab.tasks:
                shipped = self.kit / task.source.relative_to(ROOT)
                self.assertEqual(shipped.read_text(), starter(task.source))

    def test_it_is_never_written_over_other_files(self):
        done = self.exits(2, run(*lab_command("student-kit", f"--out={self.kit}")))
        self.assertIn("is not empty", done.stderr)

    def follow_the_notebook(self):
        """From a zip of the kit. Later commands go on in the tree that it unpacks."""
        archive = f"{self.kit}.zip"
        self.succeeds(run("make", "student-kit", f"OUT={archive}", cwd=ROOT))
        notebook = json.loads((ROOT / "book/docs/colab.ipynb").read_text())
        cells = [cell for cell in notebook["cells"] if cell["cell_type"] == "code"]
        text = "\n".join("".join(cell["source"]) for cell in cells)
        text = text.replace('SOURCE = ""', f"import os\nSOURCE = {archive!r}")
        text = re.sub(r"%cd \{(\w+)\}", r"os.chdir(\1)", text)
        text = re.sub(r"(?m)^!(.*)", r"os.system(r'''\1 ''')", text)
        settings = {"INSTALL": "0", "CUDA_VISIBLE_DEVICES": ""}
        done = run(sys.executable, "-c", text, cwd=self.folder, env=settings)
        self.assertRegex(
            self.succeeds(done).stdout,
            r"(?s)Toolkit.*verified.*saxpy.cu.*Total: 0 of 75",
        )
        self.kit = self.folder / "stepwise" / "stepwise-kit"

    def test_a_student_does_a_lab_in_it(self):
        self.follow_the_notebook()
        work = self.kit / "work" / "matmul" / "linear.cu"
        first = self.exits(2, self.make_lab())
        self.assertRegex(first.stdout, r"The starter is(.|\n)*Total: 0 of 75")
        said = re.search(r"On 1x1x1: (.*)\.\n", first.stdout)[1]
        command = re.search(r"To repeat it: make lab (.*)", first.stdout)[1]
        self.assertIn(said, self.make_lab(*command.split()).stdout)

        work.write_text(RACY)
        again = self.make_lab("CASE=20x20x40 tiny", "SEED=7", "BACKEND=profile")
        self.assertRegex(again.stdout, r"linear.cu:\d+: for .*\n +shared loads")
        self.assertEqual(work.read_text(), RACY)
        self.assertIn(
            "checker: race", self.make_lab("CASE=20x20x40", "BACKEND=view").stdout
        )
        self.assertIn(
            "race: ", (self.kit / "build/view/lab_matmul_linear.html").read_text()
        )
        self.assertIn("none of the lab's words", self.make_lab("CASE=1x1x1 big").stderr)

        work.write_text(SOLUTION)
        self.assertIn("Total: 75 of 75", self.succeeds(self.make_lab()).stdout)
        refused = run(*lab_command("gradescope", "--lab=matmul", root=self.kit))
        self.assertIn("not a student kit", refused.stderr)

        job = ["sh", "common/tools/slurm_job.sh", "lab", "L=matmul", "BACKEND=cpu"]
        said = self.succeeds(run(*job, cwd=self.kit)).stdout
        self.assertRegex(said, r"Compiler(.|\n)*Total: 75 of 75")


if __name__ == "__main__":
    main("make")
