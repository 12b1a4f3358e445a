"""Totals from the tables that a program built for the profiler prints."""

import re
from collections import Counter

GLOBAL = ("global loads", "global stores", "global atomics")
SHARED = ("shared loads", "shared stores", "shared atomics")

# A measure's name in lab.ini: its name in print, and the column and rows that it sums.
MEASURES = {
    "sectors": ("sectors of global memory", "cost", GLOBAL),
    "requests": ("requests to global memory", "requests", GLOBAL),
    "atomics": ("sectors of global atomics", "cost", ("global atomics",)),
    "shared": ("requests to shared memory", "requests", SHARED),
    "conflicts": ("bank conflicts", "cost", SHARED),
}
SECTOR_BYTES = 32

Counts = Counter[tuple[str, str]]


def read_counts(output: str) -> Counts:
    counts: Counts = Counter()
    for rows in re.findall(r"^  Whole kernel\n((?:    .*\n)*)", output, re.M):
        pattern = r"^ +([a-z]+ [a-z]+) +(\d{1,20}) +(\d{1,20}) "
        for event, requests, cost in re.findall(pattern, rows, re.M):
            counts[event, "requests"] += int(requests)
            counts[event, "cost"] += int(cost)
    return counts


def measured(counts: Counts, measure: str) -> int:
    _, column, events = MEASURES[measure]
    return sum(counts[event, column] for event in events)


def cost(counts: Counts, weights: dict[str, float]) -> float:
    return sum(weight * measured(counts, name) for name, weight in weights.items())


def costliest_grid(output: str, weights: dict[str, float]) -> float:
    """The mean number of blocks of the kernel that costs most."""
    heading = r", (\d{1,20}) launch(?:es)?, (\d{1,20}) blocks?$"
    grids = [(0.0, 0.0)]
    for table in output.split("\nProfile of ")[1:]:
        if found := re.search(heading, table.partition("\n")[0]):
            blocks = int(found[2]) / max(int(found[1]), 1)
            grids.append((cost(read_counts(table), weights), blocks))
    return max(grids)[1]


def bytes_loaded(counts: Counts) -> int:
    return SECTOR_BYTES * counts["global loads", "cost"]
