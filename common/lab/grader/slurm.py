"""Grades a class as a Slurm job array. Each task stores its share's marks in OUT."""

import shlex
import shutil
import subprocess
from pathlib import Path

from grader.batch import say
from manifest import ToolError


def run_array(command: list[str], shards: int, out: Path) -> None:
    """Waits for the array. sbatch takes the partition and the like from SBATCH_*."""
    if not shutil.which("sbatch"):
        raise ToolError("SHARDS needs Slurm, and there is no sbatch here")
    logs = out / "slurm"
    logs.mkdir(exist_ok=True)
    script = logs / "shard.sh"
    script.write_text(
        f'#!/bin/sh\nexec {shlex.join(command)} --shard "$SLURM_ARRAY_TASK_ID"\n',
        encoding="utf-8",
        errors="surrogateescape",
    )
    say(f"Waiting for {shards} Slurm tasks. Their progress is in {logs}.")
    flags = [f"--array=0-{shards - 1}", "--job-name=stepwise-grade", "--wait"]
    flags += ["--output=shard-%a.log"]
    if subprocess.run(
        ["sbatch", *flags, script.name], cwd=logs, check=False
    ).returncode:
        say("Slurm reports a failure.")
