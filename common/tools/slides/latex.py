"""Runs LaTeX over a deck or its notes, and finds the faults in its log."""

import fcntl
import hashlib
import os
import re
import subprocess
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from book.figures import DEFINITION
from book.latex import SETTINGS, read_log, run
from book.lookups import recorded
from slides.facts import project_facts
from slides.lectures import Deck

BEGINS = re.compile(r"^slide (\d+) begins after page (\d+)$", re.M)
ERROR = re.compile(r"^(?:\S+:\d+: |! )(.*)(?:\n(?:.*\n){0,1}?.*?(\\\w+) *\n)?", re.M)
OVERFULL = re.compile(r"^Overfull \\([hv])box \((\d+\.?\d?)\d*pt", re.M)


def digest(*parts: str | Path) -> str:
    contents = (p.read_bytes() if isinstance(p, Path) else p.encode() for p in parts)
    return hashlib.sha256(b"\0".join(contents)).hexdigest()


def is_current(stamp: Path, state: str) -> bool:
    return stamp.exists() and stamp.read_text() == state


@contextmanager
def preamble(root: Path, out: Path) -> Iterator[str]:
    """Keeps the class and the results ready as a format, which loads in an instant.
    Builds share it, and one that renews it waits for the others. Gives its state."""
    book, tools = root / "book", Path(__file__).parents[1]
    sources = [*book.glob("stepwise-*.sty"), book / "stepwise-slides.cls"]
    sources += [path for path in (book / "results").rglob("*") if path.is_file()]
    sources += [*tools.glob("book/*.py"), *tools.glob("slides/*.py")]
    ask = ["kpsewhich", "-engine=pdftex", "pdflatex.fmt"]  # renewed with TeX itself
    latex = Path(subprocess.check_output(ask, text=True).strip())
    facts = project_facts(root)
    state = digest(str(latex.stat().st_mtime), facts, *sorted(sources))
    out.mkdir(parents=True, exist_ok=True)
    with (out / "lock").open("w") as lock:
        fcntl.flock(lock, fcntl.LOCK_SH)
        if not is_current(out / "stamp", state):
            fcntl.flock(lock, fcntl.LOCK_EX)
            if not is_current(out / "stamp", state):
                (out / "stamp").unlink(missing_ok=True)
                lookups = recorded(root, out) + facts
                (out / "lookups.tex").write_text(lookups, encoding="utf-8")
                command = ["pdflatex", "-ini", "-interaction=nonstopmode"]
                command += [
                    "-jobname=slides",
                    f"-output-directory={out.relative_to(root)}",
                ]
                command += ["&pdflatex", r"\documentclass{stepwise-slides}\dump"]
                run(command, root, out / "slides.log")
                (out / "stamp").write_text(state)
            fcntl.flock(lock, fcntl.LOCK_SH)
        yield state


def recorded_outputs(shared: Path) -> dict[str, Path]:
    found = DEFINITION.findall((shared / "lookups.tex").read_text(encoding="utf-8"))
    return {key: shared / value for key, value in found if value.endswith(".txt")}


def faults_in(log: str) -> list[str]:
    errors = [
        f"{message} {macro}" if message.startswith("Undefined") else message
        for message, macro in ERROR.findall(log)
    ]
    missing = [error for error in errors if "missing result" in error]
    worst: dict[str, float] = {}
    for kind, points in OVERFULL.findall(log):
        worst[kind] = max(worst.get(kind, 0), float(points))
    words = {"h": "wide", "v": "tall"}
    too_large = [f"{points} pt too {words[kind]}" for kind, points in worst.items()]
    return list(dict.fromkeys(missing or errors))[:3] + too_large


def typeset(deck: Deck, shared: Path, name: str, text: str) -> list[int]:
    """Adds to the faults. Returns the pages before each frame, and before the end."""
    out = deck.out.relative_to(deck.root)
    (deck.out / f"{name}.tex").write_text(text, encoding="utf-8")
    (deck.out / f"{name}.log").write_text("")
    command = ["pdflatex", f"-fmt={shared.relative_to(deck.root)}/slides"]
    command += ["-interaction=nonstopmode", "-file-line-error"]
    command += [f"-output-directory={out}", f"{out}/{name}.tex"]
    done = subprocess.run(
        command,
        cwd=deck.root,
        env=os.environ | SETTINGS | {"TEXINPUTS": "book:"},
        capture_output=True,
        check=False,
    )
    before, *parts = BEGINS.split(read_log(deck.out / f"{name}.log"))
    whole = f"book/slides/{deck.chapter.file}.tex"
    faults = [f"{whole}: {fault}" for fault in faults_in(before)]
    for number, log in zip(map(int, parts[::3]), parts[2::3], strict=True):
        place = deck.frames[number - 1].place() if number else whole
        place += ": its notes" if name == "notes" else ""
        faults += [f"{place}: {fault}" for fault in faults_in(log)]
    if done.returncode != 0 and not faults:
        faults.append(f"{whole}: LaTeX failed; see {out}/{name}.log")
    deck.faults += faults
    return [int(page) for page in parts[1::3]]
