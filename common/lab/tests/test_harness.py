"""The harness names a lab's arrays as the launcher does."""

import subprocess

from answers import NAIVE
from grader.toolchain import read_facts
from scripting import BUILD, Scratch, main, stepwise_cc


class Harness(Scratch):
    def test_a_read_past_an_input_names_it_and_the_students_line(self):
        text = NAIVE.replace("a[i / n * k + t]", "a[i / n * k + t + 1]")
        line = text[: text.index("t + 1]")].count("\n") + 1
        self.write("linear.cu", text)
        harness = read_facts(BUILD)["harness"]
        self.succeeds(stepwise_cc("--check", "linear.cu", harness, cwd=self.folder))
        pose = [BUILD / "examiners" / "matmul", "pose", "linear", "2x3x4", "1", "1"]
        question = subprocess.check_output(pose)
        done = subprocess.run(
            ["./a.out", "1"],
            input=question,
            cwd=self.folder,
            capture_output=True,
            check=False,
        )
        report = done.stderr.decode()
        self.assertIn("out of bounds: 4 bytes at byte 32 of a (32 bytes)", report)
        self.assertRegex(report, rf"block 0\n    at linear.cu:{line}: ")
        self.assertEqual(report.count("    at "), 1, report)


if __name__ == "__main__":
    main()
