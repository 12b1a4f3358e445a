"""make lab: a student's own run of the visible cases, or of one case."""

import contextlib
import re
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

from grader import carry, feedback
from grader.catalogue import Case, Lab, Task, case_lines
from grader.efficiency import TIMED_CALLS, median_ms
from grader.findings import findings_in
from grader.grader import Grader, tidied
from grader.review import notice
from grader.sandbox import Sandbox
from grader.starter import starter
from grader.submissions import UnreadableError, Work, decoded, read_sources
from grader.toolchain import RefusedError, Toolchain
from grader.trial import CHECKER_FOUND, Answer, Trial
from manifest import ROOT, ToolError

LARGEST_CHECKED = 1 << 20  # bytes of input


def lay_out(lab: Lab) -> Path:
    folder = carry.work_folder(lab)
    folder.mkdir(parents=True, exist_ok=True)
    for task in lab.tasks:
        path, text = folder / task.source.name, starter(task.source)
        with contextlib.suppress(FileExistsError), path.open("x") as file:
            file.write(text)
            print(f"The starter is {path.relative_to(ROOT)}. Edit it there.")
    if names := [path.name for path in carry.bring_forward(lab)]:
        print(f"Copied from your {lab.follows}, to hand in too: {', '.join(names)}.")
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


def trials_of(answer: Answer, case: Case, backend: str) -> Iterator[tuple[str, Trial]]:
    """Only the first prints what the launcher does. A small case is checked too."""
    if backend not in ("cpu", "gpu"):
        name = f"lab_{answer.examiner.name}_{answer.task.name}.html"
        page = ROOT / "build" / "view" / name
        page.parent.mkdir(parents=True, exist_ok=True)
        yield backend, answer.attempt(backend, case, calls=1, loud=True, view=page)
        return
    calls = TIMED_CALLS if backend == "gpu" else 2
    trial = answer.attempt(backend, case, calls, timed=True)
    if answer.prints and not trial.ending.breach:
        loud = answer.attempt(backend, case, calls=1, loud=True)
        ending = replace(trial.ending, output=loud.ending.output)
        trial = loud if loud.ending.fault() else replace(trial, ending=ending)
    if trial.input_bytes > LARGEST_CHECKED or trial.ending.breach:
        yield backend, trial
        return
    check = answer.attempt("check", case)
    if answer.prints:
        output = "".join(one.text for one in findings_in(check.ending.output))
        check = replace(check, ending=replace(check.ending, output=output))
    both = [(backend, trial), ("check", check)]
    yield from reversed(both) if check.ending.status == CHECKER_FOUND else both


def run_case(grader: Grader, task: Task, work: Work, case: Case, backend: str) -> bool:
    good = True
    with grader.sandbox.cell() as cell:
        answer = grader.answer(task, cell)
        try:
            answer.admit(work.files)
            for mode, trial in trials_of(answer, case, backend):
                print(tidied(trial.ending.output, cell), end="")
                verdict = trial.fault or "the result is right"
                if mode == "gpu" and not trial.fault:
                    verdict += f", in {median_ms(trial):.3g} ms"
                print(f"{case.text} ({mode}): {verdict}")
                good = good and not trial.fault and not trial.ending.fault()
        except RefusedError as refused:
            print(f"No points: {refused.args[0]}.\n{tidied(refused.args[1], cell)}")
            return False
        finally:
            print(notice([answer.review.reason(), answer.uses_host]), end="")
    return good and not answer.review.reason() and not answer.uses_host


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
