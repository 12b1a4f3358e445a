"""make check-lab: what the author of a lab must know before it is set."""

import math
import re
from collections.abc import Iterator
from dataclasses import replace

from grader import carry
from grader.catalogue import Lab, Task, ranges_of, read_ini, read_lab
from grader.grader import Grader
from grader.marks import total
from grader.sandbox import Sandbox
from grader.starter import public_starter
from grader.submissions import Work
from grader.toolchain import Toolchain
from manifest import ToolError

SEED = "a trial"
PAR_TOLERANCE = 0.02  # within which the file is left alone


def without_kin(task: Task) -> Iterator[str]:
    """What a hidden case asks that no visible case does."""
    sizes = [[low for low, _ in ranges_of(c.text.split()[0])] for c in task.visible]
    words = {word for case in task.visible for word in case.text.split()[1:]}
    for pattern in task.hidden_patterns:
        size, *own_words = pattern.split()
        for word in sorted(set(own_words) - words):
            yield f"'{pattern}' has the word {word}"
        for axis, (low, _) in enumerate(ranges_of(size)):
            seen = [extents[axis] for extents in sizes if axis < len(extents)]
            if low <= 1 and low not in seen:
                yield f"'{pattern}' has {low} as extent {axis + 1}"
            elif low > max(seen, default=0):
                yield f"'{pattern}' has {low} or more as extent {axis + 1}"


def typical_answers(lab: Lab, task: Task) -> dict[str, str]:
    """The files in answers/, and the solution with each edit of its slips.ini."""
    folder = lab.folder / "answers"
    folder = folder / task.name if len(lab.tasks) > 1 else folder
    texts = {p.stem: p.read_text("utf-8-sig") for p in sorted(folder.glob("*.cu"))}
    solution, slips = task.source.read_text("utf-8-sig"), read_ini(folder / "slips.ini")
    for name in slips.sections():
        old, new = slips[name].get("old", ""), slips[name].get("new", "")
        # An .ini file drops the indentation of a value's further lines.
        pattern = r"\n *".join(map(re.escape, old.split("\n")))
        if not old or len(pieces := re.split(pattern, solution)) != 2:
            raise ToolError(
                f"{folder}/slips.ini, [{name}]: old must occur once in the solution"
            )
        texts[name] = new.join(pieces)
    return texts


def typical_works(lab: Lab, task: Task) -> dict[str, Work]:
    """Each with the headers that a student has who solved the earlier milestones.

    In such a lab the starter is then an answer too, and so is a folder of answers/,
    whose files take the place of those.
    """
    name, earlier = task.source.name, carry.carried(lab, carry.solutions)
    changes = {
        label: {name: text} for label, text in typical_answers(lab, task).items()
    }
    if lab.follows:
        changes = {"carried": {}} | changes
        for path in sorted(lab.folder.glob("answers/*/*.cu*")):
            own = changes.setdefault(path.parent.name, {})
            own[path.name] = path.read_text("utf-8-sig")
    given = earlier | {name: public_starter(task.source)}
    return {label: Work(given | files) for label, files in changes.items()}


def starter_work(lab: Lab, task: Task) -> Work:
    own = {task.source.name: public_starter(task.source)}
    return Work(carry.carried(lab, carry.nothing) | own)


def with_par(text: str, task: str, par: float) -> str:
    """The rest of lab.ini stays as it was typed."""
    section = re.search(rf"^\[task {task}\].*\n((?!\[).*\n?)*", text, re.M)
    assert section is not None
    line = f"par = {par:.{0 if par >= 1000 else 1}f}"
    body, found = re.subn(r"^par *[=:][^\r\n]*", line, section[0], flags=re.M | re.I)
    if not found:
        ending = "\r\n" if "\r\n" in text else "\n"
        heading, _, rest = body.partition("\n")
        body = f"{heading}\n{line}{ending}{rest}"
    return text[: section.start()] + body + text[section.end() :]


def set_pars(grader: Grader) -> Lab:
    path, public = grader.lab.folder / "lab.ini", replace(grader, seed=None)
    for task in grader.lab.tasks:
        if rule := task.efficiency:
            par = public.cost_of_solution(task, rule)
            if not math.isclose(par, rule.par, rel_tol=PAR_TOLERANCE):
                text = path.read_bytes().decode("utf-8-sig")
                path.write_bytes(with_par(text, task.name, par).encode())
                print(f"{task.name}: par is now {par:.1f}, in {path.name}.")
    return read_lab(grader.lab.name, grader.lab.folder)


def check_lab(lab: Lab, backend: str) -> bool:
    """Returns whether it is fit to be set. The author's own code needs no sandbox."""
    lab.require_secrets()
    faults = [
        f"{task.name}: the hidden case {what}, and no visible case has"
        for task in lab.tasks
        for what in without_kin(task)
    ]
    grader = Grader(lab, Toolchain(backend == "gpu"), Sandbox("none", ()), SEED)
    grader = replace(grader, lab=set_pars(grader))
    with grader.proven():
        print("The solution gets full marks.")
        for task in grader.lab.tasks:
            works = {"starter": starter_work(lab, task)} | typical_works(lab, task)
            for name, work in works.items():
                items = grader.grade_task(task, work)
                score, most = total(items)
                lost = next((item.summary for item in items if not item.passed()), "")
                print(f"{task.name}, {name}: {score:g} of {most:g}. {lost}")
                if name == "starter" and (score or lost.startswith("No points")):
                    faults.append(f"{task.name}: the starter must compile, and get 0")
    for fault in faults:
        print(f"To mend: {fault}.")
    return not faults
