"""make lab: a student's own run of the visible cases, or of one case."""

import contextlib
import re
from dataclasses import replace
from pathlib import Path

from grader import feedback
from grader.catalogue import Case, Lab, Task, case_lines
from grader.grader import Grader, tidied
from grader.marking import TIMED_CALLS, median_ms
from grader.review import notice
from grader.sandbox import Sandbox
from grader.starter import starter
from grader.submissions import UnreadableError, Work, decoded, read_sources
from grader.toolchain import RefusedError, Toolchain
from manifest import ROOT, ToolError

LARGEST_CHECKED = 1 << 20  # bytes of input


def lay_out(lab: Lab) -> Path:
    folder = ROOT / "work" / lab.name
    folder.mkdir(parents=True, exist_ok=True)
    for task in lab.tasks:
        path, text = folder / task.source.name, starter(task.source)
        with contextlib.suppress(FileExistsError), path.open("x") as file:
            file.write(text)
            print(f"The starter is {path.relative_to(ROOT)}. Edit it there.")
    return folder


def own_work(folder: Path, task: Task) -> Work:
    """The very file that was laid out, whatever copies the student keeps beside it."""
    try:
        sources = read_sources(folder, [])
    except UnreadableError as error:
        raise ToolError(f"{folder}: {error}") from error
    files = {path.name: text for path, text in sources.items() if len(path.parts) == 1}
    files = {name: text for name, text in files.items() if not name.endswith(".cu")}
    own = decoded((folder / task.source.name).read_bytes())
    return Work(files | {task.source.name: own})


def chosen_tasks(lab: Lab, name: str, one: bool) -> list[Task]:
    tasks = [task for task in lab.tasks if name in ("", task.name)]
    if not tasks or (one and len(tasks) > 1):
        names = ", ".join(task.name for task in lab.tasks)
        raise ToolError(f"TASK must be one of {names}")
    return tasks


def chosen_case(text: str, seed: str) -> Case:
    if seed and not re.fullmatch(r"[0-9]{1,18}", seed):
        raise ToolError(f"SEED is a whole number here, not '{seed}'")
    try:
        case = Case(case_lines(text)[0])
    except ValueError as error:
        raise ToolError(f"CASE: {error}") from error
    return replace(case, seed=int(seed)) if seed else case


def run_case(grader: Grader, task: Task, work: Work, case: Case, backend: str) -> bool:
    """Shows all that the program prints. A small case goes through the checker too."""
    variants = [backend]
    calls = {"gpu": TIMED_CALLS, "profile": 1, "view": 1}
    page = ROOT / "build" / "view" / f"lab_{grader.lab.name}_{task.name}.html"
    if backend == "view":
        page.parent.mkdir(parents=True, exist_ok=True)
    good = True
    with grader.sandbox.cell() as cell:
        answer = grader.answer(task, cell)
        try:
            answer.admit(work.files)
            for variant in variants:
                times = calls.get(variant, 2)
                trial = answer.attempt(
                    variant, case, times, timed=True, tables=True, page=page
                )
                small = trial.input_bytes <= LARGEST_CHECKED and not trial.ending.breach
                if variant in ("cpu", "gpu") and small:
                    variants.append("check")
                print(tidied(trial.ending.output, cell), end="")
                verdict = trial.fault or "the result is right"
                if variant == "gpu" and not trial.fault:
                    verdict += f", in {median_ms(trial):.3g} ms"
                print(f"{case.text} ({variant}): {verdict}")
                good = good and not trial.fault and not trial.ending.fault()
        except RefusedError as refused:
            print(f"No points: {refused.args[0]}.\n{tidied(refused.args[1], cell)}")
            return False
        finally:
            print(notice([answer.review.reason()]), end="")
    return good and not answer.review.reason()


def practise(lab: Lab, backend: str, task: str, case: str, seed: str) -> bool:
    """Returns whether the answer is right. A student's own code needs no sandbox."""
    if not case and (seed or backend not in ("cpu", "gpu")):
        raise ToolError("SEED, and BACKEND=check, profile or view, go with CASE=...")
    tasks = chosen_tasks(lab, task, one=bool(case))
    folder = lay_out(lab)
    grader = Grader(lab, Toolchain(backend == "gpu"), Sandbox("none", ()))
    if case:
        work = own_work(folder, tasks[0])
        return run_case(grader, tasks[0], work, chosen_case(case, seed), backend)
    items = [
        item for one in tasks for item in grader.grade_task(one, own_work(folder, one))
    ]
    print(feedback.report(lab, items), end="")
    hidden = sum(one.points["hidden"] for one in tasks)
    print(f"Hidden cases, which only the instructor can run, bring {hidden:g} more.")
    if held := notice(item.review for item in items):
        print(held, end="")
        return False
    return all(item.passed() for item in items if item.part != "efficiency")
