"""Fetches figures, tables and macros from the chapters' sources."""

import re
from functools import cache
from pathlib import Path

from book.contents import Chapter, find_chapters
from manifest import ToolError
from slides.calls import calls, closing, with_inputs, without
from tex_sources import definition

FLOAT = re.compile(
    r"\\begin\{(figure|table|measured)\}(?:\{\w+\})?(?:\[.*?\])?(.*?)\\end\{\1\}", re.S
)
MACRO = re.compile(
    r"^\\(?:newcommand|New\w*DocumentCommand)\{(\\\w+)\}(\[.*?\])*\s*\{", re.M
)
TABULAR = re.compile(r"\\begin\{tabular\}.*?\\end\{tabular\}", re.S)


@cache
def chapter_text(root: Path, chapter: Chapter) -> str:
    return with_inputs(root, root / "book" / "chapters" / f"{chapter.file}.tex")


def handouts_text(root: Path, chapter: Chapter) -> str:
    """Of the milestones, which the project's appendix prints."""
    paths = sorted(root.glob(f"chapters/{chapter.name}/*/lab/handout.tex"))
    return "".join(with_inputs(root, path) for path in paths)


def chapter_title(root: Path, chapter: Chapter) -> str:
    return next(calls(chapter_text(root, chapter), {"chapter": 1})).arguments[0]


def chapter_macros(root: Path, chapter: Chapter) -> str:
    """Those that begin a line outside the floats. Each replaces any of its name."""
    text, macros = FLOAT.sub("", chapter_text(root, chapter)), ""
    for found in MACRO.finditer(text):
        end = closing(text, found.end(), "}") + 1
        if "Document" in found[0]:  # its first argument only lists the parameters
            end = closing(text, text.index("{", end) + 1, "}") + 1
        whole = text[found.start() : end]
        macros += f"\\let{found[1]}\\relax{whole}%\n"
    return macros


def chapter_labels(root: Path) -> str:
    """What \\ref can name on a slide."""
    return "".join(
        definition(f"label/{label}", chapter.mark)
        for chapter in find_chapters(root / "book")
        for label in re.findall(r"\\label\{(ch:.*?)\}", chapter_text(root, chapter))
    )


def float_body(root: Path, home: Chapter, label: str) -> str:
    """Without its caption. One from another chapter brings that chapter's macros."""
    for chapter in [home, *find_chapters(root / "book")]:
        text = chapter_text(root, chapter) + handouts_text(root, chapter)
        for _, body in FLOAT.findall(text):
            if f"\\label{{{label}}}" in body:
                macros = "" if chapter == home else chapter_macros(root, chapter)
                dropped = {"caption": 1, "label": 1, "describe": 1, "centering": 0}
                return macros + without(body, dropped).strip() + "%\n"
    raise ToolError(f"the book has no figure or table with the label '{label}'")


def table_body(root: Path, home: Chapter, name: str) -> str:
    """A table in the running text has no label, so it is known by some of its words."""
    if name.startswith("tab:"):
        return float_body(root, home, name)
    tables = TABULAR.findall(without(chapter_text(root, home), {"exercise": 2}))
    found = [table for table in tables if name in table]
    if len(found) != 1:
        raise ToolError(
            f"'{name}' is in {len(found)} of the chapter's tables, not in 1"
        )
    return f"{found[0]}%\n"
