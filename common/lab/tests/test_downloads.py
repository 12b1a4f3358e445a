"""SUBMISSIONS, as Canvas, Moodle and instructors lay it out."""

import shutil
import time
import unicodedata
import zipfile
from unittest import mock

from classes import CANVAS, Office, worth, zipped
from grader import archives
from grader.catalogue import find_lab
from scripting import main

INCLUDES = '#include "kernels.cuh"'
FIRST = {
    "onestudent_101_9001_linear.cu": worth(60, INCLUDES),
    "onestudent_101_9002_kernels.cuh": "first header",
    "twostudent_102_9003_linear.cu": worth(100),
}
FAULTY = [task.source.name for task in find_lab("debugging").tasks]


class Canvas(Office):
    def test_a_users_files_are_one_student_and_the_header_is_found(self):
        self.grade(FIRST)
        self.assertEqual(self.column("score"), {"101": "60", "102": "100"})
        self.assertEqual(self.given[0]["linear"].files["kernels.cuh"], "first header")
        self.assertEqual(self.column("late"), {"101": "", "102": ""})

    def test_the_later_attempt_counts_and_is_flagged_late(self):
        again = {"onestudent_LATE_101_10000_linear-1.cu": worth(90, INCLUDES)}
        self.grade(FIRST | again)
        self.assertEqual(self.column("score"), {"101": "90", "102": "100"})
        self.assertEqual(self.column("late"), {"101": "yes", "102": ""})
        self.assertIn(
            "linear-1.cu, not the earlier linear.cu", self.column("note")["101"]
        )
        self.assertEqual(self.given[0]["linear"].files["kernels.cuh"], "first header")
        self.assertIn("onestudent_LATE_101_10000_feedback.txt", self.replies())

    def test_a_renamed_header_gets_its_name_back_unless_it_is_included_so(self):
        text = worth(90, f'{INCLUDES}\n#include "tile-16.cuh"\n#include "tile-32.cuh"')
        again = {"linear-1.cu": text, "kernels-1.cuh": "second header"}
        again |= {"tile-16.cuh": "16", "tile-32.cuh": "32"}
        numbered = enumerate(again.items(), 9100)
        self.grade(FIRST | {f"onestudent_101_{n}_{k}": v for n, (k, v) in numbered})
        headers = {"kernels.cuh": "second header", "tile-16.cuh": "16"}
        headers |= {"tile-32.cuh": "32", "linear.cu": text}
        self.assertEqual(self.given[0]["linear"].files, headers)

    def test_late_work_under_another_name_beats_the_earlier(self):
        self.grade(FIRST | {"twostudent_LATE_102_9100_final.cu": worth(70)})
        self.assertEqual(self.column("score")["102"], "70")

    def test_the_five_faulty_programs_are_one_student(self):
        files = {f"one_101_{n}_{name}": worth(100) for n, name in enumerate(FAULTY, 1)}
        self.grade(files, "--lab=debugging")
        self.assertEqual(self.column("score"), {"101": "100"})

    def test_every_form_of_name(self):
        self.grade(
            {
                "LATE_anon_Ab3xY_9001_linear.cu": worth(10),
                "anon_7qRs2_9002_linear.cu": worth(20),
                "7_103_9003_2_linear.cu": worth(30),
                "de_la_four_104_9004_lab 3.zip": zipped({"a/linear.cu": worth(40)}),
                "五_late_105_9005_linear.cu": worth(50),
                "six_106_text.html": "<p>typed</p>",
                "seven_LATE_107_link.html": "<a>",
            }
        )
        scores = {"anon_Ab3xY": "10", "anon_7qRs2": "20", "103": "30", "104": "40"}
        self.assertEqual(
            self.column("score"), scores | {"105": "50", "106": "", "107": ""}
        )
        late = {id_ for id_, flag in self.column("late").items() if flag}
        self.assertEqual(late, {"anon_Ab3xY", "105", "107"})
        self.assertIn("only text.html", self.column("review")["106"])
        self.assertIn("LATE_anon_Ab3xY_9001_feedback.txt", self.replies())

    def test_the_roster_tells_a_groups_number_from_a_users(self):
        self.grade({"team_7_101_9001_linear.cu": worth(50)}, roster=CANVAS)
        self.assertEqual(self.column("score")["101"], "50")

    def test_names_that_only_look_like_canvass_stay_apart(self):
        files = {"one_2026_10_lab.cu": worth(10), "two_2026_10_lab.cu": worth(20)}
        files |= {"cs_7_26_three.cu": worth(30), "cs_7_26_four.cu": worth(40)}
        self.grade(files)
        self.assertEqual(set(self.column("score").values()), {"10", "20", "30", "40"})

    def test_however_it_is_packed_the_table_is_the_same(self):
        self.grade(FIRST)
        expected = (self.out / "grades.csv").read_bytes()
        for name, text in FIRST.items():
            self.put(f"flat/{name}", text)
            self.put(f"both/submissions/{name}", text)
        for folder in ("holds", "both"):
            self.put(f"{folder}/submissions.zip", zipped(FIRST))
        self.put("holds/grades.csv", CANVAS)
        mac = {f"lab 3/{name}": text for name, text in FIRST.items()}
        mac |= {f"__MACOSX/lab 3/._{name}": "litter" for name in FIRST}
        windows = {f"a\\b\\{name}": text for name, text in FIRST.items()}
        twice = {"submissions.zip": zipped(FIRST), ".DS_Store": ""}
        folders = [self.folder / name for name in ("flat", "holds", "both")]
        for download in (*folders, mac, windows, twice):
            with self.subTest(download):
                shutil.rmtree(self.out)
                self.grade(download)
                self.assertEqual((self.out / "grades.csv").read_bytes(), expected)


