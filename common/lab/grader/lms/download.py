"""Who handed in what: SUBMISSIONS as an LMS gives it, or with a folder each."""

import re
from collections import defaultdict
from collections.abc import Callable, Container
from dataclasses import dataclass, field, replace
from functools import partial
from pathlib import Path, PurePosixPath

from grader.archives import File, UnreadableError, files_under, is_litter, members
from grader.catalogue import Lab
from grader.feedback import inert
from grader.lms.attempts import attempts
from grader.lms.names import ANONYMOUS, CANVAS, Label, labels
from grader.lms.roster import Member, Roster
from grader.lms.student import Student, student_of
from grader.submissions import is_source
from manifest import ToolError

# Loose, and not named by an LMS, these still stand for a student.
HANDED_IN = (
    r"(.+?)\.(cu|zip|pdf|docx?|odt|rtf|cpp|ipynb|rar|7z|tgz|tar(\.\w+)?|cu\.txt)"
)
DEEPEST_WRAPPER = 3


@dataclass(frozen=True)
class Entry:
    """A file or folder at the top of the download."""

    name: str
    is_folder: bool
    files: Callable[[], list[File]]

    def inside(self) -> list["Entry"]:
        try:
            files = self.files()
            if self.is_folder:
                return entries_of(files)
            return entries_of(members(files[0])) if files and files[0].is_zip() else []
        except (UnreadableError, OSError):  # that is for its student's row to say
            return []

    def could_be_work(self) -> bool:
        return self.is_folder or bool(re.fullmatch(HANDED_IN, self.name, re.I | re.S))


@dataclass
class HandIn:
    member: Member | None
    parts: list[tuple[Label, Entry]] = field(default_factory=list)

    def student(self, id_: str) -> Student:
        student = student_of(id_, [label for label, _ in self.parts], self.member)
        names = [entry.name for label, entry in self.parts if not label.system]
        return replace(student, sources=sorted({*student.sources, *names}))

    def attempts(self) -> list[list[File]]:
        """The latest first, with files under the names that the student gave them."""
        uploads = []
        for label, entry in self.parts:
            files = entry.files()
            if label.file and not entry.is_folder:
                files = [replace(f, path=PurePosixPath(label.file)) for f in files]
            uploads.append((label, files))
        return attempts(uploads)


def entries_of(files: list[File]) -> list[Entry]:
    entries, folders = [], defaultdict(list)
    for file in files:
        first, *rest = file.path.parts
        if rest:
            folders[first].append(replace(file, path=PurePosixPath(*rest)))
        else:
            entries.append(Entry(first, False, [file].copy))
    return entries + [Entry(name, True, inner.copy) for name, inner in folders.items()]


def top_entries(top: Path) -> list[Entry]:
    if top.is_dir():
        return [
            Entry(path.name, path.is_dir(), partial(files_under, path))
            if not path.is_symlink()
            else Entry(f"the link {path.name}/", False, list)
            for path in sorted(top.iterdir())
            if not is_litter(path.name)
        ]
    if not top.is_file():
        raise ToolError(f"SUBMISSIONS: {top} is not a folder or a zip file")
    try:
        entries = entries_of(members(File(PurePosixPath(top), top)))
    except UnreadableError as error:
        raise ToolError(f"SUBMISSIONS: {inert(str(error))}") from error
    if len(entries) == 1 and entries[0].is_folder and not labels([entries[0].name]):
        inner = entries[0].inside()  # the class's folder, if it is not a student's
        if sum(entry.could_be_work() for entry in inner) > 1:
            return inner
    return entries


def labelled(entries: list[Entry], users: Container[str] = ()) -> dict[str, Label]:
    """Canvas makes no folders, but one beside its files is a zip, unpacked."""
    found = labels([entry.name for entry in entries], users)
    files = {entry.name for entry in entries if not entry.is_folder}
    if any(found[name].system == CANVAS for name in files & found.keys()):
        return found
    return {name: label for name, label in found.items() if label.system != CANVAS}


def unwrapped(entries: list[Entry], depth: int = DEEPEST_WRAPPER) -> list[Entry]:
    """With its contents in place of any folder or zip that holds a whole download."""
    known = labelled(entries)
    others = [e for e in entries if e.name not in known and e.could_be_work()]
    opened = {}
    for entry in others if depth else ():
        inner = unwrapped(entry.inside(), depth - 1)
        found = labelled(inner)
        rest = [e for e in inner if e.name not in found]
        if found and not any(
            e.is_folder or is_source(PurePosixPath(e.name)) for e in rest
        ):
            opened[entry] = (inner, len({label.id for label in found.values()}))
    wrappers = {
        entry: inner
        for entry, (inner, students) in opened.items()
        if students > 1 or len(opened) == len(others)
    }
    return [one for entry in entries for one in wrappers.get(entry, [entry])]


def plain_label(lab: Lab, entry: Entry, top: Path) -> Label | None:
    """Loose files of a lab with several tasks are like ada_smooth.cu, or smooth.cu."""
    if entry.is_folder:
        return Label(entry.name, entry.name)
    if not (match := re.fullmatch(HANDED_IN, entry.name, re.I | re.S)):
        return None
    name = match[1]
    if len(lab.tasks) > 1 and match[2].lower() == "cu":
        tasks = "|".join(task.name for task in lab.tasks)
        name = (
            re.sub(f"(?i)({tasks})(?!.*({tasks}))", "", name).strip(" _-.") or top.stem
        )
    return Label(name, name)


def require_match(roster: Roster, found: list[Label]) -> None:
    """With the wrong list, everyone would get 0 for handing in nothing."""
    if any(label.id.startswith(ANONYMOUS) for label in found if label.system):
        raise ToolError(
            "the download is anonymous, so it cannot be matched to ROSTER, and Canvas "
            "imports no marks while it hides the names. Leave ROSTER out, or post the "
            "grades and download both again"
        )
    if not any(map(roster.owners, found)):
        raise ToolError(
            f"no one in SUBMISSIONS, such as {inert(found[0].name)}, is in "
            f"{roster.sheet.name}. Is it {roster.system}'s list for this assignment?"
        )


def find_hand_ins(
    lab: Lab, top: Path, roster: Roster | None
) -> tuple[dict[str, HandIn], list[str]]:
    """By id, and the names of what belongs to no one."""
    entries = unwrapped(top_entries(top))
    listed = roster.members if roster else {}
    known = labelled(entries, listed)
    parts, skipped = [], []
    for entry in entries:
        if label := known.get(entry.name) or plain_label(lab, entry, top):
            parts.append((label, entry))
        else:
            skipped.append(entry.name)
    if not parts:
        raise ToolError(f"SUBMISSIONS: {top} holds no student's folder or file")
    if roster:
        require_match(roster, [label for label, _ in parts])

    hand_ins: dict[str, HandIn] = {}
    for label, entry in parts:
        owners = roster.owners(label) if roster else []
        for member in owners:
            hand_ins.setdefault(member.id, HandIn(member)).parts.append((label, entry))
        if not owners:  # and so it must not pass for a member's
            id_ = f"{label.name}_{label.id}" if label.id in listed else label.id
            hand_ins.setdefault(id_, HandIn(None)).parts.append((label, entry))
    return hand_ins, skipped
