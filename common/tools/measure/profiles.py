"""Records the output of make profile for the command lines that the book quotes."""

import argparse
import shlex
import subprocess
from pathlib import Path

from manifest import ROOT, ToolError, exit_after, read_manifest
from measure.results import Record, read_list, write_json
from measure.source_hash import source_hash
from tex_sources import uses

FILE = "book/results/profiles.json"  # the counts are the same on every machine


def wanted(root: Path) -> list[tuple[str, str]]:
    macros = ("profiled", "profiletable", "prediction")
    return sorted({use.arguments for m in macros for use in uses(root / "book", m)})


def record(root: Path) -> None:
    build = root / "build" / "profile"
    sources = {example.name: example.source for example in read_manifest(build)}
    profiles = []
    for name, line in wanted(root):
        if name not in sources:
            raise ToolError(f"the book profiles '{name}', which is not an example")
        command = [str(build / "bin" / name), *shlex.split(line)]
        done = subprocess.run(
            command, capture_output=True, text=True, cwd=root, check=False
        )
        if done.returncode != 0:
            raise ToolError(f"{name} {line} failed: {done.stderr.strip()}")
        table, prediction, *_ = done.stderr.strip().split("\n\n")  # of the first kernel
        profiles.append(
            {
                "example": name,
                "arguments": line,
                "source": sources[name],
                "source_hash": source_hash(root, sources[name]),
                "table": table,
                "prediction": prediction,
            }
        )
    write_json(root / FILE, {"profiles": profiles})


def read_profiles(root: Path) -> list[Record]:
    return read_list(root / FILE, "profiles")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--list", action="store_true", help="only name the examples")
    if parser.parse_args().list:
        print(*sorted({name for name, _ in wanted(ROOT)}))
    else:
        record(ROOT)


if __name__ == "__main__":
    exit_after(main)
