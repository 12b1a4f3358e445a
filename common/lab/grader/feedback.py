"""Marks as text. Whatever a submission printed is quoted, shortened and made inert."""

import shlex
import unicodedata

from grader.catalogue import PUBLIC_SEED, Case, Lab, Task
from grader.marks import Item, total
from grader.trial import Trial

MOST_LINES = 40
WIDEST = 200
TITLES = {
    "visible": "Visible cases",
    "hidden": "Hidden cases",
    "checker": "Checker",
    "efficiency": "Efficiency",
}


def inert(text: str) -> str:
    """One line, without anything that a terminal would act on."""
    steering = "\u202a\u202b\u202c\u202d\u202e\u2066\u2067\u2068\u2069"
    return "".join(
        ascii(letter)[1:-1]
        if unicodedata.category(letter) in ("Cc", "Cs", "Zl", "Zp")
        or letter in steering
        else letter
        for letter in text
    )


def quoted(output: str, most_lines: int = MOST_LINES) -> str:
    lines = output.strip("\n").split("\n") if output.strip() else []
    shown = [f"| {inert(line.expandtabs()[:WIDEST])}" for line in lines[:most_lines]]
    if len(lines) > most_lines:
        shown.append("| ...")
    return "".join(line.rstrip() + "\n" for line in shown)


def repeat_command(lab: Lab, task: Task, case: Case) -> str:
    command = f"make lab L={lab.name}"
    command += f" TASK={task.name}" if len(lab.tasks) > 1 else ""
    command += f" CASE={shlex.quote(case.text)}"
    return command + (f" SEED={case.seed}" * (case.seed != PUBLIC_SEED))


def kind_of(trial: Trial) -> str:
    """Of a failure for which the checker has no name."""
    if trial.ending.breach:
        return "broke a limit"
    return "ended with an error" if trial.ending.fault() else "wrong result"


def title(lab: Lab, item: Item) -> str:
    return (f"{item.task}: " if len(lab.tasks) > 1 else "") + TITLES[item.part]


def report(lab: Lab, items: list[Item]) -> str:
    text = ""
    for item in items:
        text += f"{title(lab, item)}: {item.score:g} of {item.max_score:g}. "
        text += f"{item.summary}\n"
        text += "".join(f"    {line}\n" for line in item.detail.splitlines())
    score, most = total(items)
    return text + f"Total: {score:g} of {most:g}\n"


def note(lab: Lab, items: list[Item]) -> str:
    """For the table of grades: the first thing that cost points in each task."""
    first: dict[str, str] = {}
    for item in items:
        if not item.passed():
            first.setdefault(item.task, f"{title(lab, item)}: {item.summary}")
    return " ".join(first.values())
