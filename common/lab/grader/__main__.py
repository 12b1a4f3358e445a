"""The command behind make lab, grade, totals, gradescope and student-kit."""

import argparse
import os
import shutil
import signal
import sys
from pathlib import Path

from grader import gradescope, kit, parcel, sheets, slurm
from grader.author import check_lab
from grader.batch import Batch, say
from grader.catalogue import Lab, find_lab, lab_folders
from grader.feedback import inert
from grader.gradebook import Gradebook, course_seed, remembered_export
from grader.grader import Grader
from grader.lms.download import find_hand_ins
from grader.lms.export import Export
from grader.practice import practise
from grader.reports import totals
from grader.sandbox import Sandbox
from grader.toolchain import Toolchain
from manifest import ROOT, ToolError

INTERRUPTED = 130
GRADING = ("lab", "submissions", "out", "sandbox", "jobs", "shards")  # its options


def path_in(text: str, name: str) -> Path:
    if not text:
        raise ToolError(f"{name}=... must name a folder")
    return Path(text).expanduser().resolve()


def count_in(text: str, name: str, otherwise: int) -> int:
    if text and not (text.isascii() and text.isdigit() and int(text) > 0):
        raise ToolError(f"{name} is a positive whole number, not '{text}'")
    return int(text) if text else otherwise


def check_name(options: argparse.Namespace) -> bool:
    find_lab(options.lab)
    return True


def practice(options: argparse.Namespace) -> bool:
    lab = find_lab(options.lab)
    return practise(lab, options.backend, options.task, options.case, options.seed)


def check(options: argparse.Namespace) -> bool:
    if options.backend not in ("cpu", "gpu"):
        raise ToolError(
            f"make check-lab takes BACKEND=cpu or gpu, not {options.backend}"
        )
    return check_lab(find_lab(options.lab), options.backend)


def export_for(options: argparse.Namespace, out: Path) -> Export | None:
    """ROSTER and ASSIGNMENT, or else those that OUT was last given."""
    export = remembered_export(out)
    assignment = options.assignment or (export.assignment if export else "")
    if options.roster:
        path = path_in(options.roster, "ROSTER")
        if not path.is_file():
            raise ToolError(f"ROSTER: {path} is not a file")
        if path in (out / "upload.csv", out / "grades.csv"):
            raise ToolError(f"ROSTER: {path} is written anew; give the LMS's export")
        return Export(str(path), sheets.read_text(path), assignment)
    if options.assignment and not export:
        raise ToolError("ASSIGNMENT names a column of ROSTER, so give that too")
    return Export(export.name, export.text, assignment) if export else None


def open_batch(
    options: argparse.Namespace, lab: Lab, submissions: Path, out: Path
) -> Batch:
    """Every input is checked before a mark is touched. A shard's parent did that."""
    export = export_for(options, out)
    roster = export.roster(lab) if export else None
    hand_ins, skipped = find_hand_ins(lab, submissions, roster)
    batch = Batch(Gradebook(out, lab, options.backend, options.seed), hand_ins, roster)
    if options.shard is None:
        for name in skipped:
            say(f"Skipped {inert(name)}: it is not a student's folder or file.")
        if export:
            batch.book.remember_export(export)
        batch.enrol()
    return batch


