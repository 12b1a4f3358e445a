"""Finds each task's source in what a student handed in."""

import codecs
import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path, PurePosixPath

from grader.archives import File, files_under, members
from grader.archives import UnreadableError as UnreadableError
from grader.catalogue import Lab, Task
from grader.starter import starter

HEADERS = (".cuh", ".h", ".hpp")
LARGEST_FILE = 1 << 20
LARGEST_SUBMISSION = 32 << 20
MOST_UNPACKED = 128 << 20  # of the zips inside zips, in one submission
DEEPEST_ZIP = 2
TOO_LARGE = f"#error this file is larger than {LARGEST_FILE >> 20} MiB\n"
DOCUMENT = r"%PDF|\{\\rtf|PK\x03\x04"  # how a PDF, rich text and a Word file begin
EVERY_ANSWER_HAS = "lab::run"

Files = dict[PurePosixPath, str]


@dataclass(frozen=True)
class Work:
    """The task's source under the task's name, and the headers that lay beside it."""

    files: dict[str, str] = field(default_factory=dict)
    fault: str = ""  # why there is nothing to grade
    review: bool = False  # a person must decide what that fault is worth
    note: str = field(default="", repr=False)  # what was passed over


def decoded(data: bytes) -> str:
    wide = data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
    text = data.decode("utf-16" if wide else "utf-8-sig", errors="replace")
    return re.sub(r"\r\n?", "\n", text)


def is_source(path: PurePosixPath) -> bool:
    return path.suffix.lower() in (".cu", *HEADERS)


def listed(paths: Iterable[PurePosixPath]) -> str:
    names = sorted(str(path)[-120:] for path in paths)
    return ", ".join(names[:4] + ["..."] * (len(names) > 4))


@dataclass
class Attempt:
    """What was handed in at one time."""

    sources: Files = field(default_factory=dict)
    others: list[PurePosixPath] = field(default_factory=list)
    faults: list[str] = field(default_factory=list)  # what had to be passed over
    size: int = 0
    unpacked: int = 0

    def take(self, files: Iterable[File], depth: int = 0) -> "Attempt":
        for file in files:
            try:
                if file.is_zip() and depth < DEEPEST_ZIP:
                    self.take_zip(file, depth)
                elif is_source(file.path):
                    self.take_source(file)
                else:
                    self.others.append(file.path)
            except UnreadableError as error:
                self.faults.append(str(error))
            if self.size > LARGEST_SUBMISSION:
                most = LARGEST_SUBMISSION >> 20
                raise UnreadableError(f"its sources exceed {most} MiB")
            if self.unpacked > MOST_UNPACKED:
                raise UnreadableError(f"its zips exceed {MOST_UNPACKED >> 20} MiB")
        return self

    def take_zip(self, file: File, depth: int) -> None:
        inner = members(file)
        self.unpacked += file.held()
        self.take((replace(f, path=file.path / f.path) for f in inner), depth + 1)

    def take_source(self, file: File) -> None:
        data = file.read(LARGEST_FILE + 1)
        self.size += len(data) + 1024
        text = decoded(data) if len(data) <= LARGEST_FILE else TOO_LARGE
        if self.sources.setdefault(file.path, text) != text:  # as from two downloads
            self.sources[f"another {len(self.sources)}" / file.path] = text

    def programs(self) -> list[PurePosixPath]:
        return [path for path in self.sources if path.suffix.lower() == ".cu"]

    def candidates(self, task: Task, alone: bool) -> list[PurePosixPath]:
        """The task's name; else one like "ada_17_linear-2.cu"; else any, if it may."""
        texts, untouched = self.sources, starter(task.source)
        programs = self.programs()
        edited = [p for p in programs if texts[p].strip() and texts[p] != untouched]
        named = [path for path in edited if task.name in path.stem.lower()]
        found = (
            [path for path in named if path.stem.lower() == task.name]
            or named
            or (edited if alone and len(edited) == 1 else [])
        )

        def is_rival(path: PurePosixPath) -> bool:
            beside = path.parent == found[0].parent
            if EVERY_ANSWER_HAS in texts[path]:
                return path in named or (alone and beside)
            return path in named and beside

        if found:
            return found + [p for p in edited if p not in found and is_rival(p)]
        answers = [path for path in edited if EVERY_ANSWER_HAS in texts[path]]
        return (
            (answers if alone else [])
            or [path for path in programs if texts[path] == untouched]
            or (edited if alone else [])
            or [path for path in programs if alone or task.name in path.stem.lower()]
        )

    def work(self, task: Task, found: list[PurePosixPath]) -> Work:
        path, text = found[0], self.sources[found[0]]
        if len({self.sources[one].strip() for one in found}) > 1:
            return held(f"several files could be {task.source.name}: {listed(found)}")
        if text == TOO_LARGE:
            return held(f"{path} is larger than {LARGEST_FILE >> 20} MiB")
        if not text.strip():
            return held(f"{path} is empty")
        if re.match(DOCUMENT, text) or "\0" in text:
            return held(f"{path} is not plain text")
        headers = {
            other.name: header
            for other, header in self.sources.items()
            if other.parent == path.parent
            and other.suffix.lower() in HEADERS
            and re.fullmatch(r"[\w .+-]{1,60}", other.name)
        }
        return Work(headers | {task.source.name: text})


