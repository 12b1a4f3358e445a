"""Writes all that a run hands over, and says what a person should know about it."""

from collections.abc import Iterator, Mapping

from grader import overrides
from grader.feedback import inert
from grader.gradebook import Gradebook, write_whole
from grader.lms.roster import Roster
from grader.reports import leaderboard, letters, similarity, summary, table, written
from grader.reports.rows import NOTHING, WAITING, Row
from grader.sheets import number_in, shown
from grader.submissions import Work


def some(rows: list[Row]) -> str:
    names = [inert(row.student.name) for row in rows]
    return "; ".join(names[:5] + ["..."] * (len(names) > 5))


def write_upload(book: Gradebook, rows: list[Row], roster: Roster) -> Iterator[str]:
    listed = [row for row in rows if row.student.id in roster.members]
    shares = {r.student.id: r.score / r.maximum for r in listed if r.score is not None}
    comments = {r.student.id: r.override.comment for r in listed if not r.review}
    path = book.folder / "upload.csv"
    write_whole(path, roster.upload(shares, comments))

    if strays := [row for row in rows if row.student.id not in roster.members]:
        yield f"{len(strays)} are not on the roster, nor in upload.csv: {some(strays)}"
    if zeros := [r for r in listed if NOTHING in r.notes and not r.is_overridden()]:
        yield f"{len(zeros)} handed in nothing, and get 0: {some(zeros)}"
    replaced = [
        id_
        for id_, share in shares.items()
        if (grade := roster.members[id_].grade)
        and number_in(grade) != number_in(roster.scaled(share))
    ]
    if replaced:
        yield f"Importing will replace {len(replaced)} marks that {roster.system} has."
    column = f"'{inert(roster.assignment)}', out of {shown(roster.maximum)}"
    yield f"For {roster.system}, {len(shares)} marks in {column}: {path}"


def write(
    book: Gradebook,
    rows: list[Row],
    roster: Roster | None,
    works: Mapping[str, dict[str, Work]],
) -> list[str]:
    rows = leaderboard.write(book, rows)
    unreachable = letters.write(book, rows)
    table.write(book, rows)
    summary.write(book, rows)
    similarity.write(book, rows, works)
    overrides.lay_out(book.folder)
    said = list(write_upload(book, rows, roster)) if roster else []
    if book.lab.ranked_task():
        said.append(f"To publish: {book.folder / 'leaderboard.html'}, or its .csv")
    if book.lab.report:
        written.lay_out(book, book.lab.report, rows)
        said.append(f"The reports' points go into {book.folder / written.NAME}")
    if unreachable:
        said.append(
            f"{len(unreachable)} have no name that the LMS takes feedback under, "
            f"so send theirs from feedback/: {some(unreachable)}"
        )
    if held := sum(bool(row.review) for row in rows):
        said.append(
            f"{held} are for review: see {book.folder / 'summary.html'}, "
            f"and decide in {overrides.NAME} beside it."
        )
    done = sum(WAITING not in row.notes for row in rows)
    return [*said, f"{done} of {len(rows)} are graded: {book.folder / 'grades.csv'}"]
