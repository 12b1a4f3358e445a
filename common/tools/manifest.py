"""The examples of a build, as CMake found them."""

import csv
import math
import sys
from collections.abc import Callable
from dataclasses import dataclass, replace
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
    survey: str  # more such runs, for only the last two steps of a ladder

    def surveyed(self) -> list[str]:
        return [case.strip() for case in self.survey.split(",") if case]

    def cases(self) -> list[str]:
        """What to time: each is a size, perhaps followed by flags."""
        also = [case for case in self.also.split(",") if case]
        return self.sweep.split() + also + self.surveyed()

    def worth_timing(self, case: str) -> bool:
        size = case.split()[0]
        return self.largest == "-" or volume(size) <= volume(self.largest)


def read_manifest(build: Path) -> list[Example]:
    with (build / "steps.tsv").open(newline="") as file:
        examples = [Example(**row) for row in csv.DictReader(file, delimiter="\t")]
    ladders: dict[tuple[str, str], list[Example]] = {}
    for example in examples:
        if example.kind == "step":
            ladders.setdefault((example.chapter, example.operation), []).append(example)
    last = {step for steps in ladders.values() for step in steps[-2:]}
    return [one if one in last else replace(one, survey="") for one in examples]


def baseline_of(example: Example, examples: list[Example]) -> str | None:
    """The example that the operation names, or else its first library step."""
    if example.baseline:
        return example.baseline
    for other in examples:
        same = (other.chapter, other.operation) == (example.chapter, example.operation)
        if same and other.kind == "library":
            return other.name
    return None
