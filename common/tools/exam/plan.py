"""From the settings of make exam to the questions of each version."""

import base64
import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import zip_longest
from pathlib import Path
from string import ascii_uppercase

from book.contents import Chapter, choose_chapters, short_list
from exam.bank import Kind, chapters_in, kinds_of
from exam.draw import Draw
from exam.question import MINUTES, Question
from manifest import ToolError

MINUTES_FOR_A_CHAPTER, LONGEST_DEFAULT = 10, 120


@dataclass(frozen=True)
class Exam:
    """One printed version, with a question for each kind, or a pool with several."""

    title: str
    minutes: int
    mark: str
    file: str  # how the names of its files begin
    questions: Mapping[str, Sequence[Question]]  # by the names of their kinds

    @property
    def points(self) -> int:
        return sum(variants[0].points for variants in self.questions.values())


@dataclass(frozen=True)
class Plan:
    span: str  # such as 1-3_5
    minutes: int
    kinds: list[Kind]
    left_out: list[Chapter]
    draw: Draw

    def exam(self, letter: str, questions: Mapping[str, Sequence[Question]]) -> Exam:
        # The questions count too, so that an edited bank cannot overwrite an old key.
        digest = self.draw.digest(f"mark {letter} {questions!r}")
        mark = f"{letter}-{base64.b32encode(digest[:5]).decode()}"
        title = "Chapter " if self.span.isdigit() else "Chapters "
        title += self.span.replace("_", ", ").replace("-", " to ")
        file = f"ch{self.span}_{self.minutes}min_{mark}"
        return Exam(title, self.minutes, mark, file, questions)

    def papers(self, count: int) -> list[Exam]:
        draw = self.draw.named("paper")
        made = {kind.name: kind.versions(draw, count) for kind in self.kinds}
        return [
            self.exam(letter, {name: [each[i]] for name, each in made.items()})
            for i, letter in enumerate(ascii_uppercase[:count])
        ]

    def pool(self, count: int) -> Exam:
        draw = self.draw.named("pool")
        return self.exam("LMS", {x.name: x.versions(draw, count) for x in self.kinds})


def number(settings: Mapping[str, str], name: str, default: int, span: range) -> int:
    text = settings.get(name, "").strip()
    if not text:
        return default
    if not re.fullmatch("[0-9]{1,4}", text) or int(text) not in span:
        wanted = f"a whole number from {span[0]} to {span[-1]}"
        raise ToolError(f"{name} must be {wanted}, not '{text}'")
    return int(text)


def evenly(banks: Sequence[Sequence[Kind]], draw: Draw) -> list[Kind]:
    """Every kind, a chapter at a time in turn. A new kind moves no other's rank."""
    banks = sorted(banks, key=lambda bank: draw.digest(f"rank {bank[0].chapter.name}"))
    ranked = [sorted(x, key=lambda one: draw.digest(f"rank {one.name}")) for x in banks]
    return [kind for turn in zip_longest(*ranked) for kind in turn if kind]


def named(kinds: list[Kind], text: str) -> list[Kind]:
    words, known = text.replace(",", " ").split(), [kind.name for kind in kinds]
    if words == ["all"]:
        return kinds
    for word in words:
        if word not in known:
            there = ", ".join(known)
            raise ToolError(
                f"ONLY: these chapters have no '{word}'. They have: {there}"
            )
    return [kind for kind in kinds if kind.name in words]


def make_plan(root: Path, seed: Draw, settings: Mapping[str, str]) -> Plan:
    every, wanted = chapters_in(root), settings.get("CHAPTERS", "")
    banks = {x: kinds_of(root, x) for x in choose_chapters(every, wanted)}
    for chapter in (x for x, bank in banks.items() if wanted and not bank):
        raise ToolError(f"CHAPTERS: chapters/{chapter.file}/exam has no questions")
    kinds = [kind for bank in banks.values() for kind in bank]
    only = named(kinds, settings.get("ONLY", ""))
    count = number(settings, "QUESTIONS", len(only), range(1, 1000))
    chosen = [x for x, bank in banks.items() if set(bank) & set(only or kinds)]

    usual = min(MINUTES_FOR_A_CHAPTER * len(chosen), LONGEST_DEFAULT)
    minutes = number(settings, "MINUTES", MINUTES * count or usual, range(MINUTES, 601))
    count, kinds = count or minutes // MINUTES, only or kinds
    if count > len(kinds):
        raise ToolError(
            f"that takes {count} questions, but there are only {len(kinds)} kinds to"
            " choose from. Give more CHAPTERS, or fewer MINUTES or QUESTIONS"
        )

    span = short_list(every, chosen) or f"{every[0].mark}-{every[-1].mark}"
    # A quiz and a final with one seed must not repeat each other's numbers.
    draw = seed.named(f"{span} {minutes}")
    by_chapter = [[one for one in kinds if one.chapter == x] for x in chosen]
    taken = evenly(by_chapter, draw)[:count]
    left_out = [x for x in chosen if all(kind.chapter != x for kind in taken)]
    return Plan(span, minutes, [x for x in kinds if x in taken], left_out, draw)
