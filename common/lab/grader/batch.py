"""make grade: a class's submissions, in parallel, from where the last run stopped."""

import sys
from collections import defaultdict
from concurrent.futures import ThreadPoolExecutor, as_completed
from dataclasses import replace

from grader import identities, overrides, process
from grader.feedback import inert
from grader.gradebook import Gradebook, Mark
from grader.grader import Grader
from grader.lms.download import HandIn
from grader.lms.roster import Roster
from grader.marks import Item, total
from grader.overrides import Override
from grader.reports import release
from grader.reports.rows import everyone, maximum_of, rows_of
from grader.submissions import Work, read_attempts
from manifest import ToolError


def say(text: str) -> None:
    print(text, file=sys.stderr, flush=True)


def with_reviews(items: list[Item], works: dict[str, Work]) -> list[Item]:
    return [
        replace(item, review=work.fault) if (work := works[item.task]).review else item
        for item in items
    ]


class Batch:
    def __init__(
        self, book: Gradebook, hand_ins: dict[str, HandIn], roster: Roster | None = None
    ) -> None:
        """Reads all that was handed in, and writes nothing."""
        self.book, self.roster = book, roster
        self.students = {id_: one.student(id_) for id_, one in hand_ins.items()}
        self.works: dict[str, dict[str, Work]] = {}
        self.unreadable: dict[str, str] = {}
        self.earlier = identities.settle(book, self.students, roster)
        decisions = self.read_overrides()
        for id_, hand_in in hand_ins.items():
            chosen = decisions.get(id_, Override()).files
            try:
                self.works[id_] = read_attempts(book.lab, hand_in.attempts(), chosen)
            except OSError as error:
                self.unreadable[id_] = str(error)
                continue
            student = self.students[id_]
            notes = [student.note, *(work.note for work in self.works[id_].values())]
            self.students[id_] = replace(student, note=" ".join(filter(None, notes)))

    def read_overrides(self) -> dict[str, Override]:
        students = [
            *(m.student for m in self.earlier.values()),
            *self.students.values(),
        ]
        return overrides.read(
            self.book.folder, everyone(students, self.roster), maximum_of(self.book.lab)
        )

    def enrol(self) -> None:
        """Brings the stored marks up to date with who is who."""
        for path in sorted(set(self.book.marked()) - self.book.marks().keys()):
            say(f"{inert(str(path))} is damaged, and counts as no mark.")
        self.earlier = {
            path: replace(m, student=self.students.get(m.student.id, m.student))
            for path, m in self.earlier.items()
        }
        if moved := identities.move_marks(self.book, self.earlier):
            say(f"{moved} earlier rows were matched to ids; see superseded/.")

    def is_graded(self, id_: str) -> bool:
        mark, works = self.book.load(id_), self.works.get(id_)
        return bool(mark and works and mark.key == self.book.key(works))

    def waiting(self, shard: int = 0, shards: int = 1) -> list[list[str]]:
        """A group's work is graded once, so that all its members get the same mark."""
        groups = defaultdict(list)
        for id_, student in self.students.items():
            key = self.book.key(self.works.get(id_))
            groups[tuple(student.sources), key].append(id_)
        share = list(groups.values())[shard::shards]
        return [group for group in share if not all(map(self.is_graded, group))]

    def grade_one(self, grader: Grader, group: list[str]) -> str:
        """A fault of the machine's is no mark: the next run tries again."""
        if fault := self.unreadable.get(group[0]):
            return f"not graded: {inert(fault)}"
        works = self.works[group[0]]
        try:
            items = with_reviews(grader.grade(works), works)
            for id_ in group:
                mark = self.book.store(self.students[id_], self.book.key(works), items)
        except (ToolError, OSError) as error:
            return f"not graded: {inert(str(error))}"
        if reason := mark.review():
            return f"for review: {inert(reason)}"
        return "{:g} of {:g}".format(*total(items))

    def grade(self, grader: Grader, groups: list[list[str]], jobs: int) -> None:
        if not groups:
            return
        say("Checking that the solution gets full marks here.")
        with grader.proven(), ThreadPoolExecutor(jobs) as pool:
            tasks = {pool.submit(self.grade_one, grader, one): one for one in groups}
            try:
                for done, task in enumerate(as_completed(tasks), 1):
                    names = "; ".join(self.students[id_].name for id_ in tasks[task])
                    say(f"[{done}/{len(tasks)}] {inert(names)}: {task.result()}")
            except BaseException:
                process.stopping.set()
                pool.shutdown(cancel_futures=True)
                raise

    def tell_changes(self, marks: list[Mark], decisions: dict[str, Override]) -> None:
        before = {mark.student.id: mark for mark in self.earlier.values()}
        pairs = [(before[m.student.id], m) for m in marks if m.student.id in before]
        again = [(old, new) for old, new in pairs if old.key != new.key]
        if again:
            changed = sum(old.score() != new.score() for old, new in again)
            say(
                f"{len(again)} were graded again, and {changed} of their scores "
                "changed. The earlier ones are in previous_score."
            )
        for old, new in again:
            decision = decisions.get(new.student.id, Override())
            is_new = old.lab == new.lab or old.score() != new.score()
            if is_new and decision.score is not None:
                name = inert(new.student.name)
                say(
                    f"{name} has a new mark, but {overrides.NAME} still sets the score."
                )
        absent = [mark for mark in marks if mark.student.id not in self.students]
        if count := len(absent):
            say(f"{count} who are not in SUBMISSIONS keep their rows, from marks/.")
        if count := sum(mark.lab != self.book.fingerprint for mark in absent):
            say(f"{count} of those were marked before the lab or the grader changed.")

    def conclude(self) -> bool:
        """Writes the reports, and returns whether all the work is graded."""
        marks = list(self.book.marks().values())
        waiting = [s for id_, s in self.students.items() if not self.is_graded(id_)]
        self.book.remember_waiting(waiting)
        decisions = self.read_overrides()  # which may have been edited meanwhile
        self.tell_changes(marks, decisions)
        rows = rows_of(self.book, marks, waiting, self.roster, decisions)
        for line in release.write(self.book, rows, self.roster, self.works):
            say(line)
        if waiting:
            say("Run the same command again for the rest.")
        return not waiting
