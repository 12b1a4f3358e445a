"""Classes as Canvas and Moodle hand them out, and make grade without its compiler."""

import contextlib
import csv
import io
import re
import sys
import zipfile
from dataclasses import replace
from unittest import mock

from grader import __main__ as command
from grader.catalogue import PARTS, Lab
from grader.marks import Item
from scripting import Scratch

CANVAS = """\
Student,ID,SIS User ID,SIS Login ID,Section,Notes,Quiz (500),Lab 3: matmul (501),\
Labs Current Score,Current Score (2026)
,,,,,,,Manual Posting,,
    Points Possible,,,,,(read only),5.00,20.00,(read only),(read only)
"Öne, Student",101,s1,one@example.edu,A,,4.00,,80.00,80.00
"Two, Student",102,s2,two@example.edu,A,,5.00,,100.00,100.00
"Three, Student",103,s3,three@example.edu,B,,,,,
"Student, Test",199,,0a1b2c,A and B,,,,,
"""
WHEN = '"Monday, 5 October 2026, 9:00 AM"'
MOODLE = f"""\
\ufeffIdentifier,"Full name","Email address",Status,Grade,"Maximum grade",\
"Grade can be changed","Last modified (submission)","Online text",\
"Last modified (grade)","Feedback comments"
"Participant 201","Student Öne",one@example.edu,"Submitted for grading",,10.00,Yes,\
{WHEN},=1+1,-,"- kept"
"Participant 202","Student Two",two@example.edu,\
"Submitted for grading - 2 hours 5 mins late",,10.00,Yes,{WHEN},,-,
"Participant 203","Student Three",three@example.edu,\
"No submission - Assignment is overdue by: 3 days",,10.00,Yes,-,,-,
"""


def worth(percent, more=""):
    """An answer to which the stand-in for the grader gives so many percent."""
    return f"// worth {percent}\n{more}\nint main() {{ return lab::run(); }}\n"


def zipped(files):
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return data.getvalue()


def table(path, delimiter=","):
    with path.open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file, delimiter=delimiter))


class StandIn:
    """Takes the mark from the answer's first line, and keeps what it was given."""

    def __init__(self, lab, given):
        self.lab, self.given = lab, given

    def proven(self):
        return contextlib.nullcontext()

    def grade(self, works):
        self.given.append(works)
        items = []
        for task in self.lab.tasks:
            text = works[task.name].files.get(task.source.name, "")
            if "breaks the machine" in text:
                raise OSError("the disk is full")
            said = dict(re.findall(r"^// (worth|kind|review) (.*)", text, re.M))
            share = float(said.pop("worth", 0)) / 100
            for part in PARTS:
                most = task.points[part]
                items.append(Item(task.name, part, share * most, most, "Why.", **said))
            for ratio, par in re.findall(r"^// ratio (.*) of (.*)", text, re.M):
                cost = float(ratio) * float(par)
                items[-1] = replace(items[-1], cost=cost, ratio=float(ratio))
        return items


class Office(Scratch):
    def setUp(self):
        super().setUp()
        self.out, self.given = self.folder / "out", []

    def put(self, name, content):
        path = self.folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return path

    def call(self, *words, status=0):
        said = io.StringIO()
        with (
            mock.patch.object(sys, "argv", ["grader", *words]),
            mock.patch.dict("os.environ", SEED="term"),
            mock.patch.multiple(
                command,
                Toolchain=mock.DEFAULT,
                Sandbox=mock.DEFAULT,
                Grader=lambda lab, *_, **__: StandIn(lab, self.given),
            ),
            contextlib.redirect_stderr(said),
        ):
            self.assertEqual(command.main(), status, said.getvalue())
        return said.getvalue()

    def grade(self, download, *flags, roster=None, status=0, rubric="first"):
        """`download` is a path, or the files of a zip."""
        if isinstance(download, dict):
            download = self.put("class.zip", zipped(download))
        words = ["--lab=matmul", f"--submissions={download}", f"--out={self.out}"]
        if roster is not None:
            words.append(f"--roster={self.put('roster.csv', roster)}")
        with mock.patch.object(Lab, "fingerprint", return_value=rubric):
            return self.call("grade", *words, "--jobs=1", *flags, status=status)

    def column(self, name):
        rows = table(self.out / "grades.csv")
        found = {row["id"]: row[name] for row in rows}
        self.assertEqual(len(found), len(rows), "an id has two rows")
        return found

    def replies(self):
        with zipfile.ZipFile(self.out / "feedback.zip") as archive:
            return {name: archive.read(name).decode() for name in archive.namelist()}

    def decide(self, text):
        return self.put(self.out / "overrides.csv", text)
