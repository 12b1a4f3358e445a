"""How the checker or the profiler can confirm an answer. The tests run these."""

import re
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any, Generic, TypeVar

from exam.markup import Code

T = TypeVar("T")
U = TypeVar("U")


@dataclass(frozen=True)
class Finding:
    text: str  # the checker's whole report of it
    lines: list[int]  # those of the listing that it names, in rising order

    @property
    def first_thread(self) -> list[int]:
        """The block and the thread of the first access, in a grid of one dimension."""
        thread, block = re.findall(r"thread (\d+) of block (\d+)", self.text)[0]
        return [int(block), int(thread)]

    @property
    def times(self) -> int:
        """How often the checker saw it."""
        said = re.search(r"Seen (\d+) times", self.text)
        return int(said[1]) if said else 1


@dataclass(frozen=True)
class Count:
    line: int
    event: str  # such as "global loads", "shared atomics" or "branches"
    requests: int
    cost: int  # sectors, conflicts or divergent branches


@dataclass
class Outcome:
    shown: list[float] = field(default_factory=list)
    findings: list[Finding] = field(default_factory=list)
    counts: list[Count] = field(default_factory=list)


@dataclass(frozen=True)
class Probe(Generic[T]):
    """Reads an answer from what a trial did."""

    trial: "Trial"
    read: Callable[[Outcome], T]
    needs_profile: bool = False

    def then(self, convert: Callable[[T], U]) -> "Probe[U]":
        return Probe(self.trial, lambda x: convert(self.read(x)), self.needs_profile)


AnyProbe = Probe[Any]


@dataclass(frozen=True)
class Trial:
    """A run of a printed listing. It may use common/tests/exam/trial.cuh."""

    code: Code
    host: str  # statements that make the input, launch, and show results
    before: str = ""  # definitions that the listing uses, and the text describes
    after: str = ""  # such as a kernel that calls the listing's function
    headers: tuple[str, ...] = ()
    faulty: bool = False  # whether the checker must find something, or nothing

    def shown(self) -> Probe[list[float]]:
        return Probe(self, lambda outcome: outcome.shown)

    def at(self, *places: int) -> Probe[list[float]]:
        """Some of the numbers that were shown."""
        return self.shown().then(lambda shown: [shown[place] for place in places])

    def finding(self, words: str) -> Probe[Finding]:
        """The checker's only finding with these words in it."""

        def read(outcome: Outcome) -> Finding:
            (only,) = (one for one in outcome.findings if words in one.text)
            return only

        return Probe(self, read)

    def racing_lines(self) -> Probe[list[int]]:
        return self.finding("checker: race").then(lambda race: race.lines)

    def clean(self, answer: T) -> Probe[T | None]:
        """Gives the answer if the checker finds nothing, as after the right mend."""
        return Probe(self, lambda outcome: None if outcome.findings else answer)

    def count(self, event: str, line: int) -> Probe[Count]:
        """The profiler's row. It prints none for a branch that never diverged."""

        def read(outcome: Outcome) -> Count:
            rows = [x for x in outcome.counts if (x.event, x.line) == (event, line)]
            if not rows and event != "branches":
                raise LookupError(f"line {line} has no {event}")
            requests = sum(row.requests for row in rows)
            return Count(line, event, requests, sum(row.cost for row in rows))

        return Probe(self, read, needs_profile=True)

    def sectors(self, event: str, line: int) -> Probe[float]:
        """For each request."""
        return self.count(event, line).then(lambda row: row.cost / row.requests)

    def passes(self, event: str, line: int) -> Probe[float]:
        """For each request of single words."""
        return self.count(event, line).then(lambda row: 1 + row.cost / row.requests)

    def divergent(self, line: int) -> Probe[int]:
        return self.count("branches", line).then(lambda row: row.cost)
