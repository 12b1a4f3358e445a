"""Answers to the matmul lab, good and bad, and the means to hand them in."""

import csv
import sys

from scripting import ROOT, Scratch, run

LAB = ROOT / "chapters" / "03_matmul" / "lab"
SOLUTION = (LAB / "linear.cu").read_text()
ARGUMENTS = "a, b, bias, c, m, n, k"
PARAMETERS = """const float* a, const float* b, const float* bias, float* c,
    Index m, Index n, Index k"""

NAIVE_KERNEL = f"""
__global__ void kernel({PARAMETERS}) {{
  const Index i = Index{{blockIdx.x}} * 64 + threadIdx.x;
  if (i >= m * n) return;
  float sum = bias[i % n];
  for (Index t = 0; t < k; ++t) sum += a[i / n * k + t] * b[i % n * k + t];
  c[i] = sum;
}}
"""
NAIVE_LAUNCH = f"kernel<<<(m * n + 63) / 64, 64>>>({ARGUMENTS});"

TILED_KERNEL = f"""
__global__ void kernel({PARAMETERS}) {{
  __shared__ float as[16][17], bs[16][17];
  const int x = threadIdx.x, y = threadIdx.y;
  const Index row = blockIdx.y * 16 + y, col = blockIdx.x * 16 + x;
  const Index b_row = blockIdx.x * 16 + y;
  float sum = 0;
  for (Index first = 0; first < k; first += 16) {{
    as[y][x] = row < m && first + x < k ? a[row * k + first + x] : 0;
    bs[y][x] = b_row < n && first + x < k ? b[b_row * k + first + x] : 0;
    __syncthreads();
    for (int t = 0; t < 16; ++t) sum += as[y][t] * bs[x][t];
    __syncthreads();  // second
  }}
  if (row < m && col < n) c[row * n + col] = sum + bias[col];
}}
"""
TILED_LAUNCH = (
    f"kernel<<<dim3((n + 15) / 16, (m + 15) / 16), dim3(16, 16)>>>({ARGUMENTS});"
)


def answer(launch=NAIVE_LAUNCH, before=NAIVE_KERNEL, main=""):
    return f"""#include <unistd.h>
#include <cstdio>
#include <cstdlib>
#include <vector>
#include "lab/lab.hpp"
{before}
void launch({PARAMETERS}, Workspace&) {{ {launch} }}
int main(int argc, char** argv) {{ {main} return lab::run(argc, argv, launch); }}
"""


NAIVE = answer()
TILED = answer(TILED_LAUNCH, TILED_KERNEL)
RACY = TILED.replace("__syncthreads();  // second", "")
BROKEN = "this is not C++"
ON_THE_HOST = """
  for (Index i = 0; i < m * n; ++i) {
    C[i] = BIAS[i % n];
    for (Index t = 0; t < k; ++t) C[i] += A[i / n * k + t] * B[i % n * k + t];
  }"""


def through_host(copy):
    """`copy` is a call, with {} for its destination, source and bytes."""
    lengths = {"a": "m * k", "b": "n * k", "bias": "n"}
    text = "std::vector<float> A(m * k), B(n * k), BIAS(n), C(m * n);"
    for name, length in lengths.items():
        text += copy.format(f"{name.upper()}.data()", name, f"4 * {length}")
    return text + ON_THE_HOST + copy.format("c", "C.data()", "4 * m * n")


def lab_command(*words, root=ROOT):
    path = f"PYTHONPATH={root}/common/tools:{root}/common/lab"
    return ["env", path, sys.executable, "-m", "grader", *words]


def read_grades(out):
    with (out / "grades.csv").open(encoding="utf-8-sig", newline="") as file:
        return {row["student"]: row for row in csv.DictReader(file)}


class Course(Scratch):
    def hand_in(self, student, text, name="linear.cu"):
        return self.write(f"in/{student}/{name}", text)

    def command(self, *flags, out="out"):
        folders = [f"--submissions={self.folder / 'in'}", f"--out={self.folder / out}"]
        return lab_command("grade", "--lab=matmul", *folders, *flags)

    def grade(self, *flags, out="out", seed="term"):
        settings = self.tools_first | {"SEED": seed}
        return run(*self.command(*flags, out=out), env=settings)

    def make_grade(self, backend, out="out"):
        settings = [f"SUBMISSIONS={self.folder / 'in'}", f"OUT={self.folder / out}"]
        settings += ["L=matmul", "SEED=term", f"BACKEND={backend}", "INSTALL=0"]
        return self.succeeds(run("make", "grade", *settings, cwd=ROOT))

    def grades(self, out="out"):
        return read_grades(self.folder / out)

    def feedback(self, student):
        return (self.folder / "out" / self.grades()[student]["feedback"]).read_text()
