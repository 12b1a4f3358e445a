"""make bench E=project: our solutions beside PyTorch, on the trained model."""

import argparse
import json
import statistics
import subprocess
import sys
from pathlib import Path

import corpus
import trained

from grader import carry
from grader.catalogue import Lab, find_lab
from grader.sandbox import Sandbox
from grader.toolchain import Toolchain
from manifest import ROOT, ToolError, exit_after
from measure import project
from measure.bench import processor_name
from measure.results import Record, card_folder, today, write_json
from measure.source_hash import source_hash

LABS = ("project_forward", "project_generate")
MODES = ("eager", "graph", "compiled")
CALLS = 6  # of which the first is a warm-up
PROMPT, SEED = "Each thread ", 1
# Two right programs may part where a die falls on a border, which is this rare.
LEAST_SAME = 0.95


def pytorch_version() -> str:
    ask = "import torch; torch.cuda.init(); print(torch.__version__.split('+')[0])"
    done = subprocess.run([sys.executable, "-c", ask], capture_output=True, text=True)
    if done.returncode != 0:
        said = done.stderr.strip().rpartition("\n")[2]
        raise ToolError(f"{sys.executable} needs PyTorch with a GPU for this: {said}")
    return done.stdout.strip()


def right(name: str, outcome: trained.Outcome) -> trained.Outcome:
    if outcome.fault:
        raise ToolError(f"{name} is wrong: {outcome.fault}")
    return outcome


def compared(lab: Lab, program: Path) -> Record:
    task = lab.tasks[0]
    assert task.efficiency
    size = task.efficiency.timed.text.rsplit("x", 2)[0]
    batch, given = map(int, size.split("x")[:2])
    openings = [one[:given] for one in corpus.paragraphs() if len(one) >= given]
    prompts = "".join(openings[i % len(openings)] for i in range(batch))

    script = [sys.executable, str(Path(__file__).with_name("in_pytorch.py")), task.name]
    commands = {"ours": [str(program)]} | {mode: [*script, mode] for mode in MODES}
    outcomes = {
        name: right(name, trained.run(lab, command, size, prompts, SEED, CALLS))
        for name, command in commands.items()
    }
    source = str(task.source.relative_to(ROOT))
    run: Record = {"task": task.name, "size": f"{size}x{trained.model_size()}"}
    run |= {"source": source, "source_hash": source_hash(ROOT, source)}
    run["ms"] = {name: statistics.median(one.ms[1:]) for name, one in outcomes.items()}
    if ours := outcomes["ours"].texts:
        run["same_texts"] = min(
            sum(a == b for a, b in zip(ours, one.texts, strict=True))
            for one in outcomes.values()
        )
        if run["same_texts"] < LEAST_SAME * batch:
            raise ToolError(f"PyTorch wrote only {run['same_texts']} of our texts")
    print(json.dumps(run), flush=True)
    return run


def measured(toolchain: Toolchain) -> Record:
    runs = []
    for lab in map(find_lab, LABS):
        lab.require_secrets()
        with Sandbox("none", ()).cell() as cell:
            program = trained.built(lab, carry.solutions(lab), toolchain, cell)
            runs.append(compared(lab, program))
            if lab.name == LABS[-1]:
                size = f"1x{len(PROMPT)}x{trained.CONTEXT}"
                talk = trained.run(lab, [str(program)], size, PROMPT, SEED, calls=1)
    sample = {"prompt": PROMPT, "seed": SEED, "text": right("ours", talk).texts[0]}
    return {
        "runs": runs,
        "sample": sample,
        "weights_sha256": project.weights_hash(ROOT),
    }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", default="")
    only = parser.parse_args().only
    card = json.loads(subprocess.check_output(ROOT / "build/gpu/bin/stepwise-card"))
    folder = ROOT / "book" / "results" / card_folder(card["name"])
    if only and project.read(folder) and not project.is_stale(ROOT, folder):
        return
    record = {"card": card, "processor": processor_name(), "date": today()}
    record |= {"command": "make bench E=project", "pytorch": pytorch_version()}
    record |= measured(Toolchain(gpu=True))
    write_json(folder / project.RECORD, record)
    print(f"The record is {(folder / project.RECORD).relative_to(ROOT)}.")


if __name__ == "__main__":
    exit_after(main)
