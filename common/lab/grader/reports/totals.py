"""make totals: a row for each student, with their score in each lab and the sum."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path

from grader import identities, overrides
from grader.catalogue import find_lab, lab_folders
from grader.gradebook import Gradebook, read_settings, remembered_export, write_whole
from grader.lms.names import ANONYMOUS, CANVAS, squashed
from grader.lms.roster import Roster
from grader.reports import written
from grader.reports.rows import Row, everyone, maximum_of, rows_of
from grader.sheets import as_csv, as_text, shown
from manifest import ToolError

NAME = "totals.csv"


@dataclass
class Person:
    name: str
    id: str  # one that lasts from lab to lab, which Moodle's numbers do not
    rows: dict[str, Row] = field(default_factory=dict)  # by lab
    is_ambiguous: bool = False


def books_in(top: Path) -> list[Gradebook]:
    if not top.is_dir():
        raise ToolError(f"OUT: {top} is not a folder")
    books: dict[str, Gradebook] = {}
    for folder in sorted(path.parent for path in top.glob("*/settings.json")):
        if (folder / "marks").is_dir() and (settings := read_settings(folder)):
            if other := books.get(settings.lab):
                both = f"{other.folder} and {folder}"
                raise ToolError(f"{both} are both for {settings.lab}: move one away")
            lab = find_lab(settings.lab)
            books[lab.name] = Gradebook(folder, lab, settings.backend, settings.seed)
    if not books:
        raise ToolError(f"OUT must hold the labs' own OUT folders, and {top} has none")
    return [books[name] for name in lab_folders() if name in books]


def lasting_id(row: Row, roster: Roster | None) -> str:
    student = row.student
    if roster and student.id in roster.members:
        return roster.members[student.id].lasting
    lasts = student.system == CANVAS and not student.id.startswith(ANONYMOUS)
    return student.id if lasts else ""


def entries(book: Gradebook) -> Iterator[tuple[Row, str]]:
    """From the marks, so that overrides count as they are now. Nothing is written."""
    export = remembered_export(book.folder)
    roster = export.roster(book.lab) if export else None
    marks, waiting = identities.settle(book, {}, roster).values(), book.waiting()
    students = everyone([*(mark.student for mark in marks), *waiting], roster)
    decisions = overrides.read(book.folder, students, maximum_of(book.lab))
    for row in rows_of(book, marks, waiting, roster, decisions):
        yield row, lasting_id(row, roster)


def keys(name: str) -> set[str]:
    words = sorted(map(squashed, re.split(r"[\s,_]+", name)))
    return {squashed(name) or name, " ".join(words).strip() or name}


def people_in(labs: dict[str, list[tuple[Row, str]]]) -> list[Person]:
    """Matched by a lasting id, or else by a name that no two students share."""
    by_id: dict[str, Person] = {}
    people, nameless, shared = [], [], set()
    for lab, found in labs.items():
        counts = Counter(key for row, _ in found for key in keys(row.student.name))
        shared |= {key for key, count in counts.items() if count > 1}
        for row, id_ in found:
            if id_ and id_ not in by_id:
                by_id[id_] = Person(row.student.name, id_)
                people.append(by_id[id_])
            if id_ and lab not in by_id[id_].rows:
                by_id[id_].rows[lab] = row
            else:
                nameless.append((lab, row))
    by_name: dict[str, Person] = {}
    for person in people:
        for key in (k for row in person.rows.values() for k in keys(row.student.name)):
            if by_name.setdefault(key, person) is not person:
                shared.add(key)
    doubtful = set()
    for lab, row in nameless:
        names = keys(row.student.name)
        known = [by_name[key] for key in sorted(names) if key in by_name]
        if names & shared or not known or lab in known[0].rows:
            doubtful |= names if names & shared or known else set()
            known = [Person(row.student.name, "")]
            people += known
            by_name = dict.fromkeys(names, known[0]) | by_name
        known[0].rows[lab] = row
    for person in people:  # a roster's name is fuller than what Canvas calls files
        person.name = max((row.student.name for row in person.rows.values()), key=len)
        is_whole = len(person.rows) == len(labs)
        person.is_ambiguous = not is_whole and bool(keys(person.name) & doubtful)
    return sorted(people, key=lambda person: (person.name, person.id))


def cells(person: Person, maxima: dict[str, float]) -> list[str]:
    """There is a total only if every lab is settled."""
    rows = person.rows
    counted = {lab: row for lab, row in rows.items() if not row.excused}
    absent = [lab for lab in maxima if lab not in rows]
    review = [
        f"{lab}: {row.review or 'not graded yet'}"
        for lab, row in counted.items()
        if row.score is None
    ]
    notes = [f"Excused from {lab}." for lab in rows if lab not in counted]
    if person.is_ambiguous:
        review.append("the name fits several students; grade each lab with ROSTER")
    else:
        notes += [f"No row in {lab}, which counts as 0." for lab in absent]
    most = sum(row.maximum for row in counted.values())
    most += sum(maxima[lab] for lab in absent)
    score = None if review else sum(row.score or 0 for row in counted.values())
    return [
        as_text(person.name),
        as_text(person.id),
        *(shown(rows[lab].score) if lab in rows else "" for lab in maxima),
        shown(score),
        shown(most),
        shown(100 * score / most if score is not None and most else None),
        " ".join(lab for lab in maxima if lab in rows and rows[lab].student.late),
        as_text("; ".join(review)),
        " ".join(notes),
    ]


def write(top: Path) -> str:
    """Returns what to tell the instructor."""
    books = books_in(top)
    maxima, columns = {}, {}
    for book in books:
        maxima[book.lab.name] = maximum_of(book.lab)
        found = columns[book.lab.name] = list(entries(book))
        if report := book.lab.report:
            rows = written.rows_of(book, report, [row for row, _ in found])
            maxima[report.name] = report.maximum()
            columns[report.name] = [(r, f[1]) for r, f in zip(rows, found, strict=True)]
    people = people_in(columns)
    header = ["student", "id", *maxima, "total", "max_total", "percent", "late"]
    header += ["review", "note"]
    table = [cells(person, maxima) for person in people]
    write_whole(top / NAME, as_csv([header, *table]))
    said = f"{len(people)} students in {', '.join(maxima)}: {top / NAME}"
    if held := sum(not row[header.index("total")] for row in table):
        said += f"\n{held} have no total yet; the column review says why."
    if gaps := sum(len(p.rows) < len(maxima) and not p.is_ambiguous for p in people):
        said += f"\n{gaps} lack a row in some lab, which counts as 0; see their notes."
    return said
