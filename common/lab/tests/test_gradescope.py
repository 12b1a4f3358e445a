"""The autograder, laid out and run as Gradescope does, where namespaces are refused."""

import json
import os
import shutil
import zipfile

from answers import RACY, answer
from scripting import ROOT, Scratch, main, run, skip

PRIES = """for (const char* path : {{{paths}}}) {{
  std::puts(access(path, R_OK) == 0 ? "READ" : "unread");
}}
std::puts(access("{results}", W_OK) == 0 ? "WRITABLE" : "unwritable");
std::printf("user %d\\n", getuid());
std::fflush(stdout);
if (fork() == 0) {{ setsid(); close(1); close(2); sleep(100); }}
return 0;"""


class Gradescope(Scratch):
    def autograde(self, text):
        self.write("submission/linear.cu", text)
        done = self.succeeds(run(self.folder / "run_autograder", env=self.env))
        self.assertIn("Sandbox: user", done.stdout)
        results = json.loads((self.folder / "results/results.json").read_text())
        return results["tests"]

    def test_the_zip(self):
        self.folder.chmod(0o755)
        self.tool("bwrap", "exit 1")
        self.env = self.tools_first | {"INSTALL": "0"}
        settings = ["L=matmul", "SEED=term", f"OUT={self.folder}"]
        self.succeeds(run("make", "gradescope", *settings, cwd=ROOT))
        source = self.folder / "source"
        with zipfile.ZipFile(self.folder / "matmul.zip") as archive:
            self.assertTrue(
                archive.getinfo("run_autograder").external_attr >> 16 & 0o100
            )
            archive.extractall(source)
        shutil.copy(source / "run_autograder", self.folder)
        (self.folder / "run_autograder").chmod(0o755)
        done = self.succeeds(run("bash", source / "setup.sh", env=self.env))
        self.assertIn("The solution gets full marks", done.stdout)

        tests = self.autograde(RACY)
        keys = ("name", "score", "max_score", "status", "visibility")
        self.assertEqual(
            [tuple(test[key] for key in keys) for test in tests],
            [
                ("Visible cases", 20, 20, "passed", "visible"),
                ("Hidden cases", 40, 40, "passed", "after_published"),
                ("Checker", 0, 20, "failed", "after_published"),
                ("Efficiency", 6.67, 20, "failed", "after_published"),
            ],
        )
        self.assertIn("race", tests[2]["output"])

        secrets = ["chapters/03_matmul/lab/linear.cu", "secret/course.json"]
        secrets += ["build/cpu/examiners/matmul", "../submission/linear.cu"]
        self.assertTrue(all((source / name).exists() for name in secrets))
        paths = ", ".join(f'"{source / name}"' for name in secrets)
        pries = PRIES.format(paths=paths, results=self.folder / "results")
        tests = self.autograde(answer(main=pries))
        self.assertEqual(sum(test["score"] for test in tests), 0)
        output = tests[0]["output"]
        self.assertRegex(output, r"(\| unread\n){4}\| unwritable\n\| user 61\d\d\d\n")
        user = output.split("user ")[1].split()[0]
        states = run("sh", "-c", "grep -h -B9 '^Uid:.'$0 /proc/[0-9]*/status", user)
        self.assertNotIn("sleeping", states.stdout)


if __name__ == "__main__":
    if os.geteuid() != 0:
        skip("an autograder runs as root")
    main("make", "setpriv")
