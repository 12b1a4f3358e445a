"""Finds the kinds of question: each file chapters/NN_name/exam/*.py is one."""

import runpy
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from book.contents import Chapter
from exam.draw import Draw, UnsuitableError
from exam.question import Question
from manifest import ToolError

TRIES = 5000
CANDIDATES = 16  # of which the one that is least like the earlier versions is taken


@dataclass(frozen=True)
class Kind:
    chapter: Chapter
    path: Path

    @property
    def name(self) -> str:
        return f"{self.chapter.name}_{self.path.stem}"

    @cached_property
    def function(self) -> Callable[[Draw], Question]:
        names: dict[str, Callable[[Draw], Question]] = runpy.run_path(str(self.path))
        if "question" not in names:
            raise ToolError(f"{self.path} has no function called question")
        return names["question"]

    def question(self, draw: Draw) -> Question:
        for _ in range(TRIES):
            with suppress(UnsuitableError):
                return self.function(draw).shuffled(draw)
        raise ToolError(f"{self.path} found no suitable numbers in {TRIES} draws")

    def versions(self, draw: Draw, count: int) -> list[Question]:
        """They share few answers. Asking for more does not change the first ones."""
        draw = draw.named(self.name)
        made = [self.question(draw)]
        while len(made) < count:
            candidates = [self.question(draw) for _ in range(CANDIDATES)]
            made.append(min(candidates, key=lambda one: likeness(one, made)))
        return made


def likeness(question: Question, others: Sequence[Question]) -> tuple[int, int]:
    """How many others ask the same, and how many answers could be copied from them."""
    copied = sum(
        mine == theirs
        for other in others
        for part, twin in zip(question.parts, other.parts, strict=True)
        for mine, theirs in zip(
            part.written.values(), twin.written.values(), strict=True
        )
    )
    return sum(question.stem == other.stem for other in others), copied


def chapters_in(root: Path) -> list[Chapter]:
    folders = sorted(path.name for path in root.glob("chapters/[0-9][0-9]_*"))
    return [Chapter(str(int(name[:2])), name[3:], name) for name in folders]


def kinds_of(root: Path, chapter: Chapter) -> list[Kind]:
    folder = root / "chapters" / chapter.file / "exam"
    return [Kind(chapter, path) for path in sorted(folder.glob("[a-z]*.py"))]
