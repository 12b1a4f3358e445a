"""Each lab is fit to be set, and ranks its typical answers as a TA would."""

import unittest
from functools import partialmethod

from grader.author import typical_answers, without_kin
from grader.catalogue import find_lab, lab_folders
from grader.grader import Grader
from grader.marks import total
from grader.sandbox import Sandbox
from grader.starter import public_starter
from grader.submissions import Work
from grader.toolchain import Toolchain
from scripting import main

TYPICAL = {"serial", "naive", "technique", "racy", "edge"}


def marks_in(name):
    """The grader, and the items of each task's starter and typical answers."""
    grader = Grader(find_lab(name), Toolchain(gpu=False), Sandbox("none", ()), "x")
    marks = {}
    with grader.proven():
        for task in grader.lab.tasks:
            texts = typical_answers(grader.lab, task)
            texts["starter"] = public_starter(task.source)
            marks[task.name] = {
                label: grader.grade_task(task, Work({task.source.name: text}))
                for label, text in texts.items()
            }
    return grader, marks


class EveryLab(unittest.TestCase):
    def is_ranked(self, marks):
        self.assertLessEqual(TYPICAL, marks.keys())
        score = {label: total(items)[0] for label, items in marks.items()}
        self.assertTrue(0 < score["serial"] <= 30, score)
        self.assertIn("not parallel", marks["serial"][0].summary)
        self.assertTrue(55 <= score["naive"] <= 75, score)
        self.assertGreaterEqual(score["technique"], score["naive"] + 10)
        self.assertLess(score.get("four_warps", 0), score["technique"])
        if "stored" in score:  # right, but not fused
            self.assertTrue(70 <= score["stored"] <= 80, score)
            self.assertLess(score["stored"], score["technique"])
        self.assertTrue(80 <= score["edge"] < 100, score)
        for label in (label for label in marks if label.startswith("edge")):
            self.assertTrue(55 <= score[label] < 100, score)
            self.assertEqual(marks[label][0].part, "visible")
            self.assertFalse(marks[label][0].passed(), "a visible case shows it")
        self.assertEqual(score.get("fast_with_a_fixed_grid", 100), 100)
        self.assertLessEqual(score.get("slow_with_a_capped_grid", 0), score["naive"])
        self.assertLessEqual(score["naive"], score.get("constant", 100))
        for label in {"window", "fast_in_turns"} & marks.keys():
            self.assertEqual(score[label], 100, label)
        for label in (label for label in marks if label.startswith("wrong")):
            self.assertTrue(0 < score[label] < 55, score)
            self.assertEqual(marks[label][0].kind, "wrong result")
            self.assertEqual(marks[label][0].part, "visible")
        for label in (label for label in marks if label.startswith("host")):
            self.assertEqual(score[label], 0, label)
            self.assertEqual(marks[label][0].kind, "computes on the host")
        racy = [label for label in marks if label.startswith("racy")]
        for label in racy:
            self.assertEqual(marks[label][0].kind, "race")
            self.assertLessEqual(score[label], score["naive"])
            self.assertLessEqual(abs(score[label] - score["racy"]), 15)
        lost_updates = marks["racy"][0].task == "embedding"
        self.assertEqual(score["racy"] < 45, lost_updates, score)
        self.assertGreaterEqual(score.get("racy_volatile", 100), score["racy"])

    def is_fit(self, grader, task, marks):
        self.assertEqual(list(without_kin(task)), [])
        self.assertEqual(total(marks["starter"])[0], 0)
        said = " ".join(item.summary for item in marks["starter"])
        self.assertRegex(said, r"\d+ of \d+ passed\. On ")
        self.assertEqual(
            [i.review for its in marks.values() for i in its if i.review], []
        )
        if task.efficiency:
            ratio = grader.pars[task.name] / task.efficiency.par
            self.assertAlmostEqual(ratio, 1, delta=0.15, msg="run make check-lab")

    def check(self, name):
        grader, marks = marks_in(name)
        for task in grader.lab.tasks:
            self.is_fit(grader, task, marks[task.name])
            if len(marks[task.name]) > 1:  # an instructor's own lab need have none
                self.is_ranked(marks[task.name])


for lab, folder in lab_folders().items():
    if folder.parents[1].name == "chapters":  # the milestones have test_project.py
        setattr(EveryLab, f"test_{lab}", partialmethod(EveryLab.check, lab))

if __name__ == "__main__":
    main()
