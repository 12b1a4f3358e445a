"""The numbers that the project's deck fetches: its marks, its model and its speeds."""

import json
from pathlib import Path

from book.handout import listed, shares
from grader.catalogue import Lab, lab_folders, read_lab
from measure import project
from measure.results import DEFAULT_CARD
from tex_sources import definition, escaped


def lab_facts(lab: Lab) -> dict[str, str]:
    points = {"all": sum(sum(task.points.values()) for task in lab.tasks)}
    facts = {"hours": escaped(lab.hours)}
    for task in lab.tasks:
        points[task.name] = sum(task.points.values())
        points |= {f"{task.name}/{part}": n for part, n in task.points.items()}
        if rule := task.efficiency:
            facts["count_bands"] = listed(rule.count_bands)
            facts["time_bands"] = listed(rule.time_bands)
            facts["shares"] = listed(shares(task, rule))
    if lab.report:
        points["report"] = lab.report.maximum()
        points |= {f"report/{one.name}": one.points for one in lab.report.criteria}
    return facts | {f"points/{key}": f"{n:g}" for key, n in points.items()}


def project_facts(root: Path) -> str:
    facts: dict[str, str] = {}
    for name, folder in lab_folders(root).items():
        if name.startswith("project_"):
            of_lab = lab_facts(read_lab(name, folder))
            facts |= {f"lab/{name}/{key}": text for key, text in of_lab.items()}
    training = (root / project.WEIGHTS).with_name("training.json").read_bytes()
    for key, value in json.loads(training).items():
        facts[f"project/model/{key}"] = escaped(str(value))
    if record := project.read(root / "book" / "results" / DEFAULT_CARD):
        facts["project/pytorch"] = escaped(record["pytorch"])
        for run in record["runs"]:
            values = run["ms"] | dict(enumerate(run["size"].split("x"), 1))
            facts |= {f"project/{run['task']}/{k}": str(v) for k, v in values.items()}
    return "".join(definition(key, text) for key, text in facts.items())
