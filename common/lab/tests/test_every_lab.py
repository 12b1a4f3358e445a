"""Each lab's solution gets full marks, and its starter compiles and gets none."""

import unittest

from grader.catalogue import find_lab, lab_folders
from grader.grader import Grader
from grader.marks import total
from grader.sandbox import Sandbox
from grader.starter import public_starter
from grader.submissions import Work, solution_of
from grader.toolchain import Toolchain
from scripting import ROOT, main

ONE_BLOCK = """#include "lab/lab.hpp"
__global__ void walk(float a, const float* x, float* y, Index h, Index w, Index p,
                     Index q) {
  for (Index i = threadIdx.x; i < h * w; i += 256) {
    y[i / w * q + i % w] += a * x[i / w * p + i % w];
  }
}
void launch(float a, const float* x, float* y, Index h, Index w, Index p, Index q,
            Workspace&) {
  walk<<<1, 256>>>(a, x, y, h, w, p, q);
}
int main(int argc, char** argv) { return lab::run(argc, argv, launch); }
"""


def grader_of(name, seed=None):
    return Grader(find_lab(name), Toolchain(gpu=False), Sandbox("none", ()), seed)


def saxpy_marks(text):
    return grader_of("first_kernels").grade({"saxpy": Work({"saxpy.cu": text})})


class EveryLab(unittest.TestCase):
    def graders(self):
        return [grader_of(name, "x") for name in lab_folders()]

    def test_the_first_nine_chapters_and_debugging_have_one(self):
        chapters = [path.name[3:] for path in sorted(ROOT.glob("chapters/0[1-9]_*"))]
        self.assertLessEqual({*chapters, "debugging"}, set(lab_folders()))

    def test_the_solution_gets_full_marks_and_sets_par(self):
        for grader in self.graders():
            with self.subTest(grader.lab.name):
                items = grader.grade(solution_of(grader.lab))
                self.assertEqual(total(items), (100, 100), items)
                for task in grader.lab.tasks:
                    if task.efficiency:
                        said = " ".join(item.summary for item in items)
                        self.assertIn(f"cost is {task.efficiency.par:.0f},", said)

    def test_one_block_earns_no_points_for_efficiency(self):
        items = saxpy_marks(ONE_BLOCK)
        self.assertEqual([item.score for item in items], [20, 20, 0])
        self.assertIn("it needs 4 blocks, and has 1.", items[-1].summary)

    def test_a_printed_table_is_not_counted(self):
        table = r"\nProfile of a, 1 launch, 9 blocks\n  Whole kernel\n"
        table += r"    global loads 9999999 9999999 sectors\n"
        text = ONE_BLOCK.replace("  walk<<<", f'  printf("{table}");\n  walk<<<')
        self.assertIn("it needs 4 blocks, and has 1.", saxpy_marks(text)[-1].summary)

    def test_the_starter_compiles_and_gets_nothing(self):
        for grader in self.graders():
            for task in grader.lab.tasks:
                with self.subTest(task.name):
                    work = Work({task.source.name: public_starter(task.source)})
                    items = grader.grade_task(task, work)
                    self.assertEqual(total(items)[0], 0, items)
                    self.assertRegex(items[0].summary, r"^\d+ of \d+ passed\. On ")


if __name__ == "__main__":
    main()
