"""A student's marks, which are plain data so that they can be stored."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Item:
    task: str
    part: str  # one of catalogue.PARTS
    score: float
    max_score: float
    summary: str  # one line
    detail: str = ""
    kind: str = ""  # of the fault, in words that are the same for every student
    review: str = ""  # why a person must decide; the score then means nothing
    cost: float = 0  # if efficiency was judged: the microseconds, or the count
    ratio: float = 0  # of that to the solution's

    def passed(self) -> bool:
        return self.score == self.max_score


def total(items: list[Item]) -> tuple[float, float]:
    return (
        round(sum(item.score for item in items), 2),
        round(sum(item.max_score for item in items), 2),
    )


def share_of_bands(ratio: float, bands: tuple[float, ...]) -> float:
    """1 within the first band, and an equal step less for each band beyond it."""
    return sum(ratio <= limit for limit in bands) / len(bands)
