"""grades.csv."""

from grader.catalogue import PARTS
from grader.gradebook import Gradebook, write_whole
from grader.marks import total
from grader.reports.rows import Row
from grader.sheets import as_csv, as_text, shown

COLUMNS = ["student", "score", "max_score", *PARTS, "note", "feedback"]
COLUMNS += ["id", "late", "review", "previous_score"]


def cells(book: Gradebook, row: Row) -> list[str]:
    """The parts are the grader's, so they need not add up to a score that was set."""
    parts = [""] * len(PARTS)
    if row.items and not any(item.review for item in row.items):
        parts = [shown(total([i for i in row.items if i.part == p])[0]) for p in PARTS]
    report = book.feedback_path(row.student.id).relative_to(book.folder)
    return [
        as_text(row.student.name),
        shown(row.score),
        shown(row.maximum),
        *parts,
        as_text(row.note()),
        as_text(str(report)) if row.items else "",
        as_text(row.student.id),
        "yes" * row.student.late,
        as_text(row.review),
        shown(row.previous_score),
    ]


def write(book: Gradebook, rows: list[Row]) -> None:
    table = [COLUMNS, *(cells(book, row) for row in rows)]
    write_whole(book.folder / "grades.csv", as_csv(table))
