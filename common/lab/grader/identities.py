"""Gives each stored mark to the id by which its student is now known.

An id changes when a roster comes in, when Canvas reveals the names, and when OUT has
marks of format 1, which has a row for each file or folder.
"""

import shutil
from collections import defaultdict
from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path

from grader import pseudonyms
from grader.catalogue import digest
from grader.gradebook import MARK_FORMAT, Gradebook, Mark, write_whole
from grader.lms.names import ANONYMOUS, CANVAS, Label, labels
from grader.lms.roster import Roster, same_name
from grader.lms.student import Student, student_of


def owner(
    student: Student, present: Mapping[str, Student], roster: Roster | None
) -> Student:
    if student.id in present:
        return present[student.id]
    label = Label(student.id, student.alias, student.system)
    members = roster.owners(label) if roster else []
    for member in [m for m in members if m.id == student.id] or members[:1]:
        known = replace(student, id=member.id, name=member.name)
        return present.get(member.id, known)
    if student.system == CANVAS and not student.id.startswith(ANONYMOUS):
        others = [one for one in present.values() if not one.system]
    else:
        others = list(present.values())
    same = [one for one in others if set(one.sources) & set(student.sources)]
    if same or student.system:
        return same[0] if same else student
    named = [one for one in others if one.system and same_name(one.alias, student.name)]
    return named[0] if len(named) == 1 else student


def settle(
    book: Gradebook, present: Mapping[str, Student], roster: Roster | None
) -> dict[Path, Mark]:
    """One mark for each student, by the file that holds it now. Writes nothing."""
    marks = book.marks()
    rows = [m.student.id for m in marks.values() if m.format == 1]
    named = labels((row for row in rows if row not in present), present)
    claims: dict[str, list[tuple[tuple[int, ...], Path, Mark]]] = defaultdict(list)
    for path, mark in marks.items():
        student, row = mark.student, mark.student.id
        label = named.get(row) if mark.format == 1 else None
        if label:
            student = student_of(label.id, [label])
            student = replace(student, sources=[*student.sources, row])
        student = owner(student, present, roster)
        rank = (
            student.id == row,
            any(task.name in row.lower() for task in book.lab.tasks),
            "_assignsubmission_file" in row,
            label.file_id if label else 0,
        )
        settled = replace(mark, student=student, format=MARK_FORMAT)
        claims[student.id].append((rank, path, settled))
    best = (max(claim, key=lambda one: one[:2]) for claim in claims.values())
    return {path: mark for _, path, mark in best}


def move_answer(book: Gradebook, old: Mark, new: Mark | None) -> None:
    """Left under both ids, it would look like a copy of itself."""
    folder = book.answer_path(old.student.id)
    if folder.exists() and new and not book.answer_path(new.student.id).exists():
        folder.rename(book.answer_path(new.student.id))
    shutil.rmtree(folder, ignore_errors=True)


def move_marks(book: Gradebook, settled: Mapping[Path, Mark]) -> int:
    """Files that give way are kept in superseded/. Returns how many marks did."""
    stored, leaving = book.marks(), []
    for path, mark in stored.items():
        if path not in settled or settled[path].student.id != mark.student.id:
            leaving.append((path, book.feedback_path(mark.student.id)))
            move_answer(book, mark, settled.get(path))
    for path in (path for pair in leaving for path in pair if path.exists()):
        data = path.read_bytes()
        name = f"{path.stem}-{digest(data)[:8]}{path.suffix}"
        write_whole(book.folder / "superseded" / name, data)
    new_ids = {stored[path].student.id: m.student.id for path, m in settled.items()}
    pseudonyms.follow(book.folder, new_ids)
    for path, mark in settled.items():
        if mark != stored[path]:
            book.write(mark)
    kept = {book.mark_path(mark.student.id) for mark in settled.values()}
    for path, report in leaving:
        if path not in kept:
            path.unlink()
            report.unlink(missing_ok=True)
    return len(leaving)
