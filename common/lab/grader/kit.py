"""Chooses what the student kit holds: no solution, hidden case, answer or exam."""

import os
import re
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from book.contents import find_chapters
from book.listings import region_lines
from grader.catalogue import Lab
from grader.exercises import answers_in, without_answers
from grader.giveaways import Giveaways, code_of
from grader.starter import public_starter
from manifest import ROOT, ToolError

FOLDERS = ("book", "chapters", "common", ".devcontainer")
# Notes and grades get saved beside the Makefile, so there a known ending is not enough.
AT_THE_TOP = r"CMake(Lists\.txt|Presets\.json)|Makefile|LICENSE|(README|CHANGELOG)\.md"
AT_THE_TOP += r"|environment\.yml|ruff\.toml|\.clang-\w+|\.git(ignore|attributes)"
KINDS = (
    r"Dockerfile|\.clang-\w+|[^.].*\.(cu|cuh|cpp|hpp|h|in|cmake|txt|py|sh|md|tex|cls"
)
KINDS += r"|sty|bib|json|csv|tsv|raw|mtx|npy|ppm|pgm|png|svg|ipynb|html|css|js)"
STEP_OR_TEST = r"chapters/\d\d_\w+/\w+\.cu|.*/tests/.*"
OF_A_LAB = ("lab.ini", "cases.cpp", "handout.tex")

Texts = dict[Path, str]


def files_in(*folders: str) -> Iterator[Path]:
    """Paths from the root, apart from caches, exams and the tests of the grader."""
    for folder in folders:
        for place, inner, names in os.walk(ROOT / folder):
            here = Path(place).relative_to(ROOT)
            skipped = ["__pycache__", *["tests"] * here.is_relative_to("common/lab")]
            skipped += ["exam"] * (here != Path("common/tools"))  # banks and tests
            inner[:] = sorted(n for n in inner if n[0] != "." and n not in skipped)
            yield from (here / n for n in sorted(names) if (ROOT / here / n).is_file())


def is_known(name: Path) -> bool:
    if name.is_relative_to("common/cpu/include/cuda") and not name.suffix:
        return True  # such as <cuda/barrier>
    return bool(re.fullmatch(KINDS if name.parent.name else AT_THE_TOP, name.name))


def text_of(name: Path) -> str:
    """For searching. Without its zeros, code in UTF-16 reads like any other."""
    return (ROOT / name).read_bytes().replace(b"\0", b"").decode(errors="ignore")


def edited_texts(names: list[Path], labs: list[Lab]) -> Texts:
    """The files that differ in the kit."""
    sources = [task.source for lab in labs for task in lab.tasks]
    texts = {source.relative_to(ROOT): public_starter(source) for source in sources}
    for name in names:
        try:
            if name.suffix == ".tex":
                texts[name] = without_answers((ROOT / name).read_text("utf-8"))
        except ValueError as error:
            raise ToolError(f"{name}: {error}") from error
    return texts


def needs(name: Path, text: str) -> Iterator[Path]:
    """The places where the files may lie that this one includes, inputs or lists."""
    for header in re.findall(r'^#include "(.+?)"', text, re.M):
        for folder in (name.parent, "common"):
            yield Path(os.path.normpath(Path(folder, header)))
    if name.suffix == ".tex":
        for file in re.findall(r"\\(?:input|include|listing\*?)\s*\{(.+?)\}", text):
            yield from (Path(file), Path(f"{file}.tex"))


def book_text(texts: Texts) -> Texts:
    """The book's chapters, and what they input."""
    chapters = find_chapters(ROOT / "book")
    names = [Path(f"book/chapters/{chapter.file}.tex") for chapter in chapters]
    for name in names:
        inputs = (n for n in needs(name, texts[name]) if n.suffix == ".tex")
        names += [n for n in inputs if n in texts and n not in names]
    return {name: texts[name] for name in names}


def listed(latex: str, texts: Texts) -> Iterator[str]:
    """The regions of code that it prints. Faulty ones are for make book to report."""
    for file, region in re.findall(r"\\listing\*?\s*\{(.+?)\}\s*\{(.+?)\}", latex):
        lines = texts.get(Path(file), "").split("\n")
        with suppress(ToolError):
            yield "\n".join(lines[n - 1] for n in region_lines(lines, file, region))


