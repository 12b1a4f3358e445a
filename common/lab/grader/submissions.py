"""Finds each task's source in what a student handed in."""

import codecs
import os
import re
import zipfile
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path, PurePosixPath

from grader.catalogue import Lab, Task
from grader.starter import starter

HEADERS = (".cuh", ".h", ".hpp")
LARGEST_FILE = 1 << 20
LARGEST_SUBMISSION = 32 << 20
TOO_LARGE = f"#error this file is larger than {LARGEST_FILE >> 20} MiB\n"
# Reading a part of a member of another kind could unpack all of it.
COMPRESSIONS = (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED)

Files = dict[PurePosixPath, str]
Contents = Iterator[tuple[PurePosixPath, bytes]]


@dataclass(frozen=True)
class Work:
    """The task's source under the task's name, and the headers that lay beside it."""

    files: dict[str, str] = field(default_factory=dict)
    fault: str = ""  # why there is nothing to grade


class UnreadableError(Exception):
    pass


def decoded(data: bytes) -> str:
    wide = data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
    text = data.decode("utf-16" if wide else "utf-8-sig", errors="replace")
    return re.sub(r"\r\n?", "\n", text)


def is_litter(name: str) -> bool:
    return name.startswith(".") or name == "__MACOSX"


def is_source(path: PurePosixPath) -> bool:
    wanted = path.suffix.lower() in (".cu", *HEADERS)
    return wanted and not any(map(is_litter, path.parts))


def archived(path: Path, name: PurePosixPath, faults: list[str]) -> Contents:
    """Nothing is unpacked onto the disk, so a member's name can lead nowhere."""
    try:
        with zipfile.ZipFile(path) as archive:
            for member in archive.infolist():
                inner = PurePosixPath(member.filename.replace("\\", "/").lstrip("/"))
                if is_source(inner) and not member.is_dir():
                    if member.compress_type not in COMPRESSIONS:
                        raise NotImplementedError
                    with archive.open(member) as file:
                        yield name / inner, file.read(LARGEST_FILE + 1)
    except PermissionError:
        raise
    except Exception:  # zipfile and zlib raise many kinds
        faults.append(f"{name} is not a zip file that can be read")


def contents(top: Path, faults: list[str]) -> Contents:
    """Links are not followed: one could lead to the solution."""

    def fail(error: OSError) -> None:
        raise error

    paths = [top]
    if top.is_dir():
        paths = []
        for folder, folders, names in os.walk(top, onerror=fail):
            folders[:] = [name for name in folders if not is_litter(name)]
            paths += [Path(folder, name) for name in names if not is_litter(name)]
    for path in sorted(paths):
        name = PurePosixPath(path.relative_to(top) if path != top else top.name)
        if path.is_symlink() or not path.is_file():
            continue
        if path.suffix.lower() == ".zip":
            yield from archived(path, name, faults)
        elif is_source(name):
            with path.open("rb") as file:
                yield name, file.read(LARGEST_FILE + 1)


def read_sources(top: Path, faults: list[str]) -> Files:
    """Adds to `faults` what it had to pass over."""
    files, size = {}, 0
    for name, data in contents(top, faults):
        size += len(data) + 1024
        if size > LARGEST_SUBMISSION:
            raise UnreadableError(f"its sources exceed {LARGEST_SUBMISSION >> 20} MiB")
        files[name] = decoded(data) if len(data) <= LARGEST_FILE else TOO_LARGE
    return files


def candidates(files: Files, task: Task, alone: bool) -> list[PurePosixPath]:
    """The task's own name; else one like "ada_17_linear-2.cu"; else any, if it may."""
    sources = [path for path in files if path.suffix.lower() == ".cu"]
    untouched = starter(task.source)
    edited = [path for path in sources if files[path] != untouched]
    return (
        [path for path in edited if path.stem.lower() == task.name]
        or [path for path in edited if task.name in path.stem.lower()]
        or (edited if alone and len(edited) == 1 else [])
        or [path for path in sources if files[path] == untouched]
        or (edited if alone else [])
    )


def work_for(files: Files, faults: list[str], task: Task, alone: bool) -> Work:
    found = candidates(files, task, alone)
    if not found:
        return Work(fault=[*faults, f"{task.source.name} was not handed in"][0])
    if len({files[path] for path in found}) > 1:
        names = ", ".join(map(str, found[:4]))
        return Work(fault=f"several files could be {task.source.name}: {names}")
    if files[found[0]] == TOO_LARGE:
        return Work(fault=f"{found[0]} is larger than {LARGEST_FILE >> 20} MiB")
    headers = {
        path.name: text
        for path, text in files.items()
        if path.parent == found[0].parent
        and path.suffix.lower() in HEADERS
        and re.fullmatch(r"[\w .+-]{1,60}", path.name)
    }
    return Work(headers | {task.source.name: files[found[0]]})


def read_submission(lab: Lab, top: Path) -> dict[str, Work]:
    faults: list[str] = []
    try:
        files = read_sources(top, faults)
    except UnreadableError as error:
        return {task.name: Work(fault=str(error)) for task in lab.tasks}
    alone = len(lab.tasks) == 1
    return {task.name: work_for(files, faults, task, alone) for task in lab.tasks}


def solution_of(lab: Lab) -> dict[str, Work]:
    return {
        task.name: Work({task.source.name: task.source.read_text(encoding="utf-8")})
        for task in lab.tasks
    }
