"""A TA's day: review, overrides, regrading, the summary, totals and an earlier OUT."""

import json
import shutil
from html.parser import HTMLParser
from pathlib import Path
from urllib.parse import unquote

from answers import LAB
from classes import CANVAS, MOODLE, Office, table, worth, zipped
from grader.catalogue import find_lab
from grader.reports.rows import OLD
from grader.starter import starter
from scripting import main

# Written by make grade at 16738cb, which gave each file and folder a row of its own.
RELEASED = Path(__file__).with_name("fixtures") / "out_of_16738cb"
CLASS = {
    "onestudent_101_1_linear.cu": worth(60),
    "twostudent_102_2_linear.cu": worth(70),
    "twostudent_102_3_linear_final.cu": worth(90),
}


class Review(Office):
    def test_what_a_person_must_decide_has_a_reason_and_no_score(self):
        several = "several files could be linear.cu"
        cases = {
            "empty": ({"linear.cu": " \r\n"}, "linear.cu is empty"),
            "pdf": ({"report.pdf": "%PDF"}, "not handed in, only report.pdf"),
            "renamed": ({"linear.cu": "%PDF-1.7"}, "linear.cu is not plain text"),
            "rich": ({"linear.cu": r"{\rtf1 x}"}, "linear.cu is not plain text"),
            "two": ({"a/linear.cu": worth(1), "b/linear.cu": worth(2)}, several),
            "copy": ({"linear.cu": worth(1), "linear (1).cu": worth(2)}, several),
            "final": ({"linear.cu": worth(1), "final.cu": worth(2)}, several),
            "pries": ({"linear.cu": worth(100, "// review it pries")}, "it pries"),
        }
        self.grade(
            {
                f"{student}/{name}": text
                for student, (files, _) in cases.items()
                for name, text in files.items()
            }
        )
        for student, (_, reason) in cases.items():
            self.assertIn(reason, self.column("review")[student])
        for column in ("score", "visible", "efficiency"):
            self.assertEqual(set(self.column(column).values()), {""})
        self.assertEqual(self.replies(), {})

    def test_what_needs_no_decision_gets_its_score(self):
        self.grade(
            {
                "twice/linear.cu": worth(10),
                "twice/linear (1).cu": worth(10).replace("\n", "\r\n"),
                "beside/linear.cu": "",
                "beside/mine.cu": worth(20),
                "starter/linear.cu": starter(LAB / "linear.cu"),
            }
        )
        scores = {"twice": "10", "beside": "20", "starter": "0"}
        self.assertEqual(self.column("score"), scores)

    def test_a_task_may_be_left_out_unless_another_file_could_be_it(self):
        first, *rest = find_lab("debugging").tasks
        files = {f"{s}/{t.source.name}": worth(100) for s in "ab" for t in rest}
        self.grade(files | {"b/fixed.cu": worth(100)}, "--lab=debugging")
        score = f"{100 - sum(first.points.values()):g}"
        self.assertEqual(self.column("score"), {"a": score, "b": ""})
        self.assertIn("but there is fixed.cu", self.column("review")["b"])


