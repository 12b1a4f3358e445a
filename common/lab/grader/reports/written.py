"""report.csv: a person's points for a written report. The grader only adds rows."""

from dataclasses import replace

from grader import overrides, sheets
from grader.catalogue import Report
from grader.gradebook import Gradebook, write_whole
from grader.reports.rows import NOTHING, Row
from grader.sheets import as_text, number_in

NAME = "report.csv"


def header_of(report: Report) -> list[str]:
    return ["id", "student", *(criterion.name for criterion in report.criteria)]


def points_in(cells: list[str], report: Report) -> float | None:
    """None until every criterion has its points."""
    numbers = []
    for cell, criterion in zip(cells, report.criteria, strict=True):
        if cell:
            number = number_in(cell)
            if number is None or not 0 <= number <= criterion.points:
                span = f"a number from 0 to {criterion.points:g}"
                raise ValueError(f"{criterion.name} is {span}, not '{cell}'")
            numbers.append(number)
    return sum(numbers) if len(numbers) == len(cells) else None


def read_sheet(book: Gradebook, report: Report) -> sheets.Sheet:
    """Further columns, such as one for remarks, are the marker's own."""
    path, header = book.folder / NAME, header_of(report)
    text = sheets.read_text(path) if path.exists() else ""
    sheet = sheets.parse(str(path), text if text.strip() else ",".join(header))
    if [heading.lower() for heading in sheet.header[: len(header)]] != header:
        raise sheet.error(1, f"the columns begin with {','.join(header)}")
    return sheet


def entries(
    sheet: sheets.Sheet, report: Report, rows: list[Row]
) -> dict[str, list[str]]:
    """The cells of points, by id. A row that cannot be applied stops the run."""
    students, found = [row.student for row in rows], {}
    for number, cells in sheet.rows.items():
        id_, name, *points = (cell.strip() for cell in cells[: len(header_of(report))])
        if not any(points):  # as it was laid out, perhaps under an id of earlier days
            continue
        try:
            student = overrides.whose(id_, name, students)
            if student.id in found:
                raise ValueError(f"{student.name} has a row already")
            points_in(points, report)
        except ValueError as error:
            raise sheet.error(number, str(error)) from error
        found[student.id] = points
    return found


def lay_out(book: Gradebook, report: Report, rows: list[Row]) -> None:
    """Gives a row to each student who has none."""
    sheet = read_sheet(book, report)
    marked, blank = entries(sheet, report, rows), [""] * (len(sheet.header) - 2)
    new = [
        [as_text(student.id), as_text(student.name), *blank]
        for student in (row.student for row in rows)
        if student.id not in marked
        and not any(overrides.meant(id_, student.id) for id_ in sheet.column(0))
    ]
    if new:
        table = [sheet.header, *sheet.rows.values(), *new]
        write_whole(book.folder / NAME, sheets.as_csv(table, sheet.delimiter))


def rows_of(book: Gradebook, report: Report, rows: list[Row]) -> list[Row]:
    """For the totals: the report's row for each of the lab's."""
    marked = entries(read_sheet(book, report), report, rows)

    def own(row: Row) -> Row:
        bare = Row(row.student, report.maximum())
        if row.student.id in marked:
            score = points_in(marked[row.student.id], report)
            return replace(
                bare, score=score, review=f"{NAME} has gaps" * (score is None)
            )
        if row.excused:
            return replace(bare, excused=True)
        if NOTHING in row.notes:
            return replace(bare, score=0)
        return replace(bare, review=f"no points in {NAME} yet")

    return list(map(own, rows))
