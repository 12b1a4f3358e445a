"""Hardware counters of an example's kernels, from Nsight Compute."""

import csv
import re
import shutil
import subprocess
from collections import Counter
from collections.abc import Sequence
from pathlib import Path

METRICS = {
    "gpu__time_duration.sum": "nanoseconds",
    "dram__bytes.sum": "dram_bytes",
    "lts__t_sectors_srcunit_tex.sum": "l2_sectors",
    "l1tex__t_requests_pipe_lsu_mem_global_op_ld.sum": "load_requests",
    "l1tex__t_sectors_pipe_lsu_mem_global_op_ld.sum": "load_sectors",
    "l1tex__data_pipe_lsu_wavefronts_mem_shared_op_ld.sum": "shared_wavefronts",
    "smsp__inst_executed_op_shared_ld.sum": "shared_loads",
    "smsp__inst_executed.sum": "instructions",
    "l1tex__data_pipe_lsu_wavefronts.avg.pct_of_peak_sustained_elapsed": "l1_busy",
    "sm__pipe_fma_cycles_active.avg.pct_of_peak_sustained_elapsed": "fma_busy",
    "sm__pipe_tensor_cycles_active.avg.pct_of_peak_sustained_elapsed": "tensor_busy",
    "sm__cycles_elapsed.max": "cycles",
    "smsp__inst_executed_op_local_ld.sum": "spill_loads",
    "smsp__warp_issue_stalled_long_scoreboard_per_warp_active.pct": "memory_waits",
    "smsp__warp_issue_stalled_barrier_per_warp_active.pct": "barrier_waits",
    "launch__registers_per_thread": "registers",
}
SUMMED = ("nanoseconds", "dram_bytes")
TIME_ONLY = ["--metrics", "gpu__time_duration.sum", "--cache-control", "none"]
MOST_LAUNCHES = 300  # reading every counter takes a good part of a second for each

Launch = dict[str, str]


def read_launches(report: str) -> list[Launch]:
    """From the output of ncu --csv: each launch's metrics, and its name as `kernel`."""
    launches: dict[str, Launch] = {}
    for row in csv.DictReader(line for line in report.splitlines() if line[:1] == '"'):
        launch = launches.setdefault(row["ID"], {"kernel": row["Kernel Name"]})
        launch[row["Metric Name"]] = row["Metric Value"].replace(",", "")
    return list(launches.values())


def values_of(launch: Launch) -> dict[str, float]:
    return {
        METRICS[key]: float(value)
        for key, value in launch.items()
        if key != "kernel" and value != "n/a"
    }


def kernel_name(launch: Launch) -> str:
    return re.split(r"[<(]", launch["kernel"].removeprefix("void "))[0].split("::")[-1]


def longest(launches: list[Launch]) -> dict[str, float]:
    counted = map(values_of, launches)
    return max(counted, key=lambda one: one.get("nanoseconds", 0), default={})


def by_kernel(launches: list[Launch]) -> dict[str, dict[str, float]]:
    """The time and traffic of each kernel, summed over its launches."""
    totals: dict[str, dict[str, float]] = {}
    for launch in launches:
        total = totals.setdefault(kernel_name(launch), dict.fromkeys(SUMMED, 0.0))
        for key in SUMMED:
            total[key] += values_of(launch).get(key, 0)
    return totals


def means(launches: list[Launch]) -> dict[str, dict[str, float]]:
    """The time of one launch of each kernel."""
    counts = Counter(map(kernel_name, launches))
    return {
        name: {"mean_nanoseconds": total["nanoseconds"] / counts[name]}
        for name, total in by_kernel(launches).items()
    }


def profile(
    program: Path, options: list[str], arguments: Sequence[str] = ()
) -> list[Launch]:
    """A warm-up and one call. Empty where ncu is missing or may not count."""
    if shutil.which("ncu") is None:
        print("no counters: ncu is not on the PATH")
        return []
    command = ["ncu", "--csv", "--clock-control", "none", "--print-units", "base"]
    command += [*options, str(program), *arguments, "--repeat", "1"]
    done = subprocess.run(command, capture_output=True, text=True, check=False)
    if done.returncode != 0:
        print(f"no counters: {(done.stdout + done.stderr).strip()}")
        return []
    return read_launches(done.stdout)


def measure(program: Path) -> dict[str, object]:
    """At the default size. A step of very many launches has only its first timed."""
    sample = profile(program, [*TIME_ONLY, "--launch-count", str(MOST_LAUNCHES)])
    if not sample or len(sample) == MOST_LAUNCHES:
        return {"kernels": means(sample)}
    launches = profile(program, ["--metrics", ",".join(METRICS)])
    launches = launches[len(launches) // 2 :]  # the first half are the warm-up's
    return {"counters": longest(launches), "kernels": by_kernel(launches)}


def durations(program: Path, arguments: list[str], most: int) -> list[float]:
    """Of one call's launches, in microseconds. Empty if there are too many."""
    launches = profile(program, [*TIME_ONLY, "--launch-count", str(most)], arguments)
    names = [launch["kernel"] for launch in launches]
    return [
        values_of(launch)["nanoseconds"] / 1000
        for i, launch in enumerate(launches if len(launches) < most else [])
        if 2 * names[:i].count(names[i]) >= names.count(names[i])  # after the warm-up
    ]
