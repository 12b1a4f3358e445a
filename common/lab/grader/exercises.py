"""Finds the answers in the book's LaTeX, and cuts them out."""

import re
from collections.abc import Iterator


def group_end(text: str, start: int) -> int:
    """Where the group in braces ends that begins at or after `start`."""
    depth = 0
    for token in re.compile(r"\\.|%.*|[{}]").finditer(text, start):
        depth += {"{": 1, "}": -1}.get(token[0], 0)
        if token[0] == "}" and depth == 0:
            return token.end()
    raise ValueError("an \\exercise lacks a closing brace")


def answer_spans(text: str) -> Iterator[slice]:
    end = 0
    while found := re.compile(r"\\exercise\b").search(text, end):
        start = group_end(text, found.end())
        end = group_end(text, start)
        yield slice(start, end)


def without_comments(text: str) -> str:
    return re.sub(r"^[ \t]*%.*\n?", "", text, flags=re.M)


def answers_in(text: str) -> list[str]:
    text = without_comments(text)
    return [text[span] for span in answer_spans(text)]


def without_answers(text: str) -> str:
    """Comments go too: one may hold an answer that was set aside."""
    text = without_comments(text)
    for span in reversed(list(answer_spans(text))):
        text = text[: span.start] + "{}" + text[span.stop :]
    return re.sub(r"\\answers\b\n?", "", text)
