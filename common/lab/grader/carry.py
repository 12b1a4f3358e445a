"""Hands one milestone's code on to the next, as headers beside its starter."""

import re
from collections.abc import Callable
from pathlib import Path

from grader.catalogue import Lab, digest, find_lab
from grader.starter import starter
from grader.submissions import UnreadableError, read_sources
from manifest import ROOT, ToolError

Files = dict[str, str]  # texts, by the name of the file

MAIN = re.compile(r"^\s*int\s+main\s*\(.*?lab::run.*?\}\n?", re.M | re.S)
INCLUDE = re.compile(r'^\s*#\s*include\s*"(\w+\.cuh)"', re.M)
STAMP = "// Copied from the milestone before ({}), and kept up until you edit it.\n"
ONCE = "#pragma once\n"


def unstamped(text: str) -> str:
    return text.partition("\n")[2] if text.startswith(STAMP.partition("{")[0]) else text


def stamped(text: str) -> str:
    return STAMP.format(digest(text)[:8]) + text


def is_untouched_copy(text: str) -> bool:
    return text == stamped(unstamped(text))


def as_headers(files: Files) -> Files:
    """A program loses its main. If a header has its name too, that gets a new one."""
    headers = {}
    for name, text in files.items():
        text = unstamped(text)
        if name.endswith(".cu"):
            text = MAIN.sub("", text)
        elif name.endswith(".cuh") and name[:-1] in files:
            name = f"own_{name}"
        for program in (one for one in files if f"{one}h" in files):
            text = text.replace(f'#include "{program}h"', f'#include "own_{program}h"')
        text = text if ONCE in text else ONCE + text
        headers[re.sub(r"\.cu$", ".cuh", name)] = stamped(text)
    return headers


def carried(lab: Lab, written: Callable[[Lab], Files]) -> Files:
    """From the milestones before it, given what has been written for each of those."""
    if not lab.follows:
        return {}
    earlier = find_lab(lab.follows)
    return as_headers(carried(earlier, written) | starters(earlier) | written(earlier))


def starters(lab: Lab) -> Files:
    return {task.source.name: starter(task.source) for task in lab.tasks}


def solutions(lab: Lab) -> Files:
    return {task.source.name: task.source.read_text("utf-8") for task in lab.tasks}


def nothing(_: Lab) -> Files:
    return {}


def work_folder(lab: Lab) -> Path:
    return ROOT / "work" / lab.name


def in_work(lab: Lab) -> Files:
    """The student's own: the tasks' files and the headers, but no spare program."""
    folder, tasks = work_folder(lab), {task.source.name for task in lab.tasks}
    try:
        sources = read_sources(folder, []) if folder.is_dir() else {}
    except UnreadableError as error:
        raise ToolError(f"{folder}: {error}") from error
    files = {path.name: text for path, text in sources.items() if len(path.parts) == 1}
    return {
        name: text
        for name, text in files.items()
        if (name in tasks or not name.endswith(".cu")) and not is_untouched_copy(text)
    }


def left_out(files: Files, complaint: str) -> str:
    """A header that the files include and lack, if the compiler has named it."""
    lost = set(INCLUDE.findall("\n".join(files.values()))) - files.keys()
    return min((name for name in lost if name in complaint), default="")


def bring_forward(lab: Lab) -> list[Path]:
    """Returns the files that it wrote. One that the student has edited stays."""
    written = []
    for name, text in carried(lab, in_work).items():
        path = work_folder(lab) / name
        old = path.read_text("utf-8", "replace") if path.exists() else stamped("")
        if old != text and is_untouched_copy(old):
            path.write_text(text, encoding="utf-8")
            written.append(path)
    return written
