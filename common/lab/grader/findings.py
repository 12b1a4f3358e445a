"""The checker's report, taken apart."""

import re
from dataclasses import dataclass


@dataclass(frozen=True)
class Finding:
    kind: str  # "out of bounds", "race in shared memory", "note"
    text: str

    def is_race(self) -> bool:
        return self.kind.startswith("race")

    def is_note(self) -> bool:
        return self.kind.startswith("note")

    def identity(self) -> tuple[str, ...]:
        """The same for one mistake, whichever case and threads show it."""
        return self.kind, *sorted(re.findall(r"^ +at (\S+:\d+)", self.text, re.M))


def findings_in(report: str) -> list[Finding]:
    """Races come first, since they often cause the others. Notes come last."""
    pattern = r"^checker: ([A-Za-z][A-Za-z ]*)[:,].*\n(?: .*\n)*"
    found = [Finding(one[1], one[0]) for one in re.finditer(pattern, report, re.M)]
    return sorted(found, key=lambda one: (not one.is_race(), one.is_note()))
