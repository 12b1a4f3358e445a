"""The totals that the profiler sends for each kernel, and what they cost."""

import json
from collections import Counter
from typing import IO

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
MOST_BYTES = 1 << 20

Counts = Counter[str]  # "launches", "blocks", "global loads cost" and the like


def read_counts(file: IO[bytes]) -> list[Counts]:
    """The answer's own process wrote them. Anything amiss leaves it with no counts."""
    text = file.read(MOST_BYTES + 1)
    try:
        kernels = [dict(json.loads(line)) for line in text.splitlines()]
    except (ValueError, TypeError, RecursionError):
        return []
    numbers = (number for kernel in kernels for number in kernel.values())
    sound = all(type(number) is int and 0 <= number < 1 << 64 for number in numbers)
    return list(map(Counter, kernels)) if sound and len(text) <= MOST_BYTES else []


def measured(kernels: list[Counts], measure: str) -> int:
    _, column, events = MEASURES[measure]
    return sum(kernel[f"{event} {column}"] for kernel in kernels for event in events)


def cost(kernels: list[Counts], weights: dict[str, float]) -> float:
    return sum(weight * measured(kernels, name) for name, weight in weights.items())


def costliest_grid(kernels: list[Counts], weights: dict[str, float]) -> float:
    """The mean number of blocks of the kernel that costs most."""
    grids = [(cost([k], weights), k["blocks"] / max(k["launches"], 1)) for k in kernels]
    return max(grids, default=(0, 0))[1]


def bytes_loaded(kernels: list[Counts]) -> int:
    return SECTOR_BYTES * sum(kernel["global loads cost"] for kernel in kernels)