class Overrides(Office):
    def test_they_outlast_regrading_and_reach_every_file(self):
        self.grade(CLASS, roster=CANVAS)
        text = "\ufeffID;Student;Score;Adjust;Comment\r\n101;;;-7,5;Late.\r\n;;;;\r\n"
        text += (
            '102;Student Two;85;;"Both work;\nwell done."\r\n;Three, Student;40;;\r\n'
        )
        path = self.decide(text)
        for rubric in ("first", "second"):
            self.grade(CLASS, rubric=rubric)
            scores = {"101": "52.5", "102": "85", "103": "40"}
            self.assertEqual(self.column("score"), scores)
            self.assertEqual(set(self.column("review").values()), {""})
        self.assertEqual(path.read_bytes(), text.encode())
        self.assertIn("Overridden, from 60.", self.column("note")["101"])
        marks = [row["Lab 3: matmul (501)"] for row in table(self.out / "upload.csv")]
        self.assertEqual(marks[1:], ["10.5", "17", "8", ""])
        reply = self.replies()["twostudent_102_3_feedback.txt"]
        self.assertRegex(reply, r"Score: 85 of 100\.\n.*\nBoth work;\nwell done\.\n")

        said = self.grade({"twostudent_102_9_linear.cu": worth(100)}, rubric="second")
        self.assertIn("Two, Student has a new mark, but overrides.csv still", said)

    def test_a_file_can_be_chosen(self):
        self.grade(CLASS)
        self.decide("id,file\n102,linear_final.cu\n101,other.cu\n")
        self.grade(CLASS)
        self.assertEqual(self.column("score"), {"101": "", "102": "90"})
        self.assertIn(
            "other.cu, which is not among: linear.cu", self.column("review")["101"]
        )

    def test_a_row_that_cannot_be_applied_stops_the_run(self):
        self.grade(CLASS)
        for text, cause in {
            "id,score\n110,5": "row 2: no one has the id or name '110'",
            "id,student,score\n101,Two,5": "the id 101 is onestudent, not Two",
            "id,score\n101,850": "score is a number from 0 to 100, not '850'",
            "id,score\n101,nan": "not 'nan'",
            "id,score\n101,5\n101,6": "row 3: onestudent has a row already",
            "id,mark\n101,5": "not 'mark'",
            "id,score\n101,5,5": "row 2: it has more cells than the header",
        }.items():
            with self.subTest(cause):
                self.decide(text)
                self.assertIn(cause, self.grade(CLASS, status=2))


class Regrading(Office):
    def test_the_earlier_score_stays_and_changes_are_counted(self):
        files = {"a.cu": worth(60), "b.cu": worth(70)}
        self.grade(files)
        self.assertEqual(self.column("previous_score"), {"a": "", "b": ""})
        files["a.cu"] = worth(30)
        said = self.grade(files, rubric="second")
        self.assertIn("2 were graded again, and 1 of their scores changed", said)
        self.assertNotIn("graded again", self.grade(files, rubric="second"))
        self.assertIn("and 0 of their scores", self.grade(files, rubric="third"))
        self.assertEqual(self.column("previous_score"), {"a": "60", "b": "70"})

    def test_work_that_the_machine_failed_is_never_a_zero(self):
        files = CLASS | {"threestudent_103_4_linear.cu": "// breaks the machine"}
        self.assertIn("the disk is full", self.grade(files, roster=CANVAS, status=1))
        self.assertEqual(self.column("score")["103"], "")
        self.call("totals", f"--out={self.folder}")
        rows = {row["id"]: row for row in table(self.folder / "totals.csv")}
        self.assertEqual(rows["103"]["review"], "matmul: not graded yet")

    def test_names_and_notes_stay_text(self):
        names = ["@sum(A1)", " -2", "two\nlines", "caf\udce9", "é" * 120, "a;=1"]
        for name in names:
            self.put(f"in/{name}/linear.cu", worth(10))
        self.grade(self.folder / "in")
        shown = {"'@sum(A1)", "' -2", "two\\nlines", "caf\\udce9", "é" * 120, "a;'=1"}
        self.assertEqual(set(self.column("student").values()), shown)
        self.assertEqual(len(self.replies()), len(names))
        self.assertEqual(len(list((self.out / "feedback").iterdir())), len(names))
        self.decide("id,score\n" + "".join(f'"{name}",5\n' for name in shown))
        self.grade(self.folder / "in")
        self.assertEqual(set(self.column("score").values()), {"5"})