def find_giveaways(texts: Texts, labs: list[Lab]) -> Giveaways:
    secrets, public = {}, list(book_text(texts).values())
    public += listed("\n".join(public), texts)
    for name in (name for name in texts if name.suffix == ".tex"):
        for number, answer in enumerate(answers_in(text_of(name)), 1):
            secrets[f"answer {number} of {name}"] = answer
    for task in (task for lab in labs for task in lab.tasks):
        name = task.source.relative_to(ROOT)
        secrets[f"the solution in {name}"] = code_of(text_of(name))
        secrets[f"the hidden cases of {name}"] = " ".join(task.hidden_patterns)
        public.append(texts[name])
    for path in sorted(ROOT.glob("chapters/*/exam/*.py")):
        name = path.relative_to(ROOT)
        # Its imports and its lines of C++ are like those of many other files.
        prose = re.sub(r"(?m)^from .*|^.*[;{]$", "", text_of(name))
        secrets[f"the exam question in {name}"] = prose
    return Giveaways(secrets, public)


def is_unused(name: Path, texts: Texts) -> bool:
    """The build finds steps and tests by itself. Other CUDA files must be asked for."""
    if name.suffix not in (".cu", ".cuh") or re.fullmatch(STEP_OR_TEST, str(name)):
        return False
    others = (
        text for other, text in texts.items() if other != name and name.name in text
    )
    return not any(re.search(rf"\b{re.escape(name.name)}\b", text) for text in others)


def misplaced(name: Path) -> str:
    """Why a file that is none of a lab's own cannot go out, whatever it holds."""
    if re.match(r"chapters/([^/]+/){1,2}lab/", str(name)):
        return "it is not one of a lab's files"
    return "" if is_known(name) else "the project has no such files there"


def revealing(texts: Texts, labs: list[Lab], of_labs: set[Path]) -> Texts:
    """The reason for each file whose text is not for students."""
    giveaways, printed = find_giveaways(texts, labs), book_text(texts).keys() | of_labs
    starters = {task.source.relative_to(ROOT) for lab in labs for task in lab.tasks}
    found = {}
    for name in sorted(texts.keys() - starters):
        if name.suffix == ".tex" and name not in printed and answers_in(texts[name]):
            found[name] = "it has exercises that the book does not print"
        elif reason := giveaways.reason(texts[name]):
            if name in printed:
                raise ToolError(f"students need {name}, but {reason}")
            found[name] = reason
    return found


def choose(labs: list[Lab]) -> tuple[dict[Path, bytes], Texts]:
    """The kit's files, and the reason for each stray file that stays behind."""
    names = {Path(path.name) for path in ROOT.iterdir() if path.is_file()}
    names = {*names, *files_in(*FOLDERS)} - {Path(".git")}
    of_labs: set[Path] = set()
    for lab in labs:
        lab.require_secrets()
        folder = lab.folder.relative_to(ROOT)
        names.discard(folder / "hidden.ini")
        names -= {path.relative_to(ROOT) for path in lab.folder.glob("answers/**/*")}
        of_labs |= {folder / name for name in OF_A_LAB}
        of_labs |= {folder / task.source.name for task in lab.tasks}

    left = {name: why for name in names - of_labs if (why := misplaced(name))}
    kept = sorted((names | of_labs) - left.keys())
    edited = edited_texts(kept, labs)
    texts = {name: text_of(name) for name in kept} | edited
    left |= revealing(texts, labs, of_labs)
    texts = {name: text for name, text in texts.items() if name not in left}
    for name in texts.keys() - of_labs:
        if is_unused(name, texts):
            left[name] = "it is no step and no test, and no other file names it"

    files = {}
    for name in sorted(texts.keys() - left.keys()):
        if lacking := left.keys() & needs(name, texts[name]):
            first = min(lacking)
            raise ToolError(f"{name} needs {first}, which cannot go out: {left[first]}")
        is_edited = name in edited
        files[name] = edited[name].encode() if is_edited else (ROOT / name).read_bytes()
    return files, left
