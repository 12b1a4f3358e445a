"""Records on a GPU what the CPU backend's tests and its documentation compare with.

That is the output and the counters of the parity programs, what becomes of a beginner's
mistakes, and which of the faulty programs compute-sanitizer catches. Arguments choose
among parity, mistakes and faults.
"""

import csv
import json
import re
import subprocess
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path

from counters import read_launches

TESTS = Path(__file__).parents[1] / "cpu" / "tests"
SANITIZERS = ("memcheck", "racecheck", "initcheck", "synccheck")
GLOBAL = "l1tex__t_{}_pipe_lsu_mem_global_op_{}.sum"
SHARED = "l1tex__data_bank_conflicts_pipe_lsu_mem_shared_op_{}.sum"
COLUMNS = {
    "load_requests": GLOBAL.format("requests", "ld"),
    "load_sectors": GLOBAL.format("sectors", "ld"),
    "store_requests": GLOBAL.format("requests", "st"),
    "store_sectors": GLOBAL.format("sectors", "st"),
    "shared_load_conflicts": SHARED.format("ld"),
    "shared_store_conflicts": SHARED.format("st"),
}


def output_of(*command: str | Path) -> str:
    return subprocess.run(command, stdout=subprocess.PIPE, text=True, check=True).stdout


def build(sources: list[Path], program: Path, debug: str = "-lineinfo") -> Path:
    flags = ["-std=c++17", "-arch=native", "--extended-lambda", "-lcublas", "-lcurand"]
    flags.append(debug)
    output_of("nvcc", *flags, *sources, "-o", program)
    return program


def record_counters(program: Path, table: Path) -> None:
    metrics = ["--metrics", ",".join(COLUMNS.values())]
    report = output_of("ncu", "--csv", "--clock-control", "none", *metrics, program)
    with table.open("w", newline="") as file:
        writer = csv.writer(file, lineterminator="\n")
        writer.writerow(["kernel", *COLUMNS])
        for launch in read_launches(report):
            name = re.sub(r"^void |\([^()]*\)$", "", launch["kernel"])
            writer.writerow([name, *(launch[key] for key in COLUMNS.values())])


def record_parity(source: Path, program: Path) -> None:
    if source.stem == "patterns":
        record_counters(program, source.with_suffix(".csv"))
    else:
        source.with_suffix(".txt").write_text(output_of(program))


def caught_by(program: Path, case: str) -> str:
    """The first tool to report the fault, or else what became of the program."""
    outcome = "missed"
    for tool in SANITIZERS:
        if outcome == "hangs" and tool != "synccheck":
            continue  # only that one looks at how threads wait
        command = ["timeout", "-s", "KILL", "10", "compute-sanitizer", "--tool", tool]
        command += [str(program), case, "faulty"]
        done = subprocess.run(command, capture_output=True, text=True, check=False)
        if re.search(r"SUMMARY: [1-9]|Barrier error", done.stdout):
            return tool
        if "terminate successfully" in done.stdout:
            outcome = "crashes"
        elif "SUMMARY" not in done.stdout:
            outcome = "hangs"
    return outcome


def write_record(path: Path, facts: dict[str, object]) -> None:
    card = output_of("nvidia-smi", "--query-gpu=name", "--format=csv,noheader").strip()
    heading = {"card": card, "command": "python3 common/tools/record_gpu_behaviour.py"}
    path.write_text(json.dumps(heading | facts, indent=1) + "\n")


def cases_of(program: Path) -> dict[str, str]:
    return dict(line.split("\t", 1) for line in output_of(program).splitlines())


def record_mistakes(scratch: Path) -> None:
    program = build(sorted(TESTS.glob("mistakes/*.cu")), scratch / "mistakes")
    outcomes = {}
    for name in cases_of(program):
        done = subprocess.run(
            [program, name], capture_output=True, text=True, check=False
        )
        outcomes[name] = {"status": done.returncode, "output": done.stdout}
    toolkit = output_of("nvcc", "--version").splitlines()[-2]
    write_record(
        TESTS / "mistakes" / "recorded.json", {"tool": toolkit, "cases": outcomes}
    )


def record_faults(scratch: Path, pool: ThreadPoolExecutor) -> None:
    # The optimiser would remove some of the faulty accesses.
    program = build(sorted(TESTS.glob("faults/*.cu")), scratch / "faults", "-G")
    cases = cases_of(program)
    # A kernel that hangs slows the others down, so those go last, alone.
    quick = [name for name in cases if cases[name] != "deadlock"]
    verdict = partial(caught_by, program)
    caught = dict(zip(quick, pool.map(verdict, quick), strict=True))
    caught |= {name: verdict(name) for name in cases if name not in caught}
    tool = output_of("compute-sanitizer", "--version").splitlines()[-1]
    facts = {"tool": tool, "caught_by": dict(sorted(caught.items()))}
    write_record(TESTS / "faults" / "sanitizer.json", {**facts})


def main() -> None:
    chosen = sys.argv[1:] or ["parity", "mistakes", "faults"]
    with tempfile.TemporaryDirectory() as folder, ThreadPoolExecutor(6) as pool:
        scratch = Path(folder)
        if "parity" in chosen:
            sources = sorted(TESTS.glob("parity/*.cu"))
            programs = list(pool.map(lambda s: build([s], scratch / s.stem), sources))
            # One at a time, since some depend on how long a kernel takes.
            for source, program in zip(sources, programs, strict=True):
                record_parity(source, program)
        if "mistakes" in chosen:
            record_mistakes(scratch)
        if "faults" in chosen:
            record_faults(scratch, pool)


if __name__ == "__main__":
    main()
