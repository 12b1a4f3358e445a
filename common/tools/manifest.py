"""The examples of a build, as CMake found them."""

import csv
import math
import sys
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]


class ToolError(Exception):
    """Something that the user can mend. The message says what."""


def exit_after(job: Callable[[], None]) -> None:
    try:
        job()
    except (ToolError, OSError) as error:
        sys.exit(f"error: {error}")
    except KeyboardInterrupt:
        sys.exit(130)


def volume(size: str) -> int:
    """The product of a size's extents, for comparing sizes written alike."""
    return math.prod(int(extent) for extent in size.split("x"))


@dataclass(frozen=True)
class Example:
    name: str
    chapter: str
    kind: str  # step, library or program
    operation: str
    source: str
    largest: str
    baseline: str
    sweep: str
    also: str  # further runs, each a size and its flags, with commas between them
    core: str  # "yes" if it makes its chapter a core ladder

    def cases(self) -> list[str]:
        """What to time: each is a size, perhaps followed by flags."""
        return self.sweep.split() + [case for case in self.also.split(",") if case]

    def worth_timing(self, case: str) -> bool:
        size = case.split()[0]
        return self.largest == "-" or volume(size) <= volume(self.largest)


def read_manifest(build: Path) -> list[Example]:
    with (build / "steps.tsv").open(newline="") as file:
        return [Example(**row) for row in csv.DictReader(file, delimiter="\t")]


def baseline_of(example: Example, examples: list[Example]) -> str | None:
    """The example that the operation names, or else its first library step."""
    if example.baseline:
        return example.baseline
    for other in examples:
        same = (other.chapter, other.operation) == (example.chapter, example.operation)
        if same and other.kind == "library":
            return other.name
    return None
