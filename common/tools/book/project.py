"""The final project's recorded speeds and text, for the book and for its doc page."""

import textwrap
from pathlib import Path

from book.figures import significant
from measure import project
from measure.results import Record
from tex_sources import definition, escaped

WORK = {"forward": "The forward pass", "generate": "Writing"}
FORMS = {"eager": "PyTorch, ms", "graph": "As a graph", "compiled": "Also compiled"}
HEADER = ["Work", "Case", "Ours, ms", *FORMS.values(), "Speed-up"]
COLUMNS = 80


def cells(run: Record) -> list[str]:
    ours, theirs = run["ms"]["ours"], [run["ms"][form] for form in FORMS]
    times = [ours, *theirs, min(theirs) / ours]
    return [WORK[run["task"]], run["size"], *map(significant, times)]


def setting(record: Record) -> str:
    card, run = record["card"], record["runs"][-1]
    batch = run["size"].split("x")[0]
    return (
        f"On an {card['name']}, with CUDA {card['toolkit']} and PyTorch "
        f"{record['pytorch']}. The speed-up is over PyTorch's fastest form. It wrote "
        f"the same text as ours for {run['same_texts']} of the {batch} prompts."
    )


def sample(record: Record) -> str:
    said = record["sample"]
    lines = [f'$ make talk PROMPT="{said["prompt"]}" SEED={said["seed"]}']
    lines += (textwrap.fill(line, COLUMNS) for line in said["text"].splitlines())
    return "\n".join(lines) + "\n"


def project_definitions(card: Path, out: Path) -> str:
    if not (record := project.read(card)):
        return ""
    path = out / "project-sample.txt"
    path.write_text(sample(record), encoding="utf-8")
    rows = "".join(" & ".join(cells(run)) + "\\\\" for run in record["runs"])
    facts = {"speeds": rows, "setting": escaped(setting(record)), "sample": path.name}
    return "".join(definition(f"project/{key}", text) for key, text in facts.items())


def markdown(card: Path) -> str:
    if not (record := project.read(card)):
        return "No run has been recorded yet.\n"
    rows = [HEADER, ["---"] * len(HEADER), *map(cells, record["runs"])]
    table = "".join(f"| {' | '.join(row)} |\n" for row in rows)
    return f"{table}\n{setting(record)}\n\n```text\n{sample(record)}```\n"
