"""The folder OUT: settings.json, a mark and feedback per student, and grades.csv."""

import csv
import io
import json
import os
import re
import secrets
import tempfile
from collections.abc import Container
from dataclasses import asdict, dataclass
from pathlib import Path

from grader import feedback
from grader.catalogue import PARTS, Lab, digest
from grader.marks import Item, total
from manifest import ROOT, ToolError

FORMAT = 1
COLUMNS = ("student", "score", "max_score", *PARTS, "note", "feedback")
OLD = "Marked before the lab or the grader changed."


def write_whole(path: Path, text: str) -> None:
    """An interruption leaves the old file or the new. Only its owner can read it."""
    path.parent.mkdir(parents=True, exist_ok=True)
    descriptor, draft = tempfile.mkstemp(dir=path.parent, prefix=".draft-")
    try:
        with os.fdopen(descriptor, "w", encoding="utf-8", newline="") as file:
            file.write(text)
        Path(draft).replace(path)
    finally:
        Path(draft).unlink(missing_ok=True)


def course_seed() -> str:
    """Drawn on first use, so that no two courses have the same hidden cases."""
    path = ROOT / "work" / "seed.txt"
    if not path.exists():
        write_whole(path, secrets.token_hex(12) + "\n")
    if seed := path.read_text(encoding="utf-8-sig").strip():
        return seed
    raise ToolError(f"{path} is empty: put a seed in it, or remove it")


def as_text(cell: str) -> str:
    """A spreadsheet would take some cells for formulas, and some split at ";"."""
    return re.sub(r"""(^|;)(?=[\s"]*[-=+@])""", r"\1'", feedback.inert(cell))


def file_stem(student: str) -> str:
    plain = feedback.inert(student) == student and len(student.encode()) < 200
    return student if plain else f"student-{digest(student)[:12]}"


@dataclass(frozen=True)
class Settings:
    lab: str
    backend: str
    seed: str
    format: int = FORMAT


def read_settings(folder: Path) -> Settings | None:
    path = folder / "settings.json"
    if not path.exists():
        if folder.exists() and any(folder.iterdir()):
            raise ToolError(f"{folder} holds other files; give OUT a folder of its own")
        return None
    try:
        stored = json.loads(path.read_text(encoding="utf-8"))
        if stored["format"] != FORMAT:
            raise ToolError(f"{path} has format {stored['format']}, not {FORMAT}")
        return Settings(**stored)
    except (ValueError, KeyError, TypeError) as error:
        raise ToolError(f"{path} is damaged: {error}") from error


@dataclass(frozen=True)
class Mark:
    student: str
    key: str  # of the settings, the lab and the submission
    lab: str  # its fingerprint
    items: list[Item]
    format: int = FORMAT


def read_mark(path: Path) -> Mark | None:
    try:
        stored = json.loads(path.read_text(encoding="utf-8"))
        return Mark(**stored | {"items": [Item(**item) for item in stored["items"]]})
    except (FileNotFoundError, ValueError, KeyError, TypeError):
        return None


class Gradebook:
    def __init__(self, folder: Path, lab: Lab, backend: str, seed: str) -> None:
        """Marks made under other settings are never mixed in, or overwritten."""
        self.folder, self.lab = folder, lab
        stored = read_settings(folder)
        seed = seed or (stored.seed if stored else course_seed())
        self.settings = Settings(lab.name, backend, seed)
        if stored is None or (stored != self.settings and not self.marked()):
            folder.mkdir(mode=0o700, parents=True, exist_ok=True)
            write_whole(folder / "settings.json", json.dumps(asdict(self.settings)))
        elif stored != self.settings:
            other = "another seed"
            if (stored.lab, stored.backend) != (lab.name, backend):
                other = f"L={stored.lab} BACKEND={stored.backend}"
            raise ToolError(f"{folder} was graded with {other}; choose another OUT")
        self.fingerprint = lab.fingerprint()

    def marked(self) -> list[Path]:
        return sorted((self.folder / "marks").glob("*.json"))

    def earlier_marks(self) -> list[Mark]:
        return [mark for path in self.marked() if (mark := read_mark(path))]

    def key(self, submission: object) -> str:
        return digest(self.settings, self.fingerprint, submission)

    def mark_path(self, student: str) -> Path:
        return self.folder / "marks" / f"{file_stem(student)}.json"

    def load(self, student: str, key: str) -> list[Item] | None:
        """The stored mark, if it is for this very submission and lab."""
        mark = read_mark(self.mark_path(student))
        return mark.items if mark and mark.key == key else None

    def store(self, student: str, key: str, items: list[Item]) -> None:
        heading = f"{self.lab.title}\n{feedback.inert(student)}\n\n"
        write_whole(
            self.folder / "feedback" / f"{file_stem(student)}.txt",
            heading + feedback.report(self.lab, items),
        )
        mark = Mark(student, key, self.fingerprint, items)
        write_whole(self.mark_path(student), json.dumps(asdict(mark), indent=1))

    def row(self, student: str, items: list[Item] | None, is_old: bool) -> list[str]:
        if items is None:  # an empty score, which no one can take for a 0
            return [as_text(student), *[""] * (2 + len(PARTS)), "Not graded yet.", ""]
        parts = [total([item for item in items if item.part == part]) for part in PARTS]
        numbers = [*total(items), *(score for score, _ in parts)]
        return [
            as_text(student),
            *(f"{number:g}" for number in numbers),
            as_text(f"{OLD * is_old} {feedback.note(self.lab, items)}".strip()),
            f"feedback/{file_stem(student)}.txt",
        ]

    def write_table(
        self, marks: dict[str, list[Item] | None], old: Container[str] = ()
    ) -> Path:
        text = io.StringIO()
        rows = [self.row(name, items, name in old) for name, items in marks.items()]
        csv.writer(text).writerows([COLUMNS, *rows])
        write_whole(self.folder / "grades.csv", text.getvalue())
        return self.folder / "grades.csv"
