"""ROSTER, and the upload.csv and feedback.zip that go back to Canvas and Moodle."""

import codecs
import csv
import io
import shutil

from classes import CANVAS, MOODLE, WHEN, Office, table, worth
from scripting import main

FROM_CANVAS = {
    "önestudent_101_9001_linear.cu": worth(62.5),
    "önestudent_101_9002_report.pdf": "%PDF",
    "twostudent_LATE_102_9003_linear.cu": worth(100),
}
FROM_MOODLE = {
    "Student Öne_201_assignsubmission_file/linear.cu": worth(62.5),
    "Student Two_202_assignsubmission_file/linear.cu": worth(100),
}
LAB = "Lab 3: matmul (501)"
GROUPS = f"""\
Identifier,Full name,Status,Group,Grade,Maximum grade,Grade can be changed,\
Last modified (submission),Last modified (grade)
Participant 201,Student One,Submitted for grading,Red_team,,10.00,Yes,{WHEN},-
Participant 202,Student Two,Submitted for grading,Red_team,,10.00,Yes,{WHEN},-
Participant 7,Student Seven,No submission,Lab - 3,,10.00,Yes,-,-
"""
GERMAN = """\
ID,Vollständiger Name,Matrikelnummer,Stand,Bewertung,Bestwertung,\
Bewertung kann geändert werden,Zuletzt geändert (Abgabe),Zuletzt geändert (Bewertung)
Teilnehmer/in201,Student Öne,77,Zur Bewertung abgegeben - Verlängert bis 9. Oktober \
2026,"10,00","10,00",Ja,"Montag, 5. Oktober 2026, 09:00",-
Teilnehmer/in202,Student Two,78,Zur Bewertung abgegeben - 2 Stunden zu spät,"10,00",\
"10,00",Ja,"Montag, 5. Oktober 2026, 11:00",-
"""


def saved_again(text, delimiter, ending="\r\n", **how):
    out = io.StringIO()
    writer = csv.writer(out, delimiter=delimiter, lineterminator=ending, **how)
    writer.writerows(csv.reader(io.StringIO(text.lstrip("\ufeff"))))
    return out.getvalue()


