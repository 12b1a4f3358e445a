"""The book's chapters, and the choice of some of them for a course reader."""

import re
from dataclasses import dataclass
from itertools import groupby
from pathlib import Path

from manifest import ToolError
from tex_sources import definition


@dataclass(frozen=True)
class Chapter:
    mark: str  # its number, or the letter of an appendix
    name: str
    file: str

    def is_called(self, word: str) -> bool:
        names = (self.mark, f"0{self.mark}", self.name, self.file)
        return word.lower() in map(str.lower, names)


def find_chapters(book: Path) -> list[Chapter]:
    chapters = []
    for path in sorted((book / "chapters").glob("*.tex")):
        if found := re.fullmatch(r"0?(\d+|[A-Z])_(.*)", path.stem):
            chapters.append(Chapter(found[1], found[2], path.stem))
    return chapters


def choose_chapters(chapters: list[Chapter], wanted: str) -> list[Chapter]:
    """From "1-3, scan, B", in the book's order. No words choose every chapter."""

    def place(word: str) -> int:
        for index, chapter in enumerate(chapters):
            if chapter.is_called(word):
                return index
        known = ", ".join(f"{one.mark} {one.name}" for one in chapters)
        raise ToolError(f"CHAPTERS: there is no chapter '{word}'. There are: {known}")

    chosen: set[int] = set()
    for word in wanted.replace(",", " ").split():
        first, dash, last = word.partition("-")
        span = range(place(first), place(last if dash else first) + 1)
        if not span:
            raise ToolError(f"CHAPTERS: the range {word} runs backwards")
        chosen.update(span)
    return [chapters[index] for index in sorted(chosen)] or chapters


def short_list(chapters: list[Chapter], chosen: list[Chapter]) -> str:
    """Such as "1-3_5_B", however the choice was typed. Empty for the whole book."""
    spans = []
    for is_chosen, group in groupby(chapters, chosen.__contains__):
        first, *rest = (chapter.mark for chapter in group)
        if is_chosen:
            spans.append("-".join([first, *rest[-1:]]))
    return "" if chosen == chapters else "_".join(spans)


def chapter_inputs(chapters: list[Chapter]) -> str:
    """Each keeps the number that it has in the whole book."""
    text = ""
    for chapter in chapters:
        if chapter.mark.isdigit():
            number = int(chapter.mark)
        else:
            number = ord(chapter.mark) - ord("A") + 1
            text += "" if "\\appendix" in text else "\\appendix\n"
        text += f"\\setcounter{{chapter}}{{{number - 1}}}"
        text += f"\\input{{book/chapters/{chapter.file}.tex}}\n"
    return text


def reader_definitions(chosen: list[Chapter], labels: dict[str, str]) -> str:
    """Stand-ins for the labels of the other chapters, known by their numbers."""
    marks = [chapter.mark for chapter in chosen]
    text = definition("reader", ", ".join(marks))
    for label, number in labels.items():
        if number and number.partition(".")[0] not in marks:
            text += f"\\omitted{{{label}}}{{{number}}}\n"
    return text
