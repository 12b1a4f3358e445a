"""The live demonstrations: checks their commands, and runs them."""

import os
import re
import shlex
import subprocess
import time
from dataclasses import dataclass
from pathlib import Path

from manifest import ToolError
from slides.excerpts import examples, source_file

ON_THE_CPU = ("check", "profile", "predict", "view", "export")
WITH_A_BACKEND = ("run", "pytorch", "talk")
PROGRAMS = ("stepwise-cc", "c++", "sed", "diff", "grep")
GPU_NEEDS = r"library|GPU only|sm_(9\d|\d{3})"


@dataclass(frozen=True)
class Demo:
    place: str
    command: str
    status: int


def require_no_gpu(path: Path) -> None:
    needs = " ".join(re.findall(r"^// Needs:(.*)", path.read_text("utf-8"), re.M))
    if re.search(GPU_NEEDS, needs):
        raise ToolError(f"{path.name} needs a GPU (its 'Needs:' are{needs})")


def check_make(root: Path, words: list[str]) -> None:
    target = words[0] if words else ""
    given = {key: value for key, _, value in (w.partition("=") for w in words[1:])}
    if target not in ON_THE_CPU + WITH_A_BACKEND:
        known = ", ".join(ON_THE_CPU + WITH_A_BACKEND)
        raise ToolError(f"a demonstration makes one of {known}, not '{target}'")
    if target in WITH_A_BACKEND and given.get("BACKEND") not in ("cpu", "check"):
        raise ToolError(f"make {target} needs BACKEND=cpu, or it would look for a GPU")
    name = given.get("E", "")
    if target == "talk":
        if given.get("L") != "solution" or not given.get("PROMPT"):
            raise ToolError(
                "make talk needs a PROMPT, and L=solution in place of work/"
            )
    elif target == "pytorch":
        scripts = root.glob("chapters/*/python/[0-9][0-9]_*.py")
        if name not in (path.stem[3:] for path in scripts):
            raise ToolError(f"there is no script for PyTorch called '{name}'")
    elif name in examples(root):
        if target != "export":
            require_no_gpu(examples(root)[name])
    elif name not in (path.parent.name[3:] for path in examples(root).values()):
        raise ToolError(f"there is no example or chapter '{name}'")


def check_command(root: Path, command: str, earlier: list[Demo]) -> None:
    """It may use the files that the lecture's earlier commands have made."""
    try:
        words = shlex.split(command) or [""]
    except ValueError as error:
        raise ToolError(f"{command}: {error}") from error
    if words[0] == "make":
        check_make(root, words[1:])
        return
    commands = " ".join([*(demo.command for demo in earlier), command])
    made = re.findall(r"(?:-o|>) +(\S+)", commands)
    if outside := [file for file in made if not file.startswith("build/")]:
        raise ToolError(f"a demonstration writes into build/, and not to {outside[0]}")
    exported = re.findall(r"make export E=(\w+)", commands)
    made += [f"build/export/{name}.cu" for name in exported]
    if words[0] not in (*PROGRAMS, *made):
        known = ", ".join(PROGRAMS)
        raise ToolError(f"'{words[0]}' is not make, {known}, or a program made before")
    for word in words[1:]:
        if re.fullmatch(r"[\w/.-]+\.(cu|cuh|cpp|hpp|py)", word) and word not in made:
            if word.startswith("build/"):  # it may be here, but not in a fresh tree
                raise ToolError(f"no earlier command of this lecture makes {word}")
            path = source_file(root, word)
            if words[0] == "stepwise-cc":
                require_no_gpu(path)


def rehearse(root: Path, demos: list[Demo], log: Path) -> list[str]:
    """Runs them with any GPU hidden, and returns the faults."""
    path = f"{root}/build/cpu/bin:{os.environ['PATH']}"
    settings = os.environ | {"PATH": path, "CUDA_VISIBLE_DEVICES": ""}
    faults, is_kit = [], not any(root.glob("chapters/project/*/lab/hidden.ini"))
    with log.open("w", encoding="utf-8") as file:
        for demo in demos:
            if is_kit and "L=solution" in demo.command.split():
                print(f"not run, since a student kit has no solution: {demo.command}")
                continue
            print(f"$ {demo.command}", file=file, flush=True)
            began = time.monotonic()
            status = subprocess.call(
                ["bash", "-c", demo.command],
                cwd=root,
                env=settings,
                stdin=subprocess.DEVNULL,
                stdout=file,
                stderr=file,
            )
            if status == 2 and demo.command.startswith("make "):
                # make ends with 2 after any failure, and last names the real status.
                last = log.read_text(errors="replace").split()[-1]
                status = int(last) if last.isdecimal() else status
            print(f"{time.monotonic() - began:5.0f} s  {demo.command}", flush=True)
            if status != demo.status:
                faults.append(
                    f"{demo.place}: ended with status {status}, not {demo.status}; "
                    f"see {log.relative_to(root)}"
                )
    return faults