class Canvas(Office):
    def marks(self, column=LAB, delimiter=","):
        rows = table(self.out / "upload.csv", delimiter)
        return {row["ID"]: row[column] for row in rows[1:]}

    def test_the_round_trip(self):
        said = self.grade(FROM_CANVAS, roster=CANVAS)
        self.assertEqual(
            (self.out / "upload.csv").read_bytes().decode().split("\r\n"),
            [
                f"\ufeffStudent,ID,SIS User ID,SIS Login ID,Section,{LAB}",
                "    Points Possible,,,,,20.00",
                '"Öne, Student",101,s1,one@example.edu,A,12.5',
                '"Two, Student",102,s2,two@example.edu,A,20',
                '"Three, Student",103,s3,three@example.edu,B,0',
                '"Student, Test",199,,0a1b2c,A and B,',
                "",
            ],
        )
        self.assertIn("1 handed in nothing, and get 0: Three, Student", said)
        self.assertIn(f"3 marks in '{LAB}', out of 20", said)
        self.assertEqual(
            self.column("score"), {"101": "62.5", "102": "100", "103": "0"}
        )
        grades = (self.out / "grades.csv").read_bytes()
        self.assertTrue(
            grades.startswith(codecs.BOM_UTF8 + b"student,score,max_score,")
        )
        self.assertIn(b",note,feedback,id,late,review,previous_score\r\n", grades)
        replies = self.replies()
        self.assertEqual(
            set(replies),
            {
                "önestudent_101_9001_feedback.txt",
                "twostudent_LATE_102_9003_feedback.txt",
            },
        )
        self.assertIn("Öne, Student", replies["önestudent_101_9001_feedback.txt"])

    def test_the_export_as_other_settings_and_spreadsheets_save_it(self):
        split = CANVAS.replace("Student,ID", "LastName,FirstName,ID")
        split = split.replace("\n,", "\n,,").replace("Possible,", "Possible,,")
        for text in (
            "\ufeff" + saved_again(CANVAS, ","),
            saved_again(CANVAS, "\t"),
            "sep=,\r\n" + CANVAS,
            saved_again(CANVAS, ",", "\r", quoting=csv.QUOTE_ALL),
            CANVAS.replace(".00", "").replace("    Points", "Points") + ",,,,\n\n",
            split.replace('"', "").replace(", ", ","),
        ):
            with self.subTest(text):
                self.grade(FROM_CANVAS, roster=text)
                marks = {"101": "12.5", "102": "20", "103": "0", "199": ""}
                self.assertEqual(self.marks(), marks)
                self.assertEqual(self.column("student")["101"], "Öne, Student")
        self.grade(FROM_CANVAS, roster=saved_again(CANVAS, ";").replace(".00", ",00"))
        self.assertEqual(self.marks(delimiter=";")["101"], "12,5")

    def test_assignment_names_the_column_and_is_remembered(self):
        two = CANVAS.replace("Quiz", "Matmul quiz")
        said = self.grade(FROM_CANVAS, roster=two, status=2)
        self.assertRegex(said, r"several columns fit.*\n  Matmul quiz .*\n  Lab 3.*\n$")
        for wanted in ("lab 3", "501", LAB):
            self.grade(FROM_CANVAS, f"--assignment={wanted}", roster=two)
            self.assertEqual(self.marks()["101"], "12.5")
        said = self.grade(FROM_CANVAS, "--assignment=Current Score", status=2)
        self.assertIn("no column fits 'Current Score'", said)
        self.grade(FROM_CANVAS | {"threestudent_LATE_103_9100_linear.cu": worth(50)})
        self.assertEqual(self.marks()["103"], "10")

    def test_what_canvas_has_is_not_undone(self):
        roster = CANVAS.replace("5.00,,100", "5.00,EX,100").replace(
            "B,,,,,\n", "B,,,7,,\n", 1
        )
        said = self.grade(FROM_CANVAS, roster=roster.replace("4.00,,", "4.00,3.00,"))
        self.assertEqual(
            self.marks(), {"101": "12.5", "102": "EX", "103": "7", "199": ""}
        )
        self.assertIn("Canvas has the mark 7", self.column("review")["103"])
        self.assertIn("Importing will replace 1 marks", said)

    def test_a_row_for_review_gets_no_mark_and_no_feedback(self):
        self.grade(FROM_CANVAS | {"threestudent_103_9_linear.cu": ""}, roster=CANVAS)
        self.assertEqual(self.marks()["103"], "")
        self.assertEqual(len(self.replies()), 2)

    def test_a_groups_other_members_get_no_zero(self):
        self.grade({"öneandtwo_101_9001_linear.cu": worth(50)}, roster=CANVAS)
        self.assertEqual(self.marks(), {"101": "10", "102": "", "103": "", "199": ""})
        self.assertIn("names groups", self.column("review")["102"])

    def test_an_anonymous_download_is_matched_once_it_has_names(self):
        hidden = {"anon_Ab3xY_9001_linear.cu": worth(62.5)}
        self.assertIn("anonymous", self.grade(hidden, roster=CANVAS, status=2))
        self.grade(hidden)
        self.grade(FROM_CANVAS, roster=CANVAS)
        self.assertEqual(set(self.column("id")), {"101", "102", "103"})
        self.assertEqual(len(self.given), 2)
        answers = (self.out / "similarity" / "answers").iterdir()
        self.assertEqual({path.name for path in answers}, {"101", "102"})

    def test_a_bad_roster_is_named_and_changes_nothing(self):
        self.grade(FROM_CANVAS, roster=CANVAS)
        before = {p: p.read_bytes() for p in self.out.rglob("*") if p.is_file()}
        for cause, text in {
            "save it as 'CSV UTF-8'": CANVAS.encode("cp1252"),
            "is empty": "",
            "is neither Canvas's": "name,mark\none,1\n",
            "lacks the row 'Points Possible'": CANVAS.replace("Points Possible", ""),
            "is worth no points": CANVAS.replace("20.00", "0.00"),
            "row 4: '1.01E+02' is not a Canvas id": CANVAS.replace("101", "1.01E+02"),
            "row 5: the id 101 is there a second time": CANVAS.replace("102", "101"),
            "a quotation mark is out of place": CANVAS + '"open',
            "no one in SUBMISSIONS": CANVAS.replace(",10", ",30"),
            "Is it Moodle's list": MOODLE.replace(" 20", " 10"),
        }.items():
            with self.subTest(cause):
                self.assertIn(cause, self.grade(FROM_CANVAS, roster=text, status=2))
        self.assertEqual({path: path.read_bytes() for path in before}, before)


