"""Reads the calls of macros in LaTeX, whose arguments may hold braces."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from manifest import ToolError

INPUT = re.compile(r"\\input\{([^}]*?)(?:\.tex)?\}")


@dataclass(frozen=True)
class Call:
    name: str
    options: str
    arguments: list[str]
    start: int
    end: int


def read_tex(path: Path) -> str:
    """A comment loses its words, but keeps its sign, which joins two lines."""
    return re.sub(r"(?<!\\)%.*", "%", path.read_text(encoding="utf-8"))


def closing(text: str, start: int, wanted: str) -> int:
    """The place of the first such character that lies outside all braces."""
    depth = 0
    for found in re.compile(r"\\.|[][{},]", re.S).finditer(text, start):
        if depth == 0 and found[0] == wanted:
            return found.start()
        depth += {"{": 1, "}": -1}.get(found[0], 0)
    raise ToolError(
        f"a '{wanted}' is missing after '{text[max(start - 20, 0) : start]}'"
    )


def read_call(text: str, name: str, start: int, end: int, count: int) -> Call:
    """The macro's name lies between start and end."""
    options, arguments = "", []
    if text.startswith("[", end):
        last = closing(text, end + 1, "]")
        options, end = text[end + 1 : last], last + 1
    for _ in range(count):
        if not (brace := re.compile(r"[\s%]*\{").match(text, end)):
            raise ToolError(f"\\{name} takes {count} arguments in braces")
        last = closing(text, brace.end(), "}")
        arguments.append(text[brace.end() : last])
        end = last + 1
    return Call(name, options, arguments, start, end)


def calls(text: str, counts: dict[str, int]) -> Iterator[Call]:
    """Of the macros that `counts` names, each with its number of arguments."""
    pattern, place = re.compile(rf"\\({'|'.join(counts)})(?![a-zA-Z])"), 0
    while found := pattern.search(text, place):
        call = read_call(text, found[1], found.start(), found.end(), counts[found[1]])
        place = call.end
        yield call


def without(text: str, counts: dict[str, int]) -> str:
    for call in reversed(list(calls(text, counts))):
        text = text[: call.start] + "%\n" + text[call.end :].lstrip(" \n")
    return text


def settings(options: str, known: tuple[str, ...]) -> list[tuple[str, str]]:
    """From "a=1, b={2, 3}, c", in their order."""
    found, place = [], 0
    while options[place:].strip():
        end = closing(options + ",", place, ",")
        key, _, value = (part.strip() for part in options[place:end].partition("="))
        if key not in known:
            raise ToolError(
                f"there is no option '{key}'. There are: {', '.join(known)}"
            )
        found.append((key, plain(value[1:-1] if value.startswith("{") else value)))
        place = end + 1
    return found


def plain(text: str) -> str:
    """Text for a program: on one line, and with no backslash before % # { or }."""
    return re.sub(r"\\([%#{}])", r"\1", " ".join(text.split()))


def with_inputs(root: Path, path: Path) -> str:
    return INPUT.sub(lambda m: with_inputs(root, root / f"{m[1]}.tex"), read_tex(path))
