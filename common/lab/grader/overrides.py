"""overrides.csv: what a person has decided. The grader only ever reads it."""

from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path

from grader import sheets
from grader.gradebook import write_whole
from grader.lms.names import alike
from grader.lms.student import Student
from grader.sheets import Sheet, as_text, number_in

NAME = "overrides.csv"
COLUMNS = ("id", "student", "score", "adjust", "file", "comment")


@dataclass(frozen=True)
class Override:
    score: float | None = None  # in place of the grader's
    adjust: float = 0  # added to either
    files: tuple[str, ...] = ()  # to be graded, where several could be
    comment: str = ""

    def applied(self, graded: float | None, maximum: float) -> float | None:
        score = graded if self.score is None else self.score
        if score is None:
            return None
        return round(min(max(score + self.adjust, 0), maximum), 2)


def lay_out(folder: Path) -> None:
    if not (folder / NAME).exists():
        write_whole(folder / NAME, sheets.as_csv([COLUMNS]))


def meant(cell: str, *names: str) -> bool:
    """As it is, or as grades.csv shows it."""
    return any(cell in (name.strip(), as_text(name).strip()) for name in names)


def whose(id_: str, name: str, students: list[Student]) -> Student:
    """A name beside the id guards against a slip in the number."""
    key = id_ or name
    found = [one for one in students if id_ and meant(id_, one.id)]
    found = found or [one for one in students if meant(key, one.name, *one.sources)]
    if not key or not found:
        raise ValueError(f"no one has the id or name '{key}'; see grades.csv")
    if len(found) > 1:
        raise ValueError(f"'{key}' fits {len(found)} students; give the id")
    names = (found[0].name, found[0].alias)
    agrees = meant(name, *names) or any(alike(known, name) for known in names)
    if id_ and name and not agrees:
        raise ValueError(f"the id {id_} is {found[0].name}, not {name}")
    return found[0]


def override_in(cells: dict[str, str], maximum: float) -> Override:
    numbers = {}
    for column, least in (("score", 0), ("adjust", -maximum)):
        if cells[column]:
            number = number_in(cells[column])
            if number is None or not least <= number <= maximum:
                span = f"a number from {least:g} to {maximum:g}"
                raise ValueError(f"{column} is {span}, not '{cells[column]}'")
            numbers[column] = number
    files = tuple(filter(None, map(str.strip, cells["file"].split("|"))))
    adjust = numbers.get("adjust", 0)
    return Override(numbers.get("score"), adjust, files, cells["comment"])


def columns_of(sheet: Sheet) -> list[str]:
    header = [heading.lower() for heading in sheet.header]
    for heading in header:
        if heading not in COLUMNS or header.count(heading) > 1:
            known = ",".join(COLUMNS)
            raise sheet.error(1, f"the columns are {known}, once each, not '{heading}'")
    return header


def read(
    folder: Path, students: Iterable[Student], maximum: float
) -> dict[str, Override]:
    """By id. A row that cannot be applied stops the run, so that none is lost."""
    path = folder / NAME
    if not path.exists() or not (text := sheets.read_text(path)).strip():
        return {}
    sheet = sheets.parse(str(path), text)
    header, everyone, found = columns_of(sheet), list(students), {}
    for number, row in sheet.rows.items():
        cells = dict.fromkeys(COLUMNS, "")
        cells |= zip(header, map(str.strip, row), strict=True)
        try:
            student = whose(cells["id"], cells["student"], everyone)
            if student.id in found:
                raise ValueError(f"{student.name} has a row already")
            found[student.id] = override_in(cells, maximum)
        except ValueError as error:
            raise sheet.error(number, str(error)) from error
    return found