class Moodle(Office):
    def marks(self, id_="Identifier", grade="Grade"):
        return {row[id_]: row[grade] for row in table(self.out / "upload.csv")}

    def test_the_round_trip(self):
        self.grade(FROM_MOODLE, roster=MOODLE)
        expected = table(self.folder / "roster.csv")
        for row, grade in zip(expected, ("6.25", "10", "0"), strict=True):
            row["Grade"] = grade
        expected[0]["Online text"] = "'=1+1"
        self.assertEqual(table(self.out / "upload.csv"), expected)
        self.assertEqual(self.column("late"), {"201": "", "202": "yes", "203": ""})
        names = {"Student Öne_201", "Student Two_202"}
        ending = "_assignsubmission_file_feedback.txt"
        self.assertEqual(set(self.replies()), {name + ending for name in names})

        upload = (self.out / "upload.csv").read_bytes()
        self.grade(FROM_MOODLE, roster=saved_again(MOODLE, ";").replace(".00", ",00"))
        self.assertEqual(self.marks()["Participant 201"], "6.25")
        self.grade(FROM_MOODLE, roster=saved_again(MOODLE, "\t"))
        self.assertEqual((self.out / "upload.csv").read_bytes(), upload)

    def test_a_comment_goes_into_the_worksheet(self):
        self.grade(FROM_MOODLE, roster=MOODLE)
        self.decide("id,comment\n202,-1 if a < b\n")
        self.grade(FROM_MOODLE)
        comments = list(self.marks(grade="Feedback comments").values())
        self.assertEqual(comments, ["- kept", "<p>-1 if a &lt; b</p>", ""])

    def test_another_language(self):
        self.grade(FROM_MOODLE, roster=GERMAN)
        marks = {"Teilnehmer/in201": "6.25", "Teilnehmer/in202": "10"}
        self.assertEqual(self.marks("ID", "Bewertung"), marks)
        self.assertEqual(self.column("late"), {"201": "", "202": "yes"})

    def test_blind_marking(self):
        rows = [row[:1] + row[3:] for row in csv.reader(io.StringIO(MOODLE))]
        text = io.StringIO()
        csv.writer(text).writerows(rows)
        files = {
            f"Participant_{n}_assignsubmission_file/a.cu": worth(50) for n in (201, 202)
        }
        self.grade(files, roster=text.getvalue())
        self.assertEqual(list(self.marks().values()), ["5", "5", "0"])

    def test_a_scale_is_refused(self):
        scale = MOODLE.replace("Maximum grade", "Scale").replace(
            "10.00", '"Fail\nPass"'
        )
        self.assertIn("uses a scale", self.grade(FROM_MOODLE, roster=scale, status=2))

    def test_work_that_the_download_lacks_gets_no_zero(self):
        self.grade(dict(list(FROM_MOODLE.items())[:1]), roster=MOODLE)
        self.assertEqual(list(self.marks().values()), ["6.25", "", "0"])
        self.assertIn("Moodle shows a submission", self.column("review")["202"])

    def test_a_group_is_graded_once_and_its_number_is_no_participants(self):
        download = {"Red team_7_assignsubmission_file/linear.cu": worth(80)}
        for first_without_roster in (False, True):
            shutil.rmtree(self.out, ignore_errors=True)
            if first_without_roster:
                self.grade(download)
            self.grade(download, roster=GROUPS)
            self.assertEqual(list(self.marks().values()), ["8", "8", "0"])
            self.assertEqual(len(list((self.out / "similarity/answers").iterdir())), 1)
            if not first_without_roster:
                self.assertEqual(len(self.given), 1)

        self.decide("id,score,comment\n201,10,private\n")
        self.grade(download)
        self.assertEqual(list(self.marks().values()), ["1", "8", "0"])
        [(name, text)] = self.replies().items()
        self.assertEqual(name, "Red team_7_assignsubmission_file_feedback.txt")
        self.assertNotIn("private", text)

    def test_an_unknown_group_does_not_pass_for_a_participant(self):
        download = {"Red team_3_assignsubmission_file/linear.cu": worth(80)}
        download["Blue team_7_assignsubmission_file/linear.cu"] = worth(100)
        self.assertIn("not on the roster", self.grade(download, roster=GROUPS))
        self.assertEqual(self.marks()["Participant 7"], "0")


if __name__ == "__main__":
    main()
