"""What the folder OUT remembers: its settings, its roster, and a mark per student."""

import json
import os
import secrets
import tempfile
from dataclasses import asdict, dataclass
from pathlib import Path

from grader import feedback
from grader.catalogue import Lab, digest
from grader.lms.export import Export
from grader.lms.student import Student
from grader.marks import Item, total
from manifest import ROOT, ToolError

FORMAT = 1  # of the settings
MARK_FORMAT = 2  # in 1, a student was only the name of a folder or file


def write_whole(path: Path, content: str | bytes) -> None:
    """An interruption leaves the old file or the new. Only its owner can read it."""
    path.parent.mkdir(parents=True, exist_ok=True)
    descriptor, draft = tempfile.mkstemp(dir=path.parent, prefix=".draft-")
    try:
        with os.fdopen(descriptor, "wb") as file:
            file.write(content.encode() if isinstance(content, str) else content)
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


def file_stem(id_: str) -> str:
    plain = feedback.inert(id_) == id_ and len(id_.encode()) < 200
    plain = plain and "/" not in id_ and not id_.startswith(".")
    return id_ if plain else f"student-{digest(id_)[:12]}"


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
    student: Student
    key: str  # of the settings, the lab and the submission
    lab: str  # its fingerprint
    items: list[Item]
    previous_score: float | None = None
    format: int = MARK_FORMAT

    def review(self) -> str:
        return "; ".join(dict.fromkeys(i.review for i in self.items if i.review))

    def score(self) -> float | None:
        return None if self.review() else total(self.items)[0]

    def followed_by(self, score: float | None) -> float | None:
        """The next previous_score. A regrading that changes nothing keeps the last."""
        unchanged = score == self.score() and self.previous_score is not None
        return self.previous_score if unchanged or self.review() else self.score()


def read_mark(path: Path) -> Mark | None:
    """None if it is missing or damaged."""
    try:
        stored = json.loads(path.read_text(encoding="utf-8"))
        if stored["format"] > MARK_FORMAT:
            raise ToolError(f"{path} has format {stored['format']}, not {MARK_FORMAT}")
        who = stored["student"]
        if stored["format"] == 1:
            who = {"id": who, "name": who, "alias": who, "sources": [who]}
        items = [Item(**item) for item in stored["items"]]
        return Mark(**stored | {"student": Student(**who), "items": items})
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

    def marks(self) -> dict[Path, Mark]:
        return {path: mark for path in self.marked() if (mark := read_mark(path))}

    def key(self, submission: object) -> str:
        return digest(self.settings, self.fingerprint, submission)

    def mark_path(self, id_: str) -> Path:
        return self.folder / "marks" / f"{file_stem(id_)}.json"

    def feedback_path(self, id_: str) -> Path:
        return self.folder / "feedback" / f"{file_stem(id_)}.txt"

    def answer_path(self, id_: str) -> Path:
        return self.folder / "similarity" / "answers" / file_stem(id_)

    def load(self, id_: str) -> Mark | None:
        return read_mark(self.mark_path(id_))

    def write(self, mark: Mark) -> None:
        write_whole(self.mark_path(mark.student.id), json.dumps(asdict(mark), indent=1))

    def store(self, student: Student, key: str, items: list[Item]) -> Mark:
        mark = Mark(student, key, self.fingerprint, items)
        if earlier := self.load(student.id):
            previous = earlier.followed_by(mark.score())
            mark = Mark(student, key, self.fingerprint, items, previous)
        self.write(mark)
        return mark

    def remember_export(self, export: Export) -> None:
        write_whole(self.folder / "roster.json", json.dumps(asdict(export)))

    def waiting(self) -> list[Student]:
        """Who had work that was not graded, when the last run ended."""
        path = self.folder / "waiting.json"
        try:
            return [Student(**one) for one in json.loads(path.read_bytes())]
        except FileNotFoundError:
            return []
        except (ValueError, TypeError) as error:
            raise ToolError(f"{path} is damaged: remove it") from error

    def remember_waiting(self, students: list[Student]) -> None:
        path = self.folder / "waiting.json"
        if students:
            write_whole(path, json.dumps([asdict(one) for one in students]))
        else:
            path.unlink(missing_ok=True)


def remembered_export(folder: Path) -> Export | None:
    path = folder / "roster.json"
    try:
        return Export(**json.loads(path.read_bytes()))
    except FileNotFoundError:
        return None
    except (ValueError, TypeError) as error:
        raise ToolError(f"{path} is damaged: remove it, and give ROSTER") from error