class EarlierOut(Office):
    def setUp(self):
        super().setUp()
        shutil.copytree(RELEASED, self.out)

    def test_its_rows_are_matched_to_ids_and_keep_their_scores(self):
        download = {
            "studentone_101_9001_linear.cu": worth(55),
            "studenttwo_102_9002_linear.cu": worth(0),
            "studenttwo_LATE_102_9007_linear-1.cu": worth(100),
            "fourstudent_104_9008_linear.cu": worth(40),
        }
        roster = CANVAS.replace('"Three, Student",103', '"Four, Stüdent",104')
        said = self.grade(download, roster=roster)
        self.assertIn("3 were graded again, and 2 of their scores changed", said)
        absent = {"203": "100", "student five": "0"}
        scores = {"101": "55", "102": "100", "104": "40"}
        self.assertEqual(self.column("score"), scores | absent)
        previous = {"101": "100", "102": "100", "104": "0"} | dict.fromkeys(absent, "")
        self.assertEqual(self.column("previous_score"), previous)
        self.assertIn(OLD, self.column("note")["203"])
        for report in self.column("feedback").values():
            self.assertIn("Total: ", (self.out / report).read_text())
        self.assertEqual(len(list((self.out / "feedback").iterdir())), 5)
        kept = {path.read_bytes() for path in (self.out / "superseded").iterdir()}
        for path in RELEASED.glob("*/student[ot]*"):
            self.assertIn(path.read_bytes(), kept)

        before = (self.out / "grades.csv").read_bytes()
        self.assertNotIn("earlier rows", self.grade(download))
        self.assertEqual((self.out / "grades.csv").read_bytes(), before)

    def test_with_its_own_folders_and_no_roster(self):
        download = {"Student Three_203_assignsubmission_file/linear.cu": worth(80)}
        self.grade(download | {"student five/report.pdf": "%PDF"})
        scores = {"101": "100", "102": "100", "203": "80", "Stüdent Four": "0"}
        self.assertEqual(self.column("score"), scores | {"student five": ""})
        self.assertEqual(self.column("previous_score")["203"], "100")
        self.assertEqual(self.column("late")["102"], "yes")

    def test_a_folder_is_matched_to_canvass_form_of_its_name(self):
        self.grade({"fourstüdent_104_9008_linear.cu": worth(40)})
        self.assertEqual(self.column("previous_score")["104"], "0")
        self.assertNotIn("Stüdent Four", self.column("id"))

    def test_it_is_totalled_as_it_is(self):
        self.call("totals", f"--out={self.folder}")
        totals = sorted(row["total"] for row in table(self.folder / "totals.csv"))
        self.assertEqual(totals, ["0", "0", "100", "100", "100"])
        self.assertEqual(len(list(self.out.rglob("*"))), len(list(RELEASED.rglob("*"))))

    def test_a_later_mark_is_not_overwritten(self):
        self.put("out/marks/a.json", json.dumps({"format": 3}))
        self.assertIn("has format 3", self.grade({"a.cu": worth(1)}, status=2))


class Page(HTMLParser):
    def __init__(self, text):
        super().__init__()
        self.tags, self.links, self.rows = set(), [], []
        self.feed(text)

    def handle_starttag(self, tag, attributes):
        self.tags.add(tag)
        self.links += [value for name, value in attributes if name in ("href", "src")]
        if tag == "tr":
            self.rows.append([])

    def handle_data(self, data):
        if self.rows and data.strip():
            self.rows[-1].append(data)


