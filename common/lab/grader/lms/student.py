"""Who a row of the table is. This is plain data, and is stored with the mark."""

from dataclasses import dataclass, field

from grader.lms.names import Label
from grader.lms.roster import Member


@dataclass(frozen=True)
class Student:
    id: str
    name: str
    system: str = ""  # that named the files
    alias: str = ""  # the name that they came under, which may be a group's
    late: bool = False
    reply: str = ""  # the name under which the system takes feedback back
    sources: list[str] = field(default_factory=list)  # the same for a whole group
    note: str = ""


def student_of(id_: str, labels: list[Label], member: Member | None = None) -> Student:
    latest = max(labels, key=lambda label: (bool(label.system), label.file_id))
    # Canvas takes feedback for a file of the latest attempt only, and shows it under
    # that file's name, so source code suits it better than a PDF.
    current = [one for one in labels if one.system and one.late == latest.late]
    answered = max(
        current or [latest], key=lambda one: (one.file.endswith(".cu"), one.file_id)
    )
    return Student(
        id_,
        member.name if member else latest.name,
        latest.system,
        latest.name,
        latest.late or bool(member and member.late),
        answered.reply,
        sorted({label.source() for label in labels}),
        member.note if member else "",
    )
