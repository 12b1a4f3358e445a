"""Records on a GPU what the CPU backend's tests and its documentation compare with.

That is the output and the counters of the parity programs, and which of the faulty
programs compute-sanitizer catches.
"""

import csv
import json
import re
import subprocess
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
    flags = ["-std=c++17", "-arch=native", "--extended-lambda", debug]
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


def record_parity(scratch: Path, source: Path) -> None:
    program = build([source], scratch / source.stem)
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


def main() -> None:
    with tempfile.TemporaryDirectory() as folder, ThreadPoolExecutor(6) as pool:
        scratch = Path(folder)
        sources = sorted((TESTS / "faults").glob("*.cu"))
        # The optimiser would remove some of the faulty accesses.
        faults = pool.submit(build, sources, scratch / "faults", "-G")
        list(pool.map(partial(record_parity, scratch), TESTS.glob("parity/*.cu")))

        program = faults.result()
        cases = dict(line.split("\t") for line in output_of(program).splitlines())
        # A kernel that hangs slows the others down, so those go last, alone.
        quick = [name for name in cases if cases[name] != "deadlock"]
        verdict = partial(caught_by, program)
        caught = dict(zip(quick, pool.map(verdict, quick), strict=True))
        caught |= {name: verdict(name) for name in cases if name not in caught}
    card = output_of("nvidia-smi", "--query-gpu=name", "--format=csv,noheader")
    record = {
        "card": card.strip(),
        "tool": output_of("compute-sanitizer", "--version").splitlines()[-1],
        "command": "python3 common/tools/record_gpu_behaviour.py",
        "caught_by": dict(sorted(caught.items())),
    }
    (TESTS / "faults" / "sanitizer.json").write_text(
        json.dumps(record, indent=1) + "\n"
    )


if __name__ == "__main__":
    main()
