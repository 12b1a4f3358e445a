"""A question, its parts and their answers.

Each box holds one number or one letter, and all are worth the same. So paper, Canvas
and Moodle give the same marks, and nobody has to type a list.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from string import ascii_uppercase

from exam.draw import Draw
from exam.markup import Block
from exam.trial import AnyProbe

MINUTES = 5  # for a question
POINTS = 2  # for a box
TOLERANCE = 0.02  # of an answer that need not be whole


@dataclass(frozen=True)
class Part:
    ask: str
    boxes: Mapping[str, int | float | str]  # the answers, by their boxes' labels
    working: str
    half: str = ""  # what earns half marks
    options: Sequence[str] = ()
    seen: AnyProbe | None = field(default=None, repr=False, compare=False)

    @property
    def points(self) -> int:
        return POINTS * len(self.boxes)

    @property
    def is_rough(self) -> bool:
        return isinstance(self.boxes.get(""), float)

    @property
    def lettered(self) -> dict[str, str]:
        return dict(zip(ascii_uppercase, self.options, strict=False))

    @property
    def written(self) -> dict[str, str]:
        """What belongs in each box."""
        if self.options:
            return {"": ascii_uppercase[self.options.index(str(self.boxes[""]))]}
        if self.is_rough:
            return {"": plain(float(self.boxes[""]), 3)}
        return {label: str(value) for label, value in self.boxes.items()}

    @property
    def accepted(self) -> tuple[str, str]:
        """The least and the most that a rough answer may be."""
        value = float(self.boxes[""])
        return plain(value * (1 - TOLERANCE), 4), plain(value * (1 + TOLERANCE), 4)


@dataclass(frozen=True)
class Question:
    stem: Sequence[Block]
    parts: Sequence[Part]

    @property
    def points(self) -> int:
        return sum(part.points for part in self.parts)

    def shuffled(self, draw: Draw) -> "Question":
        parts = [
            replace(part, options=draw.sample(part.options, len(part.options)))
            for part in self.parts
        ]
        return Question(self.stem, parts)


def plain(value: float, digits: int = 3) -> str:
    """So many significant digits, for a value from 0.001 to a million."""
    return f"{float(f'{value:.{digits}g}'):g}"


def whole(
    ask: str, answer: int, working: str, half: str, seen: AnyProbe | None = None
) -> Part:
    return wholes(ask, {"": answer}, working, half, seen)


def wholes(
    ask: str,
    answers: Mapping[str, int],
    working: str,
    half: str,
    seen: AnyProbe | None = None,
) -> Part:
    """A box for each answer, under its label."""
    return Part(ask, answers, working, half, seen=seen)


def about(
    ask: str, answer: float, working: str, half: str, seen: AnyProbe | None = None
) -> Part:
    ask += " Give three significant digits."
    return Part(ask, {"": float(answer)}, working, half, seen=seen)


def choice(
    ask: str,
    right: str,
    wrong: Sequence[str],
    working: str,
    seen: AnyProbe | None = None,
) -> Part:
    """The options get shuffled, so the working must not name a letter."""
    return Part(ask, {"": right}, working, options=[right, *wrong], seen=seen)
