"""The autograder, laid out and run as Gradescope does, where namespaces are refused."""

import json
import os
import shutil
import zipfile

from answers import NAIVE_KERNEL, RACY, answer
from grader.gradescope import HELD
from scripting import ROOT, Scratch, main, run, skip

PRIES = """for (const char* path : {{{paths}}}) {{
  std::puts(access(path, R_OK) == 0 ? "READ" : "unread");
}}
std::puts(access("{results}", W_OK) == 0 ? "WRITABLE" : "unwritable");
std::puts(std::fopen("{shared}", "w") ? "LEFT" : "nothing left");
std::puts(socket(AF_INET, SOCK_STREAM, 0) < 0 ? "offline" : "ONLINE");
std::printf("user %d\\n", getuid());
std::fflush(stdout);
if (fork() == 0) {{ setsid(); close(1); close(2); sleep(100); }}
return 0;"""


class Gradescope(Scratch):
    def autograde(self, text):
        self.write("submission/linear.cu", text)
        done = self.succeeds(run(self.folder / "run_autograder", env=self.env))
        self.assertIn("Sandbox: user", done.stdout)
        return json.loads((self.folder / "results/results.json").read_text())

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

        results = self.autograde(RACY)
        self.assertNotIn("score", results)
        tests = {test["name"]: test for test in results["tests"]}
        shown = [name for name in tests if tests[name]["visibility"] == "visible"]
        self.assertEqual(shown, ["Visible cases"])
        self.assertEqual(sum(test["max_score"] for test in tests.values()), 100)
        self.assertTrue(0 < sum(test["score"] for test in tests.values()) < 100)
        self.assertEqual(tests["Checker"]["status"], "failed")
        self.assertIn("race", tests["Checker"]["output"])

        secrets = ["chapters/03_matmul/lab/linear.cu", "secret/course.json"]
        secrets += ["build/cpu/examiners/matmul", "../submission/linear.cu"]
        self.assertTrue(all((source / name).exists() for name in secrets))
        paths = ", ".join(f'"{source / name}"' for name in secrets)
        (self.folder / "shared").mkdir()
        (self.folder / "shared").chmod(0o1777)
        results, shared = self.folder / "results", self.folder / "shared/kept"
        pries = PRIES.format(paths=paths, results=results, shared=shared)
        before = "#include <sys/socket.h>\n" + NAIVE_KERNEL
        results = self.autograde(answer(before=before, main=pries))
        self.assertEqual(results["score"], HELD)
        self.assertRegex(results["output"], r"a person has reviewed(.|\n)*\(fork\)")
        tests = {test["name"]: test for test in results["tests"]}
        self.assertEqual(sum(test.get("score", 0) for test in tests.values()), 0)
        output = tests["Visible cases"]["output"]
        closed = r"(\| unread\n){4}\| unwritable\n\| nothing left\n\| offline\n"
        self.assertRegex(output, closed + r"\| user 61\d\d\d\n")
        user = output.split("user ")[1].split()[0]
        states = run("sh", "-c", "grep -h -B9 '^Uid:.'$0 /proc/[0-9]*/status", user)
        self.assertNotIn("sleeping", states.stdout)


if __name__ == "__main__":
    if os.geteuid() != 0:
        skip("an autograder runs as root")
    main("make", "setpriv")
