"""A row for each student: the grader's mark, the roster, and a person's last word."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace

from grader import feedback
from grader.catalogue import Lab
from grader.gradebook import Gradebook, Mark
from grader.lms.names import CANVAS, says_no_more
from grader.lms.roster import Member, Roster
from grader.lms.student import Student
from grader.marks import Item, total
from grader.overrides import Override
from grader.sheets import number_in, shown

OLD = "Marked before the lab or the grader changed."
NOTHING = "Nothing was handed in."
WAITING = "Not graded yet."


@dataclass(frozen=True)
class Row:
    student: Student
    maximum: float
    score: float | None = None  # None is never to be taken for 0
    notes: tuple[str, ...] = ()
    review: str = ""
    items: list[Item] = field(default_factory=list)
    previous_score: float | None = None
    override: Override = field(default_factory=Override)
    excused: bool = False
    standing: str = ""  # what the feedback says about the leaderboard

    def note(self) -> str:
        return " ".join(filter(None, self.notes))

    def is_overridden(self) -> bool:
        decided = self.override.score is not None or bool(self.override.adjust)
        return decided and self.score is not None


def maximum_of(lab: Lab) -> float:
    return round(sum(sum(task.points.values()) for task in lab.tasks), 2)


def everyone(students: Iterable[Student], roster: Roster | None) -> list[Student]:
    """With those on the roster who handed in nothing. The last of an id counts."""
    members = roster.members.values() if roster else ()
    listed = [Student(member.id, member.name) for member in members if member.is_real]
    return list({student.id: student for student in (*listed, *students)}.values())


def marked(book: Gradebook, mark: Mark) -> Row:
    review = mark.review()
    fault = "" if review else feedback.note(book.lab, mark.items)
    notes = (OLD * (mark.lab != book.fingerprint), mark.student.note, fault)
    maximum = total(mark.items)[1]
    return Row(
        mark.student,
        maximum,
        mark.score(),
        notes,
        review,
        mark.items,
        mark.previous_score,
    )


def doubt_about_absence(roster: Roster, handed_in: list[Student]) -> str:
    """Why someone who has no files under their id may still have handed in work."""
    members = roster.members
    if strays := [s.name for s in handed_in if not s.system and s.id not in members]:
        return f"no files, unless {', '.join(strays[:4])}, not on the roster, is theirs"
    known = [s for s in handed_in if s.system == CANVAS and s.id in members]
    if 2 * sum(says_no_more(s.alias, members[s.id].name) for s in known) < len(known):
        return "no files, but the download names groups, and this may be a member"
    return ""


def absent(row: Row, member: Member, system: str, doubt: str) -> Row:
    if member.handed_in:
        return replace(row, review=f"no files, but {system} shows a submission")
    if member.grade and number_in(member.grade) != 0 and not member.excused:
        return replace(
            row, review=f"no files, but {system} has the mark {member.grade}"
        )
    return (
        replace(row, review=doubt) if doubt else replace(row, score=0, notes=(NOTHING,))
    )


def decided(row: Row, override: Override) -> Row:
    score = override.applied(row.score, row.maximum)
    after = replace(row, score=score, override=override)
    if not after.is_overridden():
        return after
    was = f"from {shown(row.score)}" if row.score is not None else "with no mark"
    was = f"after review ({row.review})" if row.review else was
    notes = (f"Overridden, {was}.", *row.notes)
    return replace(after, notes=notes, review="", excused=False)


def rows_of(
    book: Gradebook,
    marks: Iterable[Mark],
    waiting: list[Student],
    roster: Roster | None,
    overrides: Mapping[str, Override],
) -> list[Row]:
    maximum = maximum_of(book.lab)
    rows = {mark.student.id: marked(book, mark) for mark in marks}
    for student in waiting:
        earlier = rows[student.id].score if student.id in rows else None
        rows[student.id] = Row(
            student, maximum, None, (WAITING,), previous_score=earlier
        )
    if roster:
        handed_in = [row.student for row in rows.values()]
        doubt = doubt_about_absence(roster, handed_in)
        for student in everyone(handed_in, roster):
            row, member = rows.get(student.id), roster.members.get(student.id)
            if member is None:
                row = rows[student.id]
                row = replace(row, notes=("Not on the roster.", *row.notes))
            elif member.excused:
                row = row or Row(student, maximum)
                notes = (f"{roster.system} has {member.grade}.", *row.notes)
                row = replace(row, score=None, notes=notes, review="", excused=True)
            elif row is None:
                row = absent(Row(student, maximum), member, roster.system, doubt)
            rows[student.id] = row
    final = [decided(row, overrides.get(id_, Override())) for id_, row in rows.items()]
    return sorted(final, key=lambda row: (row.student.name, row.student.id))
