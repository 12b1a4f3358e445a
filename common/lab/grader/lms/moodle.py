"""Moodle's grading worksheet, which is uploaded again with the grades filled in.

Its headings are translated, but their order is fixed, so a column is known by its place
and its cells: identifier, [name, identity fields], status, [group], [marker], grade,
maximum or scale, [workflow], whether it can be changed, when it was submitted,
[online text], when it was graded, [feedback comments].
"""

import html
import re
import unicodedata
from collections.abc import Mapping
from functools import cache

from grader.lms.names import MOODLE, Label, alike
from grader.lms.roster import Member, Roster
from grader.sheets import Sheet, as_csv, defused, number_in
from manifest import ToolError

IDENTIFIER = r"(\D+?)\s*([0-9]+)"  # Participant 201
NEVER = "-"
YEAR = r"\d{4}"


def is_worksheet(sheet: Sheet) -> bool:
    return any(re.fullmatch(IDENTIFIER, cell) for cell in sheet.column(0)) and any(
        is_dates(sheet.column(index)) for index in range(4, len(sheet.header))
    )


def is_dates(cells: list[str]) -> bool:
    def is_date(cell: str) -> bool:
        short = len(cell) < 80
        return short and all(re.search(part, cell) for part in (YEAR, r"\d\D+\d\d"))

    return all(cell == NEVER or is_date(cell) for cell in cells)


def find_maximum(sheet: Sheet) -> int:
    """One number all the way down, between the grades and a column of words."""
    for index in range(len(sheet.header) - 4, 2, -1):
        grades, numbers, words = (sheet.column(index + step) for step in (-1, 0, 1))
        if (
            len(set(map(number_in, numbers))) == 1
            and (number_in(numbers[0]) or 0) > 0
            and all(number_in(cell or "0") is not None for cell in grades)
            and all(cell and number_in(cell) is None for cell in words)
            and any(is_dates(sheet.column(index + step)) for step in (2, 3))
        ):
            return index
    raise ToolError(
        f"{sheet.name} has no one maximum beside grades that are numbers: it has been "
        "edited, or the assignment uses a scale. Download it again, with points as the "
        "type of grade"
    )


def is_late(status: str) -> bool:
    """From "Submitted for grading - 2 hours 5 mins late". An extension has a year."""
    remarks = status.split(" - ")[1:2]
    return any(re.search(r"\d", text) and not re.search(YEAR, text) for text in remarks)


@cache
def as_file_name(name: str) -> str:
    name = unicodedata.normalize("NFC", html.unescape(name)).replace("_", " ")
    return " ".join(re.sub(r"""[&<>"`|':\\/]""", "", name).split())


class Moodle(Roster):
    system = MOODLE

    def __init__(self, sheet: Sheet) -> None:
        self.grade = find_maximum(sheet) - 1
        self.assignment = sheet.header[self.grade]
        self.maximum = number_in(sheet.column(self.grade + 1)[0]) or 0
        later = range(self.grade + 2, len(sheet.header))
        dates = [index for index in later if is_dates(sheet.column(index))]
        if len(dates) < 2:
            raise ToolError(f"{sheet.name} lacks a column 'Last modified'")
        submitted, self.comments = dates[0], dates[1] + 1

        # Only the status has remarks after dashes, or is at least called so.
        near = range(max(1, self.grade - 3), self.grade)
        called = [i for i in near if sheet.header[i] == "Status"]
        remarked = [i for i in near if any(" - " in cell for cell in sheet.column(i))]
        status = [*called, *remarked, self.grade - 1][0]
        self.groups = range(max(2, self.grade - 2), self.grade)

        members = {}
        for number, row in sheet.rows.items():
            if not (match := re.fullmatch(IDENTIFIER, row[0].strip())):
                raise sheet.error(number, f"'{row[0]}' is not like 'Participant 201'")
            logins = tuple(filter(None, map(str.strip, row[2:status])))
            handed_in = row[submitted].strip() != NEVER
            members[number] = Member(
                match[2],
                row[1].strip() if status > 1 else match[1],
                row,
                logins,
                next((login.casefold() for login in logins if "@" in login), ""),
                row[self.grade].strip(),
                handed_in=handed_in,
                late=handed_in and is_late(row[status]),
                note="It is a draft in Moodle." * row[status].startswith("Draft"),
            )
        super().__init__(sheet, members)

    def labelled(self, label: Label) -> list[Member]:
        """A group's number can also be a participant's, so the name must agree."""
        name = as_file_name(label.name)
        group = [
            member
            for member in self.members.values()
            if any(as_file_name(member.cells[index]) == name for index in self.groups)
        ]
        one = self.members.get(label.id)
        return group or ([one] if one and alike(label.name, one.name) else [])

    def upload(self, shares: Mapping[str, float], comments: Mapping[str, str]) -> str:
        """Commas and decimal points, which Moodle reads in every language."""
        rows = [self.sheet.header]
        for member in self.members.values():
            row = list(member.cells)
            for index, cell in enumerate(row[: self.comments]):  # the rest is imported
                row[index] = cell if cell == NEVER else defused(cell)
            grade = member.grade.replace(",", ".")
            share = shares.get(member.id)
            row[self.grade] = grade if share is None else self.scaled(share)
            if self.comments < len(row) and (comment := comments.get(member.id)):
                lines = html.escape(comment, quote=False).splitlines()
                row[self.comments] = f"<p>{'<br>'.join(lines)}</p>"
            rows.append(row)
        return as_csv(rows)