class Moodle(Office):
    def test_with_folders_and_without(self):
        self.grade(
            {
                "Student One_201_assignsubmission_file/linear.cu": worth(10),
                "Student One_201_assignsubmission_onlinetext/onlinetext.html": "<p>",
                "Student Two_202_assignsubmission_file_/src/linear.cu": worth(20),
                "Student Three_203_assignsubmission_file_linear.cu": worth(
                    30, INCLUDES
                ),
                "Student Three_203_assignsubmission_file_kernels.cuh": "header",
                "Participant_204_assignsubmission_file/linear.cu": worth(40),
            }
        )
        scores = {"201": "10", "202": "20", "203": "30", "204": "40"}
        self.assertEqual(self.column("score"), scores)
        self.assertEqual(self.column("student")["201"], "Student One")
        self.assertIn("kernels.cuh", {n for w in self.given for n in w["linear"].files})

    def test_two_downloads_that_differ_are_not_chosen_between(self):
        for percent in (10, 20):
            files = {"One_201_assignsubmission_file/linear.cu": worth(percent)}
            self.put(f"in/{percent}.zip", zipped(files))
        self.grade(self.folder / "in")
        self.assertIn("several files could be linear.cu", self.column("review")["201"])

    def test_utf8_names_that_the_zip_does_not_declare(self):
        data = zipped({"Xxne_201_assignsubmission_file/linear.cu": worth(10)})
        self.grade(self.put("mac.zip", data.replace(b"Xxne", "Öne".encode())))
        self.assertEqual(self.column("student"), {"201": "Öne"})


