"""A GPU's clock gives each lab's typical answers the points that the model gives."""

import unittest
from concurrent.futures import ThreadPoolExecutor

from grader import carry, efficiency
from grader.author import typical_works
from grader.catalogue import find_lab, lab_folders
from grader.grader import Grader
from grader.sandbox import Sandbox
from grader.submissions import Work
from grader.toolchain import Toolchain
from scripting import ROOT, main, run, skip

LEFT_OUT = (
    "serial",
    "racy",
    "edge",
    "wrong",
    "host",
)  # never timed, or as fast as the solution


def judged(grader, task):
    """Each answer's speed by the model, and by the clock."""
    rule, found = task.efficiency, {}
    works = {"solution": Work(carry.solutions(grader.lab))}
    for label, work in (works | typical_works(grader.lab, task)).items():
        if label.startswith(LEFT_OUT):
            continue
        with grader.sandbox.cell() as cell:
            answer = grader.answer(task, cell)
            answer.admit(work.files)
            counted = answer.count(task.measured(grader.seed))
            spent = efficiency.cost_of(answer, rule, counted)
            timed = answer.attempt("gpu", rule.timed, efficiency.TIMED_CALLS, True)
        if label == "solution":
            par, solution = spent.amount, timed
        found[f"{grader.lab.name} {label}"] = (
            efficiency.by_profile(rule, counted, spent, par),
            efficiency.by_clock(rule, timed, solution),
        )
    return found


def judged_in(name):
    grader = Grader(find_lab(name), Toolchain(gpu=True), Sandbox("none", ()), "x")
    timed = [t for t in grader.lab.tasks if t.efficiency and t.efficiency.clock]
    return [judged(grader, task) for task in timed]


class Bands(unittest.TestCase):
    def test_they_agree(self):
        """The bands were set on an H100. Another card may differ by one."""
        exact = "H100" in run("nvidia-smi", "-L").stdout
        with ThreadPoolExecutor() as pool:
            tasks = [task for lab in pool.map(judged_in, lab_folders()) for task in lab]
        self.assertGreaterEqual(len(tasks), 9)
        for label, (model, clock) in (pair for task in tasks for pair in task.items()):
            print(f"{label}: {model.summary} {clock.summary}")
            with self.subTest(label):
                self.assertAlmostEqual(
                    model.share, clock.share, delta=0.4 * (not exact)
                )


if __name__ == "__main__":
    if not run("sh", "-c", "nvidia-smi -L").stdout.startswith("GPU"):
        skip("needs a GPU")
    if not list(ROOT.glob("build/gpu/common/lab/*.a")):
        skip("needs the GPU's build, which make test makes")
    main("nvcc")
