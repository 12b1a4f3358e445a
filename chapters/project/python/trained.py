"""Runs a program on the trained model, and has its milestone's examiner judge it."""

import json
import subprocess
from dataclasses import dataclass
from pathlib import Path
from tempfile import NamedTemporaryFile, TemporaryFile
from typing import IO

from exchange import texts_in

from grader.catalogue import Lab
from grader.sandbox import Cell
from grader.toolchain import RefusedError, Toolchain
from manifest import ROOT, ToolError

MODEL = ROOT / "chapters" / "project" / "model"
CONTEXT = 128
LONGEST_RUN = 600  # seconds


@dataclass(frozen=True)
class Outcome:
    fault: str  # empty if the results were right
    ms: list[float]  # of each call
    texts: list[str]  # that a generation wrote in its first call


def model_size() -> str:
    """As the end of a case."""
    path = MODEL / "training.json"
    try:
        record = json.loads(path.read_bytes())
        return f"{record['width']}x{record['depth']}"
    except (ValueError, KeyError, TypeError) as error:
        raise ToolError(f"{path} is damaged: {error}") from error


def built(lab: Lab, files: dict[str, str], toolchain: Toolchain, cell: Cell) -> Path:
    task, backend = lab.tasks[0], toolchain.backend()
    for name, text in files.items():
        cell.put(name, text)
    try:
        toolchain.compile(cell, task.source.name, backend, task.architecture)
        toolchain.link(cell, backend)
    except RefusedError as refused:
        said = ":\n".join(refused.args).replace(f"{cell.folder}/", "")
        raise ToolError(said) from refused
    return Path(cell.folder, backend)


def answer(command: list[str], question: IO[bytes], replied: IO[bytes]) -> None:
    question.seek(0)
    descriptor = replied.fileno()
    try:
        done = subprocess.run(
            [*command, str(descriptor)],
            stdin=question,
            pass_fds=[descriptor],
            timeout=LONGEST_RUN,
            check=False,
        )
    except subprocess.TimeoutExpired as error:
        raise ToolError(f"the program was stopped after {LONGEST_RUN} s") from error
    if done.returncode != 0:
        raise ToolError(f"the program ended with status {done.returncode}")
    if replied.seek(0, 2) == 0:
        raise ToolError("the program ended without handing its results to the harness")
    replied.seek(0)


def run(
    lab: Lab, command: list[str], size: str, prompts: str, seed: int, calls: int
) -> Outcome:
    """`size` is a case without the model's own extents, and `prompts` its texts."""
    task, extents = lab.tasks[0].name, list(map(int, size.split("x")))
    examiner = ROOT / "build" / "cpu" / "examiners" / lab.name
    with (
        NamedTemporaryFile("w", suffix=".txt") as typed,
        TemporaryFile(buffering=0) as question,
        TemporaryFile(buffering=0) as replied,
    ):
        typed.write(prompts)
        typed.flush()
        words = [task, f"{size}x{model_size()}", str(seed), str(calls)]
        words += [str(MODEL / "weights.npy"), typed.name]
        if subprocess.run([examiner, "pose", *words], stdout=question).returncode:
            raise ToolError("the examiner refused the case")
        answer(command, question, replied)
        said = subprocess.check_output([examiner, "judge", *words], stdin=replied)
        texts = texts_in(replied, extents[0], extents[-1]) if task == "generate" else []
    verdict = json.loads(said)
    return Outcome(verdict["fault"], verdict["ms"], texts)
