"""Canvas's gradebook export, and the file that its gradebook imports.

The columns are the name, in one or two; ids up to Section; custom columns; "Title (ID)"
for each assignment; and totals, which are read-only. Under the header may come a row of
posting policies, and then comes Points Possible. None of these words is translated.
"""

import re
from collections.abc import Mapping

from grader.catalogue import Lab
from grader.feedback import inert
from grader.lms.names import CANVAS, Label
from grader.lms.roster import Member, Roster
from grader.sheets import Sheet, as_csv, as_text, number_in
from manifest import ToolError

POINTS = "Points Possible"
LEFT_ALONE = ("EX", "N/A")  # excused, and not assigned
TEST_STUDENT = "Student, Test"


def is_export(sheet: Sheet) -> bool:
    starts = (["Student", "ID"], ["LastName", "FirstName", "ID"])
    named = any(sheet.header[: len(start)] == start for start in starts)
    return named and "Section" in sheet.header


def words(text: str) -> str:
    return " " + " ".join(re.findall(r"[^\W_]+", text.casefold())) + " "


def find_column(sheet: Sheet, points: list[str], lab: Lab, wanted: str) -> int:
    titles = {
        index: match
        for index, heading in enumerate(sheet.header)
        if (match := re.fullmatch(r"(.*) \((\d+)\)", heading, re.S))
        and number_in(points[index].strip() or "0") is not None
    }
    if not titles:
        raise ToolError(f"{sheet.name} has no assignment: publish it, and export again")

    def holding(*names: str) -> list[int]:
        return [
            i for i in titles if any(words(n) in words(titles[i][1]) for n in names)
        ]

    if wanted:
        found = [i for i, m in titles.items() if wanted in (m[0], m[1], m[2])]
        found = found or holding(wanted)
    else:
        found = holding(lab.name, lab.title) or list(titles)
    if len(found) == 1:
        return found[0]
    fault = "several columns fit" if found else f"no column fits '{wanted}'"
    choices = "".join(f"\n  {inert(sheet.header[index])}" for index in found or titles)
    raise ToolError(
        f"{sheet.name}: {fault}. Give ASSIGNMENT= a title or number of these:{choices}"
    )


class Canvas(Roster):
    system = CANVAS

    def __init__(self, sheet: Sheet, lab: Lab, assignment: str) -> None:
        at = sheet.header.index("ID")
        self.ids = slice(at, sheet.header.index("Section") + 1)
        above = [row for row in sheet.rows.values() if not row[at].strip()]
        points = next((row for row in above if POINTS in row[0]), None)
        if points is None:
            raise ToolError(f"{sheet.name} lacks the row '{POINTS}': export it again")
        column = find_column(sheet, points, lab, assignment)
        self.assignment, self.points = sheet.header[column], points[column].strip()
        self.maximum = number_in(self.points) or 0
        if self.maximum <= 0:
            raise ToolError(f"{sheet.name}: {self.assignment} is worth no points")

        members = {}
        for number, row in sheet.rows.items():
            name, user = ", ".join(cell.strip() for cell in row[:at]), row[at].strip()
            if row is points or not (user or name.strip(", ")):
                continue
            if not re.fullmatch("[0-9]+", user):
                raise sheet.error(number, f"'{user}' is not a Canvas id")
            logins = tuple(filter(None, map(str.strip, row[self.ids][1:-1])))
            is_test = name == TEST_STUDENT
            grade = row[column].strip()
            excused = grade.upper() in LEFT_ALONE
            members[number] = Member(
                user, name, row, logins, user, grade, excused, is_real=not is_test
            )
        super().__init__(sheet, members)

    def labelled(self, label: Label) -> list[Member]:
        return [self.members[label.id]] if label.id in self.members else []

    def upload(self, shares: Mapping[str, float], comments: Mapping[str, str]) -> str:
        """No other assignment is in it, so an old export cannot undo newer marks.

        Canvas imports no comments. It takes either delimiter and either decimal sign.
        """
        ids = self.sheet.header[self.ids]
        rows = [["Student", *ids, self.assignment]]
        rows.append([f"    {POINTS}", *[""] * len(ids), self.points])
        for member in self.members.values():
            grade = member.grade
            if member.id in shares:
                grade = self.scaled(shares[member.id])
                grade = grade.replace(".", ",") if "," in self.points else grade
            rows.append([*map(as_text, (member.name, *member.cells[self.ids])), grade])
        return as_csv(rows, ";" if self.sheet.delimiter == ";" else ",")
