"""Measures the examples on this machine's GPU, into book/results."""

import argparse
import datetime
import json
import re
import shlex
import subprocess
import sys
from itertools import groupby
from pathlib import Path

import counters
from manifest import ROOT, Example, ToolError, baseline_of, read_manifest
from measure.results import Record, card_folder, source_hash, write_record
from tex_sources import uses

# The macros that show a command's output, and the statuses that it may end with.
SHOWN: dict[str, tuple[int, ...]] = {"transcript": (0,), "failure": (1, 2, 3)}


class CannotRunError(ToolError):
    """This card lacks what the example needs, or has no room for the size."""


def processor_name() -> str:
    found = re.search(r"model name\s*: (.*)", Path("/proc/cpuinfo").read_text())
    return found[1] if found else "unknown"


def described(case: str) -> Record:
    size, _, flags = case.partition(" ")
    return {"size": size, "flags": flags} if flags else {"size": size}


class Bench:
    def __init__(self, root: Path, build: Path, command: str) -> None:
        self.root = root
        self.programs = build / "bin"
        self.command = command
        self.examples = read_manifest(build)
        self.card = json.loads(self.output_of("stepwise-card", []))
        self.folder = root / "book" / "results" / card_folder(self.card["name"])

    def finished(
        self, name: str, arguments: list[str], statuses: tuple[int, ...] = (0,)
    ) -> subprocess.CompletedProcess[str]:
        done = subprocess.run(
            [self.programs / name, *arguments],
            capture_output=True,
            text=True,
            cwd=self.root,
            check=False,
        )
        cause = done.stderr.strip()
        if done.returncode == 77 or (done.returncode == 2 and " memory" in cause):
            raise CannotRunError(cause)
        if done.returncode not in statuses:
            line = shlex.join([name, *arguments])
            raise ToolError(f"{line} ended with status {done.returncode}: {cause}")
        return done

    def output_of(self, name: str, arguments: list[str]) -> str:
        return self.finished(name, arguments).stdout

    def time(self, name: str, case: str) -> Record:
        try:
            report = json.loads(
                self.output_of(name, ["--size", *case.split(), "--json"])
            )
        except CannotRunError as reason:
            return {**described(case), "unavailable": str(reason)}
        known = ("example", "backend", "device", "size", "verified")
        return described(case) | {k: v for k, v in report.items() if k not in known}

    def sweep(self, steps: list[Example]) -> dict[str, list[Record]]:
        """Runs baseline, step, baseline, step ..., so that drift touches both alike."""
        runs: dict[str, list[Record]] = {step.name: [] for step in steps}
        baseline = baseline_of(steps[0], self.examples)
        cases = steps[0].cases()
        for number, case in enumerate(cases, 1):
            before = self.time(baseline, case) if baseline else {}
            for step in steps:
                if step.name == baseline:
                    run = dict(before)
                    if "ms" in run:
                        run["baseline_ms"] = [run["ms"]]
                elif not step.worth_timing(case):
                    run = {
                        **described(case),
                        "unavailable": "too slow to be worth timing",
                    }
                else:
                    run = self.time(step.name, case)
                    after = self.time(baseline, case) if baseline else {}
                    if "ms" in run and "ms" in before and "ms" in after:
                        run["baseline_ms"] = [before["ms"], after["ms"]]
                    if "ms" in run and "relative_error" in after:
                        run["baseline_relative_error"] = after["relative_error"]
                    before = after
                runs[step.name].append(run)
                outcome = run.get("unavailable") or f"{run['rate']:.4g} {run['unit']}"
                print(f"[{number}/{len(cases)}] {step.name} {case}: {outcome}")
        return runs

    def transcripts(self, example: Example) -> dict[str, str]:
        """What the program prints for each command line that the book shows."""
        wanted = {"": SHOWN["transcript"]} if example.kind == "program" else {}
        for macro, statuses in SHOWN.items():
            for use in uses(self.root / "book", macro):
                if use.arguments[0] == example.name:
                    wanted[use.arguments[1]] = statuses
        shown = {}
        for line in sorted(wanted):
            try:
                done = self.finished(example.name, shlex.split(line), wanted[line])
                ending = f"[exit status {done.returncode}]\n" if done.returncode else ""
                shown[line] = done.stdout + done.stderr + ending
            except CannotRunError as reason:
                shown[line] = f"{reason}\n"
        return shown

    def record(self, example: Example, runs: list[Record]) -> None:
        print(f"recording {example.name}")
        timed = example.kind != "program"
        counted = counters.measure(self.programs / example.name) if timed else {}
        record = {
            "example": example.name,
            "chapter": example.chapter,
            "operation": example.operation,
            "source": example.source,
            "source_hash": source_hash(self.root, example.source),
            "card": self.card,
            "processor": processor_name(),
            "date": datetime.datetime.now(datetime.timezone.utc).date().isoformat(),
            "command": self.command,
            "baseline": baseline_of(example, self.examples),
            "runs": runs,
            "counters": {},
            "kernels": {},
            **counted,
            "transcripts": self.transcripts(example),
        }
        write_record(self.folder, record)

    def run(self, chosen: str | None) -> None:
        def ladder(example: Example) -> tuple[str, str]:
            return example.chapter, example.operation

        examples = [e for e in self.examples if chosen in (None, e.name, e.chapter)]
        if not examples:
            raise ToolError(f"there is no example or chapter '{chosen}'")
        for _, group in groupby(sorted(examples, key=ladder), key=ladder):
            steps = list(group)
            runs = self.sweep(steps)
            for step in steps:
                self.record(step, runs[step.name])
        print(f"The results are in {self.folder.relative_to(self.root)}.")


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("example", nargs="?", help="a chapter or an example")
    parser.add_argument("--root", type=Path, default=ROOT)
    options = parser.parse_args()
    root = options.root.resolve()
    command = "make bench" + (f" E={options.example}" if options.example else "")
    try:
        Bench(root, root / "build" / "gpu", command).run(options.example)
    except ToolError as error:
        print(f"error: {error}", file=sys.stderr)
        return 1
    return 0


if __name__ == "__main__":
    sys.exit(main())
