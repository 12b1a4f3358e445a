"""ROSTER, as it was given. OUT remembers it, so that upload.csv stays up to date."""

from dataclasses import dataclass

from grader import sheets
from grader.catalogue import Lab
from grader.lms.canvas import Canvas, is_export
from grader.lms.moodle import Moodle, is_worksheet
from grader.lms.roster import Roster
from manifest import ToolError


@dataclass(frozen=True)
class Export:
    name: str
    text: str
    assignment: str = ""

    def roster(self, lab: Lab) -> Roster:
        sheet = sheets.parse(self.name, self.text)
        if is_export(sheet):
            return Canvas(sheet, lab, self.assignment)
        if is_worksheet(sheet):
            return Moodle(sheet)
        raise ToolError(
            f"{self.name} is neither Canvas's gradebook export, whose first row starts "
            "'Student,ID', nor the grading worksheet of a Moodle assignment, whose "
            "second starts like 'Participant 201'. Give the file as it was downloaded"
        )