class Folders(Office):
    def test_a_folder_a_zip_or_a_file_each(self):
        files = {"one/a/b/x.cu": worth(10), "three.cu": worth(30), "four.pdf": "%PDF"}
        files["two.zip"] = zipped({"linear.cu": worth(20)})
        for name, content in files.items():
            self.put(f"in/{name}", content)
        self.put("in/index.html", "")
        (self.folder / "in" / "five").mkdir()
        (self.folder / "in" / "six.cu").symlink_to(self.folder / "in" / "three.cu")
        said = self.grade(self.folder / "in")
        self.assertRegex(said, r"Skipped index.html(.|\n)*Skipped .*six.cu")
        scores = {"one": "10", "two": "20", "three": "30", "four": ""}
        self.assertEqual(self.column("score"), scores | {"five": ""})

        shutil.rmtree(self.out)
        self.grade({f"class/{name}": content for name, content in files.items()})
        self.assertEqual(self.column("score"), scores)
        self.assertEqual(set(self.replies()), {"one.txt", "two.txt", "three.txt"})

    def test_loose_faulty_programs(self):
        for name in FAULTY:
            self.put(f"in/{name}", worth(100))
            self.put(f"in/two_{name}", worth(50))
        self.grade(self.folder / "in", "--lab=debugging")
        self.assertEqual(self.column("score"), {"in": "100", "two": "50"})

    def test_a_file_named_like_anothers_stays_in_its_own_folder(self):
        self.grade({"one/x_102_9_linear.cu": worth(10), "two/linear.cu": worth(20)})
        self.assertEqual(self.column("score"), {"one": "10", "two": "20"})

    def test_folders_are_matched_to_a_roster(self):
        name = unicodedata.normalize("NFD", "Student Öne")
        files = {f"{name}/linear.cu": worth(10), "S2/linear.cu": worth(20)}
        self.grade(files, roster=CANVAS)
        self.assertEqual(self.column("score"), {"101": "10", "102": "20", "103": "0"})

        said = self.grade(files | {"tree/linear.cu": worth(30)})
        self.assertIn("1 are not on the roster, nor in upload.csv: tree", said)
        self.assertEqual(self.column("score")["103"], "")
        self.assertIn("unless tree", self.column("review")["103"])


class Refusals(Office):
    def test_a_bad_download_is_named_and_nothing_is_written(self):
        locked = bytearray(zipped(FIRST))
        locked[locked.index(b"PK\1\2") + 8] |= 1
        for cause, data in {
            "not a zip file that can be read": zipped(FIRST)[:-30],
            "it has a password": bytes(locked),
            "a path that leads out of it": zipped({"../one/linear.cu": ""}),
            "holds no student's folder or file": zipped({}),
        }.items():
            with self.subTest(cause):
                self.assertIn(cause, self.grade(self.put("a.zip", data), status=2))
        with mock.patch.object(archives, "MOST_MEMBERS", 2):
            self.assertIn("holds over 2 files", self.grade(FIRST, status=2))
        self.assertFalse(self.out.exists())

    def test_a_students_bomb_costs_only_their_own_row(self):
        nested = zipped({"linear.cu": worth(100)})
        for _ in range(5):
            nested = zipped({f"{n}.zip": nested for n in range(4)})
        wide = zipped({f"{n}.cuh": " " * (1 << 20) for n in range(40)})
        bombs = {"a_1_11_a.zip": nested, "b_2_12_b.zip": wide}
        bombs["c_3_13_c.zip"] = bytes(archives.LARGEST_INNER_ZIP + 1)
        download = self.put("class.zip", zipped(FIRST | bombs))
        start = time.process_time()
        self.grade(download)
        self.assertLess(time.process_time() - start, 3)
        review = self.column("review")
        self.assertIn("linear.cu was not handed in", review["1"])
        self.assertEqual(review["2"], "its sources exceed 32 MiB")
        self.assertEqual(review["3"], "c.zip is over 64 MiB")
        self.assertEqual(self.column("score")["102"], "100")

    def test_a_damaged_member_goes_to_review(self):
        path = self.folder / "class.zip"
        with zipfile.ZipFile(path, "w") as archive:
            archive.writestr("one_101_1_linear.cu", worth(10))
        path.write_bytes(path.read_bytes().replace(b"worth", b"WORTH"))
        self.grade(path)
        self.assertEqual(
            self.column("review"), {"101": "linear.cu is damaged in its zip"}
        )

    def test_without_namespaces_the_zip_must_be_private(self):
        path = self.put("class.zip", zipped(FIRST))
        path.chmod(0o644)
        self.assertIn("chmod go-rwx", self.grade(path, "--sandbox=user", status=2))
        path.chmod(0o600)
        self.grade(path, "--sandbox=user")


if __name__ == "__main__":
    main()
