"""Makes a Gradescope autograder, and is that autograder."""

import json
import time
import zipfile
from dataclasses import replace
from pathlib import Path

from grader import feedback, kit, review
from grader.catalogue import Lab
from grader.gradebook import write_whole
from grader.grader import Grader
from grader.marks import Item, total
from grader.sandbox import Sandbox
from grader.submissions import read_submission
from grader.toolchain import Toolchain
from manifest import ROOT

# Gradescope allows 600 s. A command that starts by then may still take its own limit.
SECONDS = 330
# Its results must have a score. No answer earns this one, so staff can sort by it.
HELD = 0.01
SCRIPTS = {"setup.sh": "gradescope_setup.sh", "run_autograder": "gradescope_run.sh"}


def write_zip(lab: Lab, seed: str, path: Path) -> None:
    lab.require_secrets()
    names = [Path("CMakeLists.txt"), Path("LICENSE"), *kit.files_in("common")]
    names = [name for name in names if kit.is_known(name) and "tests" not in name.parts]
    names += [file.relative_to(ROOT) for file in lab.files()]
    path.parent.mkdir(parents=True, exist_ok=True)
    path.touch(0o600)
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as archive:
        for name in names:
            archive.write(ROOT / name, name)
        for entry, script in SCRIPTS.items():
            archive.write(Path(__file__).with_name(script), entry)
        archive.writestr("secret/course.json", json.dumps([lab.name, seed]))


def course() -> tuple[str, str]:
    """The lab's name and the seed, inside the autograder."""
    name, seed = json.loads((ROOT / "secret" / "course.json").read_text())
    return name, seed


def grader_here(lab: Lab, seed: str, secrets: list[Path]) -> Grader:
    toolchain = Toolchain(gpu=False)
    secrets = [ROOT / "chapters", ROOT / "secret", toolchain.examiners, *secrets]
    sandbox = Sandbox("bubblewrap", toolchain.shown(), secrets)
    if sandbox.obstacle():
        sandbox = replace(sandbox, kind="user")
    sandbox.require()
    print(f"Sandbox: {sandbox.kind}")
    return Grader(lab, toolchain, sandbox, seed)


def as_test(lab: Lab, item: Item) -> dict[str, object]:
    """The checker's and the efficiency points wait for the hidden cases they need."""
    return {
        "name": feedback.title(lab, item),
        "score": item.score,
        "max_score": item.max_score,
        "status": "passed" if item.passed() else "failed",
        "output": f"{item.summary}\n{item.detail}",
        "output_format": "text",
        "visibility": "visible" if item.part == "visible" else "after_published",
    }


def results_of(lab: Lab, items: list[Item]) -> dict[str, object]:
    """A score for the whole overrides the tests', which stay for the staff to see."""
    tests = [as_test(lab, item) for item in items]
    notice = review.notice(item.review for item in items)
    if not notice:
        return {"tests": tests}
    notice += f"Until then it shows {HELD} points, which is not its mark.\n"
    earned = "If nothing is amiss, it has earned {:g} of {:g}.".format(*total(items))
    held = {"status": "failed", "output_format": "text"}
    notes = [
        held | {"name": "Held for review", "output": notice, "visibility": "visible"},
        held | {"name": "For the reviewer", "output": earned, "visibility": "hidden"},
    ]
    return {
        "score": HELD,
        "output": notice,
        "output_format": "text",
        "tests": [*notes, *tests],
    }


def prove(lab: Lab, seed: str) -> None:
    with grader_here(lab, seed, []).proven():
        print("The solution gets full marks.")


def autograde(lab: Lab, seed: str, home: Path) -> None:
    """If this fails there is no results.json, which Gradescope shows as its failure."""
    start = time.monotonic()
    submission, results = home / "submission", home / "results" / "results.json"
    results.unlink(missing_ok=True)
    grader = grader_here(lab, seed, [submission])
    works, items = read_submission(lab, submission), []
    for done, task in enumerate(lab.tasks, 1):  # a slow task leaves time for the rest
        deadline = start + SECONDS * done / len(lab.tasks)
        grader.sandbox = replace(grader.sandbox, deadline=deadline)
        items += grader.grade_task(task, works[task.name])
    report = {
        "execution_time": round(time.monotonic() - start),
        "stdout_visibility": "hidden",
        **results_of(lab, items),
    }
    write_whole(results, json.dumps(report, indent=1))
    results.chmod(0o644)
