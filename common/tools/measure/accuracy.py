"""Sets the model's recorded predictions beside the recorded times."""

from collections import defaultdict
from dataclasses import dataclass
from itertools import pairwise
from pathlib import Path

from measure.results import read_list

SHORTEST_US = 20  # below this, a time is mostly that of launching
FACTOR = 2
CLEAR_GAP = 1.5  # between two steps, if their order is to count


@dataclass(frozen=True)
class Point:
    name: str
    measured: float  # in microseconds
    predicted: float

    def is_close(self) -> bool:
        return 1 / FACTOR <= self.predicted / self.measured <= FACTOR


def long_enough(points: list[Point]) -> list[Point]:
    return [point for point in points if point.measured >= SHORTEST_US]


class Accuracy:
    def __init__(self, folder: Path) -> None:
        predictions = {
            (run["program"], run["case"]): run
            for run in read_list(folder / "predicted.json", "runs")
        }
        launches, trials = [], []
        self.ladders: dict[tuple[str, str], list[Point]] = defaultdict(list)
        for run in read_list(folder / "measured.json", "runs"):
            guess = predictions.get((run["program"], run["case"]))
            if guess is None:
                continue
            if not run["ladder"]:
                trials.append(Point(run["case"], run["us"], guess["us"]))
                continue
            name = f"{run['program']} {run['case']}"
            call = Point(name, run["us"], guess["us"])
            self.ladders[run["ladder"], run["case"]].append(call)
            if len(run["launches"]) == len(guess["launches"]):
                pairs = zip(run["launches"], guess["launches"], strict=True)
                launches += [Point(name, *pair) for pair in pairs]
        calls = [call for ladder in self.ladders.values() for call in ladder]
        self.groups = {
            "launches": long_enough(launches),
            "calls": long_enough(calls),
            "trials": long_enough(trials),
        }

    def neighbours(self) -> list[tuple[Point, Point]]:
        """Steps that follow one another and clearly differ, the faster first."""
        pairs = (
            (a, b) if a.measured < b.measured else (b, a)
            for ladder in self.ladders.values()
            for a, b in pairwise(ladder)
        )
        return [
            (fast, slow)
            for fast, slow in pairs
            if slow.measured >= max(SHORTEST_US, CLEAR_GAP * fast.measured)
        ]

    def scores(self) -> dict[str, tuple[int, int]]:
        """How many are right, and of how many."""
        verdicts = {
            name: [point.is_close() for point in points]
            for name, points in self.groups.items()
        }
        verdicts["order"] = [a.predicted < b.predicted for a, b in self.neighbours()]
        return {name: (sum(right), len(right)) for name, right in verdicts.items()}

    def misses(self) -> list[Point]:
        points = self.groups["calls"] + self.groups["trials"]
        return [point for point in points if not point.is_close()]