def grade(options: argparse.Namespace) -> bool:
    lab = find_lab(options.lab)
    lab.require_secrets()
    submissions = path_in(options.submissions, "SUBMISSIONS")
    out = path_in(options.out, "OUT")
    if out.is_relative_to(submissions):
        raise ToolError("OUT must lie outside SUBMISSIONS")
    if options.backend not in ("cpu", "gpu"):
        raise ToolError(f"grading takes BACKEND=cpu or gpu, not {options.backend}")
    jobs = count_in(options.jobs, "JOBS", len(os.sched_getaffinity(0)))
    shards = count_in(options.shards, "SHARDS", 0)
    for given in filter(None, (options.submissions, options.roster)):
        file = Path(given).expanduser()  # the sandbox's own trial looks into folders
        if options.sandbox == "user" and file.is_file() and file.stat().st_mode & 0o4:
            raise ToolError(f"a submission could read {file}; chmod go-rwx it")
    batch = open_batch(options, lab, submissions, out)

    def grade_share(shard: int, of: int) -> None:
        toolchain = Toolchain(options.backend == "gpu")
        secrets = [ROOT / "chapters", ROOT / "work", toolchain.examiners]
        secrets += [submissions, out]
        sandbox = Sandbox(options.sandbox or "bubblewrap", toolchain.shown(), secrets)
        sandbox.require()
        grader = Grader(lab, toolchain, sandbox, batch.book.settings.seed)
        batch.grade(grader, batch.waiting(shard, of), jobs)

    if options.shard is not None:
        grade_share(options.shard, shards)
        return not batch.waiting(options.shard, shards)
    try:
        if not shards:
            grade_share(0, 1)
        elif batch.waiting():
            path = f"PYTHONPATH={ROOT}/common/tools:{ROOT}/common/lab"
            command = ["env", path, sys.executable, "-m", "grader", "grade"]
            given = vars(options) | {"submissions": submissions, "out": out}
            command += [f"--{name}={given[name]}" for name in (*GRADING, "backend")]
            slurm.run_array(command, shards, out)
    except KeyboardInterrupt:
        batch.conclude()
        raise
    return batch.conclude()


def total_labs(options: argparse.Namespace) -> bool:
    say(totals.write(path_in(options.out, "OUT")))
    return True


def make_autograder(options: argparse.Namespace) -> bool:
    lab = find_lab(options.lab)
    folder = path_in(options.out or str(ROOT / "build" / "gradescope"), "OUT")
    gradescope.write_zip(lab, options.seed or course_seed(), folder / f"{lab.name}.zip")
    say(f"{folder / lab.name}.zip is the autograder. It holds the solution and seed.")
    return True


def prove_autograder(_: argparse.Namespace) -> bool:
    name, seed = gradescope.course()
    gradescope.prove(find_lab(name), seed)
    return True


def run_autograder(options: argparse.Namespace) -> bool:
    name, seed = gradescope.course()
    gradescope.autograde(find_lab(name), seed, path_in(options.out, "--out"))
    return True


def make_kit(options: argparse.Namespace) -> bool:
    out = path_in(options.out or str(ROOT / "build" / "student-kit"), "OUT")
    if not options.out and not (out / "work").exists() and not (out / ".git").exists():
        shutil.rmtree(out, ignore_errors=True)
    files, strays = kit.choose([find_lab(name) for name in lab_folders()])
    parcel.write(files, out)
    for name, reason in sorted(strays.items()):
        say(f"Left out {name}: {reason}.")
    say(f"The kit is {out}, without solutions, hidden cases or exercises' answers.")
    return True


ACTIONS = {
    "name": check_name,
    "lab": practice,
    "check-lab": check,
    "grade": grade,
    "totals": total_labs,
    "gradescope": make_autograder,
    "gradescope-prove": prove_autograder,
    "gradescope-run": run_autograder,
    "student-kit": make_kit,
}


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("action", choices=ACTIONS)
    for name in (*GRADING, "roster", "assignment", "task", "case"):
        parser.add_argument(f"--{name}", default="")
    parser.add_argument("--backend", default="cpu")
    parser.add_argument("--shard", type=int, help="grade one share, and write no table")
    # Anyone on the machine can read a command line.
    parser.set_defaults(seed=os.environ.get("SEED", ""))
    options = parser.parse_args()
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    try:
        return 0 if ACTIONS[options.action](options) else 1
    except (ToolError, OSError) as error:
        say(f"error: {error}")
        return 2
    except KeyboardInterrupt:
        return INTERRUPTED


if __name__ == "__main__":
    sys.exit(main())
