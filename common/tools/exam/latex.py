"""Prints a paper or its key, in the look of book/stepwise-exam.cls."""

import re
from pathlib import Path
from string import ascii_lowercase

from book.latex import FLAGS, run
from exam.markup import Array, Block, Code, Table, listed, rendered
from exam.plan import Exam
from exam.question import MINUTES, POINTS, TOLERANCE, Part, Question
from manifest import ToolError

FORMS = {
    "code": r"\texttt{@}",
    "bold": r"\textbf{@}",
    "power": r"\textsuperscript{@}",
    "times": r"~$\times$ ",
    "minus": "$-$",
    "large": "@",
    "gap": r"\,",
}
INSTRUCTIONS = f"""Write one number or one letter in each box. A box is worth {POINTS}
    points, and your working can earn one of them, so show it in the space below the
    question. Numbers are whole unless the question says otherwise. Indices count from
    0, and the lines of a listing from 1. You may use a calculator."""
MARKING = f"""A right box earns {POINTS} points. A wrong one earns 1 if the working
    shows what is said under half marks, or if it follows rightly from the student's
    own wrong answer to an earlier box. A wrong letter earns nothing."""


def escape(text: str) -> str:
    return re.sub(r'[\\{}$&#^_%~<>|"\[\]]', lambda x: rf"\symbol{{{ord(x[0])}}}", text)


def text(words: int | str) -> str:
    return rendered(words, escape, FORMS)


def block(one: Block) -> str:
    if isinstance(one, Code):
        return listed([r"\begin{lstlisting}", *one.lines, r"\end{lstlisting}"], "\n")
    if isinstance(one, Array):
        cells = (rf"\cell{{{i}}}{{{text(x)}}}" for i, x in enumerate(one.values))
        return rf"\cells{{{text(one.name)}}}{{{listed(cells, '')}}}"
    if isinstance(one, Table):
        head, *rows = (listed(map(text, row), " & ") + r" \\ " for row in one.rows)
        return rf"\facts{{{len(one.rows[0])}}}{{{head}}}{{{listed(rows, '')}}}"
    return text(one) + r"\par"


def part_text(letter: str, part: Part, is_key: bool) -> str:
    ask = text(part.ask)
    for name, option in part.lettered.items():
        ask += rf"\option{{{name}}}{{{text(option)}}}"
    boxes = "".join(
        rf"\answerbox{{{text(label)}}}{{{text(answer) if is_key else ''}}}"
        for label, answer in part.written.items()
    )
    result = rf"\subquestion{{{letter}}}{{{ask}}}{{{boxes}}}"
    if is_key:
        working = part.working
        if part.is_rough:
            least, most = part.accepted
            working += f" Accept {least} to {most}, which is within {TOLERANCE:.0%}."
        working += part.half and f" **Half marks:** {part.half}"
        result += rf"\working{{{text(working)}}}"
    return result


def question_text(name: str, question: Question, is_key: bool) -> str:
    note = f"{question.points} points, about {MINUTES} minutes"
    note += f"; `{name}`" * is_key
    parts = zip(ascii_lowercase, question.parts, strict=False)
    lines = [
        rf"\typeout{{Kind: {name}}}",  # only for the log
        rf"\begin{{question}}{{{text(note)}}}",
        *map(block, question.stem),
        r"\smallskip",
        *(part_text(letter, part, is_key) for letter, part in parts),
        r"\end{question}",
    ]
    return listed(lines, "\n")


def document(exam: Exam, is_key: bool) -> str:
    count = len(exam.questions)
    size = f"{count} question{'s' * (count > 1)}, {exam.points} points"
    lines = [
        rf"\documentclass[{'key' * is_key}]{{stepwise-exam}}",
        r"\begin{document}",
        rf"\heading{{{exam.title}}}{{{exam.mark}}}{{{size}, {exam.minutes} minutes}}",
        block(MARKING if is_key else INSTRUCTIONS),
        *(question_text(name, one, is_key) for name, (one,) in exam.questions.items()),
        r"\end{document}",
    ]
    return listed(lines, "\n") + "\n"


def typeset(root: Path, source: Path) -> Path:
    """The PDF, beside its source. Anything that overflows a page is an error."""
    folder = f"-output-directory={source.parent.relative_to(root)}"
    command = ["pdflatex", *FLAGS, folder, str(source.relative_to(root))]
    log, kind = run(command, root, source.with_suffix(".log")), "the heading"
    for line in log.splitlines():
        if line.startswith("Kind: "):
            kind = line.removeprefix("Kind: ")
        elif line.startswith(("Overfull", "Too tall")):
            raise ToolError(f"{kind} does not fit the page: {line}")
    return source.with_suffix(".pdf")
