"""Chooses and marks lines of code or of output, by their words and never by number."""

import difflib
import re
import textwrap
from dataclasses import dataclass, replace
from functools import cache
from pathlib import Path

from book.listings import MARKER, region_lines
from manifest import ToolError

TALLEST = 15
WIDEST_OUTPUT = 96
OPTIONS = ("lines", "mark", "walk")
Settings = list[tuple[str, str]]


@dataclass(frozen=True)
class Line:
    text: str
    mark: str = ""  # new, old, all, or the stage at which it is marked


@cache
def examples(root: Path) -> dict[str, Path]:
    """By the names that CMake gives them."""
    return {
        f"{path.parent.name[3:]}_{re.sub(r'^[0-9]+_', '', path.stem)}": path
        for path in root.glob("chapters/[0-9][0-9]_*/*.cu")
    }


def source_file(root: Path, name: str) -> Path:
    path = examples(root).get(name, root / name)
    if not path.is_file():
        raise ToolError(f"there is no example or file '{name}'")
    if "lab" in path.resolve().relative_to(root).parts[2:-1]:
        raise ToolError(f"{name} belongs to a lab, and may give its solution away")
    return path


def region(root: Path, name: str, wanted: str) -> list[str]:
    lines = source_file(root, name).read_text(encoding="utf-8").splitlines()
    inside = (lines[number - 1] for number in region_lines(lines, name, wanted))
    return [line for line in inside if not MARKER.fullmatch(line)]


def indent(line: str) -> int:
    return len(line) - len(line.lstrip())


def block_end(texts: list[str], first: int) -> int:
    """The last line of the function or loop that begins here, by its indentation."""
    last = first
    for place in range(first + 1, len(texts)):
        text = texts[place]
        if not text.strip() or text.startswith("#pragma"):
            continue
        if indent(text) <= indent(texts[first]):
            if text.strip()[0] not in ")}" and last > first:
                break
            if text.strip()[0] == "}" and not text.endswith("{"):
                return place
        last = place
    return last


def span(lines: list[Line], words: str) -> range:
    """Of "a", "a ... b", "a ... END", "a ..." or "... b". Only one line may hold a."""
    texts = ["" if line.mark == "old" else line.text for line in lines]

    def holding(anchor: str) -> list[int]:
        return [i for i, text in enumerate(texts) if anchor in " ".join(text.split())]

    begin, dots, end = (part.strip() for part in f" {words} ".partition(" ... "))
    found = holding(begin) if begin else [0]
    if len(found) != 1:
        raise ToolError(f"the anchor '{begin}' is in {len(found)} lines, not in 1")
    first = last = found[0]
    if end == "END":
        last = block_end(texts, first)
    elif end:
        last = next((place for place in holding(end) if place >= first), -1)
        if last < 0:
            raise ToolError(f"the anchor '{end}' is in no line from '{begin}' on")
    elif dots:
        last = len(lines) - 1
    while first > 0 and lines[first - 1].mark == "old":
        first -= 1
    return range(first, last + 1)


def changes(old: list[str], new: list[str], with_old: bool) -> list[Line]:
    """A line that has only moved sideways, or got another comment, is no change."""
    before, after = ([bare(text).strip() for text in one] for one in (old, new))
    lines = []
    matcher = difflib.SequenceMatcher(None, before, after, autojunk=False)
    for kind, a, b, c, d in matcher.get_opcodes():
        if kind != "equal" and with_old:
            lines += [Line(old[i], "old") for i in range(a, b) if before[i]]
        for i in range(c, d):
            lines.append(Line(new[i], "new" if kind != "equal" and after[i] else ""))
    return lines


def bare(text: str) -> str:
    return re.sub(r"(^|\s+)(//|# ).*", "", text)


def chosen(lines: list[Line], settings: Settings) -> list[Line]:
    """Marks them, and keeps the spans that `lines=` names, with dots in the gaps."""
    lines, kept, marked, stage = list(lines), set[int](), set[int](), 0
    for key, words in settings:
        if key == "lines":
            kept.update(span(lines, words))
        elif key in ("mark", "walk"):
            stage += key == "walk"
            for place in span(lines, words):
                mark = "all" if key == "mark" else str(stage)
                lines[place] = replace(lines[place], mark=mark)
                marked.add(place)
    if not kept:
        return lines
    if marked - kept:
        raise ToolError("a marked line is not among those that are shown")
    shown: list[Line] = []
    for place in sorted(kept):
        if shown and place - 1 not in kept:
            gap = lines[max(one for one in kept if one < place) + 1 : place]
            depths = [indent(line.text) for line in gap if line.text.strip()]
            shown.append(Line(" " * depths[0] + "..." if depths else ""))
        shown.append(lines[place])
    return shown


def fitted(lines: list[Line]) -> list[Line]:
    if len(lines) > TALLEST:
        raise ToolError(f"{len(lines)} lines, and a slide holds {TALLEST}: use lines=")
    if not any(line.text.strip() for line in lines):
        raise ToolError("there is nothing to show")
    margin = min(indent(line.text) for line in lines if line.text.strip())
    return [replace(line, text=line.text[margin:]) for line in lines]


def code_lines(root: Path, name: str, wanted: str, settings: Settings) -> list[Line]:
    texts, given = region(root, name, wanted), dict(settings)
    lines = [Line(text) for text in texts]
    if earlier := given.get("since") or given.get("diff"):
        file, _, other = earlier.partition(":")
        lines = changes(
            region(root, file or name, other or wanted), texts, "diff" in given
        )
    lines = chosen(lines, settings)
    if earlier and not any(line.mark for line in lines):
        raise ToolError(f"none of these lines has changed since {earlier}")
    if "bare" in given:
        lines = [line for line in lines if bare(line.text) or not line.text]
        lines = [replace(line, text=bare(line.text)) for line in lines]
    return fitted(lines)


def output_lines(text: str, settings: Settings) -> list[Line]:
    width = dict(settings).get("wrap", str(WIDEST_OUTPUT))
    if not width.isdecimal() or int(width) < 20:
        raise ToolError(f"wrap is a number of columns from 20 on, not '{width}'")
    lines = chosen([Line(line) for line in text.rstrip().splitlines()], settings)
    return fitted(
        [
            replace(line, text=part)
            for line in lines
            for part in textwrap.wrap(line.text, int(width), subsequent_indent="    ")
            or [""]
        ]
    )
