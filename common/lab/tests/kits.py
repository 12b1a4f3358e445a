"""A copy of the instructor's tree to make a mess in, and what a kit must not hold."""

import re
import shutil

from grader.catalogue import find_lab, lab_folders
from scripting import ROOT, Scratch, run


def squeezed(text):
    return " ".join(text.split())


def exercise_answers():
    """Found by the layout of the sources, and so not as the kit finds them."""
    for path in ROOT.glob("book/chapters/**/*.tex"):
        text = path.read_text()
        found = re.findall(r"^\\exercise\{.*?\}\n\{(.*?)\}\n\n", text, re.M | re.S)
        assert len(found) == text.count("\\exercise{"), path
        yield from found


def secrets():
    found = [squeezed(answer)[:60] for answer in exercise_answers()]
    assert len(found) > 60
    for lab in map(find_lab, lab_folders()):
        for task in lab.tasks:
            solution = re.sub(r".*//>.*\n", "", task.source.read_text())
            parts = re.findall(r"\[answer\]\n(.*?)// \[/answer", solution, re.S)
            found += [squeezed(part) for part in parts if len(part) > 120]
            found += [line for line in task.hidden_patterns if len(line) > 14]
    return found


def files_of(folder):
    paths = (path for path in folder.rglob("*") if path.is_file())
    return {str(path.relative_to(folder)): path.read_bytes() for path in paths}


class Instructor(Scratch):
    """Its tree has no .git, like one that was unpacked from an archive."""

    def setUp(self):
        super().setUp()
        self.tree = self.folder / "tree"

        def ignored(folder, _):
            return [".git", "build", "work"] if folder == str(ROOT) else []

        shutil.copytree(ROOT, self.tree, ignore=ignored)

    def export(self, name):
        return run("make", "student-kit", f"OUT={self.folder / name}", cwd=self.tree)

    def git(self, *words, cwd=None):
        who = ["-c", "user.name=test", "-c", "user.email=test@example.invalid"]
        return self.succeeds(run("git", *who, *words, cwd=cwd or self.tree)).stdout

    def assert_leaks_nothing(self, folder):
        files = files_of(folder)
        everything = squeezed(b" ".join(files.values()).decode(errors="replace"))
        self.assertEqual([name for name in files if "hidden.ini" in name], [])
        self.assertEqual([secret for secret in secrets() if secret in everything], [])
