"""What students read: feedback/, and feedback.zip under the names that an LMS takes."""

import io
import zipfile
from collections import defaultdict
from dataclasses import replace

from grader import feedback
from grader.catalogue import Lab
from grader.feedback import inert
from grader.gradebook import Gradebook, file_stem, write_whole
from grader.overrides import Override
from grader.reports.rows import Row
from grader.sheets import shown


def letter(lab: Lab, row: Row, name: str) -> str:
    above = []
    if row.review:
        above.append(f"No score yet: {inert(row.review)}.")
    if row.is_overridden():
        above.append(f"Score: {shown(row.score)} of {shown(row.maximum)}.")
        above.append("Your instructor set it, in place of the total below.")
    above += map(inert, row.override.comment.splitlines())
    above += [inert(row.student.note)] if row.student.note else []
    above += [row.standing] if row.standing else []
    heading = f"{lab.title}\n{inert(name)}\n\n"
    middle = "".join(f"{line}\n" for line in above) + "\n" * bool(above)
    return heading + middle + feedback.report(lab, row.items)


def shared(lab: Lab, rows: list[Row]) -> str:
    """A group gets one file, which must not tell what was decided about one member."""
    first = rows[0]
    if len(rows) == 1:
        return letter(lab, first, first.student.name)
    if any(row.override != first.override for row in rows):
        first = replace(first, override=Override())
    return letter(lab, first, first.student.alias)


def write(book: Gradebook, rows: list[Row]) -> list[Row]:
    """Returns those with a score whose LMS has no way to take their feedback."""
    graded = [row for row in rows if row.items]
    by_name, unreachable = defaultdict(list), []
    for row in graded:
        student = row.student
        write_whole(book.feedback_path(student.id), letter(book.lab, row, student.name))
        if student.reply or not student.system:
            name = inert(student.reply).replace("\\", "-")
            by_name[name or f"{file_stem(student.id)}.txt"].append(row)
        elif row.score is not None:
            unreachable.append(row)
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, group in by_name.items():
            if not any(row.review for row in group):
                archive.writestr(name, shared(book.lab, group))
    write_whole(book.folder / "feedback.zip", data.getvalue())
    return unreachable
