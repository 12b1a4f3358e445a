"""What the handouts take from lab.ini and the sources, as LaTeX."""

import re
from collections.abc import Iterable
from pathlib import Path

from grader.catalogue import Efficiency, Lab, Task, lab_folders, read_lab
from grader.counts import MEASURES
from grader.starter import starter
from manifest import ToolError
from tex_sources import definition, escaped


def in_words(pieces: list[str]) -> str:
    return " and ".join(filter(None, [", ".join(pieces[:-1]), pieces[-1]]))


def launcher(task: Task) -> str:
    """Its declaration, with the comment above it."""
    pattern = r"^(?://.*\n)*void launch\([^)]*\)"
    if found := re.search(pattern, starter(task.source), re.M):
        return found[0] + ";\n"
    raise ToolError(f"{task.source}: the starter has no 'void launch(...)'")


def listed(numbers: Iterable[float]) -> str:
    return in_words([f"{number:g}" for number in numbers])


def cost_in_words(task: Task, rule: Efficiency) -> str:
    case = f"\\code{{{task.counted.text}}}"
    if not rule.weights:
        time = "predicted time" + ", copies included," * task.on_host
        time += ", launches included," * bool(rule.launch_share)
        return f"The {time} on a case close to {case}, against the solution's."
    terms = [
        (f"{weight:g} $\\times$ " if weight != 1 else "") + MEASURES[name][0]
        for name, weight in rule.weights.items()
    ]
    return (
        f"The count of {' + '.join(terms)} on {case}. The solution's is {rule.par:.0f}."
    )


def shares(task: Task, rule: Efficiency) -> list[float]:
    """The points that each band earns."""
    most, steps = task.points["efficiency"], len(rule.count_bands)
    return [round(most * (steps - i) / steps, 2) for i in range(steps)]


def efficiency_rule(task: Task, rule: Efficiency) -> str:
    points = shares(task, rule)
    text = f"{cost_in_words(task, rule)} Up to {listed(rule.count_bands)} times that "
    text += f"earn{'s' * (len(points) == 1)} {listed(points)} points"
    if rule.least_blocks > 1:
        text += f", if the costliest kernel has at least {rule.least_blocks} blocks"
    if rule.clock:
        text += ". If the course grades on a GPU, the measured time on "
        text += f"\\code{{{rule.timed.text}}} counts instead"
    if rule.clock and rule.time_bands != rule.count_bands:
        text += f", and the limits are {listed(rule.time_bands)} times the solution's"
    if task.partial_credit:
        return f"{text}. Each case that fails takes its share away."
    return f"{text}. Every case must pass."


def rubric(lab: Lab) -> str:
    """Rows of a table: one for each part of a single task, else one for each task."""
    if len(lab.tasks) > 1:
        return "".join(
            f"\\code{{{task.source.name}}} & {sum(task.points.values()):g} & "
            + in_words([f"{part} {n:g}" for part, n in task.points.items() if n])
            + ("" if task.partial_credit else "; each all or nothing")
            + ". Visible: "
            + ", ".join(f"\\code{{{case.text}}}" for case in task.visible)
            + ".\\\\\n"
            for task in lab.tasks
        )
    task = lab.tasks[0]
    how = "In equal shares" if task.partial_credit else "All or nothing"
    cases = ", ".join(f"\\code{{{case.text}}}" for case in task.visible)
    rows = {
        "visible": f"{how}: {cases}.",
        "hidden": f"{how}: other sizes and other data, within the rules above.",
        "checker": f"{how}: the visible cases that are right and have no finding. "
        "A race costs all of it.",
    }
    if task.efficiency:
        rows["efficiency"] = efficiency_rule(task, task.efficiency)
    return "".join(
        f"{part.capitalize()} & {task.points[part]:g} & {text}\\\\\n"
        for part, text in rows.items()
    )


def lab_definitions(root: Path, out: Path) -> str:
    text = ""
    for name, folder in lab_folders(root).items():
        lab = read_lab(name, folder)
        files = [f"\\code{{work/{name}/{task.source.name}}}" for task in lab.tasks]
        is_one_file = len(files) == 1 and not lab.follows
        facts = {
            "title": escaped(lab.title),
            "hours": escaped(lab.hours),
            "files": files[0] if is_one_file else f"\\code{{work/{name}/}}",
            "handout": str((folder / "handout.tex").relative_to(root)),
            "rubric": rubric(lab),
        }
        if lab.report:
            facts["report"] = "".join(
                f"{escaped(one.name.capitalize())} & {one.points:g} & "
                f"{escaped(one.words)}\\\\\n"
                for one in lab.report.criteria
            )
        for task in lab.tasks:
            path = out / f"launcher-{name}-{task.name}.txt"
            path.write_text(launcher(task), encoding="utf-8")
            facts[f"launcher/{task.name}"] = str(path.relative_to(root))
        for key, value in facts.items():
            text += definition(f"lab/{name}/{key}", value)
    return text
