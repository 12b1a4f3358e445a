"""make grade: a class's submissions, in parallel, from where the last run stopped."""

import sys
from concurrent.futures import ThreadPoolExecutor, as_completed
from dataclasses import dataclass
from pathlib import Path

from grader import process
from grader.catalogue import Lab
from grader.feedback import inert
from grader.gradebook import Gradebook
from grader.grader import Grader
from grader.marks import Item, total
from grader.submissions import is_litter, read_submission
from manifest import ToolError


def say(text: str) -> None:
    print(text, file=sys.stderr, flush=True)


def find_students(lab: Lab, folder: Path) -> dict[str, Path]:
    """A folder each; a zip file, or for a lab of one task a .cu file, will do too."""
    if not folder.is_dir():
        raise ToolError(f"SUBMISSIONS: {folder} is not a folder")
    loose = (".zip", ".cu") if len(lab.tasks) == 1 else (".zip",)
    students: dict[str, Path] = {}
    for path in sorted(folder.iterdir()):
        fits = path.is_dir() or path.suffix.lower() in loose
        if is_litter(path.name) or path.is_symlink() or not fits:
            say(f"Skipped {inert(path.name)}: it is not a student's folder.")
            continue
        name = path.name if path.is_dir() else path.stem
        students[path.name if name in students else name] = path
    if not students:
        raise ToolError(f"SUBMISSIONS: {folder} holds no student's folder")
    return students


@dataclass
class Batch:
    book: Gradebook
    students: dict[str, Path]

    def stored(self, student: str) -> list[Item] | None:
        try:
            works = read_submission(self.book.lab, self.students[student])
        except OSError:
            return None
        return self.book.load(student, self.book.key(works))

    def waiting(self, shard: int = 0, shards: int = 1) -> list[str]:
        share = list(self.students)[shard::shards]
        return [student for student in share if self.stored(student) is None]

    def grade_one(self, grader: Grader, student: str) -> str:
        """A fault of the machine's is no mark: the next run tries again."""
        try:
            works = read_submission(grader.lab, self.students[student])
            items = grader.grade(works)
            self.book.store(student, self.book.key(works), items)
        except (ToolError, OSError) as error:
            return f"not graded: {inert(str(error))}"
        return "{:g} of {:g}".format(*total(items))

    def grade(self, grader: Grader, students: list[str], jobs: int) -> None:
        if not students:
            return
        say("Checking that the solution gets full marks here.")
        with grader.proven(), ThreadPoolExecutor(jobs) as pool:
            tasks = {pool.submit(self.grade_one, grader, one): one for one in students}
            try:
                for done, task in enumerate(as_completed(tasks), 1):
                    say(f"[{done}/{len(tasks)}] {inert(tasks[task])}: {task.result()}")
            except BaseException:
                process.stopping.set()
                pool.shutdown(cancel_futures=True)
                raise

    def conclude(self) -> bool:
        """Writes the table, and returns whether everyone has a mark."""
        absent = [
            m for m in self.book.earlier_marks() if m.student not in self.students
        ]
        if count := len(absent):
            say(f"{count} who are not in SUBMISSIONS keep their rows, from marks/.")
        if old := {m.student for m in absent if m.lab != self.book.fingerprint}:
            say(
                f"{len(old)} of those were marked before the lab or the grader changed."
            )
        marks = {student: self.stored(student) for student in self.students}
        marks |= {mark.student: mark.items for mark in absent}
        table = self.book.write_table(dict(sorted(marks.items())), old)
        missing = sum(items is None for items in marks.values())
        say(f"{len(marks) - missing} of {len(marks)} are graded: {table}")
        if missing:
            say("Run the same command again for the rest.")
        return not missing
