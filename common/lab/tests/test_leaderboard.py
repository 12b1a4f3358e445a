"""The project's leaderboard names nobody, and its report reaches the totals."""

import re
import shutil

from classes import CANVAS, Office, table, worth
from scripting import main
from test_rosters import GROUPS

PSEUDONYM = r"[a-z]+-[a-z]+-\d{3}"


def timed(ratio, percent=100, more="", par=100):
    return worth(percent, f"// ratio {ratio} of {par}\n{more}")


class Project(Office):
    def setUp(self):
        super().setUp()
        self.out = self.folder / "term" / "three"

    def grade(self, download, *flags, **settings):
        return super().grade(download, "--lab=project_generate", *flags, **settings)

    def by_name(self, answers, *flags, **settings):
        files = {f"{name}/generate.cu": text for name, text in answers.items()}
        return self.grade(files, *flags, **settings)

    def pseudonyms(self):
        return {
            path.stem: re.search(rf"leaderboard is ({PSEUDONYM})\.", path.read_text())[
                1
            ]
            for path in (self.out / "feedback").iterdir()
        }

    def board(self):
        return table(self.out / "leaderboard.csv")

    def published(self):
        return "".join(path.read_text() for path in self.out.glob("leaderboard.*"))


class Leaderboard(Project):
    def test_it_has_right_answers_only_and_nothing_of_their_authors(self):
        ties = {f"Tied{number:02}": timed(2.001 + number / 1e4) for number in range(20)}
        others = {"Quickest": timed(0.5), "Slowest": timed(7), "Untimed": worth(100)}
        others |= {"Wrong": timed(0.1, 90), "Copied": timed(0.2)}
        others |= {"Held": timed(0.3, more="// review it names the clock")}
        self.by_name(ties | others)
        self.decide("id,score,adjust\nCopied,0,\nHeld,100,\nSlowest,,-10\n")
        self.by_name(ties | others)
        names = self.pseudonyms()
        self.assertEqual(len(set(names.values())), len(ties | others))
        order = [names["Quickest"], *sorted(map(names.get, ties)), names["Slowest"]]
        self.assertEqual([line["pseudonym"] for line in self.board()], order)
        self.assertEqual([x["rank"] for x in self.board()], ["1", *["2"] * 20, "22"])
        self.assertEqual(self.board()[0]["predicted_us"], "50.0")
        self.assertIn("by the predicted time", self.published())
        self.assertEqual([x for x in ties | others if x in self.published()], [])
        self.assertIn("You are not on it", self.replies()["Wrong.txt"])
        self.assertNotIn("You are not on it", self.replies()["Slowest.txt"])

    def test_on_a_gpu_the_solutions_own_noise_changes_no_rank(self):
        answers = {"One": timed(1.5), "Lucky": timed(1.45, par=110)}
        self.by_name(answers, "--backend=gpu")
        self.assertEqual([x["measured_us"] for x in self.board()], ["150.0", "160.0"])
        self.assertNotIn("predicted", self.published())

    def test_pseudonyms_last_and_follow_from_nothing(self):
        answers = {"one@example.edu": timed(3), "two@example.edu": timed(4)}
        self.by_name(answers)
        first = self.pseudonyms()
        (self.out / "marks" / "one@example.edu.json").unlink()
        answers |= {"three@example.edu": timed(1)}
        self.by_name(answers, rubric="second")
        self.assertLessEqual(first.items(), self.pseudonyms().items())
        self.by_name(answers, "--assignment=501", roster=CANVAS, rubric="second")
        self.assertEqual(
            [self.pseudonyms()[x] for x in ("101", "102")],
            [*map(first.get, sorted(first))],
        )

        self.by_name({"one@example.edu": timed(3)}, rubric="third")
        self.assertEqual(len(self.board()), 1, "the others are of an older lab")
        shutil.rmtree(self.out)
        self.by_name({name: answers[name] for name in first})
        self.assertNotEqual(self.pseudonyms(), first)

    def test_a_group_has_one_line(self):
        download = {"Red team_7_assignsubmission_file/generate.cu": timed(2)}
        self.grade(download, roster=GROUPS)
        self.assertEqual(len(self.pseudonyms()), 2)
        listed = [line["pseudonym"] for line in self.board()]
        self.assertEqual(listed, [*set(self.pseudonyms().values())])


class Report(Project):
    def totals(self, status=0):
        said = self.call("totals", f"--out={self.out.parent}", status=status)
        return (
            said
            if status
            else {x["id"]: x for x in table(self.out.parent / "totals.csv")}
        )

    def fill(self, old, new):
        path = self.out / "report.csv"
        self.assertIn(old, text := path.read_text())
        path.write_text(text.replace(old, new))

    def test_its_points_reach_the_totals_and_are_never_lost(self):
        files = {"one_101_1_generate.cu": timed(1), "two_102_2_generate.cu": worth(50)}
        self.grade(files, "--assignment=501", roster=CANVAS)
        totals = self.totals()
        self.assertEqual([totals[x]["total"] for x in ("101", "103")], ["", "0"])
        self.assertIn("no points in report.csv", totals["101"]["review"])

        self.fill('ne, Student",,,,,', 'ne, Student",20,15,25,10,12.5')
        self.fill('"Two, Student",,,,,', '"Two, Student",20,,,,')
        self.grade(files | {"four_104_3_generate.cu": timed(2)})
        self.assertEqual(len(table(self.out / "report.csv")), 4)
        totals = self.totals()
        columns = ("project_report", "total", "max_total")
        self.assertEqual([totals["101"][x] for x in columns], ["82.5", "182.5", "200"])
        self.assertEqual(totals["102"]["total"], "")

        self.fill("20,15,", "21,15,")
        self.assertRegex(self.totals(2), r"row \d: design is a number from 0 to 20")


if __name__ == "__main__":
    main()
