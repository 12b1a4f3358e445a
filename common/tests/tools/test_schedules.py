"""The courses of teaching.md, against the decks and the labs."""

import configparser
import re
import unittest
from string import ascii_lowercase

from book.contents import find_chapters
from grader.catalogue import lab_folders
from scripting import ROOT, main
from slides.decks import deck_file, lecture_files

TEXT = (ROOT / "book/docs/teaching.md").read_text()
OTHER_MEETINGS = r"revision|midterm on 1-\d+|help with the project|[Tt]alks"


def table(heading):
    """The rows of the first table under that heading."""
    below = TEXT[TEXT.index(f"# {heading}\n") :]
    lines = re.search(r"(^\|.*\n)+", below, re.MULTILINE)[0].splitlines()[2:]
    return [[cell.strip() for cell in line.split("|")[1:-1]] for line in lines]


def labs_in(cell):
    return re.findall(r"`(\w+)`", cell)


COURSES = {
    title: (int(weeks), table("Schedules") + table(title))
    for title, weeks in re.findall(r"^### (.*, (\d+) weeks)$", TEXT, re.MULTILINE)
}
LECTURES = {
    chapter.mark + letter
    for chapter in find_chapters(ROOT / "book")
    if deck_file(ROOT, chapter).exists()
    for letter in ascii_lowercase[: len(lecture_files(ROOT, chapter))]
}
LABS = lab_folders()
CHAPTER_OF = {name.strip("`"): chapter for name, _, chapter, _ in table("The labs")}
CHAPTER_OF |= {name: "D" for name in LABS if name.startswith("project_")}


class Schedules(unittest.TestCase):
    def test_every_week_of_four_courses_has_three_meetings(self):
        self.assertEqual(len(COURSES), 4)
        for title, (length, weeks) in COURSES.items():
            counts = [(int(week[0]), len(week[1].split(", "))) for week in weeks]
            self.assertEqual(counts, [(n + 1, 3) for n in range(length)], title)

    def test_lectures_exist_and_come_in_their_decks_order(self):
        for title, (_, weeks) in COURSES.items():
            given = []
            for meeting in ", ".join(week[1] for week in weeks).split(", "):
                if not re.fullmatch(OTHER_MEETINGS, meeting):
                    with self.subTest(title, lecture=meeting):
                        self.assertIn(meeting, LECTURES)
                        earlier = given.count(meeting[:-1])
                        self.assertEqual(meeting[-1], ascii_lowercase[earlier])
                    given.append(meeting[:-1])

    def test_a_lab_is_due_only_after_its_chapters_first_lecture(self):
        for title, (_, weeks) in COURSES.items():
            given = []
            for _, meetings, _, due in weeks:
                given += meetings.split(", ")
                for lab in labs_in(due):
                    self.assertIn(lab, LABS, title)
                    self.assertIn(f"{CHAPTER_OF[lab]}a", given, (title, lab))

    def test_the_labs_of_the_path_for_someone_alone_exist(self):
        for _, _, work in table("Alone"):
            self.assertIn(labs_in(work)[0], LABS)

    def test_the_table_of_labs_agrees_with_their_files(self):
        for name, title, chapter, hours in table("The labs"):
            folder = LABS[name.strip("`")]
            ini = configparser.ConfigParser(interpolation=None)
            ini.read(folder / "lab.ini")
            self.assertEqual((title, hours), (ini["lab"]["title"], ini["lab"]["hours"]))
            if number := re.match(r"0?(\d+)_", folder.parent.name):
                self.assertEqual(chapter, number[1])


if __name__ == "__main__":
    main()