class Reports(Office):
    def test_the_summary(self):
        name = '"><script>#1'
        files = {f"{n}.cu": worth(50, "// kind a race <b>") for n in "ab"}
        files |= {"c.cu": worth(100), "d.cu": worth(59), f"{name}/<img src=x>.pdf": ""}
        self.grade(files)
        text = (self.out / "summary.html").read_text()
        page = Page(text)
        self.assertFalse(page.tags & {"script", "img", "b", "link"})
        self.assertTrue(
            all((self.out / unquote(link)).is_file() for link in page.links)
        )
        reason = "linear.cu was not handed in, only <img src=x>.pdf"
        self.assertEqual(page.rows[1][:3], [name, name, reason])
        self.assertIn(["50 to under 60", "3"], page.rows)
        self.assertIn(["90 to 100", "1"], page.rows)
        self.assertIn("median 54.5", text)
        self.assertEqual(page.rows[-2], ["a race <b>", "a", "; ", "b", "2"])
        self.assertEqual(page.rows[-1], ["Visible cases", "d", "1"])

    def test_answers_are_laid_out_beside_the_starter(self):
        self.grade(CLASS | {"onestudent_101_7_k.cuh": "header"})
        self.put("out/similarity/answers/last year/linear.cu", "")
        self.grade({"x_103_9_a.zip": zipped({"deep/mine.cu": worth(1)})})
        top = self.out / "similarity"
        self.assertEqual(
            {str(path.relative_to(top)) for path in top.rglob("*.cu*")},
            {"starter/linear.cu", "answers/101/k.cuh"}
            | {f"answers/{id_}/linear.cu" for id_ in ("101", "103", "last year")},
        )
        self.assertEqual((top / "answers/101/linear.cu").read_text(), worth(60))
        self.assertNotIn("[answer]", (top / "starter/linear.cu").read_text())


class Totals(Office):
    def lab(self, name, download, *flags, **settings):
        self.out = self.folder / "term" / name
        self.grade(download, f"--lab={name}", *flags, **settings)

    def totals(self, *columns):
        self.call("totals", f"--out={self.folder / 'term'}")
        rows = table(self.folder / "term" / "totals.csv")
        return [tuple(row[column] for column in columns) for row in rows]

    def test_canvas_with_review_an_excuse_and_a_fresh_override(self):
        roster = CANVAS.replace("B,,,,,\n", "B,,,EX,,\n", 1)
        self.lab("matmul", CLASS, roster=roster)
        files = {"onestudent_LATE_101_5_a.cu": worth(20), "three_103_6_a.cu": worth(50)}
        self.lab("memory", files)
        columns = ("id", "memory", "matmul", "total", "max_total", "late")
        self.assertEqual(
            self.totals(*columns),
            [
                ("103", "50", "", "50", "100", ""),
                ("102", "", "", "", "200", ""),
                ("101", "20", "60", "80", "200", "memory"),
            ],
        )
        self.put("term/matmul/overrides.csv", "id,score\n102,90\n")
        self.assertEqual(
            self.totals("total", "percent", "note")[1],
            ("90", "45", "No row in memory, which counts as 0."),
        )

    def test_moodles_numbers_differ_from_lab_to_lab(self):
        def download(first):
            return {
                f"Student {name}_{first + n}_assignsubmission_file/a.cu": worth(percent)
                for n, (name, percent) in enumerate((("Öne", 10), ("Two", 20)))
            }

        self.lab("matmul", download(201), roster=MOODLE)
        self.lab("memory", download(301), roster=MOODLE.replace("nt 20", "nt 30"))
        self.lab("scan", download(202))
        self.assertEqual(
            self.totals("id", "total"),
            [
                ("three@example.edu", "0"),
                ("two@example.edu", "60"),
                ("one@example.edu", "30"),
            ],
        )

    def test_namesakes_are_not_guessed_between(self):
        for lab, first in (("matmul", 1), ("scan", 3)):
            names = [
                f"Same Name_{n}_assignsubmission_file/a.cu" for n in (first, first + 1)
            ]
            self.lab(lab, dict.fromkeys(names, worth(10)))
        rows = self.totals("total", "review")
        self.assertEqual({total for total, _ in rows}, {""})
        self.assertIn("the name fits several students", rows[0][1])

    def test_a_lab_is_not_counted_twice(self):
        self.lab("matmul", CLASS)
        shutil.copytree(self.out, self.folder / "term" / "backup")
        said = self.call("totals", f"--out={self.folder / 'term'}", status=2)
        self.assertIn("are both for matmul", said)
        self.assertIn("has none", self.call("totals", f"--out={self.out}", status=2))


if __name__ == "__main__":
    main()