def held(fault: str) -> Work:
    return Work(fault=fault, review=True)


def read_sources(top: Path, faults: list[str]) -> Files:
    """Adds to `faults` what it had to pass over."""
    attempt = Attempt().take(files_under(top))
    faults += attempt.faults
    return attempt.sources


def missing(lab: Lab, task: Task, attempts: list[Attempt]) -> Work:
    """One task of several may be left out, unless another file could be its answer."""
    fault = f"{task.source.name} was not handed in"
    paths = [path for one in attempts for path in (*one.sources, *one.others)]
    claimed = {
        path
        for one in attempts
        for other in lab.tasks
        for path in one.candidates(other, alone=False)
    }
    if not claimed:
        return held(f"{fault}, only {listed(paths)}" if paths else fault)
    unclaimed = {path for one in attempts for path in one.programs()} - claimed
    if unclaimed := unclaimed | {p for p in paths if task.name in p.name.lower()}:
        return held(f"{fault}, but there is {listed(unclaimed)}")
    return Work(fault=fault)


def work_for(lab: Lab, task: Task, attempts: list[Attempt], chosen: set[str]) -> Work:
    alone = len(lab.tasks) == 1
    for attempt in attempts:
        programs = [path for path in attempt.programs() if str(path) in chosen]
        if found := [p for p in programs if alone or task.name in p.stem.lower()]:
            note = f"Graded {found[0]}, which the instructor chose."
            return replace(attempt.work(task, found), note=note)
    offers = [attempt.candidates(task, alone) for attempt in attempts]
    for age, (attempt, found) in enumerate(zip(attempts, offers, strict=True)):
        if found:
            work, note = attempt.work(task, found), ""
            if age:
                note = f"Graded {found[0]}, of an earlier attempt."
            elif older := [path for offer in offers[1:] for path in offer]:
                note = f"Graded {found[0]}, not the earlier {listed(older)}."
            return work if work.fault else replace(work, note=note)
        if attempt.faults:
            return held(attempt.faults[0])
    return missing(lab, task, attempts)


def read_attempts(
    lab: Lab, files: Sequence[list[File]], chosen: Iterable[str] = ()
) -> dict[str, Work]:
    """The latest attempt comes first. `chosen` are paths that a person has picked."""
    try:
        attempts = [Attempt().take(attempt) for attempt in files]
    except UnreadableError as error:
        return {task.name: held(str(error)) for task in lab.tasks}
    programs = [path for attempt in attempts for path in attempt.programs()]
    if unknown := set(chosen) - set(map(str, programs)):
        fault = f"overrides.csv names {min(unknown)}, which is not among: "
        return {task.name: held(fault + listed(programs)) for task in lab.tasks}
    return {task.name: work_for(lab, task, attempts, set(chosen)) for task in lab.tasks}


def read_submission(lab: Lab, top: Path) -> dict[str, Work]:
    return read_attempts(lab, [files_under(top)])


def solution_of(lab: Lab) -> dict[str, Work]:
    return {
        task.name: Work({task.source.name: task.source.read_text(encoding="utf-8")})
        for task in lab.tasks
    }
